"""Quality as it happens: each list is scored by the models that were serving, before any is fitted to it."""

import asyncio
from bisect import bisect_right
from collections.abc import Sequence

from cartwise_models.layers import Member, Population, trial
from cartwise_stream.state import Trainee
from cartwise_stream.store import Store
from cartwise_stream.tallies import Tallies
from cartwise_stream.trainer.fitting import fitting
from cartwise_stream.writes import GuardedWrite


async def try_new_lists(
    store: Store, tallies: Tallies, trainees: Sequence[Trainee], population: Population
) -> None:
    untried = [one for one in trainees if one.numbers and one.numbers[-1] > one.state.tried]
    if not untried:
        return
    claims = []
    for trainee in untried:
        state_key = store.keys_of(trainee.key).state
        # The guard keeps this write from a shopper who was erased meanwhile.
        claim = GuardedWrite(state_key, trainee.state.version, field="version")
        claim.add("HSET", state_key, "tried", trainee.numbers[-1])
        claims.append(claim.command())
    claimed = [one for one, won in zip(untried, await store.redis.run_all(claims), strict=True) if won]
    with fitting("trial", tallies):
        for lists, hits, shop_hits in await asyncio.to_thread(
            lambda: [_try(one, population) for one in claimed]
        ):
            tallies.count("tried_lists", amount=lists)
            tallies.count("first_place_hits", "cartwise", amount=hits)
            tallies.count("first_place_hits", "shop-order", amount=shop_hits)


def _try(trainee: Trainee, population: Population) -> tuple[int, int, int]:
    member = trainee.member
    new = member.snapshots[bisect_right(trainee.numbers, trainee.state.tried) :]
    return trial(
        Member(member.name, member.counters, member.decisions, new),
        population,
        trainee.state.personal_model(),
    )

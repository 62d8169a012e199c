"""From a request to each task's options: gathered, held to the constraints, and ranked."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

import numpy as np

from cartwise_models.arrays import Floats, Ints, starts_of
from cartwise_models.candidates.shortlist import shortlist
from cartwise_models.candidates.sources import Sources
from cartwise_models.candidates.stock import Facts, Source, Stock, facts_of, joined
from cartwise_models.events import Offer
from cartwise_models.methods import Query, Ranking
from cartwise_models.morl.answer import Unfilled
from cartwise_models.morl.constraints import CAUSES, Verdict, judge
from cartwise_models.morl.mdp import cheapest_picks
from cartwise_models.morl.money import UNITS, Exchange, choose_exchange
from cartwise_models.morl.request import ComposeRequest, TaskRequest

# How many looked-up offers are ranked for one request, and at least for each task.
MOST_RANKED = 320
FEWEST_RANKED_A_TASK = 48
# What the most appealing offer adds to its merit, in stars.
APPEAL = 2


class Options(NamedTuple):
    """The offers that may fill one task."""

    task: TaskRequest
    # Scores are measured against the whole list, so it also holds offers that are no options.
    query: Query
    ranking: Ranking
    sources: Sequence[Source]
    # Shapes: (options,). Their places in that list, their facts and their costs.
    places: Ints
    facts: Facts
    costs: Floats

    def offer(self, option: int) -> Offer:
        return self.query.offers[int(self.places[option])]

    def as_query(self) -> Query:
        whole = self.query
        if len(self.places) == len(whole.offers):
            return whole
        offers = [whole.offers[place] for place in self.places.tolist()]
        return Query(whole.task, offers, whole.time, whole.place, whole.picked)

    def only(self, options: Ints) -> "Options":
        return self._replace(
            places=self.places[options], facts=self.facts.take(options), costs=self.costs[options]
        )


@dataclass
class Gathered:
    exchange: Exchange
    options: list[Options] = field(default_factory=list)
    unfilled: list[Unfilled] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    # Whether every allowed offer was ranked.
    is_whole: bool = True


def gather(
    request: ComposeRequest,
    now: datetime,
    rank: Callable[[Query], Ranking],
    sources: Sources | None,
    rates: Sequence[Mapping[str, float]],
) -> Gathered:
    stocks = [_stocks(task, sources) for task in request.tasks]
    facts = [joined([stock.facts for stock in each]) for each in stocks]
    exchange = choose_exchange(request.budget.currency if request.budget else request.currency, facts, rates)
    verdicts = [
        judge(request, task, each, exchange, now.timestamp())
        for task, each in zip(request.tasks, facts, strict=True)
    ]
    gathered = Gathered(exchange, left_out=sum((verdict.left_out for verdict in verdicts), Counter()))
    lowest = sum(verdict.costs[verdict.allowed].min() for verdict in verdicts if verdict.allowed.any())
    slack = request.budget.amount * UNITS - lowest if request.budget else np.inf
    for task, stock, known, verdict in zip(request.tasks, stocks, facts, verdicts, strict=True):
        if not verdict.allowed.any():
            gathered.unfilled.append(_unfilled(task.task, stock, verdict))
            continue
        if task.offers is None:
            ranked = _worth_ranking(gathered, task, stock, known, verdict, slack, len(request.tasks))
            # A tie goes to the earlier offer, so let that be the cheaper one.
            ranked = ranked[verdict.costs[ranked].argsort(kind="stable")]
            offers, origins = _load(stock, ranked)
        else:
            ranked, offers, origins = np.arange(len(known)), task.offers, [stock[0].source] * len(known)
        query = Query(task.task, offers, now, request.place, request.picked)
        ranking = rank(query)
        allowed = verdict.allowed[ranked]
        wanted = allowed & ~ranking.dismissed
        places = np.flatnonzero(wanted if wanted.any() else allowed)
        # A list can show one offer twice.
        places = np.sort(places[np.unique(known["id"][ranked[places]], return_index=True)[1]])
        rows = ranked[places]
        gathered.options.append(
            Options(task, query, ranking, origins, places, known.take(rows), verdict.costs[rows])
        )
    _drop_tasks_without_an_offer_of_their_own(gathered)
    return gathered


def _stocks(task: TaskRequest, sources: Sources | None) -> list[Stock]:
    if task.offers is not None:
        return [Stock("request", facts_of((offer, np.nan) for offer in task.offers), task.offers.__getitem__)]
    return sources.stocks(task.task, task.pin) if sources else []


def _worth_ranking(
    gathered: Gathered,
    task: TaskRequest,
    stocks: list[Stock],
    facts: Facts,
    verdict: Verdict,
    slack: float,
    tasks: int,
) -> Ints:
    """The places of the looked-up offers to rank. What this leaves out is noted."""
    if ignored := sorted({word for stock in stocks if len(stock.facts) for word in stock.ignored}):
        gathered.notes.append(f"No offer for “{task.task}” mentions {', '.join(f'“{w}”' for w in ignored)}.")
    size = max(FEWEST_RANKED_A_TASK, MOST_RANKED // tasks)
    # A pinned offer is still measured against the others.
    places = np.flatnonzero(verdict.allowed | (task.pin is not None))
    if len(places) <= size:
        return places
    if task.pin is None and slack < np.inf:
        # The cheapest few stay even if too dear, so that a refusal can name the lowest total.
        costs = verdict.costs[places]
        places = places[costs <= max(costs.min() + slack, np.partition(costs, tasks)[tasks])]
    appeal = np.concatenate([np.broadcast_to(one.appeal, len(one.facts)) for one in stocks if len(one.facts)])
    columns = (verdict.costs, facts["merit"] + APPEAL * appeal, facts["trusted_rating"])
    costs, merit, rating = (column.take(places) for column in columns)
    kept = places[shortlist(costs, merit, rating, size, tasks)]
    if task.pin is not None:
        return np.union1d(kept, np.flatnonzero(verdict.allowed))
    if len(kept) < len(places):
        gathered.is_whole = False
        gathered.notes.append(
            f"Of {len(places):,} offers for “{task.task}”, the {len(kept)} likeliest were weighed."
        )
    return kept


def _load(stocks: list[Stock], places: Ints) -> tuple[list[Offer], list[Source]]:
    starts = starts_of(np.array([len(stock.facts) for stock in stocks]))
    numbers = starts.searchsorted(places, "right") - 1
    holders = [stocks[number] for number in numbers.tolist()]
    within = (places - starts[numbers]).tolist()
    offers = [stock.offer(place) for stock, place in zip(holders, within, strict=True)]
    return offers, [stock.source for stock in holders]


def _unfilled(task: str, stocks: list[Stock], verdict: Verdict) -> Unfilled:
    if verdict.left_out:
        causes = "; ".join(f"{count:,}: {CAUSES[cause]}" for cause, count in verdict.left_out.items())
        return Unfilled(task, "constraints", f"Every offer for “{task}” was left out ({causes}).")
    if any(stock.mentioned for stock in stocks):
        return Unfilled(
            task, "no_good_match", f"No good match for “{task}”: the offers that mention it are other things."
        )
    return Unfilled(task, "no_offers", f"No offers for “{task}” are known yet.")


def identities(options: Sequence[Options]) -> list[Ints]:
    return [each.facts["id"].view(np.int64) for each in options]


def _drop_tasks_without_an_offer_of_their_own(gathered: Gathered) -> None:
    options = gathered.options
    if all(len(each.places) >= len(options) for each in options):
        return
    filled = cheapest_picks([np.fmax(each.costs, 0) for each in options], identities(options))
    gathered.options = [each for number, each in enumerate(options) if number in filled]
    for task in [each.task.task for number, each in enumerate(options) if number not in filled]:
        gathered.unfilled.append(
            Unfilled(task, "constraints", f"Every offer for “{task}” is needed for another task.")
        )

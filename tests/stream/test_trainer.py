import asyncio
import time

from cartwise_models.layers import Population
from cartwise_stream import keys
from cartwise_stream.keys import shopper_key
from cartwise_stream.rankers import Rankers
from cartwise_stream.records import Erasure
from cartwise_stream.tallies import Tallies
from cartwise_stream.trainer import lease, personal, population
from tests.made_up import browsing, choice

ANA = shopper_key("ana")


def fail(*_):
    raise ArithmeticError


async def test_only_shoppers_with_news_are_refitted(store, pipeline, monkeypatch):
    await pipeline.apply(*browsing("ana", 8, seed=1), *browsing("ben", 8, seed=2))
    assert (await pipeline.overview()).stale_models == 3
    await pipeline.train()
    fitted, fit = [], personal.fit_personal
    monkeypatch.setattr(personal, "fit_personal", lambda *given: fitted.append(given[0].name) or fit(*given))
    await pipeline.apply(choice("ana", "news", 999))
    await pipeline.train()
    assert fitted == [ANA]


async def test_service_sees_counters_at_once_and_models_when_swapped(store, pipeline):
    rankers = Rankers(store)
    assert (await rankers.get(ANA)).ranker.lists == 0
    await pipeline.apply(*(choice("ana", number, number) for number in range(5)))
    counted = await rankers.get(ANA)
    assert (counted.ranker.lists, counted.state.personal) == (5, b"")
    assert await rankers.get(ANA) is counted
    await pipeline.train()
    fitted = await rankers.get(ANA)
    assert fitted.state.fitted == fitted.version
    assert fitted.population is not counted.population


async def test_failed_fits_are_counted_and_leave_the_last_models_serving(store, pipeline, monkeypatch):
    await pipeline.apply(*browsing("ana", 8, seed=1))
    await pipeline.train()
    before = await Rankers(store).get(ANA)
    monkeypatch.setattr(personal, "fit_personal", fail)
    monkeypatch.setattr(population, "fit_population", fail)
    await pipeline.apply(choice("ana", "news", 999))
    await pipeline.train()

    after = await Rankers(store).get(ANA)
    assert (after.state.personal, after.population.pack()) == (
        before.state.personal,
        before.population.pack(),
    )
    totals = await Tallies(store).totals()
    assert totals["fit_failures", "personal"] == totals["fit_failures", "population"] == 1


async def test_erased_data_leaves_the_population_even_if_the_refit_fails(store, pipeline, monkeypatch):
    await pipeline.apply(*(event for n in range(5) for event in browsing(f"user {n}", 8, seed=n)))
    await pipeline.train()
    assert await store.redis.run("HGET", keys.POPULATION, "model") != Population().pack()
    monkeypatch.setattr(population, "fit_population", fail)
    await pipeline.apply(Erasure(shopper_key("user 0"), time.time(), "once"))
    await pipeline.train()
    assert await store.redis.run("HGET", keys.POPULATION, "model") == Population().pack()


async def test_fit_under_way_does_not_bring_an_erased_shopper_back(store, pipeline, monkeypatch):
    await pipeline.apply(*browsing("ana", 8, seed=1))
    loop, fit = asyncio.get_running_loop(), personal.fit_personal

    def erase_meanwhile(*given):
        asyncio.run_coroutine_threadsafe(pipeline.apply(Erasure(ANA, time.time(), "once")), loop).result()
        return fit(*given)

    monkeypatch.setattr(personal, "fit_personal", erase_meanwhile)
    await pipeline.train()
    assert await store.redis.run("EXISTS", store.keys_of(ANA).state) == 0


async def test_each_list_is_tried_once(store, pipeline):
    for batch in (range(4), range(4, 7)):
        await pipeline.apply(*(choice("ana", number, number, pick=number % 2) for number in batch))
        await pipeline.train()
    totals = await Tallies(store).totals()
    assert (totals["tried_lists",], totals["first_place_hits", "shop-order"]) == (7, 4)


async def test_lease_has_one_holder_and_is_freed_after(store):
    async with (
        lease.lease(store, keys.POPULATION_LEASE) as first,
        lease.lease(store, keys.POPULATION_LEASE) as second,
    ):
        assert (first is None, second is None) == (False, True)
    async with lease.lease(store, keys.POPULATION_LEASE) as third:
        assert third not in (None, first)

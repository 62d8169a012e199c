from datetime import timedelta

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cartwise_models.errands import Errands
from cartwise_models.errands.overview import overview
from cartwise_models.errands.searches import is_refinement
from cartwise_models.errands.state import MAX_ERRANDS, MAX_TASKS
from cartwise_models.events import Money, decode_event
from cartwise_models.lists import steps
from tests.made_up import START, choice, decision, offers

WEEKS = 3 * 7 * 24 * 60


def search(minutes, task, pick=None, **fields):
    return choice("ana", f"{task}@{minutes}", minutes, task, pick, **fields)


def errand(minutes, goal="g", **fields):
    return decision("errand", "ana", f"errand@{minutes}", minutes, goal=goal, **fields)


def task(minutes, task, goal="g", **fields):
    return decision("task", "ana", f"task@{minutes}", minutes, goal=goal, task=task, **fields)


def purchase(minutes, task, **facts):
    return search(minutes, task, 0, shown=[offers(task)[0] | facts], action="purchase", goal="g")


def steps_of(events):
    return steps(decode_event(msgspec.json.encode(event)) for event in events)


def fold(*events):
    state = Errands()
    for step in steps_of(events):
        state.apply(step)
    return state


def names(state, goal="g"):
    return [task.name for task in state.errands[goal].tasks]


def shown(state, rates=(), next_tasks=lambda _: []):
    return overview(state.errands["g"], rates, next_tasks)


@pytest.mark.parametrize(
    ("first", "second", "joins"),
    [
        ("tent", "2 person tent", True),
        ("tent", "tent 2 person", True),
        ("tent", "backpacking tent", True),
        ("2 person tent", "Ultralight Tents", True),
        ("running shoes", "nike running shoes men", True),
        ("帐篷", "登山帐篷", True),
        ("tent", "tent stakes", False),
        ("sleeping bag", "laptop bag", False),
        ("iphone 15", "iphone 15 case", False),
    ],
)
def test_refined_search_joins_its_task_and_another_thing_does_not(first, second, joins):
    assert is_refinement(first, second) == is_refinement(second, first) == joins
    assert names(fold(search(0, first), search(1, second)), "recent") == (
        [first] if joins else [first, second]
    )


def test_headings_shop_names_and_lone_product_pages_make_no_task():
    nameless = [offer | {"shop": "shop.example"} for offer in offers()]
    state = fold(
        search(0, "Shop"),
        search(1, "All products"),
        search(2, "shop.example", shown=nameless),
        search(3, "Ridge 2 Tent", shown=offers()[:1]),
    )
    assert state.errands == {}


def test_recent_searches_lapse_after_a_pause():
    state = fold(search(0, "tent"), search(29, "stove"))
    assert names(state, "recent") == ["tent", "stove"]
    assert state.shown_at(START + timedelta(minutes=60)) == []
    assert names(fold(search(0, "tent"), search(31, "stove")), "recent") == ["stove"]


def test_saved_errand_takes_up_its_searches_weeks_later_until_closed():
    saved = [search(0, "tent"), errand(1, name="Camping", tasks_from="recent"), search(2, "stove")]
    later = [search(WEEKS, "kettle"), search(WEEKS + 1, "dome tent", 2), search(WEEKS + 2, "lantern")]
    state = fold(*saved, *later)
    assert (names(state), names(state, "recent")) == (["tent", "stove", "lantern"], ["kettle"])
    assert [seen.offer.id for seen in state.errands["g"].tasks[0].opened] == ["shop.example/dome tent/2"]
    assert state.goal_for(steps_of([search(2 * WEEKS, "stoves")])[0]) == "g"

    state = fold(*saved, errand(3, closed=True), *later)
    assert (names(state), names(state, "recent")) == (["tent", "stove"], ["kettle", "dome tent", "lantern"])


def test_forgotten_search_leaves_its_errand_and_the_rest_stays():
    forget = decision("removal", "ana", "forget", 9, lists=["tent@0"])
    saved = errand(2, name="Camping", tasks_from="recent")
    state = fold(search(0, "tent", 1), search(1, "stove"), saved, task(3, "tent", pinned="x"), forget)
    assert names(state) == ["stove"]


def test_tasks_are_added_renamed_moved_and_removed():
    start = [errand(0, "h"), errand(1), search(2, "tent", 1), task(3, "stove"), task(4, "map")]
    changes = [task(5, "tent", name="Shelter"), task(6, "stove", move_to="h"), task(7, "map", removed=True)]
    state = fold(*start, *changes, search(8, "dome tent"), search(9, "lantern"))
    assert (names(state), names(state, "h")) == (["Shelter", "lantern"], ["stove"])
    assert [wanted.task for wanted in shown(state).composition.tasks] == ["tent", "lantern"]


def test_task_given_the_name_of_another_joins_it():
    state = fold(errand(0), search(1, "tent", 1), search(2, "zelt", 2), task(3, "zelt", name="tent"))
    [joined] = state.errands["g"].tasks
    assert (joined.searches, len(joined.opened)) == (["tent", "zelt"], 2)


def test_purchase_closes_its_task_and_comes_off_the_budget():
    start = [errand(0, budget={"amount": 400, "currency": "EUR"}), search(1, "tent"), search(2, "stove")]
    bought = purchase(3, "tent", price=129.9, shipping=5.0)
    plan = shown(fold(*start, bought, task(4, "stove", pinned="a", swapped_out=["b"]))).composition
    assert msgspec.to_builtins(plan) == {
        "tasks": [{"task": "stove", "pin": "a", "exclude": ["b"]}],
        "count": 3,
        "budget": {"amount": 265.1, "currency": "EUR"},
        "with": ["shop.example/tent/0"],
    }
    undone = fold(*start, bought, decision("removal", "ana", "undo", 5, lists=[bought["id"]]))
    assert shown(undone).composition.budget == Money(400, "EUR")
    assert shown(fold(*start, errand(3, budget=None))).budget is None


def test_purchase_in_another_currency_counts_only_by_a_rate():
    budget = errand(0, budget={"amount": 100, "currency": "EUR"})
    state = fold(budget, purchase(1, "tent", price=150.0, currency="USD"), task(2, "stove"))
    without, by_rate = shown(state), shown(state, [{"EUR": 1, "USD": 1.25}])
    assert (without.budget.left, without.budget.uncounted) == (100, 1)
    assert (by_rate.budget.left, by_rate.budget.approximate) == (-20, True)
    assert by_rate.composition.budget.amount == 0


def test_suggestions_leave_out_what_the_errand_has():
    state = fold(errand(0), search(1, "tent"), search(2, "stove"))
    follows = {"tent": ["stoves", "lantern"], "stove": ["kettle", "lanterns", "dome tent"]}
    assert shown(state, next_tasks=follows.get).suggestions == ["kettle", "lanterns"]


def test_caps_spare_saved_tasks_and_open_errands():
    things = [f"thing{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    state = fold(errand(0), *(search(minute, thing) for minute, thing in enumerate(things, 1)))
    assert names(state) == things[:MAX_TASKS]
    state = fold(errand(0), *(errand(n, f"g{n}", closed=True) for n in range(1, 2 * MAX_ERRANDS)))
    assert len(state.errands) == MAX_ERRANDS
    assert "g" in state.errands


GOALS, WORDS = st.sampled_from(["g", "h", "recent"]), st.sampled_from(["tent", "dome tent", "stove", "Shop"])
EVENTS = st.one_of(
    st.builds(lambda word, pick: search(0, word, pick), WORDS, st.none() | st.integers(0, 5)),
    st.builds(lambda word: purchase(0, word), WORDS),
    st.builds(errand, st.just(0), GOALS, closed=st.none() | st.booleans(), tasks_from=st.none() | GOALS),
    st.builds(task, st.just(0), WORDS, GOALS, name=st.none() | WORDS, move_to=st.none() | GOALS),
)


@settings(max_examples=150)
@given(st.lists(st.tuples(st.sampled_from([1, 1, 45]), EVENTS), max_size=20))
def test_any_history_folds_alike_when_stored_between_steps(history):
    minutes, events = 0, []
    for pause, event in history:
        minutes += pause
        events.append(event | {"id": str(minutes), "time": (START + timedelta(minutes=minutes)).isoformat()})
    stored = Errands()
    for step in steps_of(events):
        stored = msgspec.json.decode(msgspec.json.encode(stored), type=Errands)
        stored.apply(step)
    assert msgspec.json.encode(stored) == msgspec.json.encode(fold(*events))
    for held in stored.errands.values():
        tasks = overview(held, (), lambda _: []).tasks
        assert len({task.name for task in tasks}) == len({task.search for task in tasks}) == len(held.tasks)

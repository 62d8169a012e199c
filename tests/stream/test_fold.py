"""The consumer's short cuts must give what folding the whole history gives."""

from hypothesis import given, settings
from hypothesis import strategies as st

from cartwise_models.shopper import Shopper
from cartwise_stream.consumer.fold import Fold, unpack_all
from tests.made_up import browsing, choice
from tests.stream.pipeline import folded_at_once, record


def kept(events):
    return unpack_all([record(event).packed for event in events])


@settings(max_examples=40)
@given(st.integers(0, 99), st.integers(0, 12), st.randoms(use_true_random=False))
def test_any_order_and_batching_gives_the_same_counters(seed, lateness, rng):
    events = browsing("ana", lists=20, seed=seed)
    order = sorted(range(len(events)), key=lambda place: place + rng.randint(0, lateness))
    fold, history = Fold({}), []
    while order:
        size = rng.randint(1, 6)
        batch, order = [events[place] for place in order[:size]], order[size:]
        known = {event.get("list") for event in batch} & {
            event["list"] for event in history if "list" in event
        }
        history += batch
        if rng.randint(0, 9) == 9:
            fold = Fold(fold.parts)
        if fold.extend(kept(batch), known) is None:
            fold.replay(kept(history))
    assert fold.parts == folded_at_once(events)[0]


def test_click_on_a_list_just_viewed_needs_no_replay_of_a_long_history():
    fold = Fold(folded_at_once(browsing("ana", lists=30, seed=0))[0])
    for number in range(1000, 1100, 2):
        view = choice("ana", number, number, pick=None, list=f"list-{number}")
        click = choice("ana", number + 1, number + 1, list=f"list-{number}")
        fold.extend(kept([view]), set())
        folded = fold.extend(kept([click]), {f"list-{number}"})
        assert fold.extent.lists - folded.after_list <= 9


def test_step_that_cannot_be_learned_from_leaves_no_trace(monkeypatch):
    events = [choice("ana", number, number) for number in range(12)]
    expected, apply = folded_at_once(events[:5] + events[6:]), Shopper.apply

    def fail_midway(shopper, step):
        snapshot = apply(shopper, step)
        if step.id == "5":
            raise ArithmeticError
        return snapshot

    monkeypatch.setattr(Shopper, "apply", fail_midway)
    fold = Fold({})
    folded = fold.extend(kept(events), set())
    assert (fold.parts, folded.snapshots) == expected
    assert folded.failed == {"5"}

"""From a shopper's events to the steps that are learned from: removals applied, lists merged, in order."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from msgspec import Struct

from cartwise_models.events import Action, Choice, Decision, Event, Offer, Removal
from cartwise_models.limits import MAX_LIST_OFFERS

# A dismissal outweighs a click, since one often opens an offer before ruling it out.
STRENGTH: dict[Action, int] = {"click": 1, "dismiss": 2, "cart": 3, "purchase": 4}


class ChoiceList(Struct, gc=False):
    """All the events of one list, merged. Its time and task are those of the first."""

    id: str
    time: datetime
    task: str
    offers: list[Offer]
    # The strongest action on each offer that had one, by offer id. Empty for a view.
    actions: dict[str, Action]
    # The offers that were acted on in Cartwise's own panel only.
    from_panel: frozenset[str] = frozenset()
    place: str | None = None
    goal: str | None = None

    @property
    def picked(self) -> list[str]:
        return [offer for offer, action in self.actions.items() if action != "dismiss"]


Step = ChoiceList | Decision


def merge(choices: Sequence[Choice]) -> ChoiceList:
    """Merge the events of one list, given in time order. An offer keeps its first place and latest facts."""
    offers = {offer.id: offer for choice in choices for offer in choice.shown}
    actions: dict[str, Action] = {}
    from_page: set[str] = set()
    for choice in choices:
        if choice.action is None:
            continue
        for offer in choice.chosen:
            actions[offer] = max(actions.get(offer, choice.action), choice.action, key=STRENGTH.__getitem__)
        if choice.source != "panel":
            from_page.update(choice.chosen)
    shown = list(offers.values())
    if len(shown) > MAX_LIST_OFFERS:
        shown = _cut_to_limit(shown, actions)
        actions = {offer.id: actions[offer.id] for offer in shown if offer.id in actions}
    first = choices[0]
    return ChoiceList(
        id=first.list_id,
        time=first.time,
        task=first.task,
        offers=shown,
        actions=actions,
        from_panel=frozenset(actions.keys() - from_page),
        place=next((choice.place for choice in choices if choice.place), None),
        goal=next((choice.goal for choice in choices if choice.goal), None),
    )


def _cut_to_limit(shown: list[Offer], actions: dict[str, Action]) -> list[Offer]:
    """Endless scrolling can outgrow the limit: the last offers passed over make way."""
    places = sorted(range(len(shown)), key=lambda place: shown[place].id not in actions)
    return [shown[place] for place in sorted(places[:MAX_LIST_OFFERS])]


def without_removed(events: Sequence[Event]) -> list[Event]:
    """The events, less the choices that a removal among them names."""
    removals = [event for event in events if isinstance(event, Removal)]
    ids = {name for removal in removals for name in removal.events}
    lists = {name for removal in removals for name in removal.lists}
    return [
        event
        for event in events
        if not (isinstance(event, Choice) and (event.id in ids or event.list_id in lists))
    ]


def steps(events: Iterable[Event]) -> list[Step]:
    """One shopper's events, given in order of arrival, as steps ordered by time and then arrival."""
    lists: dict[str, list[Choice]] = {}
    ordered: list[list[Choice] | Decision] = []
    for event in without_removed(sorted(events, key=lambda event: event.time)):
        if isinstance(event, Choice):
            if event.list_id not in lists:
                ordered.append(lists.setdefault(event.list_id, []))
            lists[event.list_id].append(event)
        elif not isinstance(event, Removal):
            ordered.append(event)
    return [merge(step) if isinstance(step, list) else step for step in ordered]

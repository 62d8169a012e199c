"""Reading Metarank's events (item, user, ranking and interaction) as a choice log."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import chain, islice
from typing import Any

import msgspec
from msgspec import Struct

from cartwise_backend.importers.choice_log import Complain, read_choice_log
from cartwise_models.errors import InvalidInputError
from cartwise_models.events import Action, Choice, Event, Offer, Profile
from cartwise_models.limits import MAX_TITLE_CHARACTERS

Lines = Iterator[tuple[int, bytes]]
Fields = dict[str, Any]

# For a ranking that has no `query` field.
DEFAULT_TASK = "browse"
ACTIONS: dict[str, Action] = {
    **dict.fromkeys(("click", "like"), "click"),
    **dict.fromkeys(("cart", "add-to-cart", "add_to_cart"), "cart"),
    **dict.fromkeys(("purchase", "buy", "order"), "purchase"),
    **dict.fromkeys(("dismiss", "dislike"), "dismiss"),
}
# Metarank leaves the names of fields open. Those of an offer are taken as they are, and these as well.
SYNONYMS = {"name": "title", "manufacturer": "brand", "director": "brand", "vote_cnt": "reviews"}
DESCRIBING = ("category", "categories", "genres", "tags", "color", "description")
_LINES_TO_TELL_BY = 100
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class _Field(Struct):
    name: str
    value: str | float | bool | list[str | float] | None


class _Fielded(Struct, kw_only=True):
    id: str
    fields: list[_Field] | None = None

    def values(self) -> Fields:
        return {field.name: field.value for field in self.fields or () if field.value is not None}


class _Event(_Fielded, tag_field="event", kw_only=True):
    # Milliseconds since 1970, as a number or in a string, or else ISO 8601.
    timestamp: int | str

    def time(self) -> datetime:
        stamp = str(self.timestamp)
        time = (
            _EPOCH + timedelta(milliseconds=int(stamp)) if stamp.isdigit() else datetime.fromisoformat(stamp)
        )
        return time if time.tzinfo else time.replace(tzinfo=UTC)


class _Item(_Event, tag="item"):
    item: str


class _User(_Event, tag="user"):
    user: str


class _Ranking(_Event, tag="ranking"):
    items: list[_Fielded]
    user: str | None = None
    session: str | None = None


class _Interaction(_Event, tag="interaction"):
    type: str
    item: str
    ranking: str | None = None
    user: str | None = None
    session: str | None = None


_decoder = msgspec.json.Decoder(_Item | _User | _Ranking | _Interaction)


def read_log(lines: Lines, complain: Complain) -> Iterator[tuple[int, Event]]:
    """The events of a choice log or of a Metarank log, with their line numbers."""
    first = list(islice(lines, _LINES_TO_TELL_BY))
    read = read_metarank if any(_is_metarank(line) for _, line in first) else read_choice_log
    return read(chain(first, lines), complain)


def _is_metarank(line: bytes) -> bool:
    try:
        _decoder.decode(line)
    except (ValueError, RecursionError):
        return False
    return True


def read_metarank(lines: Lines, complain: Complain) -> Iterator[tuple[int, Event]]:
    """A ranking becomes one choice for each kind of interaction with it, or a view if there was none."""
    events = []
    for number, line in lines:
        try:
            event = _decoder.decode(line)
            # Items come before the rankings of the same moment, and all rankings before any interaction.
            order = isinstance(event, _Interaction), event.time(), isinstance(event, _Ranking)
            events.append((order, number, event))
        except (ValueError, OverflowError, RecursionError) as error:
            complain(number, str(error))
    log = _Log()
    for _, number, event in sorted(events, key=lambda each: each[0]):
        try:
            log.add(number, event)
        except (ValueError, InvalidInputError) as error:
            complain(number, str(error))
    yield from log.events()


def _offer(item: str, fields: Fields) -> Offer:
    named = {SYNONYMS[name]: value for name, value in fields.items() if name in SYNONYMS} | fields
    offer = {name: _text(value) if isinstance(value, list) else value for name, value in named.items()}
    if isinstance(out_of_ten := fields.get("vote_avg"), float):
        offer.setdefault("rating", out_of_ten / 2)
    title = _text(offer.get("title") or item)[:MAX_TITLE_CHARACTERS]
    description = _text([_text(fields[name]) for name in DESCRIBING if name in fields])[:MAX_TITLE_CHARACTERS]
    return msgspec.convert(
        offer | {"id": item, "title": title, "description": description or None}, Offer, strict=False
    )


def _text(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


class _Log:
    def __init__(self) -> None:
        self._items: dict[str, tuple[Fields, Offer]] = {}
        self._profiles: list[tuple[int, Event]] = []
        self._views: dict[str, tuple[int, Choice]] = {}
        # By list and action: the last interaction's id, and the items.
        self._picks: dict[str, dict[Action, tuple[str, list[str]]]] = {}

    def add(self, number: int, event: _Event) -> None:
        match event:
            case _Item():
                fields = self._items.get(event.item, ({}, None))[0] | event.values()
                self._items[event.item] = fields, _offer(event.item, fields)
            case _User():
                texts = {name: _text(value) for name, value in event.values().items()}
                profile = {"id": event.id, "time": event.time(), "user": event.user, "fields": texts}
                self._profiles.append((number, msgspec.convert(profile, Profile)))
            case _Ranking():
                self._show(number, event, event.items)
            case _Interaction():
                self._interact(number, event)

    def _show(self, number: int, event: _Ranking | _Interaction, items: list[_Fielded]) -> None:
        shown = []
        for item in items:
            fields, offer = self._items.get(item.id, ({}, None))
            own = {name: value for name, value in item.values().items() if name in Offer.__struct_fields__}
            shown.append(offer if offer and not own else _offer(item.id, fields | own))
        task = _text(event.values().get("query") or DEFAULT_TASK)[:MAX_TITLE_CHARACTERS]
        view = {"id": event.id, "time": event.time(), "user": event.user or event.session, "task": task}
        self._views[event.id] = number, msgspec.convert(view | {"shown": shown}, Choice)

    def _interact(self, number: int, event: _Interaction) -> None:
        if (action := ACTIONS.get(event.type.lower())) is None:
            raise InvalidInputError(f"The `type` {event.type!r} is none of {', '.join(ACTIONS)}")
        if event.ranking is None:
            self._show(number, event, [_Fielded(id=event.item)])
        if (ranking := event.ranking or event.id) not in self._views:
            raise InvalidInputError(f"The `ranking` {ranking!r} is not in the file")
        if all(offer.id != event.item for offer in self._views[ranking][1].shown):
            raise InvalidInputError(f"The `item` {event.item!r} is not in its ranking")
        picks = self._picks.setdefault(ranking, {})
        # Under the last interaction's id, a file that has grown since its import adds to the list.
        picks[action] = event.id, [*picks.get(action, ("", []))[1], event.item]

    def events(self) -> Iterator[tuple[int, Event]]:
        yield from self._profiles
        for ranking, (number, view) in sorted(self._views.items(), key=lambda entry: entry[1][1].time):
            if ranking not in self._picks:
                yield number, view
            for action, (last, items) in self._picks.get(ranking, {}).items():
                chosen = list(dict.fromkeys(items))
                yield (
                    number,
                    msgspec.structs.replace(view, id=last, list=ranking, action=action, chosen=chosen),
                )

"""Reading a choice log: JSON Lines, gzipped if the name ends in .gz."""

import codecs
import gzip
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

from cartwise_models.errors import InvalidInputError
from cartwise_models.events import Event, decode_event

# Takes a bad line's number and what is wrong with it.
Complain = Callable[[int, str], None]


def numbered_lines(path: Path, file: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """The lines of the open `file` that are not blank, numbered from 1."""
    number = 0
    try:
        for number, line in enumerate(
            gzip.GzipFile(fileobj=file) if path.suffix.lower() == ".gz" else file, 1
        ):
            if text := line.removeprefix(codecs.BOM_UTF8).strip():
                yield number, text
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InvalidInputError(f"{path} cannot be read past line {number}: {error}") from None


def is_log(path: Path) -> bool:
    """Whether the file is JSON Lines, by its name or its first line, rather than a table."""
    if {".jsonl", ".ndjson", ".json"} & {suffix.lower() for suffix in path.suffixes}:
        return True
    with path.open("rb") as file:
        return next(numbered_lines(path, file), (0, b""))[1].startswith(b"{")


def read_choice_log(lines: Iterator[tuple[int, bytes]], complain: Complain) -> Iterator[tuple[int, Event]]:
    """Each valid event with its line's number. A bad line is complained of, and the rest is read."""
    for number, line in lines:
        try:
            yield number, decode_event(line)
        except InvalidInputError as error:
            complain(number, str(error))

"""A feed's rows, whatever the separator, and whatever stands above the header."""

import csv
import gzip
import zlib
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, NamedTuple

from cartwise_backend.importers.catalogue.columns import find_columns
from cartwise_models.errors import InvalidInputError, TooLargeError

SEPARATORS = ",\t;|"
MOST_LINES_ABOVE_HEADER = 30
MAX_LINE_CHARACTERS = 1 << 20

Complain = Callable[[int, str], None]


class Row(NamedTuple):
    # As a spreadsheet numbers it.
    number: int
    # By field, without empty cells.
    cells: dict[str, str]


class Table:
    def __init__(self, path: Path, encoding: str, own_names: Mapping[str, str]) -> None:
        self._path, self._encoding = path, encoding
        self._above, self._separator, self._header, self._places = self._find_header(own_names)
        self.names = {field: self._header[place].strip() for field, place in self._places.items()}

    def rows(self, complain: Complain) -> Iterator[Row]:
        lines = islice(self._lines(), self._above + 1, None)
        reader = csv.reader(lines, delimiter=self._separator, strict=True, skipinitialspace=True)
        number = self._above + 1
        while True:
            number, first_line = number + 1, reader.line_num
            try:
                cells = next(reader, None)
            except csv.Error as error:
                swallowed = reader.line_num - first_line - 1
                more = f", which also takes the {swallowed:,} after it" if swallowed else ""
                complain(number, f"its quotation marks do not pair up{more} ({error})")
                number += swallowed
                continue
            if cells is None:
                return
            if any(cell.strip() for cell in cells[len(self._header) :]):
                complain(number, f"it has {len(cells)} cells, and the header {len(self._header)}")
            elif cells != self._header:
                found = {f: cells[at].strip() for f, at in self._places.items() if at < len(cells)}
                if found := {field: cell for field, cell in found.items() if cell}:
                    yield Row(number, found)

    def _find_header(self, own_names: Mapping[str, str]) -> tuple[int, str, list[str], dict[str, int]]:
        """Of the first lines, each split at each separator, the one that names the most fields."""
        trials = [
            (above, separator, header, find_columns(header, own_names))
            for above, line in enumerate(islice(self._lines(), MOST_LINES_ABOVE_HEADER))
            for separator in SEPARATORS
            for header in csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True)
        ]
        if not trials:
            raise InvalidInputError(f"{self._path} is empty.")
        best = max(trials, key=lambda trial: (len(trial[3]), -trial[0], len(trial[2])))
        _, _, header, places = best
        seen = f"Its columns seem to be: {', '.join(map(repr, header[:30]))[:600]}."
        for field in chain(own_names, ["title"]):
            if field not in places:
                missing = f"named {own_names[field]!r}" if field in own_names else "for the title"
                raise InvalidInputError(
                    f"{self._path} has no column {missing}. {seen} Give --column {field}=NAME."
                )
        if not places.keys() & {"price", "sale_price"}:
            raise InvalidInputError(
                f"{self._path} has no column for the price. {seen} Give --column price=NAME."
            )
        return best

    def _lines(self) -> Iterator[str]:
        try:
            with self._open() as text:
                for line in iter(partial(text.readline, MAX_LINE_CHARACTERS), ""):
                    if len(line) == MAX_LINE_CHARACTERS:
                        raise TooLargeError(f"A line of {self._path} has {len(line):,} characters or more.")
                    yield line
        except UnicodeError:
            raise InvalidInputError(
                f"{self._path} is not text in {self._encoding.removesuffix('-sig')}. Save it as “CSV UTF-8”, "
                "or give --encoding: cp1252 for Excel's plain CSV, utf-16 for its Unicode text."
            ) from None
        except LookupError:
            raise InvalidInputError(f"--encoding: {self._encoding!r} is no known encoding.") from None
        except (OSError, EOFError, zlib.error) as error:
            raise InvalidInputError(f"{self._path} cannot be read: {error}") from None

    def _open(self) -> IO[str]:
        if self._path.suffix.lower() == ".gz":
            return gzip.open(self._path, "rt", encoding=self._encoding, newline="")
        return self._path.open(encoding=self._encoding, newline="")

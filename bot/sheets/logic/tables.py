"""A file's bytes as tables of text cells, within the limits."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from math import inf
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.sheets.logic.model import MAX_BYTES, MAX_ROWS, check_size

MAX_COLUMNS = 256
MAX_CELLS = 2_000_000
MAX_TABS = 100
MAX_UNPACKED = 60 * 2**20
MAX_TAGS = 5_000_000

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# The library lays out every cell up to the farthest that holds anything, all at once.
_FAR_CELL = re.compile(rb'c r="(?:[A-Z]{3}\d+|[A-Z]{1,2}\d{6,})"[^<>/]*>')
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # in order of preference
_DELIMITERS = "\t;|,"  # a tie goes to the first: commas also turn up inside cells
_UNREADABLE = "I can't read this kind of file. Save the sheet as xlsx or as CSV (UTF-8)."
_TOO_LARGE = (
    "This sheet is far larger than a list of games should be. Copy just the games into a new "
    "sheet and import that."
)

Progress = Callable[[int], None] | None


class Row(NamedTuple):
    number: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Table(NamedTuple):
    name: str  # the tab's, or "" when the file has only one table
    rows: list[Row]  # without the blank ones
    hidden: bool


def read_tables(data: bytes, progress: Progress) -> list[Table]:
    check_size(len(data))
    tabs = _workbook(data) if data.startswith((_ZIP, _XLS)) else [("", _delimited(data), False)]
    tables, row_count, cell_count = [], 0, 0
    for name, records, hidden in tabs:
        tables.append(Table(name, [], hidden))
        for number, record in enumerate(records, 1):
            cells = [text.strip() for text in record[:MAX_COLUMNS]]
            while cells and not cells[-1]:
                cells.pop()
            if not cells:
                continue
            tables[-1].rows.append(Row(number, tuple(cells)))
            row_count, cell_count = row_count + 1, cell_count + len(cells)
            if row_count > MAX_ROWS + 1:  # the header is free
                raise Refusal(
                    f"This sheet has more than {MAX_ROWS:,} rows. Delete the unused ones, or "
                    "split it and import each part."
                )
            if cell_count > MAX_CELLS:
                raise Refusal(_TOO_LARGE)
            if progress and row_count % 1000 == 0:
                progress(row_count)
    return tables


def _delimited(data: bytes) -> Iterator[list[str]]:
    from charset_normalizer import from_bytes  # here, so that only the worker loads it

    # The library would rank them by how much they look like prose, which names with emoji don't.
    fitting = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    if not fitting:
        raise Refusal(_UNREADABLE)
    text, width = str(min(fitting, key=lambda match: _ENCODINGS.index(match.encoding))), 0
    delimiter = max(_DELIMITERS, key=lambda candidate: _evenness(text[:50_000], candidate))
    try:
        for number, record in enumerate(_records(text, delimiter), 1):
            if record and width > 1 and any(_holds_rows(cell, delimiter, width) for cell in record):
                raise Refusal(
                    f'A quote (") in row {number} is never closed, so it swallows the rows '
                    "below it. Close it or remove it."
                )
            width = len(record) or width
            yield record
    except csv.Error:
        raise Refusal('A cell in this file never ends. Look for an unclosed quote (").') from None


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)


def _evenness(text: str, delimiter: str) -> int:
    """How many of the first rows this delimiter splits, counting double those split alike."""
    widths = Counter(len(row) for row in islice(_records(text, delimiter), 100) if len(row) > 1)
    return widths.total() + max(widths.values(), default=0)


def _holds_rows(cell: str, delimiter: str, width: int) -> bool:
    return "\n" in cell and any(line.count(delimiter) == width - 1 for line in cell.split("\n")[1:])


def _workbook(data: bytes) -> Iterator[tuple[str, Iterable[list[str]], bool]]:
    """Each tab's name, its rows, and whether it is hidden."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    try:
        if data.startswith(_ZIP) and _is_oversized(zipfile.ZipFile(io.BytesIO(data))):
            raise Refusal(_TOO_LARGE)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tabs = book.sheets_metadata
        if len(tabs) > MAX_TABS:
            raise Refusal(_TOO_LARGE)
        for tab in tabs:
            values = book.get_sheet_by_name(tab.name).to_python(skip_empty_area=False)
            records = ([_text(value) for value in row[:MAX_COLUMNS]] for row in values)
            name = tab.name[:31] if len(tabs) > 1 else ""
            yield name, records, tab.visible != SheetVisibleEnum.Visible
    except Refusal:
        raise
    except Exception as error:  # each kind of damage has an error of its own
        raise Refusal(_UNREADABLE) from error


def _is_oversized(archive: zipfile.ZipFile) -> bool:
    """From the archive's index and raw counts, before anything is parsed."""
    sizes = {part.filename: part.file_size for part in archive.infolist()}
    if sum(sizes.values()) > MAX_UNPACKED or sizes.get("xl/workbook.xml", 0) > MAX_BYTES:
        return True
    parts = [archive.read(name) for name in archive.namelist() if name.endswith(".xml")]
    return sum(xml.count(b"<") for xml in parts) > MAX_TAGS or any(map(_FAR_CELL.search, parts))


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)

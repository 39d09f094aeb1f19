"""A file's bytes as tabs of text cells, within the limits."""

import codecs
import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.sheets.logic.sheet import CODE_PAGES, MAX_ROWS, Unclear, check_size

MAX_COLUMNS = 256
MAX_CELLS = 2_000_000
MAX_TABS = 100
MAX_UNPACKED = 60 * 2**20

_ZIP, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# The Baltic 1257 is offered but never guessed: a José or a Zoë would be mistaken for it.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", *CODE_PAGES[:-1]]
_CLOSE_SECOND = 0.45  # a guess with this share of the best one's confidence is worth a question
_DELIMITERS = "\t;|,"  # a tie goes to the first: commas also turn up inside cells
_UNREADABLE = "I can't read this kind of file. Save the sheet as xlsx or as CSV (UTF-8)."
_TOO_LARGE = (
    "This sheet is far larger than a list of games should be. Copy just the games into a new "
    "sheet and import that."
)


class Row(NamedTuple):
    number: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


class Tab(NamedTuple):
    name: str  # "" when the file has only one
    rows: list[Row]  # without the blank ones
    hidden: bool


def read_tabs(data: bytes, encoding: str | None = None) -> list[Tab]:
    check_size(len(data))
    is_workbook = data.startswith((_ZIP, XLS))
    tabs = _workbook(data) if is_workbook else [("", _delimited(data, encoding), False)]
    tables, row_count, cell_count = [], 0, 0
    for name, records, hidden in tabs:
        tables.append(Tab(name, [], hidden))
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
    return tables


def _encoding_of(data: bytes) -> str:
    """The library's best guess. A few names are little to go by, so a close call is the user's."""
    import chardet  # here, so that only the worker loads it

    guesses = chardet.detect_all(data, True, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    if not (best := guesses[0]["encoding"]):
        raise Refusal(_UNREADABLE)
    enough = _CLOSE_SECOND * guesses[0]["confidence"]
    close = [codecs.lookup(g["encoding"] or best).name for g in guesses if g["confidence"] > enough]
    words = dict.fromkeys(re.findall(rb"[\w\x80-\xff]+", data) if close[1:] else ())
    if not (doubted := [w for w in words if len({w.decode(p, "replace") for p in close}) > 1]):
        return best
    spellings: dict[str, str] = {}
    for page in (*close, *CODE_PAGES):
        spellings.setdefault(b", ".join(doubted[:5]).decode(page, "replace")[:80], page)
    cause = "This file isn't saved as UTF-8, so I can't be sure of its letters."
    raise Unclear(f"{cause} Which is right?", "encoding", spellings)


def _delimited(data: bytes, encoding: str | None) -> Iterator[list[str]]:
    text, width = data.decode(encoding or _encoding_of(data), errors="replace"), 0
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
    evenness = widths.total() + max(widths.values(), default=0)
    return 2 * evenness if delimiter == "\t" else evenness  # no cell has a tab in it


def _holds_rows(cell: str, delimiter: str, width: int) -> bool:
    return "\n" in cell and any(line.count(delimiter) == width - 1 for line in cell.split("\n")[1:])


def _workbook(data: bytes) -> Iterator[tuple[str, Iterable[list[str]], bool]]:
    """Each tab's name, its rows, and whether it is hidden."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        has_errors = False
        if data.startswith(_ZIP):
            archive = zipfile.ZipFile(io.BytesIO(data))
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise Refusal(_TOO_LARGE)
            has_errors = any(b' t="e"' in archive.read(name) for name in archive.namelist())
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tabs = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
        if len(tabs) > MAX_TABS:
            raise Refusal(_TOO_LARGE)
        for tab in tabs:
            sheet = book.get_sheet_by_name(tab.name, load_merged_cells=False)
            values = sheet.to_python(skip_empty_area=False)
            for row, column, error_text in _error_cells(data, tab.name) if has_errors else ():
                values[row][column] = error_text
            records = ([_text(value) for value in row[:MAX_COLUMNS]] for row in values)
            name = tab.name[:31] if len(tabs) > 1 else ""
            yield name, records, tab.visible != SheetVisibleEnum.Visible
    except Refusal:
        raise
    except Exception as error:  # each kind of damage has an error of its own
        raise Refusal(_UNREADABLE) from error


def _error_cells(data: bytes, tab: str) -> Iterator[tuple[int, int, str]]:
    """calamine gives #REF! as an empty cell, which would pass for an empty seat. openpyxl tells
    them apart, but is too slow to read every workbook with."""
    from openpyxl import load_workbook

    sheet = load_workbook(io.BytesIO(data), read_only=True, data_only=True)[tab]
    sheet.reset_dimensions()
    for row in sheet.iter_rows():
        yield from ((c.row - 1, c.column - 1, c.value) for c in row if c.data_type == "e")


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)

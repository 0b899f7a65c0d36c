"""What the columns of a table hold, judged from its header and a sample of its rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from normalizer.files.evidence import COUNT_OR_CODE, MEASUREMENT, most
from normalizer.files.fields import TEXT_ROLES, Fields, choose_fields, fold_cell, no_text_error, role_of
from normalizer.files.names import AUDIO_SUFFIX, is_name_like
from normalizer.files.records import DoubtError, Request, Want
from normalizer.messages import option, tr, visible
from normalizer.tasks import Table

_NUMBERED = re.compile(r"(?:[ -~]{0,10}|(?:bài|câu|đoạn|tệp|mẫu|ghi âm) )\d+", re.IGNORECASE)
"""Such as `clip 12`."""
_PREDICTED = re.compile(r"pred|hyp|output|dự đoán", re.IGNORECASE)
_TRUE = re.compile(r"true|truth|gold|ref|target|^gt", re.IGNORECASE)


class Content(Enum):
    NOTHING = auto()
    LABELS = auto()
    AUDIO_NAMES = auto()
    SPEECH = auto()
    MEASUREMENTS = auto()
    CODES = auto()
    """Each cell is one word with a digit: a name, a speaker, a count, or a transcript such as `25`."""
    WORDS = auto()


@dataclass
class Columns:
    filename: str
    request: Request
    delimiter: str
    width: int
    rows: list[list[str]]
    """The sample: stripped cells, `width` in each row."""
    header_line: int = 0
    headings: Sequence[str] = ()

    def cells(self, at: int) -> list[str]:
        return [cell for row in self.rows if (cell := row[at])]

    @cached_property
    def contents(self) -> list[Content]:
        return [self._content(at) for at in range(self.width)]

    @property
    def label_column(self) -> int | None:
        return self.contents.index(Content.LABELS) if Content.LABELS in self.contents else None

    @cached_property
    def is_indexed(self) -> bool:
        """Whether the first column only counts the rows, as pandas does. Names may be numbers too."""
        first = self.cells(0)
        if self.width < 3 or not first or not all(map(str.isdecimal, first)):
            return False
        if self.headings:
            return not self.headings[0].strip() or role_of(self.headings[0], self.request) == "index"
        precedes_names = self.contents[1] is Content.CODES or (self.width > 3 and self.label_column == 2)
        return Content.AUDIO_NAMES in self.contents or (first[0] in ("0", "1") and precedes_names)

    @cached_property
    def fields(self) -> Fields:
        """Raises DoubtError where the transcript's column is not known."""
        request = self.request
        if not self._is_headed and request.want is Want.GROUPS:
            return Fields(0, tuple(range(1, self.width)))
        headings = self._true_headings() if self._is_headed else self._implied_headings()
        fields = choose_fields(
            headings, self._is_speech if self._is_headed else lambda _: False, request, self.filename
        )
        label = self._label(fields, headings)
        others = [at for at in range(self.width) if at not in (label, fields.worker, *fields.texts)]
        if request.want is Want.LABELS and label is None and len(others) == 2:
            label = others.pop()
        return fields._replace(label=label, name=self._likeliest_name(others) if fields.name is None else fields.name)

    def holds_labels(self, at: int | None) -> bool:
        return at is not None and self.contents[at] is Content.LABELS

    def has_headings_of(self, table: Table) -> bool:
        return {column.casefold() for column in table.columns}.issubset(map(fold_cell, self.headings))

    def order_of(self, table: Table) -> tuple[int, ...] | None:
        """Where each of a task's columns stands. None unless these are all the columns, apart from an index."""
        places = range(self.width > len(table.columns) and self.is_indexed, self.width)
        if len(places) != len(table.columns):
            return None
        if self.has_headings_of(table):
            headings = [fold_cell(heading) for heading in self.headings]
            order = [headings.index(column.casefold()) for column in table.columns]
        elif not self._is_headed and self._stand_in_order(table, places):
            order = list(places)
        else:
            order = self._order_by_role(table, places)
        if sorted(order) != list(places):
            return None
        # In the task's own layout, a column of whole numbers is transcripts, unless the speech stands elsewhere.
        text, is_own = (
            order[table.text_index],
            self.delimiter == table.delimiter and Content.SPEECH not in self.contents,
        )
        is_trusted = self.request.format == "task" or (is_own and self.contents[text] in (Content.CODES, Content.WORDS))
        return tuple(order) if is_trusted or not self._is_no_speech(text) else None

    @property
    def _is_headed(self) -> bool:
        """pandas numbers the columns that have no names."""
        return bool(self.headings) and not self.headings[-1].isdecimal()

    def _is_speech(self, at: int) -> bool:
        return self.contents[at] is Content.SPEECH

    def _is_no_speech(self, at: int) -> bool:
        if self.contents[at] is Content.MEASUREMENTS or self.contents[at] is Content.AUDIO_NAMES:
            return True
        cells = self.cells(at)
        is_telling = len(cells) > 1 or Content.SPEECH in self.contents
        is_uniform = all(fold_cell(cell) in self.request.labels or COUNT_OR_CODE.fullmatch(cell) for cell in cells)
        return bool(cells) and is_telling and is_uniform

    def _true_headings(self) -> list[str]:
        """A `prediction` may be one of labels or scores, and then its name means nothing."""
        named = {fold_cell(field) for field in self.request.fields.values() if field}

        def misleads(at: int, heading: str) -> bool:
            role = role_of(heading, self.request)
            if role not in TEXT_ROLES or fold_cell(heading) in named or not self._is_no_speech(at):
                return False
            is_swapped = any(map(self._is_speech, range(self.width)))
            return is_swapped or (role != "text" and self.contents[at] is not Content.CODES and len(self.rows) > 1)

        return [f"({heading})" if misleads(at, heading) else heading for at, heading in enumerate(self.headings)]

    def _label(self, fields: Fields, headings: Sequence[str]) -> int | None:
        """A table of results may have the true label beside the predicted one, and the wrong one scores perfectly."""
        columns = [at for at in range(self.width) if self.holds_labels(at) and at not in fields.texts]
        want = self.request.want
        if not columns or want in (Want.ALL, Want.NAMES):
            return columns[0] if columns else fields.label
        predicted = [at for at in columns if _PREDICTED.search(headings[at])]
        plain = [at for at in columns if at not in predicted]
        if want not in (Want.REFERENCE, Want.BOTH):
            has_reference = sum(role_of(heading, self.request) in TEXT_ROLES for heading in headings) > 1
            plain = predicted or [at for at in plain if not has_reference and not _TRUE.search(headings[at])]
        if len(plain) > 1:
            raise DoubtError(
                tr("{file} has several columns of labels; keep the one that you mean", file=visible(self.filename))
            )
        return plain[0] if plain else None

    def _content(self, at: int) -> Content:
        cells, labels = self.cells(at), self.request.labels
        if not cells:
            return Content.NOTHING
        if 2 * sum(fold_cell(cell[:100]) in labels for cell in cells) >= len(self.rows):
            return Content.LABELS
        if most(cells, AUDIO_SUFFIX.search):
            return Content.AUDIO_NAMES
        is_coded = most(
            cells,
            lambda cell: is_name_like(cell) or (not at and (cell in self.request.known or _NUMBERED.fullmatch(cell))),
        )
        is_wordy = any((" " in cell or not cell.isascii()) and not MEASUREMENT.fullmatch(cell) for cell in cells)
        if is_wordy and (at or not is_coded):
            return Content.SPEECH
        if most(cells, MEASUREMENT.fullmatch):
            return Content.MEASUREMENTS
        return Content.CODES if is_coded else Content.WORDS

    def _implied_headings(self) -> list[str]:
        """`text`, or `reference` and `hypothesis`, where the cells show them. Any other column has its number."""
        headings, request = [str(number + 1) for number in range(self.width)], self.request
        match self._text_columns():
            case [text] if not self._may_be_cut(text):
                headings[text] = "text"
            case [reference, hypothesis] if reference > self.is_indexed and self._may_be_sides(reference, hypothesis):
                headings[reference], headings[hypothesis] = "reference", "hypothesis"
            case _ if request.want.is_speech and not any(request.fields.values()):
                raise no_text_error(self.filename, headings, request)
        return headings

    def _text_columns(self) -> list[int]:
        """Transcripts of one plain word do not show as speech, and then their place must tell."""
        columns = [at for at in range(self.is_indexed, self.width) if self.contents[at] is not Content.LABELS]
        filled = [at for at in columns if self.contents[at] is not Content.NOTHING]
        speech = list(filter(self._is_speech, filled))
        could_be = [at for at in filled if not self._is_no_speech(at)]
        if len(filled) == 1 and not speech:
            return columns[1:2]
        if len(filled) == 2 and not speech:
            return [at for at in could_be if at == filled[1] or self.contents[filled[1]] is Content.AUDIO_NAMES]
        if len(filled) == 3 and len(speech) < 2 and could_be[-2:] == filled[1:] and self._may_be_sides(*filled[1:]):
            return filled[1:]
        return speech

    def _may_be_sides(self, one: int, other: int) -> bool:
        """Two transcripts of one audio share words, and a transcript and its speaker do not."""
        shared = sum(not set(row[one].lower().split()).isdisjoint(row[other].lower().split()) for row in self.rows)
        are_wordy = all(any(" " in cell for cell in self.cells(at)) for at in (one, other))
        return 4 * shared > len(self.rows) or (self.request.want is Want.BOTH and len(self.rows) < 4 and are_wordy)

    def _may_be_cut(self, at: int) -> bool:
        """`giá 1,5` without quotes looks like a text and a number."""
        if self.delimiter != "," or at + 1 == self.width:
            return False
        return most(self.rows, lambda row: row[at][-1:].isdigit() and row[at + 1].isdecimal())

    def _likeliest_name(self, columns: list[int]) -> int | None:
        def may_name(at: int) -> bool:
            is_other = self._is_headed and (
                role_of(self.headings[at], self.request) or len(self.cells(at)) < len(self.rows)
            )
            # A spreadsheet may have made `1.0` of the first column's `1`.
            kinds = Content.AUDIO_NAMES, Content.CODES, Content.WORDS, *([] if at else [Content.MEASUREMENTS])
            return at >= self.is_indexed and self.contents[at] in kinds and not is_other

        def evidence(at: int) -> tuple[bool, bool, int]:
            is_known = most(self.cells(at), self.request.known.__contains__)
            return is_known, self.contents[at] is Content.AUDIO_NAMES, len(set(self.cells(at)))

        columns = list(filter(may_name, columns))
        if self.request.want is Want.RESPONSES and len(columns) + self.is_indexed > 1 and not self._is_headed:
            names = {"file": visible(self.filename), "audio": option("task-column"), "worker": option("worker-column")}
            raise DoubtError(
                tr("{file} has no header; give the numbers of its columns with {audio} and {worker}", **names)
            )
        return max(columns, key=evidence, default=None)

    def _stand_in_order(self, table: Table, places: range) -> bool:
        """Whether nothing speaks against the task's own order."""
        name, text = self.contents[places[table.name_index]], self.contents[places[table.text_index]]
        is_swapped = name is Content.SPEECH and text is Content.CODES
        is_label_moved = self.label_column not in (None, places[table.label_index or 0])
        return not (is_swapped or is_label_moved or text is Content.AUDIO_NAMES)

    def _order_by_role(self, table: Table, places: range) -> list[int]:
        try:
            name, texts, label, _ = self.fields
        except DoubtError:
            return []
        if len(texts) != 1 and self.request.want.is_speech:
            return []
        found = {table.name_column: name, table.label_column: label, table.text_column: next(iter(texts), None)}
        # One column that has no role of its own can only be the one that is left.
        left = next((at for at in places if at not in found.values()), 0)
        return [left if (at := found.get(column)) is None else at for column in table.columns]

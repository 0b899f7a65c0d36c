"""The table of formats. Every command reads through it, so all agree on what a file is."""

from normalizer.errors import UsageError
from normalizer.files.formats.base import Format, Opening
from normalizer.files.formats.ctm import Ctm
from normalizer.files.formats.kaldi import Kaldi
from normalizer.files.formats.lines import Lines
from normalizer.files.formats.manifest import JsonList, Manifest
from normalizer.files.formats.recogs import Recogs
from normalizer.files.formats.stm import Stm
from normalizer.files.formats.subtitles import Subtitles
from normalizer.files.formats.table import AnyTable
from normalizer.files.formats.task import TaskTable
from normalizer.files.formats.trn import Trn
from normalizer.files.formats.whisper import WhisperJson, WhisperTsv
from normalizer.files.records import DoubtError
from normalizer.findings import UnreadableError
from normalizer.messages import quote, tr

FORMATS: tuple[type[Format], ...] = (
    *(WhisperJson, JsonList, Manifest, Subtitles, Recogs, WhisperTsv, Ctm, Stm),
    *(TaskTable, AnyTable, Trn, Kaldi, Lines),
)
"""The first that recognizes a file reads it, so those with the strictest syntax come first."""
FORMAT_NAMES = tuple(dict.fromkeys(name for format in FORMATS for name in format.names))


def check_format_name(name: str | None) -> None:
    if name is not None and name not in FORMAT_NAMES:
        raise UsageError(
            tr("unknown format {name}: give one of {names}", name=quote(name), names=", ".join(FORMAT_NAMES))
        )


def identify(opening: Opening) -> Format:
    request, suffix = opening.request, opening.path.suffix.lower()
    # The user or the file's name may narrow the choice, and the last that is left then needs no evidence.
    stated = _called(request.format) or [format for format in FORMATS if suffix in format.suffixes]
    *candidates, last = stated or FORMATS
    try:
        found = next((format for format in candidates if format.recognizes(opening)), None)
        if found or stated or (not request.fallback and last.recognizes(opening)):
            return (found or last)(opening)
    except DoubtError as doubt:
        if stated or not request.fallback:
            raise
        try:
            return _fallback(opening)
        except UnreadableError as error:
            fault = error.finding
            raise UnreadableError(fault.check, fault.filename, f"{fault.message}. {doubt}", fault.line) from doubt
    return _fallback(opening)


def _fallback(opening: Opening) -> Format:
    name = opening.request.fallback
    # The task's reader would call each line of plain text a title.
    is_plain = len(opening.filled) > 1 and opening.columns is None and not any("\t" in line for line in opening.lines)
    return _called("lines" if is_plain and name == "task" else name)[-1](opening)


def _called(name: str | None) -> list[type[Format]]:
    return [format for format in FORMATS if name in format.names]

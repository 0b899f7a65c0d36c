"""Whole files in memory: transcripts, and the names, labels and groups that go with them."""

import os
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import TypeAlias
from zipfile import BadZipFile, ZipFile

from normalizer.checking.catalog import select_checks
from normalizer.checking.reading import DUPLICATE, Reading
from normalizer.errors import UsageError
from normalizer.files.archive import walk
from normalizer.files.fields import usual_role
from normalizer.files.formats.base import Format
from normalizer.files.formats.table import TITLE_ROW
from normalizer.files.listing import member_path
from normalizer.files.names import AUDIO_SUFFIX, NameIndex, is_audio
from normalizer.files.reading import File
from normalizer.files.records import DoubtError, Record, Request, Row, Segment, Want
from normalizer.files.schema import BAD_NAME, LABEL_CASE, UNKNOWN_LABEL
from normalizer.files.sources import Source, Upload, is_folder, source_name
from normalizer.findings import FIRST_FEW, Check, Finding
from normalizer.messages import quote, quote_some, tr, visible
from normalizer.tasks import PLAIN_TASK, Profile, load_profile

Ids: TypeAlias = Source | Iterable[str]
_WORDS_IN_A_NAME = 4


@dataclass
class Transcripts:
    reading: Reading
    rows: list[Row] = field(default_factory=list)
    """In file order, with labels as the task writes them. Complete only if nothing rejects."""
    hypotheses: list[str] = field(default_factory=list)
    """Of a file that holds both sides."""
    segments: dict[str, Sequence[Segment]] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)

    @property
    def rejections(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.rejects]

    @property
    def name(self) -> str:
        return visible(self.reading.log.filename)

    @property
    def file(self) -> File:
        assert self.reading.file is not None
        return self.reading.file

    @property
    def format(self) -> Format:
        return self.file.format


def read_transcripts(
    source: Source, request: Request, *, expected: Collection[str] | None = None, is_submission: bool = False
) -> Transcripts:
    """The findings quote the file, so those of a reference are not for participants."""
    read = Transcripts(Reading(source, request, select_checks(request.profile), expected, is_submission=is_submission))
    for record in read.reading:
        if record.name:
            read.rows.append(Row(record.name, record.label, record.texts[0], record.line))
            read.hypotheses += record.texts[1:]
            if record.segments:
                read.segments[record.name] = record.segments
    read.findings = read.reading.log.findings()
    return read


def read_ids(ids: Ids, profile: Profile, encoding: str | None = None) -> dict[str, None]:
    """From a list of names, any file that has them, a folder of audio, or the names themselves. Order is kept."""
    if not isinstance(ids, str | os.PathLike | Upload):
        return dict.fromkeys(ids)
    if audio := _audio_names(ids):
        return dict.fromkeys(audio)
    request = Request(profile, Want.NAMES, encoding=encoding)
    try:
        reading, records = _side_table(ids, request, tolerated={LABEL_CASE, UNKNOWN_LABEL, DUPLICATE, BAD_NAME})
    except DoubtError:
        reading, records = _side_table(ids, replace(request, format="kaldi"), tolerated={DUPLICATE})
    if reading.file and reading.file.format.named:
        return dict.fromkeys(record.name for record in records if record.name)
    names = [name for record in records for text in record.texts if (name := text.strip().strip('"'))]
    if not names or 2 * sum(" " in name and not AUDIO_SUFFIX.search(name) for name in names) > len(names):
        raise UsageError(tr("{file} has no utterance names or audio files", file=visible(source_name(ids))))
    return dict.fromkeys(names[bool(usual_role(names[0])) :])


def read_labels(source: Source, profile: Profile, encoding: str | None) -> dict[str, str]:
    name = visible(source_name(source))
    if not profile.table.labels:
        raise UsageError(tr("{task} has no labels, so {file} is not needed", task=profile.name, file=name))
    reading, records = _side_table(source, Request(profile, Want.LABELS, encoding=encoding))
    if not (reading.file and reading.file.format.labelled and reading.file.format.named):
        message = tr(
            "{file} must have a column of names and one of labels: {labels}",
            file=name,
            labels=", ".join(profile.table.labels),
        )
        raise UsageError(message)
    return {record.name: record.label for record in records if record.name and record.label}


def read_groups(source: Source, names: Sequence[str], encoding: str | None) -> list[str]:
    """The group of each name, from a table or from Kaldi's utt2spk. Other names are skipped."""
    filename, wanted = visible(source_name(source)), dict.fromkeys(names)
    request = Request(load_profile(PLAIN_TASK), Want.GROUPS, encoding=encoding, known=wanted, fallback="kaldi")
    groups: dict[str, str] = {}
    for record in _side_table(source, request)[1]:
        name, group = record.name or "", " ".join(" ".join(record.texts).split())
        if group and groups.setdefault(name, group) != group:
            values = {"file": filename, "line": record.line, "name": quote(name), "group": quote(groups[name])}
            raise UsageError(tr("{file}:{line}: {name} is already in group {group}", **values))
    if _are_sentences(groups.values()):
        raise UsageError(tr("{file} holds transcripts; each line must be a name, a tab and a group", file=filename))
    found = list(map(NameIndex(groups).find, names))
    if missing := [name for name, listed in zip(names, found, strict=True) if listed is None]:
        message = tr(
            "{file}: no group for {names}; each line is a name, a tab and a group",
            file=filename,
            names=quote_some(missing),
        )
        raise UsageError(message)
    return [groups[listed] for listed in found if listed]


def _are_sentences(values: Collection[str]) -> bool:
    """A group's name is short, or else is shared by several utterances."""
    distinct = set(values)
    words = sum(len(value.split()) for value in distinct)
    return len(distinct) > max(2, len(values) / 2) and words > _WORDS_IN_A_NAME * len(distinct)


def _side_table(source: Source, request: Request, tolerated: Collection[Check] = ()) -> tuple[Reading, list[Record]]:
    reading = Reading(source, request, select_checks(request.profile))
    records = [record for record in reading if record.name is not None]
    faults = [each for each in reading.log.findings() if each.rejects and each.check not in (*tolerated, TITLE_ROW)]
    refuse_side_file(faults)
    return reading, records


def refuse_side_file(faults: Sequence[Finding]) -> None:
    """A fault in a file that only goes with the transcripts is wrong usage, and no finding of theirs."""
    if faults:
        raise UsageError("\n".join(f"{fault.where}: {fault.message}" for fault in faults[:FIRST_FEW]))


def _audio_names(source: Source) -> list[str]:
    """In a folder, or in a zip on the user's own disk."""
    paths: Iterable[PurePath] = ()
    if is_folder(source):
        paths = walk(Path(source_name(source)))
    elif not isinstance(source, Upload) and Path(source).is_file():
        with suppress(BadZipFile, NotImplementedError, ValueError), ZipFile(source) as archive:
            paths = list(map(member_path, archive.namelist()))
    return sorted(path.name for path in paths if is_audio(path.name))

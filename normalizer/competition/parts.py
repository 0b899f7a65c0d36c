"""Which utterances of a phase are public, and which private."""

import hashlib
from collections.abc import Mapping, Sequence

from normalizer.checking.transcripts import read_groups
from normalizer.competition.zips import open_zip, read_member
from normalizer.errors import UsageError
from normalizer.files.sources import Source, source_name
from normalizer.messages import quote, tr, visible

PUBLIC, PRIVATE = "public", "private"
SPLIT_FILE = "split.tsv"
"""In a bundle."""

Split = dict[str, str]
"""The part of each name."""


def draw_split(texts: Mapping[str, str], share: float, seed: int | None) -> Split:
    """Participants know the names and can read this code, so the default seed is what they lack: the transcripts."""
    if len(texts) < 2:
        raise UsageError(tr("a public and a private part need two utterances or more"))
    secret = hashlib.sha256(repr(sorted(texts.items()) if seed is None else seed).encode()).digest()
    drawn = sorted(texts, key=lambda name: hashlib.sha256(secret + name.encode()).digest())
    private = set(drawn[: min(max(round(share * len(texts)), 1), len(texts) - 1)])
    return {name: PRIVATE if name in private else PUBLIC for name in texts}


def read_split(source: Source, names: Sequence[str]) -> Split:
    """From lines of a name and its part, or from a bundle."""
    shown = visible(source_name(source))
    parts = [part.casefold() for part in read_groups(_split_file(source), names, None)]
    if others := [part for part in parts if part not in (PUBLIC, PRIVATE)]:
        message = tr(
            "{file}: each part must be `public` or `private`, and one is {part}", file=shown, part=quote(others[0])
        )
        raise UsageError(message)
    if len(set(parts)) < 2:
        raise UsageError(tr("{file}: every utterance of the reference is {part}", file=shown, part=quote(parts[0])))
    return dict(zip(names, parts, strict=True))


def format_split(split: Split) -> bytes:
    return "".join(f"{name}\t{part}\n" for name, part in split.items()).encode()


def _split_file(source: Source) -> Source:
    if not source_name(source).lower().endswith(".zip"):
        return source
    with open_zip(source) as bundle:
        if SPLIT_FILE not in bundle.namelist():
            raise UsageError(tr("{file} is no bundle with a split", file=visible(source_name(source))))
        return read_member(bundle, SPLIT_FILE, f"{source_name(source)}/{SPLIT_FILE}")

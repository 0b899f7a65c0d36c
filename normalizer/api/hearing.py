"""A second transcript of the same audio, which chooses among the readings of written forms."""

from collections.abc import Sequence
from itertools import accumulate

from normalizer.checking.legibility import Cause, TextSample
from normalizer.checking.syntax import shifted
from normalizer.checking.transcripts import read_transcripts, refuse_side_file
from normalizer.errors import UsageError
from normalizer.files.names import NameIndex
from normalizer.files.records import Request, Want
from normalizer.files.sources import Source, source_name
from normalizer.messages import quote, tr, visible
from normalizer.tasks import Profile
from normalizer.text.engine import Normalizer
from normalizer.text.spans import Span


class Heard:
    def __init__(self, source: Source, profile: Profile, encoding: str | None) -> None:
        self.filename = visible(source_name(source))
        read = read_transcripts(source, Request(profile, Want.HYPOTHESIS, encoding=encoding))
        refuse_side_file(read.rejections)
        self.texts = {row.name: row.text for row in read.rows}
        if (ruin := TextSample(list(self.texts.values())).ruin(profile.language)) and ruin.cause is not Cause.FOREIGN:
            raise UsageError(f"{self.filename}: {ruin.message}")
        self.is_named = read.format.named
        self._find = NameIndex(self.texts).find

    def text_of(self, name: str, *, is_recording: bool = False) -> str:
        """One recording matches another whatever their files are called."""
        if found := self._find(name):
            return self.texts[found]
        if is_recording and (len(self.texts) == 1 or not self.is_named):
            return " ".join(self.texts.values())
        raise UsageError(
            tr("{file} has no transcript of {name}; is it of the same audio?", file=self.filename, name=quote(name))
        )


def nearest_spans(
    normalizer: Normalizer, texts: Sequence[str], found: Sequence[list[Span]], heard: str
) -> list[list[Span]]:
    """`texts` follow one another in the audio, and `found` holds the spans of each."""
    from normalizer.scoring.nearest import nearest_readings

    if not any(found):
        return list(found)
    starts = accumulate((len(text) + 1 for text in texts), initial=0)
    joined = [shifted(span, start) for spans, start in zip(found, starts, strict=False) for span in spans]
    chosen = iter(nearest_readings(normalizer, " ".join(texts), heard, joined))
    return [[span._replace(reading=next(chosen).reading) for span in spans] for spans in found]

"""The segments of long recordings, joined so that two files may be cut differently."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate

from normalizer.files.records import Record, Segment


def join_recordings(records: Iterable[Record], known: Collection[str]) -> Iterator[Record]:
    """One record for each recording and channel. The channel is in the name only where there are several."""
    by_channel: dict[tuple[str, str], list[Record]] = {}
    for record in records:
        if record.name is None:
            yield record
        else:
            by_channel.setdefault((record.name, record.channel), []).append(record)
    channels = Counter(name for name, _ in by_channel)
    for (name, channel), parts in by_channel.items():
        text, segments = join_segments(parts)
        full_name = f"{name}:{channel}" if channels[name] > 1 or f"{name}:{channel}" in known else name
        flaws = tuple(flaw for part in parts for flaw in part.flaws)
        yield Record(parts[0].line, text, full_name, [text], None, flaws, segments=segments, filename=parts[0].filename)


def join_segments(records: Sequence[Record]) -> tuple[str, list[Segment]]:
    """The text, and the segments in time order. Records without times keep the order of the file."""
    segments = sorted((segment for record in records for segment in record.segments), key=lambda segment: segment.start)
    return spoken_in(segments) if segments else " ".join(
        " ".join(t for each in records for t in each.texts).split()
    ), segments


def spoken_in(segments: Iterable[Segment], reference: Sequence[Segment] = ()) -> str:
    """As in sclite, a segment is left out if its middle is in a stretch that the reference leaves out."""
    ignored = [segment for segment in reference if segment.text is None]
    starts, ends = [each.start for each in ignored], list(accumulate((each.end for each in ignored), max))

    def counts(middle: float) -> bool:
        return not (before := bisect_right(starts, middle)) or middle > ends[before - 1]

    return " ".join(" ".join(text for start, end, text in segments if text and counts((start + end) / 2)).split())

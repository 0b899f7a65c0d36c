"""Utterances whose output has left the audio behind, and what they cost."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from normalizer.scoring.counts import ErrorCounts, rate
from normalizer.scoring.utterances import Utterance
from normalizer.text.runaways import is_overlong, loops, stock_phrases

CAUSES = ("loop", "stock_phrase", "overlong")
_FEWEST_ERRORS = 3
_SHARE_OF_ERRORS = 1 / 4


def runaway_cause(utterance: Utterance) -> str | None:
    """One of `CAUSES`."""
    words = utterance.hypothesis_words
    if utterance.counts.errors < _FEWEST_ERRORS:
        return None
    if _is_to_blame((places for places, _ in loops(words)), utterance):
        return "loop"
    if _is_to_blame(stock_phrases(words), utterance):
        return "stock_phrase"
    return "overlong" if is_overlong(len(utterance.reference_words), len(words)) else None


def runaway_figures(
    runaways: list[tuple[str, str, ErrorCounts]], total: ErrorCounts, utterances: int
) -> dict[str, Any]:
    """From each runaway's name, cause and counts."""
    lost = sum((counts for *_, counts in runaways), ErrorCounts())
    without = rate(total.errors - lost.errors, total.reference_length - lost.reference_length)
    return {
        "utterances": len(runaways),
        "errors": lost.errors,
        "share_of_errors": rate(lost.errors, total.errors),
        "error_rate_without": without if len(runaways) < utterances else None,
        "names": {cause: [name for name, own, _ in runaways if own == cause] for cause in CAUSES},
    }


def _is_to_blame(stretches: Iterable[range], utterance: Utterance) -> bool:
    """The speaker may really have said it, and one stray phrase does not make a runaway of a long recording."""
    if not (suspect := set(chain.from_iterable(stretches))):
        return False
    wrong = suspect.difference(*(range(run.start, run.stop) for edit, _, run in utterance.runs if edit == "correct"))
    return len(wrong) > len(suspect) / 2 and len(wrong) >= _SHARE_OF_ERRORS * utterance.counts.errors

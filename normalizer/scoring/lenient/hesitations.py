"""Hesitations are not counted, except the few that are words in some places, such as `ừ` as a whole reply."""

from normalizer.scoring.lenient.lists import Lists
from normalizer.scoring.parts import words_and_choices
from normalizer.text.readings import Reading, either


def may_open_phrase(reading: Reading, lists: Lists) -> bool:
    """Whether it has the first word of a hesitant phrase."""
    return bool(lists.hesitant_openings) and not lists.hesitant_openings.isdisjoint(map(lists.fold, reading.split()))


def ends_in_word(reading: Reading, lists: Lists) -> bool:
    """Only in a pause at the end of a text can a sound be meant as a word."""
    return bool(reading) and not lists.hesitation(reading.rpartition(" ")[2])


def settle_hesitations(
    reference: list[Reading], hypothesis: list[Reading], lists: Lists
) -> tuple[list[Reading], list[Reading], frozenset[str]] | None:
    """Both sides and the sounds that count in them, or nothing if all hesitations are simply silent."""
    said, heard = _meant_as_words(reference, lists), _meant_as_words(hypothesis, lists)
    # Whether a sound was an answer is for the reference to say.
    if heard and reference and not said and all(map(lists.hesitation, " ".join(reference).split())):
        heard = {place: sound for place, sound in heard.items() if sound not in lists.answers}
    if not (said or heard or lists.hesitant_phrases):
        return None
    counted = frozenset([*said.values(), *heard.values()])
    return _with_optional(reference, said, counted, lists), _with_optional(hypothesis, heard, counted, lists), counted


def _meant_as_words(readings: list[Reading], lists: Lists) -> dict[int, str]:
    """By place among the text's words, the sounds that are no hesitations there."""
    if readings and ends_in_word(readings[-1], lists):
        return {}
    words = " ".join(readings).split()
    pause: dict[int, str] = {}
    for place in reversed(range(len(words))):
        if not (sound := lists.hesitation(words[place])):
            follows = pause.get(place + 1, "")
            return {place + 1: follows} if follows in lists.closing_particles else {}
        pause[place] = sound
    return pause if lists.answers.issuperset(pause.values()) else {}


def _with_optional(
    readings: list[Reading], meant: dict[int, str], counted: frozenset[str], lists: Lists
) -> list[Reading]:
    """Sounds that are counted in this pair, and hesitant phrases, may be left out wherever they are not meant.

    They cannot just be removed. The other side may have the sound as a word, or all but one word of the phrase.
    """
    parts = words_and_choices(readings)
    spelled = [lists.fold(part) if type(part) is str else None for part in parts]
    phrases = [list(map(lists.fold, phrase)) for phrase in lists.hesitant_phrases]
    result: list[Reading] = []
    index = place = 0
    while index < len(parts):
        length = next((len(phrase) for phrase in phrases if spelled[index : index + len(phrase)] == phrase), 0)
        if not length and spelled[index] and place not in meant and lists.hesitation(parts[index]) in counted:
            length = 1
        result.append(either("", " ".join(parts[index : index + length])) if length else parts[index])
        place += length or len(parts[index].split())
        index += length or 1
    return result

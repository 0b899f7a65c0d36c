"""Line up the transcripts of one audio, so that each slot holds rival hearings of the same sound."""

from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Indel, Levenshtein

# What pairing two words saves over leaving both alone, if they have nothing in common. Likeness adds up to 1.
PAIRING_BONUS = 0.08
# Bounds that keep the work linear in the number and the length of the transcripts.
MAX_JUDGES = 12
MAX_JUDGED_CHARACTERS = 2000
MAX_RIVALS = 8
MAX_COMPARISONS = 900


def most_typical_first(texts: Sequence[str]) -> list[str]:
    """The distinct texts, nearest to the others first."""
    distinct = sorted(set(texts))
    judges = [text[:MAX_JUDGED_CHARACTERS] for text in sorted(texts)[:: -(-len(texts) // MAX_JUDGES)]]

    def oddness(text: str) -> float:
        text = text[:MAX_JUDGED_CHARACTERS]
        return sum([Indel.normalized_distance(text, judge) ** 0.5 for judge in judges])

    return sorted(distinct, key=oddness)


def align(transcripts: Sequence[Sequence[int]], forms: Sequence[str]) -> list[list[int]]:
    """The transcripts, as word numbers, padded with 0 to one length. The first is the backbone for the others.

    Words that differ are paired by the likeness of their `forms`.
    """
    backbone = list(transcripts[0])
    rivals = [{forms[word]} for word in backbone]
    rows = [list(backbone)]
    for words in transcripts[1:]:
        row = [0] * len(backbone)
        inserted = []
        for slot, word in _place(words, backbone, rivals, forms):
            if slot < 0:
                inserted.append((~slot, word))
            else:
                row[slot] = word
                if word != backbone[slot] and len(rivals[slot]) < MAX_RIVALS:
                    rivals[slot].add(forms[word])
        for added, (slot, word) in enumerate(inserted):
            for earlier in rows:
                earlier.insert(slot + added, 0)
            row.insert(slot + added, word)
            backbone.insert(slot + added, word)
            rivals.insert(slot + added, {forms[word]})
        rows.append(row)
    return rows


def _place(
    words: Sequence[int], backbone: list[int], rivals: list[set[str]], forms: Sequence[str]
) -> list[tuple[int, int]]:
    """Each word with its slot, or with `~slot` if it needs a new slot before that one."""
    placed: list[tuple[int, int]] = []
    slot = done = 0
    for match_slot, match, size in Levenshtein.editops(backbone, words).as_matching_blocks():
        if match - done == 1 == match_slot - slot:
            placed.append((slot, words[done]))
        elif match > done:
            between = words[done:match]
            slots = _pair([forms[word] for word in between], rivals[slot:match_slot], slot)
            placed += zip(slots, between, strict=True)
        slot, done = match_slot + size, match + size
        placed += enumerate(words[match:done], match_slot)
    return placed


def _pair(forms: list[str], rivals: list[set[str]], first: int) -> Iterator[int]:
    """Between two exact matches, give each word the slot whose words it most resembles."""
    if not 0 < len(forms) * len(rivals) <= MAX_COMPARISONS:
        yield from (first + i if i < len(rivals) else ~(first + len(rivals)) for i in range(len(forms)))
        return
    likeness = Indel.normalized_similarity
    # savings[i][j] is the most that pairing saves for the slots from i and the words from j.
    savings = [[0.0] * (len(forms) + 1)]
    for heard in reversed(rivals):
        below, row = savings[-1], [0.0] * (len(forms) + 1)
        for j in range(len(forms) - 1, -1, -1):
            form = forms[j]
            paired = 1.0 if form in heard else max([likeness(form, rival) for rival in heard])
            row[j] = max(below[j + 1] + paired + PAIRING_BONUS, below[j], row[j + 1])
        savings.append(row)
    savings.reverse()
    i = 0
    for j in range(len(forms)):
        while i < len(rivals) and savings[i][j] == savings[i + 1][j]:
            i += 1
        if savings[i][j] == savings[i][j + 1]:
            yield ~(first + i)
        else:
            yield first + i
            i += 1

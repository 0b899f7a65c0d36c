"""A lattice laid out as numbered nodes, which are the columns of the edit-distance table."""

from collections import defaultdict
from typing import TypeAlias

from normalizer.scoring.search.lattice import Lattice, Word

Move: TypeAlias = tuple[int, int, int]
"""To a node, from a node of the row before, at a cost that is counted less the depth gained."""


class Graph:
    """A node is a word just said, or the wordless start or end of a choice. Every path passes through each joint."""

    def __init__(self, lattice: Lattice) -> None:
        self.words: list[Word] = [""]
        self.sources: list[list[int]] = [[]]
        self.depths = [0]
        """The fewest words that lead to each node."""
        self.joints = [0]
        self.entries = [0]
        """The last joint at or before each node."""
        self.detours = [0]
        """How many words longer than the shortest path the best one through each node is."""
        self.substitutions: list[Move] = []
        self.matches: dict[str, list[Move]] = defaultdict(list)
        for slot in lattice:
            entry = self.joints[-1]
            ends = self._add([slot], [entry])
            if not isinstance(slot, str):
                self._add_node("", ends)
            self._close(entry, len(self.words) - 1)

    def _add(self, lattice: Lattice, ends: list[int]) -> list[int]:
        for slot in lattice:
            if isinstance(slot, str):
                ends = [self._add_node(slot, ends)]
            else:
                ends = list(dict.fromkeys([end for option in slot for end in self._add(option, ends)]))
        return ends

    def _add_node(self, word: Word, sources: list[int]) -> int:
        self.words.append(word)
        self.sources.append(sources)
        self.depths.append(min(map(self.depths.__getitem__, sources)) + bool(word))
        return len(self.words) - 1

    def _close(self, entry: int, joint: int) -> None:
        """Record the moves into the nodes of one slot."""
        depths = self.depths
        # Words skipped on the way from each earlier node of the slot. Only a match is worth skipping on from.
        skipped: dict[int, dict[int, int]] = {entry: {}}
        for node in range(entry + 1, joint + 1):
            word, sources = self.words[node], self.sources[node]
            skipped[node] = reach = {node: 0}
            for source in sources:
                for origin, count in skipped[source].items():
                    reach[origin] = min(count + bool(word), reach.get(origin, count + 1))
            if word:
                self.substitutions += [(node, source, 1 + depths[source] - depths[node]) for source in sources]
                for origin, count in reach.items():
                    moves = [(node, source, count + depths[source] - depths[node]) for source in self.sources[origin]]
                    for code in self.words[origin]:
                        self.matches[code] += moves
        self.detours += [depths[node] + skipped[joint][node] - depths[joint] for node in range(entry + 1, joint + 1)]
        self.entries += [entry] * (joint - entry - 1) + [joint]
        self.joints.append(joint)

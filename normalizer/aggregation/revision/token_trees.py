"""Texts as paths of tokens from one root, so that a model computes what they begin with only once."""

from collections.abc import Iterator, Sequence

# Every token of a tree attends to the whole tree, so a larger one costs more than its sharing saves.
FULL = 256


class Tree:
    """Node 0 is the root, and a parent comes before its children."""

    def __init__(self, root: int) -> None:
        self.tokens, self.parents, self.depths = [root], [0], [0]
        self.ends: dict[int, int] = {}
        """By each text's number, its last node."""
        self._children: dict[tuple[int, int], int] = {}

    def add(self, number: int, tokens: Sequence[int]) -> None:
        node = 0
        for token in tokens:
            parent, node = node, self._children.setdefault((node, token), len(self.tokens))
            if node == len(self.tokens):
                self.tokens.append(token)
                self.parents.append(parent)
                self.depths.append(self.depths[parent] + 1)
        self.ends[number] = node

    def totals(self, steps: Sequence[float]) -> dict[int, float]:
        """By each text's number, the sum of the steps to its nodes. The root's is left out."""
        sums = [0.0]
        for parent, step in zip(self.parents[1:], steps[1:], strict=True):
            sums.append(sums[parent] + step)
        return {number: sums[node] for number, node in self.ends.items()}


def grow_trees(texts: Sequence[list[int]], root: int) -> Iterator[Tree]:
    tree = Tree(root)
    for number in sorted(range(len(texts)), key=texts.__getitem__):
        if len(tree.tokens) >= FULL:
            yield tree
            tree = Tree(root)
        tree.add(number, texts[number])
    yield tree

"""A pretrained causal language model, on the CPU. This is the only module that needs the `lm` extra."""

from collections.abc import Sequence

import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

from normalizer.aggregation.revision.token_trees import Tree, grow_trees
from normalizer.errors import UsageError
from normalizer.messages import quote, shorten, tr, visible

MAX_TOKENS = 512
_PROBES = ["A cat sat by the door.", "A cat sat on a wall all day long.", "A dog ran down the hill."]
_TOLERANCE = 0.5


class LanguageModel:
    def __init__(self, name: str) -> None:
        """`name` is a folder, or a model on the Hugging Face hub. No code that comes with a model is run."""
        try:
            config = AutoConfig.from_pretrained(name, trust_remote_code=False)
            self._tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            self._model, loading = AutoModelForCausalLM.from_pretrained(
                name, dtype=_precision(config.dtype), trust_remote_code=False, output_loading_info=True
            )
            self._model.requires_grad_(False)
            self._root = next(
                (n for n in (self._tokenizer.bos_token_id, self._tokenizer.eos_token_id) if n is not None), 0
            )
            self._longest = min(getattr(config, "max_position_embeddings", MAX_TOKENS), MAX_TOKENS) - 1
            usable = not loading["missing_keys"] and self._follows_trees()
        except Exception as error:  # The hub, each file format and each architecture raise kinds of their own.
            cause = visible(shorten(str(error).strip().partition("\n")[0], 300))
            raise UsageError(
                tr(
                    "cannot load the model {name}; give the name of one on huggingface.co, which is downloaded once, "
                    "or a folder that holds one. The cause: {cause}",
                    name=quote(name, 200),
                    cause=cause,
                )
            ) from error
        if not usable:
            raise UsageError(
                tr(
                    "{name} is not a complete left-to-right language model of the kind of GPT-2 or Llama, "
                    "with its tokenizer",
                    name=quote(name, 200),
                )
            )

    def __call__(self, texts: Sequence[str]) -> list[float]:
        """For each text, the log probability that a document begins with it."""
        found: dict[int, float] = {}
        for tree in grow_trees(self._encode(texts), self._root) if texts else ():
            found |= tree.totals(self._steps(tree))
        return [found[number] for number in range(len(texts))]

    def _encode(self, texts: Sequence[str]) -> list[list[int]]:
        encoded = self._tokenizer(list(texts), add_special_tokens=False)["input_ids"]
        return [tokens[: self._longest] for tokens in encoded]

    def _steps(self, tree: Tree) -> list[float]:
        """Each node's log probability after its ancestors. Nothing follows a leaf, so leaves are not fed in."""
        inner = sorted(set(tree.parents))
        row_of = {node: row for row, node in enumerate(inner)}
        parent_rows = [row_of[parent] for parent in tree.parents]
        sees = torch.eye(len(inner), dtype=torch.bool)
        for row, node in enumerate(inner):
            sees[row] |= sees[parent_rows[node]]
        dtype = self._model.dtype
        logits = self._model(
            input_ids=torch.tensor([[tree.tokens[node] for node in inner]]),
            position_ids=torch.tensor([[tree.depths[node] for node in inner]]),
            attention_mask=torch.where(sees, 0, torch.finfo(dtype).min).to(dtype)[None, None],
            use_cache=False,
        ).logits[0]
        # A few rows at a time stay in the processor's cache.
        norms = torch.cat([rows.float().logsumexp(-1) for rows in logits.split(4)])
        steps: list[float] = (logits[parent_rows, tree.tokens].float() - norms[parent_rows]).tolist()
        return steps

    def _follows_trees(self) -> bool:
        """A model that looks ahead, or ignores the mask or the positions, scores a lone text differently."""
        for tokens, in_tree in zip(self._encode(_PROBES), self(_PROBES), strict=True):
            logits = self._model(input_ids=torch.tensor([[self._root, *tokens]])).logits[0].float()
            alone = logits.log_softmax(-1)[list(range(len(tokens))), tokens].sum()
            if not (tokens and abs(alone - in_tree) < _TOLERANCE):
                return False
        return True


def _precision(published: object) -> torch.dtype:
    """bfloat16 is three times as fast where the processor has it, and far slower where it has not."""
    native = torch.cpu.get_capabilities().get("avx512_bf16")
    return torch.bfloat16 if native and published == torch.bfloat16 else torch.float32

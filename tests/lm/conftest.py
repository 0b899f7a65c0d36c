"""These tests need the lm extra. Their models are tiny and built here, so nothing is downloaded."""

from pathlib import Path

import pytest
import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import AutoConfig, AutoModelForCausalLM, PreTrainedTokenizerFast

EXAMPLES = Path(__file__).parents[2] / "examples"
SIZES = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "max_position_embeddings": 128}


@pytest.fixture(scope="session")
def build_model(tmp_path_factory):
    """Saves a model of a kind into a new folder: a random one, or one that has learned some sentences by heart."""

    def build(kind, sentences=(), dtype=torch.float32):
        folder = tmp_path_factory.mktemp(kind)
        pieces = ByteLevelBPETokenizer()
        pieces.train([str(EXAMPLES / "responses.csv")], vocab_size=400, special_tokens=["<s>"], show_progress=False)
        pieces.save(str(folder / "tokenizer.json"))
        tokenizer = PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json"), bos_token="<s>")
        torch.manual_seed(0)
        spread = 0.02 if sentences else 0.3
        config = AutoConfig.for_model(
            kind,
            vocab_size=400,
            intermediate_size=64,
            initializer_range=spread,
            bos_token_id=0,
            eos_token_id=0,
            **SIZES,
        )
        model = AutoModelForCausalLM.from_config(config)
        optimizer = torch.optim.Adam(model.parameters(), 0.01)
        for sentence in list(sentences) * 100:
            tokens = torch.tensor([tokenizer("<s>" + sentence)["input_ids"]])
            optimizer.zero_grad()
            model(tokens, labels=tokens).loss.backward()
            optimizer.step()
        model.to(dtype).save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        return folder

    return build

import random

import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from normalizer.aggregation.revision.language_model import LanguageModel
from normalizer.errors import UsageError


@pytest.mark.parametrize(
    ("kind", "dtype", "tolerance"),
    [("llama", torch.float32, 0.001), ("gpt2", torch.float32, 0.001), ("llama", torch.bfloat16, 0.5)],
)
def test_texts_score_together_as_they_do_alone(build_model, kind, dtype, tolerance):
    folder = build_model(kind, dtype=dtype)
    chance = random.Random(1)
    texts = [" ".join(chance.choices(["the", "ferry", "slopes", "zq"], k=chance.randint(1, 7))) for _ in range(150)]
    tokenizer = AutoTokenizer.from_pretrained(folder)
    plain = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    expected = []
    for text in texts:
        tokens = torch.tensor([tokenizer("<s>" + text)["input_ids"]])
        expected.append(-plain(tokens, labels=tokens).loss.item() * (tokens.shape[1] - 1))
    assert LanguageModel(str(folder))(texts) == pytest.approx(expected, abs=tolerance)


def test_nothing_and_more_than_the_model_can_hold(build_model):
    model = LanguageModel(str(build_model("gpt2")))
    assert model([]) == []
    empty, long, longer = model(["", "zq " * 500, "zq " * 600])
    assert empty == 0 > long == longer


@pytest.mark.parametrize("kind", ["bert", "bloom"])
def test_a_model_that_would_be_scored_wrongly_is_refused(build_model, kind):
    with pytest.raises(UsageError, match=kind):
        LanguageModel(str(build_model(kind)))


@pytest.mark.parametrize("pattern", ["config.json", "model.safetensors", "tokenizer*"])
def test_an_incomplete_folder_is_refused(build_model, pattern):
    folder = build_model("gpt2")
    for path in folder.glob(pattern):
        path.unlink()
    with pytest.raises(UsageError, match=folder.name):
        LanguageModel(str(folder))


def test_weights_that_lack_a_layer_are_refused(build_model):
    config = build_model("llama") / "config.json"
    config.write_text(config.read_text().replace('"num_hidden_layers": 2', '"num_hidden_layers": 3'))
    with pytest.raises(UsageError, match="not a complete"):
        LanguageModel(str(config.parent))

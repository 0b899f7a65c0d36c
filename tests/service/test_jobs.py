import json

import pytest

from normalizer.api.loaded_tasks import load_tasks
from normalizer.service import jobs


@pytest.mark.parametrize(("texts", "status"), [(3, 200), (4, 413)])
def test_spans_are_limited_over_all_texts(monkeypatch, texts, status):
    monkeypatch.setattr(jobs, "MAX_SPANS", 3)
    body = json.dumps({"texts": ["có 5 người"] * texts, "spans": True}).encode()
    assert jobs.normalize(load_tasks(), [], body).status_code == status

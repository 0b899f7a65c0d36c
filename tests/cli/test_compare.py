import json
from pathlib import Path

import pytest


@pytest.fixture
def compare(chuan):
    for name, label, text in [
        ("truth", "neutral", "một hai"),
        ("good", "neutral", "Một hai"),
        ("poor", "negative", "ba"),
    ]:
        Path(name).write_text("".join(f"{index}.wav\t{label}\t{text}\n" for index in range(9)), encoding="utf-8")
    return lambda *arguments: chuan("compare", "truth", *arguments)


def test_ranking_and_significance(compare):
    status, stdout, _ = compare("poor", "good")
    rows = [line.split() for line in stdout.splitlines()]
    assert status == 0
    assert rows[1][:8] == ["1", "good", "0.00%", "0.00%", "to", "0.00%", "100.00%", "1.0000"]
    assert rows[2][:8] == ["2", "poor", "100.00%", "100.00%", "to", "100.00%", "0.00%", "0.0000"]
    assert (rows[5][:3], rows[5][-1]) == (["good", "poor", "+1.0000"], "yes")


def test_groups_and_clusters(compare):
    Path("parts").write_text("".join(f"{index}.wav\t{'ab'[index > 2]}\n" for index in range(9)))
    _, stdout, stderr = compare("poor", "good", "--groups", "parts", "--resample-by", "parts")
    rows = [line.split() for line in stdout.splitlines()]
    assert ["b", "poor", "6", "100.00%", "0.00%", "0.0000"] in rows
    assert (rows[5][-1], "only 2 clusters" in stderr) == ("no", True)
    fields = json.loads(compare("poor", "good", "--groups", "parts", "--json").stdout)
    assert fields["ranking"][1]["groups"]["a"]["errors"] == 6


def test_without_labels_the_lead_is_in_error_rate(chuan):
    for name, text in [("truth", "một hai"), ("good", "một hai"), ("poor", "một ba")]:
        Path(name).write_text("".join(f"{index}.wav\t{text}\n" for index in range(9)), encoding="utf-8")
    stdout = chuan("compare", "truth", "poor", "good").stdout
    assert stdout.splitlines()[5].split()[:6] == ["good", "poor", "+50.00%", "+50.00%", "to", "+50.00%"]
    assert "Score" not in stdout


def test_json(compare):
    fields = json.loads(compare("poor", "good", "--json", "--mode", "raw", "--resamples", "199").stdout)
    assert [(entry["name"], entry["error_rate"]) for entry in fields["ranking"]] == [("good", 0.5), ("poor", 1)]
    assert fields["pairs"][0]["p_value"] == 1 / 200


def test_one_rejected_submission_stops_the_ranking(compare):
    Path("short").write_text("0.wav\tneutral\tmột\n", encoding="utf-8")
    status, stdout, stderr = compare("good", "short")
    assert (status, stdout) == (1, "")
    assert "short: error" in stderr


def test_a_submission_without_labels_puts_all_on_their_error_rates(compare):
    Path("bare").write_text("".join(f"{index}.wav\tmột ba\n" for index in range(9)), encoding="utf-8")
    status, stdout, stderr = compare("poor", "bare", "good")
    assert status == 0 and "Score" not in stdout and stderr.count("compared by their error rates") == 1
    assert [line.split()[1:3] for line in stdout.splitlines()[1:4]] == [
        ["good", "0.00%"],
        ["bare", "50.00%"],
        ["poor", "100.00%"],
    ]

import json

import pytest

from normalizer import RejectedError, Upload, UsageError, score

TRUTH = {"spk1_a": "xin chào các bạn", "spk1_b": "ừ", "spk2_a": "", "spk2_b": "tôi sẽ đi học"}
HEARD = {"spk1_a": "xin chào bạn", "spk1_b": "", "spk2_a": "à", "spk2_b": "tôi sẽ đi họp"}
LINE_OF = {
    "tsv": "{}\t{}".format,
    "kaldi": lambda name, text: f"{name} {text}".strip(),
    "trn": "{1} ({0})".format,
    "nemo": lambda name, text: json.dumps({"audio_filepath": name, "duration": 1.5, "text": text}),
    "lines": "{1}".format,
}


def written(format, texts, name="file.txt", end="\n"):
    return Upload(name, "".join(LINE_OF[format](*entry) + end for entry in texts.items()).encode())


def upload(text, name="file.txt"):
    return Upload(name, text.encode())


def counts(result):
    return result.utterances, result.substitutions, result.deletions, result.insertions, result.reference_length


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize("format", LINE_OF)
def test_each_format_gives_the_same_counts(format, named, end):
    files = written(format, TRUTH, end=end), written(format, HEARD, end=end)
    result = score(*files, mode="raw", format=format if named else None)
    assert counts(result) == (4, 1, 2, 1, 9)
    assert result.emotion_accuracy is None
    assert result.score == 1 - 4 / 9


@pytest.mark.parametrize("format", ["tsv", "kaldi", "trn", "nemo"])
def test_formats_mix_and_rows_match_by_name(format):
    result = score(written("kaldi", TRUTH, "text"), written(format, dict(reversed(HEARD.items()))))
    assert counts(result) == (4, 1, 2, 1, 9)


def test_a_submission_without_labels_gets_its_error_rate_and_no_score():
    reference = upload("".join(f"{name}\tneutral\t{text}\n" for name, text in TRUTH.items()))
    result = score(reference, written("tsv", HEARD))
    assert (result.errors, result.emotion_accuracy, result.score_name) == (4, None, None)
    assert "labels:none" in result.signature
    with pytest.raises(RejectedError):
        score(reference, written("tsv", HEARD), format="task")


def test_one_manifest_may_hold_both_sides_and_segments_of_one_recording():
    records = [
        {"audio_filepath": "a.wav", "offset": 0, "text": "một hai", "pred_text": "một"},
        {"audio_filepath": "a.wav", "offset": 2.5, "text": "ba bốn", "pred_text": "ba bốn"},
    ]
    manifest = upload("\n".join(map(json.dumps, records)), "manifest.json")
    assert counts(score(manifest, manifest)) == (2, 0, 1, 0, 4)


def test_a_header_and_title_of_two_columns_are_not_utterances():
    table = upload("Test set\n\nid\ttext\nu1\tmột hai\n\nu2\tba\t\n", "a.tsv")
    assert counts(score(table, table)) == (2, 0, 0, 0, 3)


@pytest.mark.parametrize(
    "text", ["2/9 là ngày lễ\n5g rất nhanh\n", "105\n25\n", "Vâng, ạ\nDạ, có\n", "xin chào (cười)\nừ\nvâng\n"]
)
def test_sentences_are_not_taken_for_names(text):
    assert score(upload(text), upload(text), mode="raw").reference_length == len(text.split())


@pytest.mark.parametrize(
    ("reference", "hypothesis", "cause"),
    [
        ("một\nhai\n", "một\n", "1 line and the reference 2"),
        ("u1 một\nu2 hai\n", "u1 một\n", "`u2` is missing"),
        ("u1 một\nu2 hai\n", "u1 một\nu2 hai\nu1 ba\n", ":3:1: .*duplicate"),
        ("u1\tmột\nu2\thai\n", "u1\tmột\nu2\thai\tba\n", ":2:1: .*3 columns"),
        ("u1\tmột\nu2\thai\n", "Our results\t\nu1\tmột\nu2\thai\n", ":1:1: .*title"),
        ("một (u1)\nhai (u2)\n", "một (u1)\nhai\nba (u2)\n", ":2:1: .*round brackets"),
        ("u1 một\n", '{"audio_filepath": "u1", "text": null}\n', "`text` is missing"),
        ("u1 một\n", '{"audio_filepath": "u1",\n', "one JSON object"),
        (
            "u1 một\nu2 hai\n",
            '{"audio_filepath": "u1", "pred_text": "một"}\n{"audio_filepath": "u2", "text": "hai"}\n',
            "`pred_text` is missing",
        ),
        ("u1 một\n", "", "empty"),
    ],
)
def test_a_fault_is_named(reference, hypothesis, cause):
    with pytest.raises(RejectedError, match=cause):
        score(upload(reference), upload(hypothesis))


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1 một\n2 hai\n", "--format kaldi"), ("u1,một hai,chị Lan\nu2,ba,anh Tú\n", "--reference-field")],
)
def test_an_ambiguous_file_is_not_guessed_at(text, cause):
    with pytest.raises(UsageError, match=cause):
        score(upload(text), upload(text))


@pytest.mark.parametrize(
    "groups",
    ["u1 a\nu2 b\n", "\ufeffname\tspeaker\r\nu2\tb\r\n\r\nu1\ta\r\nu9\tc\r\n", '"u1","a"\n"u2","b"\n', "u1;a\nu2;b"],
)
def test_groups_as_people_write_them(groups):
    result = score(upload("u1 một\nu2 hai\n"), upload("u1 một\nu2 ba\n"), groups=upload(groups))
    assert {group: totals["errors"] for group, totals in result.groups.items()} == {"a": 0, "b": 1}


@pytest.mark.parametrize(("groups", "cause"), [("u1 a\n", "no group for `u2`"), ("u1 a\nu2 b\nu1 b\n", ":3: `u1`")])
def test_faulty_groups(groups, cause):
    with pytest.raises(UsageError, match=cause):
        score(upload("u1 một\nu2 hai\n"), upload("u1 một\nu2 ba\n"), groups=upload(groups))

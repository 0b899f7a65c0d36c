import io
import json

import jsonschema
import pytest

from normalizer.datafiles import RULES
from tests.checking.samples import CROWD, ONE, lint_json, save, unzipped
from tests.service.servers import FLAWED, FLAWED_ZIP, REFERENCE, UNFIXABLE

SENTENCE = "Ngày 2/9, NATO lên YouTube"
TABLE = ("results.tsv", FLAWED)
TRUTH = ("reference.tsv", REFERENCE)


@pytest.fixture(scope="module")
def documented(server):
    """A response's JSON, after checking it against the OpenAPI schema."""
    schema = server.client.get("/openapi.json").json()

    def check(response, status=200):
        assert response.status_code == status, response.text
        operation = schema["paths"][response.url.path][response.request.method.lower()]
        shape = operation["responses"][str(status)]["content"]["application/json"]["schema"]
        jsonschema.validate(response.json(), shape | {"components": schema["components"]})
        return response.json()

    return check


@pytest.mark.parametrize(
    ("body", "texts"),
    [
        ({"texts": [SENTENCE, "", "a\nb"]}, ["ngày hai tháng chín nato lên youtube", "", "a b"]),
        ({"texts": []}, []),
        ({"texts": ["24.000đ"], "dialect": "south"}, ["hai mươi bốn ngàn đồng"]),
        ({"texts": ["hoà"], "tone_style": "old"}, ["hòa"]),
        ({"texts": ["25 Cats"], "task": "crowd2021"}, ["twenty five cats"]),
        ({"texts": ["có 25 người"] * 30_000}, ["có hai mươi lăm người"] * 30_000),
    ],
)
def test_normalize(server, documented, body, texts):
    assert documented(server.client.post("/v1/normalize", json=body)) == {"texts": texts}


def test_json_may_have_a_byte_order_mark_and_no_content_type(server):
    response = server.client.post("/v1/normalize", content='{"texts": ["5"]}'.encode("utf-8-sig"))
    assert response.json() == {"texts": ["năm"]}


def test_spans_are_those_of_explain(server, documented, chuan):
    explained = json.loads(chuan("explain", SENTENCE, "--json").stdout)
    in_body = server.client.post("/v1/normalize", json={"texts": [SENTENCE], "spans": True})
    in_query = server.client.post("/v1/normalize?spans=true", json={"texts": [SENTENCE]})
    assert documented(in_body) == documented(in_query) == {"texts": [explained["text"]], "spans": [explained["spans"]]}


@pytest.mark.parametrize(
    "file", [("results.zip", FLAWED_ZIP), ("kết quả.tsv", FLAWED), ("a.zip", b"PK"), ("a.tsv", "")]
)
def test_lint_gives_the_commands_json(server, documented, chuan, file):
    _, findings = lint_json(chuan, save(*file))
    assert findings
    assert documented(server.upload("/v1/lint", file=file)) == findings


def test_summary_counts_all_and_lists_the_first_of_each_kind(server, documented):
    rows = "".join(f"{row}.wav\t{'negative' if row % 2 else 'neutral'}\tcó 5 người\n" for row in range(150))
    summary = documented(server.upload("/v1/lint/summary", file=("a.tsv", rows + "x.wav\tneutral\t\n")))
    assert (summary["ok"], summary["errors"], summary["warnings"], summary["utterances"]) == (False, 150, 1, 151)
    kinds = [(kind["name"], kind["count"], kind["fixes"]["safe"], len(kind["findings"])) for kind in summary["kinds"]]
    assert kinds == [("number", 150, 150, 100), ("empty-transcript", 1, 0, 1)]


def test_pack_gives_a_zip_that_lints_clean(server):
    response = server.upload("/v1/pack", file=("mine.zip", FLAWED_ZIP))
    assert unzipped(io.BytesIO(response.content)) == {"results.tsv": REFERENCE}
    assert response.headers["content-disposition"] == 'attachment; filename="results.zip"'
    assert (response.headers["chuan-fixed"], response.headers["chuan-guesses"]) == ("5", "0")
    assert server.upload("/v1/lint", file=("results.zip", response.content)).json() == []


@pytest.mark.parametrize(
    ("fields", "content", "packed"),
    [
        ({}, "a\tneutral\tmã hpg\n", "a\tneutral\tmã hpg\n"),
        ({"unsafe_fixes": "true"}, "a\tneutral\tmã hpg\n", "a\tneutral\tmã h p g\n"),
        ({"encoding": "utf-16"}, REFERENCE.encode("utf-16"), REFERENCE),
    ],
)
def test_pack_options(server, fields, content, packed):
    response = server.upload("/v1/pack", fields, file=("a.tsv", content))
    assert unzipped(io.BytesIO(response.content)) == {"results.tsv": packed}


def test_pack_refuses_what_it_cannot_fix(server, documented):
    refusal = documented(server.upload("/v1/pack", file=("a.tsv", UNFIXABLE)), 422)
    assert "angry" in refusal["detail"]
    assert [(finding["name"], finding["line"]) for finding in refusal["findings"]] == [("unknown-label", 2)]


@pytest.mark.parametrize("mode", ["raw", "normalized", "any-reading", "lenient"])
def test_score_gives_the_commands_json(server, documented, chuan, mode):
    printed = json.loads(chuan("score", save(*TRUTH), save(*TABLE), "--mode", mode, "--json").stdout)
    assert documented(server.upload("/v1/score", {"mode": mode}, reference=TRUTH, submission=TABLE)) == printed
    assert documented(server.upload(f"/v1/score?mode={mode}", reference=TRUTH, submission=TABLE)) == printed


@pytest.mark.parametrize("side", ["reference", "submission"])
def test_a_rejected_file_has_no_score(server, documented, side):
    files = {"reference": TRUTH, "submission": TABLE, side: ("bad.tsv", UNFIXABLE)}
    refusal = documented(server.upload("/v1/score", **files), 422)
    assert (refusal["side"], refusal["findings"][0]["name"]) == (side, "unknown-label")


def test_summaries_are_worded_in_the_language_asked_for(server, documented):
    for lang, verdict, rate in [
        ("vi", "chưa nộp được: 4 lỗi", "0,00%"),
        ("en", "not ready to upload: 4 errors", "0.00%"),
    ]:
        checked = documented(server.upload("/v1/lint/summary", {"lang": lang}, file=TABLE))
        assert (checked["status"], checked["verdict"], checked["can_pack"]) == ("errors", verdict, True)
        scored = documented(server.upload(f"/v1/score/summary?lang={lang}", reference=TRUTH, submission=TABLE))
        assert scored["headlines"][0]["value"] == rate


def test_a_reading_must_be_among_those_offered(server, documented):
    file = ("a.tsv", "a\tneutral\tđó là 2/3 nhé\n")
    (finding,) = documented(server.upload("/v1/lint", file=file))
    assert finding["fix"]["readings"][:2] == ["hai phần ba", "hai tháng ba"]
    readings = json.dumps([[finding["line"], finding["column"], "xin chào"]])
    assert "not a reading" in documented(server.upload("/v1/pack", {"readings": readings}, file=file), 422)["detail"]


def test_tasks_and_health(server, organizer, documented):
    def loaded(running):
        return [(task["name"], task["expected_utterances"]) for task in documented(running.client.get("/v1/tasks"))]

    assert loaded(server) == [("vlsp2023", None), ("crowd2021", None), ("vietnamese", None)]
    assert loaded(organizer) == [("vlsp2023", 2)]
    assert documented(server.client.get("/healthz"))["status"] == "ok"


def test_uploads_are_checked_against_the_servers_names(server, organizer):
    assert server.upload("/v1/lint", file=("a.tsv", ONE)).json() == []
    assert [finding["name"] for finding in organizer.upload("/v1/lint", file=("a.tsv", ONE)).json()] == [
        "missing-utterance"
    ]
    assert organizer.upload("/v1/pack", file=("a.tsv", ONE)).status_code == 422


def test_a_request_names_only_a_loaded_task(server, organizer):
    file = ("submission.csv", CROWD)
    assert server.upload("/v1/lint", {"task": "crowd2021"}, file=file).json() == []
    for running, task in [(organizer, "crowd2021"), (server, str(RULES / "tasks" / "crowd2021.toml"))]:
        for response in (
            running.upload("/v1/lint", {"task": task}, file=file),
            running.client.post("/v1/normalize", json={"texts": [], "task": task}),
        ):
            assert response.status_code == 422
            assert "this server has no task" in response.json()["detail"]


FILE = {"file": ("a.tsv", b"a")}


@pytest.mark.parametrize(
    ("path", "sent", "status", "cause"),
    [
        ("normalize", {"content": b"{"}, 422, "not JSON"),
        ("normalize", {"content": b'{"texts": ["\xff"]}'}, 422, "not JSON in UTF-8"),
        ("normalize", {"content": b'{"texts": ["\\ud800"]}'}, 422, "not JSON"),
        ("normalize", {"content": b"[" * 10_000}, 422, "not JSON"),
        ("normalize", {"json": ["a"]}, 422, "must be a JSON object"),
        ("normalize", {"json": {}}, 422, "texts: Field required"),
        ("normalize", {"json": {"text": "a"}}, 422, "text: unknown field"),
        ("normalize", {"json": {"texts": "a"}}, 422, "texts: Input should be a valid list"),
        ("normalize", {"json": {"texts": ["a", 5]}}, 422, "texts.1: Input should be a valid string"),
        ("normalize", {"json": {"texts": ["a" * 1_000_001]}}, 422, "at most 1000000 characters"),
        ("normalize", {"json": {"texts": [], "dialect": "west"}}, 422, "dialect: Input should be 'north' or 'south'"),
        ("lint", {"content": b"a\tb"}, 415, "multipart/form-data"),
        ("lint", {"content": b"a", "headers": {"content-type": "multipart/form-data"}}, 400, "boundary"),
        ("lint", {"content": b"a", "headers": {"content-type": "multipart/form-data; boundary=b"}}, 400, "multipart"),
        ("lint", {"files": {"upload": ("a.tsv", b"a")}}, 422, "upload: unknown field"),
        ("lint", {"files": {"file": (None, b"results.zip")}}, 422, "file: must be a file"),
        ("lint", {"files": [*FILE.items()] * 2}, 422, "file: given twice"),
        ("lint", {"files": {"file": ("a" * 256, b"a")}}, 422, "limit of 255 characters"),
        ("lint?ids=ids.txt", {"files": FILE}, 422, "ids: must be a file"),
        ("lint?encoding=punycode", {"files": FILE}, 422, "encoding: Input should be"),
        ("score", {"files": {"submission": ("a.tsv", b"a")}}, 422, "reference: Field required"),
        ("score", {"files": {"reference": ("a.trn", "xin chào (a)")}}, 422, "holds one side only"),
        ("pack?unsafe_fixes=maybe", {"files": FILE}, 422, "unsafe_fixes"),
        ("pack?readings=[1]", {"files": FILE}, 422, "readings.0"),
        ("pack?bare=true", {"files": FILE}, 422, "vlsp2023 takes a zip"),
        ("lint?format=word", {"files": FILE}, 422, "format: Input should be"),
    ],
)
def test_bad_input_names_its_cause(server, documented, path, sent, status, cause):
    assert cause in documented(server.client.post(f"/v1/{path}", **sent), status)["detail"]

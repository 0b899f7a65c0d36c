import pytest

from normalizer import ChuanError, Upload
from normalizer.checking.responses import Response, read_responses
from normalizer.tasks import load_profile

HEADER = "task,output,performer\n"
CLEAN = HEADER + '1,"Yes, we row",a\n1,null,b\n'


def read(*texts, task="crowd2021", **columns):
    uploads = [Upload(f"{number}.txt", text.encode()) for number, text in enumerate(texts, 1)]
    return read_responses(uploads, load_profile(task), columns)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "Export of 3 May\n\n" + CLEAN + ",,\n\n",
        CLEAN.replace("1,null", HEADER + "1,null"),
        "Performer;Task;Output\na;1;Yes, we row\n b ; 1 ;null",
        ',task,worker,text\n0,1,a,"Yes, we row"\n1,1,b,null\n',
        "INPUT:audio\tOUTPUT:transcription\tHINT:text\tASSIGNMENT:worker_id\n1\tYes, we row\t\ta\n1\tnull\t\tb\n",
    ],
)
def test_saved_forms_read_alike(text):
    assert read(text) == ([Response("1", "Yes, we row", "a"), Response("1", "null", "b")], [])


def test_columns_can_be_named():
    rows, _ = read('clip,output,heard,who\n1,no,"two\nlines",a\n', name="clip", hypothesis="heard", worker="who")
    assert rows == [Response("1", "two\nlines", "a")]


def test_a_table_without_workers_is_read_with_a_note():
    rows, [note] = read("task,output,who\n1,row,a\n1,row,b\n")
    assert rows == [Response("1", "row")] * 2
    assert "no worker column" in note


def test_each_submission_is_a_worker():
    rows, notes = read("1\tneutral\tmột\n2\tnegative\thai\n", "1\tNeutral\tmốt\n", task="vlsp2023")
    assert rows[1:] == [Response("2", "hai", "1.txt", "negative"), Response("1", "mốt", "2.txt", "neutral")]
    assert "2.txt lacks 1 of the 2" in notes[0]
    assert "cannot outvote" in notes[1]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "the file is empty"),
        (HEADER, {}, "no rows"),
        ("clip\theard\twho\n1\trow\ta\n", {}, "--text-column"),
        ("1.wav\tneutral\tmột\n", {}, "the text is Vietnamese.*--task vietnamese"),
        (CLEAN, {"worker": "who"}, "no column or key is named `who`"),
        (CLEAN, {"worker": "task", "name": "task"}, "must differ"),
        (CLEAN, {"task": "vlsp2023"}, "needs the column `emotion_label`"),
        ("task,output,performer,emotion_label\n1,x,a,sad\n", {"task": "vlsp2023"}, ":2:.*unknown label `sad`"),
        ("1\tsad\tmột\n", {"task": "vlsp2023"}, "unknown label `sad`"),
        ("task,output,output,performer\n1,x,y,a\n", {}, "which of .*`output`, `output`"),
        (HEADER + "1,Yes, we row,a\n", {}, ":2:.*4 columns where the table has 3.*quotes"),
        (HEADER + "1,row\n", {}, ":2:.*2 columns"),
        (HEADER + ",row,a\n", {}, ":2:.*name is empty"),
        (CLEAN + '2,"row,a\n3,row,b\n', {}, ":4:.*a quote opens"),
    ],
)
def test_a_fault_is_named(text, options, message):
    with pytest.raises(ChuanError, match=message):
        read(text, **options)

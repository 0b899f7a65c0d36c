"""Three utterances, written in every format."""

import csv
import io
import json
from pathlib import Path

from openpyxl import Workbook

from tests.checking.samples import save

SAID = {"call_01": "tôi chờ hai mươi lăm phút rồi", "call_02": "vâng ạ", "call_03": "gói này nặng năm ki lô gam"}
HEARD = {"call_01": "Tôi chờ 25 phút, rồi.", "call_02": "", "call_03": 'Gói "này" nặng 5 kg nhé'}
SPOKEN = {"call_01": "tôi chờ hai mươi lăm phút rồi", "call_02": "", "call_03": "gói này nặng năm ki lô gam nhé"}
LABELS = {"call_01": "negative", "call_02": "neutral", "call_03": "neutral"}
ERRORS, LENGTH = 3, 16


def lines(template, texts):
    return "".join(template.format(name=name, text=text, label=LABELS[name]) + "\n" for name, text in texts.items())


def as_csv(rows, **dialect):
    output = io.StringIO()
    csv.writer(output, **dialect).writerows(rows)
    return output.getvalue()


def workbook(*sheets):
    book, output = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(output)
    return output.getvalue()


def cues(text):
    """Cut after the first word, and never inside `5 kg`."""
    return [(2 * at, 2 * at + 2, part) for at, part in enumerate(text.split(None, 1))]


def whisper(text):
    segments = [{"id": at, "start": a, "end": b, "text": f" {t}"} for at, (a, b, t) in enumerate(cues(text))]
    return {
        "txt": "".join(f"{t}\n" for _, _, t in cues(text)),
        "tsv": "start\tend\ttext\n" + "".join(f"{a}000\t{b}000\t{t}\n" for a, b, t in cues(text)),
        "srt": "".join(f"{a + 1}\n00:00:0{a},000 --> 00:00:0{b},000\n{t}\n\n" for a, b, t in cues(text)),
        "vtt": "WEBVTT\n\n" + "".join(f"00:0{a}.000 --> 00:0{b}.000\n{t}\n\n" for a, b, t in cues(text)),
        "json": json.dumps({"text": "".join(each["text"] for each in segments), "segments": segments}),
    }


def objects(texts, key):
    return [{"audio_filepath": f"/data/{name}.wav", "duration": 1.5, key: text} for name, text in texts.items()]


FILES = {
    "task.tsv": lambda texts: lines("{name}.wav\t{label}\t{text}", texts),
    "two.tsv": lambda texts: lines("{name}\t{text}", texts),
    "durations.tsv": lambda texts: lines("{name}\t1.5\t{text}", texts),
    "headed.tsv": lambda texts: "Run 3\n\nID\tTranscript\tDuration\n" + lines("{name}\t{text}\t1.5", texts),
    "bars.csv": lambda texts: lines("{name}.wav|{text}", texts),
    "commas.csv": lambda texts: as_csv([("file_name", "sentence"), *texts.items()]),
    "semicolons.csv": lambda texts: "\ufeff" + as_csv(texts.items(), delimiter=";", quoting=csv.QUOTE_ALL),
    "pandas.csv": lambda texts: as_csv([("", "text", "id"), *((n, texts[name], name) for n, name in enumerate(texts))]),
    "book.xlsx": lambda texts: workbook([["Kết quả"], [], ["Tên tệp", "Văn bản"], *map(list, texts.items())]),
    "kaldi.txt": lambda texts: lines("{name} {text}", texts),
    "sclite.trn": lambda texts: ";; run 3\n" + lines("{text} ({name})", texts),
    "manifest.jsonl": lambda texts: "".join(json.dumps(each) + "\n" for each in objects(texts, "text")),
    "list.json": lambda texts: json.dumps(objects(texts, "transcription"), indent=1),
    "recogs-test.txt": lambda texts: "".join(
        f"{name}:\tref={text.split()}\n{name}:\thyp={text.split()}\n{name}:\ttimestamp_hyp=[0.040]\n"
        for name, text in texts.items()
    ),
    "segments.stm": lambda texts: "".join(
        f"{name} A an {a}.0 {b}.0 <o,f0> {part}\n"
        for name, text in texts.items()
        for a, b, part in reversed(cues(text) or [(0, 1, "")])
    ),
    "words.ctm": lambda texts: "".join(
        f"{name} 1 {at}.00 0.90 {word} 0.8\n"
        for name, text in texts.items()
        for at, word in enumerate(text.split() or ["<unk>"])
    ),
}
FOLDERS = {f"whisper-{kind}": [kind] for kind in whisper("")} | {"whisper-all": list(whisper(""))}
LAYOUTS = [*FILES, *FOLDERS]


def write(layout, texts, folder="."):
    path = str(Path(folder, layout))
    if layout in FILES:
        return save(path, FILES[layout](texts))
    for name, text in texts.items():
        for kind in FOLDERS[layout]:
            save(f"{path}/{name}.{kind}", whisper(text)[kind])
    return path

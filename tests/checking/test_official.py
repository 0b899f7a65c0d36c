"""On any CSV file, the figure is that of a scorer made of pandas and jiwer, or else the linter has an error."""

import io
import random
from pathlib import Path

import jiwer
import pandas
import pytest

from normalizer import Upload, lint, score
from tests.checking.samples import codes_and_lines, save

TRUTH = "task,output\n1,a very good day\n2,we row\n10,bye now\n25,it's a long way\n"
DAMAGE = [
    lambda line: line.replace(" ", "\t", 1),
    lambda line: line.replace(" ", "\xa0", 1),
    lambda line: line.replace(" ", " \xa0", 1),
    lambda line: line.replace(" ", "  "),
    lambda line: line.replace(" ", "\n", 1).replace(",", ',"') + '"',
    lambda line: line.replace(",", ".0,"),
    lambda line: line.replace(",", ", "),
    lambda line: line.replace(",", ', "') + '"',
    lambda line: line.replace(",", "x,"),
    lambda line: line.replace(",", ";"),
    lambda line: line.partition(",")[0] + ",null",
    lambda line: line.partition(",")[0],
    *(
        template.format
        for template in ("0{}", " {}", "\ufeff{}", "{},", "{}\n", "{}\n,\n,", "{}\n \t", '{}\n""', "", "{}\r")
    ),
    *(template.format for template in ("{}\ntotal,4", "{}\ntask,output", "{}\n99,more", "{0}\n0{0}", '{}"', "{} ")),
]


def official_score(submission):
    truth, answers = (pandas.read_csv(io.BytesIO(text.encode())) for text in (TRUTH, submission))
    given = answers.set_index("task")["output"].fillna("").to_dict() if answers["task"].is_unique else None
    return 100 * sum(max(1 - jiwer.wer(said, given.get(name, "")), 0) for name, said in truth.values) / len(truth)


@pytest.mark.parametrize("seed", range(4))
def test_the_same_figure_or_a_lint_error(seed):
    draw, scored = random.Random(seed), 0
    for _ in range(40):
        lines = TRUTH.replace("row", "rode").splitlines()
        for at in draw.sample(range(1, len(lines)), 2):
            lines[at] = draw.choice(DAMAGE)(lines[at])
        text = "\n".join([*lines, ""])
        upload = Upload("submission.csv", text.encode())
        if all(finding.severity == "warning" for finding in lint(upload, task="crowd2021")):
            scored += 1
            ours = score(Upload("gt.csv", TRUTH.encode()), upload, task="crowd2021").score
            assert ours == pytest.approx(official_score(text)), text
    assert 5 < scored < 35


def test_pack_mends_what_it_safely_can(chuan):
    save("a.csv", "task,output\n1,good\xa0day\n,\n,\ntask,output\n\ufeff2,we\trow\n")
    assert chuan("score", save("gt.csv", TRUTH), "a.csv", "--task", "crowd2021").status == 1
    assert chuan("pack", "a.csv", "--task", "crowd2021", "-o", "b.csv").status == 0
    assert codes_and_lines(chuan, "a.csv", "--task", "crowd2021", "--fix") == (0, [])
    assert {Path(name).read_text("utf-8") for name in ("a.csv", "b.csv")} == {"task,output\n1,good day\n2,we row\n"}


def test_a_total_is_an_error_unless_the_names_are_no_numbers(chuan):
    arguments = save("a.csv", TRUTH + "total,4\n"), "--task", "crowd2021", "--select", "R"
    assert codes_and_lines(chuan, *arguments, "--ids", save("gt.csv", TRUTH)) == (1, [("R010", 6)])
    assert codes_and_lines(chuan, *arguments, "--ids", save("ids.txt", "1\n2\n10\n25\ntotal\n")) == (0, [])

"""The Vietnamese catalogue, and the command in Vietnamese."""

import json

import pytest
from babel.messages import Catalog

from normalizer.messages import CATALOGUE
from scripts import translations
from tests.checking.samples import CLEAN, save

UPDATE = "run `python scripts/translations.py`"


def test_every_message_has_its_translation_with_the_same_fields():
    assert translations.problems(translations.extract(), translations.read()) == [], UPDATE


def test_the_compiled_catalogue_is_current():
    assert CATALOGUE.read_bytes() == translations.compiled(translations.read()), UPDATE


@pytest.mark.parametrize(
    ("translation", "flags", "problems"),
    [
        ("{count:,} dòng", (), []),
        ("", (), ["untranslated"]),
        ("{count:,} dòng", ["fuzzy"], ["untranslated"]),
        ("{count} dòng", (), ["fields differ"]),
        ("{total:,} dòng", (), ["fields differ"]),
    ],
)
def test_a_faulty_translation_is_found(translation, flags, problems):
    template, catalogue = Catalog(), Catalog()
    template.add("{count:,} rows")
    catalogue.add("{count:,} rows", translation, flags=flags)
    assert [problem.split(":")[0] for problem in translations.problems(template, catalogue)] == problems


@pytest.mark.parametrize("words", ["--lang vi lint a.tsv", "lint --lang vi a.tsv", "lint a.tsv --lang=vi"])
def test_lang_stands_before_or_after_the_command_and_holds_for_one_run(chuan, words):
    save("a.tsv", CLEAN.replace("chào", "Chào"))
    assert "a.tsv: chưa nộp được: 1 lỗi" in chuan(*words.split()).stdout
    assert "a.tsv: not ready to upload: 1 error" in chuan("lint", "a.tsv").stdout


def test_refusals(chuan):
    assert chuan("lint", "a.tsv", "--lang", "vi") == (2, "", "lỗi: a.tsv: Không có tệp hay thư mục này\n")
    assert chuan("lint", "a.tsv", "--lang", "fr").status == 2


def test_figures_are_vietnamese_for_people_and_unchanged_for_programs(chuan):
    rows = [f"{row}.wav\t{'neutral' if row % 2 else 'negative'}\txin chào các bạn\n" for row in range(300)]
    files = save("reference.tsv", "".join(rows)), save("results.tsv", "".join(rows).replace("các", "hai", 150))
    printed = chuan("score", *files, "--lang", "vi").stdout.split()
    assert {"12,50%", "1.200", "0,9125"} <= set(printed)
    english, vietnamese = (json.loads(chuan("score", *files, "--json", "--lang", lang).stdout) for lang in ("en", "vi"))
    assert english == vietnamese
    assert (
        ",0.125," in chuan("table", *files, "--figure", "error-rate", "--output-format", "csv", "--lang", "vi").stdout
    )

import shutil

import pytest

from normalizer import Normalizer, UsageError
from normalizer.text.settings import TextSettings
from normalizer.text.spans import rewrite
from normalizer.text.vietnamese import lexicon


@pytest.mark.parametrize(
    ("settings", "written", "spoken"),
    [
        ({"dialect": "south"}, "24.000đ, 105", "hai mươi bốn ngàn đồng một trăm lẻ năm"),
        ({}, "hòa hoà thuý kĩ kỹ", "hòa hoà thuý kĩ kỹ"),
        ({"tone_style": "old"}, "Hoà thuý khoẻ quý hoàn UBND", "hòa thúy khỏe quý hoàn ủy ban nhân dân"),
        ({"tone_style": "new"}, "Hòa thúy khỏe quý thúi UBND", "hoà thuý khoẻ quý thúi uỷ ban nhân dân"),
        ({"acronyms": ["HPG"]}, "mã HPG, h p g", "mã hpg hpg"),
        ({"acronyms": ["hlv"]}, "ông HLV", "ông hlv"),
        ({"remove_acronyms": ["gdp"]}, "tăng GDP", "tăng g d p"),
        ({"abbreviations": {"ko": "không", "K.H": "Khách hàng"}}, "K.H ko biết", "khách hàng không biết"),
        ({"abbreviations": {"bs": "biển số"}}, "xe BS", "xe biển số"),
        ({"abbreviations": {"vc19": "vắc-xin 19"}}, "tiêm VC19", "tiêm vắc xin mười chín"),
        ({"remove_abbreviations": ["TP"]}, "ở TP", "ở t p"),
        ({"protected": ["C++", "kg", "b2b"]}, "C++, 5 kg B2B", "c++ năm kg b2b"),
        ({"protected": [".NET"]}, "học .NET, net.", "học .net net"),
        ({"protected": ["búc"]}, "phây búc", "phây búc"),
    ],
)
def test_setting(settings, written, spoken):
    normalizer = Normalizer(**settings)
    assert normalizer(written) == spoken
    assert normalizer(spoken) == rewrite(written, normalizer.spans(written)) == spoken
    assert (normalizer.digest == Normalizer().digest) == (not settings)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"dialect": "west"}, "dialect: Input should be 'north' or 'south'"),
        ({"dialekt": "south"}, "dialekt: unknown key"),
        ({"acronyms": ["a b"]}, "acronyms.0: 'a b' must be one word"),
        ({"abbreviations": {"ko": "?"}}, "abbreviations.ko: must hold a word"),
        ({"language": "fr"}, "language: 'fr'"),
    ],
)
def test_a_wrong_setting_is_named(settings, message):
    with pytest.raises(UsageError, match=message):
        Normalizer(**settings)


@pytest.mark.parametrize(
    ("file", "right", "wrong", "key"),
    [
        ("units.toml", 'kw = "ki lô oát"', 'kw = "1000 oát"', "anywhere.kw: must be lower-case words"),
        ("cues.toml", "\nmonth =", "\nmonths =", "months: unknown key"),
        ("words.toml", 'joined = """', 'joined = "', "not valid TOML"),
    ],
)
def test_a_mistake_in_the_rules_names_its_file_and_key(tmp_path, monkeypatch, file, right, wrong, key):
    folder = shutil.copytree(lexicon.FOLDER, tmp_path / "vi")
    (folder / file).write_text((folder / file).read_text("utf-8").replace(right, wrong), "utf-8")
    monkeypatch.setattr(lexicon, "FOLDER", folder)
    monkeypatch.setattr(lexicon, "_files", lexicon._files.__wrapped__)
    with pytest.raises(UsageError, match=f"{file}: {key}"):
        Normalizer()


def test_every_default_in_the_tables_is_already_spoken_form():
    normalizer, tables = Normalizer(), lexicon.Lexicon(TextSettings())
    said = [*tables.acronyms, *tables.kept, *tables.respellings.values()]
    for table in (
        tables.abbreviations,
        tables.before_number,
        tables.units,
        tables.symbols,
    ):
        said += table.values()
    for meanings in (*tables.short_forms.values(), *tables.unsure_units.values()):
        said += [meaning.reading for meaning in meanings]
    assert [each for each in said if normalizer(each) != each] == []

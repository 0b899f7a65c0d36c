import gzip
import io
import tarfile
import zipfile
from pathlib import Path

import pytest

from normalizer import Upload, lint
from tests.checking.samples import CLEAN, codes_and_lines, lint_json, save, unzipped, zipped

GOOD = zipped("results.tsv")


def encrypted():
    data = bytearray(GOOD)
    data[6] |= 1
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


def tarred():
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        archive.addfile(tarfile.TarInfo("results.tsv"))
    return buffer.getvalue()


FIXABLE = {
    "folder": (["out/", "out/results.tsv"], ["A001"]),
    "windows folder": (["out\\results.tsv"], ["A001"]),
    "parent folder": (["../results.tsv"], ["A001"]),
    "macosx": (["results.tsv", "__MACOSX/", "__MACOSX/._results.tsv"], ["A002"]),
    "ds_store": ([".DS_Store", "results.tsv"], ["A002"]),
    "finder": (["out/", "out/results.tsv", "out/.DS_Store", "__MACOSX/out/._results.tsv"], ["A001", "A002"]),
    "singular": (["result.tsv"], ["A004"]),
    "capital": (["Results.tsv"], ["A004"]),
    "notepad": (["results.tsv.txt"], ["A004"]),
}
UNFIXABLE = {
    "empty zip": (zipped(), "A005", "empty"),
    "no table": (zipped("model.bin"), "A005", "model.bin"),
    "two candidates": (zipped("a/results.tsv", "b/results.tsv"), "A005", "b/results.tsv"),
    "nested": (zipped(("results.zip", GOOD)), "A006", "another zip"),
    "nested and renamed": (zipped(("results.tsv", GOOD)), "A006", "another zip"),
    "rar": (b"Rar!\x1a\x07\x01\x00" + bytes(40), "A007", "RAR"),
    "7z": (b"7z\xbc\xaf\x27\x1c" + bytes(40), "A007", "7z"),
    "gzip": (gzip.compress(CLEAN.encode()), "A007", "gzip"),
    "tar": (tarred(), "A007", "tar"),
    "xlsx": (zipped("[Content_Types].xml", "xl/workbook.xml"), "A007", "workbook"),
    "text": (CLEAN, "A007", "not a zip"),
    "no bytes": (b"", "A008", "empty"),
    "truncated": (GOOD[:-30], "A008", "truncated"),
    "corrupt": (GOOD[:60] + b"\xff\xff" + GOOD[62:], "A008", "damaged"),
    "bzip2": (zipped("results.tsv", compression=zipfile.ZIP_BZIP2), "A008", "Deflate"),
    "encrypted": (encrypted(), "A009", "encrypted"),
    "one name twice": (zipped("results.tsv", "results.tsv"), "A010", "more than once"),
    "many members": (zipped("results.tsv", *(f"{n}.txt" for n in range(1000))), "A011", "1,000 members"),
}


def test_clean_zip_passes(chuan):
    assert codes_and_lines(chuan, save("results.zip", GOOD)) == (0, [])


@pytest.mark.parametrize(("members", "codes"), FIXABLE.values(), ids=FIXABLE)
def test_fixable(chuan, members, codes):
    save("results.zip", zipped(*members))
    assert codes_and_lines(chuan, "results.zip") == (1, [(code, None) for code in codes])
    assert codes_and_lines(chuan, "results.zip", "--fix") == (0, [])
    assert unzipped("results.zip") == {"results.tsv": CLEAN}


@pytest.mark.parametrize(("content", "code", "cause"), UNFIXABLE.values(), ids=UNFIXABLE)
def test_unfixable(chuan, content, code, cause):
    before = Path(save("results.zip", content)).read_bytes()
    status, [finding] = lint_json(chuan, "results.zip", "--fix", "--unsafe-fixes", "--ignore", "A")
    assert (status, finding["code"], finding["line"], finding["fixable"]) == (1, code, None, False)
    assert cause in finding["message"]
    assert Path("results.zip").read_bytes() == before


@pytest.mark.parametrize("case", ["xlsx", "gzip", "rar"])
def test_other_format_named_as_a_table(chuan, case):
    assert codes_and_lines(chuan, save("results.tsv", UNFIXABLE[case][0])) == (1, [("A007", None)])


def test_extra_files_survive_a_safe_fix(chuan):
    save("results.zip", zipped(("results.tsv", CLEAN + "\n"), ("notes.txt", "my only copy")))
    assert codes_and_lines(chuan, "results.zip", "--fix") == (1, [("A003", None)])
    assert unzipped("results.zip") == {"results.tsv": CLEAN, "notes.txt": "my only copy"}
    assert codes_and_lines(chuan, "results.zip", "--fix", "--unsafe-fixes") == (0, [])
    assert unzipped("results.zip") == {"results.tsv": CLEAN}


@pytest.mark.parametrize(
    ("files", "codes"),
    [
        (["results.tsv"], []),
        (["out/results.tsv"], ["A001"]),
        (["results.tsv", "a.txt"], ["A003"]),
        (["a.bin"], ["A005"]),
    ],
)
def test_unpacked_folder(tmp_path, files, codes):
    for name in files:
        save(tmp_path / name, CLEAN)
    assert [finding.code for finding in lint(tmp_path)] == codes


def test_link_in_an_unpacked_folder_is_not_followed(tmp_path):
    (tmp_path / "res").mkdir()
    (tmp_path / "res/results.tsv").symlink_to(save(tmp_path / "reference.tsv", CLEAN))
    assert [finding.code for finding in lint(tmp_path / "res")] == ["A005"]


def test_upload_is_known_by_its_content():
    assert lint(Upload("blob", GOOD)) == lint(Upload("blob", CLEAN.encode())) == []

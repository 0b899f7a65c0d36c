"""A: the zip, or the folder that it was unpacked into."""

from normalizer.submission.checks.check import Check

FOLDER = Check(
    "A001",
    "zipped-folder",
    "The table is inside a folder of the zip.",
    "Platforms unpack the zip as it is and look for the table at its top level.",
    "results.zip holds submission/results.tsv",
    "`--fix` moves the table to the top.",
)
SYSTEM_FILES = Check(
    "A002",
    "system-files",
    "The zip holds files that the operating system added.",
    "Finder adds `__MACOSX` and `.DS_Store` unseen, and a scorer that takes the only file may take one of them.",
    "results.zip holds results.tsv and __MACOSX/._results.tsv",
    "`--fix` removes them.",
)
EXTRA_FILES = Check(
    "A003",
    "extra-files",
    "The zip holds more than the table.",
    "The task asks for exactly one file.",
    "results.zip holds results.tsv and notes.txt",
    "`pack` leaves them out of its copy. They may be your only copy, so `--fix` needs `--unsafe-fixes` to remove them.",
)
MEMBER_NAME = Check(
    "A004",
    "wrong-file-name",
    "The table in the zip has another name.",
    "The scorer opens one name, and letter case counts. Windows hides the `.txt` that Notepad adds.",
    "results.zip holds Results.tsv, result.tsv or results.tsv.txt",
    "`--fix` renames it.",
)
NO_TABLE = Check(
    "A005",
    "no-table",
    "The zip is empty, or none of its files is clearly the table.",
    "There is nothing to score.",
    "results.zip holds model.bin and notes.pdf",
    "Run `chuan pack` on the table.",
)
NESTED = Check(
    "A006",
    "nested-zip",
    "The zip holds another zip.",
    "Platforms unpack once.",
    "upload.zip holds results.zip",
    "Upload the inner zip.",
)
OTHER_FORMAT = Check(
    "A007",
    "wrong-format",
    "The file is not what its name says.",
    "Renaming a RAR, 7z, gzip or tar archive, a workbook or a text file does not convert it.",
    "results.rar renamed to results.zip",
    "Unpack or export the table as text, then run `chuan pack` on it.",
)
DAMAGED = Check(
    "A008",
    "damaged-zip",
    "The zip is cut short or corrupt, or is compressed by a method other than Deflate.",
    "An interrupted copy loses the zip's index, and not every platform unpacks other methods.",
    "the first half of results.zip",
    "Run `chuan pack` on the table.",
)
ENCRYPTED = Check(
    "A009",
    "encrypted-zip",
    "The zip needs a password.",
    "The platform has no password to open it with.",
    "zip -e results.zip results.tsv",
    "Run `chuan pack` on the table.",
)
DUPLICATE_MEMBER = Check(
    "A010",
    "duplicate-member",
    "Two files in the zip have one name.",
    "Appending to a zip keeps the old file, and unpackers differ in which of the two they keep.",
    "results.zip holds results.tsv twice",
    "Run `chuan pack` on the table that you mean.",
)
TOO_LARGE = Check(
    "A011",
    "too-large",
    "The input is past a limit on its size, lines or members.",
    "The limits are far above any real submission, and keep a wrong file from using up the memory.",
    "a zip that unpacks to 1 GiB",
    "See that this is the right file, and that it holds no audio or model.",
)

"""F: the encoding and layout of the table."""

from normalizer.submission.checks.check import Check

ENCODING = Check(
    "F001",
    "not-utf8",
    "The file is not UTF-8.",
    "The scorer reads UTF-8. Excel's \"Unicode Text\" and Windows PowerShell's `>` write UTF-16.",
    "results.tsv saved as UTF-16",
    "Name the encoding, as in `--encoding utf-16`, and `--fix` or `pack` converts it.",
    harmless=True,
)
BOM = Check(
    "F002",
    "byte-order-mark",
    "The file, or a file joined into it, starts with a byte order mark.",
    "The invisible mark becomes part of the first name, which then matches no utterance.",
    "\ufeff0001.wav→neutral→xin chào",
    "`--fix` removes it.",
    harmless=True,
)
CARRIAGE_RETURN = Check(
    "F003",
    "carriage-return",
    "Lines end with CRLF or CR.",
    "A scorer that splits on LF keeps the CR in the last column.",
    "0001.wav→neutral→xin chào\r",
    "`--fix` writes LF.",
    harmless=True,
)
BLANK_ROW = Check(
    "F004",
    "blank-row",
    "A line is empty, or holds only separators.",
    "A scorer that splits every line into columns fails on it.",
    "0001.wav→neutral→xin chào\n\n0002.wav→negative→thôi đi",
    "`--fix` removes it.",
    harmless=True,
)
HEADER_ROW = Check(
    "F005",
    "header-row",
    "The table has a header that the task does not want, or has it twice or in another case.",
    "The scorer takes an unwanted header for an utterance, and finds columns by their exact names.",
    "name→label→text\n0001.wav→neutral→xin chào",
    "`--fix` removes or rewrites it.",
    harmless=True,
)
TITLE_ROW = Check(
    "F006",
    "title-row",
    "A title or comment stands above the table.",
    "The scorer takes it for an utterance or for the header.",
    "Results of our best run\n0001.wav→neutral→xin chào",
    "`--fix` removes it above a header. With no header it may be a damaged row, so that needs `--unsafe-fixes`.",
)
SEPARATOR = Check(
    "F007",
    "wrong-separator",
    "Columns are separated by something other than the task's separator.",
    "Editors turn tabs into spaces, and spreadsheets export commas or semicolons.",
    "0001.wav,neutral,xin chào",
    "`--fix` writes the task's separator.",
)
INDEX_COLUMN = Check(
    "F008",
    "index-column",
    "The first column holds row numbers.",
    "pandas writes its index unless `to_csv` is given `index=False`.",
    "0→0001.wav→neutral→xin chào\n1→0002.wav→negative→thôi đi",
    "`--fix` removes the column.",
)
CSV_QUOTES = Check(
    "F009",
    "csv-quotes",
    "A CSV writer has put quotes around cells.",
    "Where the task has no quoting, the quotes become part of the name, label or transcript.",
    '"0001.wav"→"neutral"→"xin chào"',
    "`--fix` removes them.",
)
SWAPPED = Check(
    "F010",
    "swapped-columns",
    "The columns are in another order.",
    "The scorer takes columns by position.",
    "0001.wav→xin chào→neutral",
    "`--fix` puts them in order, if the whole table has one order.",
)
LINE_BREAK = Check(
    "F011",
    "line-break",
    "A transcript runs on to the next line.",
    "The scorer takes the second half for a row with no name.",
    "0001.wav→neutral→xin chào\ncác bạn",
    "`--fix` joins the lines if quotes enclose them. Otherwise the line may be a stray note: use `--unsafe-fixes`.",
)
COLUMN_COUNT = Check(
    "F012",
    "column-count",
    "A row has too many or too few columns.",
    "The scorer cannot tell which cell is which.",
    "0001.wav→neutral→xin→chào",
    "`--fix` removes empty columns at the end. Mend the rest by hand.",
)
MISSING_HEADER = Check(
    "F013",
    "missing-header",
    "The task wants a header, and the table has none or other column names.",
    "The scorer finds columns by their names.",
    "id,transcript as the first line for crowd2021",
    "Make the task's header the first line.",
)
BROKEN_QUOTES = Check(
    "F014",
    "broken-quotes",
    "A quoted cell is never closed, or text follows its closing quote.",
    "An open quote swallows the rows after it.",
    '17,"good morning as a row for crowd2021',
    "Write the table with a CSV library, which doubles quotes in a cell.",
)
NO_ROWS = Check(
    "F015",
    "no-rows",
    "The table has no rows.",
    "The program that wrote it probably failed.",
    "a file of 0 bytes",
    "Write the table again.",
)

"""Users' text in LaTeX, where it must neither run as a command nor stop the compiler."""

import re
import unicodedata

from normalizer.messages import visible

_SIGNS = {sign: "\\" + sign for sign in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"\textasciigrave{}",
    # At the start of a row, these would be arguments of the `\\` before it.
    "[": "{[}",
    "*": "{*}",
}
# What pdfLaTeX can set in the T5 encoding: Vietnamese letters, and the usual accents and signs of Western names.
_SETTABLE = re.compile("[ -~À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿĂăĐđĨĩŨũƠơƯưẠ-ỹ–—‘’“”…°±×·]")


def escape(text: str) -> str:
    """A character that pdfLaTeX cannot set is shown as its code point."""
    characters = visible(unicodedata.normalize("NFC", text))
    escaped = "".join(
        _SIGNS.get(character, character) if _SETTABLE.match(character) else f"(U+{ord(character):04X})"
        for character in characters
    )
    return re.sub(r"([-',])(?=\1)", r"\1{}", escaped)  # Doubled, these join into a dash or a quotation mark.


def document(body: str) -> str:
    return rf"""\documentclass{{article}}
\usepackage{{iftex}}
\ifPDFTeX\usepackage[T5]{{fontenc}}\fi
\usepackage{{booktabs}}
\usepackage[landscape,margin=2cm]{{geometry}}
\begin{{document}}
{body}\end{{document}}
"""

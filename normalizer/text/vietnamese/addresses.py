"""E-mail and web addresses."""

import re
from re import Match

from normalizer.text.readings import chain, either
from normalizer.text.scanner import Rewrite, certain_if
from normalizer.text.spans import Rule
from normalizer.text.spelling import is_syllable
from normalizer.text.vietnamese.letters import say_name
from normalizer.text.vietnamese.scan import LETTER, Form, VietnameseScan

_LABEL = r"[A-Za-z\d][A-Za-z\d-]{0,40}+\."
# A Vietnamese word may be glued to the front: `còngemail.com`.
_HOST = rf"(?P<host>[^\W_]{{0,16}}?(?:{_LABEL}){{1,6}})(?P<ending>[A-Za-z]{{2,8}})(?![^\W_])"
_PATH = r"(?::\d{2,5})?(?:/(?:[\w%=&?#+~./-]{0,200}[^\W_])?)?"
_ADDRESS = rf"(?P<scheme>(?i:https?|ftp)://)?(?P<user>[^\W_][\w.+-]{{0,63}}+@)?{_HOST}{_PATH}"
_PARTS = re.compile(rf"\d+|{LETTER}+|.").findall
_SUREST_ENDINGS = ("com", "vn", "net", "org")
_MARKS = {
    ".": either("chấm", ""),
    "@": either("a còng", "a móc", "at"),
    "/": either("gạch chéo", "xuyệt", "trên", ""),
    "-": either("gạch ngang", "gạch nối", "gạch", ""),
    "_": either("gạch dưới", "gạch chân", ""),
    ":": either("hai chấm", ""),
    "+": "cộng",
    "=": "bằng",
    "&": "và",
}


def _address(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    scheme, ending = match["scheme"] or "", match["ending"]
    # `tỉnh.Net` and `TP.Vn` aside, a capital after a dot starts a sentence that lost its space.
    is_domain = ending.lower() in scan.lexicon.domain_endings and (not ending.istitle() or len(ending) == 3)
    is_marked = scheme or match["user"] or match[0].lower().startswith("www.")
    # Typed text is full of `ok.ai` and `tệ.app`, where a space is missing.
    host = match["host"][:-1].lower()
    is_plain = is_marked or ending in _SUREST_ENDINGS or "/" in match[0]
    may_be_prose = is_syllable(host) or host == "ok" or not host.isascii() or host.isdigit()
    if not (is_marked or is_domain) or (may_be_prose and not is_plain):
        return None
    said = [either(scheme[:-3].lower(), ""), either("", "hai chấm gạch chéo gạch chéo")] if scheme else []
    for part in _PARTS(match[0][len(scheme) :]):
        if part.isdigit() and part.isascii():
            said.append(scan.say.label(part))
        else:
            said.append(say_name(part.lower(), scan.lexicon) if part.isalpha() else _MARKS.get(part, ""))
    return Rewrite(match.end(), Rule.ADDRESS, chain(*said), certain_if(is_plain or not is_syllable(ending.lower())))


ADDRESS = Form(_ADDRESS, _address)

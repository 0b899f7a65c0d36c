"""Clock times, durations and ratios written with a colon."""

import re
from collections.abc import Iterator
from dataclasses import replace
from re import Match

from normalizer.text.context import Context
from normalizer.text.readings import Reading, chain, either, linked, or_else
from normalizer.text.scanner import GUESS, Rewrite, certain_if
from normalizer.text.shared_forms import SUBTITLE_TIMES
from normalizer.text.spans import Rule
from normalizer.text.vietnamese.scan import ENDS_NUMBER, LETTER, Form, VietnameseScan

_SIXTY = r"[0-5]?\d"
_MINUTE_MARK = rf"(?:(?:phút|ph|p|m)(?!{LETTER})|')"
_SECOND_MARK = rf"(?:s(?!{LETTER})|''|\")"
_HALF_DAY = rf"[ ]?[ap]\.?m(?!{LETTER})"
_CLOCK = rf"""(?P<hour>\d{{1,3}})
    (?: [ ]?:[ ]?(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d)(?:[.,]\d{{1,6}})?Z?)?{ENDS_NUMBER}(?:h(?!{LETTER}))?
      | (?:[hg]|giờ|[ ]h[ ]?(?=\d\d(?!\d)))(?P<marked_minute>{_SIXTY}){ENDS_NUMBER}
        (?:(?P<minute_mark>{_MINUTE_MARK})(?:(?P<marked_second>{_SIXTY})(?!\d){_SECOND_MARK}?)?)?
      | (?<!\d\d\d)h?(?={_HALF_DAY})
    )(?P<half>{_HALF_DAY})?"""
_PRIME = r"(?: (?='(?!\w)))?'(?![^\WA-Z])"
_MINUTES = rf"(\d{{1,3}})(?:(?:p|ph|')({_SIXTY})(?!\d){_SECOND_MARK}?|m({_SIXTY})s|(?:\+(\d\d?))?{_PRIME})"
_CODON = re.compile(r"\b[ACGTUX]{3}\b")
_IS_FORMULA = re.compile(r"\d+[HG]\d(?!\d)|\d+H\d+[A-Z]").match


def _clock(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    hour, end = int(match["hour"]), match.end()
    minute = int(match["minute"] or match["marked_minute"] or 0)
    second = match["second"] or match["marked_second"]
    say, cues, half = scan.say, scan.cues, _half_day(match["half"], hour)
    if match["minute"] and not second and not half:
        if scan.before(cues.ratio) or scan.before(cues.score):
            return None
        # `lần thứ 2: 28 tuần`
        is_label = match[0].partition(": ")[0].isdigit() and not scan.before(cues.clock)
        if is_label and (scan.counts_something(end) or not scan.after(cues.time_of_day, end)):
            return None
        if scan.before(cues.race) or (24 < hour < 60 and scan.near(cues.race)):
            said = chain(say.cardinal(hour), "phút", say.cardinal(minute), either("giây", ""))
            return Rewrite(end, Rule.TIME, either(said, chain(say.cardinal(hour), "giờ", say.cardinal(minute))), GUESS)
        if hour > 24:
            return None
    # `2H2O`, and `4G5`
    if _IS_FORMULA(scan.text, match.start()):
        return None
    said = _say_clock(match, scan, hour, minute, half)
    is_bare = match["minute"] and not second and not half and len(match["hour"]) == 1
    return Rewrite(
        end, Rule.TIME, said, certain_if(not is_bare or scan.before(cues.clock) or scan.near(cues.time_of_day))
    )


def _say_clock(match: Match[str], scan: VietnameseScan, hour: int, minute: int, half: Reading) -> Reading:
    say, end, second = scan.say, match.end(), match["second"] or match["marked_second"]
    hours = chain(say.cardinal(hour), "giờ")
    if second and int(second):
        said = chain(hours, say.whole(f"{minute:02}"), either("phút", ""), say.whole(second), either("giây", ""))
        return chain(said, half)
    if scan.after(scan.cues.minute_word, end):
        return chain(hours, say.whole(f"{minute:02}"))
    if minute == 0:
        hour_word = "" if scan.after(scan.cues.hour_word, end) else either("giờ", "giờ không phút", "giờ đúng")
        return chain(say.cardinal(hour), hour_word, half)
    minute_word = either("phút", "") if minute < 10 or match["minute_mark"] else either("", "phút")
    said = chain(hours, say.whole(f"{minute:02}"), minute_word)
    return chain(or_else(said, _other_clocks, hour, minute, match, scan), half)


def _half_day(written: str | None, hour: int) -> Reading:
    if not written:
        return ""
    if "a" in written.lower():
        return either("đêm" if hour == 12 else "sáng", "am", "a m")
    return either("trưa" if hour == 12 else "chiều" if hour % 12 < 6 else "tối", "chiều", "p m")


def _other_clocks(hour: int, minute: int, match: Match[str], scan: VietnameseScan) -> Iterator[Reading]:
    say = scan.say
    if minute == 30:
        yield chain(say.cardinal(hour), either("giờ", "", "tiếng"), "rưỡi")
    if minute > 30:
        yield chain(say.cardinal(hour + 1), either("giờ", ""), "kém", say.cardinal(60 - minute), either("", "phút"))
    yield chain(say.cardinal(hour), "tiếng", say.cardinal(minute), either("", "phút"))
    if match["minute"]:
        yield chain(say.cardinal(hour), "phút", say.cardinal(minute), either("giây", ""))


def _minutes(match: Match[str], scan: VietnameseScan) -> Rewrite | None:
    """3p20s, and a match's 57' and 90+3'."""
    minutes, seconds, added = scan.say.whole(match[1]), match[2] or match[3], match[4]
    if seconds and len(seconds) == 1 and match[0][-2] == "p":
        # 2p6 may be a shell of electrons.
        said = either(chain(minutes, "p", scan.say.whole(seconds)), chain(minutes, "phút", scan.say.whole(seconds)))
        return Rewrite(match.end(), Rule.CODE, said, GUESS)
    if seconds:
        said = chain(scan.say.whole(seconds), either("giây", ""))
        return Rewrite(
            match.end(), Rule.TIME, chain(minutes, "phút", either(said, "rưỡi") if seconds == "30" else said)
        )
    if match[1] in ("3", "5") and (scan.is_about("genetics") or scan.asks(Context.line_holds, _CODON)):
        return Rewrite(match.end(), Rule.SYMBOL, chain(minutes, either("phẩy", "")))
    if "'" in scan.text[max(match.start() - 32, 0) : match.start()] or scan.asks(Context.follows_opening_quote):
        return None
    said = chain(minutes, "cộng", scan.say.whole(added)) if added else minutes
    if scan.before(scan.cues.minute_word):
        return Rewrite(match.end(), Rule.TIME, said)
    length, moment = chain(said, "phút"), chain(either("phút", "phút thứ", ""), said)
    is_in_match = added or scan.asks(Context.follows_foreign_word) or scan.near(scan.cues.sport)
    is_in_match = is_in_match and not scan.before(scan.lexicon.topics["duration"])
    said = either(moment, length) if is_in_match else either(length, moment, minutes)
    return Rewrite(match.end(), Rule.TIME, said, certain_if(added or (is_in_match and scan.near(scan.cues.sport))))


def _weeks(match: Match[str], scan: VietnameseScan) -> Rewrite:
    """A pregnancy of 12w3d."""
    said = chain(scan.say.whole(match[1]), "tuần", scan.say.whole(match[2]), either("ngày", ""))
    return Rewrite(match.end(), Rule.TIME, said, certain_if(scan.is_about("medicine")))


def _ratio(match: Match[str], scan: VietnameseScan) -> Rewrite:
    parts = [
        scan.say.label(part) if len(part) < 5 else scan.say.amount(part)
        for part in match[0].replace(".", "").split(":")
    ]
    is_map_scale = len(parts) == 2 and match[0].startswith("1:") and len(match[0]) > 4
    link = either("trên", "phần", "") if is_map_scale else either("", "trên", "chia")
    rewrite = Rewrite(match.end(), Rule.SCORE, linked(link, parts))
    return (
        rewrite if scan.before(scan.cues.ratio) or scan.before(scan.cues.score) else replace(rewrite, certainty=GUESS)
    )


TIMES = [
    SUBTITLE_TIMES,
    Form(f"(?xi){_CLOCK}", _clock, "(?i)[:hgap]"),
    Form(rf"([1-4]?\d)w([0-6])d(?!{LETTER})", _weeks, "w"),
    Form(_MINUTES, _minutes, "[pm'+]"),
    Form(rf"\d{{1,5}}(?::\d{{1,6}}(?:\.\d{{3}}){{0,2}}){{1,3}}{ENDS_NUMBER}", _ratio, ":"),
]

"""What `chuan explain` prints."""

from typing import Any

from normalizer.messages import tr, visible


def render_explanation(explanation: dict[str, Any]) -> str:
    lines = [visible(explanation["text"])]
    for span in explanation["spans"]:
        doubt = "" if span["certainty"] == "certain" else f", {tr(span['certainty'])}"
        lines += ["", f'{span["start"]}-{span["end"]}  "{visible(span["written"])}"  ({tr(span["rule"])}{doubt})']
        default, *others = (visible(reading) or tr("(nothing)") for reading in span["readings"])
        lines += [f"  -> {default}", *("  " + tr("or {reading}", reading=reading) for reading in others)]
        lines += ["  " + tr("and more")] * span["more_readings"]
    return "\n".join(lines)

"""What `chuan explain` prints."""

from typing import Any

from normalizer.messages import visible


def render_explanation(explanation: dict[str, Any]) -> str:
    lines = [visible(explanation["text"])]
    for span in explanation["spans"]:
        doubt = "" if span["certainty"] == "certain" else f", {span['certainty']}"
        lines += ["", f'{span["start"]}-{span["end"]}  "{visible(span["written"])}"  ({span["rule"]}{doubt})']
        default, *others = (visible(reading) or "(nothing)" for reading in span["readings"])
        lines += [f"  -> {default}", *(f"  or {reading}" for reading in others)]
    return "\n".join(lines)

"""The messages that templates and scripts hold."""

import re

_MESSAGE = re.compile(r'\btr\(\s*"([^"]+)"|\bdata-tr\b[^>\]]*>([^<]+)<')


def messages_in(source: str) -> list[str]:
    """The first argument of each `tr("...")`, and the text of each element that has `data-tr`."""
    return [argument or text for argument, text in _MESSAGE.findall(source)]

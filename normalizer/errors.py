"""Errors whose message is meant for the user."""


class ChuanError(ValueError):
    """The input was rejected. The command exits with 1."""

    exit_status = 1


class UsageError(ChuanError):
    """An option, a path, or a settings, rules or task file is wrong. The command exits with 2."""

    exit_status = 2

"""The limits that a server is started with."""

from dataclasses import dataclass

MIB = 2**20


@dataclass(frozen=True)
class Limits:
    workers: int = 2
    """Large jobs that run at once."""
    body_bytes: int = 64 * MIB
    held_bytes: int = 512 * MIB
    """Of all the bodies that are arriving, waiting or being worked on."""
    upload_seconds: float = 300
    job_seconds: float = 300
    stop_seconds: int = 20

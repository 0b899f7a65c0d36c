"""Settings for a command: flags first, then the nearest `chuan.toml` or `[tool.chuan]`."""

from pathlib import Path
from typing import Any

from normalizer.datafiles import Stored, read_toml, validate
from normalizer.text.settings import TextSettings


class Settings(TextSettings, Stored):
    task: str | None = None
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    strict: bool = False


def load_settings(**flags: Any) -> Settings:
    """A flag that is None was not given."""
    given = {name: value for name, value in flags.items() if value is not None}
    file = _nearest_file()
    return validate(Settings, dict(_stored_in(file) if file else {}) | given, "option").read_from(file)


def _nearest_file() -> Path | None:
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (path := folder / "chuan.toml").is_file():
            return path
        if (path := folder / "pyproject.toml").is_file() and "chuan" in read_toml(path).get("tool", {}):
            return path
    return None


def _stored_in(path: Path) -> Settings:
    if path.name == "chuan.toml":
        return _anchor(validate(Settings, read_toml(path), path), path.parent)
    return _anchor(validate(Settings, read_toml(path)["tool"]["chuan"], f"{path} [tool.chuan]"), path.parent)


def _anchor(settings: Settings, folder: Path) -> Settings:
    """A profile's path is relative to the settings file that names it."""
    if settings.task and settings.task.endswith(".toml"):
        return settings.model_copy(update={"task": str(folder / settings.task)})
    return settings

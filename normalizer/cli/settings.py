"""Settings for a command: flags first, then the nearest `chuan.toml` or `[tool.chuan]`."""

from pathlib import Path
from typing import Any

from normalizer.datafiles import read_toml, validate
from normalizer.text.settings import TextSettings


class Settings(TextSettings):
    task: str | None = None
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    strict: bool = False


def load_settings(**flags: Any) -> Settings:
    """A flag that is None was not given."""
    given = {name: value for name, value in flags.items() if value is not None}
    return validate(Settings, dict(_nearest_settings()) | given, "option")


def _nearest_settings() -> Settings:
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (path := folder / "chuan.toml").is_file():
            return _anchor(validate(Settings, read_toml(path), path), folder)
        if (path := folder / "pyproject.toml").is_file():
            table = read_toml(path).get("tool", {}).get("chuan")
            if table is not None:
                return _anchor(validate(Settings, table, f"{path} [tool.chuan]"), folder)
    return Settings()


def _anchor(settings: Settings, folder: Path) -> Settings:
    """A profile's path is relative to the settings file that names it."""
    if settings.task and settings.task.endswith(".toml"):
        return settings.model_copy(update={"task": str(folder / settings.task)})
    return settings

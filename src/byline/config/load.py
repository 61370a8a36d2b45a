"""Reads byline.toml. The slow work of explaining a mistake is imported only when there is one."""

import tomllib
from pathlib import Path

import msgspec

from byline.config.settings import Settings
from byline.errors import BylineError, SettingsError
from byline.files import read_text

SETTINGS_FILE = "byline.toml"
MAX_SETTINGS_BYTES = 2_000_000


def load_settings(path: Path) -> Settings:
    try:
        text = read_text(path, MAX_SETTINGS_BYTES)
    except BylineError as error:
        raise SettingsError(str(error)) from error
    return parse_settings(text, path)


def parse_settings(text: str, path: Path) -> Settings:
    try:
        settings = msgspec.convert(tomllib.loads(text), Settings)
        settings.check()
    except ValueError, RecursionError:
        from byline.config.mistakes import forgive_or_explain

        return forgive_or_explain(text, path)
    return settings

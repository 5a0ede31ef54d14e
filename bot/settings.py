"""The host's settings, from the environment or a `.env` in the working folder."""

import difflib
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

import chardet
from dotenv.parser import Binding, parse_stream
from pydantic import BeforeValidator, Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

ENV_FILE = Path(".env")

_NAME = re.compile(r"[A-Z0-9_.-]+")
_MISTYPED = re.compile("[\\x00-\\x1f]|^[“”‘’]")  # in double quotes, C:\new\table holds a line break and a tab
_SCHEMES = {
    "api_url": ("https", "http"),
    "gateway_url": ("wss", "ws"),
}


class SettingsError(Exception):
    """Names each setting that is wrong, and never its value."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CUTCARD_",
        env_file=ENV_FILE,
        env_ignore_empty=True,
        extra="ignore",
        str_strip_whitespace=True,
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    data: Path = Path("data")
    database_url: SecretStr | None = None
    new_casino: date | None = None
    api_url: str | None = None
    gateway_url: str | None = None
    keep_days: int = Field(default=90, ge=1, le=36_500)
    backups_kept: int = Field(default=7, ge=0)
    metrics_port: int | None = Field(default=None, ge=1, le=65_535)
    metrics_host: str = "127.0.0.1"
    log_level: Annotated[Literal["INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "INFO"

    @field_validator("token", mode="before")
    @classmethod
    def _trim(cls, token: str | None) -> str | None:
        return (token or "").strip() or None

    @field_validator("new_casino", mode="before")
    @classmethod
    def _read_date(cls, day: str | None) -> date | None:
        try:
            return date.fromisoformat(day.strip()) if day else None
        except ValueError:
            raise ValueError("It should be today's date, as YYYY-MM-DD") from None

    @field_validator("data")
    @classmethod
    def _check_folder(cls, folder: Path) -> Path:
        try:
            folder.expanduser().resolve()
        except UnicodeError:
            raise ValueError("This locale cannot spell it. Set LANG=C.UTF-8") from None
        except RuntimeError:
            raise ValueError("It names an unknown ~user, or a loop of links") from None
        return folder

    @field_validator("api_url", "gateway_url")
    @classmethod
    def _check_address(cls, url: str | None, info: ValidationInfo) -> str | None:
        schemes = _SCHEMES[str(info.field_name)]
        with suppress(ValueError):
            parts = urlsplit(url or "")
            if url is None or (
                parts.scheme in schemes and parts.hostname and parts.port != 0 and " " not in url
            ):
                return url
        raise ValueError(f"It should be an address that starts with {schemes[0]}:// or {schemes[1]}://")

    @field_validator("database_url")
    @classmethod
    def _check_database(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not url.get_secret_value().startswith(("postgresql://", "postgres://")):
            raise ValueError("It should start with postgresql://. For SQLite, set CUTCARD_DATA to a folder")
        return url


def load_settings() -> Settings:
    try:
        if faults := list(_mistakes(read_env_file())):
            raise SettingsError("\n".join(faults))
        return Settings(_env_file_encoding=_env_encoding())  # type: ignore[call-arg]
    except ValidationError as error:
        faults = [
            f"CUTCARD_{str(fault['loc'][0]).upper()}: {fault['msg'].removeprefix('Value error, ')}."
            for fault in error.errors()
        ]
        raise SettingsError("\n".join(faults)) from None
    except UnicodeError:
        raise SettingsError(f"{ENV_FILE.resolve()} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise SettingsError(f"{ENV_FILE.resolve()} cannot be read: {error.strerror}.") from None


def read_env_file() -> list[Binding]:
    """Its entries and comments, each with the text that it came from."""
    if not ENV_FILE.is_file():
        return []
    with ENV_FILE.open(encoding=_env_encoding()) as stream:
        return list(parse_stream(stream))


def _env_encoding() -> str:
    """PowerShell's `>` writes UTF-16. Code pages are left out: a wrong guess would name another folder."""
    saved = ENV_FILE.read_bytes() if ENV_FILE.is_file() else b""
    found = chardet.detect(saved, include_encodings=("utf-8", "utf-8-sig", "utf-16"), compat_names=False)
    return found["encoding"] or "utf-8"


def _mistakes(entries: list[Binding]) -> Iterator[str]:
    """What dotenv would pass over or misread in silence, leaving the bot on a default or another database."""
    known = {
        "DISCORD_TOKEN" if name == "token" else f"CUTCARD_{name.upper()}" for name in Settings.model_fields
    }
    given = {(entry.key or "").upper() for entry in entries}
    for entry in entries:
        text = entry.original.string
        blank_lines = text[: len(text) - len(text.lstrip())].count("\n")
        where = f"{ENV_FILE.resolve()}, line {entry.original.line + blank_lines}"
        name = (entry.key or "").upper()
        if entry.error or (name and (entry.value is None or not _NAME.fullmatch(name))):
            yield f"{where}: write it as NAME=value, with any quotes closed, or start it with #."
        elif name in known:
            if _MISTYPED.search((entry.value or "").strip(" \t\xa0")):
                yield f"{where}: {name} has a curly quote or a control character. Use 'single quotes'."
        elif meant := difflib.get_close_matches(name, known - given, 1, 0.85):
            yield f"{where}: there is no setting {name}. Did you mean {meant[0]}?"

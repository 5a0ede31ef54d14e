"""The host's settings, from the environment or a `.env` in the working folder."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

ENV_FILE = Path(".env")


class SettingsError(Exception):
    """Names each setting that is wrong, and never its value."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CUTCARD_",
        env_file=ENV_FILE,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    data: Path = Path("data")
    database_url: SecretStr | None = None
    api_url: str | None = Field(default=None, pattern=r"^https?://\S+$")
    gateway_url: str | None = Field(default=None, pattern=r"^wss?://\S+$")
    keep_days: int = Field(default=90, ge=1, le=36_500)
    backups_kept: int = Field(default=7, ge=0)
    metrics_port: int | None = Field(default=None, ge=1, le=65_535)
    metrics_host: str = "127.0.0.1"
    log_level: Annotated[Literal["INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "INFO"

    @field_validator("token", mode="before")
    @classmethod
    def _trim(cls, token: str | None) -> str | None:
        return (token or "").strip() or None


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = [f"CUTCARD_{str(fault['loc'][0]).upper()}: {fault['msg']}." for fault in error.errors()]
        raise SettingsError("\n".join(faults)) from None
    except UnicodeError:
        raise SettingsError(f"{ENV_FILE.resolve()} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise SettingsError(f"{ENV_FILE.resolve()} cannot be read: {error.strerror}.") from None

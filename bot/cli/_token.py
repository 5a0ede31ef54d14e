"""Getting a Discord token from a host who has none set."""

import sys

import typer

from bot.cli._output import fail
from bot.settings import ENV_FILE

HOW_TO_GET_ONE = """\
Cutcard needs a Discord bot token:
  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token and copy it. No privileged intents are needed.
  3. Set DISCORD_TOKEN to it, in the environment or in a file named .env here.
To try the game without Discord, run `make demo` (or `cutcard demo`)."""


def ask_for_token() -> str:
    if not sys.stdin.isatty():
        fail(HOW_TO_GET_ONE)
    typer.echo(HOW_TO_GET_ONE)
    token = str(typer.prompt("Or paste the token now (it will not show)", hide_input=True)).strip()
    try:
        save_token(token)
    except OSError as error:
        fail(f"{ENV_FILE.resolve()} cannot be written: {error.strerror}.")
    typer.echo(f"Saved to {ENV_FILE.resolve()}, which only you can read.")
    return token


def save_token(token: str) -> None:
    """Beside any other settings that are there. The file is private before the token goes in."""
    ENV_FILE.touch(mode=0o600)
    ENV_FILE.chmod(0o600)
    kept = [
        line for line in ENV_FILE.read_text("utf-8-sig").splitlines() if not line.startswith("DISCORD_TOKEN=")
    ]
    quoted = token.replace("\\", "\\\\").replace("'", "\\'")
    ENV_FILE.write_text("\n".join([*kept, f"DISCORD_TOKEN='{quoted}'", ""]), "utf-8")

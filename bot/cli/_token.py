"""The Discord token: asking a host for one, saving it and checking it."""

import asyncio
import io
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
import typer
from discord.http import HTTPClient

from bot.cli._output import fail
from bot.db.files import cause_of, whole_or_nothing
from bot.settings import ENV_FILE, read_env_file

_DISCORD_SECONDS = 15
_HOW_TO_GET_ONE = """\
Cutcard needs a Discord bot token:
  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token and copy it. No privileged intents are needed.
  3. Set DISCORD_TOKEN to it in the environment, or put the line DISCORD_TOKEN=your-token in {file}
To try the game without Discord, run `make demo` (or `cutcard demo`)."""


def ask_for_token() -> str:
    how = _HOW_TO_GET_ONE.format(file=ENV_FILE.resolve())
    if not _at_a_terminal():
        fail(how)
    typer.echo(how)
    token = ""
    while not (token and token.isprintable()):  # a stray Ctrl-V or arrow key arrives as a control character
        token = str(typer.prompt("Or paste the token now (it will not show)", hide_input=True)).strip()
    try:
        save_token(token)
    except OSError as error:
        fail(f"{ENV_FILE.resolve()} cannot be written: {cause_of(error)}.")
    typer.echo(f"Saved to {ENV_FILE.resolve()}, which only you can read.")
    return token


def _at_a_terminal() -> bool:
    if sys.stdin is None or not sys.stdin.isatty():
        return False
    # Windows calls NUL a terminal too, but Python opens only a real console as something other than a file.
    return sys.platform != "win32" or not isinstance(getattr(sys.stdin.buffer, "raw", None), io.FileIO)


def save_token(token: str) -> None:
    """Put the token in .env, beside the other settings. The file is private before the token goes in."""
    kept = "".join(
        entry.original.string for entry in read_env_file() if (entry.key or "").upper() != "DISCORD_TOKEN"
    )
    quoted = token.replace("\\", "\\\\").replace("'", "\\'")
    with whole_or_nothing(ENV_FILE.resolve()) as draft:
        draft.write_text(f"{kept.rstrip()}\nDISCORD_TOKEN='{quoted}'\n".lstrip(), "utf-8")


@asynccontextmanager
async def _logged_in(token: str) -> AsyncIterator[tuple[HTTPClient, str]]:
    """A client and the bot's name, with no gateway session, so that a running bot is not disturbed."""
    if not (token.isascii() and token.isprintable()):  # no HTTP header could carry it to Discord
        raise discord.LoginFailure
    http = HTTPClient(asyncio.get_running_loop())
    try:
        async with asyncio.timeout(_DISCORD_SECONDS):
            yield http, (await http.static_login(token))["username"]
    finally:
        await http.close()


async def bot_name(token: str) -> str:
    async with _logged_in(token) as (_, name):
        return name


async def command_names(token: str) -> set[str]:
    """The slash commands that Discord holds for the token's application."""
    async with _logged_in(token) as (http, _):
        application = await http.application_info()
        return {command["name"] for command in await http.get_global_commands(application["id"])}


async def user_installable_id(token: str) -> int | None:
    """The id of the token's application, if members may add it to their own accounts."""
    async with _logged_in(token) as (http, _):
        application = await http.application_info()
        return int(application["id"]) if "1" in application.get("integration_types_config", {}) else None

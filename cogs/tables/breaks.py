"""`/break`, and the same as a button, for a player who has no commands."""

from discord import app_commands
from discord.ext import commands

from bot.accounts import NO_SERVER
from bot.durations import parse_duration
from bot.runtime.clock import DAY, HOUR
from bot.view.language import Language
from bot.view.text import Page
from cogs.ui import confirming
from cogs.ui.embeds import Message
from cogs.ui.middleware import slash
from cogs.ui.reply import Reply


class BreakCommands(commands.Cog):
    @slash("break")
    @app_commands.describe(duration="How long: 30m, 12h, 7d. Nobody can shorten it")
    async def take_break(self, reply: Reply, duration: str) -> None:
        """Stop yourself from betting here for a while."""
        seconds, language = parse_duration(duration), reply.language
        if seconds <= DAY:
            return await reply.say(await _take_break(reply, seconds))
        warning = language.say(
            "No bets here until {until:moment}. Not even an admin can shorten it.",
            until=reply.services.clock.seconds() + seconds,
        )
        return await confirming.ask(
            reply,
            Page(language.say("Take a long break?"), _with_reach(reply, warning)),
            confirming.confirm(reply, "break", seconds),
        )


async def ask_how_long(reply: Reply, _: str) -> None:
    language = reply.language
    lengths = {
        HOUR: language.label("button", "1 hour"),
        DAY: language.label("button", "1 day"),
        7 * DAY: language.label("button", "1 week"),
        30 * DAY: language.label("button", "30 days"),
    }
    warning = language.say("You cannot bet during a break, and nobody can shorten it.")
    await confirming.ask(
        reply,
        Page(language.say("How long a break?"), f"{warning} {_reach(language)}"),
        *(confirming.answer(label, "break", seconds, style="danger") for seconds, label in lengths.items()),
    )


async def on_confirmed(reply: Reply, rest: str) -> None:
    await reply.update(Message(await _take_break(reply, int(rest))))


async def _take_break(reply: Reply, seconds: int) -> str:
    until = await reply.services.lobby.take_break(reply.member, seconds)
    started = reply.language.say(
        "You are on a break until {until:moment}. You can finish a dealt hand.", until=until
    )
    return _with_reach(reply, started)


def _with_reach(reply: Reply, about_a_break: str) -> str:
    return f"{about_a_break}\n{_reach(reply.language)}" if reply.server_id == NO_SERVER else about_a_break


def _reach(language: Language) -> str:
    return language.say("It covers every DM, and every server that has not added me.")

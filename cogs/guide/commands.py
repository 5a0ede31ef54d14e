"""`/help`, `/rules` and `/strategy`."""

from discord.ext import commands

from bot.accounts import NO_SERVER
from bot.casino.settings import ServerSettings
from bot.notices import RefusedError
from bot.rules.options import Options
from bot.view.language import Language
from bot.view.text import Page
from cogs.guide.topics import help_message
from cogs.ui.embeds import Message, picked
from cogs.ui.middleware import slash
from cogs.ui.paging import FIRST, Position, part_of
from cogs.ui.reply import Reply
from cogs.ui.router import Routes
from cogs.ui.rules import even_money_is_best, rules_page, summary


class GuideCommands(commands.Cog):
    @slash("help")
    async def show_help(self, reply: Reply) -> None:
        """Learn how to play, and what else Cutcard does."""
        await reply.send(help_message(reply, "play", _options_here(reply)))

    @slash(cost=2)
    async def rules(self, reply: Reply) -> None:
        """See this table's exact rules and odds."""
        await _show_rules(reply, str(FIRST))

    @slash(cost=4)
    async def strategy(self, reply: Reply) -> None:
        """See a chart of the best move for every hand at this table."""
        if not reply.interaction.app_permissions.attach_files:
            raise RefusedError("chart_needs_files")
        options, plain = _options_here(reply), reply.language.plain
        chart = await reply.services.coaching.chart(reply.server_id, options, summary(options, plain), plain)
        await reply.send(Message(page=_strategy_page(options, reply.settings, reply.language), picture=chart))


def _strategy_page(options: Options, settings: ServerSettings, language: Language) -> Page:
    lines = [
        language.say("Find your hand on the left and the dealer's card on top."),
        language.say("A hand is soft if it has an ace that counts 11. Any other is hard."),
    ]
    if even_money_is_best(options):
        lines.append(language.say("Take even money at this table, but say no to insurance."))
    elif options.insurance:
        lines.append(language.say("Say no to insurance and even money."))
    if settings.coach == "counting":
        lines.append(
            language.say(
                "The coach also looks at the cards already dealt, so it sometimes differs from the chart."
            )
        )
    else:
        lines.append(
            language.say("The coach looks at your exact cards, so it sometimes differs from the chart.")
        )
    return Page(language.say("The best move for every hand"), "\n".join(lines))


async def _show_rules(reply: Reply, position: str) -> None:
    whole = Message(page=await rules_page(reply, _options_here(reply)))
    await reply.show(part_of(reply.language, "rules", Position.read(position), whole))


async def _on_help_click(reply: Reply, rest: str) -> None:
    """The menu picks a topic, and a button names a topic and one of its pages."""
    topic, _, position = (rest or f"{picked(reply.interaction)[0]}:{FIRST}").partition(":")
    await reply.update(help_message(reply, topic, _options_here(reply), Position.read(position)))


async def _on_how_to_play(reply: Reply, _: str) -> None:
    await reply.send(help_message(reply, "play", _options_here(reply)))


def _options_here(reply: Reply) -> Options:
    """An open table keeps its options until its round ends. One at which the member sits comes first."""
    tables, channel_id, member_id = reply.services.tables, reply.channel_id, reply.member.id
    shared, solo = tables.at(channel_id), tables.at(channel_id, member_id)
    tournaments = [tables.at(channel_id, owner, tournament=True) for owner in (member_id, None)]
    here = [*tables.friendly_in(channel_id), *tournaments, shared]
    runner = next((each for each in here if each and each.seat_of(member_id)), solo or shared)
    if runner is None and reply.server_id == NO_SERVER:  # where a friendly table is the only kind
        runner = next(iter(tables.shared_in(channel_id)), None)
    return runner.table.options if runner else reply.settings.options(*reply.where)


ROUTES: Routes = {"help": _on_help_click, "how": _on_how_to_play, "rules": _show_rules}

"""`/casino settings` and `/casino coach`."""

from functools import partial

import discord
from discord import ChannelType, app_commands

from bot.casino.currency import emoji_id
from bot.casino.declared_settings import SETTINGS, CoachMode, Typed
from bot.casino.timezones import suggest_timezones
from bot.features.staff.admin import Admin
from bot.notices import RefusedError
from bot.view.settings_words import describe_coach
from cogs.staff.declared import options_given, with_options
from cogs.staff.settings_page import settings_message
from cogs.ui.middleware import require_admin, slash
from cogs.ui.paging import FIRST, Position
from cogs.ui.reply import FAILURES, Interaction, Reply
from cogs.ui.router import Routes
from cogs.ui.staff import CasinoCommands, Reason, action_of

_OPTIONS = {
    name: (str if each.read else type(each.default), each.between, each.description)
    for name, each in SETTINGS.items()
    if each.description
}
_CHOICES = {
    name: [app_commands.Choice(name=label, value=value) for value, label in each.choices.items()]
    for name, each in SETTINGS.items()
    if each.choices
}


class SettingCommands(CasinoCommands):
    @slash(admin=True)
    @app_commands.choices(**_CHOICES)
    @with_options(_OPTIONS)
    async def settings(self, reply: Reply, /, reason: Reason | None = None, **_: object) -> None:
        """See or change the server's chips, payments, timers and channels."""
        changes, find = options_given(reply, _OPTIONS), partial(_find_channel, reply.interaction.guild)
        for name, setting in SETTINGS.items():
            if setting.read and name in changes:
                changes |= setting.read(Typed(changes[name], reply.language.locale, find))
        await _check_emoji_is_ours(reply, changes.get("currency", ""))
        if changes:
            await reply.use(Admin).change_settings(action_of(reply, reason), changes)
        await reply.send(await settings_message(reply, FIRST, changes))

    @settings.autocomplete("timezone")
    async def suggest_timezone(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        services = interaction.client.services
        locale = services.languages[interaction.locale.value].locale
        zones = suggest_timezones(typed, locale, services.clock.seconds())
        return [app_commands.Choice(name=label, value=name) for label, name in zones]

    @slash(admin=True)
    @app_commands.describe(mode="off: no hints. basic: the usual advice. counting: hints count the cards")
    async def coach(self, reply: Reply, mode: CoachMode, reason: Reason | None = None) -> None:
        """Turn the Hint button off, or choose what it knows."""
        await reply.use(Admin).change_settings(action_of(reply, reason), {"coach": mode})
        await reply.say(describe_coach(reply.language, mode))


def _find_channel(guild: discord.Guild | None, word: str) -> int:
    """The channel with that id, or that name in lower case."""
    known = (
        [each for each in (*guild.channels, *guild.threads) if each.type is not ChannelType.category]
        if guild
        else []
    )
    matches = [channel for channel in known if word in {channel.name.lower(), str(channel.id)}]
    # A new server has both a text and a voice channel named General, and the text one is meant.
    matches = [channel for channel in matches if isinstance(channel, discord.TextChannel)] or matches
    if not matches:
        raise RefusedError("channel_unknown", typed=word)
    if len(matches) > 1:
        raise RefusedError("channel_ambiguous", typed=word)
    return matches[0].id


async def _check_emoji_is_ours(reply: Reply, currency: str) -> None:
    """Another server's emoji needs Use External Emojis, which the bot does not ask for.

    Discord is asked, since the bot's intents leave discord.py without a server's emoji.
    """
    guild, wanted = reply.interaction.guild, emoji_id(currency)
    if not (guild and wanted):
        return
    try:
        own = await reply.rest.call(guild.fetch_emojis(), quick=True)
    except FAILURES:
        raise RefusedError("currency_emoji_unchecked") from None
    if wanted not in {emoji.id for emoji in own}:
        raise RefusedError("currency_emoji_foreign")


async def _on_page_turned(reply: Reply, rest: str) -> None:
    require_admin(reply)
    await reply.update(await settings_message(reply, Position.read(rest)))


ROUTES: Routes = {"settings": _on_page_turned}

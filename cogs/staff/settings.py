"""`/casino settings` and `/casino coach`."""

from functools import partial

from discord import app_commands

from bot.casino.declared_settings import SETTINGS, CoachMode, Typed
from bot.casino.timezones import suggest_timezones
from bot.features.staff.admin import Admin
from bot.view.settings_words import describe_coach
from cogs.staff.declared import options_given, with_options
from cogs.staff.settings_page import settings_message
from cogs.ui import channels
from cogs.ui.currency import check_emoji_is_ours
from cogs.ui.middleware import answered, require_admin
from cogs.ui.paging import FIRST, Position
from cogs.ui.reply import Interaction, Reply
from cogs.ui.router import Routes
from cogs.ui.staff import CasinoCommands, Reason, action_of, describe_reason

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
    @app_commands.command()
    @app_commands.choices(**_CHOICES)
    @describe_reason
    @answered(admin=True)
    @with_options(_OPTIONS)
    async def settings(self, reply: Reply, /, reason: Reason | None = None, **_: object) -> None:
        """See or change the server's chips, payments, timers and channels."""
        changes, find = options_given(reply, _OPTIONS), partial(channels.find, reply.interaction.guild)
        for name, setting in SETTINGS.items():
            if setting.read and name in changes:
                changes |= setting.read(Typed(changes[name], reply.language.locale, find))
        await check_emoji_is_ours(reply, changes.get("currency", ""))
        if changes:
            await reply.use(Admin).change_settings(action_of(reply, reason), changes)
        await reply.send(await settings_message(reply, FIRST, changes))

    @settings.autocomplete("timezone")
    async def suggest_timezone(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        services = interaction.client.services
        locale = services.languages[interaction.locale.value].locale
        zones = suggest_timezones(typed, locale, services.clock.seconds())
        return [app_commands.Choice(name=label, value=name) for label, name in zones]

    @app_commands.command()
    @app_commands.describe(mode="off: no hints. basic: the usual advice. counting: hints count the cards")
    @describe_reason
    @answered(admin=True)
    async def coach(self, reply: Reply, mode: CoachMode, reason: Reason | None = None) -> None:
        """Turn the Hint button off, or choose what it knows."""
        await reply.use(Admin).change_settings(action_of(reply, reason), {"coach": mode})
        await reply.say(describe_coach(reply.language, mode))


async def _on_page_turned(reply: Reply, rest: str) -> None:
    require_admin(reply)
    await reply.update(await settings_message(reply, Position.read(rest)))


ROUTES: Routes = {"settings": _on_page_turned}

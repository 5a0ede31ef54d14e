"""The guide's pages. A control's id is `cc:setup:WHAT:STEP`, so the guide keeps no state."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import discord

from bot.casino.declared_settings import Viewing
from bot.casino.settings import AUTOMATIC
from bot.casino.timezones import suggest_timezones
from bot.features.setup_guide.styles import styles
from bot.notices import RefusedError
from bot.view.language import LANGUAGE_NAMES, Language
from bot.view.notices import tell
from bot.view.text import Button, Page
from cogs.ui.channels import check_takes_table
from cogs.ui.embeds import Choice, Message, Select, modal
from cogs.ui.reply import Reply


class GuideStep(NamedTuple):
    title: str
    lines: list[str]
    menu: Select | None = None
    button: Button | None = None


class _ChannelMenu(Select):
    """Discord fills it, however many channels the server has."""

    def item(self) -> discord.ui.Item[Any]:
        return discord.ui.ChannelSelect(custom_id=self.custom_id, channel_types=[discord.ChannelType.text])


def _current(reply: Reply, name: str) -> str:
    """A setting's line, as `/casino settings` has it."""
    return Viewing(reply.language, reply.settings, reply.services.clock.seconds()).describe(name)


def _channel(reply: Reply) -> GuideStep:
    say = reply.language.say
    lines = [_current(reply, "channels"), say("Pick a channel to keep tables there.")]
    return GuideStep(say("Where do you want to play?"), lines, _ChannelMenu("cc:setup:pick:channel", ()))


def _language(reply: Reply) -> GuideStep:
    say = reply.language.say
    names = {AUTOMATIC: say("This server's Discord language"), **LANGUAGE_NAMES}
    menu = Select("cc:setup:pick:language", [Choice(name, value) for value, name in names.items()])
    return GuideStep(say("Which language should tables use?"), [_current(reply, "language")], menu)


def _timezone(reply: Reply) -> GuideStep:
    language = reply.language
    zones = suggest_timezones("", language.locale, reply.services.clock.seconds())
    return GuideStep(
        language.label("modal", "What is your time zone?"),
        [_current(reply, "timezone")],
        Select("cc:setup:pick:timezone", [Choice(label, value) for label, value in zones]),
        Button(language.label("button", "Type a city…"), "cc:setup:type:timezone"),
    )


def city_form(language: Language) -> discord.ui.Modal:
    city: discord.ui.TextInput[Any] = discord.ui.TextInput(custom_id="city", max_length=100)
    field = discord.ui.Label[Any](text=language.label("modal", "A large city near you"), component=city)
    return modal(language.label("modal", "What is your time zone?"), "cc:setup:pick:timezone", [field])


def _style(reply: Reply) -> GuideStep:
    say, options, offered = reply.language.say, reply.settings.options().as_dict(), styles(reply.language)
    lines = [
        say("Your style now is **{style}**.", style=style.name)
        for style in offered.values()
        if style.options.items() <= options.items()
    ]
    choices = [Choice(style.name, key, style.about) for key, style in offered.items()]
    lines.append(say("`/casino rules` has every option."))
    return GuideStep(say("How do you like to play?"), lines, Select("cc:setup:pick:style", choices))


def _balances(reply: Reply) -> GuideStep:
    say = reply.language.say
    how = say(
        "To bring their balances over, use `/casino import` with that bot's file. You see a preview first."
    )
    return GuideStep(say("Did members play with another bot?"), [how, _current(reply, "starting_chips")])


def table_channel(reply: Reply) -> discord.abc.GuildChannel | discord.Thread | None:
    """Where the guide opens a table: here if tables may open here, else in the casino's first channel."""
    guild, settings = reply.interaction.guild, reply.settings
    wanted = [reply.channel_id] if settings.allows(*reply.where) else settings.channels
    return next(filter(None, map(guild.get_channel_or_thread, wanted)), None) if guild else None


def _table(reply: Reply) -> GuideStep:
    language, channel = reply.language, table_channel(reply)
    if channel is None:
        return _channel(reply)
    lines = [language.say("The table will open in {channel:channel}.", channel=channel.id)]
    lines += [f"⚠️ {warning}" for warning in _warnings(language, channel)]
    label = language.label("button", "Open the table")
    button = Button(label, "cc:setup:open:table", "success")
    return GuideStep(language.say("Ready to play"), lines, button=button)


def _warnings(language: Language, channel: discord.abc.GuildChannel | discord.Thread) -> Iterator[str]:
    try:
        check_takes_table(channel)
    except RefusedError as refusal:
        yield tell(language, refusal.notice)
        return
    held = channel.permissions_for(channel.guild.me)
    if not held.attach_files:
        yield language.say("Without **Attach Files**, tables have no picture.")
    may_open_threads = held.create_public_threads and held.send_messages_in_threads
    if not (may_open_threads or isinstance(channel, discord.Thread)):
        yield language.say(
            "Without **Create Public Threads** and **Send Messages in Threads**, a full table gets "
            "no second one."
        )
    if not channel.guild.me.guild_permissions.manage_roles:
        yield language.say("Without **Manage Roles**, I cannot give roles as prizes.")


STEPS: dict[str, Callable[[Reply], GuideStep]] = {
    "channel": _channel,
    "language": _language,
    "timezone": _timezone,
    "style": _style,
    "balances": _balances,
    "table": _table,
}
ORDER = list(STEPS)


def step_message(reply: Reply, name: str, note: str | None = None) -> Message:
    language, step, place = reply.language, STEPS[name](reply), ORDER.index(name)
    buttons = [step.button] if step.button else []
    if place > 0:
        buttons.insert(0, Button(language.label("guide", "Back"), f"cc:setup:show:{ORDER[place - 1]}"))
    if name != ORDER[-1]:
        buttons.append(Button(language.label("guide", "Skip"), f"cc:setup:show:{ORDER[place + 1]}"))
    footer = language.say("Step {step} of {steps}", step=place + 1, steps=len(ORDER))
    page = Page(step.title, "\n".join(step.lines), footer)
    return Message(note, page, [[step.menu], buttons] if step.menu else [buttons])

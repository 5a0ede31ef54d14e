"""A server's settings, in words. Each line ends with the options or the command that change it."""

from collections.abc import Collection, Iterator

from bot.casino.declared_settings import SETTINGS, Section, Viewing
from bot.features.staff.log import StaffLog
from bot.notices import RefusedError
from bot.view.notices import tell
from bot.view.text import Page
from cogs.ui.channels import check_can_post
from cogs.ui.embeds import Message
from cogs.ui.errors import NEEDS_TWO_FACTOR
from cogs.ui.paging import Position, part_of
from cogs.ui.reply import Reply
from cogs.ui.roles import check_givable


async def settings_message(reply: Reply, position: Position, changed: Collection[str] = ()) -> Message:
    """After a change, it opens at the first part that has a changed setting."""
    settings, now = reply.settings, reply.services.clock.seconds()
    language = reply.language.counting_in(settings.currency)  # this command may have changed the currency
    headings: dict[Section, str] = {
        "chips": language.say("Chips"),
        "payments": language.say("Payments"),
        "tables": language.say("Tables"),
        "staff": language.say("Staff"),
    }
    lines = [f"⚠️ {failing}" for failing in await _failing(reply)]
    for section, heading in headings.items():
        lines += [f"\n**{heading}**", *section_lines(Viewing(language, settings, now), section)]
    season = language.say("Season {season}", season=settings.season)
    page = Page(language.say("Casino settings"), "\n".join(lines).strip(), season)
    # Every part keeps room for the note, so that the parts are the same with and without it.
    whole = Message(language.say("Saved."), page)
    if not changed:
        return part_of(language, "settings", position, whole)._replace(content=None)
    parts = (part_of(language, "settings", Position(0, part), whole) for part in range(len(lines)))
    with_change = (
        each for each in parts if each.page and any(f"`{name}`" in each.page.body for name in changed)
    )
    return next(with_change, None) or part_of(language, "settings", position, whole)


def section_lines(page: Viewing, section: Section) -> Iterator[str]:
    for place, name in sorted((each.place, name) for name, each in SETTINGS.items() if each.place):
        setting = SETTINGS[name]
        if place[0] == section and (not setting.needs or getattr(page.settings, setting.needs)):
            yield from (f"{line} `{setting.command or name}`" for line in page.describe(name).splitlines())


async def _failing(reply: Reply) -> list[str]:
    """The channels and roles that the bot cannot use now, and then those that have failed lately."""
    language, settings, guild = reply.language, reply.settings, reply.interaction.guild
    found: dict[int, str] = {}
    for channel_id in filter(None, (settings.log_channel, settings.weekly_channel)):
        try:
            check_can_post(channel_id, guild)
        except RefusedError as refusal:
            found[channel_id] = tell(language, refusal.notice)
    offered = await reply.use(StaffLog).offered_roles(reply.server_id)
    for role_id in filter(None, (settings.weekly_role, *offered)):
        try:
            if role := guild and guild.get_role(role_id):
                check_givable(role, settings)
            elif role_id == settings.weekly_role:
                found[role_id] = language.say("The champion's role has been deleted.")
        except RefusedError as refusal:
            found[role_id] = tell(language, refusal.notice)
    for failure in await reply.services.outbox.failures(reply.server_id):
        key, at = failure.target_id, failure.at
        if failure.code == NEEDS_TWO_FACTOR:
            found[key] = language.say(
                "This server requires two-factor authentication (2FA). I cannot give or take roles until "
                "whoever hosts me turns it on for their Discord account."
            )
        found.setdefault(
            key,
            language.say("I could not post in {channel:channel} {at:countdown}.", channel=key, at=at)
            if failure.target == "channel"
            else language.say("I could not give or take <@&{role:d}> {at:countdown}.", role=key, at=at),
        )
    return list(dict.fromkeys(found.values()))

"""`/casino setup`, and what the guide's menus and buttons do."""

from functools import partial

from bot.casino.declared_settings import SETTINGS
from bot.casino.rule_changes import RuleChange
from bot.casino.timezones import read_timezone
from bot.features.setup_guide.styles import styles
from bot.features.staff.admin import Admin
from bot.notices import RefusedError
from bot.view.notices import tell
from cogs.setup_guide.steps import ORDER, city_form, step_message, table_channel
from cogs.ui import channels
from cogs.ui.access import require_table_permissions
from cogs.ui.embeds import Message, picked, typed_in
from cogs.ui.middleware import require_admin, slash
from cogs.ui.reply import Reply
from cogs.ui.router import Routes
from cogs.ui.staff import CasinoCommands, action_of


class SetupCommands(CasinoCommands):
    @slash(admin=True)
    async def setup(self, reply: Reply) -> None:
        """Set up the casino, step by step."""
        await reply.send(step_message(reply, ORDER[0]))


async def _on_click(reply: Reply, rest: str) -> None:
    require_admin(reply)
    match rest.split(":"):
        case ["start"]:
            await reply.send(step_message(reply, ORDER[0]))
        case ["show", step] if step in ORDER:
            await reply.update(step_message(reply, step))
        case ["pick", step] if step in ORDER:
            await _on_picked(reply, step)
        case ["type", "timezone"]:
            await reply.open_modal(city_form(reply.language))
        case ["open", "table"]:
            await _open_table(reply)
        case _:
            raise RefusedError("unknown_button")


async def _on_picked(reply: Reply, step: str) -> None:
    try:
        await _save(reply, step, _answer(reply))
    except RefusedError as refusal:
        message = step_message(reply, step, f"⚠️ {tell(reply.language, refusal.notice)}")
    else:
        message = step_message(reply, ORDER[ORDER.index(step) + 1], reply.language.say("Saved."))
    await reply.update(message)


def _answer(reply: Reply) -> str:
    """What was picked from a menu, or typed into the form."""
    if typed := typed_in(reply.interaction.data):
        return " ".join(typed["city"].split())
    return picked(reply.interaction)[0]


async def _save(reply: Reply, step: str, value: str) -> None:
    admin, action, guild = reply.use(Admin), action_of(reply, None), reply.interaction.guild
    match step:
        case "channel" if channel := guild and guild.get_channel(int(value)):
            channels.check_takes_table(channel)  # else tables could open nowhere
            await admin.change_settings(action, {"channels": (channel.id,)})
        case "language" if value in (SETTINGS["language"].choices or ()):
            await admin.change_settings(action, {"language": value})
        case "timezone":
            zone = read_timezone(value, reply.language.locale)
            await admin.change_settings(action, {"timezone": zone, "timezone_typed": value})
        case "style" if style := styles(reply.language).get(value):
            await admin.change_rules(action, RuleChange(None, style.options), partial(channels.locate, guild))
        case _:
            raise RefusedError("unknown_button")


async def _open_table(reply: Reply) -> None:
    channel = table_channel(reply)
    if channel is None:
        await reply.update(step_message(reply, ORDER[0]))
        return
    if channel.id == reply.channel_id:
        await require_table_permissions(reply)
    channels.check_takes_table(channel)
    runner, _ = await reply.services.tables.open(reply.server_id, channels.ref_of(channel))
    runner.refresh()
    words = reply.language.say("Your table is open in {channel:channel}. Have fun!", channel=channel.id)
    await reply.update(Message(words))


ROUTES: Routes = {"setup": _on_click}

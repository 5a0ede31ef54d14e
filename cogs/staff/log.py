"""`/casino log`."""

from discord import app_commands

from bot.features.staff.admin import Admin
from bot.view.text import Page
from cogs.ui import confirming
from cogs.ui.channels import check_can_post
from cogs.ui.embeds import Message
from cogs.ui.middleware import require_admin, slash
from cogs.ui.reply import AnyChannel, Reply
from cogs.ui.router import Routes
from cogs.ui.staff import CasinoCommands, Reason, action_of, confirmed_action


class LogCommands(CasinoCommands):
    @slash(admin=True)
    @app_commands.describe(channel="Where to post. Leave it out to see the present one, or to stop")
    async def log(
        self, reply: Reply, channel: AnyChannel | None = None, reason: Reason | None = None
    ) -> None:
        """Post everything that admins and moderators do here in a channel."""
        action, say = action_of(reply, reason), reply.language.say
        if channel:
            check_can_post(channel.id, reply.interaction.guild)
            await reply.use(Admin).set_log_channel(action, channel.id)
            await reply.say(
                say(
                    "Staff actions are now posted in {channel:channel}, with their reasons. Anyone who can "
                    "see that channel can read them.",
                    channel=channel.id,
                )
            )
        elif present := reply.settings.log_channel:
            question = Page(
                say("Stop posting staff actions?"),
                say(
                    "They are posted in {channel:channel}. Either way, `/casino ledger` lists them.",
                    channel=present,
                ),
            )
            await confirming.ask(
                reply, question, confirming.confirm(reply, "log", action.key), reason=action.reason
            )
        else:
            await reply.say(say("Staff actions are not posted anywhere. Use this command with a `channel`."))


async def _on_stop_confirmed(reply: Reply, key: str) -> None:
    require_admin(reply)
    await reply.use(Admin).set_log_channel(confirmed_action(reply, key), None)
    await reply.update(Message(reply.language.say("Staff actions are not posted in any channel.")))


ROUTES: Routes = {"confirm:log": _on_stop_confirmed}

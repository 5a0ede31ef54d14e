"""What every command for staff shares: who is acting, and why."""

from discord import app_commands
from discord.ext import commands

from bot.casino.admin_log import AdminAction
from cogs.ui import confirming
from cogs.ui.reply import Reply

Reason = app_commands.Range[str, 1, 200]


class CasinoCommands(commands.Cog):
    """A cog whose commands go under `/casino`."""


def action_of(reply: Reply, reason: str | None) -> AdminAction:
    return AdminAction(
        reply.server_id, reply.member, str(reply.interaction.id), " ".join((reason or "").split()) or None
    )


def confirmed_action(reply: Reply, key: str) -> AdminAction:
    """The action that a question was about. `key` came back in its button's id."""
    return AdminAction(reply.server_id, reply.member, key, confirming.reason_given(reply))

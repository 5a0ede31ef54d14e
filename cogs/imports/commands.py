"""`/casino import` and `/casino export`."""

from dataclasses import replace
from decimal import Decimal

import discord
from discord import app_commands

from bot.features.imports.files import MAX_FILE_BYTES, Choices
from bot.features.imports.imports import Imports, Plan
from bot.notices import RefusedError
from cogs.imports.preview import show_fields, show_preview
from cogs.ui.embeds import Message, picked
from cogs.ui.files import send_file
from cogs.ui.middleware import require_admin, slash
from cogs.ui.paging import FIRST, Position
from cogs.ui.reply import FAILURES, Reply
from cogs.ui.router import Routes, read_numbers
from cogs.ui.staff import CasinoCommands, Reason, action_of


class BalanceCommands(CasinoCommands):
    @slash("import", admin=True, cost=5)
    @app_commands.describe(file="A CSV, JSON or text file of members' ids and balances")
    async def import_file(self, reply: Reply, file: discord.Attachment, reason: Reason | None = None) -> None:
        """Bring in balances from another bot. You see a preview first."""
        if file.size > MAX_FILE_BYTES:
            raise RefusedError("import_too_large", megabytes=MAX_FILE_BYTES // 2**20)
        try:
            data = await reply.rest.call(file.read(), size=file.size)
        except FAILURES:
            raise RefusedError("download_failed") from None
        key, reason = reply.interaction.id, action_of(reply, reason).reason
        number, preview = await reply.use(Imports).upload(reply.server_id, key, data, reason)
        await show_preview(reply, f"{key}:{number}", preview)

    @slash(admin=True, cost=5)
    async def export(self, reply: Reply) -> None:
        """Get every member's chips as a CSV."""
        async with reply.use(Imports).export(reply.server_id) as (count, file):
            about = reply.language.plural(
                "Here are the chips of {count} member, including any in play.",
                "Here are the chips of {count} members, including any in play.",
                count,
            )
            await send_file(reply, about, "balances.csv", file)


async def _on_choice(reply: Reply, rest: str) -> None:
    require_admin(reply)
    key, number, control = rest.split(":")
    imports = reply.use(Imports)
    plan = _changed(imports.plan(reply.server_id, int(key), int(number)), control, picked(reply.interaction))
    revised, preview = await imports.revise(reply.server_id, int(key), plan)
    if control == "fields":
        await show_fields(reply, f"{key}:{revised}", preview)
    else:
        position = Position.read(control) if control[:1].isdigit() else FIRST
        await show_preview(reply, f"{key}:{revised}", preview, position)


def _changed(plan: Plan, control: str, values: list[str]) -> Plan:
    choices = plan.choices
    match control:
        case "add" | "set":
            return plan._replace(add=control == "add")
        case "again":
            return plan._replace(again=True)
        case "table":  # its fields are others
            choices = Choices(table=values[0], scale=choices.scale)
        case "id":
            choices = replace(choices, id=values[0])
        case "amount":
            choices = replace(choices, amount=tuple(values))
        case "scale":
            choices = replace(choices, scale=Decimal(values[0]))
    return plan._replace(choices=choices)


async def _on_confirmed(reply: Reply, rest: str) -> None:
    require_admin(reply)
    key, number = read_numbers(rest, 2)
    count = await reply.use(Imports).confirm(reply.member, key, number)
    done = reply.language.plural(
        "Imported {count} balance. See it with `/leaderboard`.",
        "Imported {count} balances. See them with `/leaderboard`.",
        count,
    )
    await reply.update(Message(done))


ROUTES: Routes = {"import": _on_choice, "confirm:plan": _on_choice, "confirm:import": _on_confirmed}

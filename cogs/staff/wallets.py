"""`/casino give`, `take`, `set` and `remove`."""

from functools import partial

import discord
from discord import app_commands

from bot.accounts import Account, Member
from bot.amounts import parse_amount
from bot.casino.admin_log import AdminAction
from bot.features.staff.admin import Adjustment, Admin, WalletChangedError, adjusted
from bot.notices import RefusedError
from bot.rules.chips import MAX_CHIPS, Chips
from bot.view.text import Page
from cogs.ui import confirming
from cogs.ui.amounts import read_fixed_amount
from cogs.ui.embeds import Message
from cogs.ui.middleware import require_admin, slash
from cogs.ui.reply import Reply
from cogs.ui.router import Routes, read_numbers
from cogs.ui.staff import CasinoCommands, Reason, action_of, confirmed_action

_LEAST_DISCORD_ID = 10**16


class WalletCommands(CasinoCommands):
    @slash(admin=True)
    @app_commands.describe(member="Who gets them", amount="How many, such as 500 or 2k")
    async def give(
        self, reply: Reply, member: discord.User, amount: str, reason: Reason | None = None
    ) -> None:
        """Give a member new chips."""
        given = read_fixed_amount(reply, amount, least=1, most=MAX_CHIPS, decimals=True)
        account = await reply.use(Admin).adjust(
            action_of(reply, reason),
            await reply.recipient(member),
            "give",
            given,
            in_server=isinstance(member, discord.Member),
        )
        await reply.say(
            reply.language.say(
                "You gave {member:name} **{amount:money}**. They now have **{wallet:money}**.",
                member=account.name,
                amount=given,
                wallet=account.wealth,
            )
        )

    @slash(admin=True)
    @app_commands.describe(member="Who loses them", amount="How many, such as 500, half or all")
    async def take(
        self, reply: Reply, member: discord.User, amount: str, reason: Reason | None = None
    ) -> None:
        """Take chips from a member's wallet. You are asked first."""
        account = await reply.use(Admin).look(await reply.recipient(member))
        typed = reply.without_currency(amount)
        taken = parse_amount(
            typed, wallet=account.balance, least=1, most=MAX_CHIPS, decimals=True, locale=reply.member.locale
        )
        await _ask(reply, action_of(reply, reason), account.id or member.id, account, "take", taken)

    @slash("set", admin=True)
    @app_commands.describe(member="Whose wallet", amount="How many chips they should have")
    async def set_wallet(
        self, reply: Reply, member: discord.User, amount: str, reason: Reason | None = None
    ) -> None:
        """Set a member's wallet to an amount. You are asked first."""
        wanted = read_fixed_amount(reply, amount, least=0, most=MAX_CHIPS, decimals=True)
        account = await reply.use(Admin).look(await reply.recipient(member))
        await _ask(reply, action_of(reply, reason), account.id or member.id, account, "set", wanted)

    @slash(admin=True)
    @app_commands.describe(member="Who comes off. For somebody who has left, paste their id")
    async def remove(self, reply: Reply, member: discord.User, reason: Reason | None = None) -> None:
        """Take a member off the leaderboards for good. You are asked first."""
        account = await reply.use(Admin).look(reply.member_of(member))
        if not account.id:
            raise RefusedError("has_not_played", member=account.name, wealth=account.wealth)
        if account.removed_at:
            raise RefusedError("already_removed", member=account.name)
        action, say = action_of(reply, reason), reply.language.say
        question = Page(
            say("Take this member off the leaderboards?"),
            say(
                "{member:name} will never show on a leaderboard or win a season again. **This cannot be "
                "undone.** They keep what they have and can still play: `/moderate ban` stops that.",
                member=account.name,
            ),
        )
        await confirming.ask(
            reply,
            question,
            confirming.confirm(reply, "remove", action.key, account.id),
            reason=action.reason,
        )


async def _ask(
    reply: Reply,
    action: AdminAction,
    whose: int,
    account: Account,
    how: Adjustment,
    amount: Chips,
    note: str | None = None,
) -> None:
    """`whose` is the account's id, or the member's if they have no account yet."""
    say = reply.language.say
    lines = [
        say(
            "{member:name} goes from **{before:money}** to **{after:money}**.",
            member=account.name,
            before=account.balance,
            after=adjusted(account, how, amount),
        )
    ]
    if account.staked:
        lines.append(say("The **{staked:money}** that they have bet is not touched.", staked=account.staked))
    if account.held:
        lines.append(say("Their **{held:money}** in tournament buy-ins is not touched.", held=account.held))
    confirm = confirming.confirm(reply, how, action.key, whose, amount, account.balance)
    question = Page(say("Change this wallet?"), "\n".join(lines))
    await confirming.ask(reply, question, confirm, reason=action.reason, note=note)


async def _named(reply: Reply, whose: int) -> tuple[Member, bool]:
    """The member whom a button names, and whether Discord has just said that they are in the server."""
    if whose < _LEAST_DISCORD_ID:
        account = await reply.services.accounts.by_id(reply.server_id, whose)
        assert account.member_id is not None
        return Member(reply.server_id, account.member_id, account.name, account.username), False
    rest, guild = reply.interaction.client.rest, reply.interaction.guild
    assert guild is not None
    try:
        member = reply.member_of(await rest.within(rest.limits.answer_seconds, guild.fetch_member(whose)))
    except discord.NotFound:
        raise RefusedError("account_gone") from None
    await reply.services.accounts.check_recipient(member, in_server=True)
    return member, True


async def _on_adjust_confirmed(how: Adjustment, reply: Reply, rest: str) -> None:
    require_admin(reply)
    key, whose, amount, shown = read_numbers(rest, 4)
    action, say = confirmed_action(reply, str(key)), reply.language.say
    member, in_server = await _named(reply, whose)
    try:
        account = await reply.use(Admin).adjust(action, member, how, amount, shown, in_server=in_server)
    except WalletChangedError as changed:
        account = changed.account
        takes_all = how == "take" and amount == shown and account.balance
        note = say("This wallet just changed, so nothing is done yet. Check it again.")
        await _ask(reply, action, whose, account, how, account.balance if takes_all else amount, note)
    else:
        done = say(
            "Done. {member:name} now has **{wallet:money}**.", member=account.name, wallet=account.wealth
        )
        await reply.update(Message(done))


async def _on_remove_confirmed(reply: Reply, rest: str) -> None:
    require_admin(reply)
    key, account_id = read_numbers(rest, 2)
    account = await reply.use(Admin).remove(confirmed_action(reply, str(key)), account_id)
    done = reply.language.say("{member:name} is off the leaderboards for good.", member=account.name)
    await reply.update(Message(done))


ROUTES: Routes = {
    "confirm:take": partial(_on_adjust_confirmed, "take"),
    "confirm:set": partial(_on_adjust_confirmed, "set"),
    "confirm:remove": _on_remove_confirmed,
}

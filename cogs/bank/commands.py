"""`/balance`, `/daily` and `/pay`."""

from collections.abc import Iterator
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.accounts import Account
from bot.features.bank.bank import Bank
from bot.features.bank.daily import Allowance
from bot.features.bank.streaks import StreakDay
from bot.notices import RefusedError
from bot.view.language import Language
from cogs.bank.bonuses import unbought_roles
from cogs.ui.embeds import Message
from cogs.ui.middleware import slash
from cogs.ui.reply import Reply


class BankCommands(commands.Cog):
    @slash()
    @app_commands.describe(member="Who to look at. Leave it out for yourself")
    async def balance(self, reply: Reply, member: discord.User | None = None) -> None:
        """See how many chips you have, and your rank."""
        await reply.say(await _balance(reply, member))

    @slash()
    async def daily(self, reply: Reply) -> None:
        """Get your free daily chips, or a top-up if you cannot afford a bet."""
        given = await reply.use(Bank).take_daily(
            reply.member, partial(_may_bet_in, reply), unbought_roles(reply)
        )
        await reply.say("\n".join(_allowance(reply.language, given)))

    @slash(private=False)
    @app_commands.describe(member="Who gets them", amount="How many, such as 100, 1.5k, half or all")
    async def pay(self, reply: Reply, member: discord.User, amount: str) -> None:
        """Give some of your chips to a friend."""
        payee = await reply.recipient(member)
        if not isinstance(member, discord.Member):  # they have left, and their account waits for them
            raise RefusedError("not_in_server", member=payee.name)
        paid = await reply.use(Bank).pay(
            reply.member, payee, reply.without_currency(amount), reply.interaction.id
        )
        said = reply.shared_language.say(
            "{payer:name} gave **{amount:money}** to {payee:name}.",
            payer=reply.member.name,
            amount=paid,
            payee=payee.name,
        )
        await reply.send(Message(said))


async def _balance(reply: Reply, member: discord.User | None) -> str:
    await reply.services.presence.seen(reply.member)  # before the rank is read
    language, account = reply.language, await reply.account_of(member)
    wealth = account.wealth
    if not account.id and wealth:
        return language.say("You have **{wallet:money}**. `/blackjack` opens a table.", wallet=wealth)
    if not account.id:
        return language.say("You have **{wallet:money}**. Try `/daily`.", wallet=wealth)
    lines = [language.say("{member:name} has **{wallet:money}**.", member=account.name, wallet=wealth)]
    lines += _outside_wallet(language, account)
    if rank := await reply.use(Bank).rank(account):
        lines.append(language.say("Rank in this server: **#{rank}**", rank=rank))
    return "\n".join(lines)


def _outside_wallet(language: Language, account: Account) -> Iterator[str]:
    """The parts of a member's wealth that they cannot bet or spend now."""
    if account.staked:
        yield language.say("Of that, on the table: **{staked:chips}**", staked=account.staked)
    if account.held:
        yield language.say("Of that, in tournament buy-ins: **{held:chips}**", held=account.held)


def _allowance(language: Language, given: Allowance) -> Iterator[str]:
    say, account = language.say, given.account
    amounts = {"amount": given.amount, "wallet": account.wealth}
    if given.streak:
        yield say("Today's gift: **{amount:signed_money}**. You have **{wallet:money}**.", **amounts)
    else:
        yield say("A top-up: **{amount:signed_money}**. You have **{wallet:money}**.", **amounts)
    yield from _outside_wallet(language, account)
    if given.role_bonus:
        yield say("Your role added **{bonus:money}**.", bonus=given.role_bonus)
    if given.streak:
        yield from _streak(language, given.streak)
    if given.next_top_up_at is not None:
        yield say(
            "Still too little to bet. `/daily` gives a top-up {top_up_at:countdown}.",
            top_up_at=given.next_top_up_at,
        )
    elif given.streak:
        yield say("Use `/daily` again {daily_at:countdown}.", daily_at=account.next_daily_at)
    else:
        yield say("`/blackjack` opens a table.")


def _streak(language: Language, streak: StreakDay) -> Iterator[str]:
    if streak.bonus:
        yield language.plural(
            "🔥 Streak: **{count}** day, which added **{bonus:money}**.",
            "🔥 Streak: **{count}** days, which added **{bonus:money}**.",
            streak.days,
            bonus=streak.bonus,
        )
    else:
        yield language.plural("🔥 Streak: **{count}** day.", "🔥 Streak: **{count}** days.", streak.days)
    if streak.forgiven:
        yield language.say("You missed a day, but one in seven is forgiven.")


def _may_bet_in(reply: Reply, channel_id: int) -> bool:
    """Whether the member can see the channel, and has any role that it is kept for."""
    guild, user = reply.interaction.guild, reply.interaction.user
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    if channel is None or not isinstance(user, discord.Member):
        return False
    role = reply.settings.role_for(channel_id, getattr(channel, "parent_id", None))
    return channel.permissions_for(user).view_channel and (role is None or role in reply.role_ids)

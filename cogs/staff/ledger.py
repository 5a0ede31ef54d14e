"""`/casino ledger`: where a member's chips went, what the staff have done, and who was paid the most."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot import features
from bot.accounts import Account
from bot.features.staff import transfers
from bot.features.staff.log import StaffLog, describe_action
from bot.features.staff.payments import Payee, Payer
from bot.view import text
from bot.view.language import Language
from bot.view.text import Page
from cogs.ui.middleware import require_admin, slash
from cogs.ui.paging import FIRST, Position, paged
from cogs.ui.reply import Reply
from cogs.ui.router import Routes, read_numbers
from cogs.ui.staff import CasinoCommands

_LEDGER_PAGE = 12
_PAYEES_PAGE = 8


class LedgerCommands(CasinoCommands):
    @slash(admin=True)
    @app_commands.describe(
        member="Whose chips. Leave it out for what the staff have done",
        show="received: who was paid the most by other members, and by whom",
    )
    async def ledger(
        self, reply: Reply, member: discord.User | None = None, show: Literal["latest", "received"] = "latest"
    ) -> None:
        """See where a member's chips went, what the staff did, or who was paid the most."""
        account = await reply.services.accounts.look_up(reply.member_of(member)) if member else None
        await (_show_received if show == "received" else _show_latest)(reply, account, FIRST)


async def _show_latest(reply: Reply, account: Account | None, position: Position) -> None:
    staff_log, language, window = reply.use(StaffLog), reply.language, position.window(_LEDGER_PAGE)
    if account:
        heading = language.say(
            "{member:name} has **{wallet:money}** in their wallet and **{staked:money}** in bets.",
            member=account.name,
            wallet=account.balance,
            staked=account.staked,
        )
        if account.held:
            heading += "\n" + language.say("In tournament buy-ins: **{held:money}**", held=account.held)
        top = Page(language.say("Ledger"), heading)
        lines = [_transfer(language, entry) for entry in await staff_log.transfers(account, *window)]
    else:
        top = Page(language.say("What the staff have done"), "")
        entries = await staff_log.admin_actions(reply.server_id, *window)
        lines = [f"{text.countdown(entry.at)} {describe_action(language, entry)}" for entry in entries]
    top = top._replace(footer=language.say("Newest first"))
    await _show(reply, f"ledger:{account.id if account else 0}", position, top, lines, _LEDGER_PAGE)


async def _show_received(reply: Reply, account: Account | None, position: Position) -> None:
    staff_log, language, window = reply.use(StaffLog), reply.language, position.window(_PAYEES_PAGE)
    if account:
        heading = language.say("These members have paid {member:name} the most.", member=account.name)
        lines = [_payer(language, payer) for payer in await staff_log.payers_of(account.id, *window)]
    else:
        heading = language.say("These members have been paid the most with `/pay`.")
        payees = await staff_log.most_paid(reply.server_id, *window)
        lines = [_payee(language, payee, payers) for payee, payers in payees.items()]
    top = Page(language.say("Payments"), heading, language.say("All time"))
    await _show(reply, f"received:{account.id if account else 0}", position, top, lines, _PAYEES_PAGE)


async def _show(reply: Reply, route: str, position: Position, top: Page, lines: list[str], size: int) -> None:
    def lay_out(some: Sequence[str]) -> Page:
        listed = "\n".join(some) or reply.language.say("Nothing yet.")
        return top._replace(body=f"{top.body}\n\n{listed}".strip())

    await reply.show(paged(reply.language, route, position, lines, size, lay_out))


async def _on_page_turned(
    show: Callable[[Reply, Account | None, Position], Awaitable[None]], reply: Reply, rest: str
) -> None:
    require_admin(reply)
    owner, _, position = rest.partition(":")
    (account_id,) = read_numbers(owner, 1)
    account = await reply.services.accounts.by_id(reply.server_id, account_id) if account_id else None
    await show(reply, account, Position.read(position))


def _payee(language: Language, payee: Payee, payers: list[Payer]) -> str:
    heading = language.plural(
        "{member:name} got **{total:money}** from {count} member.",
        "{member:name} got **{total:money}** from {count} members.",
        payee.payer_count,
        member=payee.name,
        total=payee.total,
    )
    return "\n".join([heading, *(_payer(language, payer) for payer in payers)])


def _payer(language: Language, payer: Payer) -> str:
    return "- " + language.say("{member:name} paid {total:money}.", member=payer.name, total=payer.total)


def _transfer(language: Language, entry: transfers.Entry) -> str:
    """When, what the wallet gained, why, and where or by whom."""
    parts = [f"**{language.chips(entry.amount, signed=True)}**"] if entry.amount else []
    parts.append(_reason(language, entry))
    if entry.round:
        parts.append(
            language.say(
                "Round {number:d} in {channel:channel}", number=entry.round, channel=entry.channel_id
            )
        )
    if entry.admin_name:
        parts.append(language.format_field(entry.admin_name, "name"))
    return f"{text.countdown(entry.at)} {' · '.join(parts)}"


def _reason(language: Language, entry: transfers.Entry) -> str:
    """The ledger's own transfers, between wallets and at a table, are named here. Features name the rest."""
    if entry.reason == "payment" and entry.amount > 0:
        return language.label("ledger", "Payment from {member:name}", member=entry.other_name)
    reasons = {
        "payment": language.label("ledger", "Payment to {member:name}", member=entry.other_name),
        "bet": language.label("ledger", "Bet"),
        "double": language.label("ledger", "Bet doubled"),
        "split": language.label("ledger", "Second bet for a split"),
        "insurance": language.label("ledger", "Insurance bet"),
        "side bet": language.label("ledger", "Side bet"),
        "side bet won": language.label("ledger", "Winnings of a side bet"),
        "side bet lost": language.label("ledger", "Lost a side bet of {amount:chips}", amount=entry.moved),
        "won": language.label("ledger", "Winnings"),
        "lost": language.label("ledger", "Lost {amount:chips} of what was bet", amount=entry.moved),
        "returned": language.label("ledger", "Bet returned"),
        "voided": language.label("ledger", "Bet returned from a cancelled round"),
    }
    for feature in features.declared():
        reasons |= feature.ledger_reasons(language) if feature.ledger_reasons else {}
    return reasons.get(entry.reason, entry.reason)


ROUTES: Routes = {
    "ledger": partial(_on_page_turned, _show_latest),
    "received": partial(_on_page_turned, _show_received),
}

"""For admins: where a member's chips went, and what the admins have changed."""

from bot.casino import records
from bot.rules.chips import format_chips
from bot.storage import ledger, servers
from bot.storage.accounts import Account
from bot.view import text
from bot.view.text import Page
from cogs.ui.embeds import Message
from cogs.ui.gate import require_admin
from cogs.ui.paging import page_buttons, show_page
from cogs.ui.reply import Reply

_PAGE = 12
_REASONS = {
    "start": "starting chips",
    "returned": "stake returned",
    "voided": "stake returned from a void round",
    "give": "given",
    "take": "taken",
    "set": "wallet set",
    "import": "imported",
    "season": "new season",
}


async def show_ledger(reply: Reply, account: Account | None, page: int) -> None:
    db, window = reply.casino.db, (_PAGE + 1, page * _PAGE)
    if account:
        title = "Ledger"
        held = f"wallet {text.chips(account.balance)} · in play {text.chips(account.staked)}"
        heading = [f"{text.name(account.name)} · {held}", ""]
        lines = [_entry(entry) for entry in await db.read(ledger.entries, account.id, *window)]
    else:
        title, heading = "Changes by admins", []
        lines = [_change(change) for change in await db.read(servers.changes, reply.server_id, *window)]
    body = "\n".join([*heading, *(lines[:_PAGE] or ["Nothing yet."])])
    buttons = page_buttons(f"ledger:{account.id if account else 0}", page, more=len(lines) > _PAGE)
    await show_page(
        reply, Message(page=Page(title, body, f"Page {page + 1} · newest first"), buttons=buttons)
    )


async def on_ledger_click(reply: Reply, rest: str) -> None:
    require_admin(reply)
    account_id, page = map(int, rest.split(":"))
    account = await records.by_id(reply.casino, reply.server_id, account_id) if account_id else None
    await show_ledger(reply, account, page)


def _entry(entry: ledger.Entry) -> str:
    what = _REASONS.get(entry.reason, entry.reason)
    if entry.reason == "payment":
        what += f" {'from' if entry.amount > 0 else 'to'} {text.name(entry.other_name)}"
    if entry.admin_name:
        what += f" by {text.name(entry.admin_name)}"
    moved = (
        f"{text.signed(entry.amount)} {what}"
        if entry.amount
        else f"stake of {format_chips(entry.moved)} {what}"
    )
    where = f" · round {entry.round} in <#{entry.channel_id}>" if entry.round else ""
    return f"{text.countdown(entry.at)} {moved}{where}"


def _change(change: servers.AdminChange) -> str:
    admin = text.name(change.admin_name) if change.admin_name else "The host, or an erased member,"
    member = "" if change.member_name is None else f" · {text.name(change.member_name)}"
    return f"{text.countdown(change.at)} {admin} {change.summary}{member}"

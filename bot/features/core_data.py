"""What the core stores, declared as a feature declares its own."""

from collections.abc import Sequence
from typing import Any

from bot.accounts import Account
from bot.casino import admin_log, roles, servers, tombstones
from bot.db.database import Connection, Row, fetch_list
from bot.features.feature import NEWEST, Data, Erasure, Feature, Rows, expiring, pruning
from bot.rules.chips import Chips, as_number
from bot.runtime.clock import DAY
from bot.view.language import PLAIN_ENGLISH
from bot.view.notices import tell


async def _transfers(db: Connection, account_id: int, before: int, limit: int) -> Sequence[Row]:
    """The id, time, amount, what the wallet gained, and the reason. Newest first."""
    return await db.fetch(
        """
        SELECT id, at, amount,
            CASE WHEN source = 'wallet' THEN -amount WHEN target = 'wallet' THEN amount ELSE 0 END, reason
        FROM transfers WHERE account_id = $1 AND id < $2
        UNION ALL
        SELECT id, at, amount, amount, reason FROM transfers WHERE payee_id = $1 AND id < $2
        ORDER BY id DESC LIMIT $3
        """,
        account_id,
        before,
        limit,
    )


def staff_action(entry: admin_log.LogEntry) -> dict[str, Any]:
    return {"at": entry.at, "summary": tell(PLAIN_ENGLISH, entry.notice), "reason": entry.reason}


def _transfer(at: int, amount: Chips, gained: Chips, reason: str) -> dict[str, Any]:
    return {"at": at, "amount": as_number(amount), "wallet_change": as_number(gained), "reason": reason}


async def _export(db: Connection, account: Account) -> dict[str, Any]:
    reasons = await roles.reasons_of(db, account.id)
    # The ledger is read later, a page at a time. It must end at the balance that is read now.
    newest = await _transfers(db, account.id, NEWEST, 1)
    solo_tables = await fetch_list(
        db, "SELECT DISTINCT channel_id FROM tables WHERE owner_id = $1", account.id
    )
    calendar = (await servers.settings_of(db, account.server_id)).calendar
    return {
        "server_id": str(account.server_id),
        "name": account.name,
        "username": account.username,
        "balance": as_number(account.balance),
        "staked": as_number(account.staked),
        "buy_ins": as_number(account.held),
        "next_large_top_up_at": account.next_large_top_up_at,
        "kicked_until": account.kicked_until,
        "next_daily_at": account.next_daily_at,
        "next_top_up_at": account.next_top_up_at,
        "break_until": account.break_until,
        "last_payment_day": account.paid_until and calendar.day_of(account.paid_until - 1),
        "paid_that_day": as_number(account.paid),
        "last_receiving_day": account.received_until and calendar.day_of(account.received_until - 1),
        "received_that_day": as_number(account.received),
        "banned_until": account.banned_until,
        "left_server_at": account.left_at,
        "membership_checked_at": account.checked_at,
        "removed_from_boards_at": account.removed_at,
        "paid_counts_until": account.paid_until,
        "received_counts_until": account.received_until,
        "roles": [
            {
                "role_id": str(role_id),
                "until": until,
                "reasons": [each.code.partition(":")[0] for each in reasons if each.role_id == role_id],
            }
            for role_id, until in roles.ends(reasons).items()
        ],
        "solo_table_channels": sorted(map(str, solo_tables)),
        "staff_actions": [staff_action(entry) for entry in await admin_log.about(db, account.id)],
        "ledger": Rows(_transfers, account.id, newest[0][0] + 1 if newest else 0, _transfer),
    }


FEATURE = Feature(
    data=[
        Data("servers", by=None),  # a server's row is deleted as its erasure begins
        Data("jobs", by=None),  # a job's row is deleted when it ends
        Data("meta", by=None),
        Data("transfers", Erasure.ANONYMISED, "ledger"),
        Data("tables", Erasure.ANONYMISED, "solo_table_channels", "server_id"),
        Data("changes", Erasure.ANONYMISED, "staff_actions", "server_id"),
        Data("role_reasons", Erasure.BY_FORGET, "roles", "server_id"),
        Data("role_holders", Erasure.BY_FORGET, "roles", "server_id"),
        Data("crowd_clicks", by="server_id"),
        Data("tombstones", by="server_id"),
        Data("outbox", by="server_id"),
        Data("failed_deliveries", by="server_id"),
        Data("accounts", Erasure.ANONYMISED, "name", "server_id"),  # last, as the others are found through it
    ],
    export=_export,
    forget=roles.forget,
    chores=[pruning(tombstones.expire, 0), expiring("failed_deliveries", "at", 14 * DAY)],
    ledger_reasons=lambda language: {"start": language.label("ledger", "Starting amount")},
)

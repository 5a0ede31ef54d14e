"""What the rest of the bot must know of friendly tables."""

from typing import Any

from bot.accounts import NO_SERVER_IDLE_DAYS, Account
from bot.db.database import Connection, fetch_list
from bot.features.feature import Data, Erasure, Feature, pruning
from bot.features.friendly import funds, guests, resting
from bot.features.friendly.audit import audit
from bot.features.friendly.words import WORDING
from bot.rules.chips import as_number
from bot.runtime.clock import DAY


async def _export(db: Connection, account: Account) -> dict[str, Any]:
    rows = await db.fetch(
        """
        SELECT channel_id, balance + staked, net, restarts FROM friendly_stacks JOIN tables ON key = table_key
        WHERE account_id = $1 ORDER BY channel_id, friendly
        """,
        account.id,
    )
    opened = await fetch_list(
        db,
        "SELECT channel_id FROM friendly_tables JOIN tables ON key = table_key "
        "WHERE opener_id = $1 ORDER BY channel_id",
        account.id,
    )
    return {
        "friendly_tables": [
            {"channel_id": str(channel), "stack": as_number(stack), "net": as_number(net), "restarts": times}
            for channel, stack, net, times in rows
        ],
        "tables_opened_in_channels": [str(channel) for channel in opened],
    }


async def _export_guest(db: Connection, member_id: int) -> dict[str, Any]:
    channels = (await guests.tables_of(db, member_id)).values()
    return {"friendly_guest_in_channels": sorted(map(str, channels))}


async def _prune(db: Connection, before: int, limit: int) -> int:
    """A closed table's stacks are kept for a while, so that its standings can still be shown."""
    closed = await fetch_list(
        db,
        """
        DELETE FROM friendly_tables WHERE used_at < $1 AND table_key IN (
            SELECT table_key FROM friendly_tables JOIN tables ON key = table_key
            WHERE used_at < $1 AND snapshot IS NULL LIMIT $2
        ) RETURNING table_key
        """,
        before,
        limit,
    )
    for key in closed:
        await funds.delete(db, key)
    return len(closed)


FEATURE = Feature(
    wording=WORDING,
    data=[
        Data("friendly_stacks", Erasure.ANONYMISED, "friendly_tables"),
        Data("friendly_guests", Erasure.BY_FORGET, "friendly_guest_in_channels", "server_id"),
        Data("friendly_tables", Erasure.ANONYMISED, "tables_opened_in_channels", "server_id"),
    ],
    export=_export,
    export_member=_export_guest,
    forget_member=guests.forget,
    audit=audit,
    chores=[
        pruning(resting.forget_channels, 0),  # first, so that a closed table has an hour to leave memory
        pruning(resting.close_idle, NO_SERVER_IDLE_DAYS * DAY),
        pruning(_prune, DAY),
    ],
    funds=funds.FriendlyFunds.read,
)

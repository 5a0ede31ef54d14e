"""Each account's latest quests as they are stored, and the wait of a member who was erased."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from bot.accounts import NO_SERVER, Account
from bot.casino import tombstones
from bot.db import meta
from bot.db.database import Connection, placeholders, select
from bot.rules.chips import Chips


class QuestProgress(NamedTuple):
    account_id: int
    place: int
    """Which of the day's three it is."""
    ends_at: int
    code: str
    reached: int = 0
    paid: Chips = 0
    announced: int = 0

    @property
    def transfer_key(self) -> str:
        return f"quest:{self.account_id}:{self.ends_at}:{self.place}"


class QuestPlayer(NamedTuple):
    server_id: int
    member_id: int
    settings: str
    """The server's, as they are stored."""
    quests: list[QuestProgress]


_SAVE = f"""
    INSERT INTO quests ({", ".join(QuestProgress._fields)}) VALUES ($1, $2, $3, $4, $5, $6, $7)
    ON CONFLICT (account_id, place)
    DO UPDATE SET ends_at = $3, code = $4, reached = $5, paid = $6, announced = $7
"""


async def of(db: Connection, account_id: int) -> list[QuestProgress]:
    return await select(db, QuestProgress, "FROM quests WHERE account_id = $1 ORDER BY place", account_id)


async def lock_players(
    db: Connection, account_ids: Collection[int], now: int, *, round_ended: bool
) -> dict[int, QuestPlayer]:
    """Those of the accounts that can do quests: nothing counts during a ban or a break.

    A round's end reads only the first quest, which counts rounds, and any that waits to be announced.
    """
    wanted = "(place = 0 OR paid > 0 AND announced = 0)" if round_ended else "TRUE"
    at = f"${len(account_ids) + 1}"
    rows = await db.fetch(
        f"""
        SELECT locked.id, server_id, member_id, house, place, ends_at, code, reached, paid, announced
        FROM (
            SELECT id, server_id, member_id FROM accounts
            WHERE id IN ({placeholders(len(account_ids))}) AND member_id IS NOT NULL
                AND server_id <> {NO_SERVER} AND banned_until <= {at} AND break_until <= {at}
            ORDER BY id FOR UPDATE
        ) AS locked JOIN servers ON servers.id = server_id
        LEFT JOIN quests ON account_id = locked.id AND {wanted}
        """,
        *account_ids,
        now,
    )
    players: dict[int, QuestPlayer] = {}
    for account_id, server_id, member_id, settings, place, *quest in rows:
        if account_id not in players:
            players[account_id] = QuestPlayer(server_id, member_id, settings, [])
        if place is not None:
            players[account_id].quests.append(QuestProgress(account_id, place, *quest))
    return players


async def save(db: Connection, changed: Sequence[QuestProgress]) -> None:
    await db.execute_many(_SAVE, changed)


async def keep_wait(db: Connection, account: Account, now: int) -> None:
    """For an account that is being erased, so that its member is not paid twice for one day."""
    assert account.member_id is not None
    await db.execute(
        """
        INSERT INTO quest_waits (key, server_id, ends_at)
        SELECT CAST($1 AS TEXT), CAST($2 AS BIGINT), ends_at FROM quests
        WHERE account_id = $3 AND paid > 0 AND ends_at > $4 LIMIT 1
        ON CONFLICT (key) DO UPDATE SET ends_at = excluded.ends_at
        """,
        tombstones.key_of(await meta.get(db, "salt"), account.server_id, account.member_id),
        account.server_id,
        account.id,
        now,
    )


async def waits(db: Connection, members: Mapping[int, tuple[int, int]]) -> dict[int, int]:
    """By account, when its member's wait ends. `members` has each account's server id and member id."""
    if not members:
        return {}
    salt = await meta.get(db, "salt")
    by_key = {tombstones.key_of(salt, *member): account_id for account_id, member in members.items()}
    sql = f"SELECT key, ends_at FROM quest_waits WHERE key IN ({placeholders(len(by_key))})"
    return {by_key[key]: ends_at for key, ends_at in await db.fetch(sql, *by_key)}


async def audit(db: Connection) -> list[str]:
    """Each stored quest must match its payment in the ledger. A server being erased is skipped."""
    rows = await db.fetch(
        """
        SELECT quests.account_id, code FROM quests
        JOIN accounts ON accounts.id = quests.account_id
        LEFT JOIN transfers ON transfers.key = 'quest:' || quests.account_id || ':' || ends_at || ':' || place
        WHERE COALESCE(amount, 0) <> quests.paid
            AND accounts.server_id NOT IN (SELECT server_id FROM jobs WHERE kind = 'erase_server')
        ORDER BY quests.account_id, place
        """
    )
    return [f"account {key}: the ledger does not bear out its quest {code}" for key, code in rows]

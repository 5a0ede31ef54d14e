"""Counts what happens towards the quests and pays for them, each time in the transaction that stores it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from bot.casino import ledger
from bot.casino.settings import ServerSettings, StoredServer
from bot.db.database import Connection
from bot.features.quests import days, progress
from bot.features.quests.days import QuestTerms
from bot.features.quests.goals import Answer, Dealt
from bot.features.quests.progress import QuestPlayer, QuestProgress
from bot.features.records.grades import Decision
from bot.rules.cards import Card
from bot.table.state import Deal

FINISHED = "quest"
"""The code of the mark in a round's result."""


async def count_round(db: Connection, finished: Deal, now: int) -> list[tuple[int, str]]:
    """Returns a mark for each player who has finished a quest since their last result."""
    state, players = finished.state, finished.players
    openings: defaultdict[int, list[Card]] = defaultdict(list)
    for hand in state.hands:
        openings[hand.seat] += hand.cards[:1] if hand.from_split else hand.cards[:2]
    absent = {*state.gone, *(seat for seat, _ in finished.interrupted)}
    dealt = {
        players[seat - 1]: [Dealt(tuple(cards[:2]), state.dealer[0], len(players))]
        for seat, cards in openings.items()
        if seat not in absent
    }
    return [(account_id, FINISHED) for account_id in await _count(db, dealt, now, round_ended=True)]


async def count_decisions(db: Connection, decisions: Mapping[int, Sequence[Decision]], now: int) -> None:
    await _count(db, decisions, now)


async def count_answer(db: Connection, account_id: int, right: bool, now: int) -> None:
    await _count(db, {account_id: [Answer(right)]}, now)


async def _count(
    db: Connection, events: Mapping[int, Sequence[object]], now: int, *, round_ended: bool = False
) -> list[int]:
    """Returns the accounts that have a quest to announce."""
    if not events:
        return []
    players = await progress.lock_players(db, events, now, round_ended=round_ended)
    new = {
        account_id: (each.server_id, each.member_id)
        for account_id, each in players.items()
        if not each.quests and _terms(each.settings).reward
    }
    waits = await progress.waits(db, new)

    def changes(players: Mapping[int, QuestPlayer]) -> Iterator[tuple[QuestProgress, QuestProgress]]:
        """Each quest that must be stored, before the events and after them."""
        for account_id, player in players.items():
            terms = _terms(player.settings)
            if not terms.reward:
                continue
            for before in days.today(terms, account_id, player.quests, waits.get(account_id, 0), now):
                quest = days.after(before, events[account_id], terms.reward)
                if round_ended and quest.paid and not quest.announced:
                    quest = quest._replace(announced=1)
                if quest not in player.quests:
                    yield before, quest

    changed = list(changes(players))
    if not changed:
        return []
    if db.dialect == "postgres":  # a read that waited for its locks shows the quests as they were before
        changed = list(changes(await progress.lock_players(db, players, now, round_ended=round_ended)))
    await progress.save(db, [quest for _, quest in changed])
    payments = []
    for before, quest in changed:
        payments += ledger.minting(quest.transfer_key, quest.account_id, quest.paid - before.paid, "quest")
    if payments:
        await ledger.post(db, payments, now)
    return sorted({quest.account_id for before, quest in changed if quest.announced != before.announced})


@lru_cache(maxsize=1024)  # every round needs them
def _terms(stored_settings: str) -> QuestTerms:
    return QuestTerms.of(ServerSettings.from_stored(StoredServer(stored_settings)))

"""The transactions that take a tournament from one state to the next. Each can be repeated safely."""

import json
from collections.abc import Sequence
from typing import TypeAlias

from bot.casino import roles, standings
from bot.casino.settings import ServerSettings
from bot.db.database import Connection, Work
from bot.features.tournaments import downtime, entrants, payments, pools, tournaments
from bot.features.tournaments.tournaments import Outcome, State, Tournament
from bot.live import tables
from bot.notices import Notice
from bot.rules.tournament import FEWEST_ENTRANTS, percentages, share_pool, tournament_options

WinHook: TypeAlias = Work[[Tournament, Sequence[int], int], None]
"""Runs once, in the transaction that settles a tournament, with the accounts in first place and the time."""

_USUAL_LEADERS = 16
PINGS_A_MESSAGE = 50  # a mention takes 24 of a message's 2,000 characters


async def start(
    db: Connection, known: Tournament, settings: ServerSettings, now: int, *, unexpected: bool = False
) -> None:
    """`unexpected` is for an early start that some entrant has not agreed to."""
    tournament = await tournaments.load(db, known.server_id, known.id, lock=True)
    if tournament.state is not State.WAITING:
        return
    seats = await entrants.count(db, tournament.id) if tournament.live else 1
    if tournament.live and seats < FEWEST_ENTRANTS:
        await tournaments.save(db, tournament._replace(state=State.CLOSING, outcome="too_few"))
        return
    late = tournament.live and tournament.is_due(now - downtime.LONG_SECONDS)
    await begin_play(db, tournament._replace(disrupted=int(unexpected or late)), settings, seats, now)
    await tournaments.queue(db, tournament, "tournament", now)
    ids = await entrants.ids(db, tournament.id)
    for at in range(0, len(ids), PINGS_A_MESSAGE):
        some = ids[at : at + PINGS_A_MESSAGE]
        await tournaments.queue(db, tournament, "tournament_start", now, first=some[0], last=some[-1])


async def begin_play(
    db: Connection, tournament: Tournament, settings: ServerSettings, seats: int, now: int
) -> Tournament:
    """Fix the rules. An open tournament gets its whole time, however late it starts."""
    usual = settings.options(tournament.channel_id, tournament.parent_id)
    options = tournament_options(usual, seats, crowd=tournament.format == "crowd")
    tournament = tournament._replace(
        state=State.RUNNING,
        due_at=None if tournament.live else now + tournament.length(),
        rules=json.dumps(options.as_dict()),
        playable_at=now,
    )
    await tournaments.save(db, tournament)
    return tournament


async def close(db: Connection, known: Tournament, outcome: Outcome | None = None) -> None:
    """Stop the bets. With no `outcome`, the stacks will decide it. One that is decided already stays."""
    tournament = await tournaments.load(db, known.server_id, known.id, lock=True)
    if tournament.outcome is None:
        await tournaments.save(db, tournament._replace(state=State.CLOSING, outcome=outcome))


async def settle(
    db: Connection, known: Tournament, settings: ServerSettings, hooks: Sequence[WinHook], now: int
) -> bool:
    """Decide who gets what, and begin the job that pays it. False while one of its tables is open."""
    tournament = await tournaments.load(db, known.server_id, known.id, lock=True)
    if tournament.state is not State.CLOSING or await tables.of_tournament(db, tournament.id, only_open=True):
        return False
    if tournament.outcome is None:
        champions = await _share_out(db, tournament, now)
        tournament = tournament._replace(outcome="won" if champions else "unplayed")
        if champions and payments.binds(tournament):
            await payments.count_result(db, tournament, settings, now)
        if tournament.role_id:
            cause = Notice(roles.TOURNAMENT, {"channel": tournament.channel_id, "at": now})
            for account_id in champions:
                grant = roles.Grant(tournament.server_id, account_id, tournament.role_id)
                await roles.add_reason(db, grant, roles.TOURNAMENT, now, cause)
        for hook in hooks if champions else ():
            await hook(db, tournament, champions, now)
    await pools.begin_paying(db, tournament, now)
    return True


async def _share_out(db: Connection, tournament: Tournament, now: int) -> list[int]:
    """Store the refunds and the winners' shares. Returns the accounts in first place."""
    played_every_round = f"rounds >= {tournament.rounds:d}"
    cut_short = tournament.live and not await entrants.count(db, tournament.id, played_every_round)
    if tournament.disrupted or cut_short:
        sql = "UPDATE entrants SET refunded = 1 WHERE tournament_id = $1 AND score IS NULL"
        await db.execute(sql, tournament.id)
    await entrants.save_bars(db, tournament.id, now)
    count = await entrants.count(db, tournament.id, "refunded = 0")
    board = entrants.board(tournament.id, now)
    leaders = await standings.page(db, board, tournament.server_id, _USUAL_LEADERS)
    if len(leaders) == _USUAL_LEADERS and leaders[-1].rank <= len(percentages(count)):  # a very wide tie
        leaders = await standings.page(db, board, tournament.server_id, count)
    shares = share_pool(tournament.pool(count), count, [place.score for place in leaders]) if leaders else []
    won = [(place.account_id, share) for place, share in zip(leaders, shares, strict=False)]
    await entrants.save_shares(db, tournament.id, won)
    return [account_id for account_id, share in won if share.place == 1]

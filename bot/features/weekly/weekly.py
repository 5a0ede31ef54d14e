"""The week's winners: one post a week, and a role for the champion.

A server has one item waiting in the outbox for its week's end. The transaction that removes it queues the
post, the role's move and the next week's item, so each week is decided once, however late.
"""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from babel.dates import format_date

from bot.casino import accounts, admin_log, outbox, servers, standings
from bot.casino.admin_log import AdminAction
from bot.casino.calendar import Calendar
from bot.casino.delivery import Kind, NotNowError, Post
from bot.casino.outbox import Item
from bot.casino.roles import RoleOutcome
from bot.casino.settings import ServerSettings
from bot.casino.standings import Place
from bot.db.database import Connection
from bot.features.core import Core, UseCases
from bot.features.learning import attempts
from bot.features.learning.challenges import GRACE_SECONDS
from bot.features.records import grades
from bot.features.weekly import weeks
from bot.features.weekly.post import winners_page
from bot.live import totals
from bot.notices import Notice
from bot.runtime.clock import HOUR
from bot.view.language import Language
from bot.view.notices import tell

MOST_NAMED = 20
"""On each board, ties included."""
_TRIES_FOR_GRADES = 6  # about 80 minutes
_FIRST_TO_MONDAY = Calendar("Pacific/Kiritimati")
_POST, _ROLE_NOT_GIVEN = "week_winners", "champion_role_not_given"

_Podiums = Mapping[str, list[Place]]


class Weekly(UseCases):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        core.outbox.add_kind(weeks.WEEK_END, Kind(self._end_week, self._on_given_up))
        core.outbox.add_message_kind(_POST, self._post)
        core.outbox.add_message_kind(_ROLE_NOT_GIVEN, _post_notice)
        core.roles.on_outcome(weeks.ROLE_CAUSE, self._on_role_outcome)

    async def set_up(self, action: AdminAction, channel_id: int | None, role_id: int | None) -> None:
        """With no channel, the posts stop. The present champions get a new role at once, and lose the old."""
        server_id, now = action.server_id, self._clock.seconds()
        notice = Notice.of("log_weekly", channel=channel_id) if channel_id else Notice.of("log_weekly_off")
        if role_id:
            notice = Notice.of("log_weekly_role", channel=channel_id, role=role_id)

        async def work(db: Connection) -> None:
            before = ServerSettings.from_stored(await servers.lock(db, server_id))
            await admin_log.record(db, action, notice, now)
            after = replace(before, weekly_channel=channel_id, weekly_role=role_id)
            await servers.save(db, server_id, after.to_stored())
            champions = [grant.account_id for grant in await weeks.champions(db, server_id)]
            await weeks.move_role(db, server_id, role_id, champions, now)
            if channel_id and not await weeks.is_scheduled(db, server_id):
                await self._schedule(db, server_id, after.calendar.week_of(now), now)

        await self._settings.write(server_id, work)

    async def _schedule(self, db: Connection, server_id: int, week: int, now: int) -> None:
        """The time zone may change, so the item is due hourly once the week is over anywhere on Earth."""
        end = self._settings[server_id].calendar.start_of_week(week + 1)
        due_at = max(_FIRST_TO_MONDAY.start_of_week(week + 1), min(end, now + HOUR), now)
        # The item's target is the server, so that a channel which refuses posts does not delay the next week.
        what = Notice(weeks.WEEK_END, {"week": week})
        await outbox.add(db, server_id, server_id, what, due_at, key=weeks.WEEK_END)

    async def _end_week(self, item: Item) -> None:
        server_id, week, settings = item.server_id, item.values["week"], self._settings[item.server_id]
        end, now = settings.calendar.start_of_week(week + 1), self._clock.seconds()
        podiums = await self._podiums(item, end) if now >= end and settings.weekly_channel else None

        async def work(db: Connection) -> None:
            latest = ServerSettings.from_stored(await servers.lock(db, server_id))
            if not await outbox.remove(db, item) or not latest.weekly_channel:
                return
            if podiums and any(podiums.values()):
                kept = {
                    by: [(p.account_id, p.rank, p.score) for p in places] for by, places in podiums.items()
                }
                what = Notice(_POST, {"week": week, "podiums": kept, "skill_unit": totals.SKILL_UNIT})
                await outbox.add(db, server_id, latest.weekly_channel, what, now)
                champions = [place.account_id for place in _champions(podiums)]
                await weeks.move_role(db, server_id, latest.weekly_role, champions, now)
            await self._schedule(db, server_id, week if podiums is None else week + 1, now)

        await self._db.write(work)

    async def _on_given_up(self, db: Connection, item: Item, _: int | None) -> None:
        """Skip a week whose item kept failing. `_end_week` removes any other item before this can run."""
        await self._schedule(db, item.server_id, item.values["week"] + 1, self._clock.seconds())

    async def _podiums(self, item: Item, end: int) -> _Podiums:
        """In the order in which they decide the champion. Profit is last, as it grows with the bets."""
        server_id, week, now = item.server_id, item.values["week"], self._clock.seconds()
        if item.tries < _TRIES_FOR_GRADES and await self._db.read(
            grades.server_awaits_grades, server_id, end
        ):
            raise NotNowError("the week's last rounds are still being graded")
        sunday, in_grace = self._settings[server_id].calendar.day_of(end - 1), now < end + GRACE_SECONDS
        if in_grace and await self._db.read(attempts.any_unfinished, server_id, sunday):
            raise NotNowError("the week's last challenge can still be finished")
        profit = totals.board("net", week)
        boards = {
            "skill": totals.board("skill", week),
            "challenge": attempts.board(week),
            "profit": profit._replace(where=f"{profit.where} AND rounds >= {totals.MIN_ROUNDS}"),
        }
        podiums = {}
        for by, board in boards.items():
            eligible = standings.without_banned(board, now)
            places = await self._core.presence.top(eligible, server_id, most=MOST_NAMED, tries=item.tries)
            podiums[by] = [place for place in places if by == "skill" or place.score > 0]
        return podiums

    async def _post(self, item: Item, language: Language) -> Post | None:
        kept, calendar = item.values["podiums"], self._settings[item.server_id].calendar
        known = await self._db.read(accounts.by_id, {key for rows in kept.values() for key, _, _ in rows})
        skill_unit = item.values.get("skill_unit", totals.MILLIONTHS)  # a post that 2.0 queued has none
        podiums = {}
        for by, rows in kept.items():
            scale = totals.SKILL_UNIT // skill_unit if by == "skill" else 1
            podiums[by] = [
                Place(rank, score * scale, who.member_id, who.name, who.username, key, who.checked_at)
                for key, rank, score in rows
                if (who := known.get(key)) and who.member_id  # skips members erased since
            ]
        if not any(podiums.values()):
            return None
        decider = next(by for by, rows in kept.items() if rows)
        week, zone = item.values["week"], calendar.zone
        first, last = (
            format_date(datetime.fromtimestamp(at, zone).date(), "long", language.locale)
            for at in (calendar.start_of_week(week), calendar.start_of_week(week + 1) - 1)
        )
        champions = _champions({decider: podiums[decider]})
        return Post(page=winners_page(language, (first, last), podiums, champions))

    async def _on_role_outcome(self, db: Connection, outcome: RoleOutcome) -> None:
        server_id, _, role_id = outcome.grant
        channel_id = self._settings[server_id].weekly_channel
        if not outcome.given and channel_id and outcome.grant in await weeks.champions(db, server_id):
            what, now = Notice.of("champion_role_not_given", role=role_id), self._clock.seconds()
            await outbox.add(db, server_id, channel_id, what, now, key=_ROLE_NOT_GIVEN)


def _champions(podiums: _Podiums) -> list[Place]:
    """Those in first place on the first board that has anybody."""
    return [place for place in next(filter(None, podiums.values()), []) if place.rank == 1]


async def _post_notice(item: Item, language: Language) -> Post:
    return Post(tell(language, Notice(item.kind, item.values)))

"""What a channel is told of its tournament: the standings, the start, the result and a role not given."""

from bot.accounts import Account, Member
from bot.casino import accounts, outbox, roles, standings
from bot.casino.delivery import Post
from bot.casino.outbox import Item
from bot.db.database import Connection
from bot.features.core import Core, UseCases
from bot.features.pictures import picture_or_none
from bot.features.tournaments import entrants, pages, payments, steps, tournaments
from bot.features.tournaments.pages import Standings
from bot.features.tournaments.podium import draw_podium
from bot.features.tournaments.tournaments import State, Tournament
from bot.notices import Notice
from bot.view.language import Language
from bot.view.text import Button

PLACES_SHOWN = 10


class Posts(UseCases):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        core.outbox.add_message_kind("tournament", self._edit, _keep_message)
        core.outbox.add_message_kind("tournament_start", self._start)
        core.outbox.add_message_kind("tournament_result", self._result)
        core.roles.on_outcome(roles.TOURNAMENT, _on_role_outcome)

    async def standings(self, server_id: int, key: int, viewer: Member | None = None) -> Standings:
        settings, board = self._settings[server_id], entrants.board(key, self._clock.seconds())

        async def work(db: Connection) -> Standings:
            tournament = await tournaments.load(db, server_id, key)
            places = await standings.page(db, board, server_id, PLACES_SHOWN)
            first = await entrants.first(db, key, PLACES_SHOWN) if tournament.live else []
            named = await accounts.by_id(db, [tournament.creator_id, *(each.account_id for each in first)])
            account = await accounts.find(db, server_id, viewer.id) if viewer else None
            ranked = await entrants.among(db, key, [place.account_id for place in places])
            winners = await entrants.winners(db, key, PLACES_SHOWN + 1) if tournament.outcome == "won" else []
            least = winners[-1].score if winners else 0
            return Standings(
                tournament,
                creator=named[tournament.creator_id].name,
                entrants=await entrants.count(db, key),
                field=[named[each.account_id] for each in first],
                places=places,
                rounds={each.account_id: each.rounds for each in ranked},
                most_entrants=payments.most_entrants(tournament, settings) if tournament.live else 0,
                winners=winners,
                barred=await entrants.barred(db, key, least, PLACES_SHOWN) if tournament.outcome else [],
                refunded=await entrants.count(db, key, "refunded = 1") if tournament.outcome else 0,
                own=await standings.own_place(db, board, server_id, account.id) if account else None,
            )

        return await self._db.read(work)

    async def message(self, server_id: int, key: int, language: Language) -> Post:
        """The tournament's own message, as it stands."""
        found = await self.standings(server_id, key)
        page = pages.standings_page(language, found)
        return Post(
            page=page, buttons=buttons_for(language, found.tournament), edits=found.tournament.message_id
        )

    async def _edit(self, item: Item, language: Language) -> Post:
        return await self.message(item.server_id, item.values["tournament"], language)

    async def _start(self, item: Item, language: Language) -> Post | None:
        tournament, called = await self._db.read(_called, item)
        may_bet = (e for e in called if max(e.break_until, e.banned_until) <= self._clock.seconds())
        members = tuple(each.member_id for each in may_bet if each.member_id)
        if tournament.state is not State.RUNNING or not members:
            return None
        players = language.listed(f"<@{member_id}>" for member_id in members)
        if item.values.get("resumed"):
            call = language.say("🏁 {players}: I am back, and the tournament goes on.", players=players)
        elif tournament.live:
            call = language.say("🏁 {players}: the tournament has started. Place your bets!", players=players)
        else:
            call = language.say(
                "🏁 {players}: the tournament has started, and ends {at:countdown}.",
                players=players,
                at=tournament.due_at,
            )
        buttons = [] if tournament.live else [[play_button(language, tournament)]]
        return Post(call, buttons=buttons, mentions=members)

    async def _result(self, item: Item, language: Language) -> Post | None:
        found, picture = await self.standings(item.server_id, item.values["tournament"]), None
        if not found.entrants:  # the tournament's own message already shows the outcome
            return None
        if found.winners and self._settings[item.server_id].pictures:
            podium = (draw_podium, found.tournament.name, found.winners, language.plain)
            drawing = self._core.slow_worker.run(item.server_id, self._core.setup.draw, *podium)
            picture = await picture_or_none(drawing, "a podium", item.server_id)
        champions = tuple(each.member_id for each in found.winners if each.place == 1 and each.member_id)
        players = language.listed(f"<@{member_id}>" for member_id in champions)
        cheer = language.say("🏆 Congratulations, {players}!", players=players) if champions else None
        return Post(cheer, pages.result_page(language, found), picture=picture, mentions=champions)


async def _called(db: Connection, item: Item) -> tuple[Tournament, list[Account]]:
    """The entrants whom the item pings: those from its `first` to its `last`, or else the earliest."""
    tournament = await tournaments.load(db, item.server_id, item.values["tournament"])
    found = await entrants.first(db, tournament.id, steps.PINGS_A_MESSAGE, item.values.get("first", 1) - 1)
    ids = [each.account_id for each in found if each.id <= item.values.get("last", each.id)]
    named = await accounts.by_id(db, ids)
    return tournament, [named[key] for key in ids]


async def _keep_message(db: Connection, item: Item, message_id: int | None) -> None:
    if message_id:
        await tournaments.set_message(db, item.values["tournament"], message_id)


async def _on_role_outcome(db: Connection, outcome: roles.RoleOutcome) -> None:
    if not outcome.given:
        server_id, account_id, role_id = outcome.grant
        notice, at = Notice.of("prize_role_not_given", role=role_id), outcome.values["at"]
        await outbox.add_mention(db, server_id, outcome.values["channel"], account_id, notice, at)


def buttons_for(language: Language, tournament: Tournament) -> list[list[Button]]:
    if not tournament.takes_entries:
        return []
    route = f"cc:tournament:{tournament.id}"
    row = [
        Button(language.label("button", "Enter"), f"{route}:enter", "success"),
        Button(language.label("button", "Withdraw"), f"{route}:withdraw"),
    ]
    if tournament.live:
        if tournament.announced:
            row.append(Button(language.label("button", "Ready"), f"{route}:ready"))
        row.append(Button(language.label("button", "Start"), f"{route}:start", "primary"))
    elif tournament.state is State.RUNNING:
        row.append(play_button(language, tournament))
    return [row]


def play_button(language: Language, tournament: Tournament) -> Button:
    return Button(language.label("button", "Play"), f"cc:tournament:{tournament.id}:play", "primary")

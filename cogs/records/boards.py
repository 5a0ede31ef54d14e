"""The leaderboards' pages."""

from collections.abc import Sequence
from typing import cast

from bot.features.board_words import places_line, score_words
from bot.features.records.records import BOARD_PAGE, By, Leaderboard, Period, Ranking, Records
from bot.live.totals import MIN_DECISIONS, MIN_ROUNDS
from bot.view.language import Language
from bot.view.text import Page
from cogs.ui.paging import Position, paged
from cogs.ui.reply import Reply


async def show_board(reply: Reply, ranking: Ranking, position: Position, *, as_copy: bool = False) -> None:
    """A copy is private, for a member who pages through somebody else's board."""
    clicked = reply.interaction.message
    private = as_copy or (clicked is not None and clicked.flags.ephemeral)
    language = reply.language if private else reply.shared_language
    board = await reply.use(Records).leaderboard(reply.member, ranking, position.page)
    lines = [places_line(language, board.by, place) for place in board.places]
    notes = _notes(language, ranking, board)
    if board.places or board.own:  # an empty board says that nobody is on it
        notes.insert(0, _own_place(language, reply.member.name, ranking, board))

    def lay_out(some: Sequence[str]) -> Page:
        sections = [some or [_nobody(language, ranking)], notes]
        body = "\n\n".join("\n".join(section) for section in sections if section)
        return Page(_title(language, ranking), body, _about(language, ranking, board))

    owner = await reply.services.accounts.find(reply.member) or reply.member  # looking opens no account
    route = f"board:{owner.id}:{ranking.by}:{ranking.period}:{ranking.season}"
    message = paged(language, route, position, lines, BOARD_PAGE, lay_out)
    await (reply.send(message, private=True) if as_copy else reply.show(message))


async def on_board_click(reply: Reply, rest: str) -> None:
    owner, by, period, season, page = rest.split(":")
    account = await reply.services.accounts.find(reply.member)
    is_owner = int(owner) in {reply.member.id, account and account.id}
    ranking = Ranking(cast(By, by), cast(Period, period), int(season))
    await show_board(reply, ranking, Position.read(page), as_copy=not is_owner)


def _title(language: Language, ranking: Ranking) -> str:
    if ranking.season:
        return language.say("Leaderboard · season {season}", season=ranking.season)
    # The same words as the command's choices, so that a board says how to ask for it.
    choices: list[str] = [ranking.by] if ranking.by == "chips" else [ranking.by, ranking.period]
    if ranking.period == "this season":
        choices = [ranking.period]
    return " · ".join([language.say("Leaderboard"), *(language.label("command", each) for each in choices)])


def _about(language: Language, ranking: Ranking, board: Leaderboard) -> str:
    if board.by == "bets won":
        return language.say(
            "Winning your bet is +1, whatever its size. Side bets do not count. Rounds needed: {rounds}.",
            rounds=MIN_ROUNDS,
        )
    if ranking.season:
        return language.say("What everyone had when the season ended.")
    match ranking.by:
        case "chips":
            return language.say("What everyone has now, bets on the table included.")
        case "profit":
            return language.say("Winnings minus losses. Gifts and daily chips do not count.")
        case "biggest win":
            return language.say("The most won in one round.")
        case "streak":
            return language.say("The most rounds won in a row.")
        case "challenge":
            return language.say("Right answers in the daily challenge, added up.")
        case "skill":
            return language.say(
                "What mistakes and hints cost per move: lower is better, and more moves help. "
                "Moves needed without a hint: {moves}.",
                moves=MIN_DECISIONS,
            )


def _nobody(language: Language, ranking: Ranking) -> str:
    if ranking.season:
        return language.say("Nobody is on this board.")
    if ranking.period == "last week":
        return language.say("Nobody was on this board last week.")
    if ranking.by == "challenge":
        return language.say("Nobody is here yet. Try today's `/challenge`.")
    return language.say("Nobody is here yet. `/blackjack` opens a table.")


def _notes(language: Language, ranking: Ranking, board: Leaderboard) -> list[str]:
    if board.being_graded:
        return [language.say("The latest rounds are still being graded. Look again in a minute.")]
    if ranking.by == "chips" and ranking.period in {"this week", "last week"}:
        return [language.say("Chips are not ranked by week. For a week's winners, leave out `by`.")]
    return []


def _own_place(language: Language, name: str, ranking: Ranking, board: Leaderboard) -> str:
    if board.own is None and (ranking.season or ranking.period == "last week"):
        return language.say("{member:name} is not on this board.", member=name)
    if board.own is None:
        return language.say("{member:name} is not on this board yet.", member=name)
    rank, score = board.own
    place = language.say("{member:name} is **#{rank}**", member=name, rank=rank)
    return f"{place} · {score_words(language, board.by, score)}"

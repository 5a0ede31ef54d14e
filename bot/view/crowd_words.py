"""A crowd in words: the lines of its table, which do not grow with it, and each player's own note."""

from collections.abc import Iterator, Sequence

from bot.rules.hand import Hand, Outcome
from bot.table.state import Stage
from bot.table.view import CrowdView, Group, SeatView, TableView
from bot.view.hand_words import holding, points, won_or_lost
from bot.view.language import Language
from bot.view.text import MEDALS, shortened

_MOST_GROUPS = 5
_MOST_CARDS = 5  # more would wrap a line on a phone
_NAME_LENGTH = 12
_MARKS = {
    Outcome.BLACKJACK: "🏆",
    Outcome.EVEN_MONEY: "🏆",
    Outcome.WIN: "🏆",
    Outcome.CHARLIE: "⭐",
    Outcome.PUSH: "🤝",
    Outcome.LOSE: "❌",
    Outcome.BUST: "💥",
    Outcome.SURRENDER: "🏳️",
}


def crowd_lines(view: TableView, crowd: CrowdView, language: Language) -> Iterator[str]:
    """What stands between the dealer and the prompt."""
    stage = view.decision_id.stage
    if crowd.players:
        shared = holding(language, crowd.cards)
        yield f"{language.say('**Everyone** {hand}', hand=shared)} · {_heads(language, crowd.players)}"
        if crowd.step or view.result:
            yield from _groups(language, crowd.groups)
        if crowd.insured:
            yield f"🛡️ {language.action('insure')} · {_heads(language, crowd.insured)}"
    elif stage is Stage.BETS:
        yield language.say("**Crowd**: everyone gets the same cards, and plays them their own way.")
    if view.result:
        yield from _result(crowd, language)
    if stage is Stage.BETS and crowd.bettors:
        yield language.say("✅ Bets placed: **{count}**", count=crowd.bettors)
    elif stage is Stage.TURNS and not crowd.step:
        yield language.say("Beat the dealer without going over 21.")
        yield language.say("**Hit** takes a card. **Stand** stops.")
    if stage in {Stage.OFFERS, Stage.TURNS}:
        yield language.say("⏳ Yet to move: **{count}**", count=crowd.waiting)


def own_note(view: TableView, seat: SeatView, language: Language) -> str:
    """Two lines, since a note that changed its height would move the table. Empty with no bet or hand."""
    player, label = seat.player, language.label
    wallet = f"💰\xa0{language.chips(seat.wallet)}"
    if player.bet:
        placed = language.say("✅ Your bet of **{bet:chips}** is placed.", bet=player.bet)
        beside = sum(stake for _, stake in seat.side_stakes)
        return f"{placed}\n{wallet}" + (f" · ✨\xa0{language.chips(beside)}" if beside else "")
    if not player.hands:
        return ""
    stake = label("hand", "bet {bet:chips}", bet=seat.stake or sum(hand.stake for hand in player.hands))
    hands = _hands(language, player.hands, 0 if player.asked else player.active)
    if view.result:
        status = won_or_lost(language, seat.net) if seat.net else label("hand", "tie")
    elif seat.chosen:
        status = f"✅ **{language.action(seat.chosen.action)}**"
    elif seat.legal:
        status = language.say("👉 **Your move**")
    else:
        status = language.say("Wait for the others")
    applies = {
        "🎉": any(bet.net > 0 for bet in player.side_bets),
        "🛡️": player.insurance,
        "⏰": seat.interrupted == "timeout",
        "🏅": view.result and seat.earned,
    }
    marks = "".join(mark for mark in applies if applies[mark])
    return f"{hands} · {stake}\n{status} · {wallet} {marks}".rstrip()


def _groups(language: Language, groups: Sequence[Group]) -> Iterator[str]:
    """The largest, and before them those that are still deciding."""
    groups = sorted(groups, key=lambda group: group.active is None)
    shown = groups if len(groups) <= _MOST_GROUPS else groups[: _MOST_GROUPS - 1]
    for group in shown:
        mark = "└" if group.active is None else "👉"
        yield f"{mark} {_hands(language, group.hands, group.active)} · {_heads(language, group.holders)}"
    if others := sum(group.holders for group in groups[len(shown) :]):
        yield f"└ {language.say('Other hands')} · {_heads(language, others)}"


def _hands(language: Language, hands: Sequence[Hand], active: int | None) -> str:
    """On one line. After a split, only the hand being played shows its cards."""
    parts = []
    for place, hand in enumerate(hands):
        words = points(language, hand.cards, from_split=hand.from_split, final=place != active)
        if (len(hands) == 1 or place == active) and len(hand.cards) + len(hands) - 1 <= _MOST_CARDS:
            words = f"{language.cards(hand.cards)} {words}"
        if hand.doubled and len(hands) <= 2:
            words += " ×2"
        parts.append(f"{words} {_MARKS[hand.outcome]}" if hand.outcome else words)
    return " / ".join(parts)


def _result(crowd: CrowdView, language: Language) -> Iterator[str]:
    if crowd.opening:
        shares = (f"{language.action(move)}\xa0{language.number(count)}" for move, count in crowd.opening)
        yield language.say("**First move:** {shares}", shares=" · ".join(shares))
    if crowd.best:
        yield language.say(
            "🎯 Best was **{move:action}**. Found by: **{count}**", move=crowd.best, count=crowd.found_best
        )
    for medal, (name, net) in zip(MEDALS.values(), crowd.wins, strict=False):
        short = shortened(name, _NAME_LENGTH)
        yield f"{medal} {language.format_field(short, 'name')} {language.chips(net, signed=True)}"
    yield language.say("All of you against the house: **{net:signed}**", net=crowd.net)


def _heads(language: Language, count: int) -> str:
    return f"👥\xa0{language.number(count)}"

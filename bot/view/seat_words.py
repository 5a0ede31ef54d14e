"""The players' lines at a table: who, cards, total, and stake or result.

A small table has room for words. At a crowded one each player has one line, so marks stand for the words,
and wallets, long names and, in a result, cards give way. A player's remarks are in full behind More….
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from bot.notices import Notice
from bot.rules.chips import CHIP, Chips
from bot.rules.hand import Hand, Outcome
from bot.rules.tournament import MIN_BET
from bot.table.state import Stage
from bot.table.view import SeatView, TableView
from bot.view.hand_words import points, won_or_lost
from bot.view.language import Language
from bot.view.notices import WORDING, tell
from bot.view.side_bet_words import side_bet_line, side_bet_name

_CROWD = 3  # a player with side bets or insurance counts twice
_MOST_LINES = 7
_LINE_PX = 272  # of an embed, on a phone that is 390 px wide
_NAME_PX, _SHORTEST_NAME_PX = 112, 72
_EMOJI_PX = 22
_ONE_PICTURE = re.compile(r"<a?:\w+:\d+>|(?:10|[2-9AJQK])[♠♥♦♣]\ufe0e ?|\?\?")
_SPACED_MARK = re.compile("(?: ·)? (🪙|💰|🎉|🛡️)\xa0")  # a line that would wrap loses the dot and the gap
_OUTCOME_MARKS = {Outcome.BUST: "💥", Outcome.SURRENDER: "🏳️", Outcome.CHARLIE: "⭐"}


class Remark(NamedTuple):
    mark: str
    """What stands for the words at a crowded table. It may be empty."""
    words: str


class SeatWords:
    def __init__(self, view: TableView, language: Language) -> None:
        self._view, self._language = view, language
        self._betting = view.decision_id.stage is Stage.BETS
        self._settled = view.result is not None and not view.dealer_drawing
        shown = [seat for seat in view.seats if seat.player.hands or (self._betting and seat.seated)]
        # Newcomers may have the seats of players who left, whose results then give way.
        self._seats = shown if len(shown) <= _MOST_LINES else [seat for seat in shown if seat.seated]
        side_bettors = sum(
            bool(s.side_stakes or s.player.side_bets or s.player.insurance) for s in self._seats
        )
        self._crowded = len(self._seats) + side_bettors >= _CROWD

    def lines(self) -> Iterator[str]:
        for seat in self._seats:
            facts, end = self._facts(seat, cards=True), self._wallet(seat)
            if not (self._view.tournament or self._fits(seat, facts[0] + end, _NAME_PX)):
                end = ""
            # Above a result's picture there is no room for a line to wrap.
            too_long = self._settled and not self._fits(seat, facts[0] + end, _SHORTEST_NAME_PX)
            first, *others = self._facts(seat, cards=False) if too_long else facts
            mark = "👉 " if seat.player.asked or seat.player.active == 0 else ""
            rest = first + end
            if not (self._settled or self._fits(seat, mark + rest, _SHORTEST_NAME_PX)):
                rest = _SPACED_MARK.sub(r" \1", rest)
            yield mark + self._name(seat, self._room_for_name(seat, mark + rest)) + rest
            yield from others
            if not self._crowded and (remarks := self.remarks(seat, extras=self._settled)):
                yield "└ " + " · ".join(remark.words for remark in remarks)

    def remarks(self, seat: SeatView, *, extras: bool = True) -> list[Remark]:
        """Whatever else there is to say of a player's round. `extras` are side bets and insurance."""
        language, player, remarks = self._language, seat.player, []
        if extras:
            remarks += [Remark("", side_bet_line(language, bet)) for bet in player.side_bets]
            if (insurance := player.insurance) and insurance.net:
                words = language.label("hand", "insurance {bet:chips}", bet=insurance.stake)
                remarks.append(Remark("", f"{words}: {won_or_lost(language, insurance.net)}"))
        if self._settled:
            # A feature words each of its codes as the notice `earned:CODE`.
            earned = [code for code in (f"earned:{each}" for each in seat.earned) if code in WORDING]
            remarks += [Remark("🏅", f"🏅 **{tell(language, Notice(code, {}))}**") for code in earned]
        if seat.interrupted == "timeout":
            remarks.append(Remark("⏰", language.label("hand", "ran out of time, so took no more cards")))
        elif seat.interrupted == "closed":
            remarks.append(Remark("", language.label("hand", "took no more cards, as the table closed")))
        return remarks + self._seat_remarks(seat)

    def _seat_remarks(self, seat: SeatView) -> list[Remark]:
        view, language = self._view, self._language
        if seat.interrupted == "kicked":
            return [Remark("🚪", language.label("hand", "removed by a moderator"))]
        if seat.leaving and not seat.away:  # an away player is leaving because a newcomer took the seat
            return [Remark("🚪", language.label("hand", "leaves after this round"))]
        if view.dealer_drawing:
            return []
        if seat.sitting is not None:
            words = language.label("hand", "left the table, **{net:signed}** in all", net=seat.sitting)
            return [Remark("🚪", words)]
        if view.tournament:
            is_out = self._settled and (seat.balance_after or 0) < MIN_BET
            return [Remark("🚪", language.label("hand", "out of the tournament"))] if is_out else []
        if self._betting and seat.seated and seat.wallet + seat.player.bet < view.options.min_bet * CHIP:
            if view.friendly:
                return [Remark("", language.label("hand", "can start again under **More…**"))]
            return [Remark("", language.label("hand", "too little to bet: try `/daily`"))]
        return []

    def _fits(self, seat: SeatView, rest: str, name_px: int) -> bool:
        needed = min(_width(seat.player.name), name_px)
        return not self._crowded or self._room_for_name(seat, rest) >= needed

    def _room_for_name(self, seat: SeatView, rest: str) -> int:
        return _LINE_PX - _width(self._language.badge(seat.player.looks) + rest)

    def _name(self, seat: SeatView, room: int) -> str:
        name, room = seat.player.name, max(room, _SHORTEST_NAME_PX if self._crowded else _NAME_PX)
        if _width(name) > room:
            while _width(name + "…") > room:
                name = name[:-1]
            name += "…"
        badge = self._language.badge(seat.player.looks)
        return self._language.format_field(name, "name") + (f" {badge}" if badge else "")

    def _facts(self, seat: SeatView, *, cards: bool) -> list[str]:
        """What follows the name, and then any further lines."""
        bet, marks = self._bet(seat), ""
        if self._crowded:
            marks = "".join(dict.fromkeys(remark.mark for remark in self.remarks(seat, extras=False)))
        coming = _dotted(bet) + self._side_stakes(seat)
        if not seat.player.hands:
            return [coming.removeprefix(" ·") if bet else coming]
        # At a crowded table one figure stands for a player's hands, side bets and insurance.
        in_all = self._net(seat.net or 0) if self._crowded and self._settled else ""
        result = _dotted(in_all) + (f" {marks}" if marks else "")
        if bet and not cards:
            return [result + coming]
        first, *others = (self._hand(seat, place, cards=cards) for place in range(len(seat.player.hands)))
        lines = [f" {first}{self._extras(seat)}{result}"]
        lines += [
            f"└{' 👉' if place == seat.player.active else ''} {hand}" for place, hand in enumerate(others, 1)
        ]
        if coming and not self._crowded:
            return [*lines, "└" + coming.removeprefix(" ·")]
        return [lines[0] + coming, *lines[1:]]

    def _hand(self, seat: SeatView, place: int, *, cards: bool) -> str:
        language, hand = self._language, seat.player.hands[place]
        deciding = place == seat.player.active or seat.player.asked
        count = points(language, hand.cards, from_split=hand.from_split, final=not deciding)
        words = f"{language.cards(hand.cards)} {count}" if cards else count
        if hand.outcome in _OUTCOME_MARKS:
            words += f" {_OUTCOME_MARKS[hand.outcome]}"
        return words if self._crowded and self._settled else words + _dotted(self._stake_or_result(hand))

    def _stake_or_result(self, hand: Hand) -> str:
        language = self._language
        if self._crowded:
            return self._net(hand.net) if hand.outcome else f"🪙\xa0{language.chips(hand.stake)}"
        if hand.outcome:
            return won_or_lost(language, hand.net) if hand.net else language.label("hand", "tie")
        if hand.doubled:
            return language.label("hand", "doubled to {bet:chips}", bet=hand.stake)
        return language.label("hand", "bet {bet:chips}", bet=hand.bet)

    def _net(self, net: Chips) -> str:
        return f"**{self._language.chips(net, signed=True)}**" if net else "±0"

    def _extras(self, seat: SeatView) -> str:
        """During a round: side bets, at a crowded table only if won, and insurance until it is settled."""
        if self._settled:
            return ""
        chips, player, extras = self._language.chips, seat.player, ""
        net = sum(bet.net for bet in player.side_bets)
        if net > 0 or (player.side_bets and not self._crowded):
            extras += f" {'🎉' if net > 0 else '✨'}\xa0{chips(net, signed=True)}"
        if (insurance := player.insurance) and insurance.net is None:
            extras += f" 🛡️\xa0{chips(insurance.stake)}"
        return extras

    def _bet(self, seat: SeatView) -> str:
        if seat.player.bet_hidden:
            return self._language.label("hand", "has bet")
        if not seat.player.bet:
            return ""
        words = self._language.label("hand", "bets **{bet:chips}**", bet=seat.player.bet)
        return f"{words} 🍀" if seat.has_phrase else words

    def _side_stakes(self, seat: SeatView) -> str:
        language, stakes = self._language, seat.side_stakes
        if not (self._betting and stakes):
            return ""
        if self._crowded:
            return f" ✨\xa0{language.chips(sum(stake for _, stake in stakes))}"
        named = (f"{side_bet_name(language, name)}: {language.chips(stake)}" for name, stake in stakes)
        return _dotted("✨ " + " · ".join(named))

    def _wallet(self, seat: SeatView) -> str:
        view, language = self._view, self._language
        if view.dealer_drawing:  # it would give the result away
            return ""
        if view.result is None and not (self._betting or view.tournament):
            return ""
        if self._crowded and seat.player.hands and self._bet(seat):  # the bet has its place
            return ""
        if self._crowded:
            return _dotted(f"💰\xa0{language.chips(seat.wallet)}")
        if view.tournament or view.friendly:
            return _dotted(language.label("hand", "stack **{stack:chips}**", stack=seat.wallet))
        if seat.player.hands:
            return _dotted(language.label("hand", "wallet **{wallet:chips}**", wallet=seat.wallet))
        return _dotted(f"💰\xa0**{language.money(seat.wallet)}**")


def _dotted(fact: str) -> str:
    return f" · {fact}" if fact else ""


def _width(words: str) -> int:
    """Roughly, in pixels. A card is as wide in text as it is as an emoji."""
    words, pictures = _ONE_PICTURE.subn("", words)
    return pictures * _EMOJI_PX + sum(map(_letter_width, words))


def _letter_width(letter: str) -> int:
    if letter in "*`\ufe0f":
        return 0
    if letter in " \xa0\u202f·,.":
        return 4
    if letter < "\u0400":
        return 12 if letter in "mwMW" else 8
    if unicodedata.category(letter) == "So":
        return _EMOJI_PX
    return 14 if letter == "…" or unicodedata.east_asian_width(letter) in "WF" else 9

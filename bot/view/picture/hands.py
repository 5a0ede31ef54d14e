"""One hand: its cards, with the total, the stake and the result."""

from PIL import Image

from bot.rules.cards import Total
from bot.rules.chips import Chips
from bot.rules.hand import Hand, Outcome
from bot.view.picture import amounts, lettering
from bot.view.picture import colours as c
from bot.view.picture.fan import fan, spread
from bot.view.picture.geometry import Box, Piece, around, centred, side_by_side
from bot.view.picture.labels import Style, label, plate, type_size
from bot.view.picture.stacks import stake_stack

TOTAL = Style(c.PAPER, c.NIGHT, c.SILVER)
ACTIVE = Style(c.INK, c.GOLD)
WON = Style(c.NIGHT, c.MINT, c.NIGHT)
LOST = Style(c.PAPER, c.WINE, c.PAPER)

# Each result's words, longest first. Where there are none, the signed amount says it all.
_BADGES: dict[Outcome, tuple[tuple[str, ...], Style]] = {
    Outcome.BLACKJACK: (("BLACKJACK", "BJ"), Style(c.INK, c.GOLD, c.INK)),
    Outcome.EVEN_MONEY: (("EVEN MONEY", "EVEN"), WON),
    Outcome.WIN: ((), WON),
    Outcome.PUSH: (("PUSH",), Style(c.PAPER, c.SLATE, c.PAPER)),
    Outcome.LOSE: ((), LOST),
    Outcome.BUST: (("BUST",), Style(c.PAPER, c.RED, c.PAPER)),
    Outcome.SURRENDER: (("SURRENDERED", "SURR."), Style(c.INK, c.SILVER, c.INK)),
}
_BADGE_ON_CARDS = 84  # on a narrower card the badge would hide the index, so it takes the stake's place
_GAP = 6


def card_width(hand: Hand, box: Box) -> int:
    return spread(len(hand.cards), _parts(box)[0], doubled=bool(hand.doubled)).width


def hand_pieces(hand: Hand, box: Box, *, active: bool) -> list[Piece]:
    above, foot = _parts(box)
    cards = fan(hand.cards, above, doubled=bool(hand.doubled))
    height = foot.height - 4
    total = label(
        total_wordings(hand.total, final=hand.outcome is not None),
        ACTIVE if active else TOTAL,
        height,
        round(foot.width * 0.42),
    )
    room = foot.width - total.width - _GAP
    width = card_width(hand, box)
    if hand.outcome and width < _BADGE_ON_CARDS:
        return cards + side_by_side([total, _badge(hand.outcome, hand.net, height, room + 4)], foot, 2)
    pieces = cards + side_by_side([total, *stake_sprites(hand.stake, height, room)], foot, _GAP)
    if hand.outcome:
        badge = _badge(hand.outcome, hand.net, badge_height(width), above.width)
        pieces.append(centred(badge, above.centre[0], above.bottom - badge.height * 0.56 - width // 20))
    return [_spotlight(around(pieces), box), *pieces] if active else pieces


def badge_height(width: int) -> int:
    """For a badge that lies on cards of that width."""
    return 22 + width // 5


def total_wordings(total: Total, *, final: bool) -> list[str]:
    soft = [f"soft {total.points}"] if total.soft and total.points < 21 and not final else []
    return [*soft, str(total.points)]


def stake_sprites(amount: Chips, height: int, room: int) -> list[Image.Image]:
    """Chips and their amount, to stand side by side."""
    width = min(height * 11 // 10, room // 3) // 4 * 4
    chips = stake_stack(amount, width, min(4, 1 + int((height + 4 - 0.85 * width) / (0.13 * width))))
    room -= width + _GAP
    words = lettering.first_to_fit(amounts.wordings(amount), type_size(height), room)
    return [chips, lettering.text(words, type_size(height), c.PAPER, room)]


def _parts(box: Box) -> tuple[Box, Box]:
    """The room for the cards, and the line below them."""
    tight = box.height < 130 or box.width < 150
    inner = box.inset(2, 0) if tight else box.inset(6, 3)
    return inner.cut_bottom(min(max(box.height // 5 + 4, 38), 56, max(38, box.width // 4)))


def _badge(outcome: Outcome, net: Chips, height: int, room: int) -> Image.Image:
    words, style = _BADGES[outcome]
    nets = amounts.wordings(net, signed=True) if net else []
    wordings = [f"{words[0]} {amount}" for amount in nets] + list(words) if words else nets or ["0"]
    return label(wordings, style, height, room)


def _spotlight(lit: Box, box: Box) -> Piece:
    left, right = max(box.x, lit.x - 12), min(box.right, lit.right + 12)
    top, bottom = max(box.y, lit.y - 8), min(box.bottom, lit.bottom + 8)
    return Piece(plate(right - left, bottom - top, 14, c.faded(c.GOLD, 0.22), c.GOLD, 4), left, top)

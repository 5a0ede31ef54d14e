"""One hand: its cards, with the total, the stake and the result."""

from collections.abc import Sequence

from PIL import Image

from bot.rules.chips import Chips
from bot.rules.hand import Hand, Outcome
from bot.view.language import Language
from bot.view.picture import amounts, lettering
from bot.view.picture import colours as c
from bot.view.picture.chips import betting_circle, stake_stack
from bot.view.picture.fan import WIDTHS, Spread, fan, spread
from bot.view.picture.geometry import Box, Piece, around, centred, side_by_side
from bot.view.picture.labels import Style, figure, label, plate, type_size

TOTAL = Style(c.PAPER, c.NIGHT, c.SILVER)
WON = Style(c.NIGHT, c.MINT, c.NIGHT)
LOST = Style(c.PAPER, c.WINE, c.PAPER)
BUST = Style(c.PAPER, c.RED, c.PAPER)

_ACTIVE = Style(c.INK, c.GOLD)
_BADGE_STYLES = {
    Outcome.BLACKJACK: Style(c.INK, c.GOLD, c.INK),
    Outcome.EVEN_MONEY: WON,
    Outcome.WIN: WON,
    Outcome.CHARLIE: WON,
    Outcome.PUSH: Style(c.PAPER, c.SLATE, c.PAPER),
    Outcome.LOSE: LOST,
    Outcome.BUST: BUST,
    Outcome.SURRENDER: Style(c.INK, c.SILVER, c.INK),
}
_BADGE_ON_CARDS = 70  # on a narrower card the badge would hide the index, so it takes the stake's place
_SMALL_TOTAL = 36  # on a lower plate a total needs all the height, to be read on a phone
_SIDE = 124
_GAP = 5


def hand_spread(hand: Hand, box: Box, largest: int = WIDTHS[0]) -> Spread:
    return spread(len(hand.cards), _parts(box)[0], doubled=bool(hand.doubled), largest=largest)


def hand_pieces(hand: Hand, box: Box, largest: int, language: Language, *, active: bool) -> list[Piece]:
    """The hand and its labels, with cards no wider than `largest`."""
    above, foot = _parts(box)
    how = hand_spread(hand, box, largest)
    cards = fan(hand.cards, above, how, doubled=bool(hand.doubled), loosest=0.66 if foot.height else 1.04)
    style = _ACTIVE if active else TOTAL
    badge_on_cards = how.width >= _BADGE_ON_CARDS or not foot.height
    if foot.height:
        pieces = cards + _line_below(hand, style, foot, language, with_badge=not badge_on_cards)
    else:
        pieces = cards + _beside_cards(hand, style, around(cards), language)
    if hand.outcome and badge_on_cards:
        under = above if foot.height else around(cards)
        results = _results(hand.outcome, hand.net, language)
        pieces.append(badge_on(under, how.width, results, _BADGE_STYLES[hand.outcome]))
    return [_highlight(around(pieces if foot.height else cards), box), *pieces] if active else pieces


def badge_on(cards: Box, card_width: int, wordings: Sequence[str], style: Style) -> Piece:
    """A badge that lies on the cards, near their lower edge."""
    height = 18 + card_width // 5
    badge = label(wordings, style, height, cards.width)
    return centred(badge, cards.centre[0], cards.bottom - height // 2 - card_width // 16)


def _parts(box: Box) -> tuple[Box, Box]:
    """The room for the cards, and the line below them. A hand with the table to itself has no such line."""
    if box.width > 5 * _SIDE and box.height > 200:
        return box.inset(_SIDE + 8, 8).cut_bottom(0)
    tight = box.height < 110 or box.width < 125
    inner = box.inset(1, 0) if tight else box.inset(5, 3)
    return inner.cut_bottom(max(32, min(box.height // 5 + 3, box.width // 4, 46)))


def _line_below(hand: Hand, style: Style, foot: Box, language: Language, *, with_badge: bool) -> list[Piece]:
    height = foot.height - 2
    total = _total(hand, style, height, round(foot.width * 0.44), language)
    room = foot.width - total.width - _GAP
    if hand.outcome and with_badge:
        results = _results(hand.outcome, hand.net, language)
        return side_by_side([total, label(results, _BADGE_STYLES[hand.outcome], height, room + 2)], foot, 2)
    return side_by_side([total, *_stake(hand.stake, height, room, language)], foot, _GAP)


def _total(hand: Hand, style: Style, height: int, room: int, language: Language) -> Image.Image:
    """The total, or both totals of a soft hand where they fit."""
    points = hand.total.points
    if _says_soft(hand):
        both = [
            # Translators: the two totals of a hand whose ace counts as 1 or as 11.
            language.label("picture", "{low} or {high}", low=points - 10, high=points),
            f"{language.number(points - 10)}/{language.number(points)}",
        ]
        if lettering.fits(both[-1], type_size(height), room - room // 7):
            return label(both, style, height, room)
    if height < _SMALL_TOTAL:
        return figure(language.number(points), style, height, room)
    return label([language.number(points)], style, height, room)


def _beside_cards(hand: Hand, style: Style, cards: Box, language: Language) -> list[Piece]:
    total = label([language.number(hand.total.points)], style, 64, _SIDE - 16)
    x, y = cards.x - _SIDE // 2, cards.centre[1]
    pieces = [centred(total, x, y)]
    if _says_soft(hand):
        # Translators: it stands under a total, and gives the total with the ace as 1.
        lower = language.label("picture", "or {low}", low=hand.total.points - 10)
        pieces.append(centred(lettering.text(lower, 32, c.CREAM, _SIDE - 36), x, y + 54))
    if not hand.stake:
        return pieces
    beside = Box(cards.right + 8, min(y - 112, cards.bottom - 190), _SIDE, 190)
    return pieces + betting_circle(hand.stake, beside, language)


def _says_soft(hand: Hand) -> bool:
    return hand.total.soft and hand.total.points < 21 and hand.outcome is None


def _stake(amount: Chips, height: int, room: int, language: Language) -> list[Image.Image]:
    """Chips and their amount, to stand side by side."""
    width = min(height * 11 // 10, room // 3) // 4 * 4
    chips = stake_stack(amount, width, min(4, 1 + int((height + 2 - 0.85 * width) / (0.13 * width))))
    room -= width + _GAP
    return [chips, lettering.fitted(amounts.wordings(amount, language), type_size(height), c.PAPER, room)]


def _results(outcome: Outcome, net: Chips, language: Language) -> list[str]:
    """The result with its amount, and then the amount alone, for a badge on which the word does not fit."""
    figures = amounts.wordings(net, language, signed=True) if net else ["±0"]
    exact = figures[0]
    named = {
        Outcome.BLACKJACK: language.label("picture", "BLACKJACK {net}", net=exact),
        Outcome.EVEN_MONEY: language.label("picture", "EVEN MONEY {net}", net=exact),
        # Translators: a hand that wins by holding many cards without going bust.
        Outcome.CHARLIE: language.label("picture", "CHARLIE {net}", net=exact),
        Outcome.BUST: language.label("picture", "BUST {net}", net=exact),
        Outcome.SURRENDER: language.label("picture", "SURRENDERED {net}", net=exact),
        Outcome.PUSH: language.label("picture", "TIE"),
    }
    return [named.get(outcome, exact), *figures]


def _highlight(lit: Box, box: Box) -> Piece:
    left, right = max(box.x, lit.x - 8), min(box.right, lit.right + 8)
    top, bottom = max(box.y, lit.y - 7), min(box.bottom, lit.bottom + 7)
    return Piece(plate(right - left, bottom - top, 12, c.FELT_LIT, c.GOLD, 3), left, top)

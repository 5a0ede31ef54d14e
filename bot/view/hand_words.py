"""Cards and hands in words."""

from bot.rules.cards import Card, is_blackjack, total
from bot.view.language import Language


def holding(language: Language, cards: tuple[Card, ...], *, from_split: bool = False) -> str:
    return f"{language.cards(cards)} {points(language, cards, from_split=from_split)}"


def points(
    language: Language, cards: tuple[Card, ...], *, from_split: bool = False, final: bool = False
) -> str:
    """What the cards count. While an ace could still count either way, both totals."""
    count, soft = total(cards)
    if is_blackjack(cards) and not from_split:
        return language.label("hand", "blackjack")
    if soft and count < 21 and not final:
        return language.label("hand", "{low} or {high}", low=count - 10, high=count)
    return language.number(count)


def won_or_lost(language: Language, net: int) -> str:
    if net > 0:
        return language.label("hand", "won **{amount:chips}**", amount=net)
    return language.label("hand", "lost **{amount:chips}**", amount=-net)

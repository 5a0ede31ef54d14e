"""Side bets in words: their names, their results and their pay tables."""

from collections.abc import Iterator, Mapping

from bot.rules.side_bets import FEWEST_DECKS, PAY_TABLES, PERFECT_PAIRS, SideBet
from bot.view.language import Language


def side_bet_name(language: Language, name: str) -> str:
    return language.label("side bet", "Perfect Pairs") if name == PERFECT_PAIRS else name


def line_name(language: Language, line: str) -> str:
    return {
        "perfect": language.label("side bet", "Pair in one suit"),
        "coloured": language.label("side bet", "Pair in one colour"),
        "mixed": language.label("side bet", "Mixed pair"),
        "suited_trips": language.label("side bet", "Three alike in one suit"),
        "straight_flush": language.label("side bet", "Run in one suit"),
        "trips": language.label("side bet", "Three alike"),
        "straight": language.label("side bet", "Run of three"),
        "flush": language.label("side bet", "All one suit"),
    }[line]


def side_bet_line(language: Language, bet: SideBet) -> str:
    name = side_bet_name(language, bet.name)
    if bet.line is None:
        return language.say("{side_bet}: lost **{amount:chips}**", side_bet=name, amount=-bet.net)
    return language.say(
        "🎉 **{cards}!** {side_bet} pays {odds} to 1: **{net:signed}**",
        cards=line_name(language, bet.line),
        side_bet=name,
        odds=PAY_TABLES[bet.name][bet.line],
        net=bet.net,
    )


def pay_tables(language: Language, decks: int, edges: Mapping[str, float]) -> list[str]:
    lines = [
        language.say("**Side bets** are extra bets on the first cards, each up to the size of your bet.")
    ]
    for name in PAY_TABLES:
        lines += ["", *_pay_table(language, name, decks, language.number(edges[name], "0.00%"))]
    return lines


def _pay_table(language: Language, name: str, decks: int, edge: str) -> Iterator[str]:
    if decks < FEWEST_DECKS[name]:
        yield language.say(
            "**{side_bet}** is not offered: with so few decks, its house edge would be {edge}.",
            side_bet=side_bet_name(language, name),
            edge=edge,
        )
        return
    if name == PERFECT_PAIRS:
        yield language.say("**Perfect Pairs**: your two cards are a pair. House edge {edge}.", edge=edge)
    else:
        yield language.say("**21+3**: your two cards with the dealer's. House edge {edge}.", edge=edge)
    for line, odds in PAY_TABLES[name].items():
        yield language.say("- {cards}: {odds} to 1", cards=line_name(language, line), odds=odds)

"""A hint, in words."""

from bot.casino.coaching import Hint
from bot.rules.legality import COSTLY
from bot.view import text
from bot.view.text import Page


def hint_page(hint: Hint) -> Page:
    hand, advice = hint.hand, hint.advice
    best = advice.best_for_nothing if hint.short else advice.best
    holding = f"{text.cards(hand.cards)} {text.points(hand.cards, from_split=hand.from_split)}"
    lines = [f"{holding} against {text.cards([hint.up_card])}. On average:"]
    for action in sorted(advice.values, key=lambda action: (action != best, -advice.values[action])):
        mark = " ← best" * (action == best) + " (not enough chips)" * (hint.short and action in COSTLY)
        lines.append(f"{text.action(action)} {text.signed(round(advice.values[action] * hand.bet))}{mark}")
    if advice.bust_chance is not None:
        lines.append(f"Chance of busting on one more card: **{advice.bust_chance:.0%}**")
    basis = "a fresh shoe, less your hand and the up-card"
    if advice.count:
        lines.append(
            f"Hi-Lo running count **{advice.count.running:+d}**, true count **{advice.count.true:+.1f}**"
        )
        basis = "the cards not yet seen in this shoe"
    footer = f"From {basis}. This move does not count towards skill."
    return Page(f"Hint: {text.action(best)}", "\n".join(lines), footer)

"""The exact house edge against the simulator's strategies that only ever hit or stand."""

import numpy as np

from bot.coach.advice import blackjack_value
from bot.coach.draws import VALUES, all_draws
from bot.coach.openings import fresh_matchup, openings
from bot.coach.strategies import HIT_RULES
from bot.coach.tree import Tree
from bot.coach.unseen import card_of
from bot.rules.cards import VALUE, total
from bot.rules.commands import Action


def careless_edge_percent(options, strategy):
    hits = HIT_RULES[strategy]
    plan = np.array([hits(*total(tuple(map(card_of, cards)))) for cards in all_draws().rows])
    trees = {up: Tree((), fresh_matchup(options, up), plan) for up in VALUES}
    net = 0.0
    for opening in openings(options):
        if opening.hand.is_blackjack:
            value = blackjack_value(options, opening.up, opening.blackjack_chance)
        else:
            values = trees[opening.up].values(tuple(VALUE[card] for card in opening.hand.cards))
            value = values[Action.HIT if hits(*opening.hand.total) else Action.STAND] - opening.ends_at_peek
        net += opening.chance * value
    return -100 * net

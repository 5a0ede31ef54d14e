"""The house edge on the first round of a fresh shoe, for a player who takes no insurance or even money."""

from functools import lru_cache

from bot.coach.advice import blackjack_value
from bot.coach.openings import openings, play_options
from bot.rules.options import Options


def house_edge_percent(options: Options) -> float:
    """The edge against best play, as a share of the opening bet. Below 0, the player has it."""
    payouts = {"blackjack_pays": options.blackjack_pays, "instant_blackjack": options.instant_blackjack}
    return _edge(play_options(options).changed(payouts))


@lru_cache(maxsize=4096)
def _edge(options: Options) -> float:
    net = 0.0
    for opening in openings(options):
        if opening.hand.is_blackjack:
            value = blackjack_value(options, opening.up, opening.blackjack_chance)
        else:
            value = max(opening.values_with_offers(options).values())
        net += opening.chance * value
    return -100 * net

"""Plays blackjack21 for benchmarks/coach.py, in an environment of its own. Prints the seconds it took.

One seat and six decks, cut at 75%. The seat copies the dealer, the cheapest play there is to choose.
"""

import json
import sys
import time

from blackjack21 import DEFAULT_SUITS, Deck, GameState, Table, shoe_reset_hook


def main():
    deck = Deck(DEFAULT_SUITS, count=6)
    table = Table([("seat", 10)], deck, on_round_reset=shoe_reset_hook(deck, 0.75))
    wall, cpu = time.perf_counter(), time.process_time()
    for _ in range(int(sys.argv[1])):
        table.start_game()
        while table.state is GameState.PLAYERS_TURN:
            if table.current_hand.total < 17:
                table.hit()
            else:
                table.stand()
    print(json.dumps([time.perf_counter() - wall, time.process_time() - cpu]))


if __name__ == "__main__":
    main()

"""Simulated against exact house edges, which checks the rules core and the coach against each other.

    python -m benchmarks.simulated_edges [--scale 0.1] [--seed 1]

Prints a Markdown table. Exits with 1 if an edge is too far from the exact one, or counting does not win.
"""

import argparse
import sys

from bot.coach.edge import house_edge_percent
from bot.coach.simulation import simulate
from bot.coach.strategies import Strategy
from bot.rules.options import Options
from tests.coach.careless import careless_edge_percent

ROUNDS = {"basic": 6_000_000, "mimic": 1_000_000, "never-bust": 1_000_000, "hilo": 2_000_000}
ERRORS_ALLOWED = 3


def exact_percent(name, options):
    if name == "hilo":
        return None
    return house_edge_percent(options) if name == "basic" else careless_edge_percent(options, name)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of rounds")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    options, passed = Options(), True
    print(
        "| Strategy | Rounds | Simulated | Standard error | Exact | Errors apart |\n|---|--:|--:|--:|--:|--:|"
    )
    for name, rounds in ROUNDS.items():
        tally = simulate(Strategy.named(name, options), max(round(rounds * args.scale), 1000), args.seed)
        edge, error = tally.house_edge_percent, tally.standard_error_percent
        exact = exact_percent(name, options)
        if exact is None:
            passed &= edge < 0
            compared = "none | "
        else:
            passed &= abs(edge - exact) <= ERRORS_ALLOWED * error
            compared = f"{exact:.3f}% | {(edge - exact) / error:+.1f}"
        print(f"| `{name}` | {tally.rounds:,} | {edge:.3f}% | {error:.3f} | {compared} |", flush=True)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())

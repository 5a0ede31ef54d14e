"""kill -9 a busy casino again and again: `python -m benchmarks.crashes [KILLS] [--seed N]`."""

import argparse
import asyncio
import sys
import time

from tests.faults.crashes import crash_repeatedly


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int, nargs="?", default=200)
    parser.add_argument("--seed", type=int, default=0, help="for the players and the moments; not the cards")
    asked = parser.parse_args()

    def progress(number):
        if number % 10 == 0:
            print(f"{number} kills, all clean", file=sys.stderr, flush=True)

    started = time.monotonic()
    report = asyncio.run(crash_repeatedly(asked.kills, seed=asked.seed, on_kill=progress))
    print(
        f"{report.kills} kills in {time.monotonic() - started:.0f} s, over {report.moves:,} moves and "
        f"{report.rounds:,} rounds. They interrupted {report.in_mid_round:,} dealt rounds, and caught "
        f"{report.unshown:,} clicks stored but not yet answered. Every check passed."
    )


if __name__ == "__main__":
    main()

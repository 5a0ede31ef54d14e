"""Many seeds of the fault simulation: `python -m benchmarks.simulation [SEEDS]`, or `--replay SEED`."""

import argparse
import logging
import sys
import time
from collections import Counter

from tests.faults.simulation import Simulation


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=int, nargs="?", default=200)
    parser.add_argument("--first", type=int, default=0, help="the seed to start from")
    parser.add_argument("--replay", type=int, metavar="SEED", help="print all that happens in one seed")
    asked = parser.parse_args()
    logging.disable(logging.WARNING)
    if asked.replay is not None:
        referee = Simulation(asked.replay).run().referee
        print("\n".join(referee.trace))
        return bool(referee.faults)

    started, counts, failed = time.monotonic(), Counter(), 0
    for seed in range(asked.first, asked.first + asked.seeds):
        done = Simulation(seed).run()
        counts += done.referee.counts + done.fate.counts
        if done.referee.faults:
            failed += 1
            print(f"{done.referee.faults[0]}\n  python -m benchmarks.simulation --replay {seed}", flush=True)
    for name, count in sorted(counts.items()):
        print(f"{count:10,} {name}")
    print(f"{failed} of {asked.seeds} seeds failed, in {time.monotonic() - started:.0f} s.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())

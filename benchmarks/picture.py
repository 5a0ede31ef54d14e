"""CPU time and size of the pictures. With --gallery FOLDER, writes a set of them to look at instead."""

import argparse
import random
import statistics
import string
import sys
import time
from io import BytesIO
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).parents[1]))  # the scenes are the tests' own

from bot.view.picture.bankroll import draw_bankroll
from bot.view.picture.cache import ART, PASSING
from bot.view.picture.strategy import draw_strategy
from bot.view.picture.table import draw_table
from tests.view.picture import scenes

BUDGET_MS, BUDGET_KB = 12, 80  # for six seats
PHONE_WIDTH = 350
WARM_UP_ROUNDS = 40
CAPTION = "6 decks · dealer hits soft 17 · late surrender"


def timed(draw, *arguments):
    """Milliseconds of CPU, and kilobytes."""
    start = time.process_time()
    picture = draw(*arguments)
    return (time.process_time() - start) * 1000, len(picture) / 1000


def frames(rng, seats, rounds):
    """Each round has new names and bets, so that the cache flatters nothing."""
    for _ in range(rounds):
        names = ["".join(rng.choices(string.ascii_lowercase, k=rng.randint(4, 14))) for _ in range(seats)]
        yield from scenes.played_round(rng, seats, names=names, bets=range(10, 10_000))


def report(title, samples):
    times, sizes = (sorted(column) for column in zip(*samples, strict=True))
    p95 = times[len(times) * 95 // 100]
    print(
        f"{title:<22}{len(times):>7}{statistics.median(times):>11.1f}{statistics.mean(times):>9.1f}{p95:>8.1f}"
        f"{statistics.median(sizes):>11.0f}{sizes[-1]:>8.0f}"
    )
    return statistics.mean(times), sizes[-1]


def measure_deals(rng, rounds):
    """The dearest frames: every seat has changed."""
    known = [next(scenes.played_round(rng, 6)) for _ in range(rounds)]
    report("  deal, same players", [timed(draw_table, scene) for scene in known])
    strangers = [next(frames(rng, 6, 1)) for _ in range(rounds)]
    report("  deal, new players", [timed(draw_table, scene) for scene in strangers])


def measure(rounds):
    """Whether six seats keep to the budget."""
    rng = random.Random(1)
    print(f"first frame of the process: {timed(draw_table, next(frames(rng, 6, 1)))[0]:.0f} ms")
    print(f"{'':<22}{'frames':>7}{'median ms':>11}{'mean ms':>9}{'p95 ms':>8}{'median KB':>11}{'max KB':>8}")
    results = {}
    for seats in (6, 1, 3, 7):
        for scene in frames(rng, seats, WARM_UP_ROUNDS):
            draw_table(scene)
        samples = [timed(draw_table, scene) for scene in frames(rng, seats, rounds)]
        results[seats] = report(f"table of {seats}", samples)
        if seats == 6:
            measure_deals(rng, rounds)
    points = scenes.bankroll_gallery()["500-rounds"]
    report("bankroll, 500 rounds", [timed(draw_bankroll, points) for _ in range(10)])
    report("strategy", [timed(draw_strategy, *scenes.chart(), CAPTION) for _ in range(10)])
    for name, cache in (("art", ART), ("passing", PASSING)):
        print(f"{name} cache: {cache.bytes / 2**20:.0f} of {cache.max_bytes / 2**20:.0f} MiB")
    mean_ms, max_kb = results[6]
    kept = mean_ms <= BUDGET_MS and max_kb <= BUDGET_KB
    print(f"six seats, mean of {BUDGET_MS} ms and at most {BUDGET_KB} KB: {'met' if kept else 'MISSED'}")
    return kept


def write_gallery(folder):
    hard, soft, pairs = scenes.chart()
    pictures = {
        **{f"table-{name}": draw_table(scene) for name, scene in scenes.table_gallery().items()},
        **{f"bankroll-{name}": draw_bankroll(points) for name, points in scenes.bankroll_gallery().items()},
        "strategy": draw_strategy(hard, soft, pairs, CAPTION),
        "strategy-no-splits": draw_strategy(hard, soft, {}, CAPTION),
    }
    (folder / "phone").mkdir(parents=True, exist_ok=True)
    for name, picture in pictures.items():
        (folder / f"{name}.png").write_bytes(picture)
        small = Image.open(BytesIO(picture)).convert("RGB")
        small.thumbnail((PHONE_WIDTH, small.height), Image.Resampling.LANCZOS)
        small.save(folder / "phone" / f"{name}.png")
    print(f"wrote {len(pictures)} pictures to {folder}, and each {PHONE_WIDTH} px wide to {folder / 'phone'}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gallery", type=Path, metavar="FOLDER")
    parser.add_argument("--rounds", type=int, default=40, help="rounds to measure for each size of table")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    if arguments.gallery:
        write_gallery(arguments.gallery)
    elif not measure(arguments.rounds):
        sys.exit(1)


if __name__ == "__main__":
    main()

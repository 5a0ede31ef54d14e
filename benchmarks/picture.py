"""CPU time and size of the pictures. With --gallery FOLDER, writes a set of them to look at instead."""

import argparse
import random
import statistics
import string
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO
from itertools import chain, zip_longest
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).parents[1]))  # the scenes are the tests' own

from bot.rules.cards import DECK
from bot.view.picture.bankroll import draw_bankroll
from bot.view.picture.stock import draw_stock
from bot.view.picture.strategy import draw_strategy
from bot.view.picture.table import draw_table
from bot.view.text import plural
from tests.view.picture import scenes

BUDGET_MS, BUDGET_KB = 12, 80  # for six seats
PHONE_WIDTH = 350
CYRILLIC_AND_GREEK = "абвгдежзиклмнопрстуфαβγδεζηθικλμ"
ARABIC = "ابتثجحخدذرزسشصضطعفقكلمنهوي"  # its letters join, which makes it dearer to shape and draw
COURTS = [card for card in DECK if card[0] in "JQK"]
CAPTION = "6 decks · dealer hits soft 17 · late surrender"


def timed(draw, *arguments):
    """Milliseconds of CPU, and kilobytes."""
    start = time.process_time()
    picture = draw(*arguments)
    return (time.process_time() - start) * 1000, len(picture) / 1000


def played(rng, seats, *, letters=string.ascii_lowercase, deck=DECK, lengths=(4, 14)):
    """One round's frames. It has new names and bets, so that the cache flatters nothing."""
    names = ["".join(rng.choices(letters, k=rng.randint(*lengths))) for _ in range(seats)]
    return scenes.played_round(rng, seats, deck=deck, names=names, bets=range(10, 10_000))


def in_turn(rounds):
    """The frames of many tables, each waiting for all the others between its own."""
    return (scene for row in zip_longest(*rounds) for scene in row if scene)


def read_once(rounds):
    """Each row's readings. Every process draws the same frames in the same order, from empty caches."""
    rng = random.Random(1)

    def tables(frames):
        return [timed(draw_table, scene) for scene in frames]

    def deals(letters):
        return tables(next(played(rng, 6, letters=letters)) for _ in range(rounds))

    def results(**how):
        return tables([*played(rng, 6, **how)][-1] for _ in range(rounds))

    rows = {"the stock, at the start": [timed(lambda: draw_stock() or b"")]}
    rows["six seats"] = tables(in_turn([played(rng, 6) for _ in range(rounds)]))
    rows["six seats, new players"] = deals(string.ascii_lowercase)
    rows["six seats, Greek, Cyrillic"] = deals(CYRILLIC_AND_GREEK)
    rows["six seats, Arabic"] = deals(ARABIC)
    rows["six seats, all split to four"] = tables(in_turn([played(rng, 6, deck=COURTS) for _ in range(10)]))
    rows["six seats, results from cold"] = results()
    rows["six seats, cold, long Arabic"] = results(letters=ARABIC, lengths=(20, 32))
    # The work is the same each time, so this row's spread is the machine's own.
    rows["one frame, over and over"] = tables([next(played(rng, 6))] * (10 * rounds + 1))[1:]
    for seats in (1, 3, 7):
        rows[plural(seats, "seat")] = tables(in_turn([played(rng, seats) for _ in range(rounds)]))
    points = scenes.bankroll_gallery()["500-rounds"]
    rows["bankroll, 500 rounds"] = [timed(draw_bankroll, points) for _ in range(10)]
    rows["strategy"] = [timed(draw_strategy, *scenes.chart(), CAPTION) for _ in range(10)]
    return rows


def report(title, runs):
    """The dearest frame's time, the slowest reading, and the largest size."""
    times, sizes = (sorted(column) for column in zip(*chain(*runs), strict=True))
    # Other work on the host only ever adds time, so a frame's least reading is nearest to its own cost.
    dearest = max(min(readings)[0] for readings in zip(*runs, strict=True))
    figures = statistics.median(times), times[len(times) * 99 // 100], times[-1], dearest, sizes[-1]
    over = sum(reading > BUDGET_MS for reading in times)
    print(f"{title:<30}{len(runs[0]):>7}" + "".join(f"{figure:>12.1f}" for figure in figures) + f"{over:>7}")
    return dearest, times[-1], sizes[-1]


def measure(rounds, repeats):
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        runs = list(fresh.map(read_once, [rounds] * repeats))
    columns = "median ms", "p99 ms", "max ms", "dearest ms", "max KB"
    print(f"{'':<30}{'frames':>7}" + "".join(f"{column:>12}" for column in columns) + f"{'over':>7}")
    worst = {title: report(title, [run[title] for run in runs]) for title in runs[0]}
    six = [figures for title, figures in worst.items() if title.startswith("six seats")]
    dearest, slowest, largest = map(max, zip(*six, strict=True))
    kept = slowest <= BUDGET_MS and largest <= BUDGET_KB
    print(f"dearest: the slowest frame, taking each at the least of its {plural(repeats, 'reading')}")
    print(f"over: readings above {BUDGET_MS} ms")
    print(f"six seats, the dearest frame: {dearest:.1f} ms; the largest: {largest:.1f} KB")
    print(f"six seats, every reading within {BUDGET_MS} ms and {BUDGET_KB} KB: {'met' if kept else 'MISSED'}")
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
    parser.add_argument(
        "--rounds", type=int, default=200, help="tables of each size, which play a round each"
    )
    parser.add_argument("--repeats", type=int, default=5, help="processes, which each draw every frame")
    arguments = parser.parse_args()
    if min(arguments.rounds, arguments.repeats) < 1:
        parser.error("--rounds and --repeats must be at least 1")
    if arguments.gallery:
        write_gallery(arguments.gallery)
    elif not measure(arguments.rounds, arguments.repeats):
        sys.exit(1)


if __name__ == "__main__":
    main()

"""CPU time and size of the pictures. With --gallery FOLDER, writes a set of them to look at instead."""

import argparse
import random
import statistics
import string
import sys
import time
from io import BytesIO
from itertools import zip_longest
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).parents[1]))  # the scenes are the tests' own

from bot.rules.cards import DECK
from bot.view.picture.bankroll import draw_bankroll
from bot.view.picture.cache import ART, PASSING, PATCHES
from bot.view.picture.stock import draw_stock
from bot.view.picture.strategy import draw_strategy
from bot.view.picture.table import draw_table
from bot.view.text import plural
from tests.view.picture import scenes

BUDGET_MS, BUDGET_KB = 12, 80  # for six seats
PHONE_WIDTH = 350
CYRILLIC_AND_GREEK = "абвгдежзиклмнопрстуфαβγδεζηθικλμ"
ARABIC = "ابتثجحخدذرزسشصضطعفقكلمنهوي"  # goes through the text shaper, as the others need not
COURTS = [card for card in DECK if card[0] in "JQK"]
CAPTION = "6 decks · dealer hits soft 17 · late surrender"


def timed(draw, *arguments):
    """Milliseconds of CPU, and kilobytes."""
    start = time.process_time()
    picture = draw(*arguments)
    return (time.process_time() - start) * 1000, len(picture) / 1000


def played(rng, seats, *, letters=string.ascii_lowercase, deck=DECK):
    """One round's frames. It has new names and bets, so that the cache flatters nothing."""
    names = ["".join(rng.choices(letters, k=rng.randint(4, 14))) for _ in range(seats)]
    return scenes.played_round(rng, seats, deck=deck, names=names, bets=range(10, 10_000))


def in_turn(rounds):
    """The frames of many tables, each waiting for all the others between its own."""
    return (scene for row in zip_longest(*rounds) for scene in row if scene)


def report(title, samples):
    """Gives the longest time and the largest size."""
    times, sizes = (sorted(column) for column in zip(*samples, strict=True))
    p99 = times[len(times) * 99 // 100]
    print(
        f"{title:<30}{len(times):>7}{statistics.median(times):>11.1f}{p99:>8.1f}{times[-1]:>8.1f}"
        f"{statistics.median(sizes):>11.0f}{sizes[-1]:>8.1f}"
    )
    return times[-1], sizes[-1]


def measure(rounds):
    """Whether every frame of six seats keeps to the budget."""
    rng = random.Random(1)

    def tables(title, frames):
        return report(title, [timed(draw_table, scene) for scene in frames])

    def deals(letters):
        return (next(played(rng, 6, letters=letters)) for _ in range(rounds))

    start = time.process_time()
    draw_stock()
    print(f"the stock, drawn as the bot starts: {(time.process_time() - start) * 1000:.0f} ms")
    print(f"{'':<30}{'frames':>7}{'median ms':>11}{'p99 ms':>8}{'max ms':>8}{'median KB':>11}{'max KB':>8}")
    six = [
        tables("six seats", in_turn([played(rng, 6) for _ in range(rounds)])),
        tables("  deals to new players", deals(string.ascii_lowercase)),
        tables("  Greek and Cyrillic names", deals(CYRILLIC_AND_GREEK)),
        tables("  Arabic names", deals(ARABIC)),
        tables("  all split to four hands", in_turn([played(rng, 6, deck=COURTS) for _ in range(10)])),
    ]
    # The work is the same each time, so this row's spread is the machine's own.
    tables("one frame, over and over", [next(played(rng, 6))] * 10 * rounds)
    for seats in (1, 3, 7):
        tables(plural(seats, "seat"), in_turn([played(rng, seats) for _ in range(rounds)]))
    points = scenes.bankroll_gallery()["500-rounds"]
    report("bankroll, 500 rounds", [timed(draw_bankroll, points) for _ in range(10)])
    report("strategy", [timed(draw_strategy, *scenes.chart(), CAPTION) for _ in range(10)])
    for name, cache in (("art", ART), ("passing", PASSING), ("patches", PATCHES)):
        print(f"{name} cache: {cache.bytes / 2**20:.0f} of {cache.max_bytes / 2**20:.0f} MiB")
    kept = all(ms <= BUDGET_MS and kb <= BUDGET_KB for ms, kb in six)
    print(f"six seats, every frame within {BUDGET_MS} ms and {BUDGET_KB} KB: {'met' if kept else 'MISSED'}")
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
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    if arguments.gallery:
        write_gallery(arguments.gallery)
    elif not measure(arguments.rounds):
        sys.exit(1)


if __name__ == "__main__":
    main()

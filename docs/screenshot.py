"""Remake docs/screenshot.png from a real round of the demo: `python -m docs.screenshot [SEED]`."""

import asyncio
import io
import random
import sys
from datetime import UTC, datetime
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

from bot.cli._demo_modes import scripted_server
from bot.demo.database import demo_database
from bot.demo.page import BrowserPage
from bot.demo.script import ScriptedMembers
from bot.rules.commands import Action
from bot.rules.legality import legal_actions
from bot.rules.state import Phase
from tests import chromium

SEED = 2
PLAYERS = 5
PHONE_WIDTH = 390
MOST_BYTES = 400_000
TARGET = Path(__file__).with_name("screenshot.png")


def is_lively(table):
    """A busy table in mid-round: one split, a double, a side bet won, and a fresh hand yet to be played."""
    if table.deal is None or table.deal.state.phase is Phase.OFFERS:
        return False
    state = table.deal.state
    return (
        len(table.deal.players) == PLAYERS
        and len(state.hands) == PLAYERS + 1
        and all(len(hand.cards) > 1 for hand in state.hands)
        and any(hand.doubled for hand in state.hands)
        and (len(state.waiting_for) > 1 or not table.plays_together)
        and any(Action.DOUBLE in legal_actions(state, seat) for seat in state.waiting_for)
        and not any(Action.SPLIT in legal_actions(state, seat) for seat in state.waiting_for)
        and any(bet.net > 0 for bet in state.side_bets)
    )


async def photograph(address):
    moment = datetime.now(UTC)
    async with async_playwright() as playwright:
        browser = await chromium.launch(
            playwright, viewport={"width": PHONE_WIDTH, "height": 1600}, device_scale_factor=2
        )
        tab = await browser.new_page()
        await tab.clock.set_fixed_time(moment)  # the countdown waits for a slow browser
        await tab.goto(address)
        await tab.wait_for_function("() => document.querySelector('.embed-card img')?.naturalWidth > 0")
        await tab.evaluate("() => document.fonts.ready.then(() => null)")
        message = tab.locator(".channel-message", has=tab.locator(".embed-card img")).last
        await message.evaluate(
            "shown => [...shown.parentElement.children].forEach(each => each === shown || each.remove())"
        )
        whole = await message.bounding_box()
        clip = {"x": 0, "y": whole["y"] - 6, "width": PHONE_WIDTH, "height": whole["height"] + 16}
        return await tab.screenshot(clip=clip)


async def main(seed):
    async with demo_database(None) as db, scripted_server(db, seed) as demo:
        script = ScriptedMembers(demo, random.Random(seed), lambda _: None, PLAYERS)
        while not (demo.runner and is_lively(demo.runner.table)):
            await script.step()
            demo.forget_the_past()
        async with BrowserPage(demo).served() as address:
            return await photograph(address)


if __name__ == "__main__":
    if not chromium.find():
        sys.exit("Put chromium or google-chrome on PATH.")
    shot = Image.open(io.BytesIO(asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else SEED))))
    shot.convert("RGB").save(TARGET, optimize=True)
    if TARGET.stat().st_size > MOST_BYTES:
        shot.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(TARGET, optimize=True)
    print(f"{TARGET}: {shot.width} x {shot.height}, {TARGET.stat().st_size // 1000} KB")

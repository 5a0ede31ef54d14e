"""The demo's own menus, in a real browser."""

import os

import pytest
from playwright.async_api import async_playwright

from bot.cli._demo_modes import live_server
from bot.demo.database import demo_database
from bot.demo.page import BrowserPage
from tests import chromium
from tests.demo.test_demo import NO_PICTURES

# By its label, whether each choice is narrower than it would be with no limit, or leaves the screen.
CLIPPED = """() => Object.fromEntries([...document.querySelectorAll("#toolbar select")].flatMap((menu) =>
  [...menu.options].map((option) => {
    option.selected = true;
    const shown = menu.getBoundingClientRect();
    menu.style.cssText = "max-width: none; flex: none; field-sizing: content";
    const needed = menu.getBoundingClientRect().width;
    menu.style.cssText = "";
    return [`${menu.ariaLabel}: ${option.text}`, shown.width < needed || shown.right > innerWidth];
  })))"""


async def test_every_choice_shows_whole_on_a_phone():
    if not chromium.find():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no browser: put chromium on PATH")
    async with (
        demo_database(None) as db,
        live_server(db, NO_PICTURES) as demo,
        BrowserPage(demo).served() as address,
        async_playwright() as playwright,
    ):
        tab = await (await chromium.launch(playwright, viewport={"width": 320, "height": 700})).new_page()
        await tab.goto(address)
        await tab.get_by_label("Others").wait_for()
        await tab.get_by_text("Welcome to the Cutcard demo").last.wait_for()
        clipped = await tab.evaluate(CLIPPED)
    assert "Others: fill the table" in clipped
    assert [choice for choice in clipped if clipped[choice]] == []

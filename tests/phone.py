"""Messages as a phone shows them: drawn by simcord in a real browser, with the demo's styles."""

import copy
import os
from importlib.resources import files
from pathlib import Path

from playwright.async_api import async_playwright
from simcord.preview._markdown import _FIELD_POLICIES

from bot.demo.page import _Pictures
from tests import chromium

_AT_ONCE = 50  # simcord's page shows no more
_STYLES = (files("bot.demo") / "page.css").read_text("utf-8")
_STYLES += ".attachment-preview { display: none }"  # only Discord's desktop app shows a file's text
_ADD_STYLES = """styles => {
    document.adoptedStyleSheets = [new CSSStyleSheet()];
    document.adoptedStyleSheets[0].replaceSync(styles);
}"""
_HEIGHTS = """async () => {
    await document.fonts.ready;
    return [...document.querySelectorAll('.channel-message')].map(each => each.offsetHeight);
}"""


class Phone:
    """Keeps messages as they look now, to measure them all later. SCREENSHOTS names a folder for pictures."""

    def __init__(self, room, monkeypatch):
        self._room, self._kept = room, []
        monkeypatch.setitem(_FIELD_POLICIES["embed_description"], "mentions", True)

    def keep(self, name, shown):
        stored = self._room.env.backend.get_message(shown.message.channel.id, shown.id)
        self._kept.append((f"{len(self._kept):03d} {name}", copy.deepcopy(stored)))

    async def heights(self, viewer):
        heights = {}
        async with async_playwright() as playwright:
            context = await chromium.launch(playwright, viewport={"width": 390, "height": 844})
            tab = await context.new_page()
            for start in range(0, len(self._kept), _AT_ONCE):
                heights |= await self._measure(tab, viewer, dict(self._kept[start : start + _AT_ONCE]))
        return heights

    async def _measure(self, tab, viewer, batch):
        env, channel = self._room.env, self._room.guild.create_text_channel("measured")
        for message in batch.values():
            message.id, message.channel_id = env.backend.snowflake(), channel.id
            env.backend.messages.setdefault(channel.id, {})[message.id] = message
        preview = env.preview(channel, viewers=[viewer], layout="channel")
        preview._media_worker = _Pictures()
        async with preview:
            await tab.goto(preview.url)
            await tab.wait_for_function("() => window.simcordPreview?.ready", timeout=120_000)
            await tab.evaluate(_ADD_STYLES, _STYLES)
            heights = dict(zip(batch, await tab.evaluate(_HEIGHTS), strict=True))
            if folder := os.environ.get("SCREENSHOTS"):
                for name, drawn in zip(batch, await tab.locator(".channel-message").all(), strict=True):
                    await drawn.screenshot(path=Path(folder, f"{name}.png"))
            await tab.goto("about:blank")
        return heights

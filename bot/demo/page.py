"""The demo in a browser. It uses simcord's internals, which are those of the pinned release alone."""
# ruff: noqa: SLF001

import asyncio
import io
import random
import time
from collections import deque
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, suppress
from importlib.resources import files
from typing import Any

import simcord
from aiohttp import web
from PIL import Image
from simcord import actors
from simcord.backend.errors import BackendError
from simcord.components import walk_components
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._media import MediaInfo, MediaWorker

from bot.demo.languages import offered
from bot.demo.others import MODES, Others
from bot.demo.server import PNG, DemoServer

_PAGE_KEY = "demo"
"""simcord makes up a new key each time, which would lock an open page out after a restart."""
_SNAPSHOTS_KEPT = 64
_TICK_SECONDS = 0.1


class BrowserPage:
    """simcord's page shows one channel at one moment. This one follows the server, and has its own menus."""

    def __init__(self, demo: DemoServer, port: int = 0, others: str = "off") -> None:
        self._demo, self._others = demo, Others(demo, random.Random(), others)
        self._languages = offered(demo.services.languages)
        self._viewers = {demo.members[0].id}
        self.ahead = demo.now - time.time()
        """How many seconds the server's clock is ahead of the wall's."""
        self._lock = asyncio.Lock()  # simcord refuses two things at once
        self._snapshots: deque[dict[str, Any]] = deque(maxlen=_SNAPSHOTS_KEPT)
        preview: Any = demo.env.preview(
            demo.channel, viewers=demo.members, layout="channel", port=port, assets=demo.emoji_files()
        )
        self._preview = preview
        preview.capability = _PAGE_KEY
        self._act, preview._action = preview._action, self._on_action
        self._publish, preview._publish = preview._publish, self._on_publish
        self._serve, preview._server._static = preview._server._static, self._on_file
        preview._media_worker = _Pictures()
        for field in ("embed_description", "embed_field_value"):  # Discord names channels and roles there
            _FIELD_POLICIES[field]["mentions"] = True

    @asynccontextmanager
    async def served(self) -> AsyncIterator[str]:
        """Gives the address. Raises OSError if the port cannot be had."""
        try:
            await self._preview.__aenter__()
        except simcord.SetupError as error:
            raise error.__cause__ or error from None
        try:
            yield self._preview.url
        finally:
            await self._preview.close()

    async def keep_time(self) -> None:
        while True:
            await self.tick()
            await asyncio.sleep(_TICK_SECONDS)

    async def tick(self) -> None:
        async with self._lock:
            await self._catch_up()
            tabs = [page for page in self._preview._pages.values() if page is not self._preview._python]
            if tabs:  # a tab that is reloading keeps its member
                self._viewers = {page.viewer.id for page in tabs}
            await self._others.step(self._viewers)
            self.show_changes()

    def show_changes(self) -> None:
        self._preview._advance_presentation_time()
        if self._demo.env.http_requests:
            self._demo.forget_the_past()
            self._preview._publish_message_pages(reason="refresh")

    async def _catch_up(self) -> None:
        await self._demo.wait(max(time.time() + self.ahead - self._demo.now, 0))

    async def _on_action(self, page_id: str | None, body: Any) -> Any:
        """simcord refuses whatever comes from a page that is a frame behind. Discord lets the bot judge."""
        async with self._lock:
            await self._catch_up()  # or two clicks either side of slow work would seem a double tap
            page = self._preview._get_page(page_id)
            if not isinstance(body, Mapping):
                return await self._act(page_id, body)
            if body.get("kind") == "demo":
                await self._on_choice(page, {key: str(value) for key, value in body.items()})
                return self._preview._page_payload(page)
            if body.get("kind") == "click" and await self._click_old_button(page, body):
                body = {**body, "kind": "refresh"}
            self._preview.channel = self._demo.channels[page.channel_id]  # where a command is sent
            try:
                return await self._act(page_id, {**body, "published_revision": page.revision})
            finally:
                self._preview.channel = self._demo.channel

    async def _on_choice(self, page: Any, chosen: Mapping[str, str]) -> None:
        """A choice that names nothing is ignored: a tab may remember a thread from an earlier run."""
        demo, before = self._demo, (page.viewer, page.channel_id)
        page.viewer = {str(each.id): each for each in demo.members}.get(chosen.get("viewer", ""), page.viewer)
        page.channel_id = {str(key): key for key in demo.channels}.get(
            chosen.get("channel", ""), page.channel_id
        )
        if (page.viewer, page.channel_id) != before:
            page.generation += 1
            page.window_end_id = page.modal = page.modal_handle = None
            self._preview._reset_queries(page)
        for message in demo.env.backend.messages.get(page.channel_id, {}).values():
            if str(message.id) == chosen.get("dismiss") and message.is_ephemeral:
                # Hidden, not deleted: as on Discord, the bot is not told, and can go on editing it.
                message.visible_to = lambda _: False  # type: ignore[method-assign, assignment]
        if chosen.get("language") in self._languages:
            demo.locales[page.viewer.id] = chosen["language"]
        if chosen.get("serverLanguage") in self._languages:
            await demo.set_server_locale(chosen["serverLanguage"])
        if chosen.get("others") in MODES:
            self._others.mode = chosen["others"]
        self._preview._publish_message_pages(reason="refresh")

    async def _click_old_button(self, page: Any, click: Mapping[str, Any]) -> bool:
        """The page names a button by its place, where another may stand by now. Send the one it showed."""
        wanted = (page.id, click.get("published_revision"))
        shown = [old for old in self._snapshots if (old["context"]["id"], old["publishedRevision"]) == wanted]
        then, now = (list(_buttons(each, click)) for each in ((shown or [page.snapshot])[0], page.snapshot))
        if not then or then == now:
            return False
        with suppress(BackendError):  # the message itself has gone
            message = self._demo.env.backend.get_message(page.channel_id, int(click["target_id"]))
            await actors._component_interaction(page.viewer, message, then[0])
        return True

    def _on_publish(self, page: Any, **why: str) -> None:
        if page is self._preview._python:  # simcord's page for tests, which no tab shows
            return
        if page.window_end_id == page.target_id:
            page.window_end_id = None
        page.target_id = None  # a page with a focus stays on it, and does not follow the channel
        self._publish(page, **why)
        locale = page.snapshot["profile"]["locale"] = self._demo.locales[page.viewer.id]
        page.snapshot["demo"] = {
            "channels": [(str(key), each.name, each.is_thread) for key, each in self._demo.channels.items()],
            "ahead": self.ahead,
            "languages": list(self._languages.items()),
            "language": locale,
            "serverLanguage": self._demo.server_locale,
            "others": self._others.mode,
        }
        self._snapshots.append(page.snapshot)

    async def _on_file(self, request: web.Request) -> web.Response:
        response: web.Response = await self._serve(request)
        if ours := {"/app.js": "page.js", "/preview.css": "page.css"}.get(request.path):
            response.text = f"{response.text}\n{(files(__package__) / ours).read_text('utf-8')}"
        return response


def _buttons(snapshot: dict[str, Any], click: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    message = snapshot["messages"].get(str(click.get("target_id")), {})
    for part in walk_components(message.get("components", [])):
        if "custom_id" in part and part.get("control_key") == click.get("control_key"):
            yield {"custom_id": part["custom_id"], "component_type": part["type"]}


class _Pictures(MediaWorker):
    """simcord starts a process to vet each picture, which takes longer than a beat. Ours need no vetting."""

    async def _decode(self, key: str, blob: bytes, media_time: float | None) -> MediaInfo:
        if not blob.startswith(PNG):
            return await super()._decode(key, blob, media_time)
        width, height = Image.open(io.BytesIO(blob)).size
        return MediaInfo("PNG", width, height, 1, width * height * 4, blob, "image/png")

"""The one message that the bot posts when a server adds it."""

from bot.casino import outbox, servers
from bot.casino.delivery import Post
from bot.casino.outbox import Item
from bot.db import meta
from bot.db.database import Connection
from bot.features.core import Core, UseCases
from bot.notices import Notice
from bot.runtime.clock import DAY
from bot.view.language import Language
from bot.view.text import Button

_KIND = "welcome"
_UPGRADED_AT = "welcome_from"


class Welcome(UseCases):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._started_at = core.clock.seconds()
        core.outbox.add_message_kind(_KIND, _post)

    async def due_after(self) -> int | None:
        """A server is welcomed if it added the bot after this time. None if this process welcomes none.

        Looking a day back finds those that added it while it was off.
        """
        if not self._core.setup.welcomes:
            return None
        upgraded_at = await self._db.read(meta.get, _UPGRADED_AT)
        if upgraded_at == "":  # this is the first start since the upgrade
            upgraded_at = str(self._started_at)
            await self._db.write(meta.put, _UPGRADED_AT, upgraded_at)
        return max(int(upgraded_at or 0), self._clock.seconds() - DAY)

    async def greet(self, server_id: int, channel_id: int | None) -> None:
        """Only a server's first greeting counts, even if there was no channel to post it in."""
        now = self._clock.seconds()

        async def work(db: Connection) -> None:
            await servers.ensure(db, server_id)
            sql = "UPDATE servers SET welcomed = 1 WHERE id = $1 AND welcomed = 0"
            if await db.execute(sql, server_id) and channel_id:
                await outbox.add(db, server_id, channel_id, Notice(_KIND, {"server": server_id}), now)

        await self._settings.write(server_id, work)


async def _post(_: Item, language: Language) -> Post:
    words = language.say(
        "🃏 Hello! I deal blackjack, for play money. Type `/blackjack` to open a table.\n"
        "Admins can choose a channel, a language and more with **Set up**."
    )
    return Post(words, buttons=[[Button(language.label("button", "Set up"), "cc:setup:start", "primary")]])

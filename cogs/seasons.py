"""`/casino season`."""

from bot.features.seasons.seasons import Seasons
from bot.view.text import Page
from cogs.ui import confirming
from cogs.ui.access import require_can_announce
from cogs.ui.embeds import Message
from cogs.ui.middleware import require_admin, slash
from cogs.ui.reply import Reply
from cogs.ui.router import Extension
from cogs.ui.staff import CasinoCommands, Reason, action_of, confirmed_action


class SeasonCommands(CasinoCommands):
    @slash(admin=True)
    async def season(self, reply: Reply, reason: Reason | None = None) -> None:
        """End the season: keep the standings, announce the winners and reset every wallet."""
        await _ask(reply, action_of(reply, reason).reason)


async def _ask(reply: Reply, reason: str | None, note: str | None = None) -> None:
    require_can_announce(reply, "embed_links")
    language, season, start = reply.language, reply.settings.season, reply.settings.starting_balance
    warning = language.say(
        "New bets stop until the rounds in play finish. Then the winners are announced here, the final "
        "scores are saved, and **everyone goes back to {start:money}**. This cannot be undone.",
        start=start,
    )
    question = Page(language.say("End season {season}?", season=season), warning)
    await confirming.ask(
        reply, question, confirming.confirm(reply, "season", season, start), reason=reason, note=note
    )


async def _on_confirmed(reply: Reply, rest: str) -> None:
    require_admin(reply)
    require_can_announce(reply, "embed_links")
    language, settings = reply.language, reply.settings
    season, *shown = map(int, rest.split(":"))  # the first release's buttons carry no amount
    start, action = settings.starting_balance, confirmed_action(reply, f"season:{season}")
    if shown != [start] and season == settings.season and settings.season_ending_in is None:
        await _ask(
            reply, action.reason, language.say("The starting chips may have changed, so please check again.")
        )
    elif await reply.use(Seasons).end(action, season, start, reply.channel_id):
        await reply.update(Message(language.say("Season {season} is over.", season=season)))
    else:
        soon = language.say("Season {season} ends as soon as the rounds in play do.", season=season)
        await reply.update(Message(soon))


def extension() -> Extension:
    return Extension([SeasonCommands()], {"confirm:season": _on_confirmed})

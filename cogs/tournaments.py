"""`/tournament`, and the buttons on a tournament's message."""

import re
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.durations import parse_duration
from bot.features.tournaments.entries import DEFAULT_ROUNDS, READY_SECONDS, Entries, Terms
from bot.features.tournaments.pages import standings_page
from bot.features.tournaments.payments import Obstacles
from bot.features.tournaments.posts import Posts, buttons_for, play_button
from bot.notices import RefusedError
from bot.rules.chips import CHIP, Chips
from bot.rules.options import MAX_BET
from bot.runtime.clock import MINUTE
from bot.view.notices import tell
from bot.view.text import Page
from cogs.ui import confirming
from cogs.ui.access import check_access, require_table_permissions
from cogs.ui.amounts import read_fixed_amount
from cogs.ui.embeds import Message
from cogs.ui.middleware import slash
from cogs.ui.reply import Reply
from cogs.ui.roles import offer_role
from cogs.ui.router import Extension, read_numbers


class TournamentsCommands(
    commands.GroupCog, group_name="tournament", group_description="Play for the largest stack."
):
    @slash(private=False, cost=4)
    @app_commands.rename(kind="format")
    @app_commands.describe(
        kind="live: 2 to 7 at one table · crowd: up to 500, same cards · open: each when it suits them",
        name="What to call it",
        buy_in="What each entrant pays into the prize pool. Leave it out for free entry",
        rounds="How many rounds everyone plays. 10 if left out",
        starts_in="When it starts: 10m, 2h, 1d",
        lasts="How long an open one runs, up to 14 days. 1 day if left out",
        prize="New chips to add to the prize pool",
        role="A role for the winner",
        repeat="Hold it again at the same time, until you cancel it",
    )
    async def create(
        self,
        reply: Reply,
        kind: Literal["live", "crowd", "open"],
        name: Range[str, 1, 60] | None = None,
        buy_in: str | None = None,
        rounds: Range[int, 1, 50] = DEFAULT_ROUNDS,
        starts_in: str | None = None,
        lasts: str | None = None,
        prize: str | None = None,
        role: discord.Role | None = None,
        repeat: Literal["daily", "weekly"] | None = None,
    ) -> None:
        """Create a tournament in this channel."""
        await require_table_permissions(reply)
        if not reply.is_admin:
            check_access(reply)
        terms = Terms(
            kind,
            " ".join((name or "").split()),
            _amount(reply, buy_in),
            rounds,
            parse_duration(starts_in) if starts_in else None,
            parse_duration(lasts) if lasts else None,
            _amount(reply, prize),
            role.id if role else None,
            repeat,
        )
        if reply.is_admin:
            await offer_role(reply, role, partial(_create, terms))
        elif obstacles := await reply.use(Entries).obstacles(reply.member, reply.where, terms):
            await _ask_first(reply, terms, obstacles)
        else:
            await _create(terms, reply)

    @slash(cost=2)
    async def standings(self, reply: Reply) -> None:
        """See who is ahead in the tournament, and your own place."""
        tournament = await reply.use(Entries).meant_in(reply.server_id, reply.channel_id, or_last=True)
        found = await reply.use(Posts).standings(reply.server_id, tournament.id, reply.member)
        here = tournament.channel_id == reply.channel_id
        buttons = buttons_for(reply.language, found.tournament) if here else []
        page = standings_page(reply.language, found, private=True)
        await reply.send(Message(page=page, buttons=buttons))

    @slash(cost=2)
    async def end(self, reply: Reply) -> None:
        """Finish the tournament now, and pay the winners."""
        channel = await _stop(reply, cancel=False)
        await reply.say(
            reply.language.say(
                "The tournament is ending. Its result will be in {channel:channel}.", channel=channel
            )
        )

    @slash(cost=2)
    async def cancel(self, reply: Reply) -> None:
        """Call the tournament off, and return every buy-in."""
        channel = await _stop(reply, cancel=True)
        await reply.say(
            reply.language.say(
                "The tournament in {channel:channel} is cancelled. Any buy-ins go back.", channel=channel
            )
        )


async def _ask_first(reply: Reply, terms: Terms, obstacles: Obstacles) -> None:
    language, key = reply.language, reply.interaction.id
    lines = [language.say("With this buy-in, up to **{most}** can enter.", most=obstacles.most_entrants)]
    lines += [tell(language, reason) for reason in obstacles.reasons]
    reply.interaction.client.waiting_offers[key] = partial(_create, terms)
    question = Page(language.say("Post this tournament?"), "\n".join(lines))
    await confirming.ask(reply, question, confirming.confirm(reply, "tournament", key))


async def _on_confirmed(reply: Reply, rest: str) -> None:
    (key,) = read_numbers(rest, 1)
    check_access(reply)
    if not (create := reply.interaction.client.waiting_offers.pop(key, None)):
        raise RefusedError("unknown_button")
    await reply.take_buttons_down()
    await create(reply)


async def _create(terms: Terms, reply: Reply) -> None:
    entries = reply.use(Entries)
    tournament = await entries.create(reply.member, reply.where, terms, admin=reply.is_admin)
    post = await reply.use(Posts).message(reply.server_id, tournament.id, reply.shared_language)
    await entries.posted(tournament, await reply.send(Message.of(post), private=False))


def _amount(reply: Reply, typed: str | None) -> Chips:
    return read_fixed_amount(reply, typed, least=0, most=MAX_BET * CHIP) if typed else 0


async def _stop(reply: Reply, *, cancel: bool) -> int:
    entries = reply.use(Entries)
    tournament = await entries.meant_in(reply.server_id, reply.channel_id)
    await entries.stop(reply.member, tournament, admin=reply.is_admin, cancel=cancel)
    return tournament.channel_id


async def _on_click(reply: Reply, rest: str) -> None:
    match = re.fullmatch(r"([0-9]{1,18}):(enter|withdraw|ready|start|play)", rest)
    if not match:
        raise RefusedError("unknown_button")
    key, verb, entries, language = int(match[1]), match[2], reply.use(Entries), reply.language
    if verb == "enter":
        await _enter(reply, key)
    elif verb == "play":
        check_access(reply)
        await entries.play(reply.member, key, reply)
    elif verb == "ready":
        await entries.ready(reply.member, key)
        minutes = READY_SECONDS // MINUTE
        await reply.say(language.say("You count as ready for the next {minutes} min.", minutes=minutes))
    elif verb == "start":
        await entries.start(reply.member, key, admin=reply.is_admin)
        reply.release()
    elif buy_in := (await entries.withdraw(reply.member, key, reply.interaction.id)).buy_in:
        await reply.say(
            language.say("You have withdrawn, and have your **{buy_in:money}** back.", buy_in=buy_in)
        )
    else:
        await reply.say(language.say("You have withdrawn."))


async def _enter(reply: Reply, key: int) -> None:
    check_access(reply)
    tournament = await reply.use(Entries).enter(reply.member, key, reply.interaction.id)
    language, buttons = reply.language, []
    if tournament.live:
        lines = [language.say("You are in! I will ping you when it starts.")]
    elif tournament.rules:
        lines = [language.say("You are in! Press **Play** now, or any time before it ends.")]
        buttons = [[play_button(language, tournament)]]
    else:
        lines = [
            language.say("You are in! You can play once it starts, {at:countdown}.", at=tournament.due_at)
        ]
    if tournament.buy_in:
        lines.append(
            language.say("Your buy-in of **{buy_in:money}** is in the prize pool.", buy_in=tournament.buy_in)
        )
    await reply.send(Message("\n".join(lines), buttons=buttons))


def extension() -> Extension:
    return Extension([TournamentsCommands()], {"tournament": _on_click, "confirm:tournament": _on_confirmed})

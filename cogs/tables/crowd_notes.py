"""Each player's private note at a crowd's table: their own hand, stake and result, kept up to date.

A member can dismiss a note, chat can bury it, and its token lasts 15 minutes. So each round has a new one,
which replaces the last. Within the round it is edited, since a new note moves the table.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from bot.live.runner import TableRunner
from bot.table.state import DecisionId
from bot.table.view import TableView
from bot.view.crowd_words import own_note
from cogs.tables.taps import delete_later
from cogs.ui.embeds import Message
from cogs.ui.reply import FAILURES, Reply

_EDITS_AT_ONCE = 64  # so that 500 notes do not hold up other tables' clicks


@dataclass
class _Note:
    reply: Reply
    """What sent it."""
    place: tuple[int, int | None]
    """The round, and the table's message that it is under."""
    words: str
    message_id: int | None = None
    sending: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def delete(self) -> None:
        async with self.sending:
            await self.reply.delete(self.message_id)


class CrowdNotes:
    def __init__(self) -> None:
        self._tables: dict[TableRunner, TableNotes] = {}

    def at(self, runner: TableRunner) -> "TableNotes":
        notes = self._tables.get(runner) or TableNotes(runner)
        if runner not in self._tables and not runner.closed:
            self._tables[runner] = notes
            runner.has_closed.connect(lambda: self._tables.pop(runner, None))
        return notes


class TableNotes:
    def __init__(self, runner: TableRunner) -> None:
        self._runner = runner
        self._notes: dict[int, _Note] = {}
        """By member."""
        self._decision_id: DecisionId | None = None
        self._edits = asyncio.Semaphore(_EDITS_AT_ONCE)
        runner.shown.connect(self._on_shown)

    async def answer(self, reply: Reply, *, in_place: bool = False) -> None:
        """Show the member what their click did. With `in_place`, the clicked message becomes their note."""
        runner, note, words = self._runner, self._notes.get(reply.member.id), own_words(reply, self._runner)
        table, seat = runner.table, runner.seat_of(reply.member.id)
        ended_round = not (table.deal or (seat and seat.bet))
        place = table.round - ended_round, runner.publisher.message_id
        if not words:
            return reply.release()
        if note and note.place == place and reply.message_id and not in_place:
            reply.release()
            if await self._edit(note):
                return None
        self.remove(reply.member.id)
        note = self._notes[reply.member.id] = _Note(reply, place, words)
        async with note.sending:
            with suppress(*FAILURES):
                if in_place:
                    await reply.update(Message(words))
                    note.message_id = reply.message_id
                else:
                    note.message_id = await reply.send(Message(words), private=True)
        return None

    def remove(self, member_id: int) -> None:
        if note := self._notes.pop(member_id, None):
            delete_later(note.reply, self._runner, note.delete)

    def _on_shown(self, view: TableView) -> None:
        """The notes follow the table's message, so that they never ask for a move before its buttons do."""
        moved_on, self._decision_id = view.decision_id != self._decision_id, view.decision_id
        players = self._runner.loaded.accounts
        seated = {players[seat.account].member_id for seat in self._runner.table.seats}
        for member_id, note in self._notes.items():
            if moved_on or member_id not in seated:  # a kick or a break may have returned their bet
                note.reply.services.tasks.spawn(self._bring_up_to_date(note))

    async def _bring_up_to_date(self, note: _Note) -> None:
        async with self._edits:
            member_id = note.reply.member.id
            if self._notes.get(member_id) is not note or note.reply.services.tasks.closing:
                return
            if not await self._edit(note) and self._notes.get(member_id) is note:
                self.remove(member_id)

    async def _edit(self, note: _Note) -> bool:
        """False if the note has nothing more to say, or cannot be reached."""
        async with note.sending:
            words = own_words(note.reply, self._runner)
            if not (words and note.message_id) or note.reply.expired:
                return False
            if words != note.words:
                try:
                    await note.reply.update(Message(words), note.message_id)
                except FAILURES:
                    return False
                note.words = words
            return True


def own_words(reply: Reply, runner: TableRunner) -> str:
    seat = runner.own_view(reply.member.id)
    return own_note(runner.latest_view, seat, reply.language) if seat else ""

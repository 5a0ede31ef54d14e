"""From a click on the table or on a note under it, or a filled-in modal, to a command for its runner."""

from contextlib import suppress
from fractions import Fraction
from functools import partial

from cachetools import LRUCache

from bot.accounts import NO_SERVER
from bot.fairness.draw import phrase_nonce
from bot.features.friendly.friendly import FriendlyTables
from bot.live.runner import TableRunner
from bot.notices import Notice, RefusedError
from bot.rules.commands import Action
from bot.table import commands
from bot.table.change import Change
from bot.table.state import Stage
from bot.view.friendly_words import standings_lines
from bot.view.notices import tell
from bot.view.table_words import describe
from bot.view.text import Page
from cogs.tables.buttons import Press, read_table_id
from cogs.tables.crowd_notes import CrowdNotes, own_words
from cogs.tables.hints import hint_details, hint_note
from cogs.tables.leaving import goodbye, leave_question
from cogs.tables.modals import open_modal
from cogs.tables.more import more_message, start_again_button
from cogs.tables.seats import other_tables
from cogs.tables.taps import Taps, delete_later
from cogs.ui.access import check_access
from cogs.ui.embeds import Message, typed_in
from cogs.ui.reply import FAILURES, Reply

_REBETS = {"rebet": Fraction(1), "rebet_double": Fraction(2), "rebet_half": Fraction(1, 2)}


class TableClicks:
    def __init__(self, crowd_notes: CrowdNotes) -> None:
        self._taps = Taps()
        self._crowd_notes = crowd_notes
        self._notes: LRUCache[tuple[int, int], Reply] = LRUCache(2000)
        """By channel and member, what sent their last note: a hint, a refusal or More…."""

    async def on_click(self, reply: Reply, rest: str, *, on_table: bool = False) -> None:
        press = read_table_id(rest)
        if press is None:
            raise RefusedError("unknown_button")
        runner = reply.services.tables.clicked(reply.channel_id, reply.member.id, press.decision_id.table)
        if not self._taps.is_meant(reply, runner, press, on_table=on_table):
            return reply.release()
        if runner is None:
            return await _show_closed(reply, press)
        try:
            return await self._answer(reply, runner, press, on_table=on_table)
        except RefusedError as refusal:
            if refusal.notice.code == "server_busy":  # the middleware resumes the job
                raise
            note = _refusal(reply, runner, press, refusal.notice)
            if not on_table:
                return await reply.update(note)
            return await self._post_note(reply, runner, note, redraw=refusal.notice.code == "old_button")

    async def _answer(self, reply: Reply, runner: TableRunner, press: Press, *, on_table: bool) -> None:
        if on_table and press.verb == "more":
            return await self._post_note(reply, runner, more_message(reply, runner), redraw=True)
        command, language = _read_command(reply, press), reply.language
        if isinstance(command, commands.Bet | commands.Join | commands.SetSideBets):
            check_access(reply)
        if press.verb.endswith("_box"):
            return await open_modal(reply, runner, command, "table" if on_table else "more")
        if isinstance(command, commands.AskHint):
            hint = await reply.services.coaching.hint(runner, command)
            if on_table:
                return await self._post_note(reply, runner, hint_note(hint, press.decision_id, language))
            return await reply.update(Message(page=hint_details(hint, language)))
        if not on_table:
            return await self._answer_on_note(reply, runner, command)
        if runner.table.is_crowd and not isinstance(command, commands.LeaveTable):
            return await self._answer_in_crowd(reply, runner, command)
        return await self._answer_on_table(reply, runner, command)

    async def _answer_on_table(self, reply: Reply, runner: TableRunner, command: commands.Click) -> None:
        change = await runner.submit(command, reply)
        self._clear_note(reply, runner)
        is_move = not isinstance(command, commands.Join | commands.LeaveTable)
        if is_move and change.table.decision_id != command.decision_id and not change.notice:
            reply.services.throttle.refund(reply.member.id)
        if news := await _news(reply, runner, change):
            reply.follow_with(news)
        if change.notice:
            self._notes[_asker(reply)] = reply

    async def _answer_in_crowd(self, reply: Reply, runner: TableRunner, command: commands.Click) -> None:
        """The click is answered in the player's own note, so that its cost does not grow with the crowd."""
        change = await runner.submit(command)
        self._clear_note(reply, runner)
        if change.notice and change.notice.code != "bet_hidden":  # the player's note has their bet
            reply.follow_with(change.notice)
            self._notes[_asker(reply)] = reply
        await self._crowd_notes.at(runner).answer(reply)

    async def _answer_on_note(self, reply: Reply, runner: TableRunner, command: commands.Click) -> None:
        """The click is answered in its own note, so the table's frame goes by another way."""
        change = await runner.submit(command)
        if change.departure:
            self._notes.pop(_asker(reply), None)
        if runner.table.is_crowd and change.departure:
            self._crowd_notes.at(runner).remove(reply.member.id)
        elif runner.table.is_crowd and not change.notice and own_words(reply, runner):
            self._notes.pop(_asker(reply), None)
            return await self._crowd_notes.at(runner).answer(reply, in_place=True)
        if news := await _news(reply, runner, change):
            return await reply.update(news)
        await reply.take_buttons_down()
        self._notes.setdefault(_asker(reply), reply)
        return self._clear_note(reply, runner)

    async def _post_note(
        self, reply: Reply, runner: TableRunner, note: Message, *, redraw: bool = False
    ) -> None:
        """`redraw` is for a table whose message can be changed only through a recent click on it."""
        self._clear_note(reply, runner)
        self._notes[_asker(reply)] = reply
        if (redraw and runner.loaded.stored.owner_id) or runner.server_id == NO_SERVER:
            runner.refresh(reply)
            reply.follow_with(note)
        else:
            with suppress(*FAILURES):
                await reply.send(note, private=True)

    def _clear_note(self, reply: Reply, runner: TableRunner) -> None:
        if note := self._notes.pop(_asker(reply), None):
            delete_later(reply, runner, partial(note.delete, reply.message_id if note is reply else None))


def _asker(reply: Reply) -> tuple[int, int]:
    return reply.channel_id, reply.member.id


async def _show_closed(reply: Reply, press: Press) -> None:
    """These buttons outlasted their table. A private table's message may still show a hand in play."""
    message, language = reply.interaction.message, reply.shared_language
    if standings := await reply.use(FriendlyTables).standings_of(press.decision_id.table):
        page = Page(language.say("Blackjack · table closed"), "\n".join(standings_lines(standings, language)))
        return await reply.update(Message(page=page))
    if message and message.flags.ephemeral:
        view = await reply.services.lobby.solo_result(reply.member, reply.where, press.decision_id)
        if view:
            return await reply.update(Message(page=describe(view, reply.language)))
    await reply.take_buttons_down()
    raise RefusedError("table_closed")


def _refusal(reply: Reply, runner: TableRunner, press: Press, notice: Notice) -> Message:
    if notice.code == "table_full":
        return other_tables(reply, friendly=bool(runner.friendly))
    if notice.code == "stack_gone":
        return Message(tell(reply.language, notice), buttons=[[start_again_button(reply.language, runner)]])
    if notice.code == "hand_in_play":
        return leave_question(reply.language, press.decision_id)
    return Message(tell(reply.language, notice))


async def _news(reply: Reply, runner: TableRunner, change: Change) -> Message | None:
    if change.departure and runner.friendly and not runner.closed:
        return Message(reply.language.say("You left the table. Your stack is kept until it closes."))
    if change.departure and not (runner.tournament_id or runner.friendly):  # those tables say what is left
        return await goodbye(reply, runner, change.departure)
    return Message(tell(reply.language, change.notice)) if change.notice else None


def _read_command(reply: Reply, press: Press) -> commands.Click:
    who, verb = (reply.member, reply.interaction.id, press.decision_id), press.verb.removesuffix("_box")
    betting = press.decision_id.stage is Stage.BETS
    typed = typed_in(reply.interaction.data)
    typed = {name: text if name == "phrase" else reply.without_currency(text) for name, text in typed.items()}
    amount = typed.get("amount", press.amount)
    if verb == "join":
        return commands.Join(*who)
    if verb in {"leave", "stand_and_leave"}:
        return commands.LeaveTable(*who, stands_hand=verb == "stand_and_leave")
    if verb in {"hint", "details"} and not betting:
        return commands.AskHint(*who)
    if verb in list(Action) and not betting:
        return commands.Play(*who, Action(verb), amount if verb in {Action.DOUBLE, Action.INSURE} else None)
    if verb == "deal" and betting:
        return commands.DealNow(*who)
    if verb == "side":
        return commands.SetSideBets(*who, typed)
    if verb in _REBETS:
        return commands.Bet(*who, _REBETS[verb])
    if verb == "bet":
        phrase = typed.get("phrase", "").strip()
        return commands.Bet(*who, amount or "", phrase_nonce(phrase) if phrase else None)
    raise RefusedError("unknown_button")

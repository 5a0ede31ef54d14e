"""Everything that can be asked of a table, by a member, an admin or the clock."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from bot.accounts import Account, Member
from bot.notices import Notice, RefusedError
from bot.rules.commands import Action, Move, Timeout
from bot.table import betting, dealing, playing, seating, tournament
from bot.table.change import Change
from bot.table.state import DecisionId, Table, Wait


@dataclass(frozen=True)
class Click:
    """A command from a member."""

    member: Member = field(repr=False)
    interaction_id: int
    decision_id: DecisionId | None
    """None for a slash command, which answers whatever the table is waiting for."""


@dataclass(frozen=True)
class Bet(Click):
    amount: str | Fraction
    """As typed, or for Rebet a multiple of the last bet."""
    phrase_hash: str | None = None
    opens_table: bool = False
    """Typed before the table showed its commitment, and dealt at once."""


@dataclass(frozen=True)
class Play(Click):
    action: Action
    amount: str | None = None


@dataclass(frozen=True)
class SetSideBets(Click):
    amounts: Mapping[str, str]
    """As typed, by name."""


class DealNow(Click):
    pass


class AskHint(Click):
    pass


class Join(Click):
    pass


@dataclass(frozen=True)
class LeaveTable(Click):
    stands_hand: bool = True
    """Without this, a member who has a hand to play is refused, so that they can be asked first."""


class StartAgain(Click):
    """At a friendly table, whose funds give the new stack."""


class HostClick(Click):
    """Only a friendly table's host may ask it. The table's funds store the rules and the guests."""


@dataclass(frozen=True)
class ChangeRules(HostClick):
    changes: Mapping[str, Any]


@dataclass(frozen=True)
class PickGuests(HostClick):
    member_ids: tuple[int, ...] = field(repr=False)
    """With none, everyone may play."""


class CloseAsHost(HostClick):
    """A round in play is finished first."""


@dataclass(frozen=True)
class Unseat:
    account: int
    why: Literal["kicked", "break"] | None = None
    """A kicked member is kept from the table for a while."""


@dataclass(frozen=True)
class TimeUp:
    wait: Wait


@dataclass(frozen=True)
class Close:
    reason: Notice
    after_round: bool = False
    """Let a round in play finish first."""


class RenewOptions:
    """The server's rules have changed. Any command takes them up if it can; this one does nothing else."""


class Void:
    """The database was restored from a backup."""


Command: TypeAlias = Click | Unseat | TimeUp | Close | RenewOptions | Void

# As the journal stores them.
_JOURNAL_NAMES = {
    Bet: "bet", DealNow: "dealnow", AskHint: "hint", Join: "join", LeaveTable: "leave", Unseat: "unseat",
    TimeUp: "timeup", Close: "close", RenewOptions: "renewoptions", Void: "void", SetSideBets: "sidebets",
    StartAgain: "startagain", ChangeRules: "rules", PickGuests: "guests", CloseAsHost: "close",
}  # fmt: skip


def carry_out(change: Change, command: Command, account: Account | None = None) -> None:
    """`account` is the clicker's. Raises RefusedError, in which case `change` is to be dropped."""
    if change.table.closed:
        raise RefusedError("table_closed")
    _forget_side_bets(change, account)
    match command:
        case Click():
            assert account is not None
            change.locale = command.member.locale
            check_decision(change.table, command, account.id)
            _carry_out_click(change, command, account)
            _carry_out_friendly_click(change, command, account)
        case Unseat():
            seating.leave(change, command.account, command.why)
        case TimeUp():
            _time_up(change, command.wait)
        case Close() if command.after_round:
            change.table = change.table._replace(closing=command.reason)
        case Close():
            _close(change, command.reason)
        case Void():
            dealing.void(change)
    if change.conditions.tournament:
        tournament.move_on(change)
    table = change.table
    if table.closing and not table.deal:
        _close(change, table.closing)
    elif change.conditions.solo and not (table.seats or table.closed):
        _close(change, Notice.of("closed_solo"))
    elif change.conditions.friendly and not (table.seats or table.closed):
        _close(change, Notice.of("closed_empty"))
    _renew_options(change)


def check_decision(table: Table, click: Click, account: int) -> None:
    """Refuse a click that was meant for a decision other than the one at hand."""
    clicked, current = click.decision_id, table.decision_id
    if clicked is None:
        return
    if clicked.table != current.table:
        raise RefusedError("button_of_closed_table")
    if isinstance(click, Join | LeaveTable | SetSideBets) or (isinstance(click, Bet) and table.deal):
        return  # these mean the same at any moment
    if table.deal and table.plays_together and clicked.step <= current.step:
        seat, since = table.deal.seat_of(account), table.deal.moves[clicked.step :]
        if not any(isinstance(move, Move) and move.seat == seat for move in since):
            clicked = clicked._replace(step=current.step)
    if clicked != current:
        raise RefusedError("old_button")


def journal_name(command: Command) -> str:
    """The journal holds nothing that a member typed."""
    return str(command.action) if isinstance(command, Play) else _JOURNAL_NAMES[type(command)]


def _carry_out_click(change: Change, click: Click, account: Account) -> None:
    match click:
        case Bet() if change.table.deal:
            seating.take_seat(change, account)
            change.notice = Notice.of("seated_for_next_round")
        case Bet():
            nonce = click.phrase_hash or str(click.interaction_id)
            betting.bet(change, account, click.amount, nonce, has_phrase=bool(click.phrase_hash))
            if click.opens_table:
                dealing.deal(change, early=True, announced=False)
            else:
                seating.deal_if_ready(change)
            if change.conditions.fixed_seats and (seat := change.table.seat_of(account.id)) and seat.bet:
                change.notice = Notice.of("bet_hidden", bet=seat.stake)
        case SetSideBets():
            betting.set_side_bets(change, account, click.amounts)
        case Play():
            playing.play(change, account, click.action, click.amount)
        case DealNow():
            betting.deal_now(change, account.id)
        case AskHint():
            playing.take_hint(change, account.id)
        case Join():
            seating.join(change, account)
        case LeaveTable():
            deal = change.table.deal
            if deal and deal.may_move(account.id) and not click.stands_hand:
                raise RefusedError("hand_in_play")
            seating.leave(change, account.id)


def _carry_out_friendly_click(change: Change, click: Click, account: Account) -> None:
    match click:
        case StartAgain():
            seating.take_seat(change, account)
        case HostClick() if account.id != change.table.host:
            raise RefusedError("not_the_host")
        case ChangeRules():
            change.table = change.table._replace(note=Notice.of("rules_changed"))
        case CloseAsHost():
            change.table = change.table._replace(closing=Notice.of("closed_by_host"))


def _forget_side_bets(change: Change, clicker: Account | None) -> None:
    """Those of members whose sitting has ended, before any of them can sit down again."""
    table = change.table
    if not table.side_bets:
        return
    if not (table.is_crowd and clicker):
        change.table = table.without_old_side_bets()
    elif not table.seat_of(clicker.id):  # a crowd's click changes only what is its own
        change.table = table.with_side_bets(clicker.id, None)


def _time_up(change: Change, wait: Wait) -> None:
    table = change.table
    if wait != table.wait:
        raise RefusedError("moved_on")
    if change.conditions.solo:
        _close(change, Notice.of("closed_solo_idle"))
    elif table.deal:
        dealing.interrupt(change, Timeout(), "timeout")
    elif change.conditions.fixed_seats:
        tournament.deal_everyone_in(change)
    elif table.bettors:
        dealing.deal(change)
    else:
        _close(change, Notice.of("closed_idle"))


def _close(change: Change, reason: Notice) -> None:
    dealing.wind_up(change)
    change.table = change.table._replace(closed=True, closing=None, note=reason)


def _renew_options(change: Change) -> None:
    """The commitment covers the options, so they can change only while nobody has bet on it."""
    table = change.table
    if not (table.deal or table.has_bets or table.closed) and change.conditions.options != table.options:
        change.table = table._replace(renewals=table.renewals + 1)
        dealing.reseal(change)

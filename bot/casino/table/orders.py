"""Everything that can be asked of a table, by a member, an admin or the clock."""

from dataclasses import dataclass, field
from typing import TypeAlias

from bot.casino.errors import RefusedError
from bot.casino.table import betting, dealing, playing, seating
from bot.casino.table.change import Change
from bot.rules import commands
from bot.rules.commands import Action
from bot.storage.accounts import Account, Member
from bot.view.table import Stage, Ticket, Wait


@dataclass(frozen=True)
class Click:
    """An order from a member."""

    member: Member = field(repr=False)
    interaction_id: int
    ticket: Ticket | None
    """None for a slash command, which answers whatever the table is waiting for."""


@dataclass(frozen=True)
class Bet(Click):
    amount: str | None
    """As typed. None is Rebet."""
    phrase_hash: str | None = None
    opens_table: bool = False
    """Typed before the table showed its commitment, and dealt at once."""


@dataclass(frozen=True)
class Play(Click):
    action: Action
    amount: str | None = None


class DealNow(Click):
    pass


class Hint(Click):
    pass


class Join(Click):
    pass


class Leave(Click):
    pass


@dataclass(frozen=True)
class Unseat:
    account: int


@dataclass(frozen=True)
class TimeUp:
    wait: Wait


@dataclass(frozen=True)
class Close:
    reason: str


class RenewOptions:
    """The server's rules have changed. Any order takes them up if it can; this one does nothing else."""


class Void:
    """The database was restored from a backup."""


Order: TypeAlias = Click | Unseat | TimeUp | Close | RenewOptions | Void

CLOSED = "This table has closed. `/blackjack` opens a new one."


def carry_out(change: Change, order: Order, account: Account | None = None) -> None:
    """`account` is the clicker's. Raises RefusedError, in which case `change` is to be dropped."""
    if change.table.closed:
        raise RefusedError(CLOSED)
    match order:
        case Click():
            assert account is not None
            check_ticket(change.table.ticket, order)
            _carry_out_click(change, order, account)
        case Unseat():
            seating.leave(change, order.account)
        case TimeUp():
            _time_up(change, order.wait)
        case Close():
            _close(change, order.reason)
        case Void():
            dealing.void(change)
    _renew_options(change)


def check_ticket(current: Ticket, click: Click) -> None:
    ticket = click.ticket
    if ticket is not None and ticket.table != current.table:
        raise RefusedError("That button is from a table that has closed. `/blackjack` shows the open one.")
    if isinstance(click, Join | Leave):  # these mean the same at any moment
        return
    if isinstance(click, Bet) and current.stage is not Stage.BETS:
        raise RefusedError(
            "The cards are already dealt. Press Join for a seat, and bet when this round ends."
        )
    if ticket is not None and ticket != current:
        raise RefusedError(
            "That button is old: the table moved on before your click, so nothing changed. Look again."
        )


def summary(order: Order) -> str:
    """For the journal. It holds nothing that a member typed."""
    return str(order.action) if isinstance(order, Play) else type(order).__name__.lower()


def _carry_out_click(change: Change, click: Click, account: Account) -> None:
    match click:
        case Bet():
            nonce = click.phrase_hash or str(click.interaction_id)
            betting.bet(change, account, click.amount, nonce, has_phrase=bool(click.phrase_hash))
            if click.opens_table:
                dealing.deal(change, early=True, announced=False)
            else:
                seating.deal_if_ready(change)
        case Play():
            playing.play(change, account, click.action, click.amount)
        case DealNow():
            betting.deal_now(change, account.id)
        case Hint():
            playing.take_hint(change, account.id)
        case Join():
            seating.join(change, account)
        case Leave():
            seating.leave(change, account.id)


def _time_up(change: Change, wait: Wait) -> None:
    table = change.table
    if wait != table.wait:
        raise RefusedError("The table has moved on.")
    if table.deal:
        dealing.step(change, commands.Timeout())
    elif table.bettors:
        dealing.deal(change)
    else:
        _close(change, "The table closed because nobody was betting.")


def _close(change: Change, reason: str) -> None:
    dealing.wind_up(change)
    change.table = change.table._replace(closed=True, note=reason)


def _renew_options(change: Change) -> None:
    """The commitment covers the options, so they can change only while nobody has bet on it."""
    table, options = change.table, change.next_options
    if table.deal is None and not table.bettors and options != table.options:
        change.table = table._replace(
            options=options,
            secret=change.next_secret,
            renewals=table.renewals + 1,
            seats=table.seats[: options.seats],
        )

"""A table between two commands. It knows accounts by their own ids, and nothing of Discord."""

from enum import StrEnum
from operator import indexOf, itemgetter
from typing import Literal, NamedTuple, TypeAlias

from bot.fairness.seal import Seal
from bot.notices import Notice
from bot.rules.chips import Chips
from bot.rules.commands import Action, Command
from bot.rules.options import NAMES, Options
from bot.rules.shoe import Shoe
from bot.rules.side_bets import offered
from bot.rules.state import Phase, Round

Interruption: TypeAlias = Literal["timeout", "left", "kicked", "closed"]
"""Why a seat's hands stood without their player choosing to."""


SideStakes: TypeAlias = tuple[tuple[str, Chips], ...]
"""Each side bet's name and stake."""


class Stage(StrEnum):
    BETS = "bets"
    OFFERS = "offers"
    TURNS = "turns"
    CLOSED = "closed"


class DecisionId(NamedTuple):
    """What a button answers. A click that names any other than the table's own changes nothing."""

    table: str
    round: int
    stage: Stage
    step: int = 0
    """With turns together, how many moves the frame had seen: only the clicker's own make it old.
    In a crowd, how many steps have closed."""


class Wait(NamedTuple):
    """What a table's clock is running for. When this changes, the clock starts again."""

    decision_id: DecisionId
    has_bets: bool


class Seat(NamedTuple):
    account: int
    active_at: int
    """When the player sat down or last bet."""
    bet: Chips = 0
    """Placed, and not yet dealt."""
    nonce: str = ""
    missed: int = 0
    """Rounds in a row without a bet."""
    net: Chips = 0
    """Of this sitting's finished rounds."""
    leaving: bool = False
    away: bool = False
    """The player timed out or sat out the last round. Nobody waits for them, and the seat can be taken."""
    since_round: int = 0
    """The first round of this sitting."""
    side_stakes: SideStakes = ()
    """Placed beside `bet`."""
    missed_step: bool = False
    """The player let a crowd's step time out, and has not moved since."""

    @property
    def stake(self) -> Chips:
        return self.bet + sum(stake for _, stake in self.side_stakes)

    @property
    def cleared(self) -> "Seat":
        """The seat with nothing placed on it."""
        return self._replace(bet=0, nonce="", side_stakes=())


class Deal(NamedTuple):
    """The round being played."""

    state: Round
    players: tuple[int, ...]
    """The account in each of the round's seats."""
    nonces: tuple[str, ...]
    announced: bool
    moves: tuple[Command, ...] = ()
    advised: tuple[int, ...] = ()
    """The seats that have seen a hint for the decision in front of them."""
    hinted: tuple[int, ...] = ()
    """The places in `moves` of those made after a hint."""
    short: tuple[int, ...] = ()
    """The places in `moves` of those made without the chips to double, split or insure in full."""
    interrupted: tuple[tuple[int, Interruption], ...] = ()
    """By seat."""

    def seat_of(self, account: int) -> int | None:
        return self.players.index(account) + 1 if account in self.players else None

    def may_move(self, account: int) -> bool:
        """Whether the account's player has a decision to make in this round, now or when their turn comes."""
        state, seat = self.state, self.seat_of(account)
        if seat and state.options.is_crowd:
            return seat not in state.gone and _may_move_in_crowd(state, seat)
        if state.playing:
            return seat in state.playing
        waiting = (hand for hand in state.hands[state.turn :] if hand.outcome is None)
        to_play = {hand.seat for hand in waiting if not hand.is_blackjack}.union(state.asked)
        return seat in to_play and seat not in state.gone


def _may_move_in_crowd(state: Round, seat: int) -> bool:
    if seat in state.asked:
        return True
    last, move = state.hands_of(seat)[-1], state.chosen_by(seat)
    if state.phase is Phase.OFFERS:
        return last.outcome is None and not last.is_blackjack
    return move is not None and (move.action in {Action.HIT, Action.SPLIT} or len(last.cards) == 1)


class LastRound(NamedTuple):
    """The last finished round, which stays on show during the next bets."""

    state: Round
    players: tuple[int, ...]
    shuffled: bool
    left: tuple[tuple[int, Chips], ...]
    """Those who left during it, and the net of their sitting."""
    balances: tuple[Chips, ...] = ()
    """Each player's wallet just after it. Format 1 kept none."""
    interrupted: tuple[tuple[int, Interruption], ...] = ()
    earned: tuple[tuple[int, str], ...] = ()
    """By account, the codes of what this round earned."""


class Table(NamedTuple):
    id: str
    round: int
    options: Options
    shoe: Shoe
    """As the last round left it. `seal` has the one to deal from."""
    secret: bytes
    seats: tuple[Seat, ...] = ()
    """The longest-seated first, which is also the order of play."""
    deal: Deal | None = None
    last: LastRound | None = None
    """The result on show until the next deal. A snapshot from before 3.0 has it during a deal too."""
    renewals: int = 0
    """How often this round's options, and so its commitment, were replaced before any bet."""
    first_round: bool = True
    closed: bool = False
    note: Notice | None = None
    """Why the table closed, or why its last round has no result."""
    committed: tuple[str, ...] = NAMES
    """The options that this round's commitment covers: those that existed when it was made."""
    closing: Notice | None = None
    """Why the table is to close when this round ends."""
    last_bets: tuple[tuple[int, Chips], ...] = ()
    """By account, for the latest players, seated or not: what Rebet repeats."""
    barred: tuple[tuple[int, int], ...] = ()
    """The accounts that were kicked, and until when they are kept away."""
    side_bets: tuple[tuple[int, SideStakes], ...] = ()
    """By account, the side bets that go with each bet until they are changed or the sitting ends."""

    def __repr__(self) -> str:  # the default would put the secret and the hole card in a log
        return f"Table({self.id}, round {self.round})"

    @property
    def seal(self) -> Seal:
        decks = self.options.decks
        shoe = self.shoe if self.shoe.decks == decks else Shoe.fresh(decks)
        return Seal(self.id, self.round, self.options, shoe, self.secret, self.committed)

    @property
    def stage(self) -> Stage:
        if self.deal is None:
            return Stage.CLOSED if self.closed else Stage.BETS
        return Stage.OFFERS if self.deal.state.phase is Phase.OFFERS else Stage.TURNS

    @property
    def decision_id(self) -> DecisionId:
        if self.deal is None:
            step = self.renewals
        elif self.deal.state.phase is Phase.OFFERS:
            step = 0
        elif self.is_crowd:
            step = self.deal.state.turn
        else:
            step = len(self.deal.moves) if self.plays_together else self.deal.state.decision
        return DecisionId(self.id, self.round, self.stage, step)

    @property
    def is_crowd(self) -> bool:
        return self.options.turns == "crowd"

    @property
    def plays_together(self) -> bool:
        """Whether the round is at a stage where every seat plays its own cards at once, on one clock."""
        return bool(self.deal and self.deal.state.playing) and not self.is_crowd

    @property
    def wait(self) -> Wait:
        decision_id = self.decision_id._replace(step=0) if self.plays_together else self.decision_id
        return Wait(decision_id, self.has_bets)

    @property
    def free_seats(self) -> int:
        """How many newcomers could sit down now."""
        held = sum(not seat.leaving for seat in self.seats) - len(self.unattended_seats)
        return max(self.options.most_players - held, 0)

    @property
    def unattended_seats(self) -> list[Seat]:
        """The seats that a newcomer may take: their players are away, and have no hand left to play."""
        away = [seat for seat in self.seats if seat.away and not seat.leaving]
        return [seat for seat in away if not (self.deal and self.deal.may_move(seat.account))]

    @property
    def host(self) -> int | None:
        """The account that runs a friendly table: the longest-seated, who at first is whoever opened it."""
        return next((seat.account for seat in self.seats if not seat.leaving), None)

    @property
    def bettors(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.bet]

    @property
    def has_bets(self) -> bool:
        return self.deal is None and any(seat.bet for seat in self.seats)

    @property
    def accounts(self) -> set[int]:
        """Everyone whom the table shows."""
        return {seat.account for seat in self.seats}.union(self.last.players if self.last else ())

    @property
    def stakes(self) -> dict[int, Chips]:
        """What each account has on this table."""
        if self.deal is None:
            return {seat.account: seat.stake for seat in self.bettors}
        on_felt = {
            account: self.deal.state.on_felt(seat) for seat, account in enumerate(self.deal.players, 1)
        }
        return {account: staked for account, staked in on_felt.items() if staked}

    def resealed(self, options: Options, secret: bytes) -> "Table":
        """The table under a new commitment, which covers all of today's options."""
        return self._replace(options=options, secret=secret, committed=NAMES)

    def shows(self, account: int) -> bool:
        """Whether the account is among `accounts`."""
        return self.seat_of(account) is not None or bool(self.last and account in self.last.players)

    def seat_of(self, account: int) -> Seat | None:
        place = self._place_of(account)
        return self.seats[place] if place < len(self.seats) else None

    def side_bets_of(self, account: int) -> SideStakes:
        """Those that the account has set, and that the table offers."""
        stakes = dict(self.side_bets).get(account, ())
        return stakes and tuple(each for each in stakes if each[0] in offered(self.options))

    def with_seat(self, seat: Seat) -> "Table":
        place = self._place_of(seat.account)
        return self._replace(seats=(*self.seats[:place], seat, *self.seats[place + 1 :]))

    def without_seat(self, account: int) -> "Table":
        place = self._place_of(account)
        return self._replace(seats=self.seats[:place] + self.seats[place + 1 :])

    def with_side_bets(self, account: int, stakes: SideStakes | None) -> "Table":
        """None forgets them."""
        others = dict(self.side_bets)
        others.pop(account, None)
        own = () if stakes is None else ((account, stakes),)
        return self._replace(side_bets=(*own, *others.items()))

    def without_old_side_bets(self) -> "Table":
        """Forget those of members whose sitting has ended."""
        seated = {seat.account for seat in self.seats}
        return self._replace(side_bets=tuple(each for each in self.side_bets if each[0] in seated))

    def _place_of(self, account: int) -> int:
        """The place of the account's seat or, if it has none, the place after the last."""
        try:
            return indexOf(map(itemgetter(0), self.seats), account)
        except ValueError:
            return len(self.seats)

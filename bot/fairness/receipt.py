"""All that is needed to check one round, and its JSON. It names no player."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import orjson

from bot.fairness.seal import ALGORITHM, SECRET_BYTES, Seal, shoe_text
from bot.fairness.strict_json import parse_object
from bot.rules.cards import DECK
from bot.rules.chips import CHIP, MAX_CHIPS, Chips, as_number
from bot.rules.commands import Command
from bot.rules.options import Options
from bot.rules.script import Script, parse_script
from bot.rules.shoe import Shoe
from bot.rules.state import Round, of_seat

FORMAT = 1
MAX_CARDS = 1000  # 28 hands of 21 cards and the dealer's are fewer
_MAX_ROUND = 2**63 - 1
_KEYS = (
    "format", "algorithm", "table", "round", "rules", "shoe", "commitment", "secret",
    "announced", "voided", "bets", "nonces", "cards", "moves", "net",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Receipt:
    table: str
    round: int
    rules: Mapping[str, Any]
    """The options as they were committed to: an old receipt lacks those that came later."""
    shoe: Shoe
    """The shoe as the round found it."""
    commitment: str
    secret: bytes
    announced: bool
    """The commitment was on show before the bets."""
    voided: bool
    nonces: tuple[str, ...]
    script: Script
    net: tuple[Chips, ...]
    """Each seat's net. A voided round has no result."""

    @classmethod
    def finished(
        cls, seal: Seal, nonces: Sequence[str], state: Round, moves: Sequence[Command], *, announced: bool
    ) -> Self:
        net = tuple(state.net(seat) for seat in state.seats)
        return replace(cls.void(seal, nonces, state, moves, announced=announced), voided=False, net=net)

    @classmethod
    def void(
        cls,
        seal: Seal,
        nonces: Sequence[str],
        state: Round | None,
        moves: Sequence[Command],
        *,
        announced: bool,
    ) -> Self:
        """The receipt of a round that was cancelled. `state` is None if it was never dealt."""
        return cls(
            table=seal.table,
            round=seal.round,
            rules=seal.rules,
            shoe=seal.shoe,
            commitment=seal.commitment,
            secret=seal.secret,
            announced=announced,
            voided=True,
            nonces=tuple(nonces) if state else (),
            script=_script_of(state, moves) if state else Script(seal.options, (), (), tuple(moves)),
            net=(),
        )

    @property
    def seal(self) -> Seal:
        return Seal(self.table, self.round, self.script.options, self.shoe, self.secret, tuple(self.rules))

    def to_json(self) -> str:
        fields = {
            "format": FORMAT,
            "algorithm": ALGORITHM,
            "table": self.table,
            "round": self.round,
            "rules": dict(sorted(self.rules.items())),
            "shoe": shoe_text(self.shoe),
            "commitment": self.commitment,
            "secret": self.secret.hex(),
            "announced": self.announced,
            "voided": self.voided,
            "bets": [as_number(bet) for bet in self.script.bets],
            "nonces": self.nonces,
            "cards": " ".join(self.script.cards),
            "moves": [str(move) for move in self.script.moves],
            "net": [as_number(net) for net in self.net],
        }
        if self.script.side_bets:
            fields["side_bets"] = [
                {name: as_number(stake) for name, stake in stakes.items()} for stakes in self.script.side_bets
            ]
        return orjson.dumps(fields).decode()

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Read a receipt. A ValueError names a fault in its form; `verify` says whether it is true."""
        return cls.from_fields(parse_object(text))

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any]) -> Self:
        _check_kind(fields)
        script = _read_script(fields)
        if type(fields["round"]) is not int or not 0 <= fields["round"] <= _MAX_ROUND:
            raise ValueError(f'"round" must be a whole number from 0 to {_MAX_ROUND}')
        secret = _text(fields, "secret", f"[0-9a-f]{{{2 * SECRET_BYTES}}}", "64 lower-case hex digits")
        return cls(
            table=_text(fields, "table", "[0-9A-Za-z_-]{1,64}", "up to 64 letters, digits, - and _"),
            round=fields["round"],
            rules=dict(fields["rules"]),
            shoe=_shoe(fields, script.options.decks),
            commitment=_text(fields, "commitment", "[0-9a-f]{64}", "64 lower-case hex digits"),
            secret=bytes.fromhex(secret),
            announced=_flag(fields, "announced"),
            voided=_flag(fields, "voided"),
            nonces=_nonces(fields["nonces"], len(script.bets)),
            script=script,
            net=_net(fields["net"]),
        )


def _script_of(state: Round, moves: Sequence[Command]) -> Script:
    bets = tuple(state.hands_of(seat)[0].bet for seat in state.seats)
    stakes = tuple({bet.name: bet.stake for bet in of_seat(seat, state.side_bets)} for seat in state.seats)
    return Script(state.options, bets, state.drawn, tuple(moves), stakes if state.side_bets else ())


def _check_kind(fields: Mapping[str, Any]) -> None:
    for key, known in (("format", FORMAT), ("algorithm", ALGORITHM)):
        value = fields.get(key, known)
        if type(value) is not type(known) or value != known:
            raise ValueError(f'"{key}" is {value!r:.40}, and this release knows only {known!r}')
    if missing := [key for key in _KEYS if key not in fields]:
        raise ValueError(f"not a whole receipt: it lacks {', '.join(missing)}")


def _read_script(fields: Mapping[str, Any]) -> Script:
    never_dealt = (
        fields["voided"] is True and fields["bets"] == fields["moves"] == [] and fields["cards"] == ""
    )
    if never_dealt and isinstance(fields["rules"], dict) and not fields.get("side_bets"):
        return Script(Options().changed(fields["rules"]), (), (), ())
    script = parse_script(fields)
    if len(script.cards) > MAX_CARDS:
        raise ValueError(f'"cards" holds more than {MAX_CARDS:,} cards')
    return script


def _text(fields: Mapping[str, Any], key: str, pattern: str, wanted: str) -> str:
    value = fields[key]
    if not isinstance(value, str) or not re.fullmatch(pattern, value):
        raise ValueError(f'"{key}" must be a text of {wanted}')
    return value


def _flag(fields: Mapping[str, Any], key: str) -> bool:
    value = fields[key]
    if not isinstance(value, bool):
        raise ValueError(f'"{key}" must be true or false')
    return value


def _shoe(fields: Mapping[str, Any], decks: int) -> Shoe:
    digits = _text(fields, "shoe", f"[0-{decks}]{{{len(DECK)}}}", f"{len(DECK)} digits from 0 to {decks}")
    shoe = Shoe(decks, tuple(map(int, digits)))
    if not shoe.cards_left:
        raise ValueError('"shoe" holds no cards')
    return shoe


def _nonces(value: object, seats: int) -> tuple[str, ...]:
    if not isinstance(value, list) or len(value) != seats:
        raise ValueError('"nonces" must be a list with one nonce for each bet')
    for nonce in value:
        if not isinstance(nonce, str) or not re.fullmatch("[0-9a-f]{1,64}", nonce):
            raise ValueError(f"nonce {nonce!r:.40} must be a text: a phrase's hash or an interaction id")
    return tuple(value)


def _net(value: object) -> tuple[Chips, ...]:
    if not isinstance(value, list):
        raise ValueError('"net" must be a list of amounts')
    for net in value:
        if type(net) not in {int, float} or not abs(net) * CHIP <= MAX_CHIPS or round(net, 2) != net:
            raise ValueError(f"net {net!r:.20} is not an amount with up to two decimals")
    return tuple(round(net * CHIP) for net in value)

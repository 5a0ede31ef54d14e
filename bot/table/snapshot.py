"""A table as versioned JSON. Every field is spelled out here, so renaming one in the code breaks no file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import orjson

from bot.fairness.seal import SECRET_BYTES, shoe_text
from bot.notices import Notice, verbatim
from bot.rules.cards import DECK, parse_cards
from bot.rules.commands import Action, Move, parse_command
from bot.rules.hand import Hand, Insurance, Outcome
from bot.rules.options import NAMES, Options
from bot.rules.shoe import Shoe
from bot.rules.side_bets import SideBet
from bot.rules.state import Phase, Round
from bot.table.state import Deal, LastRound, Seat, SideStakes, Table

FORMAT = 2


class SnapshotError(ValueError):
    """The snapshot cannot be read."""


class NewerFormatError(Exception):
    """A later release wrote it. It is not damaged, so it must be left as it is."""


def encode(table: Table) -> str:
    deal, last = table.deal, table.last
    fields = {
        "format": FORMAT,
        "id": table.id,
        "round": table.round,
        "options": table.options if table.committed == NAMES else table.seal.rules,
        "decks": table.shoe.decks,
        "shoe": shoe_text(table.shoe),
        "secret": table.secret.hex(),
        "renewals": table.renewals,
        "first_round": table.first_round,
        "note": _encode_note(table.note),
        "closing": _encode_note(table.closing),
        "last_bets": table.last_bets,
        "barred": table.barred,
        "side_bets": table.side_bets,
        "seats": list(map(encode_seat, table.seats)),
        "deal": deal
        and {
            **_encode_round(deal.state, table.options),
            "players": deal.players,
            "nonces": deal.nonces,
            "announced": deal.announced,
            "moves": [str(move) for move in deal.moves],
            "advised": deal.advised,
            "hinted": deal.hinted,
            "short": deal.short,
            "interrupted": deal.interrupted,
        },
        "last": last
        and {
            **_encode_round(last.state, table.options),
            "players": last.players,
            "shuffled": last.shuffled,
            "left": last.left,
            "balances": last.balances,
            "interrupted": last.interrupted,
            "earned": last.earned,
        },
    }
    return orjson.dumps(fields).decode()


def decode(snapshot: str) -> Table:
    with reading():
        table = _decode(orjson.loads(snapshot))
        _check(table)
    return table


@contextmanager
def reading() -> Iterator[None]:
    """Turns whatever damaged data raises into SnapshotError."""
    try:
        yield
    except (ValueError, OverflowError, LookupError, TypeError, AttributeError, RecursionError) as error:
        # Only our own words: Python's may quote the secret.
        raise SnapshotError(
            str(error) if isinstance(error, SnapshotError) else type(error).__name__
        ) from None


def _decode(fields: dict[str, Any]) -> Table:
    if fields["format"] > FORMAT or fields["options"].keys() - NAMES:
        raise NewerFormatError
    if fields["format"] != FORMAT:
        _upgrade(fields)
    options = Options().changed(fields["options"])
    deal, last = fields["deal"], fields["last"]
    return Table(
        id=str(fields["id"]),
        round=int(fields["round"]),
        options=options,
        shoe=Shoe(int(fields["decks"]), tuple(map(int, fields["shoe"]))),
        secret=bytes.fromhex(fields["secret"]),
        renewals=int(fields["renewals"]),
        first_round=bool(fields["first_round"]),
        note=_decode_note(fields["note"]),
        committed=NAMES if len(fields["options"]) == len(NAMES) else tuple(fields["options"]),
        closing=_decode_note(fields["closing"]),
        last_bets=_pairs(fields["last_bets"]),
        barred=_pairs(fields["barred"]),
        side_bets=tuple(
            (int(account), decode_side_stakes(stakes)) for account, stakes in fields["side_bets"]
        ),
        seats=tuple(map(decode_seat, fields["seats"])),
        deal=None if deal is None else _decode_deal(deal, options),
        last=None if last is None else _decode_result(last, options),
    )


def _upgrade(fields: dict[str, Any]) -> None:
    """Give format 1's fields today's shape."""
    if fields["format"] != 1:
        raise SnapshotError("it has no known format")
    fields["note"] = _encode_note(verbatim(fields["note"]) if fields["note"] else None)
    fields.update(
        closing=None, barred=[], side_bets=[], last_bets=[[seat[0], seat.pop(4)] for seat in fields["seats"]]
    )
    for seat in fields["seats"]:
        seat += [False, fields["round"], []]
    for played in filter(None, (fields["deal"], fields["last"])):
        played.update(playing=[], side_bets=[], interrupted=[], balances=[], earned=[])


def _encode_note(note: Notice | None) -> list[Any] | None:
    return None if note is None else [note.code, note.values]


def _decode_note(note: list[Any] | None) -> Notice | None:
    return None if note is None else Notice(str(note[0]), dict(note[1]))


def _pairs(stored: list[list[int]]) -> tuple[tuple[int, int], ...]:
    return tuple((int(account), int(number)) for account, number in stored)


def decode_side_stakes(stored: list[list[Any]]) -> SideStakes:
    return tuple((str(name), int(stake)) for name, stake in stored)


def encode_seat(s: Seat) -> list[Any]:
    usual = [s.account, s.active_at, s.bet, s.nonce, s.missed, s.net, s.leaving, s.away, s.since_round]
    return [*usual, s.side_stakes, True] if s.missed_step else [*usual, s.side_stakes]


def decode_seat(stored: list[Any]) -> Seat:
    account, active_at, bet, nonce, missed, net, leaving, away, since, side_stakes, *missed_step = stored
    return Seat(
        int(account), int(active_at), int(bet), str(nonce), int(missed), int(net), bool(leaving), bool(away),
        int(since), decode_side_stakes(side_stakes), any(missed_step),
    )  # fmt: skip


def _decode_deal(fields: dict[str, Any], options: Options) -> Deal:
    return Deal(
        state=_decode_round(fields, options),
        players=tuple(map(int, fields["players"])),
        nonces=tuple(map(str, fields["nonces"])),
        announced=bool(fields["announced"]),
        moves=tuple(map(parse_command, fields["moves"])),
        advised=tuple(fields["advised"]),
        hinted=tuple(fields["hinted"]),
        short=tuple(fields["short"]),
        interrupted=tuple((int(seat), why) for seat, why in fields["interrupted"]),
    )


def _decode_result(fields: dict[str, Any], options: Options) -> LastRound:
    return LastRound(
        state=_decode_round(fields, options),
        players=tuple(map(int, fields["players"])),
        shuffled=bool(fields["shuffled"]),
        left=_pairs(fields["left"]),
        balances=tuple(map(int, fields["balances"])),
        earned=tuple((int(account), str(code)) for account, code in fields["earned"]),
        interrupted=tuple((int(seat), why) for seat, why in fields["interrupted"]),
    )


def _encode_round(state: Round, usual: Options) -> dict[str, Any]:
    crowd = {"chosen": [[m.seat, m.action, m.amount] for m in state.chosen], "opening": state.opening}
    return {
        **(crowd if state.options.is_crowd else {}),
        "options": None if state.options == usual else state.options.as_dict(),
        "phase": state.phase,
        "hands": [
            [h.seat, " ".join(h.cards), h.bet, h.doubled, h.from_split, h.outcome, h.net] for h in state.hands
        ],
        "dealer": " ".join(state.dealer),
        "drawn": " ".join(state.drawn),
        "insurance": [[bet.seat, bet.stake, bet.net] for bet in state.insurance],
        "asked": state.asked,
        "gone": state.gone,
        "turn": state.turn,
        "playing": state.playing,
        "side_bets": [[bet.seat, bet.name, bet.stake, bet.line, bet.net] for bet in state.side_bets],
    }


def _decode_round(fields: dict[str, Any], usual: Options) -> Round:
    return Round(
        options=usual if fields["options"] is None else Options().changed(fields["options"]),
        phase=Phase(fields["phase"]),
        hands=tuple(
            Hand(
                int(seat),
                parse_cards(cards),
                int(bet),
                int(doubled),
                split,
                outcome and Outcome(outcome),
                int(net),
            )
            for seat, cards, bet, doubled, split, outcome, net in fields["hands"]
        ),
        dealer=parse_cards(fields["dealer"]),
        drawn=parse_cards(fields["drawn"]),
        insurance=tuple(
            Insurance(int(seat), int(stake), net) for seat, stake, net in sorted(fields["insurance"])
        ),
        asked=tuple(map(int, fields["asked"])),
        gone=tuple(map(int, fields["gone"])),
        turn=int(fields["turn"]),
        playing=tuple(map(int, fields["playing"])),
        side_bets=tuple(SideBet(*bet) for bet in fields["side_bets"]),
        chosen=tuple(
            Move(int(seat), Action(action), amount) for seat, action, amount in fields.get("chosen", ())
        ),
        opening=tuple((Action(action), int(count)) for action, count in fields.get("opening", ())),
    )


def _check(table: Table) -> None:
    """Well-formed JSON can still be no table that could be played."""
    if len(table.secret) != SECRET_BYTES or len(table.shoe.left) != len(DECK) or not table.shoe.cards_left:
        raise SnapshotError("its shoe or its secret is damaged")
    for played in (table.deal, table.last):
        if played and (
            len(played.players) != len(played.state.seats)
            or len(played.state.dealer) < 1 + played.state.options.hole_card
        ):
            raise SnapshotError("its hands do not match its players")
    if table.deal:
        state = table.deal.state
        if not ((table.is_crowd or 0 <= state.turn < len(state.hands)) and state.waiting_for):
            raise SnapshotError("its turn is nobody's")

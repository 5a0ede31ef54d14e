"""A table under random commands, with no database and no Discord."""

import json
import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.accounts import Account, Member, Pot
from bot.casino.settings import ServerSettings
from bot.fairness.draw import drawer
from bot.fairness.verify import Chains
from bot.notices import Notice, RefusedError
from bot.rules.cards import DECK
from bot.rules.commands import Action
from bot.rules.options import CHOICES, Options
from bot.rules.shoe import Shoe
from bot.rules.side_bets import PAY_TABLES
from bot.table import commands, patches, seating, snapshot
from bot.table.change import Change
from bot.table.showing import own_view, table_view
from bot.table.state import Table
from bot.view.language import ENGLISH
from bot.view.scene import scene_of
from bot.view.table_words import describe

CONDITIONS = ServerSettings().conditions(1, None)
ACCOUNTS = {n: Account(n, 1, 100 + n, f"P{n}", f"p{n}", 10**9, 0, 0, 0, 0, 0, 0) for n in range(1, 10)}


def random_options(chance, turns):
    flags = [name for name, value in Options().as_dict().items() if isinstance(value, bool)]
    return Options(
        decks=chance.choice([1, 1, 4, 8]),
        seats=chance.randint(1, 7),
        penetration=chance.choice([0, 0.5, 0.75, 0.9]),
        max_hands=chance.randint(1, 4),
        **{name: chance.choice(values) for name, values in CHOICES.items()} | {"turns": turns},
        **{name: chance.random() < 0.5 for name in flags},
    )


def random_command(chance, table):
    """Mostly from whoever is being waited for, so that rounds get played."""
    account = ACCOUNTS[chance.choice(list(ACCOUNTS))]
    if table.deal and chance.random() < 0.8:
        account = ACCOUNTS[table.deal.players[chance.choice(table.deal.state.waiting_for) - 1]]
    who = (
        Member(1, account.member_id, account.name, account.username),
        chance.getrandbits(60),
        table.decision_id,
    )
    usual = commands.Bet(*who, chance.choice(["10", "25", "999", Fraction(1), Fraction(2), Fraction(1, 2)]))
    if table.options.side_bets and chance.random() < 0.15:
        stakes = {name: chance.choice(["", "0", "1", "10", "500", "max"]) for name in PAY_TABLES}
        return commands.SetSideBets(*who, stakes), account
    if table.deal:
        action = chance.choice(list(Action))
        usual = commands.Play(
            *who, action, chance.choice([None, "2.5"]) if action in {"double", "insure"} else None
        )
    rare = [
        commands.DealNow(*who),
        commands.Join(*who),
        commands.LeaveTable(*who),
        commands.AskHint(*who),
        commands.RenewOptions(),
        commands.Unseat(account.id, chance.choice(["kicked", "break", None])),
    ]
    rare += [commands.TimeUp(table.wait)] * 2 * bool(table.stakes) + [commands.Void()] * (
        chance.random() < 0.2
    )
    command = chance.choice(rare) if chance.random() < 0.25 else usual
    return (usual if isinstance(command, commands.AskHint) and not table.deal else command), account


def changes(seed, turns, count=150, **fixed):
    chance = random.Random(seed)
    options = replace(random_options(chance, turns), **fixed)
    table = Table("t", 1, options, Shoe.fresh(options.decks), chance.randbytes(32))
    for now in range(count + 1):
        if chance.random() < 0.03:
            options = replace(random_options(chance, turns), **fixed)
        command, account = (
            random_command(chance, table)
            if now < count
            else (commands.Close(Notice.of("closed_by_admin")), None)
        )
        change = Change(
            table, CONDITIONS._replace(options=options), drawer, chance.randbytes(32), 10 * now, ACCOUNTS
        )
        try:
            commands.carry_out(change, command, account)
        except RefusedError:
            continue
        table = change.table
        yield change


seeds = given(st.integers(0, 2**32))
both_turns = pytest.mark.parametrize("turns", CHOICES["turns"])


@both_turns
@settings(max_examples=20)
@seeds
def test_the_chips_moved_are_the_stakes_held_and_the_nets_won(turns, seed):
    staked, won, receipted = Counter(), 0, 0
    for change in changes(seed, turns):
        for moved in change.movements:
            assert moved.amount > 0
            staked[moved.account] += moved.amount * (
                (moved.target is Pot.STAKE) - (moved.source is Pot.STAKE)
            )
            won += moved.amount * ((moved.source is Pot.HOUSE) - (moved.target is Pot.HOUSE))
        assert staked == Counter(change.table.stakes)
        if change.receipt:
            receipted = won if change.receipt.voided else receipted + sum(change.receipt.net)
            assert won == receipted
    assert change.table.closed
    assert staked.total() == 0


@both_turns
@settings(max_examples=12)
@seeds
def test_a_snapshot_round_trips_at_every_step(turns, seed):
    for change in changes(seed, turns):
        if not change.table.closed:
            assert snapshot.decode(snapshot.encode(change.table)) == change.table


@both_turns
@settings(max_examples=12)
@seeds
def test_every_receipt_verifies_and_follows_the_one_before(turns, seed):
    chains = Chains()
    receipts = [change.receipt for change in changes(seed, turns) if change.receipt]
    assert all(map(chains.add, receipts))
    assert chains.followed() == max(len(receipts) - 1, 0)


@both_turns
@settings(max_examples=12)
@seeds
def test_the_view_does_not_depend_on_the_hole_card_or_the_secret(turns, seed):
    chance = random.Random(seed)
    for change in changes(seed, turns):
        table = change.table
        other = table._replace(secret=bytes(32))
        if table.deal and table.options.hole_card:
            state, hole = table.deal.state, chance.choice(DECK)
            place = 3 if table.is_crowd else 2 * len(state.seats) + 1
            drawn = (*state.drawn[:place], hole, *state.drawn[place + 1 :])
            other = other._replace(
                deal=table.deal._replace(state=state._replace(dealer=(state.dealer[0], hole), drawn=drawn))
            )
        shown, other_shown = (table_view(each, ACCOUNTS, CONDITIONS) for each in (table, other))
        assert repr(shown).replace(shown.commitment, "") == repr(other_shown).replace(
            other_shown.commitment, ""
        )
        assert table.secret.hex() not in repr(describe(shown, ENGLISH)) + repr(change)
        scene = scene_of(shown, ENGLISH)
        assert scene is None or 1 <= len(scene.players) <= 7


@both_turns
@settings(max_examples=12)
@seeds
def test_seats_are_never_overfilled_and_a_free_one_can_always_be_taken(turns, seed):
    newcomer = Account(99, 1, 199, "New", "new", 10**9, 0, 0, 0, 0, 0, 0)
    for change in changes(seed, turns):
        table = change.table
        assert sum(not seat.leaving for seat in table.seats) <= table.options.most_players
        if table.free_seats and not table.closed:
            trial = replace(change, movements=[])
            seating.join(trial, newcomer)
            assert trial.table.free_seats == table.free_seats - 1
            displaced = [seat for seat in table.seats if trial.table.seat_of(seat.account) != seat]
            assert not any(
                seat.bet or (table.deal and table.deal.may_move(seat.account)) for seat in displaced
            )


@both_turns
def test_side_bets_are_staked_stored_and_settled_with_the_round(turns):
    """So that the properties above are known to meet them."""
    placed = settled = 0
    for seed in range(16):
        for change in changes(seed, turns, side_bets=True):
            table = change.table
            for seat in (seat for seat in table.seats if seat.side_stakes):
                placed += 1
                assert all(0 < stake <= seat.bet for _, stake in seat.side_stakes)
                assert table.stakes[seat.account] == seat.bet + sum(dict(seat.side_stakes).values())
                assert snapshot.decode(snapshot.encode(table)) == table
            if change.receipt and not change.receipt.voided:
                shown = table_view(table, ACCOUNTS, CONDITIONS).seats
                shown = shown or [own_view(table, account) for account in ACCOUNTS.values()]
                settled += any(seat.player.side_bets for seat in shown)
    assert min(placed, settled) > 5


@settings(max_examples=12)
@seeds
def test_a_crowds_click_that_leaves_the_decision_open_is_a_small_patch(seed):
    chance = random.Random(seed)
    options = random_options(chance, "crowd")
    table = Table("t", 1, options, Shoe.fresh(options.decks), chance.randbytes(32))
    for now in range(150):
        command, account = random_command(chance, table)
        change = Change(table, CONDITIONS._replace(options=options), drawer, bytes(32), now, ACCOUNTS)
        try:
            commands.carry_out(change, command, account)
        except RefusedError:
            continue
        if isinstance(command, commands.Click) and change.table.decision_id == table.decision_id:
            patch = patches.between(table, change.table, account.id)
            assert len(patch) < 300
            assert patches.apply(snapshot.decode(snapshot.encode(table)), [patch]) == change.table
        table = change.table


def test_a_damaged_snapshot_is_refused_or_can_be_shown():
    tables = pairwise(change.table for change in changes(5, "together"))
    before, dealt = next((before, after) for before, after in tables if before.last and after.deal)
    assert dealt.last is None
    table = dealt._replace(last=before.last)  # as 2.0 stored it
    whole = json.loads(snapshot.encode(table))
    refused = 0
    for part in (whole, whole["deal"], whole["last"]):
        for key, value in list(part.items()):
            for damage in (None, "x", -1, [], [[]], {}, float("inf")):
                part[key] = damage
                try:
                    table_view(snapshot.decode(json.dumps(whole)), ACCOUNTS, CONDITIONS)
                except snapshot.SnapshotError:
                    refused += 1
            part[key] = value
    assert refused > 150
    with pytest.raises(snapshot.NewerFormatError):
        snapshot.decode(json.dumps({**whole, "format": snapshot.FORMAT + 1}))

from bot.rules.chips import CHIP
from bot.rules.options import Options
from bot.table.change import TournamentProgress
from bot.table.state import DecisionId, Stage, Wait
from bot.table.view import SeatView, TableView
from bot.view.language import ENGLISH
from bot.view.seat_words import SeatWords
from tests.view.picture.scenes import hand, scene, seat


def after_the_cards(*names, tournament=None):
    table = scene("6D", *[seat(hand("TS 9D", 100), active=0)] * len(names), names=names)
    decision = DecisionId("t", 1, Stage.TURNS)
    view = TableView(
        decision,
        Options(),
        commitment="",
        shoe=table.shoe,
        seats=tuple(SeatView(1, player, wallet=1000 * CHIP, seated=True) for player in table.players),
        dealer=table.dealer,
        result=None,
        legal=frozenset(),
        wait=Wait(decision, has_bets=True),
        free_seats=0,
        solo=False,
        hints=False,
        pictures=False,
        tournament=tournament,
    )
    return [line.partition("` ")[2] for line in SeatWords(view, ENGLISH).lines()]


def test_a_stake_is_named_or_marked_so_that_it_cannot_be_taken_for_the_total():
    assert after_the_cards("Ann", "Bob") == ["19 · bet 100"] * 2
    assert after_the_cards("Ann", "Bob", "Christopher") == ["19 · 🪙\xa0100"] * 3


def test_a_line_that_would_wrap_keeps_its_marks_and_loses_its_dots():
    short, _, long = after_the_cards("Al", "Bob", "Christopher", tournament=TournamentProgress("Cup", 10, 3))
    assert (short, long) == ("19 · 🪙\xa0100 · 💰\xa01,000", "19 🪙100 💰1,000")

"""A crowd's table and notes on a phone's screen, at their fullest, in every language."""

from playwright.async_api import async_playwright

from bot.cli._demo_modes import scripted_server
from bot.demo.page import BrowserPage
from bot.rules.cards import parse_cards
from bot.rules.chips import CHIP
from bot.rules.commands import Action, Move
from bot.rules.hand import Hand, Insurance, Outcome
from bot.table.change import TournamentProgress
from bot.table.state import Stage
from bot.table.view import CrowdView, Group, Player, SeatView
from bot.view.crowd_words import own_note
from bot.view.table_words import describe
from cogs.tables.buttons import table_buttons
from cogs.ui.embeds import Message
from tests import chromium
from tests.demo.test_demo import NO_PICTURES, set_rules
from tests.test_phone import COUNT_LINES, FILLS_THE_SCREEN, LANGUAGES, NAMES, as_html, location, measure

__all__ = ["location"]

BET = 1000 * CHIP
SOFT = Hand(0, tuple(parse_cards("AS AD 2C AH")), BET)
SPLIT = Hand(0, tuple(parse_cards("8S 3D TC")), BET, BET, from_split=True)
LONG = Hand(0, tuple(parse_cards("2S 2D 4C 4H TS")), BET, outcome=Outcome.BUST)
WON = SPLIT._replace(outcome=Outcome.WIN)


def frames(blank):
    def at(stage, crowd, **changes):
        decision_id = blank.decision_id._replace(stage=stage)
        return blank._replace(decision_id=decision_id, crowd=crowd, dealer=SOFT.cards[:1])._replace(**changes)

    dealt = CrowdView(500, 0, 500, 500, tuple(parse_cards("AH 5H")), insured=499)
    playing = [Group((SOFT,), 120, 0), Group((SPLIT, SOFT, SOFT), 110, 1), Group((LONG,), 100)]
    over = dealt._replace(
        bettors=499,
        groups=(Group((WON, LONG), 120), Group((WON,) * 4, 110), Group((LONG,), 100)) * 9,
        opening=tuple((Action(move), 100) for move in ("hit", "stand", "double", "split", "surrender")),
        best=Action.SURRENDER,
        wins=tuple((name, 12 * BET) for name in NAMES[1:4]),
        net=-1234 * BET,
    )
    result = at(Stage.BETS, over, result=1, dealer=LONG.cards)
    return {
        "crowd offers": at(Stage.OFFERS, dealt._replace(insured=0), legal={Action.INSURE}),
        "crowd step": at(Stage.TURNS, dealt._replace(step=2, groups=tuple(playing * 9))),
        "crowd result": result,
        "crowd tournament": result._replace(tournament=TournamentProgress("Cup", 10, 3)),
    }


def notes(views, language):
    def seat(*hands, active=None, **more):
        player = Player("Ann", "ann", hands, Insurance(0, BET), active=active)
        return SeatView(1, player, 12 * BET, seated=True, **more)

    step, result = views["crowd step"], views["crowd result"]
    yield own_note(step, seat(SOFT, active=0, legal=(Action.HIT,)), language)
    yield own_note(step, seat(SOFT, active=0, chosen=Move(1, Action.SURRENDER)), language)
    yield own_note(step, seat(LONG), language)
    yield own_note(result, seat(WON, LONG, net=-BET, earned=("first",)), language)
    yield own_note(result, SeatView(1, Player("Ann", "ann", bet=BET), 12 * BET, seated=True), language)


async def test_a_crowd_of_500_fits_a_phone_and_each_players_note_has_two_lines(db):
    await set_rules(db, turns="crowd", surrender="late")
    async with scripted_server(db, 0, NO_PICTURES) as demo, async_playwright() as playwright:
        await demo.members[0].slash(demo.channel, "blackjack")
        views = frames(demo.app.services.tables.at(demo.channel.id).view._replace(deadline=demo.now + 25))
        page = BrowserPage(demo)
        tab = await (await chromium.launch(playwright, viewport={"width": 390, "height": 844})).new_page()
        channel = demo.env.bot.get_channel(demo.channel.id)
        await channel.send("A note")
        async with page.served() as address:
            await tab.goto(address)
            shown = tab.locator(".channel-message .message-content", has_text="A note")
            await shown.wait_for()
            await tab.wait_for_function(FILLS_THE_SCREEN, arg=390)
            written = [note for language in LANGUAGES for note in notes(views, language)]
            counts = await shown.evaluate(COUNT_LINES, [as_html(n).replace("\n", "<br>") for n in written])
            faults = [f"{count} lines: {n}" for n, count in zip(written, counts, strict=True) if count != 2]
            for name, view in views.items():
                messages = (
                    Message(None, describe(view, each), table_buttons(view, each)) for each in LANGUAGES
                )
                posted = [await channel.send(**message.to_send()) for message in messages]
                page.show_changes()
                faults += [f"{name}, {fault}" async for fault in measure(tab, name, view, posted, None)]
    assert not faults, "\n".join(faults)

"""The table on a phone's screen: frames of real rounds, in every language, measured in the demo's page."""

import os
import random
import re
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from string import Formatter

import pytest
from playwright.async_api import async_playwright

from bot.cli._demo_modes import SETUP, scripted_server
from bot.demo.page import BrowserPage
from bot.demo.player import AutoPlayer
from bot.notices import Notice
from bot.rules.chips import CHIP
from bot.rules.options import MAX_BET
from bot.table.change import TournamentProgress
from bot.table.friendly import Friendly
from bot.table.state import Stage
from bot.view import text
from bot.view.hint_words import why
from bot.view.language import LANGUAGE_NAMES, Language
from bot.view.notices import amounts as amount_notices
from bot.view.notices import faults as fault_notices
from bot.view.notices import table as table_notices
from bot.view.notices import tell
from bot.view.table_words import describe
from cogs.tables.buttons import table_buttons
from cogs.ui.embeds import Message
from tests import chromium
from tests.demo.test_demo import set_rules
from tests.room import StackedDrawer
from tests.view.test_hint_words import REASONS

DECIDING_PX, OTHERWISE_PX, LINE_PX = 520, 650, 22
HEADER_PX = 28  # the bot's name, which a message that follows another of its own goes without
NAMES = [
    "Ann",
    "Maximilian der Große",
    "Александра",
    "さくらんぼ大好き",
    "xX_Wolfgang_Xx",
    "Fay",
    "Christopher",
]
# Ann splits eights, Bob has a blackjack, Cat draws three cards, and Dan doubles.
SEVEN = "8S AH 2D 6C TS 9D 7H AD 8D KH 3C 5H 6S 9C 7C 6D TH 9S 4D 2C 8H 9H KS"
ALONE = "8S AD 8D 9C"
TABLE_NOTES = ("closed_", "player_kicked", "fewer_seats", "round_restored")
"""These stand on the table, and not in a note under it."""
PLAYERS_FEATURES = ("bank", "friendly", "learning", "quests", "records", "shop", "tournaments")
FOR_ADMINS = ("log_", "shop_full", "season_under_tournament")
FOR_ADMINS += ("cannot_answer", "cannot_show_permission", "bot_not_added")  # each permission, or a link

# Each card becomes a box of the size of an emoji.
MEASURE = r"""([ids, locales]) => ids.map((id, place) => {
  const message = document.querySelector(`.channel-message[data-message-id="${id}"]`);
  const words = message.querySelector(".embed-description");
  words.innerHTML = words.innerHTML.replace(/(10|[2-9AJQK])([♠♥♦♣])\ufe0e|\?\?/g, "<i title='$2'>$1</i>");
  for (const card of words.querySelectorAll("i[title]")) {
    card.style.cssText = `display: inline-block; width: 20px; height: 22px; margin-right: 2px;
      vertical-align: bottom; border-radius: 3px; font: bold 13px/22px sans-serif; text-align: center;
      background: ${card.title ? "white" : "brown"}; color: ${"♥♦".includes(card.title) ? "red" : "black"}`;
  }
  for (const time of words.querySelectorAll("time")) {
    const words = new Intl.RelativeTimeFormat(locales[place]).format(15, "second");
    time.replaceWith(words); // as a reader of that language sees it
  }
  const tops = [...message.querySelectorAll("button.component-button")]
    .map(each => each.getBoundingClientRect().top);
  const top = message.querySelector(".embed-card").getBoundingClientRect().top;
  return [Math.round(message.getBoundingClientRect().bottom - top), new Set(tops).size];
})"""
PICTURES_LOADED = """ids => ids.every(id =>
  document.querySelector(`.channel-message[data-message-id="${id}"] img.embed-image`)?.naturalWidth)"""
FILLS_THE_SCREEN = """width =>
  Math.abs(document.querySelector(".channel-message").getBoundingClientRect().width - width) < 20"""
COUNT_LINES = """(note, notes) => {
  const height = html => { note.innerHTML = html; return note.getBoundingClientRect().height; };
  return notes.map(html => Math.round(height(html) / height("x")));
}"""


class WithBareCards(Language):
    def cards(self, cards, *, hole=False, looks=""):
        return text.cards(cards, hole=hole).strip("`").replace(" ", "")


LANGUAGES = [WithBareCards(locale.replace("en-US", "en").replace("-", "_")) for locale in LANGUAGE_NAMES]


async def play(demo):
    """By name, a view and the picture that goes with it."""
    players = [AutoPlayer(demo, member, random.Random(0)) for member in demo.members]
    frames = {}

    async def keep(name, *, picture):
        view = runner.view._replace(deadline=demo.now + 25)
        seats = (
            s._replace(player=s.player._replace(name=n)) for s, n in zip(view.seats, NAMES, strict=False)
        )
        files = demo.table_message(runner).attachments if picture else []
        frames[name] = view._replace(seats=tuple(seats)), await files[0].read() if files else None

    async def press(players, verb, **typed):
        for player in players:
            assert await player.press(runner, verb, **typed), (player.member.name, verb)

    async def sit_down(players, channel):
        await players[0].slash(channel, "blackjack")
        return demo.app.services.tables.at(channel.id)

    seven, alone = players[:7], players[7:]
    runner = await sit_down(seven, demo.channel)
    await press(seven, "side_box", **{"perfect_pairs": 10, "21+3": 5})
    await press(seven, "bet:100")
    await press(seven[:1], "deal")
    await press(seven[2:5], "insure")
    await keep("offers", picture=False)
    await press([*seven[:2], *seven[5:]], "decline")
    await press(seven[:1], "split")
    await press(seven[:1], "stand")
    await press([seven[2]] * 3, "hit")
    await press(seven[3:4], "double")
    await keep("turns", picture=False)
    await demo.wait(31)
    await press(seven[4:], "rebet")
    await keep("result", picture=True)
    view, picture = frames["result"]
    options = replace(view.options, min_bet=1000, max_bet=MAX_BET)
    seats = tuple(seat._replace(side_stakes=(), earned=()) for seat in view.seats)
    frames["tournament"] = (
        view._replace(tournament=TournamentProgress("Cup", 10, 3), options=options, seats=seats),
        picture,
    )

    turns, _ = frames["turns"]
    seats = tuple(seat._replace(player=seat.player._replace(side_bets=())) for seat in turns.seats)
    frames["tournament turns"] = (
        turns._replace(tournament=TournamentProgress("Cup", 10, 3), seats=seats),
        None,
    )

    pair = (s._replace(player=s.player._replace(side_bets=()), side_stakes=()) for s in view.seats[3:5])
    frames["result of two"] = view._replace(seats=tuple(pair)), picture

    runner = await sit_down(alone, list(demo.channels.values())[1])
    await press(alone, "side_box", perfect_pairs=10)
    await press(alone, "bet:100")
    await press(alone, "deal")
    await keep("offer alone", picture=True)
    await press(alone, "insure")
    await keep("turn alone", picture=True)
    await press(alone, "stand")
    await keep("result alone", picture=True)
    for name in ("turns", "result", "turn alone"):
        view, picture = frames[name]
        frames[f"friendly {name}"] = view._replace(friendly=Friendly(), host=NAMES[1]), picture
    return frames


def notes(language):
    """What a player can be told in private, with amounts of four figures."""
    examples = {"action": "double", "name": "Maria", "chips": 1000 * CHIP, "money": 1000 * CHIP}
    examples |= {"text": "12x", "typed": "12x", "permission": "embed_links"}
    features = [import_module(f"bot.features.{name}.words") for name in PLAYERS_FEATURES]
    for area in (table_notices, amount_notices, fault_notices, *features):
        for code, forms in area.WORDING.items():
            if not code.startswith((*TABLE_NOTES, *FOR_ADMINS)):
                fields = Formatter().parse(forms[-1])
                values = {name: examples.get(kind, 20) for _, name, kind, _ in fields if name}
                yield tell(language, Notice.of(code, **values))
    for reason, (values, _) in REASONS.items():
        yield f"💡 **{language.action('stand')}** · {why(language, Notice.of(reason, **values), 100 * CHIP)}"


def as_html(note):
    note = re.sub(r"<(?:t:|#|@&).*?>", "in 10 minutes", note)
    return re.sub(r"`(.*?)`", r"<code>\1</code>", re.sub(r"\*\*(.*?)\*\*", r"<strong>\1</strong>", note))


async def measure(tab, name, view, posted, picture):
    ids = [str(message.id) for message in posted]
    await tab.locator(f'.channel-message[data-message-id="{ids[-1]}"]').wait_for()
    if picture:
        await tab.wait_for_function(PICTURES_LOADED, arg=ids)
    split_hands = sum(len(seat.player.hands[1:]) for seat in view.seats)
    most = (OTHERWISE_PX if view.decision_id.stage is Stage.BETS else DECIDING_PX) + LINE_PX * split_hands
    for width in (340, 390):
        await tab.set_viewport_size({"width": width, "height": 844})
        await tab.wait_for_function(FILLS_THE_SCREEN, arg=width)
        for language, (height, rows) in zip(
            LANGUAGES, await tab.evaluate(MEASURE, [ids, list(LANGUAGE_NAMES)]), strict=True
        ):
            if rows != 3:
                yield f"{language.locale}: {rows} rows of buttons at {width} px"
            if width == 390 and not 200 < height + HEADER_PX <= most:
                yield f"{language.locale}: {height + HEADER_PX} px tall"
        if folder := os.environ.get("PHONE_PICTURES"):
            for language, key in zip(LANGUAGES, ids, strict=True):
                if language.locale in {"en", "de", "ru", "ja"}:
                    await tab.evaluate(MEASURE, [ids, list(LANGUAGE_NAMES)])
                    path = Path(folder, f"{name}-{language.locale}-{width}.png")
                    await tab.locator(f'.channel-message[data-message-id="{key}"]').screenshot(path=path)


@pytest.fixture
def location(tmp_path):
    if not chromium.find():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no browser: put chromium on PATH")
    return tmp_path / "cutcard.db"


async def test_every_frame_fits_a_phone_and_every_note_has_two_lines(db):
    """PHONE_PICTURES names a folder for pictures of the frames."""
    await set_rules(db, seats=7, side_bets=True, turns="together", surrender="early")
    drawer, faults = StackedDrawer(), []
    drawer.stack(SEVEN, ALONE)
    setup = replace(SETUP, drawer=drawer, worker_processes=False)
    async with scripted_server(db, 0, setup) as demo, async_playwright() as playwright:
        frames = await play(demo)
        page = BrowserPage(demo)
        tab = await (await chromium.launch(playwright, viewport={"width": 390, "height": 844})).new_page()
        channel = demo.env.bot.get_channel(demo.channel.id)
        await channel.send("A note")
        async with page.served() as address:
            await tab.goto(address)
            shown = tab.locator(".channel-message .message-content", has_text="A note")
            await shown.wait_for()
            await tab.wait_for_function(FILLS_THE_SCREEN, arg=390)  # the page starts at a desktop's width
            written = [note for language in LANGUAGES for note in notes(language)]
            too_long, *counts = await shown.evaluate(COUNT_LINES, ["word " * 20, *map(as_html, written)])
            assert too_long > 2, "the notes are not measured at a phone's width"
            faults += [
                f"{count} lines: {note}" for note, count in zip(written, counts, strict=True) if count > 2
            ]
            for name, (view, picture) in frames.items():
                posted = []
                for language in LANGUAGES:
                    message = Message(None, describe(view, language), table_buttons(view, language), picture)
                    posted.append(await channel.send(**message.to_send()))
                page.show_changes()
                faults += [f"{name}, {fault}" async for fault in measure(tab, name, view, posted, picture)]
    assert not faults, "\n".join(faults)

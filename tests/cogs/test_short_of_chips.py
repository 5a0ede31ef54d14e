"""Hints and grades for a player who has bet most of a wallet of 1,000."""

import pytest

from bot.casino import ledger
from bot.features.records.grader import Grader
from bot.rules.chips import CHIP
from tests.room import told

EIGHTS_AGAINST_TEN = "8S TH 8D 9C 2S 3S"
ELEVEN_AGAINST_SIX = "6S 6H 5D TC 9D 9H"


async def hint(room):
    return await room.details(room.ann)


async def history(room):
    await room.app.services.use(Grader).catch_up((await room.account(room.ann)).id)
    return told(await room.slash(room.ann, "history"))


async def offer_early_surrender(room, bet, cards=EIGHTS_AGAINST_TEN):
    await room.slash(room.admin, "casino rules", decks=1, surrender="early")
    await room.deal(cards, room.ann, bet=bet)


@pytest.mark.parametrize(
    ("bet", "values"),
    [
        ("all", "✅ **−500** Surrender\n▫️ **−540.82** Decline"),
        ("600", "✅ **−300** Surrender\n▫️ **−324.49** Decline"),
    ],
)
async def test_early_surrender_is_right_without_the_chips_to_split(room, bet, values):
    await offer_early_surrender(room, bet)
    assert values in await hint(room)
    await room.restart()
    await room.click(room.ann, "Surrender")
    assert "⚠️" not in await history(room)


async def test_declining_it_costs_what_the_hint_said(room):
    await offer_early_surrender(room, "all")
    await room.click(room.ann, "Decline")
    await room.click(room.ann, "Surrender")
    said = await history(room)
    assert "**Surrender** was better than **Decline**. On average that costs 40.82 chips" in said


async def test_with_the_chips_to_split_it_is_a_mistake(room):
    await offer_early_surrender(room, "100")
    assert "✅ **−49.2** Decline" in await hint(room)
    await room.click(room.ann, "Surrender")
    said = await history(room)
    assert "**Decline** was better than **Surrender**. On average that costs 0.8 chips" in said


async def test_surrendering_a_good_hand_is_a_mistake_with_any_wallet(room):
    await offer_early_surrender(room, "all", "TS TH TD 9C")
    await room.click(room.ann, "Surrender")
    assert "**Decline** was better" in await history(room)


async def test_the_hint_advises_the_largest_double_that_the_wallet_pays_for(room):
    await room.deal(ELEVEN_AGAINST_SIX, room.ann, bet="501")
    said = await hint(room)
    assert said.startswith("Hint: Double for 499\n")
    assert "✅ **+341.33** Double for 499\n▫️ **+342.02** Double (not enough chips)\n" in said
    assert "**+171.01** Hit" in said
    assert "Press **More…**, then **Double for less…**, and type `max`." in said
    await room.type_in(room.ann, "Double for less…", "max")
    assert (await history(room)).endswith("Moves: Double (499)")


async def test_passing_up_a_double_for_less_is_no_mistake(room):
    await room.deal(ELEVEN_AGAINST_SIX, room.ann, bet="501")
    await room.click(room.ann, "Hit")
    await room.click(room.ann, "Stand")
    assert (await history(room)).endswith("Moves: Hit → Stand")


async def test_a_double_too_small_to_beat_hitting_is_not_advised_and_is_a_mistake(room):
    await room.deal("6S 9H 5D TC 9D", room.ann, bet="990")
    said = await hint(room)
    assert said.startswith("Hint: Hit\n")
    assert "Double for 10\n" in said
    assert "Press" not in said
    await room.type_in(room.ann, "Double for less…", "max")
    assert "**Hit** was better" in await history(room)


async def test_no_double_for_less_is_advised_where_the_table_has_none(room):
    await room.slash(room.admin, "casino rules", double_for_less=False)
    await room.deal(ELEVEN_AGAINST_SIX, room.ann, bet="501")
    said = await hint(room)
    assert said.startswith("Hint: Hit\n")
    assert "Double for" not in said


async def test_a_wallet_that_just_covers_a_double_is_not_short(room):
    await room.deal(ELEVEN_AGAINST_SIX, room.ann, bet="500")
    assert (await hint(room)).startswith("Hint: Double\n")
    await room.click(room.ann, "Hit")
    await room.click(room.ann, "Stand")
    assert "**Double** was better" in await history(room)


async def test_insurance_for_less_is_valued_and_graded_at_its_amount(room):
    await room.deal("TS AH 9D KC", room.ann, bet="900")
    said = await hint(room)
    assert said.startswith("Hint: Decline\n")
    assert "Insure for 100\n" in said
    await room.type_in(room.ann, "Insure for less…", "max")
    # 95 of the 309 unseen cards are tens.
    assert (
        "Insure (100) ⚠️\n⚠️ **Decline** was better than **Insure**. On average that costs 7.77"
        in await history(room)
    )


async def test_the_deal_sees_chips_that_another_process_added(room):
    room.stack("9S 5S 6D 9H 6H 8C")  # Bob has 11
    await room.slash(room.bob, "blackjack")
    await room.bet(room.ann, 100)
    await room.bet(room.bob, 1000)
    imported = ledger.minting("imported", (await room.account(room.bob)).id, 1000 * CHIP, "import")
    await room.db.write(ledger.post, imported, 1)  # the table is not told of it
    await room.click(room.ann, "Deal now")
    await room.click(room.ann, "Stand")
    assert "Double" in room.enabled()

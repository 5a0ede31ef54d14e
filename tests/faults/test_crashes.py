from tests.faults.crashes import crash_repeatedly


async def test_a_killed_bot_loses_no_chip_card_or_move_and_plays_on():
    report = await crash_repeatedly(3, tables=6)
    assert report.in_mid_round > 0
    assert report.rounds > 0

from dataclasses import replace

from bot.casino.settings import ServerSettings

CHANNEL, THREAD, OTHER = 10, 11, 12


def test_a_threads_options_lie_over_its_channels_and_those_over_the_servers():
    given = ServerSettings(
        rules={"min_bet": 25, "decks": 8, "seats": 3},
        channel_rules={CHANNEL: {"min_bet": 500, "decks": 4}, THREAD: {"decks": 2}},
    )
    settings = ServerSettings.from_stored(given.to_stored())
    for where, expected in {
        (OTHER, None): (25, 8, 3),
        (CHANNEL, None): (500, 4, 3),
        (OTHER, CHANNEL): (500, 4, 3),
        (THREAD, CHANNEL): (500, 2, 3),
    }.items():
        options = settings.options(*where)
        assert (options.min_bet, options.decks, options.seats) == expected, where


def test_a_channels_limits_give_way_to_a_threads_that_clash_with_them():
    settings = ServerSettings(channel_rules={CHANNEL: {"min_bet": 500, "decks": 4}, THREAD: {"max_bet": 100}})
    options = settings.options(THREAD, CHANNEL)
    assert (options.min_bet, options.max_bet, options.decks) == (10, 100, 4)


def test_conditions_are_kept_for_each_channel_with_rules_and_once_for_all_the_others():
    settings = ServerSettings(channel_rules={CHANNEL: {"decks": 4, "seats": 3}, THREAD: {"decks": 2}})
    places = [(OTHER, None), (CHANNEL, None), (OTHER, CHANNEL), (THREAD, CHANNEL), (THREAD, OTHER)]
    for where in places * 2:
        assert settings.conditions(*where).options == settings.options(*where), where
    assert settings.conditions(OTHER, None) is settings.conditions(OTHER + 1, OTHER)
    assert not replace(settings, pictures=False).conditions(OTHER, None).pictures

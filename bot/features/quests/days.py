"""Which quests a member has today, and what they pay."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from bot.casino.calendar import Calendar
from bot.casino.settings import ServerSettings
from bot.features.bank.limits import end_of_day
from bot.features.quests.goals import BY_CODE, GROUPS, Quest
from bot.features.quests.progress import QuestProgress
from bot.rules.chips import CHIP, Chips


class QuestTerms(NamedTuple):
    """What a server's settings mean for its quests."""

    reward: Chips
    """0 if the server has no quests."""
    calendar: Calendar
    impossible: frozenset[str]
    """The codes that the rules of any channel forbid, since a member may have only that channel."""

    @classmethod
    def of(cls, settings: ServerSettings) -> Self:
        rules = {settings.options(channel_id) for channel_id in (None, *settings.channel_rules)}
        impossible = frozenset(code for code, quest in BY_CODE.items() if not all(map(quest.possible, rules)))
        return cls(settings.daily * CHIP * settings.quest_bonus // 100, settings.calendar, impossible)


def today(
    terms: QuestTerms, account_id: int, stored: Sequence[QuestProgress], wait_ends_at: int, now: int
) -> Sequence[QuestProgress]:
    """The stored quests while their day lasts, or else new ones. There are none during a wait."""
    last_end = stored[0].ends_at if stored else wait_ends_at
    if now >= last_end:
        ends_at = end_of_day(terms.calendar, last_end, now)
        return [_new(terms, account_id, place, ends_at) for place in range(len(GROUPS))]
    return [
        _new(terms, account_id, each.place, last_end)
        if each.code in terms.impossible and not each.paid  # the rules have changed
        else each
        for each in stored
    ]


def _new(terms: QuestTerms, account_id: int, place: int, ends_at: int) -> QuestProgress:
    """A server's members all get the same quests, so that friends can do them together."""
    possible = [quest.code for quest in GROUPS[place] if quest.code not in terms.impossible]
    day = terms.calendar.day_of(ends_at - 1)
    return QuestProgress(account_id, place, ends_at, possible[day % len(possible)])


def after(before: QuestProgress, events: Sequence[Any], reward: Chips) -> QuestProgress:
    """A quest that reaches its goal is paid, and counts no further."""
    quest: Quest[Any] = BY_CODE[before.code]
    if before.paid or not (events and isinstance(events[0], quest.event)):
        return before
    reached = before.reached
    for event in events:
        gain = quest.gain(event)
        reached = 0 if quest.in_a_row and not gain else reached + gain
        if reached >= quest.goal:
            return before._replace(reached=quest.goal, paid=reward)
    return before if reached == before.reached else before._replace(reached=reached)

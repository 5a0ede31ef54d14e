"""A menu that changes a table's rules: pick a rule, pick its value, see the house edge, and save.

Each step is in its control's id, so the menu works after a restart. Save is an answer to a question, so the
router ignores a double tap on it.
"""

import zlib
from collections.abc import Awaitable, Callable, Collection, Mapping
from typing import Any, NamedTuple, get_args

from bot.notices import RefusedError
from bot.rules.options import MAX_BET, OPTIONS, OptionError, Options, parse_option
from bot.view.language import Language
from bot.view.rule_words import rule_name, rule_value
from bot.view.text import Button, Page
from cogs.ui import confirming
from cogs.ui.embeds import Choice, Message, Row, Select, picked
from cogs.ui.reply import Reply
from cogs.ui.rules import edge_line, edge_warning

_BETS = [*(step * 10**power for power in range(7) for step in (1, 2, 5)), 10**7, 10**8, MAX_BET]
"""With the present limit, these are the 25 choices that a menu holds."""


class RuleMenu(NamedTuple):
    """Its owner routes both `cc:ROUTE:...` and `cc:confirm:ROUTE:...` to `on_click`.

    The owner builds the menu anew for each click, after checking that the member may change the rules.
    """

    route: str
    """Up to 35 characters, such as `house:CHANNEL`."""
    options: Options
    """The present rules."""
    names: Collection[str]
    """The rules that may be changed."""
    save: Callable[[Mapping[str, Any]], Awaitable[None]]
    """Stores a change, and answers the click."""
    back: Callable[[], Awaitable[None]]
    """Answers the click with the page that the menu was opened from."""
    offers: Callable[[str, Any], bool] = lambda _name, _value: True
    """Whether a rule may be given a value."""

    def row(self, language: Language, chosen: str = "") -> Row:
        """The rules, each with its present value. It goes on the owner's page."""
        plain = language.plain
        choices = [
            Choice(rule_name(plain, name), name, rule_value(plain, name, value), chosen=name == chosen)
            for name, value in self.options.as_dict().items()
            if name in self.names
        ]
        return [Select(f"cc:{self.route}:rule", choices, language.say("Change a rule"))]

    async def on_click(self, reply: Reply, rest: str) -> None:
        """`rest` is what follows the route in the control's id."""
        match [*rest.split(":", 3), *picked(reply.interaction)]:
            case ["rule", name] if name in self.names:
                await reply.update(self._values_page(reply.language, name))
            case ["value", name, word] if name in self.names:
                await self._ask(reply, name, word)
            case ["save", seen, name, word] if name in self.names and seen == self._checksum:
                await self.save({name: getattr(self._changed(name, word), name)})
            case ["save", _, name, word] if name in self.names:  # the edge that was shown is out of date
                await self._ask(reply, name, word)
            case ["back"]:
                await self.back()
            case _:
                raise RefusedError("unknown_button")

    @property
    def _checksum(self) -> str:
        return f"{zlib.crc32(repr(self.options).encode()):08x}"

    def _changed(self, name: str, word: str) -> Options:
        try:
            after = self.options.changed(dict([parse_option(f"{name}={word}")]))
        except OptionError:  # such as a smallest bet, when the largest has since been lowered below it
            raise RefusedError("unknown_button") from None
        if not self.offers(name, getattr(after, name)):
            raise RefusedError("unknown_button")
        return after

    def _values_page(self, language: Language, name: str) -> Message:
        present = getattr(self.options, name)
        choices = [
            Choice(rule_value(language.plain, name, value), str(value), chosen=value == present)
            for value in values_of(self.options, name)
            if self.offers(name, value)
        ]
        words = language.say("Pick a value. You see the house edge before anything is saved.")
        values = Select(f"cc:{self.route}:value:{name}", choices)
        return Message(
            page=Page(rule_name(language, name), words),
            buttons=[self.row(language, name), [values], [self._back_button(language)]],
        )

    async def _ask(self, reply: Reply, name: str, word: str) -> None:
        language, after = reply.language, self._changed(name, word)
        if after == self.options:
            await self.back()
            return
        old, new = [
            await reply.services.coaching.house_edge_percent(reply.server_id, each)
            for each in (self.options, after)
        ]
        lines = [
            change_line(language, name, self.options, after),
            "",
            edge_line(language, new),
            language.say("Without this change it is {edge}.", edge=language.number(old / 100, "0.00%")),
            *edge_warning(language, new),
        ]
        footer = language.say("Nothing changes until you confirm.")
        save = confirming.answer(
            language.label("button", "Save"),
            *(self.route, "save", self._checksum, name, word),
            style="success",
        )
        page = Page(language.say("Change this rule?"), "\n".join(lines), footer)
        await reply.update(Message(page=page, buttons=[[save, self._back_button(language)]]))

    def _back_button(self, language: Language) -> Button:
        return Button(language.label("button", "Cancel"), f"cc:{self.route}:back")


def change_line(language: Language, name: str, before: Options, after: Options) -> str:
    old, new = (rule_value(language, name, getattr(each, name)) for each in (before, after))
    return f"{rule_name(language, name)} · {old} → **{new}**"


def values_of(options: Options, name: str) -> list[Any]:
    """What the menu offers for a rule. A wide range is offered in round steps, with the present value."""
    option, present = OPTIONS[name], getattr(options, name)
    if option.between is None:
        return list(get_args(option.kind) or (True, False))
    if name == "min_bet":
        steps: Collection[float] = [bet for bet in _BETS if bet <= options.max_bet]
    elif name == "max_bet":
        steps = [bet for bet in _BETS if bet >= options.min_bet]
    elif option.kind is float:
        steps = [0, *(percent / 100 for percent in range(5, 100, 5))]
    else:
        steps = range(int(option.between.high) + 1)
    return sorted({present, *filter(option.allows, steps)})

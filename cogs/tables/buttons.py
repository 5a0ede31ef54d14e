"""The table's buttons. Their ids are stored in Discord, so their form never changes."""

import re
from typing import NamedTuple

from bot.rules.chips import CHIP
from bot.rules.commands import Action
from bot.rules.options import Options
from bot.table.state import DecisionId, Stage
from bot.table.view import TableView
from bot.view.language import Language
from bot.view.text import Button, ButtonStyle

_ID = re.compile(r"(\w{1,64}):([0-9]{1,18}):(bets|offers|turns):([0-9]{1,6}):(\w+)(?::([0-9]{1,18}))?")
_ROUND_FIGURES = [figure * 10**power for power in range(11) for figure in (5, 10, 25)]
_ROW_DIGITS, _PADDING_DIGITS = 20, 4  # the widths of the room beside Bet…, and of the space around a label
_STYLES: dict[str, ButtonStyle] = {
    "hit": "success",
    "stand": "primary",
    "decline": "primary",
    "rebet": "success",
    "deal": "success",
}


class Press(NamedTuple):
    """What the id of a button or a modal says."""

    decision_id: DecisionId
    verb: str
    amount: str | None


def table_id(decision_id: DecisionId, verb: str, route: str = "table") -> str:
    """The route is `table` on the table's own message, and `more` on a private message under it."""
    return f"cc:{route}:{decision_id.table}:{decision_id.round}:{decision_id.stage}:{decision_id.step}:{verb}"


def read_table_id(rest: str) -> Press | None:
    """What follows the route."""
    if match := _ID.fullmatch(rest):
        return Press(DecisionId(match[1], int(match[2]), Stage(match[3]), int(match[4])), match[5], match[6])
    return None


def layout(stage: Stage, options: Options, *, open_seats: bool) -> list[list[str]]:
    """The verbs in each of the three rows. They depend on nothing that a player holds or does.

    Hit and Stand never move. A note lifts the table, which brings the last row under a finger that was
    on the first. So while a hand is played, nothing in the last row costs chips.
    """
    if stage is Stage.TURNS:
        rare = ["split"] if options.surrender == "none" else ["split", "surrender"]
        return [["hit", "stand", "double"], rare, ["rebet", "hint", "more"]]
    if stage is Stage.OFFERS and options.surrender == "early":
        return [["hit", "stand", "insure"], ["even_money", "surrender"], ["decline", "hint", "more"]]
    if stage is Stage.OFFERS:
        return [["hit", "stand", "double"], ["insure", "even_money"], ["decline", "hint", "more"]]
    middle = "deal" if open_seats else "rebet_double"
    return [["hit", "stand", "double"], ["bet", "bet_box"], ["rebet", middle, "more"]]


def table_buttons(view: TableView, language: Language) -> list[list[Button]]:
    if view.decision_id.stage is Stage.CLOSED:
        return []
    rows = layout(view.decision_id.stage, view.options, open_seats=not (view.solo or view.tournament))
    labels = {
        # Translators: the same bet again. "Rebet", "Deal now" and "More…" share a row: about 21 letters.
        "rebet": language.label("button", "Rebet"),
        "deal": language.label("button", "Deal now"),
        "more": language.label("button", "More…"),
        "hint": language.label("button", "Hint"),
        "bet_box": language.label("button", "Bet…"),
        "rebet_double": "×2",
    }
    return [[button for verb in row for button in _buttons(view, language, labels, verb)] for row in rows]


def _buttons(view: TableView, language: Language, labels: dict[str, str], verb: str) -> list[Button]:
    if verb == "bet":
        amounts = [
            Button(language.chips(chips * CHIP), table_id(view.decision_id, f"bet:{chips}"), "primary")
            for chips in quick_bets(view.options)
        ]
        while len(amounts) > 1 and sum(len(each.label) + _PADDING_DIGITS for each in amounts) > _ROW_DIGITS:
            amounts.pop()
        return amounts
    enabled = _is_enabled(view, verb)
    style = _STYLES.get(verb, "secondary") if enabled else "secondary"
    label = labels.get(verb) or language.action(verb)
    return [Button(label, table_id(view.decision_id, verb), style, enabled)]


def _is_enabled(view: TableView, verb: str) -> bool:
    match verb:
        case "rebet" | "rebet_double":
            return view.result is not None
        case "deal":
            return view.has_bets
        case "hint":
            return view.hints
    return verb in {"bet_box", "more"} or Action(verb) in view.legal


def quick_bets(options: Options) -> list[int]:
    """The minimum, and two round figures that climb from it."""
    climbing = [
        next(figure for figure in _ROUND_FIGURES if figure >= options.min_bet * times) for times in (4, 10)
    ]
    return sorted({options.min_bet, *(min(figure, options.max_bet) for figure in climbing)})

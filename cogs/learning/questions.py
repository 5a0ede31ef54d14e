"""A question of the challenge or the trainer, as a member sees it: the hand, its buttons and a mistake."""

from bot.coach.questions import EXAMPLE_BET, Question, Verdict
from bot.coach.reasons import Reason
from bot.features.learning.quiz import Quiz, Tap
from bot.notices import Notice, RefusedError
from bot.rules.commands import Action
from bot.rules.options import Options
from bot.view.hand_words import holding
from bot.view.hint_words import why
from bot.view.language import Language
from bot.view.moves import better_move
from bot.view.text import Button, ButtonStyle
from cogs.ui.files import shows_pictures
from cogs.ui.reply import Reply

_MOVES: dict[Action, tuple[str, ButtonStyle]] = {
    Action.HIT: ("👇", "success"),
    Action.STAND: ("✋", "primary"),
    Action.DOUBLE: ("⏫", "secondary"),
    Action.SPLIT: ("✂️", "secondary"),
    Action.SURRENDER: ("🏳️", "danger"),
    Action.INSURE: ("🛡️", "secondary"),
    Action.EVEN_MONEY: ("💵", "secondary"),
    Action.DECLINE: ("👋", "primary"),
}
_ORDER = (Action.HIT, Action.STAND, Action.DOUBLE, Action.DECLINE, Action.SURRENDER)  # as at a table


def tap_of(reply: Reply, after_id: str) -> Tap:
    return Tap(reply.member, reply.interaction.id, read_number(after_id))


def read_number(word: str) -> int:
    """From a button's id."""
    if not (word.isascii() and word.removeprefix("-").isdigit() and abs(int(word)) < 2**63):
        raise RefusedError("unknown_button")
    return int(word)


def read_action(word: str) -> Action:
    if word not in _MOVES:
        raise RefusedError("unknown_button")
    return Action(word)


def move_buttons(language: Language, route: str, options: Options, question: Question) -> list[Button]:
    choices = question.choices(options)
    return [
        Button(language.action(action), f"cc:{route}:{action}", _MOVES[action][1], emoji=_MOVES[action][0])
        for action in dict.fromkeys((*_ORDER, *_MOVES))
        if action in choices
    ]


def asking(language: Language, options: Options, question: Question) -> str:
    hand, card = holding(language, question.cards), language.cards([question.up_card])
    lines = [language.say("You have {hand}, and the dealer shows {card}.", hand=hand, card=card)]
    if question.is_offer and options.hole_card:
        lines.append(language.say("The dealer has not checked for blackjack yet."))
    return "\n".join([*lines, language.say("**What is the best move?**")])


def matchup(language: Language, question: Question) -> str:
    hand, card = holding(language, question.cards), language.cards([question.up_card])
    return language.say("{hand} against {card}", hand=hand, card=card)


def mistake(language: Language, verdict: Verdict) -> list[str]:
    """The better move, its cost and the reason."""
    better = better_move(language, verdict.answer, verdict.solution.best)
    cost = language.say("Cost: **{cost:chips}**", cost=verdict.cost)
    reason = _reason_against_answer(verdict)
    return [f"{better} {cost}", *([why(language, reason, EXAMPLE_BET)] if reason else [])]


def _reason_against_answer(verdict: Verdict) -> Notice | None:
    """The coach's reason compares the best move with the second best, which may not be the member's."""
    reason, cost = verdict.solution.reason, verdict.cost / EXAMPLE_BET
    if reason.code in {Reason.SPLITTING_WINS_MORE, Reason.SPLITTING_LOSES_LESS}:
        return reason._replace(values={"gain": cost})
    if reason.code == Reason.PLAYING_LOSES_MORE:
        return reason._replace(values={"loss": 1 / 2 + cost})
    return None if "gain" in reason.values else reason  # any other gain would only repeat the cost


def about_costs(language: Language) -> str:
    return language.say(
        "A cost is how much worse your move does on average, on a bet of {bet:chips}.", bet=EXAMPLE_BET
    )


async def picture_of(reply: Reply, options: Options, question: Question, sign: str) -> bytes | None:
    if not shows_pictures(reply):
        return None
    return await reply.use(Quiz).picture(reply.member, options, question, sign, reply.language)

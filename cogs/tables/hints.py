"""A hint: a note with the move and its reason, and the page behind its Details button."""

from bot.live.coaching import Hint
from bot.rules.commands import Action
from bot.rules.legality import COSTLY
from bot.table.state import DecisionId
from bot.view.hand_words import holding
from bot.view.hint_words import why
from bot.view.language import Language
from bot.view.text import Button, Page
from cogs.tables.buttons import table_id
from cogs.ui.embeds import Message


def hint_note(hint: Hint, decision_id: DecisionId, language: Language) -> Message:
    advice = hint.advice
    move = language.action(advice.best)
    if part := advice.for_less.get(advice.best):
        move = language.say("{action:action} for {amount:chips}", action=advice.best, amount=part.amount)
    details = Button(language.label("button", "Details"), table_id(decision_id, "details", "more"))
    return Message(f"💡 **{move}** · {why(language, advice.reason, hint.hand.bet)}", buttons=[[details]])


def hint_details(hint: Hint, language: Language) -> Page:
    hand, advice = hint.hand, hint.advice
    choices = {_choice(language, action, hint): value for action, value in advice.values.items()}
    best, title = _choice(language, advice.best, hint), language.action(advice.best)
    for action, part in advice.for_less.items():
        choice = language.say("{action:action} for {amount:chips}", action=action, amount=part.amount)
        choices[choice] = part.value
        if action is advice.best:
            best = title = choice
    held = holding(language, hand.cards, from_split=hand.from_split)
    lines = [
        why(language, advice.reason, hand.bet),
        "",
        language.say(
            "You have {hand}, and the dealer shows {card}.", hand=held, card=language.cards([hint.up_card])
        ),
        language.say("Chips that each move wins (+) or loses (−) on average:"),
    ]
    for choice in sorted(choices, key=lambda choice: (choice != best, -choices[choice])):
        chips = language.chips(round(choices[choice] * hand.bet), signed=True)
        lines.append(f"{'✅' if choice == best else '▫️'} **{chips}** {choice}")
    if advice.best is Action.DOUBLE and advice.best in advice.for_less:
        lines.append(language.say("Press **More…**, then **Double for less…**, and type `max`."))
    elif advice.best in advice.for_less:
        lines.append(language.say("Press **More…**, then **Insure for less…**, and type `max`."))
    if count := advice.count:
        running, true = language.number(count.running, "+0;-0"), language.number(count.true, "+0.0;-0.0")
        lines.append(
            language.say(
                "Hi-Lo running count **{running}**, true count **{true}**", running=running, true=true
            )
        )
    footer = language.say("A move made after a hint does not count towards your accuracy.")
    return Page(language.say("Hint: {move}", move=title), "\n".join(lines), footer)


def _choice(language: Language, action: Action, hint: Hint) -> str:
    if action in COSTLY and hint.short:
        return language.say("{action:action} (not enough chips)", action=action)
    if action in {Action.DOUBLE, Action.SPLIT}:
        return language.say(
            "{action:action} (costs a second bet of {bet:chips})", action=action, bet=hint.hand.bet
        )
    return language.action(action)

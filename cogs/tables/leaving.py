"""The question before leaving a hand, and the goodbye: how the sitting went, and what the coach saw."""

from bot.features.records.sittings import Review, Sittings
from bot.live.runner import TableRunner
from bot.notices import Notice
from bot.rules.chips import CHIP, Chips, colour_up
from bot.table.change import Departure
from bot.table.state import DecisionId
from bot.view.hand_words import holding
from bot.view.language import Language
from bot.view.notices import tell
from bot.view.text import Button
from cogs.tables.buttons import table_id
from cogs.ui import confirming
from cogs.ui.embeds import Message
from cogs.ui.reply import Reply


def leave_question(language: Language, decision_id: DecisionId) -> Message:
    leave_id = table_id(decision_id, "stand_and_leave", "confirm:leave")
    answers = [
        Button(language.label("button", "Stand and leave"), leave_id, "danger"),
        confirming.answer(language.label("button", "Cancel"), "cancel"),
    ]
    return Message(tell(language, Notice.of("hand_in_play")), buttons=[answers])


async def goodbye(reply: Reply, runner: TableRunner, departure: Departure) -> Message:
    language, net = reply.language, departure.net
    account = await reply.services.accounts.open(reply.member)
    if net > 0:
        result = language.say(
            "You left the table. You won **{net:chips}** there, and have **{wallet:chips}**.",
            net=net,
            wallet=account.balance,
        )
    elif net < 0:
        result = language.say(
            "You left the table. You lost **{net:chips}** there, and have **{wallet:chips}**.",
            net=-net,
            wallet=account.balance,
        )
    else:
        result = language.say("You left the table with **{wallet:chips}**.", wallet=account.balance)
    lines = [result]
    if departure.in_play:
        lines.append(
            language.say(
                "Your bet of **{bet:chips}** stays in this round, and can still win.", bet=departure.in_play
            )
        )
    lines += _coloured_up(language, account.balance)
    if review := await reply.use(Sittings).review(account, runner.key, departure.since_round):
        lines += ["", *_coach(language, review)]
    return Message("\n".join(lines))


def _coloured_up(language: Language, balance: Chips) -> list[str]:
    stacks = [f"{language.number(count)} × {language.number(value)}" for value, count in colour_up(balance)]
    if balance % CHIP:
        stacks.append(language.chips(balance % CHIP))
    return [language.say("-# As casino chips: {stacks}", stacks=" + ".join(stacks))] if stacks else []


def _coach(language: Language, review: Review) -> list[str]:
    lines = []
    if review.decisions:
        lines.append(
            language.plural(
                "🎯 You made the best move in {right} of {count} decision ({share:percent}).",
                "🎯 You made the best move in {right} of {count} decisions ({share:percent}).",
                review.decisions,
                right=review.right,
                share=review.right / review.decisions,
            )
        )
    if worst := review.costliest:
        values = {
            "hand": holding(language, worst.hand.cards, from_split=worst.hand.from_split),
            "card": language.cards([worst.up_card]),
            "cost": worst.cost,
        }
        if worst.made == worst.best:
            lines.append(
                language.say(
                    "⚠️ Costliest mistake: betting too little on **{best:action}** with {hand} against "
                    "{card}. That costs {cost:chips} on average.",
                    best=worst.best,
                    **values,
                )
            )
        else:
            lines.append(
                language.say(
                    "⚠️ Costliest mistake: **{made:action}** with {hand} against {card}. **{best:action}**"
                    " does {cost:chips} better on average.",
                    made=worst.made,
                    best=worst.best,
                    **values,
                )
            )
    if review.luck >= 0:
        luck = language.say(
            "🍀 Luck: you did **{amount:chips}** better than these moves do on average.", amount=review.luck
        )
    else:
        luck = language.say(
            "🍀 Luck: you did **{amount:chips}** worse than these moves do on average.", amount=-review.luck
        )
    return [*lines, luck]

"""The daily challenge's pages: a question, the result, and the row of squares that is shared."""

from collections.abc import Iterator
from datetime import datetime

from babel.dates import format_skeleton

from bot.features.learning.attempts import Attempt
from bot.features.learning.challenges import Challenges, Result
from bot.view.text import Button, Page
from cogs.learning import questions
from cogs.ui.embeds import Message
from cogs.ui.paging import FIRST, Position, part_of
from cogs.ui.reply import FAILURES, Reply
from cogs.ui.router import Routes
from cogs.ui.rules import summary


async def open_challenge(reply: Reply, _: str = "") -> None:
    attempt = await reply.use(Challenges).today(reply.member, reply.interaction.id)
    await reply.send(await _message(reply, attempt))


async def _on_answer(reply: Reply, rest: str) -> None:
    day, after_id, action = rest.split(":")
    attempt = await reply.use(Challenges).answer(
        questions.tap_of(reply, after_id), questions.read_number(day), questions.read_action(action)
    )
    await reply.update(await _message(reply, attempt))


async def _on_share(reply: Reply, rest: str) -> None:
    async def post(result: Result) -> None:
        await reply.update(_result_message(reply, result._replace(shared=True)))
        try:
            await reply.send(_shared(reply, result), private=False)
        except FAILURES:
            await reply.update(_result_message(reply, result))
            raise

    day, after_id = rest.split(":")
    await reply.use(Challenges).share(questions.tap_of(reply, after_id), questions.read_number(day), post)


async def _on_page_turned(reply: Reply, rest: str) -> None:
    day, _, position = rest.partition(":")
    result = await reply.use(Challenges).result_of(reply.member, questions.read_number(day))
    await reply.update(_result_message(reply, result, Position.read(position)))


async def _message(reply: Reply, attempt: Attempt) -> Message:
    if attempt.score is not None:
        return _result_message(reply, await reply.use(Challenges).result(reply.server_id, attempt))
    language, options = reply.language, attempt.options
    done, count = len(attempt.answers), len(attempt.questions)
    question = attempt.questions[done]
    lines = ["🟦" * done + "⬜" * (count - done), questions.asking(language, options, question)]
    if not done:
        lines.insert(0, language.say("The same hands for everyone, and one try. Nothing is at stake."))
    title = language.say("Daily challenge · {number} of {count}", number=done + 1, count=count)
    route = f"challenge:answer:{attempt.day}:{attempt.interaction_id}"
    sign = f"{language.number(done + 1)} / {language.number(count)}"
    return Message(
        page=Page(title, "\n".join(lines), summary(options, language.plain)),
        buttons=[questions.move_buttons(language, route, options, question)],
        picture=await questions.picture_of(reply, options, question, sign),
    )


def _result_message(reply: Reply, result: Result, position: Position = FIRST) -> Message:
    language, count = reply.language, len(result.verdicts)
    mistakes = [
        "\n".join(
            [
                f"🟥 **{language.number(number)}** · {questions.matchup(language, verdict.question)}",
                *questions.mistake(language, verdict),
            ]
        )
        for number, verdict in enumerate(result.verdicts, 1)
        if not verdict.is_right
    ]
    title = language.say("Daily challenge · {score} of {count} right", score=result.score, count=count)
    footer = questions.about_costs(language) if result.score < count else ""
    share = Button(
        language.label("button", "Share"),
        f"cc:challenge:share:{result.day}:{result.interaction_id}",
        "success",
        enabled=not result.shared,
        emoji="📣",
    )
    train = Button(language.label("button", "Train"), "cc:train:open", emoji="🎯")
    page = Page(title, "\n\n".join(["\n".join(_standing(reply, result)), *mistakes]), footer)
    whole = Message(page=page, buttons=[[share, train]])
    return part_of(language, f"challenge:page:{result.day}", position, whole)


def _standing(reply: Reply, result: Result) -> Iterator[str]:
    language, count = reply.language, len(result.verdicts)
    yield _squares(result)
    if result.score == count:
        yield language.say("🏆 Perfect: the best move every time.")
    else:
        yield language.say("You found **{score} of {count}** best moves.", score=result.score, count=count)
    if result.reward:
        yield language.say("For your right answers: **{reward:signed_money}**", reward=result.reward)
    if result.week_place:
        rank, score = result.week_place
        yield language.plural(
            "You are **#{rank}** for the week, with {count} right answer.",
            "You are **#{rank}** for the week, with {count} right answers.",
            score,
            rank=rank,
        )
    next_at = reply.settings.calendar.start_of_day(result.day + 1)
    if next_at > reply.services.clock.seconds():
        yield language.say("The next challenge is {next_at:countdown}.", next_at=next_at)


def _shared(reply: Reply, result: Result) -> Message:
    """The public message, which reveals no card and no move."""
    language, calendar = reply.shared_language, reply.settings.calendar
    day = datetime.fromtimestamp(calendar.start_of_day(result.day), calendar.zone)
    said = language.say(
        "{member:name} got **{score} of {count}** in the daily challenge of {date}.",
        member=reply.member.name,
        score=result.score,
        count=len(result.verdicts),
        date=format_skeleton("MMMd", day, day.tzinfo, locale=language.locale),
    )
    play = Button(language.label("button", "Try today's"), "cc:challenge:open", emoji="🃏")
    return Message(f"{said}\n{_squares(result)}", buttons=[[play]])


def _squares(result: Result) -> str:
    return "".join("🟩" if verdict.is_right else "🟥" for verdict in result.verdicts)


ROUTES: Routes = {
    "challenge:open": open_challenge,
    "challenge:answer": _on_answer,
    "challenge:page": _on_page_turned,
    "challenge:share": _on_share,
}

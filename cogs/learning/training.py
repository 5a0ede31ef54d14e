"""The strategy trainer's pages: a question, a mistake, and the member's progress over the chart."""

from bot.coach.questions import Verdict
from bot.coach.training import STREAK_TO_LEARN, Progress
from bot.features.learning.training import Lesson, Training
from bot.rules.options import Options
from bot.view.language import Language
from bot.view.moves import situation_name
from bot.view.text import Button, Page
from cogs.learning import questions
from cogs.ui import files
from cogs.ui.embeds import Message
from cogs.ui.paging import cut_to_fit
from cogs.ui.reply import Reply
from cogs.ui.router import Routes
from cogs.ui.rules import summary

_WEAK_SPOTS_LISTED = 3


async def open_training(reply: Reply, _: str = "") -> None:
    lesson = await reply.use(Training).begin(reply.member, _options(reply), reply.interaction.id)
    await reply.send(await _message(reply, lesson))


async def _on_tap(reply: Reply, rest: str) -> None:
    after_id, _, verb = rest.partition(":")
    answer = None if verb == "next" else questions.read_action(verb)
    lesson = await reply.use(Training).advance(questions.tap_of(reply, after_id), _options(reply), answer)
    await reply.update(await _message(reply, lesson))


async def _on_progress(reply: Reply, after_id: str) -> None:
    language, training, options = reply.language, reply.use(Training), _options(reply)
    progress = await training.progress(reply.member, options)
    lines = [_learnt(language, progress)]
    if progress.weak:
        lines += [f"__{language.say('To work on')}__"]
        lines += [f"- {situation_name(language, each)}" for each in progress.weak[:_WEAK_SPOTS_LISTED]]
    picture = None
    if files.shows_pictures(reply):
        caption = language.plain.say("Coloured: learnt. Ringed: to work on. Blank: not asked yet.")
        picture = await training.draw_progress(reply.server_id, options, progress, caption, language.plain)
    footer = language.plural(
        "After a mistake, a square is learnt when you get it right {count} time in a row.",
        "After a mistake, a square is learnt when you get it right {count} times in a row.",
        STREAK_TO_LEARN,
    )
    page = Page(language.say("Your progress"), "\n".join(lines), footer)
    buttons = [[_next(language, questions.read_number(after_id))]]
    await reply.update(cut_to_fit(Message(page=page, buttons=buttons, picture=picture)))


async def _message(reply: Reply, lesson: Lesson) -> Message:
    """A right answer goes straight on to the next hand. A wrong one stays until its reason has been read."""
    language, options, last = reply.language, _options(reply), lesson.last
    if last and not last.is_right:
        shown, footer = last.question, questions.about_costs(language)
        lines = [f"❌ {questions.matchup(language, shown)}", *questions.mistake(language, last)]
        first_row = [_next(language, lesson.interaction_id)]
    else:
        shown, footer = lesson.question, summary(options, language.plain)
        lines = [
            *(_praise(language, lesson, last) if last else []),
            questions.asking(language, options, shown),
        ]
        first_row = questions.move_buttons(language, f"train:step:{lesson.interaction_id}", options, shown)
    made = lesson.progress
    title = language.say("Training · {learnt} of {squares} learnt", learnt=made.learnt, squares=made.squares)
    progress = Button(
        language.label("button", "Progress"), f"cc:train:progress:{lesson.interaction_id}", emoji="📊"
    )
    return Message(
        page=Page(title, "\n".join(lines), footer),
        buttons=[first_row, [progress]],
        picture=await questions.picture_of(reply, options, shown, language.label("picture", "PRACTICE")),
    )


def _praise(language: Language, lesson: Lesson, last: Verdict) -> list[str]:
    lines = [f"✅ {questions.matchup(language, last.question)} · **{language.action(last.answer)}**"]
    record = lesson.records.get(last.question.situation)
    if record and record.mistakes and record.streak == STREAK_TO_LEARN:
        lines.append(language.say("🎓 You used to get that one wrong. Now it is learnt."))
    elif lesson.streak > 1:
        lines.append(language.plural("🔥 {count} right in a row", "🔥 {count} right in a row", lesson.streak))
    return [*lines, ""]


def _learnt(language: Language, progress: Progress) -> str:
    return language.say(
        "Squares of the chart that you have learnt: **{learnt} of {squares}**",
        learnt=progress.learnt,
        squares=progress.squares,
    )


def _next(language: Language, after_id: int) -> Button:
    return Button(language.label("button", "Next hand"), f"cc:train:step:{after_id}:next", "success")


def _options(reply: Reply) -> Options:
    return reply.settings.options(*reply.where)


ROUTES: Routes = {"train:open": open_training, "train:step": _on_tap, "train:progress": _on_progress}

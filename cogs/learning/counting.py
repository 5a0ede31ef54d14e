"""The counting trainer's pages. Its cards are large text, since a picture would use up their time to load."""

from functools import partial

from bot.coach.counting import PACES
from bot.features.learning.counting import Counting, DrillStep
from bot.view.language import Language
from bot.view.text import Button, Page
from cogs.learning.questions import read_number, tap_of
from cogs.ui.embeds import Message
from cogs.ui.reply import FAILURES, Reply
from cogs.ui.router import Routes


async def open_counting(reply: Reply) -> None:
    step = await reply.use(Counting).begin(reply.member, reply.interaction.id)
    await reply.send(_message(reply.language, step))


async def _on_deal(reply: Reply, after_id: str) -> None:
    counting, language = reply.use(Counting), reply.language
    step = await counting.deal(tap_of(reply, after_id), reply.settings.options(*reply.where).decks)
    if step.interaction_id != reply.interaction.id or step.state.stage != "running":
        await _show(reply, step)
        return
    frames = [
        partial(_show_frame, reply, each) for each in (*_frames(language, step), _message(language, step))
    ]
    await counting.run_past(reply.member, PACES[step.state.level - 1].seconds, frames)


async def _on_stop(reply: Reply, after_id: str) -> None:
    await _show(reply, await reply.use(Counting).stop(tap_of(reply, after_id)))


async def _on_answer(reply: Reply, rest: str) -> None:
    after_id, _, count = rest.partition(":")
    await _show(reply, await reply.use(Counting).answer(tap_of(reply, after_id), read_number(count)))


async def _show(reply: Reply, step: DrillStep) -> None:
    if reply.use(Counting).is_running(reply.member, step):
        reply.release()  # a second tap must not put the question over the cards
    else:
        await reply.update(_message(reply.language, step))


async def _show_frame(reply: Reply, frame: Message) -> bool:
    try:
        await reply.update(frame)
    except FAILURES:  # such as when the member has dismissed the message
        return False
    return True


def _frames(language: Language, step: DrillStep) -> list[Message]:
    """The count to start from, and then the cards. Every frame has Stop, which works after a restart."""
    drill = step.drill
    stop = [[Button(language.label("button", "Stop"), f"cc:count:stop:{step.interaction_id}")]]
    shown = [language.say("Start from {count}", count=_signed(language, drill.start))]
    # Discord may show code small, even in a heading.
    shown += [language.cards(cards).strip("`") for cards in drill.frames]
    return [
        Message(f"# {words}\n{'●' * done}{'○' * (len(drill.frames) - done)}", buttons=stop)
        for done, words in enumerate(shown)
    ]


def _message(language: Language, step: DrillStep) -> Message:
    state, drill = step.state, step.drill
    level = state.level if state.stage in {"ready", "marked"} else state.drill_level
    match state.stage:
        case "ready":
            lines, choices = _introduction(language), range(0)
        case "running":
            lines, choices = [language.say("**What is the running count now?**")], drill.running_choices
        case "true":
            decks = language.say(
                "Decks left in the shoe: **{decks}**", decks=language.number(drill.decks_left)
            )
            question = language.say("**What is the true count?** Divide the running count by the decks left.")
            lines, choices = [*_running_mark(language, step), "", decks, question], drill.true_choices
        case "marked":
            lines, choices = _marks(language, step), range(0)
    buttons = [
        Button(_signed(language, count), f"cc:count:answer:{step.interaction_id}:{count}", "primary")
        for count in choices
    ]
    deal = Button(
        language.label("button", "Deal"),
        f"cc:count:deal:{step.interaction_id}",
        "success",
        emoji="🃏",
    )
    title = language.say("Counting · level {level} of {levels}", level=level, levels=len(PACES))
    footer = language.say("2 to 6 count +1 · 7 to 9 count 0 · tens and aces count −1")
    return Message(page=Page(title, "\n".join(lines), footer), buttons=[buttons or [deal]])


def _introduction(language: Language) -> list[str]:
    return [
        language.say("Cards will run past. Keep the **running count** in your head:"),
        "",
        "**+1** `2` `3` `4` `5` `6`",
        "**0** `7` `8` `9`",
        "**−1** `10` `J` `Q` `K` `A`",
        "",
        language.say("A high count means that the shoe is rich in tens and aces, which is good for you."),
    ]


def _running_mark(language: Language, step: DrillStep) -> list[str]:
    """After a wrong answer, the count at each frame shows where it was lost."""
    drill = step.drill
    said = language.say("The running count is **{count}**.", count=_signed(language, drill.running))
    if step.state.running == drill.running:
        return [f"✅ {said}"]
    return [
        f"❌ {said}",
        language.say("Start from {count}", count=_signed(language, drill.start)),
        *(
            f"{language.cards(cards)} → {_signed(language, count)}"
            for cards, count in zip(drill.frames, drill.counts, strict=True)
        ),
    ]


def _marks(language: Language, step: DrillStep) -> list[str]:
    state, drill = step.state, step.drill
    true = language.say(
        "The true count is {running} ÷ {decks} = **{true}**.",
        running=_signed(language, drill.running),
        decks=language.number(drill.decks_left),
        true=_signed(language, drill.true),
    )
    lines = [_running_mark(language, step)[0], f"{'✅' if drill.is_true_count(state.true) else '❌'} {true}"]
    if state.level > state.drill_level:
        lines.append(language.say("Level up! The next cards come faster."))
    elif state.level < state.drill_level:
        lines.append(language.say("The next cards come a little slower."))
    return lines


def _signed(language: Language, count: float) -> str:
    return language.number(count, "+0.#;-0.#") if count else language.number(0)


ROUTES: Routes = {"count:deal": _on_deal, "count:stop": _on_stop, "count:answer": _on_answer}

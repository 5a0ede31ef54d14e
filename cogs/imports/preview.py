"""An import's preview in Discord: what it would do, and the menus and buttons that change that."""

import io
from collections.abc import Iterator, Sequence
from decimal import Decimal

from bot.features.imports.imports import Preview
from bot.view.language import Language
from bot.view.notices import tell
from bot.view.text import Button, Page
from cogs.ui import confirming
from cogs.ui.embeds import Choice, Message, Row, Select
from cogs.ui.files import fit
from cogs.ui.height import fits
from cogs.ui.paging import FIRST, Position, part_of
from cogs.ui.reply import Reply

_NOTES_SHOWN = 10
_MENU_CHOICES = 25
_CHOICE_LENGTH = 100
_SCALES = [Decimal(10) ** power for power in range(3, -10, -1)]


async def show_preview(reply: Reply, which: str, preview: Preview, position: Position = FIRST) -> None:
    """`which` names the upload and this preview of it, in the ids of its controls."""
    language, notes = reply.language, preview.notes
    lines = [tell(language, preview.question)] if preview.question else list(_effect(language, preview))
    if preview.question and preview.plan.choices.id and preview.plan.choices.amount:
        lines.append(language.say("If the wrong field was read, choose another below."))
    lines += [f"- {tell(language, note)}" for note in notes[:_NOTES_SHOWN]]
    files = []
    if len(notes) > _NOTES_SHOWN:
        lines.append(language.say("The rest are listed in the attached file."))
        listed = "\n".join(tell(language.plain, note) for note in notes)
        files = [await fit(reply, "notes.txt", io.BytesIO(listed.encode()))]
    page = Page(
        language.say("Import these balances?"),
        "\n".join(lines),
        language.say("Nothing changes until you confirm."),
    )
    route = f"cc:import:{which}"
    fields = _field_menus(language, route, preview)
    scale = [] if preview.question else [[_scale_menu(language, route, preview)]]
    answers = [
        *_answers(reply, which, preview),
        confirming.answer(language.label("button", "Cancel"), "cancel"),
    ]
    message = Message(page=page, buttons=[*fields, *scale, answers], files=files)
    if scale and not fits(message):  # the notes matter more than menus that seldom need changing
        to_fields = Button(language.label("button", "Fields"), f"{route}:fields")
        message = message._replace(buttons=[*scale, [*answers, to_fields]])
    await reply.show(part_of(language, f"import:{which}", position, message))


async def show_fields(reply: Reply, which: str, preview: Preview) -> None:
    """The menus that a tall preview has no room for."""
    language, route = reply.language, f"cc:import:{which}"
    page = Page(
        language.say("Import these balances?"),
        language.say("If the wrong field was read, choose another below."),
    )
    back = Button(language.label("button", "Preview"), f"{route}:preview")
    await reply.update(Message(page=page, buttons=[*_field_menus(language, route, preview), [back]]))


def _effect(language: Language, preview: Preview) -> Iterator[str]:
    yield language.plural(
        "**{count} member**, **{total:chips}** in total.",
        "**{count} members**, **{total:chips}** in total.",
        preview.members,
        total=preview.total,
    )
    if preview.plan.add:
        yield language.say("Each gets their amount **on top of** the chips that they have here.")
    elif preview.known:
        yield language.plural(
            "{count} of them already has chips here. Those are **replaced**, including any in play.",
            "{count} of them already have chips here. Those are **replaced**, including any in play.",
            preview.known,
        )
    yield language.say("Members who are not in the file keep their chips.")
    if preview.imported_before:
        yield language.say("⚠️ This server has **already imported** this file.")


def _field_menus(language: Language, route: str, preview: Preview) -> list[Row]:
    choices, say = preview.plan.choices, language.plain.say
    tables = [
        Choice(say("Table: {name}", name=name), name, chosen=chosen)
        for name, chosen in _offered(preview.tables, [choices.table])
    ]
    ids = [
        Choice(say("Member ids: {name}", name=name), name, chosen=chosen)
        for name, chosen in _offered(preview.fields, [choices.id])
    ]
    amounts = [
        Choice(say("Amount: {name}", name=name), name, chosen=chosen)
        for name, chosen in _offered([each for each in preview.fields if each != choices.id], choices.amount)
    ]
    menus = (
        Select(f"{route}:table", tables, say("Which table has the balances?")),
        Select(f"{route}:id", ids, say("Which field has the members' ids?")),
        Select(f"{route}:amount", amounts, say("Which fields add up to the amount?"), most=len(amounts)),
    )
    return [[menu] for menu in menus if menu.choices]


def _scale_menu(language: Language, route: str, preview: Preview) -> Select:
    chosen = preview.plan.choices.scale
    scales = [Choice(_scaling(language, each), str(each), chosen=each == chosen) for each in _SCALES]
    return Select(f"{route}:scale", scales)


def _offered(names: Sequence[str], chosen: Sequence[str | None]) -> list[tuple[str, bool]]:
    """As many names as a menu holds, the chosen ones first, and whether each is chosen."""
    fitting = [name for name in names if 0 < len(name) <= _CHOICE_LENGTH]
    return sorted(((name, name in chosen) for name in fitting), key=lambda each: not each[1])[:_MENU_CHOICES]


def _scaling(language: Language, scale: Decimal) -> str:
    if scale > 1:
        return language.say("Multiply the amounts by {number}", number=int(scale))
    if scale < 1:
        return language.say("Divide the amounts by {number}", number=int(1 / scale))
    return language.say("Keep the amounts as they are")


def _answers(reply: Reply, which: str, preview: Preview) -> Iterator[Button]:
    language = reply.language
    if preview.ready:
        yield confirming.confirm(reply, "import", which)
    elif not preview.question:
        yield confirming.answer(language.label("button", "Import again"), "plan", which, "again")
    if preview.plan.add:
        yield confirming.answer(language.label("button", "Replace instead"), "plan", which, "set")
    elif not preview.question:
        yield confirming.answer(language.label("button", "Add instead"), "plan", which, "add")

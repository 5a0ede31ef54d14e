"""Asking "are you sure?". An answer comes back as the route `confirm:KIND`.

A question may be drawn where the button that brought it up was. So the router ignores an answer that
comes too soon after the member's previous click.
"""

from collections.abc import Sequence

from bot.view.text import Button, ButtonStyle, Page
from cogs.ui.embeds import Message, Row
from cogs.ui.reply import Reply

_REASON_MARK = "📝 "


def answer(label: str, *what: object, style: ButtonStyle = "secondary") -> Button:
    """The button's id carries `what`, so it works after a restart."""
    return Button(label, ":".join(map(str, ("cc:confirm", *what))), style)


def confirm(reply: Reply, *what: object) -> Button:
    return answer(reply.language.label("button", "Confirm"), *what, style="danger")


async def ask(
    reply: Reply,
    question: Page,
    *answers: Button,
    reason: str | None = None,
    note: str | None = None,
    on_cancel: str = "cancel",
    menus: Sequence[Row] = (),
    picture: bytes | None = None,
) -> None:
    """Only the asker sees the question. It gets a Cancel button after its other answers."""
    if reason:  # too long for a button's id, so the footer carries it, as plain text
        question = question._replace(footer=f"{question.footer}\n{_REASON_MARK}{reason}".strip())
    cancel = answer(reply.language.label("button", "Cancel"), on_cancel)
    message = Message(note, question, [*menus, [*answers, cancel]], picture)
    await (reply.update(message) if reply.message_id else reply.send(message, private=True))


def reason_given(reply: Reply) -> str | None:
    """The reason in the question whose button was clicked."""
    message = reply.interaction.message
    footer = message.embeds[0].footer.text if message and message.embeds else None
    return (footer or "").partition(_REASON_MARK)[2] or None


async def on_cancel(reply: Reply, _: str) -> None:
    await reply.update(Message(reply.language.say("Cancelled. Nothing was changed.")))

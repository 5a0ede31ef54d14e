"""Previous and Next. All that a page needs is in their ids, so they work after a restart."""

from cogs.ui.embeds import Button, Message
from cogs.ui.reply import Reply


def page_buttons(route: str, page: int, *, more: bool) -> list[list[Button]]:
    if not page and not more:
        return []
    return [
        [
            Button("Previous", f"cc:{route}:{page - 1}", enabled=page > 0),
            Button("Next", f"cc:{route}:{page + 1}", enabled=more),
        ]
    ]


async def show_page(reply: Reply, message: Message) -> None:
    """A command gets a new message; a click turns the page of its own."""
    if message.page and message.files and not reply.interaction.app_permissions.attach_files:
        footer = f"{message.page.footer}\nNo file is attached: I lack the Attach Files permission here."
        message = message._replace(page=message.page._replace(footer=footer.strip()), files=())
    await (reply.update(message) if reply.message_id else reply.send(message))

"""Discord's limits on what a bot sends."""

from tests.loopback.model import ApiError, Message, embed_texts

UPLOAD_BYTES = 10 << 20
_EMBED_TEXT = {
    "author": 256,
    "title": 256,
    "description": 4096,
    "field name": 256,
    "field value": 1024,
    "footer": 2048,
}


def invalid(why: str) -> ApiError:
    return ApiError(400, 50035, f"Invalid Form Body: {why}")


def _fit(what: str, value, most: int, least: int = 0) -> None:
    if not least <= len(value) <= most:
        raise invalid(f"{what} must be {least} to {most} in length, not {len(value)}")


def check_message(message: Message) -> None:
    if not (message.content or message.embeds or message.rows or message.attachments):
        raise ApiError(400, 50006, "Cannot send an empty message")
    if any(file.size > UPLOAD_BYTES for file in message.attachments):
        raise ApiError(413, 40005, "Request entity too large")
    _fit("content", message.content, 2000)
    _fit("attachments", message.attachments, 10)
    _fit("embeds", message.embeds, 10)
    for embed in message.embeds:
        _fit("embed fields", embed.get("fields", ()), 25)
    texts = [text for embed in message.embeds for text in embed_texts(embed)]
    for part, text in texts:
        _fit(f"embed {part}", text, _EMBED_TEXT[part])
    _fit("all embed text", "".join(text for _, text in texts), 6000)
    _check_rows(message.rows)


def _check_rows(rows) -> None:
    _fit("rows", rows, 5)
    custom_ids = []
    for row in rows:
        if row["type"] != 1:
            raise invalid("only action rows are modelled, not Components V2")
        items = row["components"]
        _fit("row", items, 5 if all(item["type"] == 2 for item in items) else 1, least=1)
        for item in items:
            _fit("label", item.get("label", ""), 80, least=item["type"] == 2 and "emoji" not in item)
            _fit("options", item.get("options", ()), 25)
            if "url" not in item:
                _fit("custom_id", item.get("custom_id", ""), 100, least=1)
                custom_ids.append(item["custom_id"])
    if len(set(custom_ids)) < len(custom_ids):
        raise invalid("a custom_id is used twice")


def modal_inputs(modal: dict) -> list[tuple[str, dict]]:
    """Each input with its label, whether it stands in an action row or in a label component."""
    holders = [holder for holder in modal["components"] if holder["type"] in {1, 18}]
    inputs = [holder.get("component") or holder["components"][0] for holder in holders]
    return [
        (holder.get("label") or item.get("label", ""), item)
        for holder, item in zip(holders, inputs, strict=True)
    ]


def check_modal(modal: dict) -> None:
    _fit("title", modal["title"], 45, least=1)
    _fit("custom_id", modal["custom_id"], 100, least=1)
    _fit("components", modal["components"], 5, least=1)
    for label, item in modal_inputs(modal):
        _fit("label", label, 45, least=1)
        _fit("custom_id", item["custom_id"], 100, least=1)
        _fit("placeholder", item.get("placeholder", ""), 100)
        _fit("value", item.get("value", ""), 4000)


def check_commands(commands: list[dict]) -> None:
    _fit("commands", commands, 100)
    for command in commands:
        if command.get("type", 1) == 1:
            _check_option(command)


def _check_option(option: dict) -> None:
    name = option["name"]
    _fit(f"name of {name}", name, 32, least=1)
    _fit(f"description of {name}", option["description"], 100, least=1)
    _fit(f"choices of {name}", option.get("choices", ()), 25)
    _fit(f"options of {name}", option.get("options", ()), 25)
    for choice in option.get("choices", ()):
        _fit(f"a choice of {name}", choice["name"], 100, least=1)
    if any(abs(option.get(bound) or 0) >= 2**53 for bound in ("min_value", "max_value")):
        raise invalid(f"the range of {name} must be within 2^53")
    for inner in option.get("options", ()):
        _check_option(inner)

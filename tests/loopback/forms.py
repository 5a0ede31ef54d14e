"""What a member's Discord client sends for a command or a modal."""

from tests.loopback import payloads
from tests.loopback.model import Channel, Member
from tests.loopback.sizes import modal_inputs

_SUBCOMMANDS = {1, 2}


def command_data(commands: list[dict], path: str, values: dict) -> dict:
    first, *rest = path.removeprefix("/").split()
    schema = _named(commands, first, "the synced commands")
    data = node = {"id": schema["id"], "name": first, "type": 1}
    for name in rest:
        schema = _named(schema.get("options", []), name, f"the subcommands of {schema['name']}")
        node["options"] = [{"name": name, "type": schema["type"]}]
        node = node["options"][0]
    options = schema.get("options", [])
    for option in options:
        if option["type"] in _SUBCOMMANDS:
            raise LookupError(f"{path} needs a subcommand")
        if option.get("required") and option["name"] not in values:
            raise LookupError(f"{path} needs the option {option['name']}")
    node["options"] = [
        {
            "name": name,
            "type": _named(options, name, f"the options of {path}")["type"],
            "value": str(value.id) if isinstance(value, Member | Channel) else value,
        }
        for name, value in values.items()
    ]
    return data | {"resolved": _resolved(values.values())}


def _named(schemas: list[dict], name: str, where: str) -> dict:
    for schema in schemas:
        if schema["name"] == name:
            return schema
    raise LookupError(f"{name!r} is not among {where}: {[schema['name'] for schema in schemas]}")


def _resolved(values) -> dict:
    members = [value for value in values if isinstance(value, Member)]
    channels = [value for value in values if isinstance(value, Channel)]
    return {
        "users": {str(who.id): payloads.user(who) for who in members},
        "members": {str(who.id): payloads.member(who) for who in members},
        "channels": {str(place.id): payloads.channel(place) | {"permissions": "0"} for place in channels},
    }


def modal_data(modal: dict, values: tuple[str, ...]) -> dict:
    inputs = modal_inputs(modal)
    if len(values) > len(inputs):
        raise LookupError(f"{len(values)} values for the inputs {[label for label, _ in inputs]}")
    components = []
    for place, (_, item) in enumerate(inputs):
        value = values[place] if place < len(values) else item.get("value", "")
        filled = {"type": item["type"], "custom_id": item["custom_id"], "value": value}
        in_row = item.get("label")
        components.append(
            {"type": 1, "components": [filled]} if in_row else {"type": 18, "component": filled}
        )
    return {"custom_id": modal["custom_id"], "components": components}

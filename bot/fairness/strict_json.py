"""JSON from strangers: one object that reads only one way, or a ValueError in plain words."""

import json
from typing import Any, NoReturn

_MAX_DIGITS = 100


def parse_object(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text, object_pairs_hook=_unique, parse_constant=_no_constant, parse_int=_integer)
    except json.JSONDecodeError as error:
        line = f"the object's line {error.lineno}, " if "\n" in text.strip() else ""
        cause = error.msg.removesuffix(" at")
        raise ValueError(f"not valid JSON ({cause} at {line}column {error.colno})") from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    if not isinstance(value, dict):
        raise ValueError("not a JSON object: it must start with { and end with }")
    return value


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # Otherwise a person could read the first "cards" while the check reads the second.
    members = {}
    for key, value in pairs:
        if key in members:
            raise ValueError(f"the key {key[:40]!r} appears twice")
        members[key] = value
    return members


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON number")


def _integer(digits: str) -> int:
    if len(digits) > _MAX_DIGITS:
        raise ValueError(f"a number has more than {_MAX_DIGITS} digits")
    return int(digits)

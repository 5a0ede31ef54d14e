"""JSON from strangers: one object that reads only one way, or a ValueError in plain words."""

import json
from typing import Any, NoReturn

_MAX_DIGITS = 100
_MAX_DEPTH = 32
_TOO_DEEP = f"the JSON is nested more than {_MAX_DEPTH} deep"


def parse_object(text: str) -> dict[str, Any]:
    if not text.lstrip().startswith("{"):
        raise ValueError(f"not a JSON object, which starts with {{, but {text.strip()[:20]!r}")
    try:
        value: dict[str, Any] = json.loads(
            text, object_pairs_hook=_unique, parse_constant=_no_constant, parse_int=_integer
        )
    except json.JSONDecodeError as error:
        line = f"the object's line {error.lineno}, " if "\n" in text.strip() else ""
        cause = error.msg.removesuffix(" at")
        raise ValueError(f"not valid JSON ({cause} at {line}column {error.colno})") from None
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    _check_depth(value)
    return value


def _check_depth(value: Any) -> None:
    # What only just fits the parser's stack would overflow it later, when a message quotes the value.
    level = [value]
    for _ in range(_MAX_DEPTH):
        inside = (item.values() if isinstance(item, dict) else item for item in level)
        level = [child for children in inside for child in children if isinstance(child, dict | list)]
        if not level:
            return
    raise ValueError(_TOO_DEEP)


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

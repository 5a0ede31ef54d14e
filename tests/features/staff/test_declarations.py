"""A table option or a setting needs one declaration, and no other change."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
ADDED = {
    "bot.rules.options": """
    jokers: Literal[0, 2, 4] = _option(0, "How many jokers", changes_play=True)
    burn: float = _option(0.2, "How much is burnt", Between(0.1, 0.3, zero="for none"), kept_by_presets=True)
""",
    "bot.casino.declared_settings": """
    tip: int = Setting(
        0, "What the dealer gets", Between(0, 9), new_server=5, place=("chips", 7),
        line=lambda page, tip: page.say("The tip is {tip}.", tip=tip), off=sentence("There is no tip."),
    ).field()
""",
}
# Imports the bot with those lines added after the last declaration of each of the two modules.
PROGRAM = """
import importlib.util, json, sys
for name, added in json.load(sys.stdin).items():
    spec = importlib.util.find_spec(name)
    source = spec.loader.get_source(name)
    after = "    def __post_init__" if name.endswith("options") else "SETTINGS: dict"
    end = source.rindex(after)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    exec(source[:end] + added + source[end:], vars(module))

from bot.casino.declared_settings import Viewing
from bot.casino.rule_changes import RuleChange, apply
from bot.casino.settings import NEW_SERVER, ServerSettings
from bot.coach.openings import play_options
from bot.rules.options import OptionError, Options
from bot.view.language import ENGLISH
from cogs.staff.settings_page import section_lines
from tests.catalogue import commands, words_of

def refusal(**option):
    try:
        Options(**option)
    except OptionError as error:
        return str(error)

both = [each for each in commands() if each.qualified_name in {"casino rules", "casino settings"}]
changed = apply(RuleChange(None, {"jokers": 2, "burn": 0.0}), NEW_SERVER, None)
back = ServerSettings.from_stored(changed.to_stored())
preset = apply(RuleChange(None, {}, "classic"), back, None).options()
played = play_options(back.options())
print(json.dumps({
    "sent": {option["name"]: option for each in both for option in each.to_dict(None)["options"]},
    "catalogue": [words for each in both for words, _ in words_of(each)],
    "stored": [back.options().jokers, back.options().burn, back.tip],
    "preset": [preset.jokers, preset.burn],
    "played": [played.jokers, played.burn],
    "refused": [refusal(jokers=3), refusal(jokers=False), refusal(burn=0.05), refusal(burn=0)],
    "lines": [[*section_lines(Viewing(ENGLISH, each, 0), "chips")][-1] for each in (back, ServerSettings())],
}))
"""


@pytest.fixture(scope="module")
def found():
    command = [sys.executable, "-c", PROGRAM]
    return json.loads(subprocess.check_output(command, input=json.dumps(ADDED), text=True, cwd=ROOT))


def test_the_commands_and_the_catalogue_follow_from_a_declaration(found):
    jokers, burn, tip = (found["sent"][name] for name in ("jokers", "burn", "tip"))
    assert [choice["value"] for choice in jokers["choices"]] == [0, 2, 4]
    assert [(each["min_value"], each["max_value"]) for each in (burn, tip)] == [(0, 0.3), (0, 9)]
    assert {"How many jokers", "How much is burnt", "What the dealer gets"} <= set(found["catalogue"])


def test_checks_storage_presets_the_coach_and_the_page_follow_from_a_declaration(found):
    assert found["refused"] == [
        "jokers must be one of 0, 2, 4, not 3",
        "jokers must be one of 0, 2, 4, not False",
        "burn must be from 0.1 to 0.3, with up to four decimals, or 0 for none, not 0.05",
        None,
    ]
    assert (found["stored"], found["preset"], found["played"]) == ([2, 0, 5], [0, 0], [2, 0.2])
    assert found["lines"] == ["The tip is 5. `tip`", "There is no tip. `tip`"]

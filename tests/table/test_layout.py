"""Where the table's buttons are, in every frame that random play comes to."""

from collections import defaultdict

import pytest

from bot.table.change import TournamentProgress
from bot.table.showing import table_view
from bot.table.state import Stage
from bot.view.language import ENGLISH
from cogs.tables.buttons import table_buttons
from tests.table.test_properties import ACCOUNTS, CONDITIONS, changes


@pytest.mark.parametrize(
    "kind", [{}, {"solo": True}, {"tournament": TournamentProgress("Cup", 10, 1)}], ids=str
)
def test_hit_and_stand_never_move_and_no_button_moves_within_a_stage(kind):
    layouts = defaultdict(set)
    for seed in range(8):
        for change in changes(seed, ["in_order", "together"][seed % 2]):
            view = table_view(change.table, ACCOUNTS, CONDITIONS)._replace(**kind)
            stage, rows = view.decision_id.stage, table_buttons(view, ENGLISH)
            if stage is Stage.CLOSED:
                continue
            labels = tuple(tuple(button.label for button in row) for row in rows)
            assert (len(labels), labels[0][:2]) == (3, ("Hit", "Stand"))
            layouts[stage, view.options].add(labels)
            if stage is Stage.TURNS:  # a note lifts this row to where the first was
                assert {button.label for button in rows[-1] if button.enabled} <= {"Hint", "More…"}
    assert {stage for stage, _ in layouts} == {Stage.BETS, Stage.OFFERS, Stage.TURNS}
    assert all(len(seen) == 1 for seen in layouts.values())

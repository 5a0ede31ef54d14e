"""`/blackjack`, `/break`, and the table's buttons."""

from functools import partial

from cogs.tables import breaks, commands
from cogs.tables.clicks import TableClicks
from cogs.tables.crowd_notes import CrowdNotes
from cogs.tables.seats import OtherTables
from cogs.ui.router import Extension, Routes


def extension() -> Extension:
    crowd_notes = CrowdNotes()
    clicks = TableClicks(crowd_notes)
    routes: Routes = {
        "table": partial(clicks.on_click, on_table=True),
        "more": clicks.on_click,
        "confirm:leave": clicks.on_click,
        "another": OtherTables().on_click,
        "solo": commands.on_play_solo,
        "break": breaks.ask_how_long,
        "confirm:break": breaks.on_confirmed,
    }
    return Extension([commands.TablesCommands(crowd_notes), breaks.BreakCommands()], routes)

"""The sentences of notices about seasons."""

from bot.view.notices.wording import Wording, sentence

WORDING: dict[str, Wording] = {
    "season_already_ended": sentence("Season {season} has already been ended."),
    "log_season": sentence("Ended season {season}, and set everyone back to **{start:money}**."),
}

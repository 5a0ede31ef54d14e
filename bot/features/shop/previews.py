"""The shop's picture: the member's own solo table, in the looks that they are trying on."""

from bot.accounts import Member
from bot.features.core import UseCases
from bot.features.pictures import picture_or_none
from bot.rules.cards import parse_cards
from bot.rules.chips import CHIP
from bot.rules.hand import Hand
from bot.rules.options import Options
from bot.table.view import Player, ShoeGauge
from bot.view.language import Language
from bot.view.scene import Scene

_TIMEOUT_SECONDS = 5


class Previews(UseCases):
    async def draw(self, member: Member, looks: str, options: Options, language: Language) -> bytes | None:
        hand = Hand(1, parse_cards("KH QS"), options.min_bet * CHIP)
        size = 52 * options.decks
        player = Player(member.name, member.username, (hand,), looks=looks)
        shoe = ShoeGauge(size, 4, size * 3 // 4)
        scene = Scene(options, shoe, (player,), parse_cards("6D"), hole=True, looks=looks)
        worker, server_id = self._core.picture_worker, member.server_id
        drawing = worker.cached(server_id, self._core.setup.draw_table, scene, language.plain)
        return await picture_or_none(drawing, "a preview in the shop", server_id, _TIMEOUT_SECONDS)

"""The table's modals, for a typed amount and for side bets."""

from typing import Any

from discord.ui import Label, TextInput

from bot.live.runner import TableRunner
from bot.notices import RefusedError
from bot.rules.chips import CHIP, Chips
from bot.rules.commands import Action
from bot.rules.side_bets import PERFECT_PAIRS, TWENTY_ONE_PLUS_3, offered
from bot.table import commands
from bot.table.playing import affordable_amounts, deciding
from bot.view.language import Language
from bot.view.side_bet_words import side_bet_name
from cogs.tables.buttons import table_id
from cogs.ui.embeds import modal
from cogs.ui.reply import Reply


async def open_modal(reply: Reply, runner: TableRunner, command: commands.Click, route: str) -> None:
    """A modal has to be the first answer, so it is checked from memory, and in full when submitted."""
    table, accounts, language = runner.table, runner.loaded.accounts, reply.language
    account = runner.account_of(reply.member.id)
    assert command.decision_id is not None
    commands.check_decision(table, command, account)
    match command:
        case commands.SetSideBets():
            if not (names := offered(table.options)):
                raise RefusedError("side_bets_off")
            verb, title = "side", language.label("modal", "Side bets")
            stakes = dict(table.side_bets_of(account))
            fields = [_side_bet_field(language, name, stakes.get(name)) for name in names]
        case commands.Bet():
            verb, title = "bet", language.label("modal", "Place your bet")
            least, most = table.options.min_bet * CHIP, table.options.max_bet * CHIP
            fields = [_amount_field(language, least, most), _phrase_field(language)]
        case commands.Play(action=Action.DOUBLE | Action.INSURE):
            verb, title = command.action, language.label("modal", "Double for less")
            if command.action is Action.INSURE:
                title = language.label("modal", "Insure for less")
            deal, seat = deciding(table, accounts, account, command.action)
            amounts = affordable_amounts(deal.state, seat, command.action, accounts[account].balance)
            fields = [_amount_field(language, amounts[0], amounts[-1])]
        case _:
            raise RefusedError("unknown_button")
    await reply.open_modal(modal(title, table_id(command.decision_id, verb, route), fields))


def _amount_field(language: Language, least: Chips, most: Chips) -> Label[Any]:
    examples = language.label("placeholder", "A number, half or max")
    return Label(
        text=language.label("modal", "Amount"),
        description=language.label(
            "placeholder", "From {least:chips} to {most:chips}", least=least, most=most
        ),
        component=TextInput(custom_id="amount", placeholder=examples, max_length=40),
    )


def _phrase_field(language: Language) -> Label[Any]:
    return Label(
        text=language.label("modal", "Lucky phrase (optional)"),
        description=language.label("placeholder", "Whatever you type helps to shuffle this round's cards."),
        component=TextInput(custom_id="phrase", required=False, max_length=100),
    )


def _side_bet_field(language: Language, name: str, stake: Chips | None) -> Label[Any]:
    about = {
        PERFECT_PAIRS: language.label(
            "placeholder", "Wins if your two cards are a pair. Pays 6 to 25 times."
        ),
        TWENTY_ONE_PLUS_3: language.label(
            "placeholder",
            "Wins if your cards and the dealer's make a run, one suit or three alike. Pays 5 to 100 times.",
        ),
    }
    box: TextInput[Any] = TextInput(
        custom_id=name,
        placeholder=language.label("placeholder", "Up to your bet, or empty for none"),
        default=None if stake is None else language.chips(stake),
        required=False,
        max_length=40,
    )
    return Label(text=side_bet_name(language, name), description=about[name], component=box)

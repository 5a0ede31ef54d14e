"""Saying no."""

from bot.casino.amounts import AmountError, parse_amount
from bot.rules.chips import Chips, format_chips
from bot.storage.ledger import ShortOfChipsError
from bot.view import text


class RefusedError(Exception):
    """Nothing changed. The message tells the member, in private, why and what to do."""


def short_of_chips(error: ShortOfChipsError) -> RefusedError:
    return RefusedError(
        f"Not enough chips: that needs {text.chips(error.needed)} "
        f"and your wallet has {text.chips(error.balance)}. Try a smaller amount, or `/daily`."
    )


def read_amount(typed: str, wallet: Chips, *, least: Chips, most: Chips, decimals: bool) -> Chips:
    """An amount as somebody typed it, or a refusal that gives the cause and the limits."""
    try:
        return parse_amount(typed, wallet=wallet, least=least, most=most, decimals=decimals)
    except AmountError as error:
        kind = "an amount" if decimals else "whole chips"
        limits = f"Type {kind} from {format_chips(least)} to {format_chips(most)}."
        raise RefusedError(f"{text.escape(str(error))} {limits}") from None

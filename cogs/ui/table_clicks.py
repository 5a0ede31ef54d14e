"""From a click on the table, or a filled-in box, to an order for its loop."""

from typing import Any

from bot.casino import bank
from bot.casino.errors import RefusedError
from bot.casino.floor.loop import TableLoop
from bot.casino.table import orders
from bot.casino.table.playing import account_of, deciding
from bot.fairness.draw import phrase_nonce
from bot.rules.chips import CHIP, colour_up, format_chips
from bot.rules.commands import Action
from bot.rules.legality import legal_amounts
from bot.view import text
from bot.view.table import Stage, Ticket
from cogs.ui.embeds import Message
from cogs.ui.hints import hint_page
from cogs.ui.reply import Reply
from cogs.ui.table_buttons import amount_box, read_table_id, table_id

UNKNOWN_BUTTON = "I do not know that button. Run its command again for a new one."


async def on_table_click(reply: Reply, rest: str) -> None:
    parsed = read_table_id(rest)
    if parsed is None:
        raise RefusedError(UNKNOWN_BUTTON)
    ticket, verb, amount = parsed
    loop = reply.casino.floor.at(reply.channel_id)
    if loop is None or loop.table.id != ticket.table:
        return await _retire(reply)
    who = (reply.member, reply.interaction.id, ticket)
    if verb.endswith("_box"):
        await _open_box(reply, loop, ticket, verb.removesuffix("_box"))
    elif verb == "hint" and ticket.stage is not Stage.BETS:
        await reply.send(Message(page=hint_page(await reply.casino.coach.hint(loop, orders.Hint(*who)))))
    elif verb == "leave":
        await _leave(reply, loop, orders.Leave(*who))
    else:
        order = _order(reply, ticket, verb, amount)
        change = await loop.submit(order, reply)
        if change.table.ticket != ticket and verb != "join":  # Join takes any old ticket
            reply.casino.throttle.refund(reply.member.id)
    return None


def _order(reply: Reply, ticket: Ticket, verb: str, amount: str | None) -> orders.Click:
    who = (reply.member, reply.interaction.id, ticket)
    typed = _typed(reply.interaction.data)
    amount = typed.get("amount", amount)
    if verb == "join":
        return orders.Join(*who)
    if ticket.stage is not Stage.BETS and verb in list(Action):
        return orders.Play(*who, Action(verb), amount if verb in {Action.DOUBLE, Action.INSURE} else None)
    if ticket.stage is Stage.BETS and verb == "deal":
        return orders.DealNow(*who)
    if verb in {"bet", "rebet"}:
        phrase = typed.get("phrase", "").strip()
        return orders.Bet(
            *who, None if verb == "rebet" else amount or "", phrase_nonce(phrase) if phrase else None
        )
    raise RefusedError(UNKNOWN_BUTTON)


def _typed(data: Any) -> dict[str, str]:
    """A box's fields by id, however Discord has nested them."""
    found = {data["custom_id"]: data["value"] or ""} if "value" in data else {}
    for child in [*data.get("components", []), *([data["component"]] if "component" in data else [])]:
        found |= _typed(child)
    return found


async def _open_box(reply: Reply, loop: TableLoop, ticket: Ticket, verb: str) -> None:
    """A box has to be the first answer, so it is checked from memory. The order is checked again in full."""
    table = loop.table
    orders.check_ticket(table.ticket, _order(reply, ticket, verb, None))
    if verb == "bet":
        title, least, most = "Place your bet", table.options.min_bet * CHIP, table.options.max_bet * CHIP
    elif verb in {Action.DOUBLE, Action.INSURE}:
        action = Action(verb)
        deal, seat = deciding(
            table, loop.kept.accounts, account_of(loop.kept.accounts, reply.member.id), action
        )
        allowed = legal_amounts(deal.state, seat, action)
        title, least, most = f"{text.action(verb)} for less", allowed[0], allowed[-1]
    else:
        raise RefusedError(UNKNOWN_BUTTON)
    limits = f"From {format_chips(least)} to {format_chips(most)}"
    await reply.open_box(amount_box(title, table_id(ticket, verb), limits, with_phrase=verb == "bet"))


async def _leave(reply: Reply, loop: TableLoop, order: orders.Leave) -> None:
    departure = (await loop.submit(order)).departure
    assert departure is not None
    balance = (await bank.account(reply.casino, reply.member)).balance
    stacks = [f"{count:,} × {denomination:,}" for denomination, count in colour_up(balance)]
    stacks += [f"{format_chips(balance % CHIP)} in change"] * bool(balance % CHIP)
    lines = [f"You leave the table {text.signed(departure.net)} for the sitting."]
    if departure.in_play:
        lines.append(
            f"Your hand stands, with {text.chips(departure.in_play)} still on it until the round ends."
        )
    lines.append(
        f"Your balance is {text.chips(balance)}" + (f", coloured up: {', '.join(stacks)}." if stacks else ".")
    )
    await reply.say("\n".join(lines))


async def _retire(reply: Reply) -> None:
    """The table is closed, and a crash or an outage left these buttons up."""
    await reply.take_buttons_down()
    await reply.say(orders.CLOSED)

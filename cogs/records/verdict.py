"""What checking a round shows, and what it does not, in plain words."""

from bot.fairness.draw import is_phrase
from bot.fairness.receipt import Receipt
from bot.features.records.checks import Check
from bot.features.records.records import Records
from bot.view import text
from bot.view.language import Language
from bot.view.notices import tell
from bot.view.text import Page
from cogs.records.round_lines import dealer_line, seat_lines, when_and_where
from cogs.ui.embeds import Message, picked
from cogs.ui.paging import FIRST, Position, part_of
from cogs.ui.reply import Reply
from cogs.ui.router import read_numbers


def verdict_message(reply: Reply, check: Check, position: Position = FIRST) -> Message:
    language, found, receipt = reply.language, check.round, check.receipt
    title, findings = _verdict(language, check)
    where = when_and_where(language, found, reply.channel_id)
    proof = [
        language.say("Fingerprint (commitment): `{commitment}`", commitment=receipt.commitment),
        language.say("Secret: `{secret}`", secret=receipt.secret.hex()),
    ]
    cards = [f"{text.moment(found.at)} · {where}", *_cards(language, check, reply.member.id)]
    sections = [cards, findings, proof]
    if reply.interaction.app_permissions.attach_files:
        files = [_file(each) for each in (receipt, check.before) if each]
        footer = language.say("The file is the round's receipt. With it, anyone can repeat this check.")
    else:
        files = []
        footer = language.say("I cannot send the receipt: I lack the Attach Files permission here.")
    body = "\n\n".join("\n".join(lines) for lines in sections)
    whole = Message(page=Page(title, body, footer), files=files)
    return part_of(language, f"receipt:{found.id}", position, whole)


async def on_receipt_pick(reply: Reply, rest: str) -> None:
    """The menu under `/history` picks a round, and a button names a round and a page of its verdict."""
    word, _, position = (rest or picked(reply.interaction)[0]).partition(":")
    check = await reply.use(Records).check(reply.server_id, *read_numbers(word, 1))
    if position:
        await reply.update(verdict_message(reply, check, Position.read(position)))
    else:
        await reply.send(verdict_message(reply, check))


def _file(receipt: Receipt) -> tuple[str, bytes]:
    return f"round-{receipt.round}-{receipt.table}.json", f"{receipt.to_json()}\n".encode()


def _cards(language: Language, check: Check, asker_id: int) -> list[str]:
    final, players = check.final, check.round.players
    if final is None:
        return [language.cards(check.receipt.script.cards)]
    names = {player.seat: text.shown_name(player.name, player.username) for player in players}
    lines, seats = [dealer_line(language, final)], list(final.seats)
    if final.options.is_crowd:  # too many to list: the receipt has them all
        lines.append(
            language.plural("{count} player in the crowd", "{count} players in the crowd", len(seats))
        )
        seats = [player.seat for player in players if player.member_id == asker_id]
    for seat in seats:
        name = language.format_field(names.get(seat), "name")
        lines += [f"{name} {line}" for line in seat_lines(language, final, seat)]
    return lines


def _verdict(language: Language, check: Check) -> tuple[str, list[str]]:
    """The title, and the findings."""
    receipt = check.receipt
    if check.fault:
        number, why = check.fault
        lines = [f"**{tell(language, why)}**", language.say("Show this to whoever hosts this bot.")]
        if number != receipt.round:
            fine = language.say(
                "Round {number:d} is fine, but the round before it is not.", number=receipt.round
            )
            lines.insert(0, fine)
        return language.say("❌ Round {number:d} fails the check", number=number), lines
    follows = check.before is not None and check.before.round == receipt.round - 1
    findings = [f"- {line}" for line in _findings(language, receipt, follows=follows)]
    limits = language.say(
        "Whoever hosts this bot could still peek at the cards. Fair cards bring long losing runs too."
    )
    return language.say("✅ Round {number:d} checks out", number=receipt.round), [*findings, "", limits]


def _findings(language: Language, receipt: Receipt, *, follows: bool) -> list[str]:
    lines = []
    if receipt.script.cards:
        lines.append(
            language.say("The cards came in an order that was fixed at the deal. No move changed it.")
        )
    if receipt.voided:
        lines.append(language.say("The round was cancelled, and all bets went back."))
    else:
        lines.append(language.say("Every move and payout followed the rules."))
    if follows and receipt.script.options.penetration:  # otherwise no card is left over from the round before
        lines.append(language.say("No card was added or taken out since the round before."))
    if phrases := sum(map(is_phrase, receipt.nonces)):
        lines.append(
            language.plural(
                "{count} player's lucky phrase helped to shuffle the cards.",
                "{count} players' lucky phrases helped to shuffle the cards.",
                phrases,
            )
        )
    if receipt.announced:
        lines.append(
            language.say(
                "If the fingerprint below starts like the one on the table before you bet, "
                "the shuffle's secret was chosen before your bet."
            )
        )
    else:
        lines.append(
            language.say(
                "This round was dealt at once, so you saw no fingerprint first. "
                "To see one, bet with the table's buttons."
            )
        )
    return lines

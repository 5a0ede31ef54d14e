"""The pages of `/help`: how to play at this table, and the other topics."""

import re
from collections.abc import Iterator
from typing import Any

from discord import app_commands

from bot.accounts import NO_SERVER, NO_SERVER_IDLE_DAYS
from bot.casino.settings import ServerSettings
from bot.client import COMMANDS_ANYWHERE, invite_link
from bot.rules.chips import CHIP
from bot.rules.commands import Action
from bot.rules.options import Options
from bot.view.language import Language
from bot.view.text import Page
from cogs.ui.embeds import Choice, Message, Select
from cogs.ui.paging import FIRST, Position, part_of
from cogs.ui.reply import Reply
from cogs.ui.rules import blackjack_line, crowd_lines, house_rule_lines, move_line, play_money


def help_message(reply: Reply, topic: str, options: Options, position: Position = FIRST) -> Message:
    language = reply.language
    topics = {
        "play": ("🃏", language.say("How to play"), _how_to_play(language, options)),
        "moves": ("👆", language.say("Your moves"), _moves(language, options)),
        "table": ("🪑", language.say("At the table"), _table(language, options, reply.settings)),
        "chips": ("🪙", language.say("Chips"), _chips(reply)),
        "record": ("📈", language.say("Your record"), _record(language)),
        "fair": ("🔒", language.say("The fair deal"), _fair_deal(language)),
    }
    if reply.server_id == NO_SERVER:  # most commands of these two topics need a server
        del topics["record"]
        topics["chips"] = (*topics["chips"][:2], _with_no_server(reply))
    elif staff_commands := list(_staff_commands(reply)):
        topics["admin"] = ("🛠️", language.say("Admin"), iter(staff_commands))
    topic = topic if topic in topics else "play"
    _, title, lines = topics[topic]
    choices = [Choice(name, key, emoji=icon, chosen=key == topic) for key, (icon, name, _) in topics.items()]
    # A host may have deleted a feature, and its commands with it.
    has_command = reply.interaction.client.tree.get_command
    kept = (line for line in lines if all(map(has_command, re.findall(r"`/([a-z]+)", line))))
    page = Page(title, "\n".join(kept), play_money(language) if topic == "chips" else "")
    return part_of(
        language, f"help:{topic}", position, Message(page=page, buttons=[[Select("cc:help", choices)]])
    )


def _how_to_play(language: Language, options: Options) -> Iterator[str]:
    yield language.say("**Get closer to 21 than the dealer, without going over.**")
    yield language.say(
        "`J` `Q` `K` count 10. `A` counts 11, or 1 if that is better. The rest count their number."
    )
    yield language.say("Type `/blackjack`, press an amount to bet, and you get two cards.")
    yield ""
    yield from _hit_and_stand(language)
    if options.dealer_hits_soft_17:
        yield language.say("**Dealer**: takes cards up to 16, and also on a 17 with an ace as 11 (soft 17).")
    else:
        yield language.say("Then the dealer takes cards until they have 17 or more.")
    yield language.say("**Win**: you are closer to 21, or the dealer goes over. Bet 100, win 100.")
    yield language.say("**Tie**: you get your bet back.")
    yield language.say("**Lose**: the dealer is closer, or you go over 21 (a bust).")


def _hit_and_stand(language: Language) -> Iterator[str]:
    yield move_line(language, Action.HIT, language.say("Take another card. Free."))
    yield move_line(language, Action.STAND, language.say("Keep your cards and end your turn. Free."))


def _moves(language: Language, options: Options) -> Iterator[str]:
    yield from _hit_and_stand(language)
    yield move_line(
        language, Action.DOUBLE, language.say("Pay your bet again, and take exactly one more card.")
    )
    if options.max_hands > 1:
        yield move_line(
            language, Action.SPLIT, language.say("Pay your bet again, and play a pair as two hands.")
        )
    if options.surrender != "none":
        yield move_line(language, Action.SURRENDER, language.say("Give up, and get half your bet back."))
    if options.insurance:
        insure = language.say(
            "Against an ace, pay half your bet. This insurance wins twice that if the dealer has blackjack."
        )
        yield move_line(language, Action.INSURE, insure)
        even_money = language.say("With blackjack against an ace, take a sure win the size of your bet.")
        yield move_line(language, Action.EVEN_MONEY, even_money)


def _table(language: Language, options: Options, settings: ServerSettings) -> Iterator[str]:
    yield blackjack_line(language, options)
    yield from house_rule_lines(language, options)
    if options.is_crowd:
        yield from crowd_lines(language)
    yield ""
    buttons = {
        language.label("button", "Rebet"): language.say("Bet the same as last time."),
        language.label("button", "Deal now"): language.say("Start the round without waiting for more bets."),
        language.label("button", "More…"): language.say(
            "Join, leave, or see how to play. Side bets and moves for less are there too, if allowed."
        ),
    }
    if settings.coach != "off":
        buttons = {language.label("button", "Hint"): language.say("See the best move. Free.")} | buttons
    yield from (f"**{label}** · {words}" for label, words in buttons.items())
    yield ""
    yield language.say("`/blackjack table:friendly`: your own rules, and nothing at stake.")
    yield language.say("`/rules` has the details. Pick another topic below.")


def _chips(reply: Reply) -> Iterator[str]:
    language, settings = reply.language, reply.settings
    yield language.say(
        "You start with **{amount:money}**. `/balance` shows what you have.", amount=settings.starting_balance
    )
    if settings.daily:
        yield language.say("`/daily` gives you **{amount:money}** once a day.", amount=settings.daily * CHIP)
    if settings.top_up:
        yield language.say(
            "If you cannot afford a bet, `/daily` gives a top-up of **{amount:money}** once an hour.",
            amount=settings.top_up * CHIP,
        )
    yield language.say("`/shop` sells name plates, card backs and felts.")
    if settings.payments:
        yield language.say(
            "`/pay` gives a friend up to **{amount:money}** a day.", amount=settings.pay_cap * CHIP
        )
    if settings.payments and settings.pay_after_rounds:
        yield language.plural(
            "You can pay once you have played {count} round.",
            "You can pay once you have played {count} rounds.",
            settings.pay_after_rounds,
        )
    if settings.payments and settings.receive_cap:
        yield language.say(
            "Nobody can be paid more than **{amount:money}** a day.", amount=settings.receive_cap * CHIP
        )
    if settings.daily and settings.quest_bonus:
        yield language.say("`/quests` has three ways to earn more each day.")
    yield language.say("`/leaderboard` shows who is ahead.")
    yield language.say("`/tournament create` starts a contest with friends: the largest stack wins.")
    yield language.say("`/break` stops you from betting for as long as you choose.")


def _with_no_server(reply: Reply) -> Iterator[str]:
    language, tree = reply.language, reply.interaction.client.tree
    yield language.say("Here, each table has its own chips. If you run out, you can start again.")
    yield language.plural(
        "Your data here is erased after {count} day without use.",
        "Your data here is erased after {count} days without use.",
        NO_SERVER_IDLE_DAYS,
    )
    yield language.say(
        "For wallets and leaderboards, [add me to a server]({link}).",
        link=invite_link(reply.interaction.application_id),
    )
    yield ""
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command) and command.qualified_name.startswith(COMMANDS_ANYWHERE):
            yield _described(language, command)


def _record(language: Language) -> Iterator[str]:
    yield language.say("`/history` shows your latest rounds, and marks any move that could have been better.")
    yield language.say("`/stats` shows the channel your wins, your accuracy, and how much was luck.")
    yield language.say("`/achievements` shows what you have earned, and what is next.")
    yield language.say("`/strategy` is a chart of the best move for every hand.")
    yield language.say(
        "`/challenge` is ten hands a day, and `/train` is endless practice. Nothing is at stake."
    )
    yield language.say("`/privacy export` sends you all that is kept about you. `/privacy delete` erases it.")


def _fair_deal(language: Language) -> Iterator[str]:
    yield language.say(
        "Before you bet, I pick a secret for the shuffle, and the table shows its **fingerprint**."
    )
    yield language.say(
        "Any other secret would have another fingerprint, so I cannot swap it after seeing your bet."
    )
    yield language.say(
        "You can add a lucky phrase to your bet. It changes the shuffle in a way that I cannot foresee."
    )
    yield language.say("After the round, `/verify` shows the secret and checks every card against it.")
    yield language.say(
        "Whoever hosts this bot could still peek at the cards. Fair cards bring long losing runs too."
    )


def _staff_commands(reply: Reply) -> Iterator[str]:
    """Each command that needs a permission which this member has, with its own description."""
    held = reply.interaction.permissions
    for command in reply.interaction.client.tree.walk_commands():
        needed = (command.root_parent or command).default_permissions
        if isinstance(command, app_commands.Command) and needed and (held.administrator or needed <= held):
            yield _described(reply.language, command)


def _described(language: Language, command: app_commands.Command[Any, ..., Any]) -> str:
    return f"`/{command.qualified_name}` {language.label('command', command.description)}"

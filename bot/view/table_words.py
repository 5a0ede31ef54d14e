"""The table in words, which are complete without the picture, and short enough for a phone's screen."""

from bot.rules.cards import ACE, VALUE, total
from bot.rules.chips import CHIP
from bot.rules.commands import Action
from bot.rules.tournament import MIN_BET
from bot.table.state import Stage
from bot.table.view import TableView
from bot.view.crowd_words import crowd_lines
from bot.view.friendly_words import friendly_title, standings_lines
from bot.view.hand_words import points
from bot.view.language import Language
from bot.view.notices import tell
from bot.view.seat_words import SeatWords
from bot.view.text import Page

_FINGERPRINT_DIGITS = 32  # half the commitment: too many for a host to find two secrets that share them


def describe(view: TableView, language: Language) -> Page:
    if view.friendly:  # its chips are not the server's currency
        language = language.counting_in("")
    stage = view.decision_id.stage
    players = crowd_lines(view, view.crowd, language) if view.crowd else SeatWords(view, language).lines()
    lines = [_dealer(view, language), *players, tell(language, view.note) if view.note else ""]
    if stage is Stage.CLOSED:
        return Page(language.say("Blackjack · table closed"), _join(*lines, _after_closing(view, language)))
    if view.closing:
        lines.append(language.say("This table closes when the round ends."))
    lines += _bet_prompt(view, language) if stage is Stage.BETS else _move_prompt(view, language)
    return Page(_title(view, language), _join(*lines), _footer(view, language))


def _title(view: TableView, language: Language) -> str:
    if view.friendly and view.decision_id.stage is Stage.BETS:  # a hand in play leaves no room for it
        return friendly_title(view, language)
    if not view.tournament:
        return ""
    return language.say(
        "Tournament · round {number:d} of {rounds:d}",
        number=view.tournament.played + (0 if view.dealer_drawing else 1),
        rounds=view.tournament.rounds,
    )


def _dealer(view: TableView, language: Language) -> str:
    if not view.dealer:
        return ""
    looks = view.seats[0].player.looks if len(view.seats) == 1 else ""
    cards = language.cards(view.dealer, hole=view.has_hole_card, looks=looks)
    shows_ace = len(view.dealer) == 1 and VALUE[view.dealer[0]] == ACE
    hand = cards if shows_ace else f"{cards} {points(language, view.dealer, final=True)}"
    if view.dealer_drawing:
        return language.say("**Dealer** {hand} · draws…", hand=hand)
    if total(view.dealer).points > 21:
        return language.say("**Dealer** {hand} · over 21", hand=hand)
    line = language.say("**Dealer** {hand}", hand=hand)
    if shows_ace and view.has_hole_card and view.decision_id.stage is Stage.TURNS:
        return f"{line} · {language.label('hand', 'no blackjack')}"
    return line


def _bet_prompt(view: TableView, language: Language) -> list[str]:
    options, live_tournament = view.options, view.tournament and not view.solo
    limits = language.say(
        "**Place your bets**, {least:chips} to {most:money}.",
        least=options.min_bet * CHIP,
        most=options.max_bet * CHIP,
    )
    at = view.deadline if view.has_bets or live_tournament else None
    countdown = language.say("**Place your bets.** Deal {at:countdown}.", at=at) if at else ""
    if view.dealer:  # the result and its picture leave room for one line
        return [countdown or limits]
    if live_tournament:
        hidden = language.say(
            "Bets are hidden. If you place none, you bet {least:chips} and stand.", least=MIN_BET
        )
        return [countdown or limits, hidden]
    if at:
        about = language.say(
            "The cards come {at:countdown}, or when {player:name} presses **Deal now**.",
            at=at,
            player=view.first_bettor,
        )
    else:
        about = language.say(
            "Tap an amount to play. It is only play money. Blackjack pays {odds}.",
            odds=options.blackjack_pays,
        )
    return [limits, about]


def _move_prompt(view: TableView, language: Language) -> list[str]:
    lines = []
    if view.decision_id.stage is Stage.OFFERS:
        lines += _offers(view, language)
    elif any(seat.first_hand and seat.player.active is not None for seat in view.seats):
        lines.append(language.say("Beat the dealer without going over 21."))
        lines.append(language.say("**Hit** takes a card. **Stand** stops."))
    if joining := [seat.player.name for seat in view.seats if not (seat.player.hands or seat.away)]:
        lines.append(language.say("In next round: {players:name}", players=joining))
    if view.season_ending and view.solo:
        lines.append(
            language.say("The season is ending, so your time runs out {at:countdown}.", at=view.deadline or 0)
        )
    elif not view.solo:
        lines.append(language.say("Time runs out {at:countdown}.", at=view.deadline or 0))
    return lines


def _offers(view: TableView, language: Language) -> list[str]:
    offers = {
        Action.INSURE: language.say(
            "**Insure** costs half your bet, and pays 2 to 1 if the dealer has blackjack."
        ),
        Action.EVEN_MONEY: language.say("**Even money** wins as much as you bet, with no risk of a tie."),
    }
    usable = view.legal.union(*(seat.for_less for seat in view.seats))
    lines = [line for action, line in offers.items() if action in usable]
    if lines or Action.SURRENDER not in usable:
        return lines
    return [language.say("**Surrender** returns half your bet.")]


def _after_closing(view: TableView, language: Language) -> str:
    if view.friendly:
        again = language.say("`/blackjack table:friendly` opens a new one.")
        return _join(*standings_lines(view.friendly.standings, language), again)
    if not view.tournament:
        if view.solo:
            return language.say("`/blackjack table:solo` opens a new one.")
        return language.say("`/blackjack` opens a new one.")
    if view.solo and view.note and view.note.code in {"closed_solo", "closed_solo_idle"}:
        return language.plural(
            "You have {count} round left. Press **Play** on the tournament's message to go on.",
            "You have {count} rounds left. Press **Play** on the tournament's message to go on.",
            view.tournament.rounds - view.tournament.played,
        )
    return language.say("`/tournament standings` shows who is ahead.")


def _footer(view: TableView, language: Language) -> str:
    fingerprint = (
        f"🔒 {view.commitment[:_FINGERPRINT_DIGITS]}" if view.decision_id.stage is Stage.BETS else ""
    )
    if view.friendly:
        number = language.say("Round {number:d}", number=view.decision_id.round)
        return fingerprint or f"{language.say('Friendly table')} · {number}"
    if fingerprint and view.tournament and not view.solo:  # its title has taken the room for another line
        return fingerprint
    facts = [] if view.tournament else [language.say("Round {number:d}", number=view.decision_id.round)]
    if view.shoe.shuffled:
        facts.append(language.say("🔀 Shuffled"))
    elif view.shoe.dealt < view.shoe.cut:
        facts.append(
            language.plural("{count} card left", "{count} cards left", view.shoe.size - view.shoe.dealt)
        )
    else:
        facts.append(language.say("Shuffle next"))
    if not (view.solo or view.tournament):
        facts.append(f"🪑 {view.free_seats}")
    return _join(" · ".join(facts), fingerprint)


def _join(*lines: str) -> str:
    return "\n".join(filter(None, lines))

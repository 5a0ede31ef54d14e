"""A finished round's cards and results, in a few short lines."""

from bot.features.records.history import FinishedRound, Played
from bot.rules.cards import is_blackjack, total
from bot.rules.hand import Hand, Outcome
from bot.rules.state import Round
from bot.view import text
from bot.view.language import Language
from bot.view.side_bet_words import side_bet_line


def when_and_where(language: Language, played: Played | FinishedRound, here: int) -> str:
    parts = [text.countdown(played.at)]
    if played.channel_id != here:
        parts.append(text.channel(played.channel_id))
    if played.tournament_id:
        parts.append(language.say("tournament chips"))
    elif played.friendly:
        parts.append(language.say("friendly chips"))
    elif played.table_key != played.channel_id:
        parts.append(language.say("solo table"))
    return " · ".join(parts)


def dealer_line(language: Language, final: Round) -> str:
    cards = language.cards(final.dealer)
    if is_blackjack(final.dealer):
        return language.say("Dealer {cards} blackjack", cards=cards)
    return language.say("Dealer {cards} {points}", cards=cards, points=total(final.dealer).points)


def seat_lines(language: Language, final: Round, seat: int) -> list[str]:
    lines = [
        f"{language.cards(hand.cards)} {hand.total.points} · {_result(language, hand)}"
        for hand in final.hands_of(seat)
    ]
    lines += [side_bet_line(language, bet) for bet in final.side_bets if bet.seat == seat]
    return lines + [
        language.say("Insurance: {net:signed}", net=insurance.net or 0)
        for insurance in final.insurance
        if insurance.seat == seat
    ]


def _result(language: Language, hand: Hand) -> str:
    amount = abs(hand.net)
    match hand.outcome:
        case Outcome.BLACKJACK:
            return language.say("blackjack, won {amount:chips}", amount=amount)
        case Outcome.WIN | Outcome.EVEN_MONEY:
            return language.say("won {amount:chips}", amount=amount)
        case Outcome.CHARLIE:
            return language.say("Charlie, won {amount:chips}", amount=amount)
        case Outcome.PUSH:
            return language.say("tied, kept the bet of {amount:chips}", amount=hand.stake)
        case Outcome.BUST:
            return language.say("over 21, lost {amount:chips}", amount=amount)
        case Outcome.SURRENDER:
            return language.say("gave up, lost {amount:chips}", amount=amount)
    return language.say("lost {amount:chips}", amount=amount)

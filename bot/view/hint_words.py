"""Why a hint's move is the best, in one line from the coach's own figures."""

from bot.coach.reasons import Reason
from bot.notices import Notice
from bot.rules.chips import Chips
from bot.view.language import Language
from bot.view.notices.wording import sentence

_REASONS = {
    Reason.ONE_CARD_FROM_CHARLIE: sentence(
        "One more card wins, unless you go over 21: a {chance:percent} chance."
    ),
    Reason.CANNOT_BUST: sentence("No card can take you over 21, so another one is safe."),
    Reason.STANDING_SELDOM_WINS: sentence("If you stop here, you win only {chance:percent} of the time."),
    Reason.STANDING_IS_AHEAD: sentence(
        "If you stop here, you win {win:percent} of the time and lose {lose:percent}."
    ),
    Reason.DEALER_OFTEN_BUSTS: sentence("The dealer goes over 21 from here {chance:percent} of the time."),
    Reason.HITTING_OFTEN_BUSTS: sentence("Another card takes you over 21 {chance:percent} of the time."),
    Reason.ONE_CARD_IS_AHEAD: sentence(
        "With one more card you win {win:percent} of the time and lose {lose:percent}."
    ),
    Reason.SPLITTING_WINS_MORE: sentence("As two hands, these cards win {gain:chips} more on average."),
    Reason.SPLITTING_LOSES_LESS: sentence("As two hands, these cards lose {gain:chips} less on average."),
    Reason.PLAYING_LOSES_MORE: sentence("Playing on loses {loss:chips} on average, over half your bet."),
    Reason.PLAYING_BEATS_SURRENDER: sentence(
        "Playing on does {gain:chips} better on average than giving up."
    ),
    Reason.ENOUGH_TENS: sentence("Dealer blackjack is {chance:percent} likely, above the 1 in 3 needed."),
    Reason.TOO_FEW_TENS: sentence(
        "Dealer blackjack is only {chance:percent} likely. Insurance needs 1 in 3."
    ),
    Reason.WAITING_PAYS_LESS: sentence(
        "A tie is {chance:percent} likely, so waiting averages only {value:chips}."
    ),
    Reason.WAITING_PAYS_MORE: sentence(
        "A tie is only {chance:percent} likely, so waiting averages {value:chips}."
    ),
    Reason.BEST_ON_AVERAGE: sentence("It does {gain:chips} better on average than **{other:action}**."),
    Reason.AS_GOOD: sentence("**{other:action}** is just as good."),
    Reason.ONLY_CHOICE: sentence("It is the only move that you can make."),
}


def why(language: Language, reason: Notice, bet: Chips) -> str:
    per_bet = {"gain", "loss", "value"}
    values = {name: round(each * bet) if name in per_bet else each for name, each in reason.values.items()}
    return language.say(*_REASONS[Reason(reason.code)], **values)

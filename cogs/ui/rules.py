"""A table's rules, in words."""

from collections.abc import Iterator

from bot.casino.settings import ServerSettings
from bot.rules.chips import CHIP
from bot.rules.commands import Action
from bot.rules.options import Options
from bot.view.language import Language
from bot.view.rule_words import blackjack_win
from bot.view.side_bet_words import pay_tables
from bot.view.text import Page
from cogs.ui.reply import Reply


def summary(options: Options, language: Language) -> str:
    """The options that change the chart most, in the words that players look charts up by."""
    dealer = {
        # Translators: this and the next five make the chart's caption: 6 decks · dealer hits soft 17 · …
        True: language.label("picture", "dealer hits soft 17"),
        False: language.label("picture", "dealer stands on soft 17"),
    }[options.dealer_hits_soft_17]
    surrender = {
        "none": language.label("picture", "no surrender"),
        "late": language.label("picture", "late surrender"),
        "early": language.label("picture", "early surrender"),
    }[options.surrender]
    parts = [language.plural("{count} deck", "{count} decks", options.decks), dealer, surrender]
    if not options.hole_card:
        # Translators: the dealer starts with one card, and has none face down.
        parts.append(language.label("picture", "no hole card"))
    if options.charlie:
        # Translators: a hand of that many cards, not over 21, wins at once.
        parts.append(language.label("picture", "{cards}-card Charlie", cards=options.charlie))
    return " · ".join(parts)


async def rules_page(reply: Reply, options: Options, *, for_admin: bool = False) -> Page:
    language, settings, coaching = reply.language, reply.settings, reply.services.coaching
    edge_percent = await coaching.house_edge_percent(reply.server_id, options)
    odds = [edge_line(language, edge_percent)]
    if even_money_is_best(options):
        odds.append(language.say("Taking even money lowers it a little."))
    if for_admin:
        odds += edge_warning(language, edge_percent)
    sections = [
        [*odds, *_table(language, options)],
        _moves(language, options),
        _time(language, options, settings),
    ]
    if options.side_bets:
        edges = await coaching.side_bet_edges(reply.server_id, options.decks)
        sections.append(pay_tables(language, options.decks, edges))
    body = "\n\n".join("\n".join(lines) for lines in sections)
    return Page(language.say("Table rules"), body, play_money(language))


def play_money(language: Language) -> str:
    return language.say("This is play money. It is never bought, sold or cashed.")


def move_line(language: Language, action: Action, *sentences: str) -> str:
    return f"**{language.action(action)}** · {' '.join(sentences)}"


def blackjack_line(language: Language, options: Options) -> str:
    return language.say(
        "**Blackjack**: your first two cards make 21. It pays {odds}: bet 100, win {win}.",
        odds=options.blackjack_pays,
        win=blackjack_win(options.blackjack_pays),
    )


def house_rule_lines(language: Language, options: Options) -> Iterator[str]:
    """The rules that change who wins a hand, which a beginner must know too."""
    if not options.hole_card:
        yield language.say(
            "The dealer's second card comes after you play. A blackjack then takes doubles and splits too."
        )
    if options.charlie:
        yield language.plural(
            "**Charlie**: {count} card that is not over 21 wins at once.",
            "**Charlie**: {count} cards that are not over 21 win at once.",
            options.charlie,
        )


def crowd_lines(language: Language) -> Iterator[str]:
    yield language.say("**Crowd**: everyone gets the same cards, and plays them their own way.")
    yield language.say("Moves are secret, and cards come once all have moved.")
    yield language.say("After 10 seconds, nobody waits for a player who missed their last move or round.")


def even_money_is_best(options: Options) -> bool:
    return options.insurance and options.blackjack_pays == "6:5"


def _table(language: Language, options: Options) -> Iterator[str]:
    limits = language.say(
        "**Bets**: {least:chips} to {most:money}", least=options.min_bet * CHIP, most=options.max_bet * CHIP
    )
    yield f"{limits} · {language.plural('{count} seat', '{count} seats', options.most_players)}"
    yield blackjack_line(language, options)
    if options.instant_blackjack:
        yield language.say("Your blackjack is paid at once, unless the dealer shows an ace.")
    if options.dealer_hits_soft_17:
        yield language.say("**Dealer**: takes cards up to 16, and also on a 17 with an ace as 11 (soft 17).")
    else:
        yield language.say("**Dealer**: takes cards up to 16, and stops on any 17.")
    if options.hole_card:
        yield language.say("Showing an ace or a card worth 10, the dealer first checks for blackjack.")
    yield from house_rule_lines(language, options)
    if options.penetration:
        yield language.plural(
            "**Cards**: {count} deck, shuffled once {share} is dealt.",
            "**Cards**: {count} decks, shuffled once {share} is dealt.",
            options.decks,
            share=language.number(options.penetration, "0.##%"),
        )
    else:
        yield language.plural(
            "**Cards**: {count} deck, shuffled after every round.",
            "**Cards**: {count} decks, shuffled after every round.",
            options.decks,
        )


def _moves(language: Language, options: Options) -> Iterator[str]:
    yield move_line(language, Action.DOUBLE, *_doubling(language, options))
    if options.max_hands > 1:
        yield move_line(language, Action.SPLIT, *_splitting(language, options))
    if options.surrender != "none":
        yield move_line(language, Action.SURRENDER, *_surrendering(language, options))
    if options.insurance:
        price = language.say(
            "Against an ace, for up to half your bet. It pays 2 to 1 if the dealer has blackjack."
        )
        yield move_line(language, Action.INSURE, price)
        even_money = language.say("With blackjack against an ace, take a sure win the size of your bet.")
        yield move_line(language, Action.EVEN_MONEY, even_money)


def _doubling(language: Language, options: Options) -> Iterator[str]:
    if options.double_on == "any":
        yield language.say("On any first two cards.")
    else:
        least, most = map(int, options.double_on.split("-"))
        yield language.say("On two cards that make {least} to {most}, with no ace.", least=least, most=most)
    if options.max_hands > 1:
        yield _after_split(language, allowed=options.double_after_split)
    if options.double_for_less:
        yield language.say("You may add less than your bet.")


def _splitting(language: Language, options: Options) -> Iterator[str]:
    if options.split_by == "value":
        yield language.say("Two cards worth the same, such as `K` `10`.")
    else:
        yield language.say("Two cards of a kind, such as `K` `K`.")
    yield language.plural("Up to {count} hand.", "Up to {count} hands.", options.max_hands)
    yield language.say("Split aces get one card each.")
    if options.resplit_aces and options.max_hands > 2:
        yield language.say("If it is another ace, you may split again.")


def _surrendering(language: Language, options: Options) -> Iterator[str]:
    if not options.hole_card and options.surrender == "early":
        yield language.say("Half your bet back, as your first move.")
    elif not options.hole_card:
        yield language.say("Half your bet back, as your first move, but not against an ace.")
    elif options.surrender == "early":
        yield language.say(
            "Half your bet back, as your first move, even before the dealer checks for blackjack."
        )
    else:
        yield language.say("Half your bet back, as your first move, unless the dealer has blackjack.")
    if options.max_hands > 1:
        yield _after_split(language, allowed=options.surrender_after_split)


def _after_split(language: Language, *, allowed: bool) -> str:
    return language.say("After a split too.") if allowed else language.say("Not after a split.")


def _time(language: Language, options: Options, settings: ServerSettings) -> Iterator[str]:
    if options.is_crowd:
        yield from crowd_lines(language)
    elif options.seats > 1 and options.turns == "together":
        yield language.say("**Turns**: everyone plays at the same time.")
    elif options.seats > 1:
        yield language.say("**Turns**: one player after another.")
    yield language.plural(
        "**Time**: you have {count} second to move. Then you keep the cards you have.",
        "**Time**: you have {count} seconds to move. Then you keep the cards you have.",
        settings.turn_seconds,
    )
    if options.insurance or options.surrender == "early":
        yield language.plural(
            "An offer before the first move stays open for {count} second.",
            "An offer before the first move stays open for {count} seconds.",
            settings.offer_seconds,
        )


def edge_line(language: Language, edge_percent: float) -> str:
    edge, share = (language.number(each / 100, "0.00%") for each in (edge_percent, abs(edge_percent)))
    if edge_percent < 0:
        return language.say(
            "**House edge {edge}**: play perfectly, and on average you win {share} of each bet.",
            edge=edge,
            share=share,
        )
    return language.say(
        "**House edge {edge}**: play perfectly, and on average you lose that much of each bet.", edge=edge
    )


def edge_warning(language: Language, edge_percent: float) -> list[str]:
    """For whoever sets the rules."""
    if edge_percent >= 0:
        return []
    return [language.say("⚠️ **These rules favour the player.** Good players will gain chips without limit.")]

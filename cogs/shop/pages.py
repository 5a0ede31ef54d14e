"""The shop's pages, in words and controls."""

from collections.abc import Mapping

from bot.features.shop.looks import LOOKS, look_name
from bot.features.shop.purchases import Offer
from bot.features.shop.shop import Customer
from bot.notices import Notice
from bot.view.language import Language
from bot.view.looks import kind_of
from bot.view.notices import tell
from bot.view.text import Button, Page
from cogs.ui.embeds import Choice, Message, Row, Select


def front(language: Language, customer: Customer, role_names: Mapping[str, str]) -> Message:
    """`role_names` has the server's roles, by item."""
    lines = [_wallet(language, customer), *_news(language, customer), ""]
    lines.append(language.say("Pick anything below to see it before you buy."))
    if roles := [offer for offer in customer.offers if offer.item in role_names]:
        lines += ["", *(role_line(language, offer) for offer in roles)]
    page = Page(language.say("Shop"), "\n".join(lines))
    return Message(page=page, buttons=_menus(language, customer, role_names, ""))


def item_page(language: Language, customer: Customer, role_names: Mapping[str, str], offer: Offer) -> Message:
    item = offer.item
    if customer.wears(item):
        status = language.say("You are wearing this.")
        button = Button(language.label("button", "Take off"), f"cc:shop:off:{item}")
    elif customer.owns(item):
        status = language.say("You own this.")
        button = Button(language.label("button", "Wear"), f"cc:shop:wear:{item}", "primary")
    else:
        status = _wallet(language, customer)
        button = Button(language.label("button", "Buy"), f"cc:shop:buy:{item}", "success")
    page = Page(language.say("Shop"), "\n".join([*_described(language, customer, offer), "", status]))
    return Message(page=page, buttons=[*_menus(language, customer, role_names, item), [button]], looks=item)


def question(language: Language, customer: Customer, offer: Offer) -> Page:
    lines = [*_described(language, customer, offer), "", _wallet(language, customer)]
    return Page(language.say("Buy this?"), "\n".join(lines))


def role_line(language: Language, offer: Offer) -> str:
    return f"<@&{offer.item}> · {_terms(language, offer)}"


def _wallet(language: Language, customer: Customer) -> str:
    return language.say("You have **{wallet:money}**.", wallet=customer.account.balance)


def _terms(language: Language, offer: Offer) -> str:
    if not offer.days:
        return language.money(offer.price)
    return language.plural(
        "{price:money} for {count} day", "{price:money} for {count} days", offer.days, price=offer.price
    )


def _described(language: Language, customer: Customer, offer: Offer) -> list[str]:
    if offer.role_id is None:
        return [
            f"**{look_name(language, offer.item)}** · {_terms(language, offer)}",
            _use(language, offer.item),
        ]
    lines = [role_line(language, offer)]
    if (until := customer.role_ends.get(offer.role_id)) and offer.days:
        lines.append(language.say("Yours until {until:moment}. Buying it again adds the days.", until=until))
    elif not offer.days:
        lines.append(language.say("This role has no end date."))
    return lines


def _use(language: Language, look: str) -> str:
    """Where the look shows, whether or not the server has pictures."""
    match kind_of(look):
        case "plate":
            return language.say(
                "Everyone sees {badge} by your name, at every table.", badge=language.badge(look)
            )
        case "back":
            card = language.cards([], hole=True, looks=look)
            return language.say("The dealer's hidden card is {card} when you play alone.", card=card)
    return language.say("It colours your solo table and the edge of its message.")


def _news(language: Language, customer: Customer) -> list[str]:
    """What became of the last purchase, if it was a role that has not been given."""
    if not customer.purchases:
        return []
    offer, state = customer.purchases[-1].offer, customer.purchases[-1].state
    if state == "lapsed":
        return [tell(language, Notice.of("shop_lapsed", role=offer.role_id))]
    if state == "refunded":
        return [tell(language, Notice.of("shop_refunded", role=offer.role_id, price=offer.price))]
    return [tell(language, Notice.of("shop_role_pending", role=offer.role_id))] if state == "pending" else []


def _menus(language: Language, customer: Customer, role_names: Mapping[str, str], chosen: str) -> list[Row]:
    looks, roles = [], []
    for offer in customer.offers:
        item, terms = offer.item, _terms(language.plain, offer)
        if customer.owns(item):
            wearing = customer.wears(item)
            terms = language.say("You are wearing this.") if wearing else language.say("You own this.")
        if item in LOOKS:
            looks.append(Choice(look_name(language, item), item, terms, LOOKS[item].emoji, item == chosen))
        elif item in role_names:
            roles.append(Choice(role_names[item], item, terms, chosen=item == chosen))
    menus = (
        Select("cc:shop:pick:looks", looks, language.say("Name plates, card backs and felts")),
        Select("cc:shop:pick:roles", roles, language.say("Roles")),
    )
    return [[menu] for menu in menus if menu.choices]

"""`/shop`."""

from functools import partial

from discord.ext import commands

from bot.features.shop.looks import LOOKS, with_look
from bot.features.shop.previews import Previews
from bot.features.shop.purchases import Offer
from bot.features.shop.shop import Customer, OfferChangedError, Shop
from bot.notices import Notice, RefusedError
from bot.view.notices import tell
from bot.view.text import shown_name
from cogs.shop import pages
from cogs.ui import confirming
from cogs.ui.embeds import Message, picked
from cogs.ui.files import shows_pictures
from cogs.ui.height import fits
from cogs.ui.middleware import slash
from cogs.ui.paging import cut_to_fit
from cogs.ui.reply import Reply
from cogs.ui.roles import check_givable
from cogs.ui.router import Routes


class ShopCommands(commands.Cog):
    @slash(cost=2)
    async def shop(self, reply: Reply) -> None:
        """Spend chips on name plates, card backs, felts and roles."""
        await _show(reply, "", await _give_back(reply))


async def _show(reply: Reply, item: str, note: str | None = None) -> None:
    """The item's page, or the front page if there is no such item on sale."""
    customer, guild = await reply.use(Shop).customer(reply.member), reply.interaction.guild
    names = {str(role.id): shown_name(role.name, str(role.id)) for role in (guild.roles if guild else ())}
    offer = next((each for each in customer.offers if each.item == item), None)
    picture = await _preview(reply, customer, item)
    if offer and (item in LOOKS or item in names):
        await reply.show(
            pages.item_page(reply.language, customer, names, offer)._replace(content=note, picture=picture)
        )
    else:
        front = pages.front(reply.language, customer, names)._replace(content=note, picture=picture)
        await reply.show(front if fits(front) else cut_to_fit(front._replace(picture=None)))


async def _give_back(reply: Reply) -> str | None:
    """Give back the roles that the member has paid for and lacks. Returns what to tell them."""
    customer, guild = await reply.use(Shop).customer(reply.member), reply.interaction.guild
    coming = {each.offer.role_id for each in customer.purchases if each.state == "pending"}
    lacking, told = customer.role_ends.keys() - reply.role_ids - coming, []
    for role in [each for each in guild.roles if each.id in lacking] if guild else []:
        try:
            check_givable(role, reply.settings)
        except RefusedError:
            told.append(Notice.of("shop_role_not_given_back", role=role.id))
        else:
            await reply.services.roles.give_back(reply.member, [role.id])
            told.append(Notice.of("shop_role_given_back", role=role.id))
    return "\n".join(tell(reply.language, notice) for notice in told) or None


async def _preview(reply: Reply, customer: Customer, item: str) -> bytes | None:
    if item.isdecimal() or not shows_pictures(reply):
        return None
    looks = with_look(customer.account.looks, item) if item in LOOKS else customer.account.looks
    return await reply.use(Previews).draw(reply.member, looks, reply.settings.options(), reply.language)


def _check_givable(reply: Reply, offer: Offer) -> None:
    """Refuse, before any chips are taken, a role that the bot cannot give."""
    if offer.role_id is None:
        return
    guild = reply.interaction.guild
    role = guild.get_role(offer.role_id) if guild else None
    if role is None:
        raise RefusedError("shop_not_on_sale")
    try:
        check_givable(role, reply.settings)
    except RefusedError:
        raise RefusedError("shop_role_out_of_reach", role=role.id) from None


async def _ask(reply: Reply, item: str, question_id: int, note: str | None = None) -> None:
    customer, language = await reply.use(Shop).customer(reply.member), reply.language
    offer = customer.offer(item)
    customer.check_may_buy(offer, reply.role_ids, reply.services.clock.seconds())
    _check_givable(reply, offer)
    await confirming.ask(
        reply,
        pages.question(language, customer, offer),
        confirming.confirm(reply, "buy", question_id, *offer),
        note=note,
        on_cancel=f"shop:{item}",
        picture=await _preview(reply, customer, item),
    )


async def _on_picked(reply: Reply, _: str) -> None:
    await _show(reply, next(iter(picked(reply.interaction)), ""))


async def _on_buy(reply: Reply, item: str) -> None:
    await _ask(reply, item, reply.interaction.id)


async def _on_wear(reply: Reply, look: str, *, on: bool) -> None:
    await reply.use(Shop).wear(reply.member, look, on=on)
    await _show(reply, look if on else "")


async def _on_confirmed(reply: Reply, rest: str) -> None:
    question_id, item, price, days = rest.split(":")
    offer, say = Offer(item, int(price), int(days)), reply.language.say
    _check_givable(reply, offer)
    try:
        wallet = await reply.use(Shop).buy(
            reply.member, offer, int(question_id), reply.channel_id, reply.role_ids
        )
    except OfferChangedError:
        note = say("This offer just changed, so nothing is bought yet. Check it again.")
        await _ask(reply, item, int(question_id), note)
        return
    if offer.role_id is None:
        await _show(reply, item, say("It is yours! You have **{wallet:money}** left.", wallet=wallet))
    else:
        bought = say(
            "You bought <@&{role:d}>, and have **{wallet:money}**. If it fails, I refund you.",
            role=offer.role_id,
            wallet=wallet,
        )
        await reply.update(Message(bought))


ROUTES: Routes = {
    "shop:pick": _on_picked,
    "confirm:shop": _show,
    "shop:buy": _on_buy,
    "shop:wear": partial(_on_wear, on=True),
    "shop:off": partial(_on_wear, on=False),
    "confirm:buy": _on_confirmed,
}

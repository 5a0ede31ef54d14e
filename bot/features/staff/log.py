"""What staff read: their own actions, an account's transfers, and who has been paid the most."""

from bot import features
from bot.accounts import Account
from bot.casino import admin_log
from bot.casino.admin_log import LogEntry
from bot.casino.delivery import Post
from bot.casino.outbox import Item
from bot.features.core import Core, UseCases
from bot.features.staff import payments, transfers
from bot.features.staff.payments import Payee, Payer
from bot.view import text
from bot.view.language import Language
from bot.view.notices import tell


class StaffLog(UseCases):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        core.outbox.add_message_kind(admin_log.OUTBOX_KIND, self._post)

    async def most_paid(self, server_id: int, limit: int, offset: int) -> dict[Payee, list[Payer]]:
        return await self._db.read(payments.most_paid, server_id, limit, offset)

    async def payers_of(self, account_id: int, limit: int, offset: int) -> list[Payer]:
        return await self._db.read(payments.payers_of, account_id, limit, offset)

    async def transfers(self, account: Account, limit: int, offset: int) -> list[transfers.Entry]:
        return await self._db.read(transfers.entries, account.id, limit, offset)

    async def admin_actions(self, server_id: int, limit: int, offset: int) -> list[LogEntry]:
        return await self._db.read(admin_log.of_server, server_id, limit, offset)

    async def offered_roles(self, server_id: int) -> list[int]:
        offers = [feature.offered_roles for feature in features.declared() if feature.offered_roles]
        return [role_id for offered in offers for role_id in await self._db.read(offered, server_id)]

    async def _post(self, item: Item, language: Language) -> Post | None:
        entry = await self._db.read(admin_log.by_id, item.values["change"])
        if entry is None:
            return None
        # Anybody can take a nickname, so a mention, which pings nobody here, identifies the admin.
        mention = f" · <@{entry.admin_id}>" if entry.admin_id else ""
        return Post(f"{describe_action(language, entry)}\n-# {text.moment(entry.at)}{mention}")


def describe_action(language: Language, entry: LogEntry) -> str:
    who = language.say("The host, or a member whose data was erased")
    if entry.admin_name:
        who = language.format_field(entry.admin_name, "name")
    notice = entry.notice
    if not entry.member_name and "member" in notice.values:
        # Translators: this stands in place of a name.
        notice = notice._replace(values=notice.values | {"member": language.say("Erased member")})
    what = tell(language, notice)
    if notice.code == "verbatim" and entry.member_name is not None:  # 1.0's stored text omits the member
        what += f" · {language.format_field(entry.member_name, 'name')}"
    why = [language.say("Reason: {reason:text}", reason=entry.reason)] if entry.reason else []
    return "\n".join([f"{who}: {what}", *why])

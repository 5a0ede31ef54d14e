"""What the rest of the bot must know of privacy."""

from bot.features.feature import Feature
from bot.features.privacy import erasure
from bot.features.privacy.privacy import Privacy, erase_idle_accounts, erase_removed_servers

FEATURE = Feature(
    use_cases=[Privacy],
    jobs={"erase_account": erasure.erase_account_step, "erase_server": erasure.erase_server_step},
    chores=[erase_removed_servers, erase_idle_accounts],
)

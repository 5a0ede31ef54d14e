"""Prints the median seconds for a stake and a payout in Red-DiscordBot's bank, on its JSON driver.

Runs in Red's own environment. No bot is started.
"""

import asyncio
import json
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

from redbot.core import bank, data_manager

SERVER = SimpleNamespace(id=1)


async def main(folder, accounts):
    members = {str(n): {"name": f"Player{n}", "balance": 1000, "created_at": 1} for n in range(accounts)}
    settings = Path(folder, "cogs", "Bank", "settings.json")
    settings.parent.mkdir(parents=True)
    stored = {"384734293238749": {"GLOBAL": {"schema_version": 1}, "MEMBER": {str(SERVER.id): members}}}
    await asyncio.to_thread(settings.write_text, json.dumps(stored))
    data_manager.basic_config = {
        **data_manager.basic_config_default,
        "DATA_PATH": folder,
        "STORAGE_TYPE": "JSON",
    }
    await bank._init()  # noqa: SLF001 - what Red's own start-up calls

    took = []
    for number in random.Random(1).sample(range(accounts), 100):
        member = SimpleNamespace(id=number, guild=SERVER, display_name=f"Player{number}")
        started = time.perf_counter()
        await bank.withdraw_credits(member, 10)
        assert await bank.deposit_credits(member, 20) == 1010
        took.append(time.perf_counter() - started)
    print(statistics.median(took))


with tempfile.TemporaryDirectory() as home:
    asyncio.run(main(home, int(sys.argv[1])))

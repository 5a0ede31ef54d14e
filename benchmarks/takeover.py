"""Take over from an older bot, killed in mid-round: `python -m benchmarks.takeover OLD_CHECKOUT`."""

import argparse
import asyncio
import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from bot.view.emoji import as_plain_text
from tests.loopback.players import SECONDS_BETWEEN_TAPS
from tests.loopback.process import BotProcess
from tests.loopback.rig import Rig
from tests.released.playing_on import NOT_ON_THE_TABLE

THIS_CHECKOUT = Path(__file__).parents[1]
PATIENCE_SECONDS = 60
_SUITS = str.maketrans("♠♥♦♣", "SHDC")


def cards(frame):
    shown = re.findall(r"(?:10|[2-9AJQK])[♠♥♦♣]", as_plain_text(frame.text))
    return Counter(card.replace("10", "T").translate(_SUITS) for card in shown)


def commitment(frame):
    return re.search(r"\b[0-9a-f]{16}", frame.text)[0]


def table_buttons(frame):
    return [button for button in frame.buttons if button.custom_id.startswith("cc:table:")]


def buttons(frame):
    """The enabled buttons' ids, by their verb. An id is cc:table:TABLE:ROUND:STAGE:DECISION:VERB."""
    return {b.custom_id.split(":", 6)[6]: b.custom_id for b in table_buttons(frame) if not b.disabled}


def round_number(frame):
    return int(table_buttons(frame)[0].custom_id.split(":")[3])


def check(holds, what):
    if not holds:
        raise AssertionError(f"It is not so that {what}.")
    print(f"ok: {what}")


async def press(rig, member, frame, verb):
    """Gives the next frame that waits for another decision."""
    pressed = buttons(frame)[verb]
    await asyncio.sleep(SECONDS_BETWEEN_TAPS)
    await rig.click(member, frame, custom_id=pressed).answer()
    return await frame.channel.frame_where(
        lambda now: buttons(now) and buttons(now) != buttons(frame), PATIENCE_SECONDS
    )


async def play_into_a_round(rig, channel, member):
    """Gives a frame where the member may hit, and the commitment that was on show at its bets."""
    await rig.command(member, channel, "/casino settings", turn_seconds=300, bet_seconds=120).reply()
    await rig.command(member, channel, "/blackjack").reply()
    frame = await channel.frame_where(buttons, PATIENCE_SECONDS)
    while "hit" not in buttons(frame):  # after a blackjack, that takes another round
        verb = next(verb for verb in ("decline", "deal", "bet:10") if verb in buttons(frame))
        if verb == "bet:10":
            committed = commitment(frame)
        frame = await press(rig, member, frame, verb)
    return frame, committed


def cutcard(bot, *args, stdin=None):
    env = {"PYTHONPATH": str(THIS_CHECKOUT), "CUTCARD_DATA": str(bot.data)}
    command = [sys.executable, "-m", "bot", *args]
    ran = subprocess.run(
        command, cwd=bot.directory, env=env, input=stdin, capture_output=True, text=True, check=False
    )
    check(ran.returncode == 0, f"`cutcard {args[0]}` passes{ran.stderr and f' ({ran.stderr.strip()})'}")
    return ran.stdout


async def take_over(old_checkout):
    async with (
        Rig() as rig,
        BotProcess(rig, env={"PYTHONPATH": str(old_checkout)}) as old,
        BotProcess(rig, data=old.data) as new,
    ):
        server, ann = rig.add_server(), rig.add_member("Ann", admin=True)
        channel = rig.add_channel(server)
        old.launch()
        await old.identified(within=PATIENCE_SECONDS)
        before, committed = await play_into_a_round(rig, channel, ann)
        old.kill()
        print(f"Killed in round {round_number(before)}, with {' '.join(cards(before).elements())} on show.")

        new.launch()
        await new.identified(within=PATIENCE_SECONDS)
        after = await channel.frame_where(lambda now: now is not before, PATIENCE_SECONDS)
        check(after.id == before.id, "the new bot shows the table in the same message")
        check(cards(after) == cards(before), "it has the same cards")
        kept = {each for each in buttons(before).values() if not NOT_ON_THE_TABLE.search(each)}
        check(kept <= set(buttons(after).values()), "it has the same buttons, but for those behind More…")

        frame = await press(rig, ann, before, "hit")
        while round_number(frame) == round_number(before):
            frame = await press(rig, ann, frame, "stand")
        check(await new.stop() == 0, "the round is finished, and the new bot stops cleanly")
        check(not re.search(r"Traceback| ERROR ", new.output), "it logged no error")

        receipts = cutcard(new, "receipts")
        last = json.loads(receipts.splitlines()[-1])
        check("1 hit" in last["moves"], "the old Hit button was accepted")
        check(last["commitment"].startswith(committed), f"the receipt has the bets' commitment, {committed}")
        check(cards(before) == Counter(last["cards"].split()[:3]), "the receipt has those cards")
        cutcard(new, "verify", "-", stdin=receipts)
        cutcard(new, "audit")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old_checkout", type=Path)
    old_checkout = parser.parse_args().old_checkout.resolve()
    if not (old_checkout / "bot" / "__main__.py").is_file():  # Python would fall back on an installed Cutcard
        parser.error(f"{old_checkout} is not a checkout of Cutcard")
    asyncio.run(take_over(old_checkout))


if __name__ == "__main__":
    main()

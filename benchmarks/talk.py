"""How well, and how quickly, the bot reads sentences.

    python -m benchmarks.talk [--misses] RESULTS.jsonl REQUESTS.jsonl

Results go through the whole bot on a simulated Discord, and are judged by what it stored. Requests
are judged by the command that they ran. `--misses` lists those that were wrong.
"""

import asyncio
import json
import random
import sys
import tempfile
import time
from pathlib import Path
from string import ascii_lowercase

from bot.talk.logic.requests import classifiers
from bot.talk.logic.whole_message import read
from cogs.kit.dispatcher import Dispatcher
from tests.harness import open_party, text_of
from tests.talk.support import in_order, meet_the_guests, stored, with_mentions

KINDS = {
    "/queue show": "next",
    "/queue join": "join",
    "/leaderboard": "top",
    "/stats": "stats",
    "/versus": "versus",
    "/recap": "recap",
    "/game start": "start",
    "said-undo": "undo",
    "said-whose": "undo",  # the cases have one label for every slip on the board
    "/ruling": "rules",
}
TABLE_ANSWERS = {
    "Not yet": "won_yet",
    "Yes, ": "won_yet",
    "You are up": "turn",
    "Cy & Dee lead": "score",
}


async def results(party, cases):
    """Each case is told some days after the last, so that none is taken for a repeat."""
    right, unmeant, misses = 0, 0, []
    for case in cases:
        before = len(await stored(party))
        answer = await party.say(with_mentions(party, case["say"]))
        new = (await stored(party))[before:]
        is_right = in_order(new) == in_order(case["games"])
        right += is_right and bool(new)
        unmeant += any(game not in in_order(case["games"]) for game in in_order(new))
        misses += [] if is_right else [(case["say"], text_of(answer)[:90], new)]
        party.env.backend.advance_clock(9 * 24 * 3600)
    told = sum(bool(case["games"]) for case in cases)
    print(f"Results stored as meant, with no question: {right} of {told} ({right / told:.1%})")
    print(f"Messages that stored anything not meant: {unmeant} of {len(cases)}")
    return misses


async def requests(party, cases):
    """A game is on throughout. Only /ruling is let run, since its answer shows its kind."""
    await party.start("tosses")
    await party.run("game score", score="2-3")
    ran, run_again, misses = [], Dispatcher.run_again, []

    async def noting(dispatcher, interaction, command):
        ran.append(command.handler)
        if command.handler == "/ruling":
            await run_again(dispatcher, interaction, command)

    Dispatcher.run_again = noting
    for case in cases:
        ran.clear()
        answer = await party.say(with_mentions(party, case["say"]), party.ann)
        kind = KINDS.get(ran[0], ran[0]) if ran else "none"
        if kind == "rules":
            told = text_of(answer)
            kind = next((k for start, k in TABLE_ANSWERS.items() if told.startswith(start)), kind)
        misses += [] if kind == case["kind"] else [(case["say"], case["kind"], kind)]
    Dispatcher.run_again = run_again
    right = len(cases) - len(misses)
    print(f"Given the right kind of answer: {right} of {len(cases)} ({right / len(cases):.1%})")
    return misses


def speed():
    classifiers()  # the bot fits these once, in a thread
    dice = random.Random(1)
    names = [
        " ".join("".join(dice.choices(ascii_lowercase, k=5)) for _ in "ab") for _ in range(2000)
    ]
    lines = (
        "{} and {} just crushed {} & {} 7-4 last night, what a game lol gg all".format(
            *dice.sample(names, 4)
        )
        for _ in range(19)
    )
    texts = {"results": "\n".join(lines), "short words": "a b " * 500}
    texts["requests"] = "we won, I got next, " * 100
    for kind, text in texts.items():
        times, roster = [], set(names)
        for _ in range(20):
            began = time.perf_counter()
            read(text.ljust(2000, ".")[:2000], roster)
            times.append(time.perf_counter() - began)
        print(f"2,000 characters of {kind}, 2,000 players: {max(times) * 1000:.0f} ms at most")


async def main(arguments):
    files = [Path(argument) for argument in arguments if argument != "--misses"]
    for measure, file in zip((results, requests), files, strict=False):
        cases = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
        with tempfile.TemporaryDirectory() as folder:
            async with open_party(Path(folder) / "talk.db") as party:
                await meet_the_guests(party)
                misses = await measure(party, cases)
        for miss in misses if "--misses" in arguments else ():
            print("   ", *map(repr, miss))
    speed()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))

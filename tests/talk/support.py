"""The group that the cases speak of. Ann is the one who talks."""

import json
import re
from pathlib import Path

CASES = Path(__file__).parents[1] / "cases"
GUESTS = ("Jess", "Kat", "Will", "Big Dave")


def cases(name):
    return [json.loads(line) for line in (CASES / name).read_text("utf-8").splitlines()]


async def meet_the_guests(party):
    """Bo, Cy, Dee and Eve are members who have never used the bot."""
    await party.log(", ".join(GUESTS[:2]), ", ".join(GUESTS[2:]), "7-5")
    party.env.backend.advance_clock(30 * 24 * 3600)


def with_mentions(party, text):
    return re.sub(r"@(Bo|Cy|Dee|Eve)\b", lambda m: getattr(party, m[1].lower()).mention, text)


def in_order(games):
    return sorted((sorted(g["winners"]), sorted(g["losers"]), g["score"] or []) for g in games)


async def stored(party):
    """The games that count, less the one in which the guests were met."""
    games = sorted(await party.games(), key=lambda game: game["id"])[1:]
    return [
        {
            "winners": [player["name"] for player in game["teams"][game["winner"]]],
            "losers": [player["name"] for player in game["teams"][1 - game["winner"]]],
            "score": game["score"] and sorted(game["score"], reverse=True),
        }
        for game in games
        if game["status"] == "finished"
    ]

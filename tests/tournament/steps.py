"""Steps that the tournament tests share."""

import re

from tests.harness import labels, text_of

FOUR = "Ann & Bo, Cy & Dee, Gus & Hal, Ida & Jo"


def pairs(count):
    return ", ".join(f"Left{seed:02} & Right{seed:02}" for seed in range(count))


async def begin(party, teams=FOUR, name="Cup", where=None, **options):
    """Unrated teams are seeded as entered, so of four, match 1 is 1 v 4 and match 2 is 2 v 3."""
    sheet = await party.run("tournament create", where=where, name=name, teams=teams, **options)
    await party.tap(sheet, "Start")
    return party.last("matches decided", where)


async def bracket(party, **options):
    return text_of(await party.run("tournament show", **options))


async def exported(party, name="Cup"):
    (server,) = (await party.export())["servers"]
    return next(t for t in reversed(server["tournaments"]) if t["name"] == name)


async def match(party, number, name="Cup"):
    return next(m for m in (await exported(party, name))["bracket"] if m["match"] == number)


def plays(message):
    return [label for label in labels(message) if label.startswith("Play match")]


def calls(party):
    """The cards that are calling a match now, by its number, each with its channel."""
    return {
        int(re.search(r"match (\d+)", text_of(message))[1]): (message, where)
        for where in (party.channel, *party.channel.threads)
        for message in party.messages(where)
        if plays(message) and ", match " in text_of(message)
    }


def pinged(party, containing):
    """For each message sent with those words, whom it pinged."""
    sent = [r.json for r in party.env.http_requests if r.method == "POST" and r.json]
    return [
        sorted(map(int, body.get("allowed_mentions", {}).get("users", ())))
        for body in (body.get("data") or body for body in sent)
        if containing in str(body)
    ]


def ids(*members):
    return sorted(member.id for member in members)


async def walk(party, menu, *steps, by=None):
    """Taps through a private menu, and gives the step that it ends on."""
    for label in steps:
        await party.tap(menu, label, by)
    return menu


async def manage(party, card, *steps, by=None):
    return await walk(party, (await party.tap(card, "Manage", by)).response, *steps, by=by)

"""Whatever is entered, undone or withdrawn, by whichever route, an event can still be finished."""

from random import Random

import pytest

from bot.core.request import Request
from tests.harness import labels, text_of
from tests.tournament.steps import begin, calls, exported, pairs, plays

pytestmark = pytest.mark.usefixtures("no_brackets_drawn")

FORMATS = {
    "double": {"format": "double-elimination", "tables": 2},
    "series": {"best_of": 3, "tables": 2},
    "pools": {"format": "double-elimination", "pools": 2, "tables": 3},
    "league": {"weeks": 2, "advance": 3, "tables": 1},
}


async def meddle(party, luck):
    cup, games = await exported(party), await party.games()
    ready = [m for m in cup["bracket"] if m["status"] == "ready"]
    match = luck.choice(ready if ready and luck.random() < 0.6 else cup["bracket"])
    seeds = [seed for seed in match["teams"] if seed is not None] or [0]
    number, team = match["match"], f"Left{luck.choice(seeds):02}"
    game, anyone = luck.choice(games or [{"id": 1}])["id"], luck.randrange(len(cup["teams"]) + 1)
    command, options = luck.choice(
        [
            *[("tournament result", {"match": number, "winner": team})] * 5,
            ("tournament result", {"match": number, "winner": team, "game": 1}),
            ("tournament forfeit", {"match": number, "team": luck.choice([team, team, "both"])}),
            *[("tournament undo", {"match": number})] * 2,
            ("tournament play", {"match": number}),
            ("tournament remove", {"players": team}),
            *[("tournament add", {"teams": f"Left{anyone:02} & Right{anyone:02}"})] * 2,
            ("game score", {"score": luck.choice(["7-1", "1-7"])}),
            ("undo", {}),
            ("game void", {"game": game}),
            ("game restore", {"game": game}),
            ("game fix", {"game": game, "score": "7-4"}),
        ]
    )
    reply = await party.run(command, party.boss, **options)
    if reply.response.ephemeral and labels(reply)[1:] == ["No"]:
        await party.tap(reply, labels(reply)[0], party.boss)


@pytest.mark.parametrize("format_", FORMATS)
async def test_an_event_survives_meddling_and_calls_itself_to_its_end(party, format_):
    luck = Random(f"{format_} 1")
    await begin(party, pairs(6), **FORMATS[format_])
    for _ in range(60):
        await meddle(party, luck)
        async with party.as_the_bot():
            event = await party.bot.services.tournaments.show(party_request(party), 1)
        assert not event.bracket.stranded
        called = [team for call in event.calls for team in call.seeds]
        assert len(called) == len(set(called)) <= 2 * event.tournament.tables

    await party.wait(8 * 86400)
    for game in await party.games():
        if game["status"] == "live":
            await party.tap(
                await party.run("game void", party.boss, game=game["id"]), "Yes", party.boss
            )
    while called := calls(party):
        card, where = luck.choice(list(called.values()))
        await party.tap(card, plays(card)[0])
        await party.run("game score", where=where, score=luck.choice(["7-1", "1-7"]))
    assert not {m["status"] for m in (await exported(party))["bracket"]} & {"ready", "waiting"}
    assert any(end in text_of(party.last("matches decided")) for end in ("👑", "no champion"))


def party_request(party):
    return Request(party.guild.id, party.channel.id, None, None, "", 0, party.env.now())

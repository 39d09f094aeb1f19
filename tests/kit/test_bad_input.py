"""Bad input gets a private reason and changes nothing. A bug gets an apology."""

import pytest

from bot.play.scoring import Scoring
from bot.rulings.rulings import Rulings
from tests.harness import Party, labels, refusal, text_of


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("game start", {"team_a": "Gus, Hal", "team_b": "gus"}, "Gus is on both teams"),
        ("game start", {"team_a": "Gus, Gus", "team_b": "Hal"}, "named twice"),
        ("game start", {"team_a": "Gus, Hal, Ida", "team_b": "Jo"}, "one or two"),
        ("game start", {"team_a": "@everyone", "team_b": "Jo"}, "mention"),
        ("game start", {"team_a": "**x", "team_b": "Jo"}, "formatting"),
        ("game start", {"team_a": "<@&123456789012345678>", "team_b": "Jo"}, "role"),
        ("game start", {"team_a": "<@123456789012345678>", "team_b": "Jo"}, "can't find"),
        ("game start", {"team_a": "x" * 33, "team_b": "Jo"}, "32"),
        ("game start", {"team_a": "x, " * 1999, "team_b": "Jo"}, "too long"),
        ("game start", {"team_a": ", ,", "team_b": "Jo"}, "Nobody"),
        ("play", {"what": "point"}, "/game start"),
        ("undo", {}, "/game start"),
        ("drinks", {}, "/game start"),
        ("game log", {"winners": "Gus", "losers": "Hal", "score": "4-7"}, "7-4"),
        ("game log", {"winners": "Gus", "losers": "Hal", "score": "6-6"}, "tie"),
        ("game log", {"winners": "Gus", "losers": "Hal", "when": "2031-01-01"}, "future"),
        ("game log", {"winners": "Gus", "losers": "Hal", "when": "03/04/2025"}, "could be"),
        ("game log", {"winners": "Gus", "losers": "Hal", "when": "whenever"}, "can't read"),
        ("game show", {"game": 99}, "no game 99"),
        ("house set", {"rule": "target", "value": "0"}, "1 to 99"),
        ("house set", {"rule": "elbows", "value": "on"}, "no house rule"),
        ("house set", {"rule": "no-height", "value": "on"}, "Prohibited"),
        ("house set", {"rule": "two-hands", "value": "on"}, "commissioner"),
        ("house set", {"rule": "scorers", "value": "players"}, "commissioner"),
        ("house set", {"rule": "target", "value": "9", "scope": "server"}, "commissioner"),
        ("commissioner role", {}, "commissioner"),
        ("ruling", {"question": "why " * 1500}, "too long"),
        ("ruling", {"question": "🍺🎲"}, "words"),
        ("leaderboard", {"season": "Nope"}, "no season"),
        ("stats", {"player": "Zed"}, "hasn't played"),
        ("recap", {}, "No night"),
        ("queue next", {}, "Not enough players"),
        ("tournament show", {}, "/tournament create"),
    ],
)
async def test_with_no_game(party, command, options, cause):
    before = await party.export()
    assert cause in refusal(await party.run(command, **options))
    assert await party.export() == before


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("play", {"what": "slam dunk"}, "isn't a play"),
        ("play", {"what": "point", "player": "Zed"}, "isn't in this game"),
        ("play", {"what": "sink", "player": "Ann", "defender": "Bo"}, "throwing team"),
        ("play", {"what": "foot-fault", "player": "Ann"}, "no foot line"),
        ("game score", {"score": "lots"}, "like 6-4"),
        ("game score", {"score": "-1-3"}, "like 6-4"),
        ("game score", {"score": "20-3"}, "can't happen"),
        ("game score", {"score": "0-0"}, "already"),
        ("game sub", {"player": "Ann", "substitute": "Cy"}, "already playing"),
        ("undo", {}, "nothing to undo"),
    ],
)
async def test_during_a_game(party, command, options, cause):
    await party.start()
    before = await party.export()
    assert cause in refusal(await party.run(command, **options))
    assert await party.export() == before


async def test_in_a_dm_only_the_rules_work(party):
    user = party.ann.user
    await user.send_dm("hello")
    assert "DM" in refusal(await user.slash("game start"))
    assert "plink" in text_of(await user.slash("ruling", question="3.1")).lower()


async def test_members_names_stay_text(party):
    odd = party.member("odd", nick="**@everyone** [a](http://b.c)")
    board = await party.run("game start", odd, team_a="me", team_b="O’Neil")
    assert "\\*\\*@\u200beveryone\\*\\* \\[a\\](http:\u200b//b.c)" in text_of(board)
    await party.run("play", what="point", player="o'neil")
    assert await party.score() == [0, 1]


async def test_a_player_who_left_the_server_is_still_named(party):
    await party.start()
    party.guild.remove_member(party.dee)
    await party.restart()
    await party.run("game score", score="0-7")
    assert "Dee" in text_of(party.board())
    assert "Dee" in text_of(await party.run("leaderboard"))


async def test_a_near_miss_of_a_name_asks_did_you_mean(party):
    await party.log("Big Dave", "Jo")
    asked = await party.log("Big Dav", "Jon, Dan")
    assert labels(asked) == ["Yes, Big Dave", "No, add Big Dav"]
    assert len(await party.games()) == 1
    await party.restart()
    await party.tap(asked, "Yes, Big Dave")
    await party.tap(await party.log("Big Dane", "Jo"), "No, add Big Dane")
    assert [g["teams"][0][0]["name"] for g in await party.games()] == [
        "Big Dave",
        "Big Dave",
        "Big Dane",
    ]


async def test_did_you_mean_from_the_lobby_updates_the_lobby(party):
    await party.log("Big Dave", "Jo")
    lobby = (await party.run("game start")).response
    await party.tap(lobby, "Add players")
    await party.tap(
        await party.fill(await party.tap(lobby, "Add guests"), "big dav"), "Yes, Big Dave"
    )
    for _ in ("blue", "red"):
        await party.tap(lobby, "Jo")
    assert "**Big Dave**" in text_of(lobby)
    assert "**Jo**" in text_of(lobby)


async def test_nothing_crosses_between_servers(party):
    other = Party(party.env, party.path, "Lawn")
    ann_there = other.guild.add_member(party.ann.user)
    await party.log("me, Secret", "Cy")
    await party.run(
        "commissioner ruling add", party.boss, question="Who tosses first?", answer="Secret"
    )
    await party.start(target=21)
    game_id = (await party.games())[0]["id"]
    for command, options in [
        ("leaderboard", {}),
        ("game history", {}),
        ("house show", {}),
        ("ruling", {"question": "Who tosses first?"}),
        ("game show", {"game": game_id}),
        ("game void", {"game": game_id}),
        ("game board", {}),
    ]:
        told = text_of(await other.run(command, ann_there, **options))
        assert "Secret" not in told
        assert "21" not in told
    assert await other.suggest("stats", "player", "Sec", by=ann_there) == []
    assert await other.suggest("game show", "game", by=ann_there) == []
    assert await other.games() == []
    assert (await party.games())[0]["status"] == "finished"


async def test_a_bug_gets_an_apology_and_a_traceback(party, errors, monkeypatch):
    async def crash(*_, **__):
        raise RuntimeError("secret detail")

    board = await party.start()
    monkeypatch.setattr(Scoring, "_table", crash)
    monkeypatch.setattr(Rulings, "suggest", crash)
    told = [
        refusal(await party.run("undo")),
        refusal(await party.tap(board, "Ann +1")),
        (await party.suggest("ruling", "question", "cup"))[0]["name"],
    ]
    for text in told:
        assert "Sorry" in text
        assert "secret" not in text
        assert "Traceback" in errors.pop()


@pytest.mark.parametrize(
    "team",
    ["me Gus", "me n Gus", "Me with Gus", "me and Gus", "me+Gus", "@Ann @Gus", "me, Gus (guest)"],
)
async def test_a_team_as_people_type_it(party, team):
    await party.log("Gus", "Mark")
    await party.run("game start", team_a=team, team_b="Mark, Mary")
    assert [[p["name"] for p in side] for side in (await party.game())["teams"]] == [
        ["Ann", "Gus"],
        ["Mark", "Mary"],
    ]

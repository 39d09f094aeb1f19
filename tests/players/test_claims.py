"""A claim and its undoing, with any games between, change nobody's record."""

import random

import pytest

from bot.app import create_bot
from tests.harness import Party, controls, labels, refusal, text_of
from tests.ops.support import copy_as_version
from tests.players.test_erasing import MINE, NOT_MINE, erase_eve

pytestmark = pytest.mark.usefixtures("no_brackets_drawn")

OTHERS = ["Hal", "Ivy", "Jo", "Kit", "Lu", "Max"]


# Each route plays one game between four names, any of which may be the claimed or the claimer's.


async def typed(party, a, b, c, d):
    await party.log(f"{a} & {b}", f"{c} & {d}")


async def board(party, a, b, c, d):
    await party.run("game start", team_a=f"{a} & {b}", team_b=f"{c} & {d}")
    await party.run("play", what="point", player=a)
    await party.run("game score", score="7-2")


async def rematch(party, *four):
    await board(party, *four)
    await party.tap(party.board(), "Rematch")
    await party.run("game score", score="1-7")


async def lobby(party, a, b, c, d):
    opened = await party.run("game start", team_a=f"{a} & {b}")
    form = await party.tap(await party.tap(opened, "Add players"), "Add guests")
    await party.fill(form, f"{c}, {d}")
    await party.tap(opened, "Start")
    await party.run("game score", score="7-4")


async def queue(party, a, b, c, d):
    await party.run("game start", team_a="Ned & Olga", team_b="Pat & Quin")
    await party.run("queue join", players=f"{a} & {b}")
    await party.run("game score", score="7-0")
    await party.run("queue next")
    await party.run("game score", score="3-7")


async def substitution(party, a, b, c, d):
    await party.run("game start", team_a=f"Ned & {b}", team_b=f"{c} & {d}")
    await party.run("game sub", player="Ned", substitute=a)
    await party.run("game score", score="7-1")


async def fix(party, a, b, c, d):
    await typed(party, "Olga", b, c, d)
    game = (await party.game())["id"]
    await party.run("game fix", party.boss, game=game, winners=f"{a} & {b}")


async def tournament(party, a, b, c, d):
    name = f"Cup {len(await party.games())}"
    await party.run("tournament create", name=name, teams=f"{a} & {b}, {c} & {d}, Ned & Olga")
    await party.run("tournament seed", teams=f"Ned, {a}, {c}")
    await party.run("tournament start")
    await party.run("tournament result", match=1, winner=a, score="7-6")
    await party.run("tournament play", match=2)
    await party.run("game score", score="7-2")


async def sheet(party, a, b, c, d):
    day = len(await party.games()) + 1
    rows = f"Date,Winners,Losers\n2025-10-{day:02},{a} & {b},{c} & {d}\n"
    preview = await party.run("commissioner import", party.boss, file=("a.csv", rows.encode()))
    await party.tap(preview, "Import", party.boss)


ROUTES = [typed, board, rematch, lobby, queue, substitution, fix, tournament, sheet]


async def claim(party):
    claimed = await party.pick(await party.run("player claim"), "That's me", "Gus", by=party.eve)
    assert "Undo" in labels(claimed), text_of(claimed)
    return claimed


async def by_undo(party, claimed):
    await party.tap(claimed, "Undo", party.eve)
    await erase_eve(party)


async def by_erasing(party, _):
    await erase_eve(party, NOT_MINE)


async def by_objecting(party, _):
    await erase_eve(party, MINE)
    await party.run("commissioner unmerge", party.boss, player="Gus")


async def records(party):
    """Who beat whom and everyone's rating, with no ids, which differ between servers."""

    def names(team):
        return sorted(player["name"].rstrip(" 0123456789") for player in team)

    games = [(g["score"], g["winner"], *map(names, g["teams"])) for g in await party.games()]
    ratings = {name.rstrip(" 0123456789"): r for name, r in (await party.ratings()).items()}
    return games, ratings


@pytest.mark.parametrize("seed", range(3))
async def test_a_claim_and_its_undoing_change_nobodys_record(party, seed):
    rng, unclaimed = random.Random(seed), Party(party.env, party.path, "Control")
    await party.env.settle()
    night = [(route, "Gus") for route in ROUTES] + [(r, "Eve") for r in rng.sample(ROUTES, 3)]
    rng.shuffle(night)
    night = [(route, [who, *rng.sample(OTHERS, 3)]) for route, who in night]
    for server in (party, unclaimed):
        await server.log("Gus", "Hal")
        await server.log(server.eve.mention, "Ivy")
    claimed = await claim(party)
    for route, four in night:
        for server in (party, unclaimed):
            before = len(await server.games())
            await route(server, *four)
            assert len(await server.games()) > before, route.__name__
        party.env.backend.advance_clock(1800)
    await [by_undo, by_erasing, by_objecting][seed % 3](party, claimed)
    await erase_eve(unclaimed)
    assert await records(party) == await records(unclaimed)


@pytest.mark.parametrize("route", ROUTES)
async def test_each_route_stores_the_name_that_was_given(party, route):
    await party.log("Gus", "Max")
    claimed = await claim(party)
    await route(party, "Gus", "Hal", "Ivy", "Jo")
    await party.tap(claimed, "Undo", party.eve)
    seated = [p["name"] for game in await party.games() for team in game["teams"] for p in team]
    assert seated.count("Gus") > 1
    assert "Eve" not in seated


async def dry_players(party):
    (server,) = (await party.export())["servers"]
    return [player["name"] for player in server["players"] if player["dry"]]


@pytest.mark.parametrize(("chose", "left"), [(False, ["Gus"]), (True, ["Gus", "Eve"])])
async def test_a_guests_playing_dry_comes_with_a_claim_and_goes_with_it(party, chose, left):
    await party.log("Gus", "Hal")
    await party.run("player dry", guest="Gus")
    claimed = await claim(party)
    assert await dry_players(party) == ["Gus", "Eve"]
    if chose:
        await party.run("player dry", party.eve, on=True)
    await party.tap(claimed, "Undo", party.eve)
    assert await dry_players(party) == left


async def test_a_name_merged_into_a_claimed_guest_stays_with_that_guest(party):
    await party.log("Gus", "Hal")
    await party.log("Augie", "Hal")
    claimed = await claim(party)
    await party.run("commissioner merge", party.boss, player="Augie", into="Gus")
    await party.tap(claimed, "Undo", party.eve)
    assert [game["teams"][0][0]["name"] for game in await party.games()] == ["Gus", "Gus"]


async def test_merging_a_claimed_name_never_merges_its_claimer(party):
    await party.log("Gus", "Hal")
    await claim(party)
    refused = await party.run("commissioner merge", party.boss, player="Gus", into=party.bo.mention)
    assert "already joined to Eve" in text_of(refused)


@pytest.mark.parametrize(("idle", "joined"), [(60, False), (2 * 3600, True)])
async def test_two_players_at_two_tables_are_not_made_one(party, idle, joined):
    await party.run("game start", team_a="Gus", team_b="Hal")
    await party.wait(idle)
    await party.run("game start", party.eve, where=party.general, team_a="me", team_b="Ivy")
    claimed = await party.pick(await party.run("player claim"), "That's me", "Gus", by=party.eve)
    assert ("has those games now" if joined else "at two tables") in text_of(claimed)


async def upgraded_under_a_claim(party, tmp_path, *, undone=False):
    """Games 3 and 4 are stored under Eve during her claim, as older releases did for "Gus"."""
    await party.log("Gus", "Hal")
    await party.log(party.eve.mention, "Ivy")
    await party.wait(600)
    claimed = await claim(party)
    await party.log(party.eve.mention, "Jo")
    await board(party, party.eve.mention, "Kit", "Lu", "Max")
    await party.log("Hal", "Ivy")
    if undone:
        await party.tap(claimed, "Undo", party.eve)
    await party.bot.close()
    copy_as_version(party.path, old := tmp_path / "old.db", 17)
    party.path = old
    await party.env.restart_bot(create_bot(old))
    await party.wait(600)
    await party.log(party.eve.mention, "Ned")
    return claimed


async def winners(party):
    return [game["teams"][0][0]["name"] for game in await party.games()]


def offered(asked):
    return [option["label"].split()[0] for option in controls(asked)[0]["options"]]


async def test_games_stored_under_the_claimer_by_an_older_release_are_given_back(party, tmp_path):
    undone = await party.tap(await upgraded_under_a_claim(party, tmp_path), "Undo", party.eve)
    assert "Only a commissioner" in refusal(await party.tap(undone, "Sort them out", party.eve))
    asked = await party.tap(undone, "Sort them out", party.boss)
    assert offered(asked) == ["#3", "#4"]
    await party.pick(asked, "Game", "#4", by=party.boss)
    assert offered(asked) == ["#3"]
    assert await winners(party) == ["Gus", "Eve", "Eve", "Gus", "Hal", "Eve"]
    assert "Gus **1**" in text_of(await party.run("leaderboard", by="points"))


async def test_also_if_the_claim_was_undone_before_the_upgrade(party, tmp_path):
    await upgraded_under_a_claim(party, tmp_path, undone=True)
    asked = await party.run("commissioner unmerge", party.boss, player="Gus")
    await party.tap(asked, "All of them", party.boss)
    assert await winners(party) == ["Gus", "Eve", "Gus", "Gus", "Hal", "Eve"]


async def test_no_game_is_in_doubt_after_a_claim_of_today(party):
    await party.log("Gus", "Hal")
    claimed = await claim(party)
    await party.log(party.eve.mention, "Jo")
    assert labels(await party.tap(claimed, "Undo", party.eve)) == []

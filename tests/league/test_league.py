import asyncio
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.result import Result
from bot.league.logic.ranking import RANKINGS
from bot.league.logic.rating_changes import Ladder
from tests.harness import Party, labels, open_party, refusal, text_of
from tests.league.support import new_season

DAY = 24 * 3600
GAMES = [
    ("Ann, Bo", "Cy, Dee", "7-1"),
    ("Ann, Cy", "Bo, Dee", "8-6"),
    ("Bo, Cy", "Ann, Dee", "7-4"),
]


async def log_all(party, games=GAMES):
    for game in games:
        await party.log(*game)
    return [game["id"] for game in await party.games()]


async def test_voiding_the_first_game_leaves_the_ratings_of_the_other_two(party):
    first, *_ = await log_all(party)
    with_all = await party.ratings()
    announced = await party.run("game void", game=first)
    assert not announced.response.ephemeral
    assert f"Ann voided game #{first}" in text_of(announced)
    other = Party(party.env, party.path, "Lawn")
    await log_all(other, GAMES[1:])
    assert await party.ratings() == await other.ratings() != with_all
    assert text_of(await party.run("leaderboard")) == text_of(await other.run("leaderboard"))
    assert (await party.suggest("game restore", "game"))[0]["value"] == str(first)
    await party.run("game restore", game=first)
    assert await party.ratings() == with_all


async def test_a_fix_is_announced_on_record_and_reversible(party):
    board = await party.start()
    await party.run("game score", party.cy, score="7-3")
    game_id = (await party.game())["id"]
    fixed = await party.run("game fix", party.cy, game=game_id, winners="Cy, Dee", score="9-7")
    game = await party.game()
    assert (game["score"], game["winner"], game["source"]) == ([7, 9], 1, "corrected")
    assert [(c["change"], c["by"]) for c in game["changes"]] == [
        ("recorded", "Cy"),
        ("fixed", "Cy"),
    ]
    board = party.board()
    assert "Cy & Dee win" in text_of(board)
    assert "too late" in refusal(await party.tap(board, "Undo"))
    assert "fixed by Cy" in text_of(await party.run("game show", game=game_id))
    await party.tap(fixed, "Undo")
    assert await party.score() == [7, 3]
    assert "Undo" not in labels(fixed)


async def test_a_fix_can_change_a_player_or_the_date(party):
    first, _, last = await log_all(party)
    await party.run("game fix", game=last, losers="Ann, Gus", when="yesterday")
    assert (await party.games())[-1]["source"] == "corrected"
    assert "beat Ann & Gus 7–4" in text_of(await party.run("game history")).splitlines()[-3]
    assert "both teams" in refusal(
        await party.run("game fix", game=first, winners="Ann, Cy", losers="Cy, Dee")
    )


async def test_who_may_fix(party):
    first, *_ = await log_all(party)
    assert "didn't play" in refusal(await party.run("game void", party.eve, game=first))
    await party.wait(DAY + 1)
    assert "over a day" in refusal(await party.run("game void", game=first))
    await party.run("game void", party.boss, game=first)
    assert (await party.games())[0]["status"] == "void"


async def test_whoever_logged_a_game_can_take_it_back(party):
    logged = await party.log("Gus", "Hal", None, party.eve, when="yesterday")
    game = await party.game()
    assert (game["score"], game["ended"], game["odds"]) == (None, "2025-12-31T21:00:00Z", 0.5)
    await party.tap(logged, "Undo", party.eve)
    assert (await party.game())["status"] == "void"


async def test_seasons_can_turn_during_a_game(party):
    await log_all(party)
    await party.start()
    assert "commissioner" in refusal(await party.run("commissioner season", name="Spring"))
    assert "no champion" in text_of(await new_season(party, "Spring"))
    assert "Nothing here yet" in text_of(await party.run("leaderboard"))
    await new_season(party, "Summer: 2")
    await party.run("game score", score="7-0")
    counts = {
        "Preseason": "3 games",
        "spring": "0 games",
        "Summer: 2": "1 game",
        "all time": "4 games",
    }
    for season, games in counts.items():
        assert games in text_of(await party.run("leaderboard", season=season))
    assert "Wins · Summer: 2" in text_of(
        await party.pick(await party.run("leaderboard"), "Rank by", "Wins")
    )
    assert "taken" in refusal(await party.run("commissioner season", party.boss, name="SPRING"))
    await party.tap(party.last("Summer: 2 starts"), "Undo", party.boss)
    assert [c["value"] for c in await party.suggest("leaderboard", "season")] == [
        "Spring",
        "All-time",
        "Preseason",
    ]


async def test_every_ranking(party):
    for _ in range(3):
        board = await party.start("tosses")
        for label in ("Point", "Catch Ann"):
            await party.tap(board, label)
        await party.run("play", what="sink", player="Bo", defender="Cy")
        await party.tap(party.board(), "Miss")
        await party.run("play", what="said-it", player="Dee")
        await party.run("game score", score="7-0")
    board = await party.start()
    for _ in range(7):
        await party.tap(board, "Ann +1")
    await party.log("Gus", "Cy")
    tops = {
        "rating": "0W 5L",
        "wins": "Ann **4W 0L**",
        "win-rate": "Cy **0%**",
        "points": "Ann **10** · 100% of tosses",
        "sinks": "Bo **3**",
        "catches": "Ann **3**",
        "streak": "Ann **4 in a row**",
        "pairs": "Ann & Bo **100%**",
        "fives": "Dee **3×**",
    }
    assert tops.keys() == RANKINGS.keys()
    for by, top in tops.items():
        assert top in text_of(await party.run("leaderboard", by=by)).splitlines()[1], by


async def test_200_long_names_are_paged_with_the_askers_place_shown(party):
    names = [f"{number:03}_{'W_' * 14}" for number in range(200)]
    for start in range(0, 200, 4):
        await party.log(
            ", ".join(names[start : start + 2]), ", ".join(names[start + 2 : start + 4])
        )
    await party.log(names[0], "me", "7-0")
    page = (await party.run("leaderboard")).response
    assert "page 1 of 17" in text_of(page)
    assert "Ann **1" in text_of(page)
    assert "← you" in text_of(page)
    await party.tap(page, "Next ▶")
    assert "page 2 of 17" in text_of(page)
    history = (await party.run("game history")).response
    await party.tap(history, "Next ▶")
    assert "page 2 of 7" in text_of(history)
    assert (
        len(await party.suggest("stats", "player"))
        == len(await party.suggest("game fix", "game"))
        == 25
    )
    assert "51 games" in text_of(await party.run("recap"))


async def test_stats_and_versus(party):
    await log_all(party, [*GAMES, GAMES[0], GAMES[2]])
    stats = await party.run("stats")
    for said in ("3W 2L", "· ranked #2", "Nemesis: **Bo** (1W 2L against)"):
        assert said in text_of(stats)
    (chart,) = stats.response.attachments
    assert (await chart.read()).startswith(b"\x89PNG")
    assert "Ann" in chart.description
    assert party.env.http_requests[-2].json["type"] == 5  # deferred before drawing
    versus = text_of(await party.run("versus", player="cy"))
    assert "Ann 2–2 Cy" in versus
    assert "1W 0L" in versus
    assert "Bo 4–0 Dee" in text_of(await party.run("versus", player="Bo", other="Dee"))
    assert "Dee's games" in text_of(await party.run("game history", player="Dee"))


async def test_a_merge_gives_a_guests_history_to_a_member_and_can_be_undone(party):
    await party.log("Evie", "Gus")
    assert "commissioner" in refusal(
        await party.run("commissioner merge", player="Evie", into=party.eve.mention)
    )
    assert "both play" in refusal(
        await party.run("commissioner merge", party.boss, player="Evie", into="Gus")
    )
    merged = await party.run(
        "commissioner merge", party.boss, player="Evie", into=party.eve.mention
    )
    await party.log("Evie", "Gus")
    assert "2W 0L" in text_of(await party.run("stats", party.eve))
    assert "commissioner" in refusal(await party.tap(merged, "Undo", party.bo))
    (choice,) = await party.suggest("commissioner unmerge", "player")
    await party.run("commissioner unmerge", party.boss, player=choice["value"])
    assert "2W 0L" in text_of(await party.run("stats", player="Evie"))


async def test_claiming_a_name_in_the_middle_of_its_game(party):
    await party.log("Evie", "Gus")
    await party.run("game start", team_a="Evie", team_b="Gus")
    await party.pick(await party.run("player claim"), "That's me", "Evie", by=party.eve)
    await party.tap(party.board(), "Eve +1")
    await party.eve.send(party.channel, "five")
    await party.tap(party.last("that's me"), "Undo", party.eve)
    assert [p["player"] for p in (await party.game())["plays"]] == ["Evie", "Evie"]


PEOPLE = ["Al", "Bea", "Cal", "Di", "Ed", "Flo"]
lineups = st.permutations(PEOPLE).map(
    lambda p: {"winners": ", ".join(p[:2]), "losers": ", ".join(p[2:4])}
)
scores = st.integers(0, 5).map(lambda lost: {"score": f"7-{lost}"})
days = st.integers(0, 9).map(lambda ago: {"when": f"{ago} days ago"})
game_ids = st.integers(1, 6).map(lambda game: {"game": game})
pairs = st.permutations(PEOPLE)


def command(name, *parts):
    return st.tuples(*parts).map(
        lambda found: (name, {k: v for part in found for k, v in part.items()})
    )


steps = st.one_of(
    command("game log", lineups, scores, days),
    command("game log", pairs.map(lambda p: {"winners": p[0], "losers": p[1]})),
    command("game fix", game_ids, st.one_of(lineups, scores, days)),
    command("game void", game_ids),
    command("game restore", game_ids),
    command("commissioner merge", pairs.map(lambda p: {"player": p[0], "into": p[1]})),
    command("commissioner unmerge", pairs.map(lambda p: {"player": p[0]})),
)


@settings(max_examples=30)
@given(st.lists(steps, min_size=8, max_size=25))
def test_ratings_after_any_mix_of_changes_equal_a_fresh_replay(tmp_path_factory, script):
    async def check():
        async with open_party(tmp_path_factory.mktemp("league") / "beerdie.db") as party:
            for winner, loser in zip(PEOPLE[::2], PEOPLE[1::2], strict=True):
                await party.log(winner, loser, by=party.boss)
            for name, options in script:
                await party.run(name, party.boss, **options)
                await party.wait(1)
            counted = [game for game in await party.games() if game["status"] == "finished"]
            ladder, names = Ladder(), {}
            for game in sorted(counted, key=lambda game: (game["ended"], game["id"])):
                names |= {p["id"]: p["name"] for team in game["teams"] for p in team}
                teams = tuple(tuple(p["id"] for p in team) for team in game["teams"])
                odds = ladder.add(Result(0, teams, game["winner"], game["score"], None)).odds
                assert game["odds"] == pytest.approx(odds)
            shown = text_of(await party.run("leaderboard"))
            assert shown.count("W ") == len(names)
            assert all(f"{name} **{ladder.rating(id_)}" in shown for id_, name in names.items())

    asyncio.run(check())


async def test_one_name_in_a_fix_stands_for_the_team(party):
    (game,) = await log_all(party, GAMES[:1])
    assert "Cy & Dee beat Ann & Bo" in text_of(await party.run("game fix", game=game, winners="Cy"))


async def test_a_void_game_cannot_come_back_with_one_player_on_both_sides(party):
    (game,) = await log_all(party, [("Gus", "Hal")])
    await party.run("game void", party.boss, game=game)
    await party.run("commissioner merge", party.boss, player="Gus", into="Hal")
    assert "one player" in refusal(await party.run("game restore", party.boss, game=game))


async def test_a_claimed_guest_stays_dry(party):
    await party.run("game start", team_a="Gus", team_b="Hal")
    await party.run("player dry", guest="Gus")
    await party.pick(await party.run("player claim"), "That's me", "Gus", by=party.eve)
    assert "penalties" in text_of(await party.run("play", what="sink", player="Hal"))


async def test_the_fives_board_keeps_up_with_every_change(party):
    async def counts(**season):
        shown = text_of(await party.run("leaderboard", by="fives", **season))
        return {name: int(count) for name, count in re.findall(r"(\w+) \*\*(\d+)×", shown)}

    await party.log("Ann", "Bo")
    await party.house(fives="always")
    assert await counts() == {}
    await party.cy.send(party.channel, "five")
    await party.dee.send(party.channel, "five")
    await party.tap(party.last("**Dee**"), "Pardon")
    await party.start()
    await party.bo.send(party.channel, "five")
    await party.wait(120)
    await party.run("play", what="said-it", player="Bo")
    assert await counts() == {"Bo": 2, "Cy": 1}
    await party.run("undo")
    await party.wait(60)
    await new_season(party, "Winter")
    assert (await counts(), await counts(season="Preseason")) == ({}, {"Bo": 1, "Cy": 1})
    await party.run("play", what="said-it", player="Ann")
    await party.tap(party.last("**Bo** said"), "Pardon")
    assert (await counts(), await counts(season="Preseason")) == ({"Ann": 1}, {"Cy": 1})
    kept_up = await counts(season="All-time")
    await party.restart()
    assert await counts(season="All-time") == kept_up == {"Ann": 1, "Cy": 1}


async def test_tied_rows_keep_their_order_across_a_restart(party):
    await party.start()
    await party.run("leaderboard")
    for player in ("Dee", "Bo", "Cy", "Ann"):
        await party.run("play", what="point", player=player)
    await party.run("game score", score="7-2")
    before = {by: text_of(await party.run("leaderboard", by=by)) for by in RANKINGS}
    await party.restart()
    assert {by: text_of(await party.run("leaderboard", by=by)) for by in RANKINGS} == before
    assert re.findall(r"(\w+) \*\*1\*\*", before["points"]) == ["Ann", "Bo", "Cy", "Dee"]

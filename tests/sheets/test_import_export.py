import json
from csv import DictReader
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from bot.common.errors import Refusal
from bot.sheets.downloads import json_file
from bot.worker import in_worker
from tests.harness import Party, labels, refusal, text_of
from tests.results.test_showing import private_channel
from tests.story.support import back_room

SHEETS = Path(__file__).parents[1] / "cases" / "imports"
CLEAN = [("Ann Bo", "Cy Dee", [7, 4]), ("Bo Dee", "Ann Cy", [8, 6]), ("Ann Dee", "Bo Cy", [7, 0])]


async def upload(party, sheet, **options):
    data = (SHEETS / sheet).read_bytes() if isinstance(sheet, str) else sheet
    return await party.run("commissioner import", party.boss, file=("sheet", data), **options)


async def bring_in(party, sheet, **options):
    await party.tap(await upload(party, sheet, **options), "Import", party.boss)


async def results(party):
    def summary(game):
        won = game["winner"]
        names = [" ".join(p["name"] for p in game["teams"][side]) for side in (won, 1 - won)]
        return *names, game["score"] and [game["score"][won], game["score"][1 - won]]

    return [summary(game) for game in await party.games()]


async def download(reply):
    return await reply.response.attachments[0].read()


async def test_the_preview_points_out_dates_in_the_future(party):
    # The simulator's clock is at 1 January 2026.
    assert "3 games in the future" in refusal(await upload(party, "clean.csv"))


async def test_a_grown_sheet_adds_only_its_new_rows_and_voided_games_stay_void(party):
    await bring_in(party, "same-result-twice.csv")
    await party.run("game void", party.boss, game=(await party.game())["id"])
    await bring_in(party, (SHEETS / "same-result-twice.csv").read_bytes() + b"ann,bo,cy,dee,7,4\n")
    assert [game["status"] for game in await party.games()] == ["finished", "void", "finished"]


async def test_members_claim_their_names_in_public(party):
    await bring_in(party, "clean.csv")
    picker = party.last("names yours")
    claimed = await party.pick(picker, "That's me", "Bo", by=party.bo)
    assert not claimed.response.ephemeral
    assert "2W 1L" in text_of(await party.run("stats", party.bo))
    assert "both play" in refusal(await party.pick(picker, "That's me", "Cy", by=party.bo))
    assert "Nothing to import" in refusal(await upload(party, "clean.csv"))


async def test_an_import_is_undone_as_one(party):
    await party.log("Gus", "Dee")
    before = await party.export()
    await bring_in(party, "clean.csv")
    assert "commissioner" in refusal(await party.tap(party.last("imported"), "Undo import"))
    await party.tap(party.last("imported"), "Undo import", party.boss)
    assert await party.games() == before["games"]
    assert set(await party.ratings()) == {"Gus", "Dee"}
    assert await party.suggest("stats", "player", "Cy") == []
    await bring_in(party, "clean.csv")
    assert len(await party.suggest("commissioner unimport", "which")) == 1
    await party.run("commissioner unimport", party.boss)
    assert len(await party.games()) == 1


async def test_it_asks_rather_than_guesses(party):
    asked = await upload(party, b"date,winner,loser\n03/04/2025,Gus,Hal\n")
    assert labels(asked) == ["Day first", "Month first", "Cancel"]
    await party.tap(asked, "Day first", party.boss)
    await party.tap(asked, "Import", party.boss)
    assert (await party.game())["ended"].startswith("2025-04-03")

    asked = await upload(party, "bad-rows.csv")
    assert all(f"ow {row}" in refusal(asked) for row in (3, 4, 5))
    await party.tap(asked, "Skip those rows", party.boss)
    await party.tap(asked, "Cancel", party.boss)
    assert "target" in refusal(await upload(party, "one-score.csv"))
    await bring_in(party, "one-score.csv", target=7)
    assert len(await party.games()) == 3


async def test_an_events_team_name_means_its_players(party):
    await party.run("tournament create", name="Cup", teams="Owls: Gus & Hal, Jays: Ida & Jo")
    await bring_in(party, b"winner,loser\nowls,Jays\n")
    assert await results(party) == [("Gus Hal", "Ida Jo", None)]


async def test_refusals(party):
    assert "commissioner" in refusal(await party.run("commissioner import", file=("a.csv", b"a")))
    assert "5 MB" in refusal(await upload(party, b"x" * 5_300_000))
    assert "no games" in refusal(await upload(party, "totals-only.csv"))
    assert "future" in refusal(await upload(party, b"date,winner,loser\n2099-01-13,Gus,Hal\n"))
    crowd = "winner,loser\n" + "".join(f"W{n},L{n}\n" for n in range(1001))
    assert "2000 guests" in refusal(await upload(party, crowd.encode()))
    assert await party.games() == []


async def test_the_csv_export_imports_back_to_the_same_results(party):
    await party.log("=1+1, -Bo", "007, Zoë", "21-19")
    await party.log("Zoë", "me", None)
    await party.start(self_sink_loses="on")
    await party.run("game score", score="4-1")
    await party.run("play", what="self-sink", player="Ann")
    csv = await download(await party.run("export"))
    assert b"'=1+1" in csv
    assert "Nothing to import" in refusal(await upload(party, csv))
    other = Party(party.env, party.path, "Lawn")
    await bring_in(other, csv)
    assert await results(other) == await results(party)
    assert await other.ratings() == await party.ratings()
    whole = await download(await other.run("export", other.boss, format="json"))
    assert json.loads(whole) == await other.export()


async def test_a_members_export_holds_results_only(party):
    await party.run("player dry", party.cy)
    await party.start()
    await party.run("play", what="sink", player="Ann")
    await party.run("game score", score="7-2")
    await party.start()
    reply = await party.run("export", party.eve, format="json")
    text = (await download(reply)).decode()
    [game] = json.loads(text)["games"]
    assert (game["score"], [p["name"] for p in game["teams"][0]]) == ([7, 2], ["Ann", "Bo"])
    private = [
        "drinks",
        "cup",
        "dry",
        "user_id",
        "plays",
        "channel",
        party.ann.id,
        party.channel.id,
    ]
    assert [trace for trace in private if str(trace) in text] == []
    assert (await party.run("export", party.boss, format="json")).response.ephemeral


async def rows_by_player(party, by=None):
    data = await download(await party.run("export", by, format="players"))
    return data, list(DictReader(data.decode("utf-8-sig").splitlines()))


async def test_the_export_by_player_leaves_blank_what_was_not_tracked(party):
    await party.log("Gus", "Hal", "7-1")
    await party.start()
    await party.run("play", what="point", player="Ann")
    await party.run("game score", score="7-2")
    data, rows = await rows_by_player(party)
    assert data.decode("utf-8-sig").splitlines()[0] == (
        "game,date,player,team,won,points,sinks,tosses,table_hits,cup_hits,catches,drops,fives"
    )
    assert [
        [row[key] for key in ("player", "team", "won", "points", "tosses")] for row in rows
    ] == [
        ["Gus", "a", "1", "", ""],
        ["Hal", "b", "0", "", ""],
        ["Ann", "a", "1", "1", ""],
        ["Bo", "a", "1", "0", ""],
        ["Cy", "b", "0", "0", ""],
        ["Dee", "b", "0", "0", ""],
    ]


async def test_the_export_by_player_has_no_figures_from_a_channel_out_of_sight(party):
    lobby, party.channel = party.channel, await private_channel(party)
    await party.start()
    await party.run("play", what="point", player="Ann")
    await party.run("game score", score="7-2")
    party.channel = lobby
    assert (await rows_by_player(party, party.ann))[1][0]["points"] == "1"
    hidden, _ = await rows_by_player(party, party.eve)
    assert hidden.splitlines()[1].endswith(b"Ann,a,1,,,,,,,,")


async def test_the_export_by_player_imports_again(party):
    await bring_in(party, "dates-start-later.xlsx")
    await party.log("=1+1, -Bo", "007, Zoë", "21-19")
    await party.log("Zoë", "Gus, Hal", None)
    await party.house(rated="off")
    await party.log("Gus", "Hal")
    data, _ = await rows_by_player(party)
    assert "Nothing to import" in refusal(await upload(party, data))
    other = Party(party.env, party.path, "Lawn")
    await bring_in(other, data)
    assert await results(other) == [(won, lost, None) for won, lost, _ in await results(party)]
    assert [game["rated"] for game in await other.games()] == [True] * 8 + [False]


async def test_a_player_gets_their_own_data(party):
    assert "Nothing is stored" in refusal(await party.run("player data", party.eve))
    await party.log("me", "Gus")
    await party.log("me", "Hal", by=party.bo)
    reply = await party.run("player data")
    data = json.loads(await download(reply))
    assert reply.response.ephemeral
    assert len(data["games"]) == 1
    assert [player["name"] for player in data["servers"][0]["players"]] == ["Ann"]
    assert "commissioner" in refusal(await party.run("player data", player="Hal"))


async def test_a_players_own_data_has_their_undone_plays_and_nothing_private_of_others(party):
    await party.start()
    await party.run("play", what="sink", player="Cy")
    await party.run("play", what="point", player="Ann")
    await party.run("undo")
    await party.bo.send(party.channel, "five")
    text = (await download(await party.run("player data"))).decode()
    [game] = json.loads(text)["games"]
    assert ("point", False) in [(play["what"], play["stands"]) for play in game["plays"]]
    assert "drinks" in game
    assert [key for team in game["teams"] for seat in team for key in seat if key == "drinks"] == []
    assert [trace for trace in (party.bo.id, "said-it") if str(trace) in text] == []


async def test_erasing_a_player_leaves_others_results_whole(party):
    zed = party.member("Zebulon")
    await party.log("Zebby", "Cy")
    await party.run("commissioner merge", party.boss, player="Zebby", into=zed.mention)
    await party.run("game start", zed, team_a="me", team_b="Cy")
    said = await zed.send(party.channel, "five")
    await party.run("game score", zed, score="7-2")
    await party.run("queue join", zed)
    rating = (await party.ratings())["Cy"]

    asked = await party.tap(await party.run("player erase", zed), "Yes, erase it too", zed)
    await party.tap(asked, "Erase", zed)
    everything = json.dumps(await party.export())
    assert not any(str(trace) in everything for trace in ("Zeb", zed.id, said.id))
    assert b"Zebulon" not in b"".join(path.read_bytes() for path in party.path.parent.glob("*.db*"))
    assert (await party.ratings())["Cy"] == rating
    assert "Former" not in text_of(await party.run("leaderboard")) + text_of(
        await party.run("queue show")
    )
    assert "Nothing is stored" in refusal(await party.run("player data", zed))


async def test_an_export_adds_nothing_after_a_claim_a_fix_and_a_void(party):
    for loser in ("Hal", "Ida", "Jo"):
        await party.log("Gus", loser)
    csv = await download(await party.run("export"))
    await party.pick(await party.run("player claim"), "That's me", "Gus", by=party.eve)
    await party.run("game fix", party.boss, game=1, score="7-1")
    await party.run("game void", party.boss, game=2)
    assert "Nothing to import" in refusal(await upload(party, csv))


async def test_the_preview_warns_of_typos_and_a_settled_import_asks_before_it_goes(party):
    sheet = b"winner,loser\nChristopher,Hal\nChristoper,Ida\n"
    assert "Christoper is nearly Christopher" in refusal(await upload(party, sheet))
    await bring_in(party, sheet)
    await party.wait(2 * 3600)
    assert "for good" in refusal(await party.tap(party.last("imported"), "Undo import", party.boss))


async def test_a_commissioner_can_erase_a_member_only_once_they_have_left(party):
    await party.log("me", "Gus", by=party.cy)
    assert "Only Cy" in refusal(await party.run("player erase", party.boss, player="Cy"))
    party.guild.remove_member(party.cy)
    await party.tap(await party.run("player erase", party.boss, player="Cy"), "Erase", party.boss)
    assert "Cy" not in await party.ratings()


async def test_an_export_too_big_for_discord_is_zipped_and_then_refused(party):
    await bring_in(party, "clean.csv")
    arguments = party.path, party.guild.id
    _, whole = await in_worker(json_file, *arguments, 10**6)
    name, zipped = await in_worker(json_file, *arguments, len(whole) - 1)
    assert name == "beerdie.json.zip"
    assert ZipFile(BytesIO(zipped)).read("beerdie.json") == whole
    with pytest.raises(Refusal, match="even zipped"):
        await in_worker(json_file, *arguments, len(zipped) - 1)


async def test_your_own_data_gives_your_place_in_a_private_queue_but_not_its_channel(party):
    room = back_room(party)
    await party.run("queue join", where=room, players=party.eve.mention)
    (file,) = (await party.run("player data", party.eve)).response.attachments
    (server,) = json.loads(await file.read())["servers"]
    assert server["queues"] == [{"place": 1}]

"""Places, titles and the numbers behind them."""

import re

from bot.storage import links
from tests.harness import controls, text_of
from tests.league.support import board, champions, log_many, new_season
from tests.sheets.test_import_export import bring_in


async def import_sheet(party, sheet):
    preview = await party.run("commissioner import", party.boss, file=("old.csv", sheet.encode()))
    label = next(c["label"] for c in controls(preview) if c.get("label", "").startswith("Import"))
    await party.tap(preview, label, party.boss)


async def test_newcomers_are_marked_once_and_have_no_place(party):
    await log_many(party, 3)
    shown = await board(party)
    assert shown.count("Not ranked until they have played 5 games") == 1
    assert "🥇" not in shown
    assert "not ranked until after 2 more games" in text_of(await party.run("stats"))
    await log_many(party, 2, "Gus, Hal")
    rows = (await board(party)).splitlines()[1:4]
    assert [row.split("**")[0] for row in rows[:2]] == ["`=1` Cy ", "`=1` Dee "]
    assert "Not ranked" in rows[2]


async def test_equal_partners_share_a_crown_that_agrees_with_the_board(party):
    await new_season(party, "Spring")
    await log_many(party, 5)
    await log_many(party, 4, "Gus", "Ann")
    await log_many(party, 4, "Gus", "Bo")
    await log_many(party, 4, "Ida, Jo", "Kit, Lu")
    first = re.findall(r"🥇 (\w+)", await board(party))
    assert f"👑 {' and '.join(first)}\n" in text_of(await new_season(party, "Summer"))
    await log_many(party, 5, "Ida, Jo", "Kit, Lu")
    assert "👑 Ida and Jo" in text_of(await new_season(party, "Fall"))
    await party.restart()
    assert await champions(party) == {"Spring": first, "Summer": ["Ida", "Jo"]}
    assert "Champion of **Summer**" in text_of(await party.run("stats", player="Jo"))
    assert "Champion" not in text_of(await party.run("stats", player="Kit"))
    summer = await party.pick(await party.run("leaderboard"), "Season", "Summer")
    assert "👑 Champions: **Ida and Jo**\n🥇 Ida" in text_of(summer)


async def test_a_title_outlasts_older_games_but_follows_its_own_seasons_results(party):
    await new_season(party, "Spring")
    await log_many(party, 5)
    last = (await party.game())["id"]
    await new_season(party, "Summer")
    await log_many(party, 4, "Bo", "Gus", when="2025-06-13", by=party.boss)
    assert (await champions(party))["Spring"] == ["Ann", "Bo"]
    assert "first when the season closed" in await board(party, season="Spring")
    await party.run("game void", party.boss, game=last)
    assert "Spring" not in await champions(party)


async def test_an_old_undo_does_not_take_back_a_later_season_of_the_same_name(party):
    old = await new_season(party, "Spring")
    (undo,) = controls(old)
    await party.tap(old, "Undo", party.boss)
    again = await new_season(party, "Spring")
    assert controls(again)[0]["custom_id"] != undo["custom_id"]
    assert "took back" in text_of(await party.tap(again, "Undo", party.boss))


async def test_a_best_partner_has_won_and_a_nemesis_has_beaten_you(party):
    await log_many(party, 1)
    assert "Best partner" not in text_of(await party.run("stats"))
    await log_many(party, 5)
    await log_many(party, 1, "Cy, Dee", "Ann, Bo")
    winner, loser = [text_of(await party.run("stats", player=p)) for p in ("Ann", "Cy")]
    assert "Best partner: **Bo** (6W 1L" in winner
    assert "Nemesis" not in winner
    assert "Nemesis: **Ann** (1W 6L" in loser
    assert "Best partner" not in loser


async def test_last_years_sheet_shows_on_the_leaderboard_of_a_new_season(party):
    await new_season(party, "Spring")
    await import_sheet(party, "date,winners,losers,score\n2025-06-13,Gus & Hal,Ida & Jo,7-3\n")
    shown = await board(party)
    assert "All-time" in shown
    assert "Gus" in shown


async def test_the_export_marks_undated_games(party):
    await import_sheet(party, "winners,losers,score\nGus & Hal,Ida & Jo,7-3\n")
    await log_many(party, 1)
    assert [game["dated"] for game in await party.games()] == [False, True]


async def test_the_export_has_each_rating_before_and_its_change(party):
    await log_many(party, 2)
    await log_many(party, 1, "Cy, Ann", "Bo, Gus")
    await party.start()
    *finished, live = await party.games()
    ratings = {}
    for game in finished:
        for side, team in enumerate(game["teams"]):
            for player in team:
                assert player["rating_before"] == ratings.get(player["name"], 1500)
                assert (player["rating_change"] > 0) == (side == game["winner"])
                ratings[player["name"]] = player["rating_before"] + player["rating_change"]
    assert ratings == await party.ratings()
    assert {p["rating_change"] for team in live["teams"] for p in team} == {None}


async def test_the_sinks_board_has_the_signed_table(party):
    await party.start()
    for player, defender in (("Ann", "Cy"), ("Ann", "Dee"), ("Dee", "Bo")):
        await party.wait(30)
        await party.run("play", what="sink", player=player, defender=defender)
    await party.run("game score", score="7-3")
    shown = (await party.run("leaderboard", by="sinks")).response
    (table,) = shown.attachments
    assert table.description.endswith("3 sinks. Ann: 2 signatures. Dee: 1 signature.")
    await party.pick(shown, "Rank by", "Wins")
    assert not shown.attachments
    await party.pick(shown, "Rank by", "Sinks")
    assert len(shown.attachments) == 1


async def test_stats_account_for_the_whole_rating(party):
    await log_many(party, 2, score="7-1")
    stats = text_of(await party.run("stats", player="Cy"))
    assert "Rating **1469**" in stats
    assert "1500 to start, −32 for 0W 2L, +8 for hard matchups, −7 for score margins" in stats


async def test_the_export_has_the_time_zone_and_the_links_but_not_their_secrets(party):
    await party.run("commissioner timezone", party.boss, zone="Australia/Sydney")
    now, here = party.env.now(), party.channel.id
    async with party.as_the_bot(), party.bot.services.database.transaction() as tx:
        for secret, guild in (("hush", party.guild.id), ("theirs", 1)):
            link = links.Link(secret, guild, here, here, None, None, False, now, now)
            await links.save(tx, link)
    (server,) = (await party.export())["servers"]
    assert server["time_zone"] == "Australia/Sydney"
    assert "hush" not in str(server)
    assert [link["channel_id"] for link in server["links"]] == [str(here)]


async def test_a_newcomer_takes_no_medal_for_wins_or_a_streak(party):
    await party.log("Gus", "Hal")
    for by in ("wins", "streak"):
        assert "` 1` Gus" in text_of(await party.run("leaderboard", by=by))


async def test_the_board_says_why_a_worse_record_is_ahead(party):
    await log_many(party, 6)
    await new_season(party, "Spring")
    for winners, losers in [("Ann, Bo", "Cy, Dee")] * 2 + [("Cy, Dee", "Ann, Bo")] * 3:
        await party.wait(600)
        await party.log(winners, losers)
    board = text_of(await party.run("leaderboard"))
    assert "Cy has the better record, but Ann began the season rated higher." in board
    assert "better record" not in text_of(await party.run("leaderboard", season="All-time"))


async def test_the_players_of_an_old_game_dont_pass_for_tonights(party):
    await party.log("Gus", "Hal")
    await party.wait(60)
    await party.log("Zed", "Al", when="3 days ago")
    names = " ".join(choice["name"] for choice in await party.suggest("game start", "team_a"))
    assert names.index("Gus") < names.index("Zed")


async def test_a_game_dated_after_a_seasons_close_has_no_say_in_its_crown(party):
    await bring_in(party, b"date,winner,loser" + b"\n2026-06-01,Gus,Hal" * 9)
    for _ in range(5):
        await party.wait(600)
        await party.log("Ida", "Jo")
    assert "👑 Ida" in text_of(await new_season(party, "Spring"))
    board = text_of(await party.run("leaderboard", season="Preseason"))
    assert "Champion: **Ida**" in board
    assert "🥇 Ida" in board

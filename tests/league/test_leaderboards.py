"""Ties and medals, pairs, the picture, and a leaderboard that is kept updated."""

import re

import pytest

from benchmarks.simulated_league import simulate
from bot.league import leaderboard_pages as leaderboards
from bot.league.logic.ranking import Ranked
from bot.league.logic.replay import League
from tests.harness import Party, labels, refusal, text_of
from tests.league.support import board, log_many, new_season
from tests.sheets.test_import_export import bring_in


async def kept_board(party, **options):
    message = (await party.run("leaderboard", where=party.general, **options)).response
    await party.tap(message, "Keep updated")
    return message


async def test_a_losing_pair_takes_no_medal(party):
    await log_many(party, 1)
    await log_many(party, 1, "Gus, Hal", "Ann, Bo")
    await log_many(party, 1, "Ida, Jo", "Ann, Bo")
    shown = await board(party, by="pairs")
    assert "` 1` Ann & Bo **33%**" in shown
    assert "A medal takes a winning record." in shown


@pytest.mark.parametrize(
    ("by", "reason"),
    [("wins", "fewer losses"), ("win-rate", "more games"), ("pairs", "more games")],
)
async def test_a_broken_tie_says_what_broke_it(party, by, reason):
    await log_many(party, 5)
    assert "A tie" not in await board(party, by=by)
    await log_many(party, 6, "Gus, Hal", "Ida, Jo")
    assert f"A tie goes to {reason}." in await board(party, by=by)


def test_the_pairs_board_pages_through_the_same_order_as_a_full_sort():
    league, hidden = League([], {}, frozenset([0])), 0
    league.extend(simulate(14, 300)[1])
    records = {}
    for result in league.results:
        for team in result.teams:
            if hidden not in team:
                records.setdefault(tuple(sorted(team)), []).append(team == result.winners)
    merits = {
        pair: (len(won) >= 3, round(100 * (sum(won) / len(won))), len(won))
        for pair, won in records.items()
    }
    ranked = Ranked("pairs", league.all_time, {})
    rows = [row for start in range(0, ranked.size, 7) for row in ranked.rows(start, 7)]
    assert sorted(row.players for row in rows) == sorted(merits)
    assert [merits[row.players] for row in rows] == sorted(merits.values(), reverse=True)
    for row in filter(lambda row: row.place, rows):
        assert row.place == 1 + sum(merit > merits[row.players] for merit in merits.values())


async def test_stats_and_versus_take_a_pair(party):
    await log_many(party, 3, "Dave, Sully", "Ann, Bo")
    await log_many(party, 1, "Ann, Cy", "Sully, Dave")
    await log_many(party, 1, "Dave, Cy", "Ann, Bo")
    stats = text_of(await party.run("stats", player="Dave & Sully"))
    assert "All-time **3W 1L** (75%)" in stats
    assert "#1 among pairs" in stats
    assert "Nemesis: **Dave & Sully**" in text_of(await party.run("stats", player="me and Bo"))
    assert "as partners yet" in refusal(await party.run("stats", player="Dave & Ann"))
    assert "one pair" in refusal(await party.run("stats", player="Dave, Ann, Bo"))
    versus = await party.run("versus", player="Dave & Sully", other="Ann & Bo")
    assert "Dave & Sully 3–0 Ann & Bo" in text_of(versus)


async def test_picture_gives_the_board_as_an_image(party):
    await log_many(party, 5)
    reply = await party.tap(await party.run("leaderboard", by="wins"), "Picture")
    (picture,) = reply.followups[-1].attachments
    assert (await picture.read()).startswith(b"\x89PNG")
    assert picture.description.startswith("Wins: All-time · 5 games. =1 Ann: 5W 0L.")


async def test_a_kept_board_follows_everything_without_a_post(party):
    kept = await kept_board(party)
    posts = len(party.messages(party.general))
    await log_many(party, 1, "Gus", "Hal")
    assert "Gus **1516**" in text_of(kept)
    await party.restart()
    await bring_in(party, b"date,winner,loser\n2025-06-01,Ida,Jo")
    assert "Ida **1516**" in text_of(kept)
    await party.run("commissioner merge", party.boss, player="Gus", into=party.eve.mention)
    assert "Eve **1516**" in text_of(kept)
    await party.run("game void", party.boss, game=1)
    assert "Eve" not in text_of(kept)
    await new_season(party, "Spring")
    assert "Rating · Spring" in text_of(kept)
    assert len(party.messages(party.general)) == posts


async def test_a_kept_board_follows_each_undoing_and_an_erasure(party):
    kept = await kept_board(party)
    await party.log("Gus", "Hal")
    await bring_in(party, b"date,winner,loser\n2025-06-01,Ida,Jo")
    await party.run("commissioner unimport", party.boss)
    assert "Ida" not in text_of(kept)
    merged = await party.run("commissioner merge", party.boss, player="Gus", into=party.eve.mention)
    await party.tap(merged, "Undo", party.boss)
    assert "Gus **1516**" in text_of(kept)
    await party.run("player rename", guest="Gus", name="Angus")
    assert "Angus **1516**" in text_of(kept)
    await party.tap(
        await party.run("player erase", party.boss, player="Angus"), "Erase", party.boss
    )
    assert "1516" not in text_of(kept)


async def test_a_kept_board_is_nobodys_and_browsing_leaves_it_alone(party):
    await log_many(party, 1)
    kept = await kept_board(party)
    before = text_of(kept)
    assert "← you" not in before
    copy = await party.tap(kept, "More")
    assert "← you" in refusal(copy)
    await party.pick(copy, "Rank by", "Wins")
    assert "Keep updated" not in labels(copy)
    await Party(party.env, party.path, "Lawn").log("Gus", "Hal")
    assert text_of(kept) == before
    await party.tap(kept, "Stop updating")
    await log_many(party, 1)
    assert "1 game" in text_of(kept)


async def test_deleting_a_kept_board_is_the_end_of_it(party):
    kept = await kept_board(party)
    async with party.as_the_bot():
        await party.bot.get_channel(party.general.id).get_partial_message(kept.id).delete()
    posts = len(party.messages(party.general))
    await log_many(party, 1)
    assert (await party.export())["servers"][0]["kept_leaderboards"] == []
    assert len(party.messages(party.general)) == posts


async def test_the_oldest_kept_board_makes_room_and_says_so(party, monkeypatch):
    monkeypatch.setattr(leaderboards, "MAX_KEPT_BOARDS", 1)
    first, second = await kept_board(party), await kept_board(party, by="wins")
    assert "Kept updated" not in text_of(first)
    assert "Kept updated" in text_of(second)


async def test_a_live_games_odds_and_stakes_agree(party):
    await log_many(party, 5)
    shown = await party.tap(await party.tap(await party.start(), "More"), "Stakes")
    told = text_of(shown)
    assert re.search(r"Ann & Bo: [6-9]\d% to win", told)
    win, loss = re.search(r"Ann: \+(\d+) for a win, −(\d+) for a loss", told).groups()
    assert int(win) < int(loss)

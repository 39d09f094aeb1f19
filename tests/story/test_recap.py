import re
from datetime import UTC, date, datetime

from bot.game.result import Result
from bot.story.logic.nights import nights
from tests.harness import refusal, text_of
from tests.story.support import HOUR, back_room, come_back, log_games, told


def alt(recap):
    (picture,) = recap.response.attachments
    return picture.description


async def test_a_few_sentences_lead_and_the_games_are_a_tap_away(party):
    await party.wait(20 * HOUR)
    await log_games(party, "Ann, Bo > Cy, Dee", "Ann, Bo > Gus, Hal")
    recap = await party.run("recap")
    assert text_of(recap).splitlines() == [
        "⭐ Best of the night: Ann and Bo, 2W 0L.",
        "🥊 Ann & Bo left with the belt.",
        "-# Thursday 1 January 2026 · 2 games",
    ]
    assert not recap.response.embeds
    assert "Dee: −16 (0–1)" in alt(recap)
    assert "Ann & Bo beat Cy & Dee 7–3" in refusal(await party.tap(recap, "Games", party.eve))


async def test_one_game_makes_nobody_the_best(party, cards):
    await party.log("Gus", "Hal")
    assert "Best" not in text_of(await party.run("recap"))


async def test_forfeits_and_games_for_fun_are_not_counted(party, cards, no_brackets_drawn):
    await log_games(party, "Gus > Hal", "Ida > Jo")
    await party.run("game fix", party.boss, game=2, rated=False)
    cup = await party.run("tournament create", name="Cup", teams="Ann & Bo, Cy & Dee, Kit & Lu")
    await party.tap(cup, "Start")
    await party.run("tournament forfeit", match=1, team="Cy")
    assert len(await party.games()) == 3
    assert text_of(await party.run("recap")).endswith("· 1 game")
    assert [row.name for row in cards[-1].rows] == ["Gus", "Hal"]


async def test_a_private_channels_plays_stay_out_of_a_recap_elsewhere(party, cards):
    where = back_room(party)
    await come_back(party, where)
    assert "came back" in text_of(await party.run("recap", where=where))
    assert told(cards[-1]) == {
        "The belt": "Ann & Bo",
        "Best comeback": "Ann & Bo, from 0–4 down",
        "Most sinks": "Ann, with 1",
        "Most fives": "Cy, with 1",
    }
    assert "came back" not in text_of(await party.run("recap"))
    assert told(cards[-1]) == {"The belt": "Ann & Bo"}
    assert len(cards[-1].rows) == 4


async def test_a_date_has_all_its_games(party):
    await party.wait(20 * HOUR)
    await party.log("Gus", "Hal")
    await party.wait(48 * HOUR)
    await party.log("Ida", "Jo", when="2026-01-01")
    await party.log("Kit", "Lu", when="2026-01-01 6am")
    assert "1 January 2026 · 3 games" in text_of(await party.run("recap", when="2026-01-01"))


async def test_three_and_none_is_ahead_of_four_and_four(party):
    for winner, loser, count in (("Gus", "Hal", 4), ("Hal", "Gus", 4), ("Ida", "Jo", 3)):
        for _ in range(count):
            await party.wait(60)
            await party.log(winner, loser)
    records = re.findall(r"\((\d–\d)\)", alt(await party.run("recap")))
    assert records == ["3–0", "4–4", "4–4", "0–3"]


async def test_a_night_is_dated_in_the_servers_time_zone(party):
    await party.run("commissioner timezone", party.boss, zone="America/Los_Angeles")
    await party.wait((3 * 24 + 6) * HOUR)  # 06:00 on Sunday in UTC
    await party.log("Gus", "Hal")
    for when in ({}, {"when": "2026-01-03"}, {"when": "tonight"}):
        assert "Saturday 3 January" in text_of(await party.run("recap", **when))
    assert "3 Jan 2026" in alt(await party.run("stats", player="Gus"))


async def test_sydneys_today_is_not_in_the_future(party):
    await party.run("commissioner timezone", party.boss, zone="Australia/Sydney")
    await party.wait(22 * HOUR)  # 09:00 on 2 January there
    await party.log("Gus", "Hal")
    assert "Friday 2 January" in text_of(await party.run("recap", when="2026-01-02"))


async def test_a_game_dated_in_the_future_is_not_the_latest_night(party):
    await party.wait(20 * HOUR)
    await party.log("Gus", "Hal")
    party.env.backend.advance_clock(100 * 24 * HOUR)
    await party.log("Ida", "Jo")
    party.env.backend.advance_clock(-99 * 24 * HOUR)
    assert "1 January 2026" in text_of(await party.run("recap"))


def test_a_run_of_games_stays_whole_past_dawn():
    hours = [(1, 23), (2, 3), (2, 7), (2, 20)]
    results = [
        Result(0, ((1,), (2,)), 0, None, datetime(2026, 1, day, hour, tzinfo=UTC))
        for day, hour in hours
    ]
    assert nights(results, UTC) == {date(2026, 1, 1): results[:3], date(2026, 1, 2): results[3:]}


async def test_a_tournaments_champions_head_that_nights_recap_and_keep_the_title(party):
    await party.wait(20 * HOUR)
    await party.run("tournament create", name="Cup", teams="Ann & Bo, Cy & Dee, Gus & Hal")
    await party.run("tournament start")
    await party.run("tournament result", match=1, winner="Cy", score="7-3")
    assert "Cup" not in text_of(await party.run("recap"))
    await party.run("tournament result", match=2, winner="Cy", score="7-3")
    recap = await party.run("recap")
    assert "Champions of Cup: Cy & Dee" in text_of(recap)
    assert "Best of the night" in alt(recap)
    assert "🏆 Won **Cup**" in text_of(await party.run("stats", player="Dee"))
    assert "Cup" not in text_of(await party.run("stats", player="Ann"))

    await party.run("game fix", game=2, winners="Ann")
    assert "🏆 Won **Cup**" in text_of(await party.run("stats", player="Ann"))
    party.env.backend.advance_clock(48 * HOUR)
    await party.log("Gus", "Hal")
    assert "Cup" not in text_of(await party.run("recap"))

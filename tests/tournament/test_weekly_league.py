"""A weekly league, and the events that run beside it."""

from datetime import UTC, datetime
from unittest.mock import AsyncMock, patch

import pytest

from bot.tournament.announcements import Announcements
from tests.harness import labels, refusal, set_host_clock, text_of
from tests.tournament.steps import FOUR, begin, bracket, exported, ids, manage, match, pinged

pytestmark = pytest.mark.usefixtures("no_brackets_drawn")

SIX = f"{FOUR}, Kit & Lu, Max & Ned"
PLAYERS = [team.split(" & ") for team in SIX.split(", ")]
WEEK = 7 * 86400


def weeks_posted(party):
    headings = (text_of(m).partition("### League: ")[2].split("\n")[0] for m in party.messages())
    return [heading for heading in headings if heading]


async def wait_until(party, moment):
    await party.wait((moment - party.env.now()).total_seconds())


async def test_a_six_week_league_with_playoffs(party):
    await party.run("commissioner timezone", party.boss, zone="America/Los_Angeles")
    await begin(party, SIX, "League", weeks=6, advance=4)
    for week in range(1, 7):
        if week > 1:
            # The draw was on a Wednesday evening there, though it was Thursday in Greenwich.
            nine = datetime(2025, 12, 31, 17, tzinfo=UTC).timestamp() + (week - 1) * WEEK
            await wait_until(party, datetime.fromtimestamp(nine - 120, UTC))
            assert len(weeks_posted(party)) == week - 1
            if week == 3:
                await party.restart()
            await party.wait(240)
        if week == 4:
            await party.restart()
        assert weeks_posted(party) == [f"week {n} of 6" for n in range(1, week + 1)]

        fixtures = (await exported(party, "League"))["bracket"]
        for fixture in (m for m in fixtures if m["round"] == f"Week {week}"):
            better, worse = (", ".join(PLAYERS[seed]) for seed in sorted(fixture["teams"]))
            assert f"`{fixture['match']}`" in text_of(party.last(f"week {week} of 6"))
            if week % 3 == 0:
                await party.run("tournament result", match=fixture["match"], winner=better)
                continue
            if week % 3 == 1:
                await party.log(better, worse)
            else:
                await party.run("game start", team_a=worse, team_b=better)
                await party.run("game score", score="4-7")
            await party.tap(party.last(f"match {fixture['match']} of"), "Count it for League")

    assert weeks_posted(party)[6:] == ["playoffs"]
    assert "Ann & Bo v Ida & Jo" in text_of(party.last("playoffs"))
    for number, winner in [(16, "Ann"), (17, "Gus"), (18, "Gus")]:
        await party.run("tournament result", match=number, winner=winner)
    await party.wait(WEEK)
    assert "👑 Gus & Hal" in text_of(party.last("👑"))
    assert len(weeks_posted(party)) == 7
    assert len(await party.games()) == 18
    assert pinged(party, "League: playoffs") == [ids(party.ann, party.bo, party.cy, party.dee)]


async def test_weeks_that_passed_while_the_bot_was_off_come_in_one_post(party):
    await begin(party, FOUR, "League", weeks=3)
    await party.bot.close()
    await party.wait(2 * WEEK + 86400)
    await party.restart()
    assert weeks_posted(party) == ["week 1 of 3", "week 3 of 3"]
    late = text_of(party.last("week 3 of 3")).partition("Still to play")[2]
    assert all(f"`{number}`" in late for number in (1, 2, 3, 4))


async def test_a_counted_game_can_be_let_go_and_is_never_counted_twice(party):
    await begin(party, FOUR, "League", weeks=6)
    await party.log("Ida, Jo", "Bo, Ann", "7-5")
    offer = party.last("Was game")
    assert "organizer" in refusal(await party.tap(offer, "Count it for League", party.eve))
    await party.tap(offer, "Count it for League", party.bo)
    assert (await match(party, 1, "League"))["winner"] == 3
    await party.tap(offer, "Undo", party.bo)
    assert (await match(party, 1, "League"))["status"] == "ready"
    typed = await party.run("tournament result", match=1, winner="Ida", score="7-5")
    await party.tap(typed, "Same game")
    assert [game["status"] for game in await party.games()] == ["finished"]
    await party.run("game fix", game=1, winners="Ann, Bo")
    assert (await match(party, 1, "League"))["winner"] == 0


async def test_only_a_game_between_the_very_teams_since_the_draw_is_offered(party):
    await party.wait(WEEK)
    await begin(party, FOUR, "League", weeks=3)
    await party.log("Ann, Cy", "Ida, Jo")
    await party.log("Ann", "Ida")
    await party.log("Ann, Bo", "Ida, Jo", when="2026-01-02")
    assert not any("Was game" in text_of(message) for message in party.messages())


async def test_a_late_team_meets_everyone_and_moves_no_number(party):
    await begin(party, FOUR, "League", weeks=3, advance=2)
    before = (await exported(party, "League"))["bracket"]
    await party.wait(WEEK + 86400)
    assert "organizer" in refusal(await party.run("tournament add", party.eve, teams="me & Kit"))
    assert "both of its" in refusal(await party.run("tournament add", teams="Kit"))
    await party.run("tournament add", teams="Latecomers: Kit & Lu")
    after = (await exported(party, "League"))["bracket"]
    added = [m for m in after if m not in before]
    assert len(after) == len(before) + 4
    assert sorted(m["teams"][0] for m in added) == [0, 1, 2, 3]
    assert {m["round"] for m in added} == {"Week 2", "Week 3"}
    await party.run("tournament remove", players="Latecomers")
    assert (await exported(party, "League"))["bracket"] == before


async def test_a_command_means_the_channels_event_and_asks_when_there_are_two(party):
    porch, yard = (party.guild.create_text_channel(name) for name in ("porch", "yard"))
    await begin(party, FOUR, "League", weeks=3)
    assert "**League**" in await bracket(party, where=yard)
    await begin(party, FOUR, "Cup", porch)
    await party.run("tournament result", where=porch, match=1, winner="Ida")
    await party.run("tournament result", match=1, winner="Ann")
    assert [(await match(party, 1, name))["winner"] for name in ("League", "Cup")] == [0, 3]

    asked = await party.run("tournament result", where=yard, match=2, winner="Gus")
    assert "Which" in refusal(asked)
    assert labels(asked) == ["League", "Cup"]
    await party.restart()
    await party.tap(asked, "Cup")
    assert [(await match(party, 2, name))["winner"] for name in ("League", "Cup")] == [None, 2]
    for choice in await party.suggest("tournament show", "event"):
        assert f"**{choice['name'].split()[0]}**" in await bracket(party, event=choice["value"])


async def test_a_cup_that_has_just_ended_is_not_mistaken_for_the_league(party):
    await begin(party, FOUR, "League", weeks=3)
    await party.run("tournament create", teams="Ann, Bo, Cy", team_size=1)
    await party.run("tournament start")
    for number, winner in [(1, "Bo"), (2, "Ann")]:
        await party.run("tournament result", match=number, winner=winner, event="tournament")
    assert labels(await party.run("tournament undo", match=2)) == ["League", "Tournament"]
    await party.wait(7 * 3600)
    assert "**League**" in await bracket(party)


async def test_a_cancellation_names_who_and_is_asked_about_one_event(party):
    card = await begin(party, FOUR, "League", weeks=3)
    await party.run("tournament result", match=1, winner="Ann")
    await party.run("tournament create", party.bo, name="Cup")
    await party.tap(await party.run("tournament cancel", party.boss), "League", party.boss)
    asked = await party.run("tournament cancel", party.boss, event="League")
    await party.tap(asked, "Call it off", party.boss)
    notice = party.last("Boss called off League")
    assert "Boss called off" in text_of(card)
    assert "cancelled by Boss" in refusal(await party.run("tournament show", event="League"))
    assert "commissioner" in refusal(await party.tap(notice, "Undo"))
    await party.wait(WEEK + 86400)
    assert len(weeks_posted(party)) == 1
    await party.run("tournament restore", party.boss)
    assert (await match(party, 1, "League"))["winner"] == 0
    assert len(weeks_posted(party)) == 2
    assert "isn't cancelled" in refusal(await party.tap(notice, "Undo", party.boss))


async def test_a_week_that_was_posted_just_before_a_crash_is_not_posted_again(party):
    await begin(party, FOUR, "League", weeks=3)
    with patch.object(Announcements, "note_posted", AsyncMock()):
        await party.wait(WEEK + 86400)
    await party.bo.send(party.channel, "see you all tonight")
    await party.restart()
    await party.wait(WEEK)
    assert weeks_posted(party) == ["week 1 of 3", "week 2 of 3", "week 3 of 3"]


async def test_a_week_names_the_teams_that_are_off(party):
    await begin(party, "Ann & Bo, Cy & Dee, Gus & Hal", "League", weeks=3)
    assert "Off this week: Ann & Bo*" in text_of(party.last("week 1 of 3"))


async def test_a_skipped_week_puts_the_rest_back_and_can_be_undone(party):
    card = await begin(party, FOUR, "League", weeks=3)
    menu = await manage(party, card, "Weeks", "Week 2: Thu Jan 8", by=party.bo)
    assert "organizer" in refusal(await party.tap(menu, "Skip a week", party.bo))
    await manage(party, card, "Weeks", "Week 2: Thu Jan 8", "Skip a week")
    await party.tap(party.last("moved week 2"), "Undo")
    await manage(party, card, "Weeks", "Week 2: Thu Jan 8", "Skip a week")
    await party.restart()
    for posted in (1, 2, 3):
        await party.wait(WEEK + 86400)
        assert len(weeks_posted(party)) == posted
    assert "can't begin on that day" in refusal(await party.tap(party.last("Jan 15"), "Undo"))


async def test_one_week_moves_to_another_day_and_leaves_the_rest(party):
    card = await begin(party, FOUR, "League", weeks=3)
    await manage(party, card, "Weeks", "Week 2: Thu Jan 8", "Mon Jan 5")
    for day, hour, posted in [(5, 8, 1), (5, 10, 2), (15, 8, 2), (15, 10, 3)]:
        await wait_until(party, datetime(2026, 1, day, hour, tzinfo=UTC))
        assert len(weeks_posted(party)) == posted


@pytest.mark.parametrize(
    ("command", "options"), [("show", {}), ("result", {"match": 1, "winner": "Ann"})]
)
async def test_a_league_whose_channel_is_deleted_moves_to_where_it_is_next_used(
    party, command, options
):
    old, elsewhere = (party.guild.create_text_channel(name) for name in ("old", "elsewhere"))
    await begin(party, FOUR, "League", old, weeks=3)
    await party.run("tournament show", where=elsewhere)
    party.env.backend.delete_channel(old.id)
    await party.run("game log", where=elsewhere, winners="Kit", losers="Lu", score="7-1")
    await party.run(f"tournament {command}", **options)
    await party.wait(WEEK + 86400)
    assert weeks_posted(party) == ["week 2 of 3"]


async def test_a_deleted_thread_begins_no_week_by_the_hosts_clock(party, monkeypatch):
    await begin(party, FOUR, "League", weeks=3)
    await begin(party, "Kit, Lu, Max, Ned", where=party.general, team_size=1, tables=2)
    set_host_clock(monkeypatch, WEEK + 86400)
    await party.run("help")
    party.env.backend.delete_channel(party.general.threads[0].id)
    await party.wait(5)
    assert weeks_posted(party) == ["week 1 of 3"]

"""A tournament calls its own matches."""

from collections import Counter
from dataclasses import replace
from unittest.mock import AsyncMock, patch

import discord
import pytest
from simcord.backend.errors import BackendError

from bot.core.actions import read_arguments
from bot.core.request import Request
from bot.tournament.announcements import Announcements
from bot.tournament.prompts import at_free_table
from cogs.tournament.announcer import Announcer
from tests.harness import refusal, text_of
from tests.ops.support import intercepting
from tests.tournament.steps import begin, calls, exported, ids, match, pairs, pinged, plays

pytestmark = pytest.mark.usefixtures("no_brackets_drawn")


async def play(party, number, score="7-3"):
    card, where = calls(party)[number]
    await party.tap(card, plays(card)[0])
    await party.wait(60)
    await party.run("game score", where=where, score=score)


async def test_sixteen_teams_through_four_pools_and_double_elimination_on_two_tables(party):
    members = [party.member(f"Player {number:02}") for number in range(32)]
    teams = ", ".join(
        f"Team {seed}: {members[2 * seed].mention} & {members[2 * seed + 1].mention}"
        for seed in range(16)
    )
    options = {"format": "double-elimination", "pools": 4, "tables": 2, "final_target": 11}
    sheet = await party.run("tournament create", name="Cup", teams=teams, **options)
    assert "16 teams will play **38 or 39 matches** on 2 tables" in text_of(sheet)
    await party.tap(sheet, "Start")

    played, last_teams = [], set()
    while called := calls(party):
        matches = {m["match"]: m for m in (await exported(party))["bracket"]}
        at_tables = [team for number in called for team in matches[number]["teams"]]
        assert len(called) <= 2
        assert len(set(at_tables)) == len(at_tables)
        if len(played) < 16:
            assert len(called) == 2
            assert last_teams.isdisjoint(at_tables)
        number = min(called, key=lambda number: called[number][0].id)
        first, second = matches[number]["teams"]
        last_teams = {first, second}
        # The better seed wins, but for the first final.
        first_wins, target = (first < second) != (number == 38), 11 if number >= 38 else 7
        await play(party, number, f"{target}-2" if first_wins else f"2-{target}")
        played.append(number)

        if len(played) == 5:
            before = set(calls(party))
            await party.restart()
            assert set(calls(party)) == before
        if len(played) == 9:
            asked = await party.run("tournament remove", players="Team 15")
            await party.tap(asked, "Withdraw")
        if len(played) == 14:
            assert (await match(party, 2))["teams"] == [7, 8]
            await party.run("tournament result", match=2, winner="Team 8")
        if len(played) == 30:
            blocked = await party.run("tournament result", match=2, winner="Team 7")
            assert "already depends on match 2" in refusal(blocked)

    cup = await exported(party)
    knockout = [m for m in cup["bracket"] if m["match"] > 24]
    losses = Counter(team for m in knockout for team in m["teams"] if team != m["winner"])
    assert losses == {0: 1, 1: 2, 2: 2, 3: 2, 4: 2, 5: 2, 6: 2, 8: 2}
    pool_of = {team: m["round"] for m in cup["bracket"][:24] for team in m["teams"]}
    assert all(pool_of[m["teams"][0]] != pool_of[m["teams"][1]] for m in knockout[:4])
    assert [m["forfeited_by"] for m in cup["bracket"] if m["status"] != "played"] == [[15]] * 2
    assert cup["champion"] == 0
    assert "👑 Team 0\nPlayer 00 & Player 01" in text_of(party.last("👑"))
    for number in played:
        seeds = (await match(party, number))["teams"]
        four = ids(*(members[2 * seed + side] for seed in seeds for side in (0, 1)))
        assert pinged(party, f"Cup, match {number} at") == [four]
    assert len(party.channel.threads) == 1


async def test_a_call_becomes_the_board_and_the_next_follows(party):
    await begin(party)
    card, _ = calls(party)[1]
    assert pinged(party, "you're up") == [ids(party.ann, party.bo)]
    await party.tap(card, "Play match 1", party.bo)
    assert party.board().id == card.id
    assert not calls(party)
    await party.run("game score", score="7-1")
    assert pinged(party, "you're up")[1:] == [ids(party.cy, party.dee)]
    await party.run("undo")
    await party.run("game score", score="7-2")
    assert list(calls(party)) == [2]
    assert len(pinged(party, "you're up")) == 2


async def test_each_game_of_a_series_has_a_card_and_only_the_first_pings(party):
    await begin(party, best_of=3)
    await play(party, 1)
    assert plays(calls(party)[1][0]) == ["Play match 1, game 2"]
    await play(party, 1, "3-7")
    await play(party, 1)
    assert pinged(party, "**Cup, match 1") == [ids(party.ann, party.bo), [], []]
    assert list(calls(party)) == [2]
    assert (await match(party, 1))["winner"] == 0


async def test_a_team_that_is_not_here_is_called_again_later(party):
    await begin(party)
    card, _ = calls(party)[1]
    assert "organizer" in refusal(await party.tap(card, "Not here", party.eve))
    await party.tap(card, "Not here", party.cy)
    assert list(calls(party)) == [2]
    assert "Cy put off match 1" in text_of(card)
    await play(party, 2)
    assert "No other match" in refusal(await party.tap(calls(party)[1][0], "Not here"))
    assert list(calls(party)) == [1]


async def test_nobody_at_another_table_is_called_or_seated(party):
    porch = party.guild.create_text_channel("porch")
    await party.run("game start", where=porch, team_a="Ann", team_b="Cy")
    await begin(party)
    assert not calls(party)
    assert "another table" in refusal(await party.run("tournament play", match=1))
    await party.run("game score", where=porch, score="7-0")
    assert list(calls(party)) == [1]


async def test_two_tournaments_never_call_one_player_at_once(party):
    await begin(party, "Gus, Ann, Bo", team_size=1)
    await begin(party, "Hal, Ann, Cy", "Plate", team_size=1)
    assert len(pinged(party, "you're up")) == 1
    await party.run("tournament result", match=1, winner="Bo", event="Cup")
    assert pinged(party, "Plate, match 1") == [ids(party.ann, party.cy)]


async def test_a_call_is_taken_down_when_its_teams_change(party):
    await begin(party, "Ann & Bo, Cy & Dee, Gus & Hal")
    await party.run("tournament result", match=1, winner="Cy")
    old, _ = calls(party)[2]
    await party.run("tournament result", match=1, winner="Gus")
    assert "is over" in text_of(old)
    assert "Ann & Bo v Gus & Hal" in text_of(calls(party)[2][0])


async def test_tables_can_be_added_and_taken_away(party):
    await begin(party, pairs(8), tables=0)
    assert not calls(party)
    await party.run("tournament edit", tables=3)
    assert len({where.id for _, where in calls(party).values()}) == 3
    await party.run("tournament edit", tables=1)
    assert list(calls(party)) == [1]
    await party.tap(await party.run("tournament cancel"), "Call it off")
    assert not calls(party)


@pytest.mark.parametrize("while_off", [False, True])
async def test_a_call_to_a_deleted_thread_is_made_again_in_a_new_one(party, while_off):
    await begin(party, pairs(8), tables=2)
    _, old = calls(party)[2]
    if while_off:
        await party.bot.close()
    party.env.backend.delete_channel(old.id)
    await (party.restart() if while_off else party.wait(5))
    assert calls(party)[2][1].id not in (old.id, party.channel.id)


async def test_two_events_in_one_channel_never_share_a_table(party):
    await begin(party, "Ann, Bo, Cy", team_size=1)
    await begin(party, "Dee, Gus, Hal", "Plate", team_size=1)
    [thread] = party.channel.threads
    await party.tap(party.last("Cup, match 1"), "Play match 1")
    refused = await party.run("tournament play", match=1, event="Plate")
    assert "Match 1 of Cup has this table" in refusal(refused)
    await party.tap(party.last("Plate, match 1 at table 2", thread), "Play match 1")
    assert [game["status"] for game in await party.games()] == ["live", "live"]


@pytest.mark.parametrize("tables", [1, 2])
async def test_a_call_that_was_posted_just_before_a_crash_is_not_posted_again(party, tables):
    with patch.object(Announcements, "call_posted", AsyncMock()):
        await begin(party, tables=tables)
    await party.restart()
    assert len(pinged(party, "you're up")) == tables
    first, _ = calls(party)[1]
    await party.run("tournament result", match=1, winner="Ann")
    assert "is over" in text_of(first)


@pytest.mark.parametrize("unnoted", [{"closed_at"}, {"closed_at", "message_id"}])
async def test_a_champion_who_was_posted_just_before_a_crash_is_not_posted_again(party, unnoted):
    await begin(party, "Gus & Hal, Ann & Bo, Cy & Dee")
    await party.run("tournament result", match=1, winner="Ann")
    note = Announcements.note_posted

    async def lossy(self, request, t, **what):
        return (
            replace(t, message_id=None)
            if unnoted & {*what}
            else await note(self, request, t, **what)
        )

    with patch.object(Announcements, "note_posted", lossy):
        await party.run("tournament result", match=2, winner="Ann")
    await party.restart()
    assert len(pinged(party, "👑")) == 1
    assert party.last("matches decided").id == party.last("👑").id
    assert sum("matches decided" in text_of(message) for message in party.messages()) == 1


@pytest.mark.parametrize("tables", [0, 1])
async def test_a_champion_whom_a_crash_kept_back_is_posted_afterwards(party, tables):
    await begin(party, "Gus & Hal, Ann & Bo, Cy & Dee", tables=tables)
    await party.run("tournament result", match=1, winner="Ann")
    with patch.object(Announcer, "_announce", AsyncMock()):
        await party.run("tournament result", match=2, winner="Ann")
    await party.restart()
    assert len(pinged(party, "👑")) == 1


async def test_with_no_threads_every_table_is_called_in_the_channel(party):
    denied = discord.PermissionOverwrite(create_public_threads=False)
    party.channel = party.guild.create_text_channel(
        "plain", overwrites={party.guild.default_role: denied}
    )
    await begin(party, tables=2)
    assert [where.id for _, where in calls(party).values()] == [party.channel.id] * 2


@pytest.mark.parametrize("how", ["wait", "restart"])
async def test_a_call_that_could_not_be_posted_is_posted_later(party, how):
    await begin(party, tables=0)
    party.env.inject_error("POST", "/channels/*/threads", status=500)
    await party.run("tournament edit", tables=2)
    await (party.wait(90) if how == "wait" else party.restart())
    assert list(calls(party)) == [1, 2]
    assert len(pinged(party, "you're up")) == 2


async def test_a_player_sees_their_next_match_in_one_tap(party):
    card = await begin(party, "Ann & Bo, Cy & Dee, Gus & Hal")

    async def next_match(member):
        return refusal(await party.tap(card, "My next match", member))

    assert "Ann & Bo v Winner of 1" in await next_match(party.bo)
    assert "Called to table 1" in await next_match(party.cy)
    assert "aren't on a team" in await next_match(party.eve)
    await party.run("tournament result", match=1, winner="Gus")
    assert "no more matches" in await next_match(party.dee)


async def test_another_front_end_is_offered_the_called_match_and_starts_it(party):
    await begin(party, format="double-elimination")
    services, now = party.bot.services, party.env.now()
    bo = Request(party.guild.id, party.channel.id, None, party.bo.id, "Bo", 2, now)
    async with party.as_the_bot():
        [choice] = at_free_table(await services.tournaments.here(bo), party.channel.id)
        action = services.actions[choice.does.partition(":")[0]]
        await action.run(bo, **read_arguments(action.readers, choice.does))
        assert await services.tournaments.here(bo.about_room(5)) == []
    assert (choice.label, choice.hint) == ("Play match 1", "Ann & Bo v Ida & Jo")
    assert calls(party) == {}
    assert "Cup, match 1" in text_of(party.board())


@pytest.mark.parametrize("freed_by", ["result", "forfeit", "cancel"])
async def test_a_tournament_calls_players_as_soon_as_a_newer_one_lets_them_go(party, freed_by):
    await party.run("tournament create", name="Plate", teams="Hal, Ann, Cy", team_size=1)
    await begin(party, "Gus, Ann, Bo", team_size=1)
    await party.run("tournament start")
    assert not pinged(party, "Plate, match 1")
    options = {"result": {"winner": "Bo"}, "forfeit": {"team": "both"}}.get(freed_by)
    if options:
        await party.run(f"tournament {freed_by}", match=1, event="Cup", **options)
    else:
        await party.tap(await party.run("tournament cancel", event="Cup"), "Call it off")
    assert pinged(party, "Plate, match 1") == [ids(party.ann, party.cy)]


async def test_teams_rest_when_results_are_typed_in_one_instant(party):
    await begin(party, pairs(6), format="round-robin")
    just_played = set()
    for _ in range(12):
        [number] = calls(party)
        first, second = (await match(party, number))["teams"]
        assert just_played.isdisjoint({first, second})
        await party.run("tournament result", match=number, winner=f"Left{first:02}")
        just_played = {first, second}


@pytest.mark.parametrize(("ruling", "called"), [("It stands", 2), ("Void it", 1)])
async def test_a_disputed_match_waits_for_its_ruling(party, ruling, called):
    card = await begin(party, "Gus & Hal, Ann & Bo, Cy & Dee")
    entered = await party.run("tournament result", match=1, winner="Ann", score="7-5")
    await party.tap(entered, "Dispute", party.cy)
    assert not calls(party)
    assert not plays(card)
    assert "Disputed" in text_of(card)
    await party.log("Ann, Bo", "Cy, Dee", "7-4")
    assert not any("Was game" in text_of(message) for message in party.messages())
    await party.tap(await party.run("game show", party.boss, game=1), ruling, party.boss)
    assert list(calls(party)) == [called]
    assert "Disputed" not in text_of(card)


async def test_fair_teams_seat_nobody_who_is_playing_in_another_channel(party):
    await party.start()
    split = await party.run("teams", where=party.general, players="Ann, Bo, Cy, Dee")
    assert "another table" in refusal(await party.tap(split, "Start"))
    typed = await party.run("game start", where=party.general, team_a="Ann", team_b="Cy")
    assert "still playing game 1" in refusal(typed)


async def test_the_second_to_start_a_match_is_told_that_it_has_begun(party):
    await begin(party)
    card, _ = calls(party)[1]
    _, second = await party.at_once(
        party.tap_later(card, "Play match 1"), party.tap_later(card, "Play match 1", party.bo)
    )
    assert "already begun" in refusal(second)
    assert len(await party.games()) == 1


async def test_a_call_that_discord_forbids_is_not_tried_every_minute(party):
    await begin(party)
    refused = []

    def forbidding(method, path, send):
        if method == "POST" and path == f"/channels/{party.channel.id}/messages":
            refused.append(path)
            raise BackendError(403, 50013, "Missing Permissions")
        return send()

    with intercepting(forbidding):
        await party.run("tournament result", where=party.general, match=1, winner="Ann")
        await party.wait(3600)
    assert 0 < len(refused) < 5


async def test_a_call_that_discord_drops_is_made_again(party):
    await begin(party)
    faults = [BackendError(500, 0, "Oops")] * 2

    def dropping(method, path, send):
        if faults and method == "POST" and path == f"/channels/{party.channel.id}/messages":
            raise faults.pop()
        return send()

    with intercepting(dropping):
        await party.run("tournament result", where=party.general, match=1, winner="Ann")
        await party.wait(10)
    assert list(calls(party)) == [2]

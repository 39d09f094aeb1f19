"""Messages, channels and permissions that go away, and events that repeat or come late."""

import aiohttp
import discord
import pytest
from simcord.backend.errors import BackendError

from cogs.kit.replies import PERMISSIONS, channel_name
from tests.harness import controls, held_back, refusal, text_of
from tests.ops.support import intercepting, query, record, sheet

EDIT = ("PATCH", "/channels/*/messages/*")


async def test_a_deleted_board_comes_back_with_the_next_play(party):
    board = await party.start()
    await party.tap(board, "Ann +1")
    await board.message.delete()
    await party.run("play", what="point", player="Cy")
    assert "1–1" in text_of(party.board())
    await party.tap(party.board(), "Bo +1")
    assert await party.score() == [2, 1]


async def test_a_deleted_channel_keeps_its_games_and_frees_its_players(party):
    doomed = party.guild.create_text_channel("doomed")
    await party.start(where=doomed)
    await party.run("game score", where=doomed, score="7-2")
    await party.tap(await party.start(where=doomed), "Cy +1")
    party.env.backend.delete_channel(doomed.id)
    await party.env.settle()
    await party.run("game void", party.boss, game=1)
    await party.restart()
    await party.tap(await party.start(), "End that game")
    await party.tap(party.board(), "Ann +1")
    assert [game[:2] for game in await record(party.path)] == [
        ("void", [7, 2]),
        ("abandoned", [0, 1]),
        ("live", [1, 0]),
    ]


async def test_an_archived_thread_gets_a_new_board(party):
    await party.bot.get_channel(party.channel.id).create_thread(
        name="side table", type=discord.ChannelType.public_thread
    )
    (thread,) = party.channel.threads
    old = await party.start(where=thread)
    party.env.inject_error(*EDIT, status=400, code=50083, times=None)
    await party.bo.send(thread, "five")
    await party.run("play", where=thread, what="point", player="Ann")
    assert party.board(thread).id != old.id
    assert "1–0" in text_of(party.board(thread))
    assert [play["what"] for play in (await party.game())["plays"]] == ["said-it", "point"]


@pytest.mark.parametrize("how", ["command", "tap"])
async def test_a_board_too_old_to_edit_is_reposted(party, how):
    old = await party.start()
    for name in ("Ann", "Cy"):
        await party.wait(35 * 60)
        await party.tap(old, f"{name} +1")
    party.env.inject_error(
        "PATCH", f"/channels/*/messages/{old.id}", status=429, code=30046, times=None
    )
    if how == "tap":
        party.env.inject_error("POST", "/interactions/*/callback", status=429, code=30046)
        await party.tap(old, "Bo +1")
    else:
        await party.run("play", what="point", player="Bo")
    new = party.board()
    assert new.id != old.id
    assert "2–1" in text_of(new)
    await party.tap(new, "Dee +1")
    assert "2–2" in text_of(new)
    assert await party.score() == [2, 2]


async def test_a_rate_limited_edit_is_not_taken_for_a_lost_board(party):
    board = await party.start()
    party.env.inject_error(*EDIT, status=429)
    await party.bo.send(party.channel, "five")
    assert party.board().id == board.id


@pytest.fixture
async def private_thread(party):
    """One that the bot isn't in: it isn't told of the thread, and its own requests are refused."""
    made = await party.bot.get_channel(party.channel.id).create_thread(name="secret")
    for member in (party.ann, party.bo):
        await made.add_user(discord.Object(member.id))
    await party.env.settle()
    party.bot.get_guild(party.guild.id)._remove_thread(made)
    party.env.inject_error("*", f"/channels/{made.id}/*", status=403, code=50001, times=None)
    return party.channel.threads[0]


async def test_a_private_thread_keeps_one_true_board_and_no_request_is_refused(
    party, private_thread
):
    since = len(party.env.http_requests)
    board = await party.start(where=private_thread)
    await party.run("play", where=private_thread, what="point", player="Cy")
    assert "0–1" in text_of(board)
    await party.wait(14 * 60)
    await party.tap(board, "Ann +1")
    await party.wait(14 * 60)
    await party.run("play", where=private_thread, what="point", player="Dee")
    assert "1–2" in text_of(board)
    assert party.board(private_thread).id == board.id

    await party.wait(16 * 60)  # now nothing can edit it
    await party.run("play", where=private_thread, what="point", player="Bo")
    assert "2–2" in text_of(party.board(private_thread))
    await party.tap(board, "More")  # until this
    assert "moved down" in text_of(board)
    assert not [r for r in party.env.http_requests[since:] if r.path.startswith("/channels/")]


async def test_a_menu_in_a_private_thread_edits_a_board_that_was_left_idle(party, private_thread):
    board = await party.start("result", where=private_thread)
    await party.wait(30 * 60)
    (scores,) = (await party.tap(board, "Ann & Bo won")).followups
    await party.tap(scores, "3")
    assert "Ann & Bo win" in text_of(board)
    assert [message.id for message in party.messages(private_thread)] == [board.id]


async def test_a_hidden_channel_has_no_name(party):
    assert channel_name(party.bot, party.channel.id) == "die"
    await party.bot.get_channel(party.channel.id).edit(name="___hidden___")
    await party.env.settle()
    assert channel_name(party.bot, party.channel.id) is None


def private_words(reply):
    return " ".join(text_of(m) for m in [reply.response, *reply.followups] if m and m.ephemeral)


def channel_without(party, permission):
    """Denied to the bot alone: the members share a role that allows it again."""
    role = party.guild.create_role("Members")
    party.ann = party.member("Al", roles=[role])
    overwrites = {
        party.guild.default_role: discord.PermissionOverwrite(**{permission: False}),
        role: discord.PermissionOverwrite(**{permission: True}),
    }
    party.channel = party.guild.create_text_channel("strict", overwrites=overwrites)


@pytest.mark.parametrize("permission", PERMISSIONS)
async def test_a_missing_permission_is_named(party, permission):
    channel_without(party, permission)
    teams = {"team_a": "me", "team_b": "Jo"}
    replies = [await party.run("game start", **teams)]
    await party.tap(replies[0], "Al +1")
    await party.ann.send(party.channel, "five")
    await party.ann.send(party.channel, "fifty")
    await party.log("me", "Mo")
    replies.append(await party.run("stats"))
    busy = await party.run("game start", team_a="Kit", team_b="Lu")
    replies.append(busy)
    assert (await record(party.path))[0][1] == [1, 0]
    assert PERMISSIONS[permission] in " ".join(map(private_words, replies))


async def test_every_event_of_a_night_delivered_again_changes_nothing(party):
    began = len(party.env.backend.transcript)
    board = await party.start(target=11)
    await party.tap(board, "Ann +1")
    await party.bo.send(party.channel, "five")
    await party.run("undo")
    await party.run("queue join", party.eve)
    await party.run("game score", score="11-4")
    await party.log("Jo", "Kit")
    await party.run("tournament create", teams="Jo & Kit, Lu & Max")
    await party.tap(
        await party.run("commissioner season", party.boss, name="Winter"),
        "Start Winter",
        party.boss,
    )
    preview = await party.run("commissioner import", party.boss, file=sheet(3))
    await party.tap(preview, "Import", party.boss)
    before, shown = await party.export(), len(party.messages())
    events = [
        (name, payload)
        for _, name, payload in party.env.backend.transcript[began:]
        if name in ("INTERACTION_CREATE", "MESSAGE_CREATE", "MESSAGE_UPDATE")
    ]
    for event in [*events, *reversed(events)]:
        await party.deliver(*event)
    assert await party.export() == before
    assert len(party.messages()) == shown
    assert query(party.path, "SELECT count(*) FROM queue") == [(1,)]


async def test_chat_that_arrives_long_after_it_was_typed_costs_nothing(party):
    await party.start()
    with held_back(party) as late:
        await party.bo.send(party.channel, "five")
    await party.wait(10 * 60)
    await party.deliver(*late[0])
    assert (await party.game())["plays"] == []


async def test_a_tap_that_arrives_after_someone_elses_is_asked_about(party):
    board = await party.start()
    with held_back(party) as late:
        reply = await party.bo.click(board, label="Ann +1")
    await party.tap(board, "Ann +1")
    await party.deliver(*late[0])
    assert await party.score() == [1, 0]
    assert "1–0" in text_of(board)
    assert "same toss?" in refusal(reply)


async def test_a_prompt_tap_whose_answer_is_refused_counts_once(party):
    board = await party.start()
    party.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    await party.ann.click(board, label="Ann +1")
    assert "1–0" in text_of(board)
    await party.wait(4)
    refusal(await party.tap(board, "Ann +1"))
    assert await party.score() == [1, 0]


@pytest.mark.parametrize(
    "error",
    [ConnectionResetError(), aiohttp.ServerDisconnectedError(), BackendError(503, 0, "Outage")],
)
async def test_a_tap_whose_reply_is_cut_off_is_not_doubled_by_a_second_try(party, errors, error):
    board = await party.start()

    def offline(*_):
        raise error

    with intercepting(offline):
        await party.ann.click(board, label="Ann +1")
    await party.wait(4)
    await party.tap(board, "Ann +1")
    logged, errors[:] = list(errors), []
    assert await party.score() == [1, 0]
    assert not logged


@pytest.mark.parametrize("command", ["leaderboard", "queue show", "game start"])
async def test_a_card_that_may_not_show_names_the_permission(party, command):
    await party.log("Jo", "Kit")
    channel_without(party, "embed_links")
    assert "Embed Links" in private_words(await party.run(command))


async def test_a_logged_game_is_announced_though_the_interaction_has_died(party):
    party.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062, times=2)
    await party.ann.slash(party.channel, "game log", winners="me", losers="Jo")
    assert "Ann beat Jo" in text_of(party.last())
    assert len(await party.games()) == 1


async def start_a_match(party, where=None):
    await party.run("tournament create", party.boss, teams="Jo & Kit, Lu & Max, Oz & Pat")
    await party.run("tournament start", party.boss)
    (match,) = (c for c in controls(party.last()) if c["label"].startswith("Play match"))
    number = int(match["label"].split()[2].rstrip(":"))
    await party.run("tournament play", party.boss, where, match=number)
    return number


async def test_a_match_whose_channel_is_deleted_can_be_played_again(party):
    doomed = party.guild.create_text_channel("doomed")
    number = await start_a_match(party, doomed)
    party.env.backend.delete_channel(doomed.id)
    await party.env.settle()
    blocked = await party.run("tournament play", party.boss, match=number)
    assert "undo the match" in refusal(blocked)
    assert "commissioner" in refusal(await party.run("game void", party.eve, game=1))
    await party.tap(await party.run("game void", party.boss, game=1), "Yes", party.boss)
    assert party.last("threw away game #1")
    await party.run("tournament play", party.boss, match=number)
    assert [game["status"] for game in await party.games()] == ["abandoned", "live"]


async def test_a_bracket_that_cannot_be_edited_is_posted_again(party):
    await start_a_match(party)
    kept = party.last("matches decided")
    party.env.inject_error(
        "PATCH", f"/channels/*/messages/{kept.id}", status=429, code=30046, times=None
    )
    await party.run("game score", score="7-0")
    newest = party.last("matches decided")
    assert newest.id != kept.id
    assert "Playing" not in text_of(newest)

"""Interactions that arrive late, twice or from odd places, and a host whose clock is wrong."""

import pytest

from tests.harness import controls, held_back, set_host_clock, text_of


@pytest.mark.parametrize("seconds_fast", [0, 360, -360, -8, -12])
@pytest.mark.parametrize("retried", ["Ann +1", "Undo", "game log"])
async def test_retries_replayed_after_an_outage_count_for_nothing(
    party, monkeypatch, retried, seconds_fast
):
    board = await party.start()
    for label in ("Bo +1", "Cy +1", "Dee +1"):
        await party.tap(board, label)
    before = await party.export()
    set_host_clock(monkeypatch, seconds_fast)
    with held_back(party) as missed:
        for _ in range(3):
            if retried == "game log":
                await party.ann.slash(party.channel, retried, winners="Jo", losers="Kit")
            else:
                await party.ann.click(board, label=retried)
            await party.wait(4)
    for event in missed:
        await party.deliver(*event)
    assert await party.export() == before
    await party.tap(board, "Ann +1")
    assert await party.score() == [2, 2]
    assert "2–2" in text_of(board)


async def tap_over_a_slow_link(party, board, seconds):
    with held_back(party) as missed:
        await party.ann.click(board, label="Ann +1")
        await party.wait(seconds)
    for event in missed:
        await party.deliver(*event)


async def test_a_slow_tap_counts_and_lets_no_slower_one_through(party):
    board = await party.start()
    for seconds, points in [(2, 1), (3.2, 1), (2.9, 2), (3.1, 2)]:
        await tap_over_a_slow_link(party, board, seconds)
        assert await party.score() == [points, 0]


@pytest.mark.parametrize("seconds_fast", [360, -360])
async def test_a_wrong_host_clock_costs_one_extra_request_and_silences_nothing(
    party, monkeypatch, seconds_fast
):
    board = await party.start()
    set_host_clock(monkeypatch, seconds_fast)
    await party.restart()
    await party.bo.send(party.channel, "five")
    assert [play["what"] for play in (await party.game())["plays"]] == ["said-it"]
    await party.tap(board, "Ann +1")
    before = len(party.env.http_requests)
    await party.tap(board, "Cy +1")
    assert len(party.env.http_requests) == before + 1
    assert "1–1" in text_of(board)


async def test_a_deferred_reply_fills_the_placeholder_with_an_edit(party):
    await party.log("me", "Jo")
    since = len(party.env.http_requests)
    await party.run("stats")
    assert [request.method for request in party.env.http_requests[since:]] == ["POST", "PATCH"]


async def test_suggestions_that_come_too_late_log_no_error(party, errors):
    await party.log("me", "Jo")
    party.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    assert not await party.suggest("stats", "player")
    assert not errors


async def test_a_second_table_in_an_announcement_channel_is_an_announcement_thread(party):
    party.channel = party.guild.create_news_channel("news")
    await party.start()
    busy = await party.run("game start", team_a="Gus", team_b="Hal")
    (second,) = (c["label"] for c in controls(busy) if c["custom_id"].startswith("second-table"))
    party.env.inject_error("POST", "*/threads")  # the simulator can't make this kind
    await party.tap(busy, second)
    (made,) = (r.json for r in party.env.http_requests if r.path.endswith("/threads"))
    assert made["type"] == 10


async def test_the_commissioner_role_is_seen_where_the_bot_is_not_a_member(party):
    role = party.guild.create_role("Commish")
    commissioner = party.member("Fay", roles=[role])
    await party.run("commissioner role", party.boss, role=role)
    party.bot._connection._remove_guild(party.bot.get_guild(party.guild.id))
    told = await party.run("commissioner timezone", commissioner, zone="Sydney")
    assert "Australia/Sydney" in text_of(told)

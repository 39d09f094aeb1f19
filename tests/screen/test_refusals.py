"""What each link can't do or see, and the limits."""

import asyncio
import logging
import re
from unittest.mock import AsyncMock

import pytest
from aiohttp import ClientPayloadError

from bot.core.actions import OpenTo
from bot.screen.keypad import words
from bot.web import feeds, limits
from bot.web.limits import Allowance
from tests.harness import Party, refusal, text_of
from tests.screen.support import Site, discord_down, link_in

JOIN = {"phone": "a", "number": 1, "does": "queue-in:", "text": "Rach"}


async def status_line(site, request):
    reader, writer = await site.connect()
    writer.write(request.encode())
    async with asyncio.timeout(5):
        line = await reader.readline()
    writer.close()
    return line.decode()


def path_of(link):
    return "/" + link.rpartition("/")[2]


async def test_any_other_path_is_a_404(site):
    link, scoring = await site.watching_link(), await site.scoring_link()
    secret = path_of(link)
    assert len(secret) > 20
    assert link != scoring
    for path in [
        *("/", "/events", "/base.css", "/favicon.ico", secret[:-1], f"{secret}x", secret.upper()),
        *(f"{secret}/{name}" for name in ("score.html", "site.py", "../site.py", "events/x")),
        f"{path_of(scoring)}/qr.svg",
    ]:
        for method in ("GET", "POST", "DELETE"):
            assert " 404 " in await status_line(site, f"{method} {path} HTTP/1.0\r\n\r\n"), path


async def test_each_link_is_refused_the_actions_that_are_not_open_to_it(site, monkeypatch):
    monkeypatch.setattr(limits, "GUEST_POSTS", Allowance(1000, 1))
    monkeypatch.setattr(limits, "GUEST_POSTS_PER_LINK", Allowance(1000, 1))
    await site.party.start()
    phone, tv = await site.scorer(), await site.watcher()
    assert "keypads" not in tv.state
    for name, action in site.party.bot.services.actions.items():
        for page, allowed in [(tv, OpenTo.VISITORS), (phone, OpenTo.SCORERS)]:
            if action.open_to > allowed:
                assert (await page.tap({"does": name}))["refusal"] == "This link can't do that."
    assert (await tv.tap(phone.key("Ann +1")))["status"] == 409
    assert await site.party.score() == [0, 0]


async def test_the_watching_link_shows_no_ids_drinks_or_who_is_dry(site):
    party = site.party
    await party.run("player dry", party.cy)
    thread, tv = await site.thread("Garage"), await site.watcher()
    scoring = await site.scoring_link()
    await party.start("tosses", where=thread)
    await party.run("queue join", party.eve)
    await party.run("play", where=thread, what="sink", defender="Cy")
    await tv.shows(1, 0)
    await party.run("game score", where=thread, score="7-0")
    await tv.shows("buzz", 0)
    assert "Eve" in tv.heard
    assert path_of(scoring)[1:] not in tv.heard
    heard = tv.heard.replace("Plunk: Ann, Cy's cup", "")  # where the die landed
    assert not re.search(r"\d{9}|drink|dry|penalt|cup|finish", heard, re.IGNORECASE)


async def test_a_link_reaches_only_its_channel_and_its_threads(site):
    party = site.party
    await party.start(where=party.guild.create_text_channel("other"))
    neighbours = Party(party.env, party.path, "Next door")
    await neighbours.start()
    their_link = await Site(neighbours, site.address, site.http).scoring_link()
    theirs = (await site.open(their_link)).key("Ann +1")
    phone = await site.scorer(party.eve)
    assert "Ann" not in phone.heard
    assert "isn't one of this channel's tables" in (await phone.tap(theirs))["refusal"]
    for game in (1, 2):
        reply = await phone.tap({"does": f"play:{game}:0:point:1::0"})
        assert "isn't at one of this channel's tables" in reply["refusal"]
    assert [await party.score(), await neighbours.score()] == [[0, 0], [0, 0]]
    for player in (1, 2, 3, 4, 5, 6, 7, 8, 99):
        assert "isn't known here" in (await phone.tap({"does": f"queue-in:{player}"}))["refusal"]


async def test_only_someone_who_may_score_gets_a_scoring_link_or_uses_one(site):
    party = site.party
    early = await site.scoring_link(party.eve)
    await party.start(scorers="players")
    card = await party.run("screen")
    for label in ("Keep score", "Replace links"):
        assert "Only this game's players" in refusal(await party.tap(card, label, party.eve))
    assert "Only this game's players" in (await (await site.open(early)).tap("Ann +1"))["refusal"]
    assert (await (await site.scorer(party.boss)).tap("Ann +1"))["status"] == 200


async def test_replacing_the_links_shuts_out_open_pages_at_once(site):
    party = site.party
    pages = [await site.watcher(), await site.scorer()]
    card = (await party.run("screen")).response
    await party.tap(await party.tap(card, "Replace links"), "Replace the links")
    for page in pages:
        while await page.next_event() != "gone":
            pass
        assert await site.status(page.link) == 404
    await site.restart()
    assert [await site.status(link) for link in (pages[0].link, link_in(card))] == [404, 200]


async def test_no_older_card_offers_a_link_that_was_replaced(site):
    party = site.party
    older = [(await party.run("screen", where=w)).response for w in (None, await site.thread("A"))]
    await site.restart()
    card = (await party.run("screen")).response
    await party.tap(await party.tap(card, "Replace links"), "Replace the links")
    for message in older:
        assert text_of(message).startswith("This link to the web page was replaced.")
        assert not message.attachments
    assert await site.status(link_in(card)) == 200


async def test_a_scoring_link_keeps_no_rights_that_were_since_revoked(site):
    party = site.party
    await party.start(scorers="players")
    phone = await site.scorer(party.boss)
    assert (await phone.tap("Ann +1"))["status"] == 200
    with discord_down():
        assert (await phone.tap("Bo +1"))["status"] == 409
    party.env.backend.get_guild(party.guild.id).members[party.boss.id].role_ids.clear()
    assert "Only this game's players" in (await phone.tap("Bo +1"))["refusal"]
    assert await party.score() == [1, 0]


async def test_a_scoring_link_ends_with_the_night(site):
    party = site.party
    watching, phone = await site.watching_link(), await site.scorer()
    for name in ("Rach", "Tommy"):
        await party.wait(5 * 3600)
        assert (await phone.join(name))["status"] == 200
    await party.wait(6 * 3600)
    assert (await phone.join("Sully"))["status"] == 404
    assert await site.status(watching) == 200
    assert await site.scoring_link() != phone.link


async def test_a_scoring_link_ends_when_its_member_is_erased(site):
    party = site.party
    link = await site.scoring_link(party.eve)
    asked = await party.run("player erase", party.eve)
    await party.tap(asked, asked.response.components[0]["components"][0]["label"], party.eve)
    assert await site.status(link) == 404
    await site.restart()
    assert await site.status(link) == 404


async def test_every_answer_has_a_strict_policy_and_no_referrer(site):
    link = await site.watching_link()
    for method, url in [
        *(("GET", f"{link}{name}") for name in ("", "/", "/watch.js", "/events", "x")),
        ("POST", f"{link}/tap"),
    ]:
        async with site.http.request(method, url, json={}, allow_redirects=False) as response:
            policy = response.headers["Content-Security-Policy"]
            assert "default-src 'none'" in policy
            assert "unsafe" not in policy
            assert response.headers["Referrer-Policy"] == "no-referrer"


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Content-Type": "text/plain"},
        {"Content-Type": "application/x-www-form-urlencoded"},
    ],
)
async def test_a_post_from_another_site_is_refused(site, headers):
    url, body = f"{await site.watching_link()}/tap", JOIN
    assert await site.status(url, "POST", json=body, headers=headers) == 403
    assert not (await site.watcher()).state["queue"]
    ours = {"Origin": f"http://{site.address}", "Sec-Fetch-Site": "same-origin"}
    assert await site.status(url, "POST", json=body, headers=ours) == 200


async def test_secrets_stay_out_of_the_log(site, caplog):
    caplog.set_level(logging.INFO)
    phone = await site.scorer()
    secret = path_of(phone.link)
    await phone.tap({"does": "undo:9:0"})
    assert " 400 " in await status_line(site, f"GET {secret}/ HTTP/one\r\n\r\n")
    await site.restart()
    assert "web page is on" in caplog.text
    assert secret[1:] not in caplog.text


async def test_bad_input_is_refused_and_changes_nothing(site):
    await site.party.start()
    phone = await site.scorer()
    point = phone.key("Ann +1")
    for wrong in [
        *({"does": does} for does in (None, 3, "", "nonsense", "play", "play:1", "play:one:0:x")),
        *({"does": f"play:1:0:{what}"} for what in ("", "x", "score", "final", "sub", "\ud83c")),
        *({"does": f"play:1:0:point:{who}"} for who in ("1.5", -1, 999, 2**70)),
        *({"number": number} for number in (None, -1, "1", True, 2**20)),
        *({"age": age} for age in (-1, 1.5, 2**70)),
        *({"phone": None}, {"answers": "yes"}, {"answers": [1]}, {"table": "x"}, {"text": 1}),
        {"does": "set-score:1"},
    ]:
        assert (await phone.tap(point, **wrong))["status"] in (400, 409), wrong
    for name in ("", " \u200b", "x" * 33, "a, b, c", "<img src=x>", "@everyone", "a " * 500):
        assert (await phone.join(name))["status"] == 409, name
    headers = {"Content-Type": "application/json"}
    for body in (b"", b"{", b"[]", b"\xff\xfe\xfd", b"[" * 2000):
        assert await site.status(f"{phone.link}/tap", "POST", data=body, headers=headers) == 400
    assert await site.party.score() == [0, 0]
    assert not (await site.watcher()).state["queue"]


async def test_a_body_over_the_limit_is_refused_before_it_has_arrived(site):
    head = (
        f"POST {path_of(await site.watching_link())}/ask HTTP/1.1\r\nHost: {site.address}\r\n"
        "Content-Type: application/json\r\n"
    )
    assert " 413 " in await status_line(site, f"{head}Content-Length: 999999999\r\n\r\n")
    in_chunks = f"{head}Transfer-Encoding: chunked\r\n\r\n1000\r\n{'x' * 4096}\r\n"
    assert " 413 " in await status_line(site, in_chunks)


async def test_a_guest_who_posts_too_often_is_refused_and_the_scorer_is_not(site):
    await site.party.start()
    guest, scorer = await site.watcher(), await site.scorer()
    posts = [guest.post("ask", question="") for _ in range(2 * limits.GUEST_POSTS.burst)]
    statuses = [reply["status"] for reply in await asyncio.gather(*posts)]
    assert statuses.count(409) >= limits.GUEST_POSTS.burst
    assert 429 in statuses
    assert (await scorer.tap("Ann +1"))["status"] == 200


@pytest.mark.parametrize(
    ("limit", "scores"),
    [
        ("REQUESTS", False),
        ("GUEST_POSTS_PER_LINK", False),
        ("NAMES_TYPED", False),
        ("SCORER_POSTS", True),
    ],
)
async def test_each_rate_has_a_limit(site, monkeypatch, limit, scores):
    page = await (site.scorer() if scores else site.watcher())
    monkeypatch.setattr(limits, limit, Allowance(2, 0.001))
    replies = [await page.join(name) for name in ("Rach", "Tommy", "Sully")]
    assert [reply["status"] for reply in replies] == [200, 200, 429]


async def test_a_channel_full_of_pages_still_has_room_for_its_scorer(site, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WATCHING_PAGES", 2)
    pages = [await site.watcher(), await site.watcher()]
    assert await site.status(f"{pages[0].link}/events") == 503
    assert (await site.scorer()).state
    pages[0].stream.close()
    await asyncio.sleep(0.1)
    assert (await site.watcher()).state


@pytest.mark.parametrize("limit", ["MAX_CONNECTIONS", "MAX_CONNECTIONS_PER_ADDRESS"])
async def test_connections_past_the_limit_are_refused_and_discord_goes_on(site, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 3)
    idle = [await site.connect() for _ in range(3)]
    assert " 503 " in await status_line(site, "")
    assert "1–0" in text_of(await site.party.tap(await site.party.start(), "Ann +1"))
    for _, writer in idle:
        writer.close()
    await asyncio.sleep(0.1)
    assert " 404 " in await status_line(site, "GET / HTTP/1.0\r\n\r\n")


async def test_a_browser_that_dawdles_is_let_go(site, monkeypatch):
    path = path_of(await site.watching_link())
    monkeypatch.setattr(limits, "PATIENCE", 0.2)
    await site.restart()
    assert await status_line(site, f"GET {path}/ HTTP/1.1\r\nHost") == ""
    half = (
        f"POST {path}/ask HTTP/1.0\r\nContent-Type: application/json\r\nContent-Length: 9\r\n\r\n{{"
    )
    assert " 408 " in await status_line(site, half)


async def test_a_page_that_stops_reading_is_let_go_and_holds_up_nobody(site, monkeypatch):
    party = site.party
    tv, stuck, board = await site.watcher(), await site.scorer(), await party.start()
    stuck.stream.connection.transport.pause_reading()
    monkeypatch.setattr(limits, "PATIENCE", 0.2)
    more_than_sockets_hold = "x" * 2**24
    monkeypatch.setattr(feeds, "keypad", AsyncMock(return_value=more_than_sockets_hold))
    for score, label in enumerate(["Ann +1", "Bo +1", "Ann +1"], start=1):
        await party.tap(board, label)
        await tv.shows(score, 0)
    await asyncio.sleep(0.3)
    stuck.stream.connection.transport.resume_reading()
    with pytest.raises(ClientPayloadError):
        await stuck.stream.read()


def test_a_refusal_loses_the_sentences_that_name_a_command():
    assert words("That game is over. /game start begins one.") == "That game is over."
    assert words("Too late. Use /game fix or /game void. Sorry.") == "Too late. Sorry."
    assert words("Took back Point: AC/DC. It's 1–0.") == "Took back Point: AC/DC. It's 1–0."

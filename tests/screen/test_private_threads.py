"""A channel's links leave its private threads out."""

import re
import sqlite3
from contextlib import closing

import discord
import pytest

from tests.screen.support import discord_down, labels_in, names
from tests.tournament.steps import begin


@pytest.fixture
async def secret(site):
    """A private thread with a result and a live game, beside a public one with a live game."""
    party = site.party
    thread = await site.thread("Secret", discord.ChannelType.private_thread)
    await party.log("Quentin, Roberta", "Xavier, Yolanda", where=thread)
    await party.run("game start", where=thread, team_a="Quentin", team_b="Xavier")
    await party.run("game start", where=await site.thread("Deck"), team_a="Gus", team_b="Hal")
    return thread


def check_nothing_private(page):
    for word in ("Secret", "Quentin", "Roberta", "Xavier", "Yolanda"):
        assert word not in page.heard


def threads(state):
    return [table["thread"] for table in state["tables"] if table["thread"]]


async def test_neither_link_shows_a_private_thread_or_its_players(site, secret):
    for page in (await site.watcher(), phone := await site.scorer()):
        assert threads(page.state) == ["Deck"]
        check_nothing_private(page)
    assert "Roberta" not in labels_in(await phone.tap("Queue"))


async def test_nobody_who_has_played_only_in_private_is_suggested(site, secret):
    await site.party.log("Rachel, Tommy", "Sully, Fitz")
    for page in (await site.watcher(), await site.scorer()):
        assert "Did you mean Rachel?" in (await page.join("Rachle"))["text"]
    assert "Roberta" not in str(await (await site.watcher()).join("Robreta"))
    assert "Yolanda" not in str(await (await site.scorer()).join("Yolnada"))


@pytest.mark.parametrize("typed", ["{}", "@{}", "{} (guest)", "{} Gus", "{} & {}"])
async def test_a_name_out_of_sight_is_answered_like_a_new_one(site, secret, typed):
    """Roberta is a guest and Bo a member, and Yolanda has turned out to be Eve."""
    party = site.party
    await party.log(party.bo.mention, "Sully", where=party.general)
    await party.run("commissioner merge", party.boss, player="Yolanda", into=party.eve.mention)
    seen = set()
    for name in ("Zelda", "Roberta", "Bo", "Yolanda"):
        page = await site.watcher()
        reply = await page.join(typed.format(name, name))
        seen.add(re.sub(rf"{name}|\d+", "", str([reply, (await page.fresh())["queue"]])))
        for players in reply.get("added", ()):
            await page.act_for(players, "queue-out")
    assert len(seen) == 1, seen


async def test_a_private_thread_has_links_of_its_own(site, secret):
    inside, outside = await site.scorer(where=secret), await site.scorer()
    assert await site.watching_link(secret) != await site.watching_link()
    assert threads(inside.state) == ["Secret", "Deck"]
    point = inside.key("Quentin +1")
    for key in (point, {"does": point["does"]}):
        assert "this channel's tables" in (await outside.tap(key))["refusal"]
    await inside.tap(point)
    await inside.shows(1, 0)
    assert "Roberta" in names(inside.state["season"])
    await outside.fresh()
    check_nothing_private(outside)


async def test_a_tournament_in_a_private_thread_is_left_out(site):
    await begin(site.party, where=await site.thread("Secret", discord.ChannelType.private_thread))
    phone = await site.scorer(site.party.boss)
    assert phone.state["event"] is None
    assert "isn't being played here" in (await phone.tap({"does": "match-pick:1:0"}))["refusal"]


@pytest.mark.parametrize("upgraded", [False, True])
async def test_that_holds_with_discord_down_and_for_games_from_before(site, secret, upgraded):
    link = await site.watching_link()
    await site.party.bot.close()
    if upgraded:  # earlier formats didn't say which threads are public
        with closing(sqlite3.connect(site.party.path)) as database, database:
            database.execute("DELETE FROM threads")
    await site.start_again()
    with discord_down():
        tv = await site.open(link)
    assert threads(tv.state) == ["Deck"]
    check_nothing_private(tv)


async def test_a_thread_that_discord_has_yet_to_vouch_for_is_left_out(site, secret):
    link, services = await site.watching_link(), site.party.bot.services
    async with services.database.transaction() as tx:
        await tx.write("DELETE FROM threads")
        await services.links.load(tx)
    tv = await site.open(link)
    assert threads(tv.state) == []
    check_nothing_private(tv)


async def test_a_rules_question_on_its_link_is_answered_by_the_threads_own_rules(site):
    party, thread = site.party, await site.thread("Secret", discord.ChannelType.private_thread)
    await party.run("house set", party.boss, thread, rule="target", value="11", scope="channel")
    ruling = await (await site.watcher(thread)).post("ask", question="what do we play to")
    assert "11" in str(ruling["lines"])

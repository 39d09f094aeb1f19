"""Several results in one request: one transaction, one answer and one Undo."""

from dataclasses import replace
from itertools import count

import pytest

from bot.common.errors import Refusal
from bot.core.names import Names
from bot.core.prompts import Doubt
from bot.core.request import Request
from bot.results.mending import TypedResult
from bot.storage.results import Card
from cogs.results.views import announced, change_screen
from tests.harness import labels, text_of

EVENTS = count(1)
NIGHT = [("Gus", "Hal", "7-3"), ("Hal", "Gus", "7-5"), ("Ivy", "Gus", None)]


def request_from(party, member):
    return Request(
        party.guild.id,
        party.channel.id,
        None,
        member.id,
        member.name,
        next(EVENTS),
        party.env.now(),
    )


async def log(party, request, games):
    typed = [TypedResult(Names(won), Names(lost), score) for won, lost, score in games]
    services = party.bot.services
    async with party.as_the_bot():
        change = await services.mending.log(request, typed)
        sent = await party.bot.get_channel(party.channel.id).send(**change_screen(change).to_send())
        await services.history.keep_card(
            request, Card(party.channel.id, sent.id, announced(change))
        )
    return party.last()


async def statuses(party):
    return [game["status"] for game in await party.games()]


async def test_one_undo_takes_back_a_whole_night_and_another_brings_it_back(party):
    answer = await log(party, request_from(party, party.ann), NIGHT)
    assert "Ann logged 3 games" in text_of(answer)
    assert "Hal beat Gus 7–5" in text_of(answer)
    await party.tap(answer, "Undo")
    assert await statuses(party) == ["void"] * 3
    assert labels(answer) == []
    await party.tap(party.last("Ann voided 3 games"), "Undo")
    assert await statuses(party) == ["finished"] * 3


async def test_undo_leaves_a_game_that_has_been_edited_since(party):
    answer = await log(party, request_from(party, party.ann), NIGHT)
    await party.run("game fix", game=2, score="7-1")
    assert "Hal beat Gus 7–1" in text_of(answer)
    await party.tap(answer, "Undo")
    assert await statuses(party) == ["void", "finished", "void"]


async def test_one_bad_result_stores_none(party):
    with pytest.raises(Refusal, match="both teams"):
        await log(party, request_from(party, party.ann), [*NIGHT, ("Gus", "Gus", "7-0")])
    assert await party.games() == []


async def test_a_game_on_record_answers_for_only_one_of_two_alike(party):
    await party.log("Gus", "Hal", by=party.bo)
    request, twice = request_from(party, party.ann), [NIGHT[0]] * 2
    with pytest.raises(Doubt) as asked:
        await log(party, request, twice)
    await log(party, replace(request, answers=frozenset([asked.value.options[0].value])), twice)
    assert await statuses(party) == ["finished"] * 2


async def test_only_the_first_result_ends_a_live_game_and_undo_reopens_it(party):
    await party.run("game start", team_a="Gus", team_b="Hal")
    answer = await log(party, request_from(party, party.ann), NIGHT[:2])
    assert await statuses(party) == ["finished"] * 2
    await party.tap(answer, "Undo")
    assert await statuses(party) == ["live", "void"]

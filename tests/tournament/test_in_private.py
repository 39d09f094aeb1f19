"""What is played in private doesn't spill into a public thread, nor is it pointed to."""

import pytest

from tests.harness import labels, text_of
from tests.results.test_showing import HIDDEN, OPEN, private_thread
from tests.tournament.steps import begin, plays

pytestmark = pytest.mark.usefixtures("no_brackets_drawn")


async def test_a_tournament_in_a_private_thread_calls_every_table_there(party):
    where = await private_thread(party)
    await begin(party, where=where, tables=2)
    assert [thread.id for thread in party.channel.threads] == [where.id]
    called = [label for message in party.messages(where) for label in plays(message)]
    assert sorted(called) == ["Play match 1", "Play match 2"]


async def test_a_private_thread_offers_no_second_table_in_public(party):
    await party.start(where=(where := await private_thread(party)))
    busy = await party.run("game start", where=where, team_a="Gus", team_b="Hal")
    assert labels(busy) == ["Enter final score", "Keep playing", "Throw away"]


async def test_a_card_points_to_a_tables_thread_only_in_its_own_channel(party):
    overwrites = {party.guild.default_role: HIDDEN, party.ann: OPEN, party.bot.user: OPEN}
    where = party.guild.create_text_channel("back-room", overwrites=overwrites)
    await begin(party, "Gus & Hal, Ann & Bo, Cy & Dee, Ida & Jo", where=where, tables=2)
    (table,) = where.threads
    assert str(table.id) in text_of(await party.run("tournament show", where=where))
    outside = await party.run("tournament show", party.eve, event="Cup")
    assert "Called to table 2" in text_of(outside)
    assert str(table.id) not in text_of(await party.tap(outside, "My next match"))

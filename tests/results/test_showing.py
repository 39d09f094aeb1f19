"""Who beat whom is the league's. A game's plays and channel are for those who can see there."""

import discord
import pytest

from tests.harness import refusal, text_of

HIDDEN = discord.PermissionOverwrite(view_channel=False)
OPEN = discord.PermissionOverwrite(view_channel=True)


async def private_channel(party):
    overwrites = {party.guild.default_role: HIDDEN, party.ann: OPEN}
    return party.guild.create_text_channel("back-room", overwrites=overwrites)


async def thread(party, kind):
    async with party.as_the_bot():
        home = party.bot.get_channel(party.channel.id)
        made = await home.create_thread(name="table", type=kind)
        await made.add_user(discord.Object(party.ann.id))
    return party.channel.threads[0]


async def private_thread(party):
    return await thread(party, discord.ChannelType.private_thread)


async def sink_at(party, where):
    await party.run("game start", where=where, team_a="me", team_b="Gus")
    await party.run("play", where=where, what="sink", player="Ann")


@pytest.mark.parametrize("place", [private_channel, private_thread])
@pytest.mark.parametrize("over", [False, True])
async def test_a_private_games_plays_are_only_for_those_who_can_see_it(party, place, over):
    where = await place(party)
    await sink_at(party, where)
    if over:
        await party.run("game score", where=where, score="7-1")
    shown = await party.run("game show", game=1)
    assert "Gus" in text_of(shown)
    assert "Plunk" not in text_of(shown)
    assert str(where.id) not in text_of(shown)
    assert not shown.response.attachments
    assert "who can see" in refusal(await party.tap(shown, "Plays", party.eve))
    (plays,) = (await party.tap(shown, "Plays")).followups
    assert plays.ephemeral
    assert "Plunk" in text_of(plays)
    assert plays.attachments


@pytest.mark.parametrize("fate", ["deleted", "hidden"])
async def test_a_channel_that_cannot_be_checked_shows_its_plays_to_nobody(party, fate):
    await sink_at(party, party.general)
    async with party.as_the_bot():
        channel = party.bot.get_channel(party.general.id)
        await (channel.delete() if fate == "deleted" else channel.edit(name="___hidden___"))
    assert "who can see" in refusal(await party.tap(await party.run("game show", game=1), "Plays"))


async def test_show_gives_the_live_game_and_points_to_it_from_elsewhere(party):
    await party.log("me", "Hal")
    table = await thread(party, discord.ChannelType.public_thread)
    await sink_at(party, table)
    assert f"in <#{table.id}>" in text_of(await party.run("game show", party.eve))
    here = await party.run("game show", where=table)
    assert here.response.id == party.board(table).id


@pytest.mark.parametrize("place", [private_channel, private_thread])
async def test_show_passes_over_a_private_live_game(party, place):
    await party.log("me", "Hal")
    await sink_at(party, await place(party))
    assert "Ann beat Hal" in text_of(await party.run("game show"))

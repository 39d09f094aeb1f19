import pytest

from tests.harness import labels, refusal, text_of


def card(party):
    return party.last("I keep score", party.general)


async def restart_after(party, hours):
    party.env.backend.advance_clock(hours * 3600)
    await party.restart()
    await party.deliver_again("GUILD_CREATE")  # the simulator drops those of a start


async def test_a_server_gets_one_card(party):
    await restart_after(party, hours=1)
    assert len(party.messages(party.general)) == 1
    assert not party.messages()


async def test_its_examples_are_those_of_help(party):
    examples = [line[2:] for line in text_of(card(party)).splitlines() if line.startswith("> ")]
    assert len(set(examples) & set(refusal(await party.run("help")).splitlines())) == 2


def test_the_card_is_short_and_invites_a_sentence(party):
    assert f"{party.bot.user.mention} me and Jess beat" in text_of(card(party))
    assert len(text_of(card(party))) < 350
    assert labels(card(party)) == ["Start a game"]


@pytest.mark.parametrize(("hours", "cards"), [(1, 1), (13, 0)])
async def test_a_start_soon_after_the_invite_brings_the_card(party, hours, cards):
    guild = party.env.create_guild("Later")
    await party.env.settle()  # with no channel yet, the join itself brings none
    channel = guild.create_text_channel("die")
    await restart_after(party, hours)
    assert len(party.messages(channel)) == cards


async def test_the_card_opens_a_lobby_and_stays(party):
    lobby = await party.tap(card(party), "Start a game")
    assert "Join blue" in labels(lobby)
    assert labels(card(party)) == ["Start a game"]


async def test_a_commissioners_tap_sets_the_servers_rules_and_anyone_elses_the_channels(party):
    assert "this channel" in text_of(await party.pick(card(party), "How does", "Snappa"))
    assert "this server" in text_of(await party.pick(card(party), "How does", "Dye", by=party.boss))
    assert "Dye rules" in text_of(await party.run("house show"))


async def test_a_commissioner_picks_the_time_zone(party):
    assert "commissioner" in refusal(await party.pick(card(party), "Time zone", "Europe/London"))
    picked = await party.pick(card(party), "Time zone", "America/New York", by=party.boss)
    assert "time zone to **America/New" in text_of(picked)

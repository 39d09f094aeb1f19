import discord

from tests.harness import refusal, text_of


async def test_a_thread_inherits_its_channels_rules_and_a_channel_the_servers(party):
    await party.run("house set", party.boss, rule="win-by", value="3", scope="server")
    announced = await party.run("house set", rule="Sink Points", value="2")
    assert "Ann set **sink-points** to **2** (house rule)" in text_of(announced)
    await party.bot.get_channel(party.channel.id).create_thread(
        name="t", type=discord.ChannelType.public_thread
    )
    (thread,) = party.channel.threads
    await party.run("house set", where=thread, rule="target", value="11")
    await party.restart()
    await party.start(where=thread)
    await party.start()
    rules = [
        [game["rules"][rule] for rule in ("target", "win-by", "sink-points")]
        for game in await party.games()
    ]
    assert rules == [[11, 3, 2], [7, 3, 2]]


async def test_a_game_keeps_the_rules_it_began_with(party):
    await party.start()
    assert "keeps the rules" in text_of(await party.run("house set", rule="target", value="21"))
    assert (await party.game())["rules"]["target"] == 7
    assert "The game in progress" in text_of(await party.run("house show"))


async def test_picking_a_book_resets_the_rest_but_not_a_commissioners_limit(party):
    await party.house(fifa="point", scorers="players")
    await party.run("house set", rule="rulebook", value="backyard")
    shown = text_of(await party.run("house show"))
    assert (
        "target: **11**" in shown and "scorers: **players**" in shown and "**point**" not in shown
    )


async def test_the_commissioner_role(party):
    role = party.guild.create_role("Commish")
    holder = party.member("Fay", roles=[role])
    assert "commissioner" in refusal(
        await party.run("house set", holder, rule="two-hands", value="on")
    )
    await party.run("commissioner role", party.boss, role=role)
    assert "Discretion" in text_of(
        await party.run("house set", holder, rule="two-hands", value="on")
    )


async def test_values_are_suggested_for_the_rule(party):
    assert [c["value"] for c in await party.suggest("house set", "value", rule="fifa")] == [
        "off",
        "point",
        "sit-out",
    ]
    assert (await party.suggest("house set", "rule", "redem"))[0]["value"] == "redemption"


async def test_help_names_only_commands_that_exist(party):
    named = text_of(await party.run("help")).split("`")[1::2]
    available = party.ann.available_commands(party.channel)
    assert named[0] == "/game start"
    assert all(any(f"/{command}".startswith(name) for command in available) for name in named)

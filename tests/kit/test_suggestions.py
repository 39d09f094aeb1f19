"""Names are suggested wherever players are typed, and a suggestion's label does for its value."""

import inspect

import pytest

from bot.core.names import Names
from tests.harness import controls, text_of


async def shown(party, typed, command="game start", option="team_a"):
    return [choice["name"] for choice in await party.suggest(command, option, typed)]


async def teams(party):
    return [[player["name"] for player in team] for team in (await party.game())["teams"]]


async def test_tonights_players_come_first(party):
    await party.log("Dan, Abe", "Adam, Al")
    await party.wait(7 * 24 * 3600)
    await party.log("Zed", "Big Dave")
    await party.wait(60)
    await party.run("queue join", players="Yan")
    assert (await shown(party, ""))[:3] == ["Yan (guest)", "Zed (guest)", "Big Dave (guest)"]
    assert await shown(party, "da") == ["Big Dave (guest)", "Dan (guest)", "Adam (guest)", "da"]


@pytest.mark.parametrize("sent", ["name", "value"])
@pytest.mark.parametrize("first", ["Gus, ", "Gus (guest),", "gus & ", "Gus and "])
async def test_the_name_after_a_comma_is_completed(party, first, sent):
    await party.log("Gus, Hal", party.bo.mention)
    offered = await party.suggest("game start", "team_a", first)
    assert offered
    assert all(choice["name"].lower().count("gus") == 1 for choice in offered)
    choice = (await party.suggest("game start", "team_a", f"{first}b"))[0]
    await party.run("game start", team_a=choice[sent], team_b="Hal")
    assert await teams(party) == [["Gus", "Bo"], ["Hal"]]


async def test_a_mention_before_the_comma_is_shown_as_a_name(party):
    await party.log("Gus", party.bo.mention)
    for typed in (f"{party.bo.mention}, g", f"{party.bo.mention} g"):
        assert (await shown(party, typed))[0] == "Bo, Gus (guest)"


async def test_two_can_leave_the_queue_from_suggestions(party):
    await party.run("queue join", players="Gus, Hal")
    (both,) = await shown(party, "Gus, ", "queue leave", "players")
    await party.run("queue leave", players=both)
    assert "Nobody yet" in text_of(await party.run("queue show"))


async def test_every_option_that_takes_players_suggests_them(party):
    options = {
        f"/{command.qualified_name} {name}": command.get_parameter(name).autocomplete
        for command in party.bot.tree.walk_commands()
        if hasattr(command, "callback")
        for name, p in inspect.signature(command.callback.__wrapped__).parameters.items()
        if p.annotation in (Names, Names | None)
    }
    assert len(options) > 20
    assert [name for name in options if not options[name]] == []


async def test_namesakes_labels_each_name_their_own_player(party):
    await party.log("Jo", "Gus")
    await party.log(party.member("jo1", nick="Jo").mention, "Gus")

    async def seated(sent):
        choices = await party.suggest("game start", "team_a", "Jo")
        choices.sort(key=lambda choice: choice["value"])
        ids = []
        for choice in choices:
            await party.log(choice[sent], "Gus")
            ids.append((await party.game())["teams"][0][0]["id"])
        return ids

    by_value = await seated("value")
    assert len(set(by_value)) == 2
    assert await seated("name") == by_value


async def test_every_plays_label_logs_that_play(party):
    await party.run("house play", name="high 5", points=1)
    await party.start(target=99)
    for choice in await party.suggest("play", "what"):
        await party.run("play", what=choice["name"], player="Ann", defender="Cy")
        assert (await party.game())["plays"][-1]["what"] == choice["value"]


LONG = "If the die hits the cooler, the dog and then the fence " + "and on " * 9 + "is it dead?"


@pytest.mark.parametrize(
    ("command", "option", "others"),
    [
        ("house set", "rule", {"value": "backyard"}),
        ("house set", "value", {"rule": "win-by"}),
        ("house play", "name", {"points": 2}),
        ("commissioner ruling edit", "question", {"answer": "Yes."}),
        ("commissioner timezone", "zone", {}),
        ("commissioner unmerge", "player", {}),
        ("leaderboard", "season", {}),
        ("stats", "player", {}),
        ("player rename", "guest", {"name": "Max P"}),
        ("tournament show", "event", {}),
        ("tournament rename", "team", {"name": "Dice"}),
        ("tournament remove", "players", {}),
    ],
)
async def test_a_command_accepts_its_suggestions_label(party, command, option, others):
    await party.log("Gus, Hal", "Ida, Jo")
    await party.log("Kit", "Lu")
    await party.run("commissioner merge", party.boss, player="Kit", into="Gus")
    await party.run("commissioner ruling add", party.boss, question=LONG, answer="No.")
    await party.run("tournament create", teams="Die Hard: Gus & Hal, Ida & Jo, Lu & Max")
    offered = await party.suggest(command, option, by=party.boss, **others)
    choice = offered[-1 if option == "value" else 0]
    reply = await party.run(command, party.boss, **others, **{option: choice["name"]})
    assert not reply.response.ephemeral, text_of(reply)


async def test_tonights_guests_come_first_in_the_claim_menu(party):
    await party.log("Abe", "Bea")
    await party.wait(7 * 24 * 3600)
    await party.log("Zed", "Yan")
    (menu,) = controls(await party.run("player claim"))
    assert [option["label"] for option in menu["options"]] == ["Yan", "Zed", "Abe", "Bea"]

"""Erasing a player takes all of their names, and nobody else's history."""

import asyncio
import json
import shutil
from datetime import timedelta

import pytest

from bot.app import create_bot
from bot.cli import main
from bot.common.errors import Refusal
from bot.core.request import Request
from bot.storage.backup import back_up, folder_of
from tests.harness import labels, open_party, refusal, text_of
from tests.ops.support import query

MINE, NOT_MINE = "Yes, erase it too", "No, someone else"


async def joined_to_eve(party, how="claim"):
    """Gustav has won twice, once under Eve's claim, and Eve once."""
    await party.log("Gustav", "Hal")
    await party.log("me", "Hal", by=party.eve)
    if how == "claim":
        await party.pick(await party.run("player claim"), "That's me", "Gustav", by=party.eve)
    else:
        await party.run("commissioner merge", party.boss, player="Gustav", into=party.eve.mention)
    await party.log("Gustav", "Ivy")


async def erase_eve(party, *answers):
    reply = await party.run("player erase", party.eve)
    for label in (*answers, "Erase"):
        reply = await party.tap(reply, label, party.eve)
    return reply


async def wins(party, name):
    games = await party.games()
    return sum(game["teams"][game["winner"]][0]["name"] == name for game in games)


async def restore(party, backup):
    await party.bot.close()
    shutil.copy(backup, party.path)
    await party.env.restart_bot(create_bot(party.path))


@pytest.mark.parametrize("how", ["claim", "merge"])
async def test_a_name_that_was_someone_elses_keeps_all_of_its_games(party, how):
    await joined_to_eve(party, how)
    assert "**Gustav** are separate again" in text_of(await erase_eve(party, NOT_MINE))
    assert await wins(party, "Gustav") == 2
    assert str(party.eve.id) not in json.dumps(await party.export())


@pytest.mark.parametrize("how", ["claim", "merge"])
async def test_a_name_that_was_theirs_is_hidden_from_all_but_commissioners(party, how):
    await joined_to_eve(party, how)
    await erase_eve(party, MINE)
    notice = party.last("has erased their data")
    for name in ("Gustav", "Eve"):
        assert name not in json.dumps(await party.export())
        assert name not in text_of(notice)
    assert await party.suggest("commissioner unmerge", "player") == []
    assert "isn't merged" in refusal(await party.run("commissioner unmerge", player="Gustav"))
    assert "Only a commissioner" in refusal(await party.tap(notice, "Review"))


async def test_the_notice_goes_to_the_owner_where_the_commissioners_cannot_see(party):
    role = party.guild.create_role("Refs", mentionable=True)
    await party.run("commissioner role", party.boss, role=role)
    async with party.as_the_bot():
        channel = party.bot.get_channel(party.channel.id)
        await channel.set_permissions(channel.guild.get_role(role.id), view_channel=False)
    await joined_to_eve(party)
    await erase_eve(party, MINE)
    assert party.last("has erased their data").content.startswith(f"<@{party.guild.owner.id}>")


async def test_a_commissioner_can_object_and_the_guest_has_every_game_back(party):
    await joined_to_eve(party)
    await erase_eve(party, MINE)
    review = await party.tap(party.last("has erased their data"), "Review", party.boss)
    await party.tap(review, "Bring back Gustav", party.boss)
    await party.restart()
    assert await wins(party, "Gustav") == 2
    assert "Eve" not in json.dumps(await party.export())


@pytest.mark.parametrize(("same", "name", "won"), [("Yes", "Gustav", 3), ("No", "Gustav 2", 2)])
async def test_a_name_that_is_brought_back_may_have_been_typed_again(party, same, name, won):
    await joined_to_eve(party)
    await erase_eve(party, MINE)
    await party.log("Gustav", "Jo")
    asked = await party.run("commissioner unmerge", party.boss, player="Gustav")
    await party.tap(asked, same, party.boss)
    assert await wins(party, name) == won


@pytest.mark.parametrize(("days", "on_disk"), [(13, True), (15, False)])
async def test_a_held_name_leaves_the_disk_after_two_weeks(party, days, on_disk):
    await joined_to_eve(party)
    await erase_eve(party, MINE)
    async with party.as_the_bot():
        await party.bot.services.upkeep.tidy(party.env.now() + timedelta(days=days))
    assert (b"Gustav" in party.path.read_bytes()) == on_disk


async def test_the_games_come_back_even_after_the_name_has_gone(party):
    await joined_to_eve(party)
    await erase_eve(party, MINE)
    async with party.as_the_bot():
        await party.bot.services.upkeep.tidy(party.env.now() + timedelta(days=15))
    assert await party.suggest("commissioner unmerge", "player") == []
    (choice,) = await party.suggest("commissioner unmerge", "player", by=party.boss)
    await party.run("commissioner unmerge", party.boss, player=choice["value"])
    await party.run("player rename", guest=choice["value"], name="Gustav")
    await party.restart()
    assert await wins(party, "Gustav") == 2
    assert "Eve" not in json.dumps(await party.export())


async def test_each_joined_name_is_asked_about(party):
    await joined_to_eve(party)
    await party.log("Zelda", "Jo")
    await party.run("commissioner merge", party.boss, player="Zelda", into=party.eve.mention)
    assert labels(await party.run("player erase", party.eve))[:2] == [MINE, NOT_MINE]
    await erase_eve(party, NOT_MINE, MINE)
    assert await wins(party, "Gustav") == 2
    assert "Zelda" not in json.dumps(await party.export())


@pytest.mark.parametrize(("answer", "won"), [(MINE, 0), (NOT_MINE, 2)])
async def test_restoring_a_backup_brings_nobody_back(party, tmp_path, answer, won):
    await joined_to_eve(party)
    await back_up(party.path, backup := tmp_path / "copy.db")
    await erase_eve(party, answer)
    await restore(party, backup)
    assert query(party.path, f"SELECT * FROM players WHERE user_id = {party.eve.id}") == []
    assert await wins(party, "Gustav") == won
    assert "Eve" not in (folder_of(party.path) / "erased.json").read_text()


@pytest.mark.parametrize("kind", ["json", "csv", "players"])
def test_an_export_of_a_restored_backup_leaves_out_the_erased(tmp_path, monkeypatch, capsys, kind):
    path, backup = tmp_path / "beerdie.db", tmp_path / "copy.db"

    async def erase_after_a_backup():
        async with open_party(path) as party:
            await party.log("me", "Hal", by=party.eve)
            await back_up(path, backup)
            await erase_eve(party)
            return party.guild.id

    guild_id = asyncio.run(erase_after_a_backup())
    shutil.copy(backup, path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BEERDIE_DATABASE", str(path))
    assert main(["export", "--guild", str(guild_id), "--format", kind]) == 0
    exported = capsys.readouterr().out
    assert "Former player" in exported
    assert "Eve" not in exported


async def test_a_commissioner_can_still_object_after_a_restore(party, tmp_path):
    await joined_to_eve(party)
    await back_up(party.path, backup := tmp_path / "copy.db")
    await erase_eve(party, MINE)
    await restore(party, backup)
    await party.run("commissioner unmerge", party.boss, player="Gustav")
    assert await wins(party, "Gustav") == 2


async def test_whoever_gets_an_erased_players_id_after_a_restore_is_left_alone(party, tmp_path):
    await party.log("Gustav", "Hal")
    await back_up(party.path, backup := tmp_path / "copy.db")
    await party.log(party.eve.mention, "Hal")
    await erase_eve(party)
    await restore(party, backup)
    await party.log("Ivy", "Hal")
    await party.restart()
    assert await wins(party, "Ivy") == 1


async def test_nothing_is_erased_unless_it_can_be_listed(party, errors):
    await party.log(party.eve.mention, "Hal")
    (folder_of(party.path) / "erased.partial").mkdir(parents=True)
    assert "nothing was changed" in text_of((await erase_eve(party)).followups[0])
    assert "can't be written" in errors.pop()
    assert await wins(party, "Eve") == 1


@pytest.mark.parametrize("half", [0, 1])
async def test_neither_half_of_a_mistaken_merge_can_erase_the_other(party, half):
    both = [party.bo, party.cy]
    for member in both:
        await party.log(member.mention, "Gus")
    await party.run("commissioner merge", party.boss, player=both[0].mention, into=both[1].mention)
    await party.tap(await party.run("player erase", both[half]), "Erase", both[half])
    everything = json.dumps(await party.export())
    assert str(both[half].id) not in everything
    assert str(both[1 - half].id) in everything
    assert "1W 0L" in text_of(await party.run("stats", both[1 - half]))


async def test_the_service_itself_checks_who_may_erase(party):
    await party.log(party.bo.mention, "Gus")
    request = Request(
        party.guild.id, party.channel.id, None, party.eve.id, "Eve", 1, party.env.now()
    )
    for player in (await party.game())["teams"]:
        with pytest.raises(Refusal, match="Only"):
            await party.bot.services.player_data.erase(request, player[0]["id"], has_left=False)


async def test_a_message_that_was_called_out_in_a_claimed_seat_is_forgotten(party):
    await joined_to_eve(party)
    await party.run("game start", team_a="Gustav", team_b="Hal")
    said = await party.eve.send(party.channel, "five")
    assert str(said.id) in json.dumps(await party.export())
    await erase_eve(party, NOT_MINE)
    assert str(said.id) not in json.dumps(await party.export())

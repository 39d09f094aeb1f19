"""From a typed name to a player, and what members may do to each other's names."""

import json

import pytest

from bot.common.errors import Refusal
from bot.core import unit_of_work
from bot.core.request import Request
from tests.harness import labels, refusal, text_of
from tests.ops.support import query


async def winner(party):
    player = (await party.game())["teams"][0][0]
    return player["name"], player["user_id"]


async def test_a_first_name_that_several_share_asks_which(party):
    await party.log("Jake R", "Jake M")
    asked = await party.log("Jake", "Gus")
    assert labels(asked) == ["Jake R", "Jake M", "No, add Jake"] and len(await party.games()) == 1
    await party.tap(asked, "Jake M")
    assert await winner(party) == ("Jake M", None)
    shown = await party.tap(await party.run("game history", player="jake"), "Jake R")
    assert "Jake R's games" in text_of(shown.followups[0])


async def test_the_start_of_two_players_names_asks_which(party):
    await party.run("game start", team_a="Jake R", team_b="Jake M")
    await party.tap(await party.run("play", what="point", player="ja"), "Jake M")
    assert await party.score() == [0, 1]


async def test_a_member_who_has_never_used_the_bot_is_found_by_name(party):
    await party.log("eve", "Gus")
    assert await winner(party) == ("Eve", str(party.eve.id))


async def test_two_members_of_one_name_are_asked_about_and_told_apart(party):
    twin = party.member("other_bo", nick="Bo")
    asked = await party.log("Bo", "Gus")
    assert sorted(labels(asked)) == ["Bo (@Bo)", "Bo (@other_bo)"]
    await party.tap(asked, "Bo (@other_bo)")
    assert await winner(party) == ("Bo", str(twin.id))
    await party.log(party.bo.mention, "Gus")
    await party.log("Bo (2)", "Gus")
    assert await winner(party) == ("Bo", str(party.bo.id))
    merged = await party.run("commissioner merge", party.boss, player="Bo (2)", into=twin.mention)
    parted = await party.tap(merged, "Undo", party.boss)
    assert "**Bo (2)** and **Bo**" in text_of(parted)


@pytest.mark.parametrize("how", ["command", "chat", "typed by another"])
async def test_a_new_nickname_is_followed(party, how):
    await party.log(party.bo.mention, "Gus")
    party.env.backend.get_member(party.guild.id, party.bo.id).nick = "Bobcat"
    if how == "command":
        await party.run("help", party.bo)
    elif how == "chat":
        await party.bo.send(party.channel, "hello")
    else:
        await party.log("Bobcat", "Gus")
    assert await winner(party) == ("Bobcat", str(party.bo.id))
    assert "Bobcat" in text_of(await party.run("leaderboard"))


async def test_a_guest_can_be_renamed_and_named_back(party):
    board = await party.run("game start", team_a="Gsu", team_b="Hal")
    renamed = await party.run("player rename", party.eve, guest="Gsu", name="Gus")
    assert "Eve renamed" in text_of(renamed) and "Gus +1" in labels(board)
    for guest, name, cause in [
        ("Gus", "hal", "already"),
        ("me", "Annie", "isn't a guest"),
        ("Gus", "Gus, Hal", "one name"),
        ("Gus", "me", "say who"),
        ("Gus", "Former player 2", "can't be"),
    ]:
        assert cause in refusal(await party.run("player rename", guest=guest, name=name))
    await party.tap(renamed, "Undo", party.boss)
    assert "Gsu +1" in labels(board)


async def test_undoing_a_rename_never_renames_another_guest(party):
    for guest in ("Gus", "Ivy"):
        await party.log(guest, "Hal")
    renamed = await party.run("player rename", guest="Gus", name="Gustav")
    await party.run("commissioner merge", party.boss, player="Gustav", into="Ivy")
    assert "merged into Ivy" in refusal(await party.tap(renamed, "Undo"))
    assert await winner(party) == ("Ivy", None)


async def test_a_rename_can_be_undone_to_an_imported_name_that_cannot_be_typed(party):
    sheet = b"Winner,Loser\nGus*Star,Hal\n"
    preview = await party.run("commissioner import", party.boss, file=("games.csv", sheet))
    await party.tap(preview, "Import", party.boss)
    await party.tap(await party.run("player rename", guest="Gus*Star", name="Gus"), "Undo")
    assert await winner(party) == ("Gus*Star", None)


@pytest.mark.parametrize(
    ("known", "typed"), [("Jake R", "Jake R."), ("Jake R.", "jake r"), ("Zoë B", "Zoe")]
)
async def test_a_full_stop_or_an_accent_asks_before_it_makes_a_guest(party, known, typed):
    await party.log(known, "Gus")
    assert labels(await party.log(typed, "Gus")) == [f"Yes, {known}", f"No, add {typed}"]


async def test_a_former_players_label_cannot_be_typed_as_a_guest(party):
    assert "can't be" in refusal(await party.log("Former player 2", "Gus"))


async def test_a_direction_override_in_a_nickname_is_dropped(party):
    await party.run("queue join", players="Gus, Hal")
    skipped = await party.run("queue skip", party.member("odd", nick="\u202eOdd"))
    assert text_of(skipped).startswith("Odd skipped")


async def test_a_suggestions_label_works_as_its_value(party):
    await party.log("Gus", "Hal")
    await party.run("commissioner merge", party.boss, player="Gus", into=party.eve.mention)
    (choice,) = await party.suggest("commissioner unmerge", "player")
    await party.run("commissioner unmerge", party.boss, player=choice["name"])
    assert await winner(party) == ("Gus", None)


async def test_an_old_undo_does_not_part_a_later_merge(party):
    await party.log("Gus", "Hal")
    first = await party.run("commissioner merge", party.boss, player="Gus", into=party.eve.mention)
    await party.tap(first, "Undo", party.boss)
    await party.run("commissioner merge", party.boss, player="Gus", into=party.cy.mention)
    assert "has been undone" in refusal(await party.tap(first, "Undo", party.boss))


async def test_a_false_claim_and_an_erasure_lose_nobodys_history(party):
    await party.log("Gus", "Hal")
    await party.log("me", "Hal", by=party.eve)
    await party.pick(await party.run("player claim"), "That's me", "Gus", by=party.eve)
    erased = await party.tap(await party.run("player erase", party.eve), "Erase", party.eve)
    assert "**Gus** are separate again" in text_of(erased)
    assert "1W 0L" in text_of(await party.run("stats", player="Gus"))
    assert str(party.eve.id) not in json.dumps(await party.export())


@pytest.mark.parametrize("half", [0, 1])
async def test_neither_half_of_a_mistaken_merge_can_erase_the_other(party, half):
    both = [party.bo, party.cy]
    for member in both:
        await party.log(member.mention, "Gus")
    await party.run("commissioner merge", party.boss, player=both[0].mention, into=both[1].mention)
    await party.tap(await party.run("player erase", both[half]), "Erase", both[half])
    everything = json.dumps(await party.export())
    assert str(both[half].id) not in everything and str(both[1 - half].id) in everything
    assert "1W 0L" in text_of(await party.run("stats", both[1 - half]))


async def test_the_service_itself_checks_who_may_erase(party):
    await party.log(party.bo.mention, "Gus")
    request = Request(
        party.guild.id, party.channel.id, None, party.eve.id, "Eve", 1, party.env.now()
    )
    for player in (await party.game())["teams"]:
        with pytest.raises(Refusal, match="Only"):
            await party.bot.services.player_data.erase(request, player[0]["id"], has_left=False)


async def test_guests_who_never_play_do_not_pile_up(party, monkeypatch):
    monkeypatch.setattr(unit_of_work, "MAX_UNSEATED_GUESTS", 8)
    await party.log("Gus", "Hal")
    for round_ in range(5):
        suggested = await party.run("teams", players=", ".join(f"N{round_}{n}" for n in range(4)))
    await party.tap(suggested, "Start")
    assert query(party.path, "SELECT count(*) FROM players WHERE user_id IS NULL") == [(10,)]
    assert [game["status"] for game in await party.games()] == ["finished", "live"]


async def test_a_new_guest_never_pushes_out_one_who_is_named_beside_them(party, monkeypatch):
    monkeypatch.setattr(unit_of_work, "MAX_UNSEATED_GUESTS", 4)
    await party.run("teams", players="Gus, Hal, Ivy, Jo")
    await party.log("Gus, Kit", "Lu, Max")
    assert await winner(party) == ("Gus", None)
    assert "one or two" in refusal(await party.log(", ".join("ABCDEFGH"), "Gus")).lower()


async def test_everyone_can_be_made_a_commissioner(party):
    await party.run("commissioner role", party.boss, role=party.guild.default_role)
    assert "Sydney" in text_of(await party.run("commissioner timezone", party.eve, zone="Sydney"))


async def test_typed_times_are_read_in_the_servers_zone(party):
    assert "commissioner" in refusal(await party.run("commissioner timezone", zone="Sydney"))
    (zone,) = await party.suggest("commissioner timezone", "zone", "los angeles")
    await party.run("commissioner timezone", party.boss, zone=zone["value"])
    await party.restart()
    await party.log("Gus", "Hal", when="saturday 9pm")
    assert (await party.game())["ended"] == "2025-12-28T05:00:00Z"


async def test_an_at_sign_means_the_member_where_a_guest_has_the_same_name(party):
    await party.log("Kit", "Gus")
    kit = party.member("kit_b", nick="Kit")
    await party.log(kit.mention, "Gus")
    for typed, user_id in [("Kit", None), ("@Kit", str(kit.id))]:
        await party.log(typed, "Hal")
        assert (await winner(party))[1] == user_id


async def test_a_teams_name_never_becomes_part_of_a_guests(party):
    assert "just the players" in refusal(await party.log("Die Hard: Sully & Fitz", "Gus & Hal"))

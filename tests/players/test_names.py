"""From a typed name to a player, and what members may do to each other's names."""

from dataclasses import replace

import discord
import pytest

from bot.common.errors import Refusal
from bot.common.names import guest_name
from bot.core import unit_of_work
from bot.core.names import Names
from bot.core.prompts import Doubt
from bot.core.request import Request
from bot.core.typed_names import players_in
from tests.harness import labels, refusal, text_of
from tests.ops.support import query


async def winner(party):
    player = (await party.game())["teams"][0][0]
    return player["name"], player["user_id"]


async def test_a_first_name_that_several_share_asks_which(party):
    await party.log("Jake R", "Jake M")
    asked = await party.log("Jake", "Gus")
    assert labels(asked) == ["Jake R", "Jake M", "No, add Jake"]
    assert len(await party.games()) == 1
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
    assert "Eve renamed" in text_of(renamed)
    assert "Gus +1" in labels(board)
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
    await party.log("Gsu", "Hal")
    odd = party.member("odd", nick="\u202eOdd")
    renamed = await party.run("player rename", odd, guest="Gsu", name="Gus")
    assert text_of(renamed).startswith("Odd renamed")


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


STAND_INS = [
    *("we", "Us", "THEM", "they", "you guys", "y'all", "him", "idk", "I don't know", "no idea"),
    *("someone", "somebody else", "some guy", "a couple of dudes", "no one", "???", "n/a", "TBD"),
    *("the other team", "other guys", "those two", "blue team", "Team 2", "the winners"),
    *("my partner", "our neighbors", "my tall cousin", "what's his name", "not sure"),
    *("he", "NA", "N/A", "No One", "You Two"),
]
REAL_NAMES = ["Will", "Big Dave", "Guy", "Red", "Em", "An", "My Linh", "He Wei", "Guest 2", "🎲"]


@pytest.mark.parametrize("name", STAND_INS)
def test_a_stand_in_is_no_guests_name(name):
    with pytest.raises(Refusal, match="doesn't say who"):
        guest_name(name)


@pytest.mark.parametrize("name", REAL_NAMES)
def test_a_name_that_is_also_a_word_is_a_guests_name(name):
    assert guest_name(name) == name


@pytest.mark.parametrize("name", ["Na", "He", "So Na"])
async def test_a_name_that_could_be_a_stand_in_is_asked_about_once(party, name):
    asked = await party.log(name, "Gus")
    assert await party.games() == []
    await party.tap(asked, f"Add {name}")
    await party.log(name, "Hal")
    assert len(await party.games()) == 2
    assert await winner(party) == (name, None)


async def test_a_known_name_is_searched_among_the_members_once_a_night(party, monkeypatch):
    searched, search = [], discord.Guild.query_members

    def noting(guild, name, **options):
        searched.append(name)
        return search(guild, name, **options)

    await party.log("Gus", "Bo")
    monkeypatch.setattr(discord.Guild, "query_members", noting)
    for losers in ("Bo", "bo", "Ida"):
        await party.log("Gus", losers)
    assert sorted(searched) == ["Bo", "Gus", "Ida"]
    party.member("gus_b", nick="Gus")
    await party.wait(24 * 3600)
    assert labels(await party.log("Gus", "Ida")) == ["Gus", "Gus (@gus_b)"]


async def test_no_command_makes_a_guest_of_a_stand_in(party):
    await party.log("Gus", "Hal")
    await party.start()
    for command, options in [
        ("game log", {"winners": "we", "losers": "Hal"}),
        ("game log", {"winners": "Gus", "losers": "n/a"}),
        ("game fix", {"game": 1, "losers": "Hal and someone"}),
        ("game sub", {"player": "Bo", "substitute": "idk"}),
        ("queue join", {"players": "us"}),
        ("teams", {"players": "Gus, Hal, them, Ivy"}),
        ("player rename", {"guest": "Gus", "name": "the other team"}),
    ]:
        assert "doesn't say who" in refusal(await party.run(command, **options))
    guests = query(party.path, "SELECT name FROM players WHERE user_id IS NULL")
    assert guests == [("Gus",), ("Hal",)]


async def test_a_member_who_is_nicknamed_like_a_stand_in_can_be_named(party):
    member = party.member("odd", nick="Someone")
    await party.log("someone", "Gus")
    assert await winner(party) == ("Someone", str(member.id))


@pytest.mark.parametrize("known", ["guest", "member"])
async def test_a_namesake_who_has_never_used_the_bot_is_asked_about_once(party, known):
    await party.log("Kit" if known == "guest" else party.member("kit_a", nick="Kit").mention, "Gus")
    first = await winner(party)
    party.member("kit_b", nick="Kit")
    asked = await party.log("Kit", "Hal")
    assert labels(asked) == ["Kit", "Kit (@kit_b)"]
    await party.tap(asked, "Kit")
    await party.log("Kit", "Ivy")
    assert len(await party.games()) == 3
    assert await winner(party) == first


async def test_a_name_that_was_claimed_is_explained_when_both_people_play(party):
    await party.log("Gus", "Hal")
    await party.run("commissioner merge", party.boss, player="Gus", into=party.eve.mention)
    assert "Gus and Eve were joined" in refusal(await party.log("Gus", "Eve"))


async def as_visitor(party, names, *picks, in_sight=None):
    """Whom the names are taken for, or the question that is left after those picks."""
    request = Request(party.guild.id, party.channel.id, None, None, "", -1, party.env.now())
    request, picks = replace(request, in_sight=in_sight), list(picks)
    store = party.bot.services.rosters._store
    while True:
        try:
            async with (
                party.as_the_bot(),
                store.transaction(request) as work,
            ):
                return [work.roster.name(player) for player in await players_in(work, names)]
        except Doubt as doubt:
            if not picks:
                return str(doubt)
            key = {option.label: option.value for option in doubt.options}[picks.pop(0)]
            request = replace(request, answers=request.answers | {key})


async def test_a_visitor_with_a_guests_name_is_asked_and_offered_an_initial(party):
    await party.log("Mike", "Hal")
    assert "Is that you?" in await as_visitor(party, Names("mike"))
    assert await as_visitor(party, Names("mike"), "Yes") == ["Mike"]
    assert await as_visitor(party, Names("mike"), "No, add an initial", "K") == ["Mike K"]
    assert "already a Mike K" in await as_visitor(party, Names("mike"), "No, add an initial", "K")


async def test_a_visitor_never_becomes_a_member(party):
    await party.log(party.bo.mention, "Gus")
    await party.run("commissioner merge", party.boss, player="Gus", into=party.eve.mention)
    bo = (await party.game())["teams"][0][0]["id"]
    for name in ("Bo", "@Bo", "Gus", bo):
        with pytest.raises(Refusal, match="in the Discord server"):
            await as_visitor(party, Names(name), "Yes")
    assert await as_visitor(party, Names("Bo"), "No, add an initial", "T") == ["Bo T"]


async def test_a_visitor_is_offered_only_names_that_the_page_may_show(party):
    await party.log("Jake R", "Jake M")
    shown = frozenset([(await party.game())["teams"][0][0]["id"]])
    asked = await as_visitor(party, Names("Jake"), in_sight=shown)
    assert asked == "Who is “Jake”? Did you mean Jake R?"


async def last_teams(party):
    game = await party.game()
    return sorted(" ".join(player["name"] for player in team) for team in game["teams"])


@pytest.mark.usefixtures("no_brackets_drawn")
async def test_a_teams_name_means_its_players(party):
    teams = "Die Hard: Sully & Fitz, Salt & Pepper: Gus & Hal, Ivy & Jo"
    await party.run("tournament create", name="Cup", teams=teams)
    await party.log("team die hard", "Salt and Pepper")
    assert await last_teams(party) == ["Gus Hal", "Sully Fitz"]
    asked = await party.log("Die Hrad", "Ivy & Jo")
    await party.tap(asked, "Die Hard: Sully & Fitz")
    assert await last_teams(party) == ["Ivy Jo", "Sully Fitz"]
    assert "Gus & Hal" in text_of(await party.run("queue join", players="Salt & Pepper"))
    assert "team's name" in refusal(await party.run("player rename", guest="Jo", name="Die Hard"))
    await party.run("game start", team_a="Die Hard", team_b="Kit & Lu")
    assert await last_teams(party) == ["Kit Lu", "Sully Fitz"]


@pytest.mark.usefixtures("no_brackets_drawn")
async def test_a_name_that_is_a_teams_and_a_players_is_asked_about(party):
    await party.log("Ace", "Gus")
    await party.run("tournament create", name="Cup", teams="Ace: Sully & Fitz")
    assert labels(await party.log("Ace", "Hal")) == ["Ace: Sully & Fitz", "One player, Ace"]

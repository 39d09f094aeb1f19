import pytest

from tests.harness import labels, refusal, text_of
from tests.tournament.steps import begin, bracket, calls, manage, walk

pytestmark = pytest.mark.usefixtures("no_brackets_drawn")


async def test_signing_up(party):
    sheet = (await party.run("tournament create", name="Cup")).response
    await party.tap(sheet, "Join", party.bo)
    await party.pick(sheet, "with a partner", party.dee, by=party.cy)
    await party.fill(await party.tap(sheet, "Add teams", party.eve), "me & Gus", party.eve)
    assert "already signed up" in refusal(await party.tap(sheet, "Join", party.dee))
    assert "organizer" in refusal(await party.run("tournament add", party.eve, teams="Hal & Ida"))
    assert "organizer" in refusal(await party.run("tournament remove", party.eve, players="Bo"))
    assert "organizer" in refusal(await party.tap(sheet, "Start", party.bo))
    assert "no partner" in refusal(await party.tap(sheet, "Start"))
    await party.tap(sheet, "Withdraw", party.bo)
    assert "at least 3" in refusal(await party.tap(sheet, "Start"))
    await party.run("tournament add", teams="Hal, Ida, Jo")
    await party.run("tournament remove", players="Jo")
    await party.restart()
    await party.run("tournament start")
    assert "Hal & Ida" in await bracket(party) or "Ida & Hal" in await bracket(party)
    assert "closed" in refusal(await party.run("tournament add", teams="Kit"))
    assert "still on" in refusal(await party.run("tournament create", name="cup"))
    await party.tap(await party.run("tournament cancel"), "Call it off")
    assert not (await party.run("tournament create", name="Cup")).response.ephemeral


async def test_the_best_rated_team_gets_the_bye(party):
    await party.log("Gus, Hal", "Ann, Bo", "7-0")
    shown = text_of(await begin(party, "Ann & Bo, Cy & Dee, Gus & Hal"))
    assert "Cy & Dee v Ann & Bo" in shown
    assert "Gus" not in shown


async def test_matches_run_at_several_tables_under_one_set_of_rules(party):
    await party.house(target=11)
    await begin(party)
    await party.house(target=3)
    porch = party.guild.create_text_channel("porch")
    call, _ = calls(party)[1]
    assert "organizer" in refusal(await party.tap(call, "Play match 1", party.eve))
    await party.tap(call, "Play match 1")
    assert "on a board" in refusal(await party.run("tournament play", where=porch, match=1))
    assert "on a board" in refusal(await party.run("tournament forfeit", match=1, team="Ann"))
    shown = await party.run("tournament show", where=porch)
    await walk(
        party,
        (await party.tap(shown, "My next match", party.cy)).response,
        "Play match 2",
        by=party.cy,
    )
    await party.run("game score", score="11-0")
    await party.run("game score", where=porch, score="0-11")
    assert "Final: Ann & Bo v Gus & Hal" in text_of(party.last("matches decided"))
    await party.run("undo")
    assert "Playing now" in text_of(party.last("matches decided"))
    await party.run("game score", score="11-1")
    await party.run("tournament play", match=3)
    assert "depends" in refusal(await party.run("undo", where=porch))
    await party.run("game score", score="11-4")
    assert "👑 Ann & Bo" in text_of(party.last("matches decided"))
    assert "Bracket" in labels(party.board())


async def test_forfeits_undos_and_corrections(party):
    shown = await begin(party)
    assert "waiting" in refusal(await party.run("tournament result", match=3, winner="Ann"))
    assert "by forfeit" in text_of(await party.run("tournament forfeit", match=1, team="Ida"))
    first = await party.game()
    assert (first["source"], first["winner"], first["score"]) == ("forfeited", 0, None)
    assert "moved on" in refusal(await party.run("tournament play", match=1))
    await party.run("tournament result", match=2, winner="Gus & Hal", score="7-5")
    second = (await party.game())["id"]
    await party.run("tournament result", match=3, winner="Gus")
    final = (await party.game())["id"]

    for command, options in [
        ("tournament undo", {"match": 2}),
        ("tournament result", {"match": 2, "winner": "Cy"}),
        ("game void", {"game": second}),
        ("game fix", {"game": second, "winners": "Cy, Dee"}),
    ]:
        assert "Match 3 already depends" in refusal(await party.run(command, party.boss, **options))
    await party.run("game fix", party.boss, game=second, score="7-1")
    await party.run("tournament undo", match=3)
    await party.run("game fix", party.boss, game=second, winners="Cy, Dee")
    assert "Final: Ann & Bo v Cy & Dee" in await bracket(party)
    assert not labels(shown)
    assert "moved on" in refusal(await party.run("game restore", party.boss, game=final))
    assert len(await party.suggest("tournament result", "match")) == 3


async def test_a_round_robin_of_singles(party):
    await begin(party, "Gus, Hal, Ida", format="round-robin", team_size=1)
    for match in (1, 2, 3):
        sides = [c["value"] for c in await party.suggest("tournament forfeit", "team", match=match)]
        await party.run("tournament result", match=match, winner=max(sides))
    assert "👑 Ida" in await bracket(party)


@pytest.mark.parametrize("format_", ["single-elimination", "double-elimination", "round-robin"])
async def test_64_teams_with_long_names_fit(party, format_):
    names = [f"{number:03}{'W_' * 14}W" for number in range(130)]
    await party.run("tournament create", name="Cup", format=format_)
    for start in (0, 32, 64, 96):
        await party.run("tournament add", teams=", ".join(names[start : start + 32]))
    assert "at most 64" in refusal(await party.run("tournament add", teams=names[129]))
    await party.run("tournament start")
    card = party.last("matches decided")
    for steps in [["Teams"], ["Result or forfeit", "More…"]]:
        shown = labels(await manage(party, card, *steps))
        assert len(set(shown)) == len(shown)
    (pictures,) = (await party.tap(card, "Bracket")).followups
    await party.tap(pictures, "Next ▶")
    await party.pick(pictures, "Go to", "Standings" if format_ == "round-robin" else "")
    await party.tap(pictures, "All matches")
    assert pictures.ephemeral
    assert "Page 1 of" in text_of(pictures)


@pytest.mark.parametrize(
    "teams",
    [
        "Ann & Bo, Cy & Dee; Gus & Hal",
        "Ann, Bo; Cy, Dee; Gus, Hal",
        "{0} & {1} {2} & {3} Gus & Hal",
    ],
)
async def test_pairs_stay_together_however_they_are_typed(party, teams):
    teams = teams.format(*(member.mention for member in (party.ann, party.bo, party.cy, party.dee)))
    shown = text_of(await party.run("tournament create", teams=teams))
    assert all(pair in shown for pair in ("Ann & Bo", "Cy & Dee", "Gus & Hal"))

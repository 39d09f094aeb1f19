"""The card leads to all that an organizer does, and no step needs a match's number."""

import pytest

from tests.harness import labels, refusal, text_of
from tests.tournament.steps import FOUR, begin, calls, exported, manage, match, pairs, walk

pytestmark = pytest.mark.usefixtures("no_brackets_drawn")

NAMED = "Die Hard: Ann & Bo, Cy & Dee, Gus & Hal, Ida & Jo"


@pytest.mark.parametrize("format_", ["single-elimination", "round-robin"])
async def test_a_start_is_a_card_and_a_call_with_one_play_button(party, format_):
    card = await begin(party, pairs(16), format=format_)
    assert [labels(message) for message in party.messages()] == [
        [],
        ["My next match", "Bracket", "Manage"],
        ["Play match 1", "Not here"],
    ]
    assert len(text_of(card).splitlines()) <= 5


@pytest.mark.parametrize(
    "options", [{}, {"format": "double-elimination"}, {"pools": 4}, {"weeks": 7}]
)
async def test_a_start_on_four_tables_is_a_card_that_links_them_and_one_call(party, options):
    card = await begin(party, pairs(16), tables=4, **options)
    _, *shown = party.channel.history()
    assert [message.id for message in shown] == [card.id, calls(party)[1][0].id]
    assert not card.attachments
    assert len(text_of(card).splitlines()) == 5
    assert [f"<#{thread.id}>" in text_of(card) for thread in party.channel.threads] == [True] * 3
    await party.run("tournament result", match=1, winner="Left00")
    assert card.attachments


async def test_a_result_is_entered_and_undone(party):
    card = await begin(party, NAMED)
    await manage(party, card, "Result or forfeit", "1: Die Hard v Ida & Jo", "Ida & Jo won", "7–4")
    news = party.last("entered match 1")
    assert "Ida & Jo beat Die Hard (Ann & Bo) 7–4" in text_of(news)
    assert {"Edit", "Dispute"} <= set(labels(news))
    menu = await manage(party, card, "Fix a result", "1: Die Hard v Ida & Jo")
    assert labels(menu) == ["Edit", "Undo", "Back"]
    await party.tap(menu, "Undo")
    assert (await match(party, 1))["status"] == "ready"


async def test_any_score_can_be_typed_and_a_stale_menu_changes_nothing(party):
    card, steps = await begin(party), ("Result or forfeit", "1: Ann & Bo v Ida & Jo")
    stale = await manage(party, card, *steps, "Ida & Jo won")
    scores = await manage(party, card, *steps, "Ann & Bo won")
    await party.fill(await party.tap(scores, "Other score"), "9-7")
    assert "has changed since" in refusal(await party.tap(stale, "No score"))
    assert [game["score"] for game in await party.games()] == [[9, 7]]


@pytest.mark.parametrize(("label", "gone"), [("Forfeit: Ida & Jo", [3]), ("Both forfeit", [0, 3])])
async def test_a_forfeit(party, label, gone):
    await manage(party, await begin(party), "Result or forfeit", "1: Ann & Bo v Ida & Jo", label)
    assert (await match(party, 1))["forfeited_by"] == gone


async def test_a_player_acts_only_for_their_own_team(party):
    card = await begin(party)
    own = (await party.tap(card, "My next match", party.cy)).response
    await walk(party, own, "Result or forfeit", "Cy & Dee won", "No score", by=party.cy)
    assert (await match(party, 2))["winner"] == 1
    menu = await manage(party, card, "Teams", "Ida & Jo", by=party.cy)
    assert "organizer" in refusal(await party.tap(menu, "Withdraw", party.cy))


async def test_teams_are_named_replaced_withdrawn_and_brought_back(party):
    card = await begin(party)
    menu = await manage(party, card, "Teams", "Ida & Jo")
    await party.fill(await party.tap(menu, "Name the team"), "Die Hard")
    menu = await manage(party, card, "Teams", "Die Hard")
    await party.fill(await party.tap(menu, "Replace Jo"), "Kit")
    assert "Die Hard (Ida & Kit)" in text_of(calls(party)[1][0])
    await manage(party, card, "Teams", "Die Hard", "Withdraw", "Withdraw")
    assert (await exported(party))["withdrawn"] == [3]
    await manage(party, card, "Teams", "Die Hard", "Bring them back")
    assert (await exported(party))["withdrawn"] == []


async def test_options_and_seeds_are_set_from_the_sign_up_card(party):
    sheet = (await party.run("tournament create", name="Cup", teams=FOUR)).response
    await manage(party, sheet, "Options", "Double elimination")
    menu = await manage(party, sheet, "Options")
    assert "a number" in refusal(await party.fill(await party.tap(menu, "Tables: 1"), "two"))
    await party.fill(await party.tap(menu, "Tables: 1"), "2")
    await party.fill(await party.tap(await manage(party, sheet, "Teams"), "Seed by hand"), "Ida")
    assert "**6 or 7 matches** on 2 tables.\n`1` Ida & Jo (seeded)" in text_of(sheet)
    await manage(party, sheet, "Call it off", "Call it off")
    assert (await exported(party))["state"] == "cancelled"


async def test_long_similar_names_stay_distinct_on_buttons(party):
    names = [f"The Wolverhampton Wanderers {end}" for end in ("Red", "Rose", "Rust", "Ruby")]
    teams = ", ".join(f"{name}: {team}" for name, team in zip(names, FOUR.split(", "), strict=True))
    shown = labels(await manage(party, await begin(party, teams), "Teams"))[:4]
    assert [label.split()[-1] for label in shown] == ["Red", "Rose", "Rust", "Ruby"]


async def test_every_match_of_a_long_list_can_be_reached(party):
    card = await begin(party, pairs(6), format="round-robin", tables=0)
    menu = (await party.tap(card, "Play a match")).response
    await walk(party, menu, "More…")
    await party.tap(menu, labels(menu)[-2])
    assert "Cup, match 15" in text_of(party.board())


async def test_a_tie_that_only_seeds_break_can_be_played_off(party):
    await begin(party, "Ann, Bo, Cy", format="round-robin", team_size=1)
    for number, winner in [(1, "Cy"), (2, "Ann"), (3, "Bo")]:
        await party.run("tournament result", match=number, winner=winner)
    card = party.last("matches decided")
    assert "Ann above Bo on seed alone" in text_of(card)
    assert "organizer" in refusal(await party.tap(card, "Play a decider", party.eve))
    await party.tap(card, "Play a decider", party.cy)
    assert (list(calls(party)), (await exported(party))["champion"]) == ([4], None)
    await party.tap(party.last("called a decider"), "Undo")
    assert (list(calls(party)), (await exported(party))["champion"]) == ([], 0)

    await party.tap(party.last("matches decided"), "Play a decider", party.cy)
    for number in (4, 5):
        await party.run("tournament result", match=number, winner="Cy", score="7-1")
    await party.restart()
    assert "👑 Cy\n*Cy above Ann on the decider" in text_of(party.last("matches decided"))


async def test_a_disputed_match_leads_to_its_game(party):
    card = await begin(party, "Gus & Hal, Ann & Bo, Cy & Dee")
    entered = await party.run("tournament result", match=1, winner="Ann", score="7-5")
    await party.tap(entered, "Dispute", party.cy)
    steps = ("Result or forfeit", "1: Ann & Bo v Cy & Dee", "Disputed game", "It stands")
    await manage(party, card, *steps, by=party.boss)
    assert list(calls(party)) == [2]


async def test_a_live_match_is_thrown_away_and_called_again(party):
    card = await begin(party)
    await party.run("tournament play", match=1)
    steps = ("Result or forfeit", "1: Ann & Bo v Ida & Jo", "Throw its game away", "Yes")
    await manage(party, card, *steps)
    assert [game["status"] for game in await party.games()] == ["abandoned"]
    assert list(calls(party)) == [1]


async def test_a_start_lists_the_pools_and_shows_standings_from_the_first_result(party):
    card = await begin(party, "Die Hard: Ann & Bo, Cy & Dee, Gus & Hal, Ida & Jo", pools=2)
    assert "**Pool A:** Die Hard (Ann & Bo), Ida & Jo" in text_of(card)
    assert not card.attachments
    await party.run("tournament result", match=1, winner="Ann")
    assert "**Pool A:**" not in text_of(card)
    assert card.attachments

"""What the watching link shows and says, and its answers on the rules."""

from tests.harness import labels, text_of
from tests.screen.support import names, scores


def said(state):
    return [cue["say"] for cue in state["cues"]]


async def test_screen_posts_one_link_and_its_qr_code(site):
    card = (await site.party.run("screen")).response
    assert not card.ephemeral
    assert (await card.attachments[0].read()).startswith(b"\x89PNG")
    link = await site.watching_link(await site.thread("Garage"))
    assert link in text_of(card)
    assert link.startswith(f"http://{site.address}/")
    async with site.http.get(link) as page, site.http.get(f"{link}/qr.svg") as code:
        assert "Beer Die" in await page.text()
        assert code.content_type == "image/svg+xml"


async def test_the_page_follows_the_board_and_keeps_the_fives_rule(site):
    party, tv = site.party, await site.watcher()
    assert tv.state["tables"][0]["phase"] == "free"
    board = await party.start()
    await party.run("game score", score="4-4")
    assert said(await tv.until(lambda s: said(s))) == ["4 all."]
    await party.tap(board, "Cy +1")
    await tv.shows(4, "bizz")
    (table,) = tv.state["tables"]
    assert [names(team["players"]) for team in table["teams"]] == [["Ann", "Bo"], ["Cy", "Dee"]]
    assert table["last"] == {"text": "Point: Cy", "points": "+1"}
    assert said(tv.state) == ["bizz to 4, Cy and Dee."]


async def test_without_the_fives_rule_a_five_is_a_five(site):
    await site.party.start(fives="off")
    await site.party.run("game score", score="5-1")
    assert scores((await site.watcher()).state["tables"][0]) == ["5", "1"]


async def test_a_sink_and_a_win_are_moments_and_an_undo_is_not(site):
    party = site.party
    await party.start()
    tv = await site.watcher()
    await party.run("play", what="sink", player="Bo", defender="Cy")
    await tv.shows(1, 0)
    (moment,) = [cue["moment"] for cue in tv.state["cues"] if "moment" in cue]
    assert (moment["kind"], moment["title"], moment["text"]) == ("sink", "Plunk!", "Bo")
    await party.run("game score", score="6-0")
    await tv.shows(6, 0)
    assert tv.state["tables"][0]["teams"][0]["note"] == "Game point"
    await party.run("undo")
    await tv.shows(1, 0)
    assert not any("moment" in cue for cue in tv.state["cues"])
    await party.run("game score", score="7-2")
    await tv.shows("buzz", 2)
    assert said(tv.state) == ["Ann and Bo win buzz to 2."]
    assert tv.state["cues"][0]["moment"]["kind"] == "win"


async def test_the_next_team_is_called_to_its_table_by_number(site):
    party = site.party
    await party.start()
    garage = await site.thread("Garage")
    await party.run("game start", where=garage, team_a="Eli, Flo", team_b="Gus, Hal")
    await party.run("queue join", players="Rach, Tommy")
    await party.run("game score", where=garage, score="7-1")
    state = (await site.watcher()).state
    assert [(t["title"], t["thread"]) for t in state["tables"]] == [
        ("Table 1", None),
        ("Table 2", "Garage"),
    ]
    assert "Rach and Tommy, table 2." in said(state)
    assert not state["queue"]


async def test_a_thread_named_for_a_table_keeps_its_number(site):
    for name, a, b in [("table 3", "Eli", "Flo"), ("Deck", "Gus", "Hal")]:
        await site.party.run("game start", where=await site.thread(name), team_a=a, team_b=b)
    tables = (await site.watcher()).state["tables"]
    assert [(t["title"], t["thread"]) for t in tables] == [("Table 1", "Deck"), ("Table 3", None)]


async def test_standings_are_tonights_and_this_channels(site):
    party = site.party
    await party.log("Old, Timer", "Long, Gone")
    await party.wait(7 * 3600)
    await party.log("Rach, Tommy", "Sully, Fitz")
    await party.log("Far, Away", "Some, Where", where=party.guild.create_text_channel("other"))
    await party.log("Rach, Sully", "Tommy, Fitz", score="7-4")
    tv = await site.watcher()
    records = {row["name"]: (row["wins"], row["losses"]) for row in tv.state["tonight"]}
    assert records == {"Rach": (2, 0), "Tommy": (1, 1), "Sully": (1, 1), "Fitz": (0, 2)}
    assert tv.state["tonight"][0]["name"] == "Rach"


async def test_the_season_shows_the_rank_and_record_of_those_who_have_played_here(site):
    party = site.party
    elsewhere = party.guild.create_text_channel("other")
    for lost in range(5):
        await party.log("Far, Rach", "Gus, Hal", score=f"7-{lost}", where=elsewhere)
    await party.log("Sully, Fitz", "Rach, Tommy")
    await party.wait(7 * 3600)
    tv = await site.watcher()
    season = {row["name"]: (row["rank"], row["wins"], row["losses"]) for row in tv.state["season"]}
    assert season == {
        "Rach": (2, 5, 1),
        "Sully": (None, 1, 0),
        "Fitz": (None, 1, 0),
        "Tommy": (None, 0, 1),
    }
    await party.log("Far, Rach", "Sully, Fitz")
    await tv.until(lambda state: "Far" in names(state["season"]))
    assert "Gus" not in tv.heard


async def test_a_guest_gets_a_ruling_and_answers_a_question_back(site):
    phone = await site.watcher()
    ruling = await phone.post("ask", question="it hit the table and nobody caught it")
    (kind, call), *rest = ruling["lines"]
    assert kind == "call"
    assert "point" in call.lower()
    assert "Commission" in str(rest)
    asked = await phone.post("ask", question="he missed it")
    assert len(asked["lines"]) == 1
    assert len(asked["choices"]) > 1
    assert (await phone.post("ask", **asked["choices"][0]["asks"]))["lines"] != asked["lines"]
    silent = await phone.post("ask", question="what is the capital of France")
    assert silent["lines"][-1] == ["aside", "Ask a commissioner."]


async def test_a_guest_is_told_a_custom_and_not_asked_to_adopt_it(site):
    question = "do we get a rebuttal"
    assert "Adopt it" in labels(await site.party.run("ruling", question=question))
    ruling = await (await site.watcher()).post("ask", question=question)
    assert "published rule set" in str(ruling["lines"])
    assert "adopt" not in str(ruling).lower()


async def test_a_call_out_in_the_chat_is_not_shown_and_replays_no_moment(site):
    party = site.party
    await party.start()
    await party.run("play", what="sink", player="Bo", defender="Dee")
    before = (await site.watcher()).state
    await party.ann.send(party.channel, "five")
    await site.restart()
    assert "forbidden number" in text_of(party.last("Ann** said"))
    assert (await site.watcher()).state == before

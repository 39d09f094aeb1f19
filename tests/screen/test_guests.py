"""A guest's phone: joining and leaving the queue, and what it tells them."""

from tests.harness import text_of
from tests.screen.support import labels_in, names, queue


async def places(page):
    return {person["name"]: person.get("place") for person in (await page.fresh())["people"]}


async def test_a_pair_joins_leaves_and_joins_again_as_a_pair(site):
    board, phone = await site.party.start(), await site.watcher()
    (pair,) = (await phone.join(" Rach & Tommy "))["added"]
    await site.party.env.settle()
    assert "Rach & Tommy" in text_of(board)
    await phone.act_for(pair, "queue-out")
    assert queue(await phone.fresh()) == []
    await phone.join("Rach, Tommy")
    assert queue(await phone.fresh()) == [["Rach", "Tommy"]]


async def test_a_single_adds_a_partner(site):
    await site.party.start()
    phone = await site.watcher()
    (single,) = (await phone.join("Rach"))["added"]
    (pair,) = (await phone.act_for(single, "queue-in", text="Tommy"))["added"]
    assert names(pair) == ["Rach", "Tommy"]


async def test_a_join_whose_answer_was_lost_still_says_who_joined(site):
    phone, join = await site.watcher(), {"does": "queue-in:", "text": "Rach"}
    first, again = [await phone.tap(join, number=3) for _ in range(2)]
    assert again["added"] == first["added"]
    assert queue(await phone.fresh()) == [["Rach"]]


async def test_a_join_from_long_ago_is_asked_about(site):
    phone = await site.watcher()
    asked = await phone.tap({"does": "queue-in:", "text": "Rach"}, age=3600_000)
    assert asked["text"].startswith("That was a while ago.")
    assert queue(await phone.fresh()) == []


async def test_a_second_mike_is_asked_and_gets_an_initial_and_a_place(site):
    first, second = await site.watcher(), await site.watcher()
    await first.join("Mike")
    assert "Is that you?" in (await second.join("mike"))["text"]
    (added,) = (await second.join("mike", "No, add an initial", "B"))["added"]
    assert names(added) == ["Mike B"]
    assert queue(await second.fresh()) == [["Mike", "Mike B"]]


async def test_a_guest_never_becomes_a_member(site):
    await site.party.start()
    phone = await site.watcher()
    assert labels_in(await phone.join("Ann")) == ["Yes", "No, add an initial"]
    assert "is in the Discord server" in (await phone.join("Ann", "Yes"))["refusal"]
    assert queue(await phone.fresh()) == []


async def test_a_guest_named_like_a_member_elsewhere_leaves_them_their_name(site):
    party, phone = site.party, await site.watcher()
    await party.log(party.bo.mention, "Gus", where=party.general)
    await phone.join("Bo")
    assert "Is that you?" in (await (await site.watcher()).join("bo"))["text"]
    assert "Bo (guest)" in text_of(await party.run("queue show"))
    await party.log("Bo", "Hal")
    assert names((await phone.fresh())["tonight"]) == ["Bo", "Hal"]
    assert "Bo (guest)" in names(phone.state["people"])  # now that the page shows both


async def test_a_guest_from_another_channel_keeps_their_record(site):
    party, phone = site.party, await site.watcher()
    await party.log("Roberta", "Gus", where=party.general)
    ((added,),) = (await phone.join("Roberta"))["added"]
    assert added["id"] == (await party.game())["teams"][0][0]["id"]


async def test_a_phone_takes_out_only_whom_it_added(site):
    party = site.party
    await party.start()
    await party.run("queue join", party.eve)
    await party.run("queue join", players="Sully, Fitz")
    await (await site.watcher()).join("Rach & Tommy")
    phone = await site.watcher()
    for team in phone.state["queue"]:
        for player in team["players"]:
            reply = await phone.act_for([player], "queue-out")
            assert "didn't join from this phone" in reply["refusal"]
    assert len(queue(await phone.fresh())) == 3


async def test_each_is_told_their_place_in_the_order_of_the_calls(site):
    await site.party.start()
    phone = await site.watcher()
    for typed in ("Lone", "Rach & Tommy", "Sully & Fitz"):
        await phone.join(typed)
    told = await places(phone)
    assert [told[name] for name in ("Ann", "Rach", "Sully", "Lone")] == [
        "You’re playing.",
        "You have next.",
        "1 team ahead of you.",
        "You’re waiting for a partner.",
    ]
    await site.party.run("game score", score="7-1")
    told = await places(phone)
    assert [told[name] for name in ("Ann", "Cy", "Rach", "Sully")] == [
        "You stay on.",
        None,
        "You’re up!",
        "You have next.",
    ]


async def test_winners_hold_the_table_with_nobody_waiting(site):
    await site.party.start()
    await site.party.run("game score", score="7-1")
    assert (await places(await site.watcher()))["Ann"] == "You stay on."

import pytest

from tests.harness import labels, refusal, text_of

CLIPPED = "it clipped jakes cup and went off the back is that ours"


def call_of(reply):
    return text_of(reply).splitlines()[0]


async def test_the_call_is_true_for_this_table(party):
    answer = await party.run("ruling", question=CLIPPED)
    assert "no point" in call_of(answer)
    assert "Commission" in text_of(answer)
    assert "Backyard" not in text_of(answer)
    assert "Signal" not in text_of(answer)
    assert labels(answer) == ["No: touched no cup", "No: in a defender's cup", "More…"]
    await party.tap(answer, "More…")
    more = refusal(await party.tap(answer, "What the books say"))
    assert "Backyard" in more
    assert "Signal" in more
    await party.start(plink_points=2)
    await party.house(plink_points=0)
    assert "2 points" in call_of(await party.run("ruling", question=CLIPPED))
    other_book = await party.run("ruling", question=CLIPPED, rulebook="backyard")
    assert "1 point" in call_of(other_book)
    assert not any("Log" in label for label in labels(other_book))


async def test_rule_numbers(party):
    assert "Rule 3.1" in text_of(await party.run("ruling", question="3.1"))
    assert "missing" in text_of(await party.run("ruling", question="7.1"))
    whole = text_of(await party.run("ruling", question="rule 2"))
    assert all(f"Rule 2.{part}" in whole for part in range(1, 5))


async def test_a_missing_fact_is_asked_for_even_across_a_restart(party):
    asked = (await party.run("ruling", question="nobody caught it and it hit the floor")).response
    assert "Did it hit the table first?" in call_of(asked)
    await party.restart()
    await party.tap(asked, "Hit the table", by=party.cy)
    assert "1 point" in call_of(asked)
    assert "Hit the table, not caught" in text_of(asked)


async def test_one_tap_mends_a_wrong_reading(party):
    await party.start()
    answer = (await party.run("ruling", question="it hit the table and he missed it")).response
    assert "1 point" in call_of(answer)
    assert "Hit the table, not caught" in text_of(answer)
    await party.tap(answer, "No: caught, one hand")
    assert "no point" in call_of(answer)
    assert "Log: Catch" in labels(answer)
    await party.tap(answer, "More…")
    await party.tap(answer, "Back")
    assert "Hit the table, caught in one hand" in text_of(answer)
    await party.tap(answer, "More…")
    await party.pick(answer, "What really happened", "Hit a cup")
    assert "Hit a cup, caught in one hand" in text_of(answer)


async def test_more_offers_the_runners_up_even_after_a_restart(party):
    answer = (await party.run("ruling", question=CLIPPED)).response
    first = text_of(answer)
    await party.restart()
    await party.tap(answer, "More…")
    assert labels(answer)[2:] == ["Back", "What the books say", "Ask the commissioners"]
    await party.tap(answer, labels(answer)[0])
    assert text_of(answer) != first
    assert CLIPPED in text_of(answer)


async def test_a_commissioners_answer_becomes_case_law(party):
    role = party.guild.create_role("Commissioners")
    await party.run("commissioner role", party.boss, role=role)
    question = "who throws first " + "when we cannot agree " * 8
    case = (await party.run("ruling", question=question)).response
    await party.tap(case, "Ask the commissioners")
    assert f"<@&{role.id}>" in text_of(party.last("asks for a ruling"))
    assert "Only a commissioner" in refusal(await party.tap(case, "Rule on it"))
    await party.restart()
    await party.fill(await party.tap(case, "Rule on it", party.boss), "The *host*.", party.boss)
    assert "Boss has ruled" in text_of(case)
    assert not labels(case)
    assert "\\*host\\*" in call_of(await party.run("ruling", question=question))
    assert "\\*host\\*" in text_of(await party.run("rules"))
    (choice,) = await party.suggest("commissioner ruling remove", "question", by=party.boss)
    await party.run("commissioner ruling remove", party.boss, question=choice["value"])
    assert "host" not in text_of(await party.run("rules"))


async def test_a_question_about_a_rule_has_no_mends(party):
    answer = await party.run("ruling", question="what is a plink")
    assert labels(answer) == ["Not it?", "What the books say"]
    assert "Backyard" in refusal(await party.tap(answer, "What the books say"))


async def test_with_no_commissioner_role_the_owner_hears_of_a_question(party):
    await party.tap(await party.run("ruling", question="who throws first"), "Ask the commissioners")
    owner = party.bot.get_guild(party.guild.id).owner_id
    assert f"<@{owner}> Ann asks for a ruling" in text_of(party.messages()[-1])


async def test_a_logged_ruling_tells_no_dry_player_to_drink(party):
    await party.run("player dry")
    await party.start("tosses")
    await party.tap(await party.run("ruling", question="it missed the table"), "Log: Miss")
    assert "penalty" in text_of(party.board())
    assert "Ann drinks" not in text_of(party.board())


async def test_of_two_commissioners_the_first_to_answer_rules(party):
    case = (await party.run("ruling", question="who throws first")).response
    await party.tap(case, "Ask the commissioners")
    forms = [await party.tap(case, "Rule on it", party.boss) for _ in range(2)]
    await party.fill(forms[0], "The host.", party.boss)
    assert "has a house ruling" in refusal(await party.fill(forms[1], "A guest.", party.boss))
    assert "The host." in call_of(await party.run("ruling", question="who tosses first"))


async def test_rules_begins_with_the_tables_own(party):
    await party.house(target=21)
    await party.run("house play", party.boss, name="point", points=2)
    page = text_of(await party.run("rules"))
    assert "The game is to 21, not 7." in page
    assert "**Point**: 2 points to the throwers" in page
    assert "to 21, not" not in text_of(await party.run("rules", rulebook="backyard"))


async def test_a_ruling_logs_its_play_once(party):
    await party.start("tosses")
    answer = await party.run("ruling", question="he caught it with two hands")
    await party.tap(answer, "Log: Two hands")
    assert "has changed since" in refusal(await party.tap(answer, "Log: Two hands"))
    assert await party.score() == [1, 0]
    assert "1–0" in text_of(party.board())


async def test_a_rulings_buttons_outlast_a_bizz(party):
    board = await party.start("tosses")
    await party.tap(board, "Miss")
    question = "he caught it with two hands"
    mends = await party.run("ruling", question=question)
    await party.run("play", party.bo, what="bizz", player="Cy")
    await party.tap(mends, "Change last play to Two hands")
    assert await party.score() == [1, 0]
    logs = await party.run("ruling", question=question)
    await party.run("play", party.bo, what="bizz", player="Dee")
    await party.tap(logs, "Log: Two hands")
    assert await party.score() == [1, 1]


async def test_a_log_button_asks_once_another_toss_has_been_logged(party):
    board = await party.start("tosses")
    answer = await party.run("ruling", question="he caught it with two hands")
    await party.tap(board, "Miss")
    asked = await party.tap(answer, "Log: Two hands")
    assert "has changed" in refusal(asked)
    assert await party.score() == [0, 0]
    await party.tap(asked, "Log it as well: Two hands")
    assert await party.score() == [0, 1]


async def test_a_ruling_replaces_the_last_play(party):
    await party.tap(await party.start(), "Ann +1")
    await party.tap(
        await party.tap(await party.run("ruling", question=CLIPPED), "Change last play to Plink"),
        "Dee",
    )
    game = await party.game()
    assert game["score"] == [0, 0]
    assert [(p["what"], p["player"], p["defender"]) for p in game["plays"]] == [
        ("plink", "Ann", "Dee")
    ]


async def test_house_rulings_come_first(party):
    ruling = {"question": "Who tosses first?", "answer": "The *youngest* player."}
    assert "commissioner" in refusal(await party.run("commissioner ruling add", **ruling))
    await party.run("commissioner ruling add", party.boss, **ruling)
    assert "edit" in refusal(await party.run("commissioner ruling add", party.boss, **ruling))
    answer = await party.run("ruling", question="who throws first")
    assert "\\*youngest\\*" in call_of(answer)
    assert "House ruling" in text_of(answer)
    (choice,) = await party.suggest("commissioner ruling edit", "question", by=party.boss)
    await party.run(
        "commissioner ruling edit", party.boss, question=choice["value"], answer="Guests."
    )
    assert "Guests." in call_of(await party.run("ruling", question="who throws first"))
    await party.run("commissioner ruling remove", party.boss, question="who tosses first")
    assert "House ruling on" not in text_of(await party.run("ruling", question="who throws first"))


async def test_house_rulings_have_limits(party):
    def add(number, answer="No."):
        return party.run(
            "commissioner ruling add", party.boss, question=f"Case {number}?", answer=answer
        )

    assert "1000" in refusal(await add(0, "x" * 1001))
    for number in range(100):
        await add(number, "*" * 1000)
    assert "100" in refusal(await add(100))
    assert text_of(await party.run("rules")).count("\\*") == 1000


async def test_ruling_knows_when_redemption_is_on(party):
    await party.house(redemption="on")
    assert "toss" in call_of(await party.run("ruling", question="do we get a rebuttal"))


async def test_autocomplete_offers_questions(party):
    assert len(await party.suggest("ruling", "question")) >= 5
    assert "ceiling" in (await party.suggest("ruling", "question", "ceil"))[1]["name"]


async def test_rules_pages_through_every_passage(party):
    headings = 0
    for rulebook, pages in [("commission", 7), ("backyard", 6)]:
        page = (await party.run("rules", rulebook=rulebook)).response
        for number in range(1, pages + 1):
            assert f"page {number} of {pages}" in text_of(page)
            headings += text_of(page).count("### ")
            if number < pages:
                await party.tap(page, "Next ▶")
    assert headings == 59


@pytest.mark.parametrize(
    ("question", "thrower"),
    [
        ("Bo sank it in Ann's cup", "Bo"),
        ("Cy's toss went in Dee’s cup", "Cy"),
        ("I sank Bo's cup", "Ann"),
        ("Bo sank my cup", "Bo"),
    ],
)
async def test_a_sink_in_a_named_partners_cup_is_a_self_sink(party, question, thrower):
    await party.start("tosses")
    assert labels(await party.run("ruling", question=question))[0] == f"Log: Self-sink by {thrower}"

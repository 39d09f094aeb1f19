"""Random games, in which Discord and the page must offer the same choices in the same words."""

from random import Random

import pytest

from tests.harness import controls

TAPS = 25
# The queue lists fewer people on a page, and the others lead away from the game.
LEFT_ALONE = ("Queue", "New game", "Edit")


def in_discord(message, actions):
    """Its buttons and the options of its drop-downs, less those that only Discord can run."""
    offered = [
        (option["label"], option.get("value") or option["custom_id"])
        for control in controls(message)
        for option in control.get("options", [control])
    ]
    return [(label, does) for label, does in offered if actions(does)]


def on_the_page(prompt):
    return [(choice["label"], choice["does"]) for choice in prompt["choices"]]


@pytest.mark.parametrize(
    ("tracking", "preset", "teams"),
    [
        ("points", None, ("Ann, Bo", "Cy, Dee")),
        ("points", "dye", ("Gus", "Hal")),
        ("tosses", None, ("Maximiliana Featherstone, Maximiliana Featherstonehaugh", "Cy, Dee")),
        ("tosses", "dye", ("Ann, Bo", "Gus")),
        ("result", None, ("Ann, Bo", "Cy, Dee")),
    ],
)
async def test_both_front_ends_offer_the_same_choices(site, tracking, preset, teams):
    party, chance = site.party, Random(f"{tracking} {preset}")
    tapping = party.bot.services.tapping

    def actions(does):
        return tapping.action_for(does, can_score=True)

    if preset:
        await party.run("house preset", party.boss, name=preset)
    await party.house(target=4)
    await party.run("game start", tracking=tracking, team_a=teams[0], team_b=teams[1])
    phone = await site.scorer()
    for _ in range(TAPS):
        await party.wait(20)
        await phone.fresh()
        prompt, message = phone.keypad()["now"], party.board()
        assert sorted(on_the_page(prompt)) == sorted(in_discord(message, actions))
        over = phone.state["tables"][0]["phase"] == "over"
        keys = [key for key in prompt["choices"] if key["label"] not in LEFT_ALONE]
        key = chance.choice([k for k in keys if not over or k["label"] in ("Rematch", "Undo")])
        while actions(key["does"]).is_menu:
            if not (prompt := await phone.tap(key)).get("choices"):
                break
            message = (await press(party, message, key)).response
            assert sorted(on_the_page(prompt)) == sorted(in_discord(message, actions))
            if "opens" in key:
                assert on_the_page(key["opens"]) == on_the_page(prompt)
            key = chance.choice(prompt["choices"])
        else:
            if not key["does"].startswith("abandon"):
                await (phone.tap(key) if chance.random() < 0.5 else press(party, message, key))


async def press(party, message, key):
    party.env.backend.advance_clock(1.1)
    for control in controls(message):
        if any(option["value"] == key["does"] for option in control.get("options", ())):
            return await party.ann.select(message, [key["does"]], custom_id=control["custom_id"])
    return await party.ann.click(message, custom_id=key["does"])

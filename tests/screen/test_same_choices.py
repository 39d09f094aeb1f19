"""Random nights, in which Discord and the page must offer the same choices in the same words."""

from collections import Counter
from random import Random

import pytest

from tests.harness import controls, text_of
from tests.screen.support import choice

STEPS = 45
LONG = "Maximiliana Featherstone, Maximiliana Featherstonehaugh"
CAST = [("Ann, Bo", "Cy, Dee"), (LONG, "Gus, Hal"), ("Boss", "Ida")]
TYPED = {
    "start-typed": ["Ann & Gus v Hal & Ida", "Bo v Cy"],
    "queue-in": ["Ida", "Boss", "Dee"],
    "fix-winners": ["Ann, Ida", "Hal"],
    "fix-losers": ["Cy, Dee", "Gus"],
    "fix-when": ["today"],
}
SCORES = ["3-1", "1-1", "1-4"]


def kind_of(does):
    return does.partition(":")[0]


def on_the_page(prompt):
    return sorted((key["label"], key["does"]) for key in prompt["choices"])


class BothEnds:
    """One member, with Discord in one hand and a scoring link in the other."""

    def __init__(self, party, phone, who, seed):
        self.party, self.phone, self.who, self.chance = party, phone, who, Random(seed)
        self.actions, self.used = party.bot.services.actions, Counter()

    def in_discord(self, *messages):
        """Buttons and the options of drop-downs. One that is no action only pages or explains."""
        offered = [
            (option["label"], option.get("value") or option["custom_id"])
            for message in messages
            for control in controls(message)
            for option in control.get("options", [control])
        ]
        return sorted(key for key in offered if kind_of(key[1]) in self.actions)

    def latest(self, *kinds):
        """The newest message with one of those kinds of button, in a list, or an empty list."""
        return [
            message
            for message in self.party.messages()
            if any(kind_of(control["custom_id"]) in kinds for control in controls(message))
        ][-1:]

    async def step(self):
        await self.party.wait(20)
        await self.phone.fresh()
        prompt = self.phone.keypad()["now"]
        messages = self.latest("undo", "new-game") + self.latest("queue-start")
        assert on_the_page(prompt) == self.in_discord(*messages)
        key = self.pick(prompt)
        message = next(m for m in messages if (key["label"], key["does"]) in self.in_discord(m))
        while self.actions[kind_of(key["does"])].is_menu:
            prompt, message = await self.phone.tap(key), await self.press(message, key)
            if "form" in prompt:
                return await self.fill_in(prompt, message)
            if "refusal" in prompt:
                assert prompt["refusal"] in text_of(message).replace("\\", "")
                return None
            assert on_the_page(prompt) == self.in_discord(message)
            if "opens" in key:
                assert on_the_page(key["opens"]) == on_the_page(prompt)
            if not prompt["choices"]:
                return None
            key, message = self.pick(prompt), message.response
        return await (self.phone.tap(key) if self.toss_up() else self.press(message, key))

    async def fill_in(self, asked, shown):
        form, (label,) = asked["form"], shown.modal["components"]
        assert (asked["text"], form["label"], form["example"], form["does"]) == (
            shown.modal["title"],
            label["label"],
            label["component"]["placeholder"],
            shown.modal["custom_id"],
        )
        assert (form["filled"] or None) == label["component"].get("value")
        text = self.chance.choice(TYPED.get(kind_of(form["does"]), SCORES))
        if self.toss_up():
            return await self.phone.tap(form, text=text)
        return await self.party.fill(shown, text, self.who)

    def pick(self, prompt):
        """The kinds that have been used least are the likeliest."""
        kinds = [kind_of(key["does"]) for key in prompt["choices"]]
        weights = [1 / kinds.count(kind) / (1 + self.used[kind]) for kind in kinds]
        (key,) = self.chance.choices(prompt["choices"], weights)
        self.used[kind_of(key["does"])] += 1
        return key

    def toss_up(self):
        return self.chance.random() < 0.5

    async def press(self, message, key):
        self.party.env.backend.advance_clock(1.1)
        for control in controls(message):
            if any(option["value"] == key["does"] for option in control.get("options", ())):
                return await self.who.select(message, [key["does"]], custom_id=control["custom_id"])
        return await self.who.click(message, custom_id=key["does"])


@pytest.mark.parametrize(
    ("tracking", "preset", "teams", "scorer"),
    [
        ("points", None, CAST[0], "ann"),
        ("points", "dye", ("Gus", "Hal"), "boss"),
        ("tosses", None, (LONG, "Cy, Dee"), "boss"),
        ("tosses", "dye", ("Ann, Bo", "Gus"), "ann"),
        ("result", None, CAST[0], "boss"),
    ],
)
async def test_both_front_ends_offer_the_same_choices(site, tracking, preset, teams, scorer):
    party, who = site.party, getattr(site.party, scorer)
    if preset:
        await party.run("house preset", party.boss, name=preset)
    await party.house(target=3)
    for winners, losers in CAST:  # a page offers only those who have played at its tables
        await party.log(winners, losers, "3-0")
    await party.wait(7 * 3600)
    both = BothEnds(party, await site.scorer(who), who, f"{tracking} {preset}")
    for step in range(STEPS):
        if step % 15 == 0:
            await party.run("game start", tracking=tracking, team_a=teams[0], team_b=teams[1])
        elif step % 15 == 9:
            await party.run("game score", score="9-0")
        await both.step()
    assert {"queue", "new-game", "edit-result"} <= both.used.keys()


async def test_an_edit_is_undone_from_the_page(site):
    party, phone = site.party, await site.scorer()
    await party.start()
    await party.run("game score", score="7-2")
    await phone.shows("buzz", 2)
    done = await phone.tap((await phone.tap("Edit", "Score"))["form"], text="7-4")
    await phone.shows("buzz", 4)
    await phone.tap(choice({"choices": done["offers"]}, "Undo"))
    await phone.shows("buzz", 2)

import re

import pytest

from tests.harness import controls, refusal, text_of
from tests.ops.support import ROOT
from tests.random_night.crowd import commands_of


async def commands_listed_for(party, member):
    shown = (await party.run("help", member)).response
    listed = []
    for topic in controls(shown)[0]["options"]:
        await party.pick(shown, "by topic", topic["label"], by=member)
        listed += re.findall(r"^`/(.+?)` \w", text_of(shown), re.MULTILINE)
    return sorted(listed)


async def test_it_starts_with_five_things_and_an_example_of_each(party):
    text = refusal(await party.run("help"))
    assert len(re.findall(r"^\*\*.+\*\*\n.+$", text, re.MULTILINE)) == 5
    assert f"{party.bot.user.mention} I got next" in text
    assert "/player erase" in text


@pytest.mark.parametrize(
    ("example", "answer"),
    [
        ("me and Jess beat Tom and Kat 7-4", "7–4"),
        ("I got next", "`1` Eve"),
        ("can I catch it with two hands?", "Commission"),
        ("who's on top?", "1W 0L"),
    ],
)
async def test_each_example_does_what_it_says(party, example, answer):
    await party.log("Jess, Tom", "Kat, Lu")
    assert f"{party.bot.user.mention} {example}" in refusal(await party.run("help"))
    assert answer in text_of(await party.say(example, party.eve))


async def test_its_button_opens_a_lobby_for_all_to_see(party):
    await party.tap(await party.run("help"), "Start a game")
    assert not party.last().ephemeral
    assert controls(party.last())


@pytest.mark.parametrize("by_role", [False, True])
async def test_a_commissioner_finds_every_command_once(party, by_role):
    role = party.guild.create_role("Refs")
    await party.run("commissioner role", party.boss, role=role)
    member = party.member("Ref", roles=[role]) if by_role else party.boss
    assert await commands_listed_for(party, member) == sorted(commands_of(party.bot))


async def test_anyone_else_finds_all_but_the_commissioners(party):
    ordinary = [name for name in commands_of(party.bot) if not name.startswith("commissioner")]
    assert await commands_listed_for(party, party.ann) == sorted(ordinary)


async def test_the_whole_privacy_policy_can_be_read(party):
    shown = (await party.run("help")).response
    await party.tap(shown, "Privacy policy")
    pages = [shown.embeds[0].description]
    while not next(c for c in controls(shown) if "Next" in c["label"])["disabled"]:
        await party.tap(shown, "Next ▶")
        pages.append(shown.embeds[0].description)
    policy = re.sub(r"]\((?!http).+?\)", "", (ROOT / "docs" / "privacy.md").read_text("utf-8"))
    assert re.findall(r"\w+", " ".join(pages)) == re.findall(r"\w+", policy)

"""Ten published rule sets, each set up by commands and played through a game worked out by hand.

A script is a list of tosses: who should be up, the play, and whose cup it was if that matters.
The comments give the score, and each player's drinks so far when they change. What a source
doesn't state is left to the book that it starts from.
"""

from tests.harness import text_of

BOTH_DEFENDERS = {"drinkers": "defenders"}


async def set_up(party, preset, plays=None, **rules):
    await party.run("house preset", name=preset)
    await party.house(**rules)
    for name, edit in (plays or {}).items():
        reply = await party.run("house play", name=name, **edit)
        assert not reply.response.ephemeral, text_of(reply)
    await party.start("tosses")


async def play(party, *script):
    """Gives the score, the winner and the four players' drinks."""
    tosses = [toss.split() for line in script for toss in line.split(", ")]
    for _, what, *cup in tosses:
        await party.run("play", what=what, **({"defender": cup[0]} if cup else {}))
    game = await party.game()
    logged = [[toss["player"], toss["what"]] for toss in game["plays"]]
    assert logged[-len(tosses) :] == [toss[:2] for toss in tosses]
    return game["score"], game["winner"], [p["drinks"] for team in game["teams"] for p in team]


async def test_dye_is_life(party):
    plays = {"fifa": {"can_win": False}}
    await set_up(party, "backyard", plays, target=9, win_by=2, finish_every=3)
    assert await play(
        party,
        "Ann point, Cy catch, Bo point, Dee point, Ann point",  # 3-1; red 5
        "Cy fifa, Bo plink, Dee catch, Ann point",  # 6-1; red 1 for the miss, and the other 4
        "Cy catch, Bo point, Dee catch, Ann point",  # 8-1
        "Cy fifa, Bo point",  # the FIFA can't make it 9, and the point does
    ) == ([9, 1], 0, [0, 0, 15, 15])


async def test_dye_is_life_denmark(party):
    thrower_finishes = {"drinkers": "thrower", "drinks": "finish"}
    plays = {
        "sink": {"points": 2},
        "fifa": {"turn": "again"},
        "self-sink": {"points": 2, "to": "defenders"},
        "kick back": {"points": 1},
        "resting five": thrower_finishes,
        "centre can": thrower_finishes,
        "field goal": {"remove": True},
    }
    await set_up(party, "dye", plays, target=10, finish_every=5)
    assert await play(
        party,
        "Ann plink, Bo sink",  # 4-0; red 5
        "Cy self-sink, Dee kick-back",  # 6-1; red 10, for passing 5
        "Ann dead-five, Bo centre-can",  # blue 5
        "Cy fifa, Cy point, Dee catch",  # 7-2; red 11
        "Ann plink, Bo catch",  # 9-2
        "Cy fifa, Cy catch, Dee catch, Ann point",  # no point for the FIFA; red 12
    ) == ([10, 2], 0, [5, 5, 15, 15])


async def test_beer_die_guys(party):
    plays = {
        "point": BOTH_DEFENDERS,
        "tink": {"points": 2, **BOTH_DEFENDERS},
        "cup then five": {"points": 2, **BOTH_DEFENDERS},
    }
    rules = {"target": 9, "win_by": 2, "order": "pairs", "resting_five": "on", "redemption": "on"}
    await set_up(party, "backyard", plays, **rules)
    assert await play(
        party,
        "Ann sink, Bo dead-five, Cy cup-then-five, Dee plink",  # 4-4; blue 2, red 6
        "Ann plink, Bo plink, Cy point, Dee catch",  # 8-5; blue 3, red 8
        "Ann point, Cy sink, Dee catch",  # 9-5, redeemed to 9-8; blue 5, red 9
        "Ann point, Cy catch, Dee catch",  # 10-8, not redeemed; red 10
    ) == ([10, 8], 0, [5, 5, 15, 15])


async def test_bbdl(party):
    await set_up(party, "dye", {"fifa": {"can_win": True}, "called it": {"turn": "again"}})
    assert await play(
        party,
        "Ann field-goal, Bo called-it, Bo sink",  # 5-0; red 5
        "Cy plink, Dee point, Ann sink, Bo plink",  # 10-3; red 10
        "Cy fifa",
    ) == ([11, 3], 0, [0, 0, 15, 15])


async def test_a_fraternity_league(party):
    rules = {"target": 12, "win_by": 1, "redemption": "knock-down", "self_sink_loses": "on"}
    await set_up(party, "dye", fifa="off", redemption_limit=3, **rules)
    assert await play(
        party,
        "Ann sink, Bo sink, Cy field-goal, Dee catch",  # 6-2; red 10
        "Ann sink, Bo plink, Cy catch, Dee catch",  # 11-2; red 15
        "Ann plink, Cy sink, Dee point",  # 13-2, knocked down to 11-3, then 11-4; blue 5
        "Ann point, Cy point, Dee catch, Ann point, Cy catch, Dee point",  # twice 12-4, then 11-4
        "Ann point",  # red have had their three redemptions
    ) == ([12, 4], 0, [5, 5, 20, 20])
    await party.start("tosses")
    assert await play(party, "Ann point, Bo self-sink") == ([1, 0], 1, [5, 5, 0, 0])


async def test_official_drinking_partner_snappa(party):
    plays = {"between": {"points": 1, **BOTH_DEFENDERS}}
    await set_up(party, "commission", plays, order="pairs", cup_drinks=4, finish_every=4)
    assert await play(
        party,
        "Ann between, Bo between, Cy between, Dee catch",  # 2-1; blue 1, red 2
        "Ann between, Bo between, Cy miss, Dee catch",  # 4-1; red 4, then Cy 5
        "Ann between, Bo between, Cy catch, Dee catch",  # 6-1; Cy 7, Dee 6
        "Ann between",
    ) == ([7, 1], 0, [1, 1, 8, 8])


async def test_brew_this_snappa(party):
    plays = {
        "side out": {"points": 0},
        "low sink": {"points": 1, "drinkers": "defender", "drinks": "finish"},
        "cup then five": {"drinkers": "defender"},
    }
    await set_up(party, "commission", plays, plink_points=1, cup_drinks=3)
    assert await play(
        party,
        "Ann side-out, Cy point, Bo plink Dee, Dee cup-then-five Ann",  # 1-1; Ann 1, Dee 1
        "Ann low-sink Dee, Cy catch, Bo point, Dee catch",  # 3-1; Dee 3
        "Ann point, Cy catch, Bo point, Dee catch",  # 5-1
        "Ann point, Cy catch, Bo plink Cy",
    ) == ([7, 1], 0, [1, 0, 3, 6])


async def test_beer_olympics_snappa(party):
    plays = {"sink": {"turn": "again"}, "deflected": {"points": 1}}
    await set_up(party, "commission", plays, win_by=1, plink_points=1)
    assert await play(
        party,
        "Ann sink Cy, Ann deflected, Cy point, Bo plink Dee",  # 3-1; Cy 5, Dee 1
        "Dee sink Bo, Dee point",  # 3-3; Bo 5
        "Ann point, Cy point, Bo point, Dee point, Ann point, Cy point",  # 6-6
        "Bo point",
    ) == ([7, 6], 0, [0, 5, 10, 5])


async def test_have_a_cocktail(party):
    plays = {
        "point": BOTH_DEFENDERS,
        "sink": {"turn": "again", **BOTH_DEFENDERS},
        "miss": {"drinkers": "throwers"},
        "foul": {"drinkers": "throwers"},
    }
    await set_up(party, "commission", plays, target=5)
    assert await play(
        party,
        "Ann point, Cy miss, Bo foul",  # 1-0; blue 1, red 2
        "Dee sink, Dee point, Ann point",  # 2-2; blue 6, red 3
        "Cy point, Bo catch, Dee point, Ann catch",  # 2-4; blue 8
        "Cy point",
    ) == ([2, 5], 1, [10, 10, 3, 3])


async def test_davis_wiki(party):
    plays = {
        "sink": {"points": 0, **BOTH_DEFENDERS},
        "plink": BOTH_DEFENDERS,
        "miss": {"drinkers": "throwers"},
        "side out": {"points": 0},
        "deflected": {"points": 1},
        "rolled five": {"drinks": "finish", "turn": "again", **BOTH_DEFENDERS},
    }
    await set_up(party, "commission", plays, cup_drinks=4)
    assert await play(
        party,
        "Ann sink, Cy rolled-five",  # 0-0; blue 4, red 4
        "Cy side-out, Bo deflected, Dee miss",  # 1-0; red 5
        "Ann point, Cy plink, Bo point, Dee point",  # 3-1; blue 5
        "Ann point, Cy catch, Bo point, Dee catch",  # 5-1
        "Ann point, Cy catch, Bo point",
    ) == ([7, 1], 0, [5, 5, 8, 8])

"""Seeded random games, under random house rules."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.common.errors import Refusal
from bot.container import Services
from bot.core.names import Names
from bot.core.request import Request
from bot.game.edits import FIELDS, PlayEdit
from bot.game.engine import apply, replay
from bot.game.plays import PLAYS
from bot.game.rules import RULES, HouseRules
from bot.game.scores import check_reachable
from bot.game.state import Play
from bot.game.tally import credited_teams
from bot.house.logic.changes import play_edited, rule_set_to
from bot.house.logic.editing import edit_play
from bot.play.menus import BoardVersion
from bot.storage.games import rules_column, rules_from

NOW = datetime(2026, 6, 13, tzinfo=UTC)
LINEUPS = [((1, 2), (3, 4)), ((1,), (2,)), ((1, 2), (3,))]
EDITED = ["point", "sink", "plink", "fifa", "miss", "said-it", "field-goal", "side-out"]


def play_of(*parts):
    return st.tuples(*parts).map(lambda fields: Play(*fields))


people = st.one_of(st.none(), st.integers(1, 5))
plays = st.one_of(
    *[play_of(st.sampled_from([*PLAYS, *EDITED]), people, people)] * 6,
    play_of(
        st.just("score"), st.none(), st.none(), st.tuples(st.integers(0, 8), st.integers(0, 8))
    ),
    play_of(st.just("sub"), st.integers(1, 5), st.integers(1, 5)),
    play_of(st.just("up"), st.integers(1, 5)),
    st.just(Play("no-redemption")),
)
trackings = st.sampled_from(["points", "tosses", "result"])


edits = st.tuples(
    st.sampled_from(EDITED),
    st.builds(
        PlayEdit, name=st.none(), **{f: st.none() | st.sampled_from(v) for f, v in FIELDS.items()}
    ),
)


@st.composite
def house_rules(draw):
    rules = HouseRules()
    for rule, spec in RULES.items():
        if spec.values and rule != "scorers" and draw(st.booleans()):
            with suppress(Refusal):
                rules = rules.with_rule(rule, str(draw(st.sampled_from(list(spec.values)[:9]))))
    return rules


@st.composite
def edited_rules(draw):
    rules = draw(house_rules())
    for what, change in draw(st.lists(edits, max_size=6)):
        with suppress(Refusal):
            rules = edit_play(rules, what, change)
    return rules


@settings(max_examples=200)
@given(
    edited_rules(), trackings, st.sampled_from(LINEUPS), st.lists(plays, min_size=20, max_size=80)
)
def test_cups_and_scores_stay_in_range(rules, tracking, teams, attempts):
    assert rules_from(rules_column(rules)) == rules
    state = replay(rules, tracking, teams)
    for play in attempts:
        before = state
        try:
            state = apply(state, play)
        except Refusal:
            continue
        over = state.winner is not None
        for player, left in state.cups.items():
            assert (0 if over else 1) <= left <= rules.cup_drinks
            assert (state.total_drinks(player) + left) % rules.cup_drinks == 0
        if play.what != "score":
            call = state.calls[-1]
            moved = [abs(now - was) for now, was in zip(state.score, before.score, strict=True)]
            assert sum(moved) == call.effect.worth <= 9
            assert min(state.score) >= 0
            if not call.effect.can_win and not before.owed_tosses:
                assert not rules.is_won(state.score)
        check_reachable(state.score, rules)
        if not state.self_sink:
            assert (over or bool(state.owed_tosses)) >= rules.is_won(state.score) >= over
        assert state.up in (state.players if tracking == "tosses" and not over else [None])
        first, second = credited_teams(state)
        assert len({*first, *second}) == len(state.players)
    assert state == replay(
        rules, tracking, teams, [call.play for call in state.calls], checked=True
    )


@settings(max_examples=40)
@given(
    house_rules(),
    st.lists(edits, max_size=6),
    trackings,
    st.lists(st.tuples(plays, st.integers(0, 5)), min_size=15, max_size=40),
)
def test_undo_restores_the_state_and_a_reloaded_game_equals_the_live_one(
    tmp_path_factory, rules, changes, tracking, attempts
):
    events = count(1)

    def request():
        return Request(1, 2, None, 3, "Ann", next(events), NOW, manages_server=True)

    async def check(path):
        services = Services(path)
        await services.open(NOW)
        try:
            for rule, value in rules.as_dict().items():
                await services.rule_changes.change(
                    request(), rule_set_to(rule, str(value)), "channel"
                )
            for what, edit in changes:
                with suppress(Refusal):
                    await services.rule_changes.change(
                        request(), play_edited(what, edit), "channel"
                    )
            table = await services.starting.start_typed(
                request(), Names("me, Bo"), Names("Cy, Dee"), tracking
            )
            await services.queues.join(request(), Names("Eve"))
            for play, roll in attempts:
                before, places = table.state, [at for at, _, _ in table.story()]
                with suppress(Refusal):
                    if roll == 0 and places:
                        target, seen = places[len(places) // 2], BoardVersion(table.game.id)
                        table = (await services.scoring.fix(request(), seen, target, play)).table
                    else:
                        table = (await services.scoring.play(request(), play, None)).table
                if roll <= 1 and table.state != before:
                    table = (await services.scoring.undo(request(), None)).table
                    assert table.state == before
            await services.close()
            services = Services(path)
            await services.open(NOW)
            assert services.house.rules_here(request()) == table.game.rules
            reloaded = (await services.boards.of(request(), table.game.id)).table
            assert (reloaded.game, reloaded.entries, reloaded.state) == (
                table.game,
                table.entries,
                table.state,
            )
        finally:
            await services.close()

    asyncio.run(check(tmp_path_factory.mktemp("game") / "beerdie.db"))

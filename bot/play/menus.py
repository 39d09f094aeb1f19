"""The menus and forms behind a board's choices, and the ids of the actions that they name."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.core.play_words import key_meaning, names_on_keys, play_label, play_meaning, play_word
from bot.core.prompts import TEAM_TONES, Choice, Form, Prominence, Prompt, Question, Tone, action_id
from bot.core.roster import Roster
from bot.core.table import Table
from bot.game.plays import Who, effect, is_defenders_play, is_toss, legal_plays
from bot.game.scores import in_digits
from bot.game.state import STEPS, SUBSTITUTE, UP, Call, Play, State, Tracking
from bot.game.tally import was_dropped
from bot.play.logic.choices import common_plays, final_scores, needs_names

KEYS_FOR_PLAYS = 8  # on a board. Any more are under More
_IN_A_ROW = 5
_MOST_SCORES = 23  # with Overtime and Other score, a message holds no more
_PLAYS_A_PAGE = 25
_SIDE, _FOOT = Prominence.SIDE, Prominence.FOOT


class Mode(NamedTuple):
    label: str
    meaning: str


TRACKING: dict[Tracking, Mode] = {
    "result": Mode("Result only", "Just the final score is logged."),
    "points": Mode("Each point", "Each score is logged as it happens."),
    "tosses": Mode("Every toss", "Every toss is logged, with cups and turns."),
}


class BoardVersion(NamedTuple):
    """The board that a choice was drawn for. With no revision, any state of that game will do."""

    game_id: int
    revision: int | None = None

    @classmethod
    def of(cls, table: Table) -> "BoardVersion":
        return cls(table.game.id, table.revision)


def play_id(seen: BoardVersion, play: Play, *, sure: bool = False) -> str:
    """`sure` says that the scorer has been asked about all that they have seen."""
    return action_id("play", *seen, *play[:3], sure)


def key_id(seen: BoardVersion, state: State, play: Play) -> str:
    """Logs a play, or first asks who it was."""
    return action_id("who", *seen, *play[:3]) if needs_names(state, play) else play_id(seen, play)


def fix_id(seen: BoardVersion, target: int, play: Play | None) -> str:
    return action_id("fix", *seen, target, *(play[:3] if play else (None, None, None)))


def who(state: State, roster: Roster, ways: list[Play], does: Callable[[Play], str]) -> Prompt:
    """`ways` differ in one name."""
    what, rules = ways[0].what, state.rules
    asks_defender = len({way.defender for way in ways}) > 1
    if asks_defender and is_defenders_play(what, rules):
        question = "Who kicked it" if what == "fifa" else "Which defender"
    elif asks_defender:
        question = "Whose cup" if effect(what, rules).drinker is Who.DEFENDER else "Who was it"
    elif is_defenders_play(what, rules):
        question = "Whose toss was it"
    else:
        question = "Who threw" if is_toss(what, rules) else "Who was it"
    names = names_on_keys(roster, state.players)
    choices = [
        Choice(names[player], does(way), TEAM_TONES[side], group=side)
        for way in ways
        if (player := way.defender if asks_defender else way.player)
        for side in [state.team_of(player) or 0]
    ]
    return Prompt(f"{key_meaning(what, rules)}. {question}?", choices)


def who_is_up(table: Table, roster: Roster) -> Prompt:
    state, names = table.state, names_on_keys(roster, table.state.players)
    choices = [
        Choice(names[player], does, TEAM_TONES[side], group=side)
        for side, team in enumerate(state.teams)
        for player in team
        if player in (state.owed_tosses or team) and player != state.up
        for does in [play_id(BoardVersion.of(table), Play(UP, player), sure=True)]
    ]
    return Prompt("Who has the next toss?", choices)


def more(table: Table, roster: Roster) -> Prompt:
    state, seen, game = table.state, BoardVersion.of(table), table.game.id
    common = common_plays(state.rules, state.tracking)
    legal, on_board = legal_plays(state.rules), common[:KEYS_FOR_PLAYS]
    wanted = dict.fromkeys([*("dead", "low", "short") * (state.tracking == "tosses"), *common])
    keys = [what for what in wanted if what in legal and what not in on_board][:_IN_A_ROW]
    listed = sorted((what for what in legal if what not in keys), key=common.__contains__)
    choices = [
        _play_choice(state, what, key_id(seen, state, Play(what)), heading)
        for heading, plays in [("", keys), ("Log a play…", listed)]
        for what in plays
    ]
    if table.begun:
        choices += name_the_defender(table, roster)
    else:
        choices += [
            Choice(mode.label, action_id("track", game, key), prominence=_SIDE, hint=mode.meaning)
            for key, mode in TRACKING.items()
            if key != state.tracking
        ]
    foot = {"ask-score": "Set score", "fix-which": "Fix a play", "end-menu": "End game"}
    foot |= {"rules-menu": "Rules", "why": "Stakes"}  # only Discord has these two
    offered = {"fix-which": table.plays_logged > 0, "why": state.rules.rated}
    choices += [
        Choice(label, action_id(action, game), prominence=_FOOT)
        for action, label in foot.items()
        if offered.get(action, True)
    ]
    return Prompt("What happened?" if table.begun else "What would you like to do?", choices)


def name_the_defender(table: Table, roster: Roster) -> list[Choice]:
    """Who dropped the last toss, or whose cup it hit. It comes after the point, and never slows
    one down."""
    for at, entry, call in reversed(table.story()):
        if not entry.from_chat:
            unnamed = call.cup_unnamed or (was_dropped(call) and call.play.defender is None)
            return _other_defenders(table, roster, at, call) if unnamed else []
    return []


def fix_which(table: Table, roster: Roster, page: int) -> Prompt:
    story = [(at, call) for at, entry, call in table.story() if not entry.from_chat]
    if not story:
        raise Refusal("No play has been logged yet, so there is nothing to fix.")
    game, pages = table.game.id, -(-len(story) // _PLAYS_A_PAGE)
    page = min(max(page, 0), pages - 1)
    newest_first = [*enumerate(story, start=1)][::-1]
    choices = [
        Choice(
            f"{play_label(call.play, roster, table.state.rules)} (play {number})",
            action_id("fix-how", game, at),
            hint=f"Made it {in_digits(call.score)}",
            listed_under="Newest first…",
        )
        for number, (at, call) in newest_first[page * _PLAYS_A_PAGE :][:_PLAYS_A_PAGE]
    ]
    choices += [
        Choice(label, action_id("fix-which", game, other), prominence=_FOOT)
        for label, other in [("Later plays", page - 1), ("Earlier plays", page + 1)]
        if 0 <= other < pages
    ]
    return Prompt("Which play is wrong?", choices)


def fix_how(table: Table, roster: Roster, target: int) -> Prompt:
    call, seen, state = table.call_at(target), BoardVersion.of(table), table.state
    play, choices = call.play, list[Choice]()
    if play.what not in (SUBSTITUTE, UP):
        choices += [
            _play_choice(state, what, fix_id(seen, target, Play(what, play.player)), heading)
            for what in legal_plays(state.rules)
            for heading in ["Change what happened…"]
        ]
    if play.what not in STEPS:
        names = names_on_keys(roster, call.teams[0] + call.teams[1])
        for side, team in enumerate(call.teams):
            # A thrower from the other end can't have had the same defender.
            kept = play if side == call.team else play._replace(defender=None)
            choices += [
                Choice(f"By {names[player]}", fix_id(seen, target, kept._replace(player=player)))
                for player in team
                if player != play.player
            ]
        choices += _other_defenders(table, roster, target, call)
    choices.append(Choice("Remove it", fix_id(seen, target, None), Tone.DANGER, _FOOT))
    return Prompt(f"“{play_label(play, roster, state.rules)}” is wrong. What was it?", choices)


def losers_score(table: Table, roster: Roster, winner: int, *, overtime: bool) -> Prompt:
    game, rules = table.game.id, table.state.rules
    winners, losers = (roster.team_name(table.state.teams[s]) for s in (winner, 1 - winner))
    choices = [
        Choice(
            in_digits(score) if overtime else str(score[1]),
            action_id("won-by", game, winner, *score),
            TEAM_TONES[1 - winner],
        )
        for score in final_scores(rules, overtime=overtime)[-_MOST_SCORES:]
    ]
    if not overtime and final_scores(rules, overtime=True):
        choices.append(Choice("Overtime", action_id("won", game, winner, True), prominence=_FOOT))
    choices.append(Choice("Other score", action_id("ask-won", game, winner), prominence=_FOOT))
    question = "What was the score?" if overtime else f"What did {losers} score?"
    return Prompt(f"{winners} won. {question}", choices)


def ending(reason: str, table: Table, roster: Roster) -> Prompt:
    teams = " v ".join(map(roster.team_name, table.state.teams))
    choices = [
        Choice("Enter final score", action_id("ask-final", table.game.id), Tone.GO),
        Choice("Keep playing", action_id("resume", table.game.id)),
        Choice("Throw away", action_id("abandon", *BoardVersion.of(table)), Tone.DANGER),
    ]
    return Prompt(f"{reason}\n{teams}: {in_digits(table.state.score)}", choices)


def check_awake(table: Table, roster: Roster, now: datetime) -> None:
    if table.live and table.asleep(now):
        reason = "This game has been idle for over an hour, so nothing was logged. What now?"
        raise Question(ending(reason, table, roster))


def score_form(title: str, does: str, table: Table, roster: Roster) -> Form:
    names = names_on_keys(roster, table.state.players)
    label = f"Score, with {names[table.state.teams[0][0]]}'s first"
    return Form(title, label, "Like 6-4", does, limit=20)


def _play_choice(state: State, what: str, does: str, heading: str) -> Choice:
    meaning = play_meaning(what, state.rules).capitalize()
    return Choice(play_word(what, state.rules), does, hint=meaning, listed_under=heading)


def _other_defenders(table: Table, roster: Roster, target: int, call: Call) -> list[Choice]:
    play, seen = call.play, BoardVersion.of(table)
    if call.effect.drinker is Who.DEFENDER:
        label = "{}'s cup"
    elif was_dropped(call):
        label = "Dropped by {}"
    elif play.defender or call.effect.caught:
        label = "Defender was {}"
    else:
        return []
    return [
        Choice(label.format(name), does, prominence=_SIDE)
        for player, name in names_on_keys(roster, call.defenders).items()
        if player != play.defender and len(call.defenders) > 1
        for does in [fix_id(seen, target, play._replace(defender=player))]
    ]

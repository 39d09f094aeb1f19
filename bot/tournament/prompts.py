"""What a player or an organizer can do about a tournament."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import get_args

from bot.common.errors import Refusal
from bot.core.prompts import Argument, Choice, Form, Prominence, Prompt, Tone, action_id, joined
from bot.core.result_writer import edit_choice
from bot.core.typed_names import MAX_TEXT
from bot.play.logic.choices import final_scores
from bot.tournament.logic.fixtures import Match
from bot.tournament.logic.formats import FormatKind
from bot.tournament.logic.weeks import WEEK, Calendar, day_text
from bot.tournament.logic.wording import side_names
from bot.tournament.state import Event

_A_PAGE = 12  # choices
OPTIONS = {
    "tables": "Tables",
    "best_of": "Games in a match",
    "final_best_of": "Games in the final",
    "final_target": "Points in the final",
    "pools": "Pools",
    "advance": "Teams that go on",
    "weeks": "Weeks",
}
_AFTER_THE_DRAW = ("tables", "final_best_of", "final_target")
FORMS = {  # `_asking` says what each does
    "score": Form("Result", "The score, winners first", "Like 11-9", "", limit=20),
    "name": Form("Rename", "The tournament's name", "Porch Cup", ""),
    "team": Form("Name the team", "Its name", "Die Hard", ""),
    "player": Form("Replace a player for good", "Who takes their place?", "Big Dave", ""),
    "seeds": Form("Seeds", "Strongest first, with commas", "Die Hard, Ann", "", MAX_TEXT),
} | {key: Form("Options", text, "A number. 0 turns it off", "", 3) for key, text in OPTIONS.items()}


def at_free_table(events: Sequence[Event], channel_id: int) -> list[Choice]:
    """The match that is called there. Failing that, a way to pick one that nobody will call."""
    drawn = [event for event in events if event.drawn]
    waiting = ((e, m) for e in drawn for m in e.at_tables() if not m.live_game)
    called = [play(e, match) for e, match in waiting if e.channel_of(match) == channel_id]
    picks = [choice for event in drawn for choice in pick_a_match(event)]
    return called or [c._replace(label=f"{c.label}: {c.hint}") if picks[1:] else c for c in picks]


def play(event: Event, match: Match, does: str = "match") -> Choice:
    game = f", game {len(match.games) + 1}" if match.games else ""
    choice = _choice(event, f"Play match {match.number}{game}", does, match.number, *match.teams)
    return choice._replace(tone=Tone.GO, hint=event.outcome(match))


def pick_a_match(event: Event) -> list[Choice]:
    t = event.tournament
    if t.tables or not event.up_next():
        return []
    label = "League match" if t.format.weeks else "Play a match"
    return [_choice(event, label, "match-pick", 0)._replace(tone=Tone.GO, hint=t.name)]


def matches_to_play(event: Event, page: int) -> Prompt:
    names = event.button_names
    choices = [play(event, m)._replace(label=_label(event, m, names)) for m in event.up_next()]
    asked = "Which match?" if choices else "No match can start just now."
    return Prompt(asked, _paged(choices, page, action_id("match-pick", event.tournament.id)))


def deciders(event: Event) -> list[Choice]:
    ties, names = event.bracket.seed_ties, event.button_names
    labels = [f"Decider for {names[tie[0]]}" if ties[1:] else "Play a decider" for tie in ties]
    return [
        _choice(event, label, "decider", tie[0]) for label, tie in zip(labels, ties, strict=True)
    ]


def to_manage(event: Event, label: str = "Manage") -> Choice:
    return _choice(event, label, "tournament")._replace(prominence=Prominence.FOOT)


def manage(event: Event) -> Prompt:
    t, bracket, over = event.tournament, event.drawn, event.over
    others = [
        _choice(event, "Teams", "team-list", 0),
        _choice(event, "Options", "tournament-options"),
    ]
    if event.week and event.week != t.format.weeks and not over:
        others.append(_choice(event, "Weeks", "week-list", 0))
    ends = [] if over else [_choice(event, "Call it off", "tournament-off")]
    if bracket and not bracket.recorded:
        ends.insert(0, _choice(event, "Undo the draw", "tournament-reopen"))
    if t.deciders and bracket and not (over or bracket.in_knockout):
        ends.insert(0, _choice(event, "No decider", "decider-drop", len(t.deciders)))
    run_by = f"run by {event.roster.name(t.organizer)}. Players can act for their own team."
    return Prompt(f"{t.name} is {run_by}", _grouped(_match_lists(event, None), others, ends))


def _match_lists(event: Event, team: int | None) -> list[Choice]:
    lists = []
    if event.drawn and not event.over:
        lists.append(_choice(event, "Result or forfeit", "match-list", False, team, 0))
    if event.drawn and event.bracket.recorded:
        lists.append(_choice(event, "Fix a result", "match-list", True, team, 0))
    return lists


def match_list(event: Event, team: int | None, page: int, *, decided: bool) -> Prompt:
    """Of every team, or of one. Open matches that are at a table lead, and the latest results."""
    names = event.button_names
    matches = [m for m in event.bracket.matches.values() if team in (None, *m.known_teams)]
    if decided:
        matches = [m for m in matches if m.games or event.has_bare_forfeits(m)]
        matches.sort(key=lambda m: -m.games[-1].id if m.games else 0)
    else:
        matches = [m for m in matches if m.known_teams and not m.settled]
        matches.sort(key=lambda m: (not (m.live_game or event.call_of(m)), m.status != "ready"))
    choices = [_choice(event, _label(event, m, names), "match-menu", m.number) for m in matches]
    again = action_id("match-list", event.tournament.id, decided, team)
    asked = "Which match?" if choices else "There is no such match."
    return Prompt(asked, [*_paged(choices, page, again), to_manage(event, "Back")])


def match_menu(event: Event, match: Match) -> Prompt:
    names, about = event.button_names, (match.number, match.mark)
    a_player = {team: event.tournament.entrants[team].players[0] for team in match.known_teams}
    results = [
        _choice(event, f"{names[team]} won", "match-won", *about, player)
        for team, player in a_player.items()
        if match.status == "ready"
    ]
    results += [play(event, match)] if match in event.playable() else []
    forfeits = [
        _choice(event, f"Forfeit: {names[team]}", "match-forfeit", *about, player)
        for team, player in a_player.items()
        if not (match.settled or match.live_game or team in match.forfeited_by)
    ]
    if len(forfeits) == 2:
        forfeits.append(_choice(event, "Both forfeit", "match-forfeit", *about, None))
    # A series' score is one result, and its last game stands for it.
    reports = {event.told_together(g)[-1].id: at for at, g in enumerate(match.games, 1) if g.ended}
    edits = [
        edit_choice(game)._replace(label=f"Edit game {at}" if len(reports) > 1 else "Edit")
        for game, at in reports.items()
    ]
    if match.games or event.has_bare_forfeits(match):
        undo = "Throw its game away" if match.live_game else "Undo"
        edits.append(_choice(event, undo, "match-undo", *about))
    if disputed := event.disputed().get(match.number):
        edits.append(edit_choice(disputed)._replace(label="Disputed game"))
    text = f"Match {match.number} ({event.terms(match)}): {event.outcome(match)}"
    return Prompt(text, _grouped(results, forfeits, [*edits, to_manage(event, "Back")]))


def score_menu(event: Event, match: Match, seen: str, player: int) -> Prompt:
    def scores(scores: Sequence[tuple[int, int]], unit: str = "") -> list[Choice]:
        return [
            _choice(event, f"{a}–{b}{unit}", "match-result", *about, f"{a}-{b}") for a, b in scores
        ]

    about = (match.number, seen, player)
    usual = final_scores(event.rules(match), overtime=False)[-10:]
    others = [_asking("score", _choice(event, "Other score", "match-result", *about, None))]
    others.append(_choice(event, "No score", "match-result", *about, None))
    series = scores(event.series_scores(match), " in games")
    return Prompt("What was the score?", _grouped(scores(usual), series, others))


def team_list(event: Event, page: int) -> Prompt:
    t = event.tournament
    teams = [_choice(event, name, "team-menu", at) for at, name in enumerate(event.button_names)]
    foot = [_choice(event, "Add teams", "entry-ask")]
    if not event.drawn:
        foot.append(_asking("seeds", _choice(event, "Seed by hand", "seed")))
        foot += [_choice(event, "Seed by rating", "seed")] * any(e.hand_seed for e in t.entrants)
    foot = [choice._replace(prominence=Prominence.FOOT) for choice in foot]
    shown = [*_paged(teams, page, action_id("team-list", t.id)), *foot, to_manage(event, "Back")]
    return Prompt("Which team?" if teams else "Nobody has signed up yet.", shown)


def team_menu(event: Event, seed: int) -> Prompt:
    if not 0 <= seed < len(event.tournament.entrants):
        return team_list(event, 0)
    team, back = event.tournament.entrants[seed], to_manage(event, "Back")
    if team.left_after is not None:
        choices = [_choice(event, "Bring them back", "team-back", seed), back]
        return Prompt(f"{event.full_names[seed]} withdrew.", choices)
    names = [_asking("team", _choice(event, "Name the team", "team-name", team.players[0]))]
    names += [_choice(event, "Drop its name", "team-name", team.players[0])] if team.name else []
    swaps = [
        _asking("player", _choice(event, f"Replace {event.roster.name(p)}", "team-replace", p))
        for p in team.players
    ]
    matches = _match_lists(event, seed)
    leave = _choice(event, "Withdraw", "entry-leave", joined(team.players))
    return Prompt(event.full_names[seed], _grouped(matches, names, swaps, [leave, back]))


def options_menu(event: Event) -> Prompt:
    t = event.tournament
    numbers = [
        _asking(key, _choice(event, f"{label}: {value or 'none'}", "tournament-option", key, None))
        for key, label in OPTIONS.items()
        for value in [t.tables if key == "tables" else getattr(t.format, key)]
        if key in _AFTER_THE_DRAW or not event.drawn
    ]
    kinds = [
        _choice(event, kind.replace("-", " ").capitalize(), "tournament-option", "kind", kind)
        for kind in get_args(FormatKind)
        if kind != t.format.kind and not event.drawn
    ]
    foot = [_asking("name", _choice(event, "Rename", "tournament-option", "name", None))]
    foot.append(to_manage(event, "Back"))
    return Prompt(f"{t.name}: {t.format.describe()}", _grouped(kinds, numbers, foot))


def week_list(event: Event, page: int) -> Prompt:
    weeks = [
        _choice(event, f"Week {week}: {day_text(day)}", "week-menu", week)
        for week, day in enumerate(_calendar(event).days, 1)
        if week > (event.week or 0)
    ]
    shown = _paged(weeks, page, action_id("week-list", event.tournament.id))
    return Prompt("Which week do you want to skip or move?", [*shown, to_manage(event, "Back")])


def week_menu(event: Event, week: int, now: datetime) -> Prompt:
    calendar = _calendar(event)
    if not 1 <= week <= len(calendar.days):
        return week_list(event, 0)
    day = calendar.day(week)

    def move(label: str, by: timedelta, *, with_the_rest: bool) -> list[Choice]:
        choice = _choice(event, label, "week-move", week, (day + by).toordinal(), with_the_rest)
        return [choice] * calendar.may_move(week, day + by, now, with_the_rest=with_the_rest)

    shifts = move("Skip a week", WEEK, with_the_rest=True)
    shifts += move("All a week sooner", -WEEK, with_the_rest=True)
    nearby = (timedelta(days=days) for days in range(-6, 7) if days)
    days = [c for by in nearby for c in move(day_text(day + by), by, with_the_rest=False)]
    return Prompt(
        f"Week {week} begins on {day_text(day)}. Skipping puts it and every later week back by "
        "seven days. Or pick another day for this week alone.",
        _grouped(shifts, days, [to_manage(event, "Back")]),
    )


def _calendar(event: Event) -> Calendar:
    if event.calendar is None:
        raise Refusal(f"{event.tournament.name} has no weeks to move.")
    return event.calendar


def _choice(event: Event, label: str, action: str, *arguments: Argument) -> Choice:
    return Choice(label, action_id(action, event.tournament.id, *arguments))


def _asking(form: str, choice: Choice) -> Choice:
    """Opens that form first, whose text goes to the choice's action."""
    return choice._replace(does=action_id("tournament-form", form, choice.does))


def _label(event: Event, match: Match, names: Sequence[str]) -> str:
    return f"{match.number}: {' v '.join(side_names(event.bracket, match, names))}"


def _grouped(*groups: Sequence[Choice]) -> list[Choice]:
    return [
        choice._replace(group=at, prominence=Prominence.MAIN)
        for at, group in enumerate(groups)
        for choice in group
    ]


def _paged(choices: Sequence[Choice], page: int, does: str) -> list[Choice]:
    """One page of them. `does` is the menu's own action, whose last argument is the page."""
    start = page * _A_PAGE if 0 <= page * _A_PAGE < len(choices) else 0
    shown = [c._replace(group=at // 3) for at, c in enumerate(choices[start : start + _A_PAGE])]
    more = Choice("More…", action_id(does, start // _A_PAGE + 1), prominence=Prominence.FOOT)
    return [*shown, more] if len(choices) > _A_PAGE else shown

"""What a player can do about a result."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import tzinfo

from bot.common.when import day_name
from bot.common.wording import short_names
from bot.core.actions import OutOfDate
from bot.core.hooks import Series
from bot.core.play_words import result_text, winning_score
from bot.core.prompts import Choice, Form, Prompt, Tone, action_id
from bot.core.result_writer import edit_choice
from bot.core.roster import Roster
from bot.game.result import Result
from bot.pictures import dashed
from bot.results import disputes
from bot.results.history import GameRecord
from bot.storage.players import Player
from bot.storage.results import Version

SERIES_SCORE = "How did the series end, in games?"

_VERSIONS_LISTED = 8
_VERSIONS_OFFERED = 25
_DONE = {"withdrawn": "dispute withdrawn"}


def version_text(version: Version, roster: Roster, series: Series | None = None) -> str:
    text = result_text(version.result, roster)
    if series:
        text += f"{', and' if version.result.score else ''} {dashed(*series.score)} in games"
    text += "" if version.result.rated else ", just for fun"
    state = {"disputed": "Disputed: ", "voided": "Void: "}
    return state.get(version.change, "") + text


def standing_text(record: GameRecord) -> str:
    if record.current:
        return version_text(record.current, record.roster, record.series)
    teams = " v ".join(map(record.roster.team_name, record.game.teams))
    return f"{teams}, {'still being played' if record.game.status == 'live' else 'thrown away'}"


def actor_name(version: Version, roster: Roster) -> str:
    return roster.name(version.actor) if version.actor else "the operator"


def undo_choice(versions: Sequence[Version]) -> Choice:
    """For the versions that one request wrote, whose ids run on."""
    first, ids = versions[0], [version.id for version in versions]
    if len(versions) > 1:
        return Choice("Undo", action_id("undo-results", min(ids), max(ids)))
    label = "Withdraw" if first.change == "disputed" else "Undo"
    return Choice(label, action_id("undo-result", first.result.game_id, first.id))


def result_choices(record: GameRecord) -> list[Choice]:
    """For wherever a result is shown by itself."""
    game_id, current, versions = record.game.id, record.current, record.versions
    if not versions or record.game.status == "live":
        return []
    edit = edit_choice(game_id)
    if current is None or current.change != "disputed":
        typed = versions[-1].result.source in ("logged", "corrected")
        return [edit, _dispute(game_id)] if typed and disputes.is_disputable(versions) else [edit]
    return [*_rulings(versions), edit]


def _rulings(versions: Sequence[Version]) -> list[Choice]:
    """For a game that is in dispute."""
    current = versions[-1]
    game_id = current.result.game_id

    def ruling(label: str, counts: Version | None, tone: Tone) -> Choice:
        number = versions.index(counts) + 1 if counts else None
        return Choice(label, action_id("settle-dispute", game_id, current.id, number), tone)

    proposal = disputes.proposal(versions)
    return [
        ruling("It stands", current, Tone.GO),
        *([ruling("Change it", proposal, Tone.GO)] if proposal else []),
        ruling("Void it", None, Tone.DANGER),
        undo_choice([current]),
    ]


def _dispute(game_id: int) -> Choice:
    return Choice("Dispute", action_id("dispute", game_id), group=1)


@dataclass(frozen=True)
class EditMenu:
    """The steps behind Edit."""

    versions: list[Version]
    roster: Roster
    zone: tzinfo
    is_commissioner: bool
    asker: Player | None
    series: Series | None

    @property
    def _result(self) -> Result:
        return self.versions[-1].result

    def _does(self, action: str, *arguments: str | int) -> str:
        return action_id(action, self._result.game_id, *arguments)

    def step(self, name: str) -> Prompt | Form:
        result, title = self._result, f"Edit game {self._result.game_id}"
        match name:
            case "":
                return self.first_step()
            case "players":
                return self._players()
            case "winners" | "losers":
                asked = f"Who {'won' if name == 'winners' else 'lost'}? Name the whole team"
                now = self.roster.team_name(result.winners if name == "winners" else result.losers)
                return Form(title, asked, now, self._does(f"fix-{name}"), filled=now)
            case "score" if self.series:
                points = Choice("Last game's points", self._step("points"), group=-1)
                return Prompt(SERIES_SCORE, [*self.series.other_scores, points, self._back()])
            case "score" | "points":
                return self._score_form()
            case "when":
                example = "yesterday, saturday 9pm or 2026-06-13"
                return Form(title, "When was it played?", example, self._does("fix-when"))
            case "versions":
                return self._earlier_versions()
        raise OutOfDate

    def _step(self, name: str) -> str:
        return self._does("edit-result", name)

    def first_step(self, likely_score: Sequence[int] = ()) -> Prompt:
        """`likely_score` has the winners' first, and is offered for one tap."""
        latest, result = self.versions[-1], self._result
        if latest.change == "voided" or not latest.current:
            bring_back = self._does("restore-result", len(self.versions))
            choices = [Choice("Bring it back", bring_back, Tone.GO)]
        else:
            choices = [
                Choice("Who played", self._step("players")),
                Choice("Score", self._step("score")),
                Choice("Day", self._step("when")),
                Choice("Void", self._does("void-result"), Tone.DANGER, group=1),
            ]
            if likely_score and tuple(likely_score) != winning_score(result):
                label = f"Make it {dashed(*likely_score)}"
                does = self._does("fix-points", *likely_score)
                choices.insert(0, Choice(label, does, Tone.GO, group=-1))
            if self.is_commissioner and result.source != "forfeited":
                label = "Just for fun" if result.rated else "Rate it"
                choices.append(Choice(label, self._does("rate-result", not result.rated), group=1))
        if len(self.versions) > 1:
            choices.append(Choice("Earlier versions", self._step("versions"), group=1))
        if latest.current and latest.change == "disputed":
            choices += [choice._replace(group=2) for choice in _rulings(self.versions)]
        played = self.asker and self.asker.id in self.roster.roots(result.players)
        if played and disputes.is_disputable(self.versions):
            choices.append(_dispute(result.game_id))
        told = f"{version_text(latest, self.roster, self.series)}, {self._day(result)}"
        return Prompt(f"Game {result.game_id}: {told}. What should change?", choices)

    def _players(self) -> Prompt:
        result = self._result
        losers = self.roster.team_name(result.losers)
        return Prompt(
            f"Game {result.game_id}: {version_text(self.versions[-1], self.roster, self.series)}.",
            [
                Choice(f"{losers} won", self._does("fix-winner", 1 - result.winner)),
                Choice("Change winners", self._step("winners"), group=1),
                Choice("Change losers", self._step("losers"), group=1),
                self._back(),
            ],
        )

    def _score_form(self) -> Form:
        result, score = self._result, winning_score(self._result)
        teams = result.winners, result.losers
        names = iter(short_names([self.roster.name(p) for team in teams for p in team]))
        winners, losers = (" & ".join(next(names) for _ in team) for team in teams)
        return Form(
            f"Score of game {result.game_id}",
            f"{winners} first, then {losers}",
            "Both scores, like 7-4",
            self._does("fix-score", result.winner == 0),
            limit=20,
            # A self-sink's score shows no winner, so sending it back could change who won.
            filled=f"{score[0]}-{score[1]}" if score and not result.self_sink else "",
        )

    def _earlier_versions(self) -> Prompt:
        numbered, latest = list(enumerate(self.versions, start=1)), self.versions[-1]
        told = [
            f"{number}. {version_text(v, self.roster)} ({_DONE.get(v.change, v.change)} by "
            f"{actor_name(v, self.roster)[:20]}, {day_name(v.at, self.zone)})"
            for number, v in numbered[:1] + numbered[1:][-_VERSIONS_LISTED:]
        ]
        first_with = {version.result: number for number, version in reversed(numbered)}
        choices = [
            Choice(
                f"{number}. {result_text(result, self.roster)}",
                self._does("restore-result", number),
                hint=self._day(result),
                listed_under="Bring back…",
            )
            for result, number in sorted(first_with.items(), key=lambda item: item[1])
            if result != latest.result or latest.void or not latest.current
        ]
        return Prompt("\n".join(told), [*choices[-_VERSIONS_OFFERED:], self._back()])

    def _back(self) -> Choice:
        return edit_choice(self._result.game_id)._replace(label="Back")

    def _day(self, result: Result) -> str:
        return day_name(result.ended, self.zone) if result.dated else "no date"

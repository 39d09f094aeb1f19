"""What was worth telling about a night: a few sentences, and its card."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.common.wording import counted, listed, verb
from bot.game.result import Result
from bot.game.state import Score
from bot.league.logic.running_totals import Side
from bot.pictures import dashed, signed
from bot.story.logic.awards import TeamName, award, names_in_a_tie
from bot.story.logic.nights import Night, PlayersNight, night_table
from bot.story.logic.story_lines import BELT, TOP, Chronicle, Story
from bot.story.pictures import CardRow, Highlight, StoryCard

_SENTENCES = 3
_GAMES_FOR_BEST = 2
_UPSET_CHANCE = 40  # percent, at most
_LEAST_COMEBACK = 2  # points
_TOURNAMENTS_SHOWN = 4


class Plays(NamedTuple):
    """What the night's boards add to its results, of those that its readers may see."""

    sinks: Mapping[int, int]
    fives: Mapping[int, int]
    deficits: Mapping[Result, Score]  # the score when a game's winners were furthest behind
    comebacks: Sequence[Story]


class Recap(NamedTuple):
    night: Night
    sentences: list[str]
    card: StoryCard


def recap(
    chronicle: Chronicle,
    night: Night,
    plays: Plays,
    titles: Sequence[tuple[str, Side]],
    name: TeamName,
) -> Recap:
    """`titles` are the tournaments that ended that night, latest first, with their champions."""
    hidden = chronicle.league.all_time.hidden
    table = [row for row in night_table(chronicle.league, night.games) if row.player not in hidden]
    banners = [
        Highlight(f"{verb(players, 'Champions', 'Champion')} of {tournament}", [name(players)])
        for tournament, players in titles[:_TOURNAMENTS_SHOWN]
    ]
    sentences = [f"🏆 {banner.heading}: {banner.text}." for banner in banners[:1]]
    if best := _best(table):
        names, record = names_in_a_tie([(row.player,) for row in best], name), best[0].record
        banners.append(Highlight("Best of the night", names, f", {record}"))
        sentences.append(f"⭐ Best of the night: {listed(names)}, {record}.")
    sentences += [story.told(name) for story in _stories(chronicle, night, plays)]
    belts = [chronicle.belts[r.game_id] for r in night.games if r.game_id in chronicle.belts]
    highlights = list(_highlights(chronicle, night, plays, name))
    if belts and hidden.isdisjoint(holders := belts[-1].holders):
        highlights.insert(0, Highlight("The belt", [name(holders)]))
        if not any(sentence.startswith(BELT) for sentence in sentences):
            sentences.append(f"{BELT} {name(holders)} left with the belt.")
    if len(sentences) < 2:
        sentences += _plain_facts(night, name)
    rows = [
        CardRow(name((player,)), record.wins, record.losses, signed(change), change)
        for player, record, change in table
    ]
    card = StoryCard("Beer Die night", date_and_games(night), banners, highlights, rows)
    return Recap(night, sentences[:_SENTENCES], card)


def date_and_games(night: Night) -> str:
    day = night.day
    return f"{day:%A} {day.day} {day:%B %Y} · {counted(len(night.games), 'game')}"


def _best(table: list[PlayersNight]) -> list[PlayersNight]:
    """Those who share the best record, if it is a winning one over enough games."""
    best = [row for row in table if row.merit == table[0].merit and row.record.rate > 0.5]
    return best if best and best[0].record.games >= _GAMES_FOR_BEST else []


def _stories(chronicle: Chronicle, night: Night, plays: Plays) -> list[Story]:
    """The best of each kind, best first. Of the belt and the top place, only the last change."""
    found = [story for r in night.games for story in chronicle.stories.get(r.game_id, ())]
    best: dict[str, Story] = {}
    hidden = chronicle.league.all_time.hidden
    for story in (*found, *(story for story in plays.comebacks if hidden.isdisjoint(story.who))):
        if story.kind in (BELT, TOP) or story.weight >= best.get(story.kind, story).weight:
            best[story.kind] = story
    return sorted(best.values(), key=lambda story: story.weight, reverse=True)


def _highlights(
    chronicle: Chronicle, night: Night, plays: Plays, name: TeamName
) -> Iterator[Highlight]:
    hidden, rated = chronicle.league.all_time.hidden, chronicle.league.rated
    games = [result for result in night.games if hidden.isdisjoint(result.winners)]
    chances = {
        r: rated[r.game_id].winners_chance for r in games if r.game_id in chronicle.odds_known
    }
    if (least := min(chances.values(), default=100)) <= _UPSET_CHANCE:
        upsets = [result for result in chances if chances[result] == least]
        yield Highlight("Biggest upset", _winners(upsets, name), f", given {least}%")
    behind = {r: plays.deficits[r][1] - plays.deficits[r][0] for r in games if r in plays.deficits}
    if (most := max(behind.values(), default=0)) >= _LEAST_COMEBACK:
        first, *others = [result for result in behind if behind[result] == most]
        down = f", from {most if others else dashed(*plays.deficits[first])} down"
        yield Highlight("Best comeback", _winners([first, *others], name), down)
    for heading, counts in (("Most sinks", plays.sinks), ("Most fives", plays.fives)):
        figures: dict[Side, int] = {(p,): n for p, n in sorted(counts.items()) if p not in hidden}
        yield from award(heading, figures, ", with {}", name)


def _winners(games: list[Result], name: TeamName) -> list[str]:
    return names_in_a_tie(list({frozenset(r.winners): r.winners for r in games}.values()), name)


def _plain_facts(night: Night, name: TeamName) -> list[str]:
    """For a night with little else to tell."""
    players = {player for result in night.games for player in result.players}
    turnout = f"🎲 {counted(len(players), 'player')} played {counted(len(night.games), 'game')}."
    return [turnout, f"🏁 {name(night.games[-1].winners)} won the last game."]

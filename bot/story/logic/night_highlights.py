"""What was worth telling about a night: a few sentences, and its card."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.common.wording import counted, verb
from bot.game.result import Result
from bot.game.state import Score
from bot.league.logic.running_totals import Side, with_most
from bot.pictures import CardRow, Highlight, PictureCard, dashed, signed
from bot.story.logic.nights import Night, merit, night_table
from bot.story.logic.story_lines import BELT, TOP, Chronicle, Story, TeamName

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
    card: PictureCard


def recap(
    chronicle: Chronicle,
    night: Night,
    plays: Plays,
    titles: Sequence[tuple[str, Side]],
    name: TeamName,
) -> Recap:
    """`titles` are the tournaments that ended that night, latest first, with their champions."""
    hidden = chronicle.league.all_time.hidden
    everyone = night_table(chronicle.league, night.games)
    table = {player: line for player, line in everyone.items() if player not in hidden}
    banners = [
        Highlight(f"{verb(players, 'Champions', 'Champion')} of {tournament}", [name(players)])
        for tournament, players in titles[:_TOURNAMENTS_SHOWN]
    ]
    sentences = [f"🏆 {banner.heading}: {banner.text}." for banner in banners[:1]]
    best = max(table.values(), key=merit, default=None)
    if best and best.rate > 0.5 and best.games >= _GAMES_FOR_BEST:
        names = [name((player,)) for player, line in table.items() if merit(line) == merit(best)]
        banners.append(Highlight("Best of the night", names, f", {best}"))
        sentences.append(f"⭐ Best of the night: {banners[-1].text}.")
    sentences += [story.told(name) for story in _stories(chronicle, night, plays)]
    belts = [chronicle.belts[r.game_id] for r in night.games if r.game_id in chronicle.belts]
    highlights = list(_highlights(chronicle, night, plays, name))
    if belts and hidden.isdisjoint(holders := belts[-1].holders):
        highlights.insert(0, Highlight("The belt", [name(holders)]))
        if not any(sentence.startswith(BELT) for sentence in sentences):
            sentences.append(f"{BELT} {name(holders)} left with the belt.")
    if len(sentences) < 2:  # a night with little else to tell
        games = counted(len(night.games), "game")
        sentences.append(f"🎲 {counted(len(everyone), 'player')} played {games}.")
        sentences.append(f"🏁 {name(night.games[-1].winners)} won the last game.")
    rows = [
        CardRow(name((p,)), dashed(line.wins, line.losses), signed(line.climb), trend=line.climb)
        for p, line in table.items()
    ]
    card = PictureCard("Beer Die night", date_and_games(night), banners, highlights, rows)
    return Recap(night, sentences[:_SENTENCES], card)


def date_and_games(night: Night) -> str:
    day = night.day
    return f"{day:%A} {day.day} {day:%B %Y} · {counted(len(night.games), 'game')}"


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
        first, *others = with_most(behind)
        down = f", from {most if others else dashed(*plays.deficits[first])} down"
        yield Highlight("Best comeback", _winners([first, *others], name), down)
    for heading, counts in (("Most sinks", plays.sinks), ("Most fives", plays.fives)):
        if leaders := with_most({p: n for p, n in sorted(counts.items()) if p not in hidden}):
            yield Highlight(heading, [name((p,)) for p in leaders], f", with {counts[leaders[0]]}")


def _winners(games: Sequence[Result], name: TeamName) -> list[str]:
    return list(map(name, {frozenset(r.winners): r.winners for r in games}.values()))

"""Reading typed text as a tournament's teams: those that are in it, and those that sign up."""

from collections.abc import Iterable, Sequence

from bot.common.errors import Refusal
from bot.common.names import MAX_NAME, name_key, tidy
from bot.core.names import Names
from bot.core.typed_names import MAX_TEXT, among, people_in, players_in, split_names
from bot.core.unit_of_work import Work
from bot.storage.tournament.tournaments import Entrant, Tournament
from bot.tournament.state import full_name

BOTH = "both"  # stands for the two teams of a match, so no team is called that


def team_called(work: Work, tournament: Tournament, text: Names) -> int | None:
    """The team that goes by just this name, or by its players' names in full."""
    if not all(isinstance(part, str) for part in text.parts):
        return None
    roster, key = work.roster, name_key(text.text)
    for seed, e in enumerate(tournament.entrants):
        players = roster.team_name(e.players)
        names = (e.name or players, full_name(roster, e), players, f"{e.name}: {players}")
        if key in map(name_key, names):
            return seed
    return None


async def find_team(
    work: Work, tournament: Tournament, text: Names, seeds: Sequence[int], where: str
) -> int:
    """The one of those teams that is named. One of its players will do."""
    seed = team_called(work, tournament, text)
    if seed is not None and seed in seeds and not work.roster.named(text.text):
        return seed
    # Someone whose team withdrew may have joined another, and then stands for that one.
    by_staying = sorted(seeds, key=tournament.still_in.__contains__)
    team_of = {player: seed for seed in by_staying for player in tournament.entrants[seed].players}
    found = {team_of[among(work, name, team_of, where)] for name in await people_in(work, text)}
    if len(found) != 1:
        raise Refusal(f"Name just one of the teams {where}. One of its players will do.")
    return found.pop()


async def find_entrant(work: Work, tournament: Tournament, text: Names) -> int:
    everyone = range(len(tournament.entrants))
    if not everyone:
        raise Refusal(f"Nobody has signed up for {tournament.name} yet.")
    return await find_team(work, tournament, text, everyone, f"in {tournament.name}")


async def players_named(work: Work, tournament: Tournament, names: Names) -> set[int]:
    """A team's name stands for all of its players."""
    found: set[int] = set()
    for text in names.split(r"[,;\n]"):
        if (at := team_called(work, tournament, text)) is not None:
            found.update(tournament.entrants[at].players)
        else:
            typed = await people_in(work, text)
            found.update(among(work, name, tournament.players, "signed up") for name in typed)
    return found


async def read_entries(work: Work, text: Names) -> list[Entrant]:
    """Both `Ann & Bo, Cy, Dee` and `Ann, Bo; Cy; Dee` are a pair and two singles."""
    if len(text.text) > MAX_TEXT:
        raise Refusal(f"That list is too long. Use at most {MAX_TEXT} characters at a time.")
    # Commas part the entries, unless semicolons or lines do and no "&" says otherwise.
    by_commas = "&" in text.text or len(text.split(r"[;\n]")) < 2
    entries: list[Entrant] = []
    for part in text.split(r"[,;\n]" if by_commas else r"[;\n]"):
        name, typed = _cut_off_name(work, part)
        players = await players_in(work, typed)
        teams: Iterable[tuple[int, ...]]
        if len(players) <= 2:
            teams = [players]
        elif "&" not in typed.text and not name:  # a run of mentions
            teams = zip(players)
        elif typed.text.count("&") * 2 == len(players) and not name:
            teams = zip(players[::2], players[1::2], strict=True)
        else:
            raise Refusal(
                "I can't tell who is with whom. Put commas between teams: Ann & Bo, Cy & Dee."
            )
        entries += [Entrant(team, name) for team in teams]
    if not entries:
        raise Refusal("Nobody is named there. Use @mentions, “me” or guests' names.")
    return entries


def clean_team_name(text: str) -> str:
    name = tidy(text)
    if not 0 < len(name) <= MAX_NAME or name_key(name) in (BOTH, "me") or set(name) & set(",;"):
        raise Refusal(
            f"A team's name is 1 to {MAX_NAME} characters with no comma or semicolon, and isn't "
            "“me” or “both”. Try another."
        )
    return name


def _cut_off_name(work: Work, entry: Names) -> tuple[str | None, Names]:
    """Parts `Die Hard: Sully & Fitz` at its colon, unless that is in someone's nickname."""
    first, *rest = entry.parts
    names = (name for name in split_names(work.roster, entry) if isinstance(name, str))
    if not isinstance(first, str) or ":" not in first:
        return None, entry
    if any(":" in name and work.roster.named(name) for name in names):
        return None, entry
    name, _, players = first.rpartition(":")
    return clean_team_name(name), Names(players.strip(), *rest)

"""From a typed list of teams to a tournament's entrants."""

from collections.abc import Iterable
from dataclasses import replace

from bot.common.errors import Refusal
from bot.common.names import MAX_NAME, name_key, tidy
from bot.core.names import Names
from bot.core.typed_names import MAX_TEXT, check_distinct, players_in, split_names
from bot.core.unit_of_work import Work
from bot.storage.tournament.tournaments import Entrant, Tournament
from bot.tournament.logic.formats import MAX_TEAMS

BOTH = "both"  # stands for the two teams of a match, so no team is called that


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


async def with_entries(work: Work, tournament: Tournament, entries: list[Entrant]) -> Tournament:
    size, roots = tournament.team_size, work.roster.roots
    newcomers = [player for entry in entries for player in entry.players]
    check_distinct(work, newcomers)
    if any(len(entry.players) > size for entry in entries):
        raise Refusal("This tournament is one against one. Put commas between the players.")
    for entry in entries:
        if len(entry.players) < size and (entry.name or entry.joined_round):
            raise Refusal("That team needs both of its players, like: Die Hard: Sully & Fitz.")
    # Someone who signed up alone may still come back with a partner.
    paired = {player for entry in entries if len(entry.players) > 1 for player in entry.players}
    kept = [
        e for e in tournament.entrants if len(e.players) > 1 or roots(e.players)[0] not in paired
    ]
    for player in roots(player for e in kept if e.left_after is None for player in e.players):
        if player in newcomers:
            raise Refusal(
                f"{work.roster.name(player)} is already signed up. To change a team, use "
                "/tournament replace or /tournament rename."
            )
    if sum(len(entrant.players) for entrant in kept + entries) > MAX_TEAMS * size:
        raise Refusal(f"A tournament takes at most {MAX_TEAMS} teams. Enter fewer.")
    check_names_differ(kept + entries)
    await work.seat(newcomers)
    return replace(tournament, entrants=(*kept, *entries))


def clean_team_name(text: str) -> str:
    name = tidy(text)
    if not 0 < len(name) <= MAX_NAME or name_key(name) in (BOTH, "me") or set(name) & set(",;"):
        raise Refusal(
            f"A team's name is 1 to {MAX_NAME} characters with no comma or semicolon, and isn't "
            "“me” or “both”. Try another."
        )
    return name


def check_names_differ(entrants: Iterable[Entrant]) -> None:
    seen = set()
    for name in filter(None, (entrant.name for entrant in entrants)):
        if name_key(name) in seen:
            raise Refusal(f"There is already a team called {name}. Pick another name.")
        seen.add(name_key(name))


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

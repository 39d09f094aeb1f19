"""The one way from a name, typed or picked, to a player.

The ids that come out are the rows that were named, with no merge applied. Store them as they are,
and compare them through `Roster.root`.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from string import ascii_uppercase, capwords

from bot.common.errors import Refusal
from bot.common.names import (
    MAX_NAME,
    guest_name,
    is_part_of,
    is_stand_in,
    may_be_either,
    name_key,
    tidy,
)
from bot.core.names import ME, Member, Name, NamedTeam, Names
from bot.core.prompts import Option, Tone
from bot.core.roster import GUEST_MARK, Roster, slips_of
from bot.core.unit_of_work import Work
from bot.game.engine import check_teams
from bot.game.state import Teams
from bot.storage.players import Player

MAX_TEXT = 2000
_MOST_CHOICES = 12

_BETWEEN_NAMES = re.compile(
    r"[&/]|\s(?:and|n|with)\s|\s\+|(?<=[^\W\d])\+|\s(?=@)|(?<=^me)\s|\s(?=me$)", re.IGNORECASE
)
_JOINING_WORDS = ("and", "n", "with")
_JOINING_WORD = re.compile(r"^(?:and|n|with) | and$")
_BEFORE_A_TEAM = re.compile(r"^(?:the )?(?:team )?")
_SELF = ("me", "myself", "i")


def split_names(roster: Roster, names: Names, teams: Sequence[NamedTeam] = ()) -> list[Name]:
    """One name for each person, or for each of those teams."""
    if len(names.text) > MAX_TEXT:
        raise Refusal(f"That list is too long. Use at most {MAX_TEXT} characters at a time.")
    keys = {_team_key(team.name) for team in teams}
    return [
        name
        for part in names.parts
        for name in (_split_text(roster, part, keys) if isinstance(part, str) else [part])
    ]


def reads_as_one_guest(name: str) -> bool:
    return name_key(name) not in _SELF and split_names(Roster([]), Names(name)) == [name]


def names_to_look_up(roster: Roster, names: Names) -> list[str]:
    """What a front end should search the server's members for, the new names first."""
    typed = [name.removeprefix("@") for name in split_names(roster, names) if isinstance(name, str)]
    typed += [name.rpartition(":")[2].strip() for name in typed if ":" in name]  # a named team's
    others = (name for name in typed if name_key(name) not in _SELF)
    return sorted(others, key=lambda name: len(roster.named(name)) == 1)


async def people_in(work: Work, names: Names) -> list[Name]:
    """One name for each person, with a team's players in the place of its name."""
    teams = await work.named_teams() if names.text.strip() else []
    if work.request.in_sight is not None:
        seen = _in_sight(work).roster
        teams = [team for team in teams if all(player in seen.rows for player in team.players)]
    people: list[Name] = []
    for name in split_names(work.roster, names, teams):
        people += _team_or_person(work, name, teams) if isinstance(name, str) else [name]
    return people


async def players_in(work: Work, names: Names, others: Names | None = None) -> tuple[int, ...]:
    """The players named, with guests added for new names. `others` is the other team."""
    is_visitor = work.request.user_id is None
    seen = _in_sight(work) if is_visitor else work
    wanted, roster = await people_in(seen, names), seen.roster
    if not wanted:
        raise Refusal("Nobody is named there. Give each player's name.")
    everyone = wanted + split_names(roster, others or Names())
    besides = {player.id for name in everyone for player in _answering_to(roster, name)}
    found: list[int] = []
    for name in wanted:
        if is_visitor:
            who: Player | Member | str = _visitor(seen, name, "your partner" if found else "you")
        else:
            who = _identify(work, name, besides, may_add=True)
        match who:
            case Player(id=id_):
                found.append(id_)
            case Member(name=None):
                raise Refusal("I can't find that member here. Type their name to add a guest.")
            case Member(user_id, str(member_name)):
                found.append((await work.member(user_id, member_name)).id)
            case str(typed) if is_visitor:
                found.append((await _guest_called(work, guest_name(typed))).id)
            case new_name:
                found.append((await work.add_guest(guest_name(str(new_name)))).id)
    check_distinct(work, found)
    return tuple(found)


async def one_player_in(work: Work, names: Names) -> int:
    found = await players_in(work, names)
    if len(found) > 1:
        raise Refusal("That names several players. Name just one.")
    return found[0]


async def teams_in(work: Work, first: Names, second: Names) -> Teams:
    return checked_teams(
        work, (await players_in(work, first, second), await players_in(work, second, first))
    )


def known_row(work: Work, name: Name) -> Player:
    found = _identify(work, name)
    if isinstance(found, str) and is_stand_in(found):
        raise Refusal(f"“{_called(found)}” doesn't say who. Give the player's own name.")
    if not isinstance(found, Player):
        raise Refusal(f"{_called(found)} hasn't played here yet.")
    return found


def known_player(work: Work, names: Names | None) -> Player:
    """Someone already on record, with merges applied; the asker if nobody is named."""
    return work.roster[known_row(work, (names or ME).one).id]


async def known_players(work: Work, names: Names | None) -> tuple[Player, ...]:
    """The same, for a list of people or a team's name."""
    people = await people_in(work, names or ME) or ME.parts
    return tuple(dict.fromkeys(work.roster[known_row(work, name).id] for name in people))


def among(work: Work, name: Name, players: Collection[int], where: str) -> int:
    """The one of these players that is named. The start of a name will do."""
    roster = work.roster
    seats = {roster.root(player): player for player in players}
    if isinstance(name, str) and (key := name_key(name).removeprefix("@")) not in _SELF:
        shown = {player: name_key(roster.name(player)) for player in seats}
        named = {player.id for player in roster.named(name)}
        fitting = [player for player in seats if player in named or shown[player] == key]
        fitting = fitting or [p for p in seats if key and f" {key}" in f" {shown[p]}"]
        found = _settle(work, name, fitting, [])
    else:
        found = _identify(work, name)
    if not isinstance(found, Player) or roster.root(found.id) not in seats:
        choices = ", ".join(roster.name(player) for player in list(players)[:_MOST_CHOICES])
        raise Refusal(f"“{_called(found)}” isn't {where}. Pick from {choices}.")
    return seats[roster.root(found.id)]


def checked_teams(work: Work, teams: Teams) -> Teams:
    roster = work.roster
    for player in teams[0]:
        if roster.root(player) in roster.roots(teams[1]):
            _check_one_name(roster, player, roster.known_as(player, teams[1]))
            raise Refusal(f"{roster.name(player)} is on both teams. Put them on just one.")
    check_teams((roster.roots(teams[0]), roster.roots(teams[1])))
    return teams


def check_distinct(work: Work, players: Sequence[int]) -> None:
    seen: dict[int, int] = {}
    for player in players:
        if (root := work.roster.root(player)) in seen:
            _check_one_name(work.roster, seen[root], player)
            raise Refusal(f"{work.roster.name(player)} is named twice. Name each player once.")
        seen[root] = player


def _check_one_name(roster: Roster, one: int, other: int) -> None:
    if one != other:
        raise Refusal(
            f"{roster.rows[one].name} and {roster.rows[other].name} were joined into one player. "
            "If they are two people, a commissioner can undo that."
        )


def _team_or_person(work: Work, name: str, teams: Sequence[NamedTeam]) -> Sequence[Name]:
    roster, key = work.roster, _team_key(name)
    person = roster.named(name) or _members_called(work, name)
    exact = [team for team in teams if _team_key(team.name) == key]
    slips = [] if exact or person else slips_of(key, (_team_key(team.name) for team in teams))
    options = {
        frozenset(roster.roots(team.players)): Option[Sequence[Name]](
            f"{team.name}: {roster.team_name(team.players)}", team.players
        )
        for team in exact or [team for team in teams if _team_key(team.name) in slips]
    }
    if not options or name_key(name) in _SELF or name.startswith("@"):
        return [name]
    choices = list(options.values())[:_MOST_CHOICES]
    if (person or slips) and frozenset(p.id for p in roster.named(name)) not in options:
        choices.append(Option(f"One player, {name[:MAX_NAME]}", (name,), Tone.PLAIN))
    if len(choices) == 1:
        return choices[0].value
    return work.request.choose(f"Who is “{name[:40]}”?", choices, decline=None)


def _identify(
    work: Work, name: Name, besides: Collection[int] = (), *, may_add: bool = False
) -> Player | Member | str:
    """A row on record, a member who has none yet, or the name again if it is nobody's."""
    request, roster = work.request, work.roster
    if isinstance(name, int):
        if name not in roster.rows:
            raise Refusal("That player is no longer on record. Pick another.")
        return roster.rows[name]
    if isinstance(name, Member):
        return roster.row_of_user(name.user_id) or name
    key = name_key(name).removeprefix("@")
    if key in _SELF:
        return _identify(work, request.member)
    rows, members = roster.rows_named(name), _members_called(work, name)
    if len(rows) == 1 and may_add:
        return _known_or_newcomer(work, name, rows[0], members)
    if rows or members:
        return _settle(work, name, [row.id for row in rows] or members, [])
    if request.in_sight is not None:
        besides = {*besides, *roster.rows.keys() - roster.roots(request.in_sight)}
    similar: list[int | Member] = [row.id for row in roster.resembling(key, besides)]
    similar += [m for m in request.members if _is_new_namesake(roster, m, key)]
    return _settle(work, name, [], [] if is_stand_in(name) else similar, may_add=may_add)


def _known_or_newcomer(
    work: Work, name: str, known: Player, members: Sequence[Member]
) -> Player | Member | str:
    """A member who has never used the bot may have the same name. That is asked about once."""
    newcomers = [
        member
        for member in members
        if work.roster.row_of_user(member.user_id) is None
        and (known.id, member.user_id) not in work.told_apart
    ]
    meant = _settle(work, name, [known.id, *newcomers], [])
    if meant == known:
        pairs = [(known.id, member.user_id) for member in newcomers]
        work.tx.on_commit.append(lambda: work.told_apart.update(pairs))
    return meant


def _settle(
    work: Work,
    name: str,
    exact: Sequence[int | Member],
    similar: Sequence[int | Member],
    *,
    may_add: bool = False,
) -> Player | Member | str:
    """Asks, unless exactly one person has that name or nobody has one like it."""
    if len(exact) == 1:
        return _identify(work, exact[0])
    if work.request.said and name.islower():  # people skip capitals in chat
        name = capwords(name)
    labels = {who: _label(work.roster, who) for who in (exact or similar)[:_MOST_CHOICES]}
    typed = name.removeprefix("@")
    if not labels and may_add and (work.request.said or may_be_either(typed)):
        add = Option(f"Add {guest_name(typed)}", None)
        work.request.choose(f"I don't know “{typed}”. Is that a new player?", [add])
    if not labels:
        return name
    options: list[Option[int | Member | None]] = [
        Option(f"Yes, {label}" if len(labels) == 1 else label, who) for who, label in labels.items()
    ]
    if may_add:
        options.append(Option(f"No, add {typed[:MAX_NAME]}", None, Tone.PLAIN))
    question = f"Who is “{typed[:40]}”? Did you mean {' or '.join(labels.values())}?"
    meant = work.request.choose(question, options, decline=None)
    return name if meant is None else _identify(work, meant)


def _in_sight(work: Work) -> Work:
    """With a roster of only those whom the web page shows."""
    roster, in_sight = work.roster, work.request.in_sight
    shown = roster.rows if in_sight is None else set(roster.roots(in_sight))
    rows = (row for row in roster.rows.values() if roster.root(row.id) in shown)
    return replace(work, roster=Roster(rows))


async def _guest_called(work: Work, name: str) -> Player:
    """For a name that is nobody's in a visitor's sight. They mustn't learn whose it is elsewhere,
    so nothing is asked. If it is a member's, the new guest's is marked, and leaves it to them."""
    rows = work.roster.rows_named(name + GUEST_MARK)
    guest = next((row for row in rows if row.guest and not row.merged_into), None)
    return guest or await work.add_guest(name + GUEST_MARK * bool(rows))


def _visitor(work: Work, name: Name, whom: str) -> Player | str:
    """The guest whom a visitor means, or a name for a new one. Nothing vouches for a visitor, so
    they are never taken for a member, and for a guest in sight only once they have said so."""
    request, roster = work.request, work.roster
    if not isinstance(name, str):
        row = known_row(work, name)
    elif rows := roster.rows_named(name + GUEST_MARK):  # which finds a plain name too
        row, called = rows[0], rows[0].name.removesuffix(GUEST_MARK)
        question = f"There is already a {called} here. Is that {whom}?"
        answers = [Option("Yes", True), Option("No, add an initial", False, Tone.PLAIN)]
        if not request.choose(question, answers):
            letters = [Option(letter, letter, Tone.PLAIN) for letter in ascii_uppercase]
            initial = request.choose(f"Which initial goes after {called}?", letters)
            return _visitor(work, f"{called[: MAX_NAME - 2].strip()} {initial}", whom)
    else:
        members = [row.id for row in roster.rows.values() if not row.guest]
        similar = [row.id for row in roster.resembling(name, members)]
        meant = _settle(work, name, [], [] if is_stand_in(name) else similar, may_add=True)
        return meant if isinstance(meant, Player) else name
    if not roster[row.id].guest:
        raise Refusal(f"{row.name} is in the Discord server, and can join from there.")
    return row


def _label(roster: Roster, who: int | Member) -> str:
    if isinstance(who, Member):
        return who.label
    return roster.rows[who].name if roster.rows[who].merged_into else roster.name(who)


def _members_called(work: Work, name: str) -> list[Member]:
    return [member for member in work.request.members if member.is_called(name)]


def _is_new_namesake(roster: Roster, member: Member, key: str) -> bool:
    known = roster.member(member.user_id)
    return not (known and known.seated_at) and is_part_of(key, member.name or "")


def _answering_to(roster: Roster, name: Name) -> list[Player]:
    if isinstance(name, Member):
        return list(filter(None, [roster.member(name.user_id)]))
    return roster.named(name) if isinstance(name, str) else []


def _called(found: Player | Member | str) -> str:
    return (found if isinstance(found, str) else found.name or "That member")[:40]


def _team_key(name: str) -> str:
    return _BEFORE_A_TEAM.sub("", name_key(name).replace(" and ", " & "))


def _split_text(roster: Roster, text: str, team_keys: Collection[str]) -> list[str]:
    def is_known(name: str) -> bool:
        return (
            name_key(name) in _SELF
            or bool(roster.named(tidy(name).removeprefix("@")))
            or _team_key(name) in team_keys
        )

    if is_known(text) or name_key(text) == "n/a":  # a nickname or a team's may hold a separator
        return [tidy(text)]
    if len(entries := re.split(r"[,;\n]", text)) > 1:
        return [name for entry in entries for name in _split_text(roster, entry, team_keys)]
    names = []
    for part in (tidy(part).removeprefix("+").strip() for part in _BETWEEN_NAMES.split(text)):
        side_by_side = not is_known(part) and all(map(is_known, part.split()))
        names += part.split() if side_by_side else [part]
    return [_JOINING_WORD.sub("", name) for name in names if name.casefold() not in _JOINING_WORDS]

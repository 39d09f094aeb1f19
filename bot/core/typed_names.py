"""The one way from a name, typed or picked, to a player."""

import re
from collections.abc import Collection, Sequence

from bot.common.errors import Refusal
from bot.common.names import MAX_NAME, guest_name, is_part_of, name_key, tidy
from bot.core.names import Member, Name, Names
from bot.core.prompts import Option, Tone
from bot.core.roster import Roster
from bot.core.unit_of_work import Work
from bot.game.engine import check_teams
from bot.game.state import Teams
from bot.storage.players import Player

MAX_TEXT = 2000
_MOST_CHOICES = 12

_BETWEEN_NAMES = re.compile(
    r"[,;&/\n]|\s(?:and|n|with)\s|\s\+|(?<=[^\W\d])\+|\s(?=@)|(?<=^me)\s|\s(?=me$)", re.IGNORECASE
)
_JOINING_WORDS = ("and", "n", "with")
_JOINING_WORD = re.compile(r"^(?:and|n|with) | and$")
_SELF = ("me", "myself")


def split_names(roster: Roster, names: Names) -> list[Name]:
    """One name for each person."""
    if len(names.text) > MAX_TEXT:
        raise Refusal(f"That list is too long. Use at most {MAX_TEXT} characters at a time.")
    return [
        name
        for part in names.parts
        for name in (_split_text(roster, part) if isinstance(part, str) else [part])
    ]


def reads_as_one_guest(name: str) -> bool:
    return name_key(name) not in _SELF and _split_text(Roster([]), name) == [name]


def unsettled_names(roster: Roster, names: Names) -> list[str]:
    """The typed names that a front end should look up among the server's members."""
    typed = [name.removeprefix("@") for name in split_names(roster, names) if isinstance(name, str)]
    typed += [name.rpartition(":")[2].strip() for name in typed if ":" in name]  # a named team's
    return [name for name in typed if name_key(name) not in _SELF and len(roster.named(name)) != 1]


async def players_in(work: Work, names: Names, others: Names | None = None) -> tuple[int, ...]:
    """The players named, with guests added for new names. `others` is the other team."""
    wanted = split_names(work.roster, names)
    if not wanted:
        raise Refusal("Nobody is named there. Use @mentions, “me” or guests' names.")
    everyone = wanted + split_names(work.roster, others or Names())
    besides = {player.id for name in everyone for player in _answering_to(work, name)}
    found = []
    for name in wanted:
        match _identify(work, name, besides=besides, may_add=True):
            case Player(id=id_):
                found.append(id_)
            case Member(name=None):
                raise Refusal("I can't find that member here. Type their name to add a guest.")
            case Member(user_id, str(member_name)):
                found.append((await work.member(user_id, member_name)).id)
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


def known_player(work: Work, names: Names | None) -> Player:
    """Someone already on record; the asker if nobody is named."""
    found = _identify(work, names.one if names else "me")
    if not isinstance(found, Player):
        raise Refusal(f"{_called(found)} hasn't played here yet. /game start begins a game.")
    return found


def among(work: Work, name: Name, players: Collection[int], where: str) -> int:
    """The one of these players that is named. The start of a name will do."""
    seats = {work.roster.root(player): player for player in players}
    found = _identify(work, name, only=seats)
    if not isinstance(found, Player) or found.id not in seats:
        choices = ", ".join(work.roster.name(player) for player in list(players)[:_MOST_CHOICES])
        raise Refusal(f"“{_called(found)}” isn't {where}. Pick from {choices}.")
    return seats[found.id]


def checked_teams(work: Work, teams: Teams) -> Teams:
    teams = (work.roster.roots(teams[0]), work.roster.roots(teams[1]))
    for player in set(teams[0]) & set(teams[1]):
        raise Refusal(f"{work.roster.name(player)} is on both teams. Put them on just one.")
    check_teams(teams)
    return teams


def check_distinct(work: Work, players: Sequence[int]) -> None:
    for place, player in enumerate(players):
        if player in players[:place]:
            raise Refusal(f"{work.roster.name(player)} is named twice. Name each player once.")


def _identify(
    work: Work,
    name: Name,
    *,
    only: Collection[int] | None = None,
    besides: Collection[int] = (),
    may_add: bool = False,
) -> Player | Member | str:
    """A player on record, a member who isn't yet, or the name again if it is nobody's."""
    request, roster = work.request, work.roster
    if isinstance(name, int):
        if name not in roster.rows:
            raise Refusal("That player is no longer on record. Pick another.")
        return roster[name]
    if isinstance(name, Member):
        return roster.member(name.user_id) or name
    key = name_key(name).removeprefix("@")
    if key in _SELF:
        return _identify(work, request.member)
    exact: list[int | Member] = [player.id for player in roster.named(name)]
    if only is None:
        exact = exact or [m for m in request.members if key in (name_key(m.name or ""), m.handle)]
        similar: list[int | Member] = [p.id for p in roster.resembling(key, besides)]
        similar += [m for m in request.members if _is_new_namesake(roster, m, key)]
    else:
        shown = {player: name_key(roster.name(player)) for player in only}
        exact = [player for player in only if player in exact or shown[player] == key]
        exact = exact or [player for player in only if key and f" {key}" in f" {shown[player]}"]
        similar = []
    if len(exact) == 1:
        return _identify(work, exact[0])
    if choices := exact or similar:
        meant = _ask_who(work, name.removeprefix("@"), choices, may_add and not exact)
        return name if meant is None else _identify(work, meant)
    return name


def _ask_who(
    work: Work, typed: str, choices: Sequence[int | Member], may_add: bool
) -> int | Member | None:
    """None to add a guest of that name."""
    labels = {
        who: work.roster.name(who) if isinstance(who, int) else who.label
        for who in choices[:_MOST_CHOICES]
    }
    options: list[Option[int | Member | None]] = [
        Option(f"Yes, {label}" if len(labels) == 1 else label, who) for who, label in labels.items()
    ]
    if may_add:
        options.append(Option(f"No, add {typed[:MAX_NAME]}", None, Tone.PLAIN))
    question = f"Who is “{typed[:40]}”? Did you mean {' or '.join(labels.values())}?"
    return work.request.choose(question, options, decline=None)


def _is_new_namesake(roster: Roster, member: Member, key: str) -> bool:
    known = roster.member(member.user_id)
    return not (known and known.seated_at) and is_part_of(key, member.name or "")


def _answering_to(work: Work, name: Name) -> list[Player]:
    if isinstance(name, Member):
        return list(filter(None, [work.roster.member(name.user_id)]))
    return work.roster.named(name) if isinstance(name, str) else []


def _called(found: Player | Member | str) -> str:
    return (found if isinstance(found, str) else found.name or "That member")[:40]


def _split_text(roster: Roster, text: str) -> list[str]:
    def is_known(name: str) -> bool:
        return name_key(name) in _SELF or bool(roster.named(tidy(name).removeprefix("@")))

    if is_known(text):  # a nickname may hold a separator
        return [tidy(text)]
    names = []
    for part in (tidy(part).removeprefix("+").strip() for part in _BETWEEN_NAMES.split(text)):
        side_by_side = not is_known(part) and all(map(is_known, part.split()))
        names += part.split() if side_by_side else [part]
    return [_JOINING_WORD.sub("", name) for name in names if name.casefold() not in _JOINING_WORDS]

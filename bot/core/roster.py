"""A server's players, held in memory.

A game stores the row that was named for each seat. Merges are applied only on reading, by
`roster[id]` and `root`, so a merge can always come apart again.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.common.errors import Refusal
from bot.common.names import is_part_of, name_key
from bot.storage.players import Player

MAX_GUESTS = 2000
MAX_UNSEATED_GUESTS = 200  # named in a lobby or in /teams, and yet to play
GUEST_MARK = " (guest)"


class Roster:
    def __init__(self, players: Iterable[Player]) -> None:
        self.rows: dict[int, Player] = {}
        self.may_have_spare_guests = True
        self._keys: dict[int, str] = {}
        self._by_user: dict[int, int] = {}
        self._by_key = dict[str, set[int]]()
        for player in players:
            self.put(player)

    def put(self, player: Player) -> None:
        if player.id in self.rows:
            self._unlist(player.id)
        self.rows[player.id] = player
        self._keys[player.id] = name_key(player.name)
        if not player.erased:
            self._by_key.setdefault(self._keys[player.id], set()).add(player.id)
        if player.user_id is not None:
            self._by_user[player.user_id] = player.id

    def remove(self, player_id: int) -> None:
        self._unlist(player_id)
        del self.rows[player_id]

    def _unlist(self, player_id: int) -> None:
        self._by_user.pop(self.rows[player_id].user_id or 0, None)
        key = self._keys.pop(player_id)
        if others := self._by_key.pop(key, set()) - {player_id}:
            self._by_key[key] = others

    @property
    def by_name(self) -> Mapping[str, Collection[int]]:
        """Every name that someone answers to, as its `name_key`, with the rows that bear it."""
        return self._by_key

    def chain(self, player_id: int) -> Iterator[Player]:
        """That row, the one that it was merged into, and so on."""
        yield (row := self.rows[player_id])
        if row.merged_into is not None:
            yield from self.chain(row.merged_into)

    def __getitem__(self, player_id: int) -> Player:
        player = self.rows[player_id]
        while player.merged_into is not None:
            player = self.rows[player.merged_into]
        return player

    def root(self, player_id: int) -> int:
        return self[player_id].id

    def roots(self, players: Iterable[int]) -> tuple[int, ...]:
        return tuple(self[player].id for player in players)

    def known_as(self, player_id: int, seats: Iterable[int]) -> int:
        """The id under which that person already has one of these seats, or else the one given."""
        return next((seat for seat in seats if self.root(seat) == self.root(player_id)), player_id)

    def totals(self, counts: Mapping[int, int]) -> Counter[int]:
        """With merged players' counts added together, and no zeroes."""
        totals = Counter[int]()
        for player_id, count in counts.items():
            totals[self.root(player_id)] += count
        return +totals

    def name(self, player_id: int) -> str:
        """The name to show, which tells namesakes apart."""
        player = self[player_id]
        sharing = self._by_key.get(self._keys[player.id], set())
        if len(sharing) < 2 or player.erased:
            return player.name
        rows = (self.rows[id_] for id_ in sharing)
        members = [row for row in rows if not row.guest and not row.merged_into]
        if player.guest:
            return player.name + GUEST_MARK * any(row.seated_at for row in members)
        place = sorted(members, key=lambda row: (not row.seated_at, row.id)).index(player)
        return f"{player.name} ({place + 1})" if place else player.name

    def team_name(self, players: Iterable[int]) -> str:
        return " & ".join(map(self.name, players))

    def row_of_user(self, user_id: int | None) -> Player | None:
        return self.rows.get(self._by_user.get(user_id or 0, 0))

    def member(self, user_id: int | None) -> Player | None:
        row = self.row_of_user(user_id)
        return row and self[row.id]

    def named(self, name: str) -> list[Player]:
        return [self[row.id] for row in self.rows_named(name)]

    def rows_named(self, name: str) -> list[Player]:
        """One row for each person who answers to a name. A guest of that name has it to
        themselves, because a member can always be mentioned instead, or named with an @."""
        as_member, key = name.startswith("@"), name_key(name).removeprefix("@")
        spellings = (name_key(name), key, key.removesuffix(GUEST_MARK))
        ids = next(filter(None, map(self._by_key.get, spellings)), set[int]())
        if not ids and key.endswith(")"):  # a namesake, as `name` numbers them
            sharing = self._by_key.get(key.rpartition(" (")[0], set())
            ids = {id_ for id_ in sharing if name_key(self.name(id_)) == key}
        rows = [self.rows[id_] for id_ in sorted(ids)]
        return self._one_each([row for row in rows if row.guest != as_member] or rows)

    def resembling(self, name: str, besides: Collection[int] = ()) -> list[Player]:
        """The rows that might be meant: Jake R for "Jake", or else a slip of the thumb."""
        longer = self._have_played([key for key in self._by_key if is_part_of(name, key)], besides)
        return longer or list(filter(None, [self.nearly(name, besides)]))

    def nearly(self, name: str, besides: Collection[int] = ()) -> Player | None:
        """Someone who has played, of whose name this could be a slip of the thumb."""
        return next(iter(self._have_played(slips_of(name_key(name), self._by_key), besides)), None)

    def _have_played(self, keys: list[str], besides: Collection[int]) -> list[Player]:
        ids = (id_ for key in keys for id_ in sorted(self._by_key[key]))
        return self._one_each(
            self.rows[id_] for id_ in ids if self[id_].seated_at and self.root(id_) not in besides
        )

    def _one_each(self, rows: Iterable[Player]) -> list[Player]:
        return list({self.root(row.id): row for row in rows}.values())

    def current(self) -> list[Player]:
        """Everyone who can be picked, most recently seated first."""
        players = [p for p in self.rows.values() if p.merged_into is None and not p.erased]
        known = [player for player in players if player.seated_at or player.user_id]
        return sorted(known, key=lambda p: -(p.seated_at.timestamp() if p.seated_at else 0))

    def aliases(self) -> dict[int, int]:
        return {p.id: self.root(p.id) for p in self.rows.values() if p.merged_into is not None}

    def identities(self, player_id: int) -> list[int]:
        """A player's own id, and those merged into it."""
        return [id_ for id_ in self.rows if self.root(id_) == self.root(player_id)]

    def erased(self) -> frozenset[int]:
        return frozenset(player.id for player in self.rows.values() if player.erased)

    def guest_count(self) -> int:
        return sum(
            p.guest and p.merged_into is None and bool(p.seated_at) for p in self.rows.values()
        )


def slips_of(typed: str, keys: Iterable[str]) -> list[str]:
    """The keys that `typed` could be a slip for, the closest first."""
    close = process.extract(typed, list(keys), scorer=OSA.distance, score_cutoff=2, limit=None)
    return [key for key, distance, _ in close if _is_slip(typed, key, int(distance))]


def _is_slip(typed: str, known: str, distance: int) -> bool:
    """Dan isn't Ann, and "Sam K" and "Guest 2" were told apart from their namesakes on purpose."""
    longest = max(len(typed), len(known))
    if typed[:1] != known[:1] or longest < 4 or distance > (1 if longest < 8 else 2):
        return False
    if [c for c in typed if c.isdigit()] != [c for c in known if c.isdigit()]:
        return False
    differing = set(typed.split()) ^ set(known.split())
    return not all(len(word) <= 2 for word in differing)


def check_room_for_guests(count: int) -> None:
    if count > MAX_GUESTS:
        raise Refusal(
            f"A server can have {MAX_GUESTS} guests, and this would make {count}. Use existing "
            "names, or free some with /commissioner merge."
        )

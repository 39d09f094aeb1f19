"""A server's players, held in memory. Every look-up sees through merges."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping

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
        self._by_key = defaultdict[str, set[int]](set)
        for player in players:
            self.put(player)

    def put(self, player: Player) -> None:
        if old := self.rows.get(player.id):
            self._by_key[self._keys[old.id]].discard(old.id)
            self._by_user.pop(old.user_id or 0, None)
        self.rows[player.id] = player
        self._keys[player.id] = name_key(player.name)
        if not player.erased:
            self._by_key[self._keys[player.id]].add(player.id)
        if player.user_id is not None:
            self._by_user[player.user_id] = player.id

    def remove(self, player_id: int) -> None:
        self._by_key[self._keys.pop(player_id)].discard(player_id)
        del self.rows[player_id]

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
        """Someone merged since a game began is still known to it by their old id."""
        return next((seat for seat in seats if self.root(seat) == player_id), player_id)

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
        """Who answers to a name. A guest of that name has it to themselves, because a member can
        always be mentioned instead, or named with an @."""
        as_member, key = name.startswith("@"), name_key(name).removeprefix("@")
        spellings = (name_key(name), key, key.removesuffix(GUEST_MARK))
        ids = next(filter(None, map(self._by_key.get, spellings)), set[int]())
        if not ids and key.endswith(")"):  # a namesake, as `name` numbers them
            sharing = self._by_key.get(key.rpartition(" (")[0], set())
            ids = {id_ for id_ in sharing if name_key(self.name(id_)) == key}
        rows = [self.rows[id_] for id_ in sorted(ids)]
        rows = [row for row in rows if row.guest != as_member] or rows
        return list({self.root(row.id): self[row.id] for row in rows}.values())

    def resembling(self, name: str, besides: Collection[int] = ()) -> list[Player]:
        """Those who have played and might be meant: "Jake" for Jake R, or a slip of the thumb."""
        longer = [
            self[id_] for key, ids in self._by_key.items() if is_part_of(name, key) for id_ in ids
        ]
        found = [player for player in longer if player.seated_at and player.id not in besides]
        return list(dict.fromkeys(found or filter(None, [self.nearly(name, besides)])))

    def nearly(self, name: str, besides: Collection[int] = ()) -> Player | None:
        """Someone who has played, of whose name this could be a slip of the thumb."""
        key = name_key(name)
        close = process.extract(
            key, list(self._by_key), scorer=OSA.distance, score_cutoff=2, limit=None
        )
        for other, distance, _ in close:
            if _is_slip(key, other, int(distance)):
                for id_ in sorted(self._by_key[other]):
                    if self[id_].seated_at and self.root(id_) not in besides:
                        return self[id_]
        return None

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


def _is_slip(typed: str, known: str, distance: int) -> bool:
    """Dan isn't Ann, and "Sam K" and "Guest 2" were told apart from their namesakes on purpose."""
    longest = max(len(typed), len(known))
    if typed[0] != known[0] or longest < 4 or distance > (1 if longest < 8 else 2):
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

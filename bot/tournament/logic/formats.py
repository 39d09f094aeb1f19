"""What an organizer can ask for, and which choices go together."""

from dataclasses import dataclass
from typing import Literal

from bot.common.errors import Refusal
from bot.common.wording import counted

FormatKind = Literal["single-elimination", "double-elimination", "round-robin"]

MIN_TEAMS = 3
MAX_TEAMS = 64
MAX_POOLS = 16
SERIES_LENGTHS = (1, 3, 5, 7)

_MOST = {"pools": MAX_POOLS, "advance": MAX_TEAMS, "weeks": 52}
_USUAL_ADVANCE = 2


@dataclass(frozen=True, slots=True)
class Format:
    kind: FormatKind = "single-elimination"
    pools: int | None = None
    advance: int | None = None  # how many go on from each pool, or from a league
    weeks: int | None = None
    best_of: int = 1
    final_best_of: int | None = None
    final_target: int | None = None

    @property
    def pool_count(self) -> int:
        """How many round robins open the event. A league is one."""
        return self.pools or int(self.kind == "round-robin" or self.weeks is not None)

    @property
    def knockout(self) -> FormatKind | None:
        """The elimination stage that ends the event, if one does."""
        if self.kind != "round-robin":
            return self.kind
        return "single-elimination" if self.advance else None

    @property
    def fewest_teams(self) -> int:
        return max(MIN_TEAMS, self.pool_count * max(2, self.advance or 0))

    def describe(self) -> str:
        """Such as "4 pools, then double elimination for the top 2 of each"."""
        knockout = (self.knockout or "").replace("-", " ")
        if not self.pool_count:
            return knockout.capitalize()
        several = self.pool_count > 1
        opening = f"{self.pool_count} pools" if several else "Round robin"
        if self.weeks:
            opening += f" over {counted(self.weeks, 'week')}"
        if not knockout:
            return opening
        return f"{opening}, then {knockout} for the top {self.advance}{' of each' * several}"

    def check_team_count(self, count: int) -> None:
        if count > MAX_TEAMS:
            raise Refusal(f"A tournament takes at most {MAX_TEAMS} teams. Enter fewer.")
        if count < self.fewest_teams:
            smaller = ", or lower “pools” or “advance”"
            raise Refusal(
                f"It takes at least {self.fewest_teams} teams, and this has {count}. Sign more up"
                f"{smaller if count >= MIN_TEAMS else ''}."
            )


def choose_format(kind: FormatKind | None = None, **numbers: int | None) -> Format:
    """Fills in what was left out, and refuses what makes no sense together."""
    given = {name: value for name, value in numbers.items() if value is not None}
    for name, value in given.items():
        if name in _MOST and not 1 <= value <= _MOST[name]:
            raise Refusal(
                f"“{name}” is 1 to {_MOST[name]}. Pick a number in that range, or leave it out."
            )
        if name.endswith("best_of") and value not in SERIES_LENGTHS:
            raise Refusal(f"“{name}” is 1, 3, 5 or 7, so that a match can't be drawn. Pick one.")
    if "pools" in given:
        given.setdefault("advance", _USUAL_ADVANCE)
    is_league = "weeks" in given and "pools" not in given
    chosen = Format(kind or ("round-robin" if is_league else "single-elimination"), **given)
    _check_together(chosen)
    return chosen


def _check_together(chosen: Format) -> None:
    if chosen.pools and chosen.kind == "round-robin":
        raise Refusal(
            "Pools lead to a knockout. Set “format” to single-elimination or double-elimination, "
            "or leave “pools” out for one round robin."
        )
    if chosen.advance and not (chosen.pools or chosen.weeks):
        raise Refusal(
            "“advance” is how many teams go on from each pool or from a league. Add “pools” (1 "
            "will do) with an elimination “format”, or add “weeks”, or leave “advance” out."
        )
    if chosen.weeks and chosen.knockout and not chosen.advance:
        raise Refusal(
            "A league with “weeks” is a round robin. Set “format” to round-robin, or add “advance” "
            "to say how many teams reach the playoffs."
        )
    if chosen.advance and chosen.advance * chosen.pool_count < 2:
        raise Refusal("A knockout takes at least two teams. Set “advance” to 2 or more.")
    if chosen.fewest_teams > MAX_TEAMS:
        raise Refusal(
            f"That would take {chosen.fewest_teams} teams, and the most is {MAX_TEAMS}. Lower "
            "“pools” or “advance”."
        )
    if (chosen.final_best_of or chosen.final_target) and not chosen.knockout:
        raise Refusal(
            "A round robin has no final. Leave “final_best_of” and “final_target” out, or pick an "
            "elimination “format”, or give a league playoffs with “advance”."
        )

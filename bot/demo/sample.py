"""Two simulated seasons for the demo, played through the bot's own commands."""

import random
from collections.abc import Sequence

import simcord

SEASON = "Sample season (simulated)"

_FIRST_SEASON = "Sample spring (simulated)"
_GUESTS = ("Big Dave", "Noor", "Zoë", "Kenji")
_SKILLS = (0.62, 0.48, 0.55, 0.42, 0.58, 0.5, 0.45, 0.38)
_GAMES_A_NIGHT = 6
_TARGET, _WIN_BY = 7, 2
_HOUR, _WEEK = 3600, 7 * 24 * 3600


async def play_sample_season(
    env: simcord.Env,
    shown: simcord.ChannelHandle,
    elsewhere: simcord.ChannelHandle,
    members: Sequence[simcord.MemberActor],
) -> None:
    """`shown` gets a season's wrap-up, a box score, the last few results and their recap."""
    sample = _Sample(env, members)
    host = sample.host
    env.backend.advance_clock(19 * _HOUR)
    await host.slash(elsewhere, "commissioner season", name=_FIRST_SEASON)
    for night in range(6):
        if night == 4:
            asked = (await host.slash(shown, "commissioner season", name=SEASON)).response
            assert asked is not None
            await host.click(asked, label=f"Start {SEASON}")
        for _ in range(_GAMES_A_NIGHT):
            await sample.log_a_game(elsewhere)
        env.backend.advance_clock(_WEEK - 2 * _HOUR)
    await sample.toss_a_game(elsewhere)
    await host.slash(shown, "game show")
    for _ in range(3):
        await sample.log_a_game(shown)
    await env.advance_time(16 * _HOUR)  # past the morning's recap


class _Sample:
    def __init__(self, env: simcord.Env, members: Sequence[simcord.MemberActor]) -> None:
        self._env, self._chance, self.host = env, random.Random(3), members[0]
        names = [*(member.mention for member in members), *_GUESTS]
        self._skill = dict(zip(names, _SKILLS, strict=True))

    async def log_a_game(self, channel: simcord.ChannelHandle) -> None:
        players, score = self._sit_down(), [0, 0]
        while not _is_over(score):
            (seat,) = self._chance.choices(range(4), [self._skill[name] ** 2 for name in players])
            score[seat // 2] += 1
        winners, losers = _teams(players)[:: 1 if score[0] > score[1] else -1]
        final = f"{max(score)}-{min(score)}"
        await self.host.slash(channel, "game log", winners=winners, losers=losers, score=final)

    async def toss_a_game(self, channel: simcord.ChannelHandle) -> None:
        players, score, chance = self._sit_down(), [0, 0], self._chance
        first, second = _teams(players)
        await self.host.slash(channel, "game start", team_a=first, team_b=second, tracking="tosses")
        await self.host.slash(channel, "play", what="said-it", player=players[3])
        seat = 0
        while not _is_over(score):
            odds = {"point": self._skill[players[seat]], "sink": 0.1, "catch": 0.35, "miss": 0.15}
            (what,) = chance.choices(list(odds), list(odds.values()))
            defender = chance.choice(players[2:] if seat < 2 else players[:2])
            named = {} if what == "miss" else {"defender": defender}
            self._env.backend.advance_clock(20)
            await self.host.slash(channel, "play", what=what, player=players[seat], **named)
            score[seat // 2] += what in ("point", "sink")
            seat = (seat + 1) % 4

    def _sit_down(self) -> list[str]:
        self._env.backend.advance_clock(20 * 60)
        return self._chance.sample(list(self._skill), 4)


def _teams(players: list[str]) -> list[str]:
    return [", ".join(players[:2]), ", ".join(players[2:])]


def _is_over(score: list[int]) -> bool:
    return max(score) >= _TARGET and abs(score[0] - score[1]) >= _WIN_BY

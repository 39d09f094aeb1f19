"""A simulated season for the demo, played through the bot's own commands."""

import random
from collections.abc import Sequence

import simcord

SEASON = "Sample season (simulated)"

_GUESTS = ("Big Dave", "Noor", "Zoë", "Kenji")
_SKILLS = (0.62, 0.48, 0.55, 0.42, 0.58, 0.5, 0.45, 0.38)
_NIGHTS, _GAMES_A_NIGHT = 6, 6
_TARGET, _WIN_BY = 7, 2


async def play_sample_season(
    env: simcord.Env, channel: simcord.ChannelHandle, members: Sequence[simcord.MemberActor]
) -> None:
    """Earlier nights are logged. The last is played point by point, so it has charts to show."""
    chance, host = random.Random(3), members[0]
    skill = dict(zip([*(member.mention for member in members), *_GUESTS], _SKILLS, strict=True))
    await host.slash(channel, "commissioner season", name=SEASON)
    for night in range(_NIGHTS):
        for _ in range(_GAMES_A_NIGHT):
            players = chance.sample(list(skill), 4)
            teams = [", ".join(players[:2]), ", ".join(players[2:])]
            scorers, score = _points(chance, [skill[player] for player in players])
            env.backend.advance_clock(20 * 60)
            if night < _NIGHTS - 1:
                won = int(score[1] > score[0])
                result = {"winners": teams[won], "losers": teams[1 - won]}
                await host.slash(channel, "game log", score=f"{max(score)}-{min(score)}", **result)
                continue
            await host.slash(channel, "game start", team_a=teams[0], team_b=teams[1])
            for seat in scorers:
                if chance.random() < 0.08:
                    await host.slash(channel, "play", what="said-it", player=chance.choice(players))
                sink = {"what": "sink", "defender": players[(seat + 2) % 4]}
                play = sink if chance.random() < 0.1 else {"what": "point"}
                await host.slash(channel, "play", player=players[seat], **play)
        env.backend.advance_clock((7 * 24 - 2) * 3600 if night < _NIGHTS - 1 else 600)


def _points(chance: random.Random, skills: list[float]) -> tuple[list[int], list[int]]:
    scorers, score = [], [0, 0]
    while max(score) < _TARGET or abs(score[0] - score[1]) < _WIN_BY:
        (seat,) = chance.choices(range(4), [skill**2 for skill in skills])
        scorers.append(seat)
        score[seat // 2] += 1
    return scorers, score

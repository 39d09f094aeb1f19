"""Finding the line on a result."""

import random
import time
from datetime import UTC, datetime, timedelta

from benchmarks.speed.history import GUILD
from bot.container import Services
from bot.core.request import Request
from bot.game.result import Result


async def lines(path, count):
    """Milliseconds for each new result, from when the league has taken it in."""
    services, now, chance, times = Services(path), datetime.now(UTC), random.Random(1), []
    await services.open(now)
    league = (await services.stories.chronicle(GUILD)).league
    roster = await services.rosters.of(Request(GUILD, 1, None, None, "", 0, now))
    for _ in range(count):
        a, b, c, d = chance.sample(list(league.games_of), 4)
        last = league.results[-1]
        ended = last.ended + timedelta(minutes=15)
        result = Result(len(league.results) + 1, ((a, b), (c, d)), 0, (7, 4), ended)
        league.extend([result])
        began = time.perf_counter()
        await services.stories.line(GUILD, result, roster)
        times.append(1000 * (time.perf_counter() - began))
    await services.close()
    return {"line": times}

from tests.harness import text_of


async def log_many(party, count, winners="Ann, Bo", losers="Cy, Dee", **options):
    for _ in range(count):
        await party.wait(60)
        await party.log(winners, losers, **options)


async def board(party, **options):
    return text_of(await party.run("leaderboard", **options))


async def new_season(party, name):
    """Gives the announcement."""
    await party.wait(60)
    reply = await party.run("commissioner season", party.boss, name=name)
    if reply.response.ephemeral:
        await party.tap(reply, f"Start {name}", party.boss)
    return party.last(f"{name} starts now")


async def champions(party):
    (server,) = (await party.export())["servers"]
    names = {player["id"]: player["name"] for player in server["players"]}
    return {won["season"]: [names[p] for p in won["players"]] for won in server["champions"]}

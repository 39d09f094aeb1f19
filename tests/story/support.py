import discord

HOUR, DAY = 3600, 24 * 3600


async def log_games(party, *games, **options):
    """Each is written "Ann, Bo > Cy, Dee". Gives the last one's reply."""
    for game in games:
        party.env.backend.advance_clock(600)
        reply = await party.log(*game.split(" > "), **options)
    return reply


def back_room(party):
    hidden, shown = (discord.PermissionOverwrite(view_channel=view) for view in (False, True))
    overwrites = {party.guild.default_role: hidden, party.ann: shown}
    return party.guild.create_text_channel("back-room", overwrites=overwrites)


async def come_back(party, where=None):
    """Ann and Bo win from 0-4 down, with a sink of Ann's and a five of Cy's."""
    await party.start(where=where)
    await party.run("game score", where=where, score="0-4")
    await party.run("play", where=where, what="sink", player="Ann", defender="Dee")
    await party.run("play", where=where, what="said-it", player="Cy")
    await party.run("game score", where=where, score="4-4")
    await party.run("game score", where=where, score="6-4")
    await party.tap(party.board(where), "Bo +1")


def told(card):
    return {item.heading: item.text for item in (*card.banners, *card.highlights)}

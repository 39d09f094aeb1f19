"""A private channel and a private thread, and what must never get out of them."""

import csv
import io
import json

import discord

CHANNEL, THREAD = "cellar", "attic"
PLAY = "Zamboni"  # a play, with a drink, that only games in those two places have
_OF_THE_RESULT = {"game", "date", "player", "team", "won", "rated"}
_OF_THE_TABLE = {"channel_id", "plays", "bench", "drinks", "cup", "dry"}


class Secrets:
    """Ann, Bo and Boss can see both places. The others can see neither."""

    def __init__(self, site, crowd):
        self.site, self.crowd, self.party = site, crowd, crowd.party
        self.insiders = [self.party.ann, self.party.bo, self.party.boss]
        self.outsiders = [member for member in crowd.members if member not in self.insiders]

    async def open(self):
        party, may = self.party, discord.PermissionOverwrite
        overwrites = {member: may(view_channel=True) for member in (*self.insiders, party.bot.user)}
        overwrites[party.guild.default_role] = may(view_channel=False)
        self.channel = party.guild.create_text_channel(CHANNEL, overwrites=overwrites)
        async with party.as_the_bot():
            home = party.bot.get_channel(party.channel.id)
            thread = await home.create_thread(name=THREAD, type=discord.ChannelType.private_thread)
            for member in self.insiders:
                await thread.add_user(discord.Object(member.id))
        self.thread = party.channel.threads[-1]
        self.crowd.rooms.append(self.channel)
        self.crowd.secrets = self
        self.crowd.haunts += [self.channel, self.thread]

    @property
    def places(self):
        return {place.id for place in (self.thread, self.channel, *self.channel.threads)}

    async def private_games(self):
        games = await self.party.games()
        return [game["id"] for game in games if int(game["channel_id"] or 0) in self.places]

    async def play(self):
        """Tries to log the private play on a new board in one of the two. Whether it could."""
        crowd, boss = self.crowd, self.party.boss
        where = crowd.dice.choice([self.channel, self.thread])
        one, other = crowd.dice.sample(crowd.guests, 2)
        rule = {"name": PLAY, "points": 1, "drinkers": "thrower", "drinks": "2", "scope": "channel"}
        await crowd.run(boss, where, "house play", **rule)
        await crowd.run(boss, where, "game start", team_a=one, team_b=other, tracking="points")
        await crowd.run(boss, where, "house play", name=PLAY, remove=True, scope="channel")
        await crowd.run(boss, where, "play", what=PLAY, player=one)
        logged = any(f"Logged {PLAY}" in seen.payload["content"] for seen in crowd.latest)
        if crowd.dice.random() < 0.5:
            await crowd.run(boss, where, "game score", score="7-0")
        return logged

    async def hold_a_tournament(self):
        """With a second table, for which the bot wants a thread."""
        crowd, boss = self.crowd, self.party.boss
        where, name = crowd.dice.choice([self.channel, self.thread]), f"Cup {len(crowd.diary)}"
        teams = ", ".join(f"{name}{seat}" for seat in "abcd")
        options = {"name": name, "teams": teams, "team_size": 1, "tables": 2}
        await crowd.run(boss, where, "tournament create", **options)
        await crowd.run(boss, where, "tournament start", event=name)
        await crowd.run(boss, self.party.channel, "tournament show", event=name)

    async def pry(self):
        """Someone outside asks after a private game, and everyone's downloads."""
        crowd, where = self.crowd, self.party.channel
        who = crowd.dice.choice(self.outsiders)
        for game in (await self.private_games())[-2:]:
            asker = crowd.dice.choice(crowd.members)  # the answer is public, whoever asks
            await crowd.run(asker, where, "game show", game=str(game))
            if plays := crowd.just_offered("plays"):
                await crowd.use(who, *plays)
        for kind in ("players", "json"):
            await crowd.run(who, where, "export", format=kind)
        await crowd.run(who, where, "player data")

    async def browse(self):
        """Both links of the thread's parent channel."""
        for link in (await self.site.watching_link(), await self.site.scoring_link()):
            page = await self.site.open(link)
            page.stream.close()
            self.check_words(page.heard, "a web page")
            await self.crowd.look(self.party.ann)

    def may_see(self, who, channel_id):
        """`who` is None for a public message."""
        return channel_id in self.places or who in self.insiders

    def check_words(self, text, what, *, besides=()):
        words = {CHANNEL, THREAD, PLAY.lower(), *map(str, self.places)} - set(besides)
        leaked = [word for word in words if word in text.lower()]
        assert not leaked, f"{what} shows something private: {text[:2000]}"

    def check_new_threads(self, where, threads):
        """Those that the bot made for something that was asked there."""
        if where.id in self.places:
            public = [thread.name for thread in threads if thread.id not in self.places]
            assert not public, f"a private game has moved to a public thread: {public}"

    def check_suggestions(self, who, where, offered):
        if not self.may_see(who, where.id):
            self.check_words(json.dumps(offered), "a suggestion")

    async def check_message(self, seen):
        # The simulator announces a private thread in its parent, which Discord doesn't.
        is_discords = seen.payload["type"] == discord.MessageType.thread_created.value
        if is_discords or self.may_see(seen.viewer, seen.channel_id):
            return
        parts = [seen.payload[part] for part in ("content", "embeds", "components", "attachments")]
        self.check_words(json.dumps(parts), "a message")
        for file in seen.payload["attachments"]:
            if not file["filename"].endswith(".png"):
                data = self.party.env.backend.cdn.get(file["url"])
                await self._check_file(seen.viewer, file["filename"], data.decode("utf-8-sig"))

    async def _check_file(self, who, name, text):
        if name == "my-beerdie-data.json":  # where their own plays are theirs, wherever made
            return self.check_words(text, name, besides=[PLAY.lower()])
        if name == "beerdie.json" and await self._is_commissioner(who):
            return None
        self.check_words(text, name)
        private = await self.private_games()
        if name == "beerdie.json":
            for game in (game for game in json.loads(text)["games"] if game["id"] in private):
                keys = {*game, *(key for team in game["teams"] for seat in team for key in seat)}
                assert not keys & _OF_THE_TABLE, f"{name} shows something private"
        for row in csv.DictReader(io.StringIO(text)) if name == "beerdie-players.csv" else ():
            filled = {column for column, cell in row.items() if cell}
            if int(row["game"]) in private:
                assert filled <= _OF_THE_RESULT, f"{name} shows something private"
        return None

    async def _is_commissioner(self, who):
        """The only role that the crowd ever names is everyone's."""
        (server,) = (await self.party.export())["servers"]
        return who is not None and server["commissioner_role"] is not None

"""Two servers' random night, and what must hold after every step of it."""

import random
import re
import sqlite3
from collections import Counter
from contextlib import closing

from discord import ComponentType

from bot.core.table import SLEEP_AFTER
from tests.harness import Party, controls, set_host_clock, text_of
from tests.ops.support import query
from tests.random_night.claims import claim_and_undo
from tests.random_night.crowd import Crowd, commands_of
from tests.random_night.privacy import Secrets
from tests.random_night.retelling import Retelling

# Each server's guests have names that the other never types, so a leak shows.
GUESTS = (
    ["Gus", "Hal", "Ivy", "Jake R", "Jake M", "Quill"],
    ["Moxie", "Norb", "Opal", "Pax", "Pax Jr", "Wren"],
)
JUMPS = (20 * 60, 2 * 3600, 9 * 3600, 2 * 86400, 8 * 86400)
# Looking may write to these, and to the ids of the messages that the bot keeps up to date.
BOOKKEEPING = ("events", "drafts", "cards", "sqlite_sequence")
# An export is slow, and no seat can have changed unless one of these has.
_SEATS = (
    "SELECT (SELECT max(id) FROM games), (SELECT max(id) FROM entries),"
    " (SELECT max(id) FROM results), (SELECT group_concat(id || merged_into) FROM players)"
)
DISCORD_ID = re.compile(r"\d{15,}")


class Night:
    def __init__(self, site, seed, errors, monkeypatch):
        self.site, self.party, self.errors, self.monkeypatch = site, site.party, errors, monkeypatch
        self.dice, self.diary = random.Random(seed), []
        random.seed(seed)  # the bot draws teams and seeds
        lawn = Party(self.party.env, self.party.path, "Lawn")
        lawn.ann = lawn.guild.add_member(self.party.ann.user)
        self.crowds = [
            Crowd(self.party, *GUESTS, self.dice, self.diary),
            Crowd(lawn, *reversed(GUESTS), self.dice, self.diary),
        ]
        self.secrets = Secrets(site, self.crowds[0])
        self.writers = set()  # the commands that have been seen to change something
        self.last_seats = {}
        self.tried = Counter()  # how often each of the longer steps got as far as its check

    async def begin(self):
        """With each of the longer steps, which a short night might otherwise miss."""
        await self.secrets.open()
        for step in (self.retell, self.play_in_private, self.claim):
            for _ in range(5):
                if not self.tried[step.__name__]:
                    await self.step(step)
            assert self.tried[step.__name__], f"{step.__name__} never got as far as its check"
        await self.step(self.wander)

    async def step(self, step=None):
        crowd = self.crowds[step is None and self.dice.random() < 0.25]
        steps = {
            self.command: 70,
            self.control: 80 if crowd.seen else 0,
            self.speak: 20,
            self.chat: 4,
            self.retell: 5,
            self.claim: 3,
            self.wander: 3,
            self.play_in_private: 2,
            self.jump: 2,
            self.restart: 1,
        }
        step = step or self.dice.choices(list(steps), list(steps.values()))[0]
        await self.party.wait(self.dice.choice([0.2, 1.1, 1.1, 6, 20]))
        await self.look()
        seen = len(crowd.seen)
        await step(crowd)
        # A question is usually answered at once.
        while crowd.seen[seen:] and crowd.seen[-1].viewer and self.dice.random() < 0.6:
            seen = len(crowd.seen)
            await self.party.wait(1.1)
            await self.control(crowd, crowd.seen[-1:])
        await self.look()
        assert not self.errors, self.errors
        assert not self.party.env.errors
        await self.check_seats(crowd)

    async def command(self, crowd):
        where = crowd.somewhere()
        await crowd.run_a_command(crowd.someone(where.id), where)

    async def control(self, crowd, among=None, who=None):
        seen, control = crowd.find_a_control(among)
        if int(seen.payload["id"]) not in self.party.env.backend.messages[seen.channel_id]:
            return  # deleted
        who = who or seen.viewer or crowd.someone(seen.channel_id)
        reply = await crowd.use(who, seen, control)
        is_button = control["type"] == ComponentType.button.value
        if is_button and not reply.modal and self.dice.random() < 0.3:
            await self.tap_again(crowd, who, seen, control)

    async def tap_again(self, crowd, who, seen, control):
        if int(seen.payload["id"]) in self.party.env.backend.messages[seen.channel_id]:
            before = self.stored()
            self.party.env.backend.advance_clock(0.3)
            await crowd.use(who, seen, control)
            assert self.stored() == before, "a double tap counted twice"

    async def speak(self, crowd):
        where = crowd.somewhere()
        await crowd.say(who := crowd.someone(where.id), where)
        while crowd.question and self.dice.random() < 0.8:
            await self.party.wait(1.1)
            await self.control(crowd, [crowd.question], who)

    async def chat(self, crowd):
        where = crowd.somewhere()
        await crowd.chat(crowd.someone(where.id), where)

    async def retell(self, crowd):
        self.tried["retell"] += await Retelling(crowd).run()

    async def claim(self, crowd):
        self.tried["claim"] += await claim_and_undo(crowd, self.check_seats)

    async def wander(self, crowd):
        """Someone who has just sat down is wanted at another table, from the start or as a sub."""
        here, there = self.dice.sample(crowd.rooms, 2)
        wanted, rival, one, other = self.dice.sample(crowd.guests, 4)
        who, as_a_sub = crowd.party.boss, self.dice.random() < 0.5
        await crowd.run(who, here, "game start", team_a=wanted, team_b=rival)
        await crowd.run(who, there, "game start", team_a=one if as_a_sub else wanted, team_b=other)
        if as_a_sub:
            await crowd.run(who, there, "game sub", player=one, substitute=wanted)

    async def play_in_private(self, _):
        self.tried["play_in_private"] += await self.secrets.play()
        if self.dice.random() < 0.4:
            await self.secrets.hold_a_tournament()
        await self.secrets.pry()
        await self.secrets.browse()

    async def jump(self, _):
        if self.dice.random() < 0.3:
            seconds = self.dice.choice([0, 0, 360, -360, 86400])
            self.diary.append(f"the host's clock is {seconds} s fast")
            self.monkeypatch.undo()
            set_host_clock(self.monkeypatch, seconds)
        else:
            seconds = self.dice.choice(JUMPS)
            self.diary.append(f"{seconds} s pass")
            self.party.env.backend.advance_clock(seconds)
            await self.party.wait(120)

    async def restart(self, crowd):
        self.diary.append("the bot restarts")
        known = None
        while known != self.writers:
            known, before = set(self.writers), await self.views(crowd)
        await self.site.restart()
        after = await self.views(crowd)
        for view, shown in before.items():
            now = after.get(view, shown)
            assert now == shown, f"{view} differs across a restart: {shown} became {now}"
        await crowd.look(crowd.party.boss)

    async def views(self, crowd):
        """All suggestions, and every command that needs no options and changes nothing."""
        boss, where, shown = crowd.party.boss, crowd.party.channel, {}
        for name, options in commands_of(self.party.bot).items():
            for option in (o["name"] for o in options if o.get("autocomplete")):
                shown[name, option] = await boss.autocomplete(where, name, option, "")
            if name not in self.writers and not any(o.get("required") for o in options):
                before = self.stored()
                reply = await boss.slash(where, name)
                if self.stored() != before:
                    self.writers.add(name)
                elif reply.response:
                    shown[name] = await _looks_of(reply.response)
        return shown

    async def look(self):
        for crowd in self.crowds:
            await crowd.look(None)

    async def check_seats(self, crowd):
        awake, playing = self.awake_games(), []
        was, self.last_seats[crowd] = self.last_seats.get(crowd), query(self.party.path, _SEATS)
        for game in await crowd.party.games() if was != self.last_seats[crowd] else ():
            players = [player["id"] for team in game["teams"] for player in team]
            counts = game["status"] in ("live", "finished")
            assert not counts or len(set(players)) == len(players), f"two seats in {game}"
            playing += players if game["id"] in awake else []
        assert len(set(playing)) == len(playing), f"one person is in two of games {awake}"
        places = query(self.party.path, "SELECT channel_id, p1, p2 FROM queue")
        waiting = [(room, player) for room, *pair in places for player in pair if player]
        assert len(set(waiting)) == len(waiting), f"two places in {places}"

    def awake_games(self):
        last_moves = query(
            self.party.path,
            "SELECT g.id, coalesce(max(at), started) FROM games g LEFT JOIN entries"
            " ON game_id = g.id AND action NOT IN ('callout', 'pardon')"
            " WHERE status = 'live' GROUP BY g.id",
        )
        now = self.party.env.now().timestamp()
        return {game for game, at in last_moves if now - at < SLEEP_AFTER.total_seconds()}

    def stored(self):
        with closing(sqlite3.connect(self.party.path)) as database:
            tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            return {
                table: DISCORD_ID.sub(
                    "", repr(database.execute(f"SELECT * FROM {table}").fetchall())
                )
                for (table,) in tables.fetchall()
                if table not in BOOKKEEPING
            }


async def _looks_of(message):
    files = [await file.read() for file in message.attachments if file.filename.endswith(".png")]
    shown = [
        (control.get("label"), control.get("options"), control.get("disabled"))
        for control in controls(message)
    ]
    return DISCORD_ID.sub("", text_of(message)), shown, [hash(file) for file in files]

"""A server's members, doing things at random. The commands and controls are read from the bot, so
new ones are covered with no change here."""

import json
import re
from collections import Counter
from contextlib import contextmanager
from copy import deepcopy
from typing import NamedTuple

from discord import AppCommandOptionType as OptionType
from discord import ComponentType, InteractionType
from simcord.backend import serializers
from simcord.backend.access import can_access_channel
from simcord.interactions import command_leaves, resolve_handle

from tests.random_night import typing_in
from tests.random_night.privacy import PLAY

# Chance alone would seldom get a game going, let alone finish one.
FAVOURITES = ["game start", "game score", "game log", "queue join", "play"]


class Seen(NamedTuple):
    """A message as it once was on someone's phone."""

    payload: dict
    channel_id: int
    viewer: object  # None if it is public

    @property
    def controls(self):
        rows = self.payload["components"]
        found = [control for row in rows for control in row["components"]]
        return [c for c in found if "custom_id" in c and not c.get("disabled")]


def commands_of(bot):
    """Each command's options, by its full name."""
    return {
        " ".join(path): leaf.get("options", [])
        for command in bot.tree.get_commands()
        for path, leaf in command_leaves(command.to_dict(bot.tree))
    }


class Crowd:
    def __init__(self, party, guests, strangers, dice, diary):
        self.party, self.guests, self.strangers, self.dice = party, guests, strangers, dice
        self.members = [party.ann, party.bo, party.cy, party.dee, party.eve, party.boss]
        self.rooms = [party.channel, party.guild.create_text_channel("yard")]
        self.haunts = [party.channel] * 6
        self.secrets = None  # if the server has private places
        self.seen, self.latest, self._last_seen = [], [], {}
        self.diary, self.used = diary, Counter()

    @property
    def channels(self):
        return {c.id: c for room in self.rooms for c in (room, *room.threads)}

    @property
    def question(self):
        """The one that the bot has just asked, if any."""
        found = self.just_offered("answer")
        return found and found[0]

    def just_offered(self, kind):
        found = ((seen, control) for seen in self.latest for control in seen.controls)
        return next((pair for pair in found if pair[1]["custom_id"].startswith(f"{kind}:")), None)

    async def players(self):
        servers = (await self.party.export())["servers"]
        return [player for server in servers for player in server["players"]]

    def somewhere(self):
        usual = self.dice.random() < 0.8
        return self.dice.choice(self.haunts if usual else list(self.channels.values()))

    def someone(self, channel_id=None):
        """Who can see that channel. None if nobody can."""
        env, everyone = self.party.env, [*self.members, self.party.boss, self.party.boss]
        able = [m for m in everyone if not channel_id or can_access_channel(env, channel_id, m)]
        return self.dice.choice(able) if able else None

    async def look(self, viewer):
        """Notes and checks each new or changed message. The private ones are `viewer`'s."""
        backend, changed = self.party.env.backend, []
        for channel_id in self.channels:
            for message in backend.messages.get(channel_id, {}).values():
                looks = (message.content, message.embeds, message.components)
                is_the_bots = message.author_id == self.party.bot.user.id
                if is_the_bots and self._last_seen.get(message.id) != looks:
                    self._last_seen[message.id] = deepcopy(looks)
                    payload = deepcopy(dict(serializers.message_payload(backend, message)))
                    changed.append(
                        Seen(payload, channel_id, viewer if message.flags & 64 else None)
                    )
        self.seen += [seen for seen in changed if seen.controls]
        self.latest = changed
        for seen in changed:
            parts = [seen.payload[part] for part in ("content", "embeds", "components")]
            leaked = re.findall(rf"\b(?:{'|'.join(self.strangers)})\b", json.dumps(parts))
            assert not leaked, "one server saw another's guests"
            if said := seen.payload["content"]:
                self.diary.append(f"    {said[:200]!r}")
            if self.secrets:
                await self.secrets.check_message(seen)

    async def run_a_command(self, who, where):
        commands = commands_of(self.party.bot)
        name = self.dice.choice(FAVOURITES if self.dice.random() < 0.3 else sorted(commands))
        optional = [option for option in commands[name] if not option.get("required")]
        share = min(0.8, 2.4 / len(optional)) if optional else 0
        filled = {}
        for option in commands[name]:
            if option.get("required") or self.dice.random() < share:
                filled[option["name"]] = await self._value(who, where, name, option, filled)
        await self.run(who, where, name, **filled)

    async def run(self, who, where, command, /, **filled):
        self.diary.append(f"{who.name} in {where.name}: /{command} {filled}")
        with self._watching_threads(where):
            await self._take_in(who, await who.slash(where, command, **filled))

    async def chat(self, who, where):
        said = self.dice.choice(["five", "seven", "I have 5", "nice toss"])
        self.diary.append(f"{who.name} in {where.name}: {said}")
        await who.send(where, said)
        await self.look(None)

    async def say(self, who, where, sentence=None):
        sentence = sentence or typing_in.sentence(self._people(), self.dice)
        self.diary.append(f"{who.name} in {where.name}, to the bot: {sentence}")
        await self.party.say(sentence, who, where)
        await self.look(None)

    def find_a_control(self, among=None):
        """Most often on one of the newest messages, but it may be on any, as it was at any time.
        The kinds of control that have been used least are the likeliest."""
        newest = list({seen.payload["id"]: seen for seen in self.seen[-12:]}.values())
        among = among or self.dice.choice([self.seen[-2:], newest, newest, self.seen])
        found = [(seen, control) for seen in among for control in seen.controls]
        kinds = [control["custom_id"].partition(":")[0] for _, control in found]
        alike = Counter(kinds)
        weights = [1 / alike[kind] / (1 + self.used[kind]) for kind in kinds]
        (place,) = self.dice.choices(range(len(found)), weights)
        self.used[kinds[place]] += 1
        return found[place]

    async def use(self, who, seen, control):
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if control["type"] != ComponentType.button.value:
            data |= self._picks(who, seen, control)
        self.diary.append(f"{who.name} uses {control.get('label', '')} {data}")
        with self._watching_threads(where := self.channels[seen.channel_id]):
            reply = await who._dispatch_interaction(
                InteractionType.component.value,
                where,
                data,
                extra={"message": deepcopy(seen.payload)},
                source_message_id=int(seen.payload["id"]),
            )
            await self._take_in(who, reply)
        return reply

    @contextmanager
    def _watching_threads(self, where):
        before = self.channels
        yield
        if self.secrets:
            new = [thread for id_, thread in self.channels.items() if id_ not in before]
            self.secrets.check_new_threads(where, new)

    async def _take_in(self, who, reply):
        assert reply.acknowledged, "no answer"
        assert not reply._interaction.loading, "left thinking"
        await self.look(who)
        if reply.modal:
            await self._take_in(who, await self._fill_in(who, reply))

    async def _fill_in(self, who, reply):
        boxes = {}
        for label in reply.modal["components"]:
            box = label["component"]
            typed = self._text(label["label"].lower())[: box["max_length"]]
            boxes[box["custom_id"]] = typed
        self.diary.append(f"{who.name} fills in {boxes}")
        return await who.submit_modal(reply, boxes)

    def _picks(self, who, seen, menu):
        offered = [option["value"] for option in menu.get("options", ())] or self.members
        count = self.dice.randint(menu.get("min_values", 1), menu.get("max_values", 1))
        picked = self.dice.sample(offered, min(count, len(offered)))
        if "options" in menu:
            return {"values": picked}
        resolved = {}
        for member in picked:
            resolve_handle(who, member, resolved, channel_id=seen.channel_id)
        return {"values": [str(member.id) for member in picked], "resolved": resolved}

    async def _value(self, who, where, command, option, filled):
        dice = self.dice
        if option.get("choices"):
            return dice.choice(option["choices"])["value"]
        if option.get("autocomplete") and dice.random() < 0.6:
            offered = await who.autocomplete(where, command, option["name"], "", **filled)
            if self.secrets:
                self.secrets.check_suggestions(who, where, offered)
            if command != "play":  # or someone might make it a rule of the whole server
                offered = [choice for choice in offered if PLAY not in choice["name"]]
            if offered:
                # Some clients send a suggestion's label in place of its value.
                as_label = option["type"] == OptionType.string.value and dice.random() < 0.2
                return dice.choice(offered)["name" if as_label else "value"]
        makers = {
            OptionType.string: lambda: self._text(option["name"])[: option.get("max_length")],
            OptionType.integer: lambda: typing_in.number_for(option, dice),
            OptionType.boolean: lambda: dice.random() < 0.5,
            OptionType.user: self.someone,
            OptionType.role: lambda: self.party.guild.default_role,
            OptionType.attachment: lambda: typing_in.upload(dice),
        }
        return makers[OptionType(option["type"])]()

    def _text(self, option):
        return typing_in.text_for(option, self._people(), self.dice)

    def _people(self):
        return [self.dice.choice([m.mention, m.name]) for m in self.members] + self.guests

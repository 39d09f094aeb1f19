"""One real game, reported by two people by two routes. Each answers any question truthfully."""

import re

_OTHER_GAME = ("Another game", "No")
_ABOUT_A_GAME = ("Is this that game?", "Was it part of this match?")
_MOST_QUESTIONS = 8


class Retelling:
    def __init__(self, crowd):
        self.crowd, self.party, dice = crowd, crowd.party, crowd.dice
        six = dice.sample(crowd.guests, 6)
        self.winners, self.losers, self.idlers = (" & ".join(six[i : i + 2]) for i in (0, 2, 4))
        self.score = dice.choice(["7-0", "7-3", "7-5", "8-6"])
        self.name = f"Derby {len(crowd.rooms)}"
        self.where = self.party.guild.create_text_channel(f"table-{len(crowd.rooms)}")
        crowd.rooms.append(self.where)
        self.earlier = set()

    async def run(self):
        """Whether the first report was taken, so that there was something to count twice."""
        dice = self.crowd.dice
        routes = dice.sample([self.on_a_board, self.typed, self.said, self.for_its_match], 2)
        if not (reporters := await self._two_people()):
            return False
        await self.party.env.settle()
        if self.for_its_match in routes:
            await self._draw_a_match(reporters[routes.index(self.for_its_match)])
        self.earlier = await self._records()
        if routes[0] == self.on_a_board and dice.random() < 0.5:
            # The second tells of the game before its scorer has put in the last point.
            await self._start(reporters[0])
            self._wait(900)
            await routes[1](reporters[1])
            first = await self._new_records()
            await self._finish(reporters[0])
        else:
            await routes[0](reporters[0])
            first = await self._new_records()
            self._wait(dice.choice([2, 120, 1800]))
            await routes[1](reporters[1])
        records = await self._new_records()
        assert len(records) <= 1, f"one game was recorded twice, as {records}"
        assert first <= records, "a second report lost the game"
        return bool(first)

    async def on_a_board(self, who):
        await self._start(who)
        await self._finish(who)

    async def typed(self, who):
        sides = {"winners": self.winners, "losers": self.losers}
        await self._run(who, "game log", score=self.score, **sides)

    async def said(self, who):
        sentence = f"{self.winners} beat {self.losers} {self.score}"
        await self.crowd.say(who, self.where, sentence)
        await self._answer(who)

    async def for_its_match(self, who):
        winner = self.winners.partition(" & ")[0]
        await self._run(who, "tournament result", match=1, winner=winner, score=self.score)

    async def _draw_a_match(self, organizer):
        teams = [self.idlers, self.winners, self.losers]  # the first seed has a bye
        await self._run(organizer, "tournament create", name=self.name, teams=", ".join(teams))
        seeds = ", ".join(team.partition(" & ")[0] for team in teams)
        await self._run(organizer, "tournament seed", teams=seeds)
        await self._run(organizer, "tournament start")

    async def _start(self, who):
        await self._run(who, "game start", team_a=self.winners, team_b=self.losers)

    async def _finish(self, who):
        await self._run(who, "game score", score=self.score)

    async def _run(self, who, command, **options):
        await self.crowd.run(who, self.where, command, **options)
        await self._answer(who)

    def _wait(self, seconds):
        self.crowd.diary.append(f"{seconds} s pass")
        self.party.env.backend.advance_clock(seconds)

    async def _answer(self, who):
        for _ in range(_MOST_QUESTIONS):
            question = self.crowd.question
            if question is None:
                return
            text = question.payload["content"]
            answers = {control.get("label"): control for control in question.controls}
            label = next(iter(answers))
            if text.endswith(_ABOUT_A_GAME) and not await self._is_ours(text):
                label = next(label for label in answers if label in _OTHER_GAME)
            self._wait(1.1)
            await self.crowd.use(who, question, answers[label])

    async def _is_ours(self, question):
        number = int(re.search(r"Game (\d+)", question)[1])
        game = next(game for game in await self.party.games() if game["id"] == number)
        return game["channel_id"] == str(self.where.id)

    async def _two_people(self):
        """Members who have been merged are one person."""
        players = await self.crowd.players()
        merged = {player["user_id"] for player in players if player["merged_into"]}
        free = [member for member in self.crowd.members if str(member.id) not in merged]
        return self.crowd.dice.sample(free, 2) if len(free) > 1 else None

    async def _records(self):
        return {game["id"] for game in await self.party.games() if game["status"] == "finished"}

    async def _new_records(self):
        return await self._records() - self.earlier

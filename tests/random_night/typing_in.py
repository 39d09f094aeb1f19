"""What a member might type in an option that offers no suggestions."""

from tests.ops.support import sheet

ODD = ["me", "?", "**x", "0", "🍺", "<@1>", "a, a", "x" * 99, "=1+1"]
SCORES = ["7-3", "7-5", "3-7", "6-6", "11-9", "2-1", "0-0", "77-3"]
TIMES = ["yesterday", "saturday 9pm", "20 minutes ago", "2025-06-01", "tomorrow"]
QUESTIONS = [
    "it hit the table and he missed it",
    "he caught it",
    "it went in the cup",
    "can my dog play",
    "who tosses first",
    "3.1",
]
VALUES = ["on", "off", "2", "3", "7", "11", "players", "backyard", "finish"]
SENTENCES = [
    "{team} beat {other} {score}",
    "{team} beat {other}",
    "{team} lost to {other} {score} yesterday",
    "{one} beat {two} {score}, then {two} beat {one}",
    "we won {score}",
    "we lost",
    "start {team} vs {other}",
    "rematch",
    "I got next",
    "{team} got next",
    "take me out of the queue",
    "who's next?",
    "undo",
    "what's the score?",
    "who's on top?",
    "how is {one} doing?",
    "{one} vs {two} record",
    "last game",
    "{question}",
    "{odd}",
]
# An option whose name has none of these words gets a text of any kind.
KINDS = {
    "score": "score",
    "when": "time",
    "start": "time",
    "question": "question",
    "value": "value",
    "teams": "teams",
    "team": "team",
    "players": "team",
    "winners": "team",
    "losers": "team",
    "player": "player",
    "substitute": "player",
    "guest": "player",
    "name": "name",
}


def text_for(option, people, dice):
    def team():
        return " & ".join(dice.sample(people, dice.choice([1, 2, 2, 2])))

    def teams():
        drawn = dice.sample(people, 2 * dice.randint(1, len(people) // 2))
        return ", ".join(f"{a} & {b}" for a, b in zip(drawn[::2], drawn[1::2], strict=True))

    makers = {
        "score": lambda: dice.choice(SCORES),
        "time": lambda: dice.choice(TIMES),
        "question": lambda: dice.choice(QUESTIONS),
        "value": lambda: dice.choice(VALUES),
        "name": lambda: dice.choice(["Spring Cup", "Die Hard", "splash", "Kit"]),
        "player": lambda: dice.choice(people),
        "team": team,
        "teams": teams,
        "crowd": lambda: ", ".join(dice.sample(people, dice.randint(2, 6))),
    }
    if dice.random() < 0.04:
        return dice.choice(ODD)
    kind = next((kind for word, kind in KINDS.items() if word in option), None)
    return makers[kind if kind and dice.random() < 0.9 else dice.choice(list(makers))]()


def sentence(people, dice):
    one, two, three, four = dice.sample(people, 4)
    return dice.choice(SENTENCES).format(
        one=one,
        two=two,
        team=f"{dice.choice([one, 'me'])} and {three}",
        other=f"{two} and {four}",
        score=dice.choice(SCORES),
        question=dice.choice(QUESTIONS),
        odd=dice.choice(ODD),
    )


def number_for(option, dice):
    number = max(dice.choice([0, 1, 1, 2, 2, 3, 4, 7, 40]), option.get("min_value", 0))
    return min(number, option.get("max_value", number))


def upload(dice):
    return dice.choice([sheet(3), sheet(6), ("notes.csv", b"no games here")])

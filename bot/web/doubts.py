"""A service's doubt, as a question whose buttons post the action again with the answer."""

from bot.core.play_words import play_label, play_word
from bot.core.prompts import Doubt
from bot.core.request import Request
from bot.core.roster import Roster
from bot.game.state import Play
from bot.play.once_only import SameAgain
from bot.play.scoring import PickOne
from bot.web.buttons import SIDES, button, play_body, question
from bot.web.fields import Fields
from bot.web.people import Json


def who_was_it(doubt: PickOne, roster: Roster, fields: Fields) -> Json:
    table, state = doubt.table, doubt.table.state
    word = play_word(doubt.plays[0].what, state.rules)

    def choice(play: Play) -> Json:
        label = play_label(play, roster, state.rules).removeprefix(word).lstrip(": ")
        side, body = (
            state.team_of(play.player),
            play_body(table, play) | {"sure": fields.flag("sure")},
        )
        return button(label, "play", body, tone="" if side is None else SIDES[side])

    return question(f"{word}: who was it?", map(choice, doubt.plays))


def same_toss(doubt: SameAgain, roster: Roster) -> Json:
    earlier = play_label(doubt.earlier, roster, doubt.table.state.rules)
    again = button("It happened again", "play", play_body(doubt.table, doubt.play) | {"sure": True})
    asked = question(f"{doubt} Was this the same toss? {earlier}", [again])
    return asked | {"decline": "Same toss, leave it"}


def to_settle(doubt: Doubt, request: Request, action: str, fields: Fields) -> Json:
    body, earlier = fields.besides("id", "spot"), request.used_answers
    choices = [
        button(option.label, action, body | {"answers": [*earlier, option.value]}, tone="go")
        for option in doubt.options
    ]
    return question(str(doubt), choices)

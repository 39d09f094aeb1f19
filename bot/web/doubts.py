"""A service's doubt, as a question whose buttons post the action again with the answer."""

from bot.core.prompts import Doubt
from bot.core.request import Request
from bot.web.buttons import button, question
from bot.web.fields import Fields
from bot.web.people import Json


def to_settle(doubt: Doubt, request: Request, action: str, fields: Fields) -> Json:
    body, earlier = fields.besides("id", "spot"), request.used_answers
    choices = [
        button(option.label, action, body | {"answers": [*earlier, option.value]}, tone="go")
        for option in doubt.options
    ]
    return question(str(doubt), choices)

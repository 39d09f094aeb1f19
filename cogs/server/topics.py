"""Every command, sorted into the topics of /help and of docs/commands.md."""

from typing import Any, NamedTuple

from discord import app_commands

Command = app_commands.Command[Any, ..., Any]


class HelpTopic(NamedTuple):
    title: str
    features: tuple[str, ...] = ()  # the folders of cogs/ whose commands it lists


_THE_REST, COMMISSIONERS = HelpTopic("Everything else"), HelpTopic("For commissioners")
_TOPICS = (
    HelpTopic("Keeping score", ("play", "fives")),
    HelpTopic("The queue and the TV", ("queue", "screen")),
    HelpTopic("Rules and rulings", ("rulings", "house")),
    HelpTopic("Past games", ("results", "sheets")),
    HelpTopic("Standings and recaps", ("league", "story")),
    HelpTopic("Tournaments", ("tournament",)),
    HelpTopic("You and your data", ("players",)),
    _THE_REST,
    COMMISSIONERS,
)


def commands_by_topic(tree: app_commands.CommandTree[Any]) -> dict[str, list[Command]]:
    """By title. A command of a feature that no topic names comes under "Everything else"."""
    found: dict[str, list[Command]] = {topic.title: [] for topic in _TOPICS}
    commands = [
        command for command in tree.walk_commands() if isinstance(command, app_commands.Command)
    ]
    for command in sorted(commands, key=lambda command: command.qualified_name):
        found[_topic_of(command).title].append(command)
    return {title: listed for title, listed in found.items() if listed}


def _topic_of(command: Command) -> HelpTopic:
    if command.qualified_name.startswith("commissioner "):
        return COMMISSIONERS
    feature = command.callback.__module__.split(".")[1]
    return next((topic for topic in _TOPICS if feature in topic.features), _THE_REST)

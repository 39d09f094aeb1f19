"""The lobby, and suggested teams."""

from collections.abc import Sequence

from bot.core.play_words import names_on_keys
from bot.core.prompts import action_id, joined
from bot.game.state import MAX_TEAM, Teams
from bot.play.lobbies import Lobby, LobbyShown, Panel
from bot.play.menus import TRACKING
from bot.play.starting import FairTeams
from cogs.kit import words
from cogs.kit.screens import (
    BLUE,
    GREEN,
    GREY,
    RED,
    Control,
    Screen,
    button,
    card,
    in_rows,
    member_select,
)
from cogs.kit.text import lines, page_of

_COLOURS, _STYLES = ("blue", "red"), (BLUE, RED)
_NAMES_A_PAGE = 10


def lobby_screen(shown: LobbyShown) -> Screen:
    lobby, panel = shown.lobby, shown.panel
    text = lines("### Who's playing?", words.matchup(lobby.roster, lobby.teams, shown.odds))
    top = [
        button(f"Join {colour}", action_id("lobby-join", lobby.id, side, panel), _STYLES[side])
        for side, colour in enumerate(_COLOURS)
    ]
    ready = all(lobby.seats)
    top.append(button("Start", action_id("lobby-start", lobby.id), GREEN if ready else GREY))
    rows: list[Sequence[Control]]
    if panel == "players":
        rows = _players_panel(lobby, shown.page)
        hint = "Tap a name to seat them, and again to move them." if len(rows) > 2 else ""
    elif panel == "options":
        fair = button("Fair teams", action_id("lobby-fair", lobby.id))
        tracking = [
            button(mode.label, action_id("lobby-track", lobby.id, key), style)
            for key, mode in TRACKING.items()
            for style in [BLUE if key == lobby.tracking else GREY]
        ]
        rows = [tracking, [fair, _panel_button("Back", lobby, "")]]
        hint = f"{TRACKING[lobby.tracking].meaning} This channel will remember it."
    else:
        add = _panel_button("Change players" if lobby.full else "Add players", lobby, "players")
        swap = [button("Swap partners", action_id("lobby-swap", lobby.id))] * lobby.full
        rows, hint = [[add, *swap, _panel_button("Options", lobby, "options")]], ""
        if lobby.tracking != "points":
            hint = TRACKING[lobby.tracking].meaning
    return Screen(embed=card(text, hint), rows=[top, *rows])


def _panel_button(label: str, lobby: Lobby, panel: Panel, page: int = 0) -> Control:
    return button(label, action_id("lobby-show", lobby.id, panel, page))


def _players_panel(lobby: Lobby, page: int) -> list[Sequence[Control]]:
    """Names keep their spots when they are seated, so that none moves under a thumb."""
    known = [player.id for player in lobby.roster.current()]
    sides = {lobby.roster.root(p): side for side, team in enumerate(lobby.seats) for p in team}
    everyone = [*(player for player in sides if player not in known), *known]
    shown, page, pages = page_of(everyone, page, _NAMES_A_PAGE)
    names = [
        button(
            name,
            action_id("lobby-move", lobby.id, player, page),
            _STYLES[sides[player]] if player in sides else GREY,
        )
        for player, name in names_on_keys(lobby.roster, shown).items()
    ]
    more = [_panel_button("More names", lobby, "players", (page + 1) % pages)] if pages > 1 else []
    guests = button("Add guests", action_id("lobby-ask", lobby.id))
    return [
        *in_rows(names, 5),
        [member_select("Add members…", action_id("lobby-add", lobby.id), 2 * MAX_TEAM)],
        [guests, *more, _panel_button("Back", lobby, "")],
    ]


def fair_teams_screen(fair: FairTeams) -> Screen:
    roster, games = fair.roster, fair.games

    def start(label: str, teams: Teams) -> Control:
        does = action_id("teams-start", *map(joined, teams), fair.alternatives)
        return button(label, does, GREEN)

    if fair.alternatives:
        (teams, odds), *others = games
        runners_up = [
            f"-# {words.team(roster, t[0])} v {words.team(roster, t[1])}"
            + (f": {chance:.0%}–{1 - chance:.0%}" if chance else "")
            for t, chance in others
        ]
        text = lines(
            "### Fairest teams",
            words.matchup(roster, teams, odds),
            *(["-# Other splits:", *runners_up] if others else []),
        )
        return Screen(embed=card(text), rows=[[start("Start", teams)]])
    text = lines(
        "### Fair teams",
        *(f"**Game {n}**\n{words.matchup(roster, *game)}" for n, game in enumerate(games, start=1)),
        f"\nWaiting: {', '.join(words.name(roster, p) for p in fair.waiting)}"
        if fair.waiting
        else None,
    )
    buttons = [start(f"Start game {n}", teams) for n, (teams, _) in enumerate(games, start=1)]
    return Screen(embed=card(text), rows=[buttons])

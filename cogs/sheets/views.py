"""What an import understood, its questions, and the menus that correct its columns."""

from bot.common.errors import Refusal
from bot.common.wording import counted
from bot.core.prompts import action_id
from bot.sheets.column_choices import ALWAYS_WINS, Role, Trial, columns_in
from bot.sheets.import_plan import Plan
from bot.sheets.importing import Preview
from bot.sheets.logic.columns import Column, Kind
from bot.sheets.logic.model import AmbiguousDates, BadRows, NeedsTarget, SheetGame
from cogs.kit.screens import BLUE, GREEN, MAX_OPTIONS, Control, Screen, button, card, option, select
from cogs.kit.text import clip, fit, lines, plain

_USUAL_TARGETS = (5, 7, 9, 10, 11, 12, 15, 21, 25)
_ROWS_SHOWN = 3
_REPORT_LENGTH = 3000  # characters, shared among its sections
# Each menu's prompt, how many columns it takes, and the kinds that it lists when not all fit.
_MENUS: dict[Role, tuple[str, int, tuple[Kind, ...]]] = {
    "first": ("First side", 2, ("text",)),
    "second": ("Second side", 2, ("text",)),
    "scores": ("Score", 10, ("pair", "number")),
    "winner": ("Who won", 4, ("text",)),
    "date": ("Date", 3, ("date", "pair")),
    "time": ("Time", 1, ("pair",)),
    "self_sink": ("Self-sink", 1, ("text",)),
}
_MAIN_ROLES: tuple[Role, ...] = ("first", "second", "scores", "winner")


def preview_screen(preview: Preview) -> Screen:
    match preview.step:
        case Plan() as plan:
            return _plan_screen(plan, preview)
        case Trial() as trial:
            return columns_screen(trial, preview.upload_id, more=False)
        case question:
            return _question_screen(question, preview.upload_id)


def _plan_screen(plan: Plan, preview: Preview) -> Screen:
    upload_id, adding = preview.upload_id, preview.add_lookalikes
    label = "Leave them out" if adding else "Add them anyway"
    lookalikes = [button(label, action_id("import-lookalikes", upload_id, not adding))]
    if not plan.new:
        text = f"Nothing to import: {counted(plan.on_record, 'game')} in that sheet, all on record."
        if not plan.lookalikes:
            return Screen(text)
        reasons = map(plain, plan.report["Already on record"])
        return Screen(lines(text, *reasons), rows=[[*lookalikes, _cancel(upload_id)]])
    room = _REPORT_LENGTH // max(len(plan.report), 3)
    text = lines(
        f"### Import {counted(plan.new, 'game')}?",
        *(f"> {plain(_described(game))}" for game in plan.examples),
        *(
            f"\n**{title}**\n{fit([plain(clip(item, 250)) for item in items], room)}"
            for title, items in plan.report.items()
        ),
    )
    confirm = button("Import", action_id("import", upload_id), GREEN)
    choices = [confirm, _fix(upload_id), _cancel(upload_id)]
    return Screen(embed=card(text), rows=[choices, lookalikes if plan.lookalikes else []])


def _question_screen(question: Refusal, upload_id: int) -> Screen:
    menus, answers = [], [_fix(upload_id)]
    if isinstance(question, AmbiguousDates):
        answers = [
            button(f"{unit.title()} first", action_id("import-dates", upload_id, f"{unit}-first"))
            for unit in ("day", "month")
        ]
    elif isinstance(question, BadRows):
        answers.insert(0, button("Skip those rows", action_id("import-skip", upload_id)))
    elif isinstance(question, NeedsTarget):
        targets = [option(f"The winners had {target}", target) for target in _USUAL_TARGETS]
        menus = [select("The winners' score…", action_id("import-target", upload_id), targets)]
    return Screen(plain(str(question)), rows=[menus, [*answers, _cancel(upload_id)]])


def columns_screen(trial: Trial, upload_id: int, more: bool) -> Screen:
    """A message has room for four menus, so the rarer ones are on a second page."""
    grid = trial.grid
    doubt = f"I can't tell {grid.layout.doubt}. " if grid.layout.doubt else ""
    where = f" of tab “{plain(grid.tab)}”" if grid.tab else ""
    games = [_described(row) for row in trial.rows if isinstance(row, SheetGame)]
    faults = [row for row in trial.rows if isinstance(row, str)]
    text = lines(
        "### Is this right?",
        f"{doubt}With the columns below, the first rows{where} read:",
        *(f"> {plain(clip(line, 200))}" for line in games[:_ROWS_SHOWN] + faults[:_ROWS_SHOWN]),
    )
    roles = [role for role in _MENUS if (role in _MAIN_ROLES) != more]
    done = action_id("import-columns-done", upload_id)
    buttons = [button("That's right", done, BLUE, disabled=not trial.usable)]
    if grid.layout.scores and not more:
        buttons.append(button("Swap scores", action_id("import-swap", upload_id)))
    other_page = action_id("import-columns", upload_id, not more)
    buttons += [button("Players" if more else "Dates", other_page), _cancel(upload_id)]
    menus = [[_menu(trial, role, upload_id)] for role in roles]
    return Screen(embed=card(text), rows=[*menus, buttons])


def _menu(trial: Trial, role: Role, upload_id: int) -> Control:
    """A chosen option hides the menu's prompt, so each one repeats it."""
    layout = trial.grid.layout
    prompt, most, kinds = _MENUS[role]
    chosen = columns_in(layout, role)
    choices = []
    if role == "winner":
        choices = [
            option(f"{prompt}: {way}", way, chosen=not chosen and side == layout.winning_side)
            for way, side in ALWAYS_WINS.items()
        ]

    def unlikely(column: Column) -> tuple[bool, int, bool]:
        rank = kinds.index(column.kind) if column.kind in kinds else len(kinds)
        return column not in chosen, rank, column.label.means("other")

    listed = sorted(layout.columns, key=unlikely)[: MAX_OPTIONS - len(choices)]
    for column in sorted(listed, key=lambda column: column.index):
        values = ", ".join(" ".join(text[:40].split()) for text in list(column.values)[:3])
        label = f"{prompt}: {column.title}"
        choices.append(option(label, column.index, values, chosen=column in chosen))
    route = action_id("import-pick", upload_id, role)
    return select(f"{prompt}: none", route, choices, range(most + 1))


def on_second_page(role: Role) -> bool:
    return role not in _MAIN_ROLES


def _fix(upload_id: int) -> Control:
    return button("Fix columns", action_id("import-columns", upload_id, False))


def _cancel(upload_id: int) -> Control:
    return button("Cancel", action_id("import-cancel", upload_id))


def _described(game: SheetGame) -> str:
    won, lost = game.winner, 1 - game.winner
    score = f" {game.score[won]}–{game.score[lost]}" if game.score else ""
    when = f"{game.when.day} {game.when:%b %Y}: " if game.when else ""
    return f"{when}{' & '.join(game.teams[won])} beat {' & '.join(game.teams[lost])}{score}"

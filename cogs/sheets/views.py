"""What an import understood, its questions, and the menus that correct its columns."""

from bot.common.wording import counted
from bot.core.prompts import action_id
from bot.sheets.column_choices import ALWAYS_WINS, Role, Trial
from bot.sheets.import_plan import ImportPlan, described
from bot.sheets.importing import Preview
from bot.sheets.logic.columns import Column, Kind
from bot.sheets.logic.sheet import SheetGame, Unclear
from cogs.kit.screens import BLUE, GREEN, MAX_OPTIONS, Control, Screen, button, card, option, select
from cogs.kit.text import clip, fit, lines, plain

_MOST_BUTTONS = 3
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
_RARER_ROLES = ("date", "time", "self_sink")


def preview_screen(preview: Preview, menu: Role | None = None) -> Screen:
    """Columns are shown on the page that has that menu."""
    match preview.step:
        case ImportPlan() as plan:
            return _plan_screen(plan, preview)
        case Trial() as trial:
            return _columns_screen(trial, preview.id, more=menu in _RARER_ROLES)
        case question:
            return _question_screen(question, preview.id)


def _plan_screen(plan: ImportPlan, preview: Preview) -> Screen:
    preview_id, hints, switches = preview.id, preview.hints, []
    if plan.has_lookalikes:
        label = "They are on record" if hints.add_lookalikes else "Add them anyway"
        switches.append(_answer(label, preview_id, "add_lookalikes", not hints.add_lookalikes))
    if plan.has_coincidences:
        label = "They are other games" if hints.skip_lookalikes else "Leave them out"
        switches.append(_answer(label, preview_id, "skip_lookalikes", not hints.skip_lookalikes))
    if not plan.size:
        text = f"Nothing to import: {counted(plan.on_record, 'game')} in that sheet, all on record."
        if not switches:
            return Screen(text)
        reasons = map(plain, plan.report.get("Already on record", []))
        return Screen(lines(text, *reasons), rows=[[*switches, _cancel(preview_id)]])
    room = _REPORT_LENGTH // max(len(plan.report), 3)
    text = lines(
        f"### {what_changes(plan, 'Import', 'correct').capitalize()}?",
        *(f"> {plain(_described(game))}" for game, _ in plan.new[:_ROWS_SHOWN]),
        *(
            f"\n**{title}**\n{fit([plain(clip(item, 250)) for item in items], room)}"
            for title, items in plan.report.items()
        ),
    )
    confirm = button("Import", action_id("import", preview_id), GREEN)
    choices = [confirm, _fix(preview_id), _cancel(preview_id)]
    return Screen(embed=card(text), rows=[choices, switches])


def what_changes(plan: ImportPlan, adding: str, correcting: str) -> str:
    counts = {adding: len(plan.new), correcting: len(plan.corrections)}
    return " and ".join(f"{verb} {counted(n, 'game')}" for verb, n in counts.items() if n)


def _question_screen(question: Unclear, preview_id: int) -> Screen:
    labels = ["They're my games"] if question.hint == "keeper" else list(question.answers)
    menus, buttons = [], []
    if len(labels) > _MOST_BUTTONS:
        route = action_id("import-choose", preview_id, question.hint)
        menus = [select("Pick one…", route, list(map(option, labels, range(len(labels)))))]
    else:
        buttons = [_answer(label, preview_id, question.hint, n) for n, label in enumerate(labels)]
    if question.hint not in ("dates", "commas", "tabs", "encoding", "edited", "reverted"):
        buttons.append(_fix(preview_id))
    return Screen(plain(str(question)), rows=[menus, [*buttons, _cancel(preview_id)]])


def _answer(label: str, preview_id: int, hint: str, choice: int) -> Control:
    return button(label, action_id("import-answer", preview_id, hint, choice))


def _columns_screen(trial: Trial, preview_id: int, more: bool) -> Screen:
    """A message has room for four menus, so the rarer ones are on a second page."""
    grid = trial.grid
    doubt = f"I can't tell {grid.layout.doubt}. " if grid.layout.doubt else ""
    where = f" of tab “{plain(grid.tab)}”" if grid.tab else ""
    shown = [*map(_described, trial.games[:_ROWS_SHOWN]), *trial.faults[:_ROWS_SHOWN]]
    text = lines(
        "### Is this right?",
        f"{doubt}With the columns below, the first rows{where} read:",
        *(f"> {plain(clip(line, 200))}" for line in shown),
    )
    roles = [role for role in _MENUS if (role in _RARER_ROLES) == more]
    done = action_id("import-columns-done", preview_id)
    buttons = [button("That's right", done, BLUE, disabled=not trial.games)]
    if grid.layout.scores and not more:
        buttons.append(button("Swap scores", action_id("import-swap", preview_id)))
    other_page = action_id("import-columns", preview_id, not more)
    buttons += [button("Players" if more else "Dates", other_page), _cancel(preview_id)]
    menus = [[_menu(trial, role, preview_id)] for role in roles]
    return Screen(embed=card(text), rows=[*menus, buttons])


def _menu(trial: Trial, role: Role, preview_id: int) -> Control:
    """A chosen option hides the menu's prompt, so each one repeats it."""
    layout = trial.grid.layout
    prompt, most, kinds = _MENUS[role]
    chosen = (
        layout.sides[role == "second"] if role in ("first", "second") else getattr(layout, role)
    )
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
    route = action_id("import-pick", preview_id, role)
    return select(f"{prompt}: none", route, choices, range(most + 1))


def _fix(preview_id: int) -> Control:
    return button("Fix columns", action_id("import-columns", preview_id, False))


def _cancel(preview_id: int) -> Control:
    return button("Cancel", action_id("import-cancel", preview_id))


def _described(game: SheetGame) -> str:
    when = f"{game.when.day} {game.when:%b %Y}: " if game.when else ""
    return when + described(game)

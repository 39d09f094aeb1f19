"""Words that every layer needs."""

from collections.abc import Iterable, Sequence

_SHORT_NAME = 16


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def verb(players: Sequence[object], plural: str, singular: str | None = None) -> str:
    return plural if len(players) > 1 else singular or f"{plural}s"


def listed(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def first_few(items: list[str], most: int, between: str = ", ") -> str:
    more = f" and {len(items) - most} more" if len(items) > most else ""
    return between.join(items[:most]) + more


def short_names(names: Sequence[str], limit: int = _SHORT_NAME) -> list[str]:
    """Names that are shown together, as on buttons. No word is cut and no two read the same, so
    one may stay longer than `limit`."""
    if len(set(names)) == len(names) and all(len(name) <= limit for name in names):
        return list(names)
    forms = [_short_forms(name, limit) for name in names]
    shown: list[str] = []
    for place, own in enumerate(forms):
        taken = {form.casefold() for other in forms[:place] + forms[place + 1 :] for form in other}
        name = next((form for form in own if form.casefold() not in taken), own[-1])
        shown.append(f"{name} ({place + 1})" if name in shown else name)
    return shown


def _short_forms(name: str, limit: int) -> list[str]:
    """Shortest first, and the whole name last."""
    words = name.split()
    if len(name) <= limit or len(words) < 2:
        return [name]
    fitting = max(n for n in range(1, len(words)) if n == 1 or len(" ".join(words[:n])) <= limit)
    start, last = " ".join(words[:fitting]), words[-1]
    initial = [f"{start} {last[0]}."] if last[0].isalpha() and len(last) > 2 else []
    return [start, *initial, f"{start} {last}", name]

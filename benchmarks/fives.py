"""Time the fives watch on the longest, most awkward messages: python -m benchmarks.fives"""

from functools import partial
from statistics import median
from timeit import repeat

from bot.fives.logic import hear

LONGEST_MESSAGE = 4000
# Each is repeated to fill a message, and makes one of the passes work its hardest.
AWKWARD = (
    *(
        "ﷺ",
        "ﬁ",
        "ﬁ ",
        "İ",
        "ж ",
        "e\u0301\u0302",
        "𝐟 ",
        "🍺",
        "".join(map(chr, range(0x4E00, 0x5E00))),
    ),
    *("[", "[a](", "<", "<a:", "</a ", "<@1>", "a.", "a.b", "a", "a ", ".", " ", "\n", "> \n", "*"),
    *("f", "f ", "f i v ", "s e v e ", "f i v e r ", "f!", "f!!!!!!!", "$ ", "$", "s", "five "),
    *("5", "5 ", "7 ", "5 3 7 3 ", "5.", "5,", "5-", "1 ", "1-", "5:", "5!", "7-3-", "5 1 "),
    *("5 k ", "5,2 ", "five k ", "a.co ", "a.bc", "ten ", "f ive ", "5/", "s e v e n t "),
    *("twenty five ", "five point ", "point five ", "one ", "hundred and ", "nice toss, Ann! "),
    *("fifty ", "seven ", "nine "),
)


def milliseconds(unit: str, length: int) -> float:
    message = (unit * length)[:length]
    return 1000 * median(repeat(partial(hear, message), number=1, repeat=15))


def worst_message(length: int = LONGEST_MESSAGE) -> tuple[float, str]:
    """The slowest message's median time in milliseconds, and the text that it repeats."""
    return max((milliseconds(unit, length), unit) for unit in AWKWARD)


def main() -> None:
    for length in (LONGEST_MESSAGE // 4, LONGEST_MESSAGE, LONGEST_MESSAGE * 4):
        time, unit = worst_message(length)
        print(f"{length:>6} characters: {time:.2f} ms at worst, repeating {unit[:16]!r}")


if __name__ == "__main__":
    main()

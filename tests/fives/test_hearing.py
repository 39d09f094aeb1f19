import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.fives.logic import Heard, hear

CASES = [
    json.loads(line)
    for path in sorted((Path(__file__).parents[1] / "cases").glob("fives*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]

SAID = {
    "markdown": ["~~five~~", "`seven`", "```\nfive\n```", "se||ve||n", "_f_ive", "# 7", r"\*5\*"],
    "styles": ["𝐟𝐢𝐯𝐞", "𝓈𝑒𝓋𝑒𝓃", "ꜰɪᴠᴇ", "🅵🅸🆅🅴", "⒡⒤⒱⒠", "🇸 🇪 🇻 🇪 🇳", "ˢᵉᵛᵉⁿ", "ＦＩＶＥ", "ﬁve"],
    "styled digits": ["❺", "⑦", "𝟓", "⁷", "⑸", "٥"],
    "other scripts": ["fіvе", "ѕеvеn", "SΕVΕΝ", "ƒινє", "ᔕEᐯEᑎ", "fıve", "FİVE"],
    "accents": ["fívé", "sëvêñ", "f̶i̶v̶e̶", "s̷̢̛e̵͝v̴̈́e̸n̶"],
    "invisible": ["f\u200di\u2060v\ufeffe", "sev\U000e0020en", "fi\u3164ve", "\u202efive"],
    "spacing": ["s.e.v.e.n", "f_i_v_e", "fi ve", "sev-en", "f\ni\nv\ne", "f 👏 i 👏 v 👏 e"],
    "leetspeak": ["5ive", "7even", "s3v3n", "$even", "f!ve", "fi\\/e", "phive", "flve", "f 1 v 3"],
    "stretched": ["fiiiiive", "sevennnn", "ffiivvee", "seeeveeen"],
    "scores": ["5:3", "11:7", "5,6,7", "ok...5", "it's 7.", "5*3", "7-11", "seven eleven"],
    "near a number": ["twenty, five", "twenty\nfive", "twenty five to seven", "17-5", "2.5 or 5"],
    "point": ["five point lead", "game point five to six", "at that point seven of us left"],
    "near plumbing": [">five", "a > 5", "five\n>>> quoted", "<@1>five", "twenty <@1> five", "<5>"],
}
NOT_SAID = {
    "larger": ["a hundred and five", "five hundred seven", "two thousand, seven", "5 million"],
    "larger, disguised": ["twenty f1ve", "**twenty** five", "1**5**", "1️⃣5️⃣", "⑮", "5\u200b0"],
    "in digits": ["51.73", "5,000", "5 000", "007", "5k", "5th", "5v5", "5'7", "rolling 5's"],
    "decimals": [".5", "2,5", "v1.5.7", "two point five", "seven point seven five", "5½", "⅝"],
    "halves": ["five and a half", "5 1/2"],
    "times": ["5:07", "7pm", "seven thirty", "five forty-five", "seven oh five"],
    "dates": ["5/7", "7/4/2026", "2026-7-5", "5-7-26", "5.7.2026", "24/7"],
    "longer words": ["f i v e r", "s-e-v-e-n-t-y", "**five**r", "five_guys", "seven teen"],
    "neighbours": ["P.S. even so", "it’s even", "Model S even", "F, ive lost", "f i've lost"],
    "near misses": ["press F live", "F1 live", "Phil v 3", "la sève n'est pas", "57 even"],
    "links": ["www.five.example", "seven.com", "youtu.be/5", "five@example.org", "five.png"],
    "masked links": ["[rules](https://example.com/5)", "HTTPS://example.com/a_(five)?b=7"],
    "discord's own": ["<#5>", "<:five:7>", "</five seven:5>", "<t:5:R>", "fi<@1>ve"],
    "quotes": [">>> ok\nfive\n7", "no\n> five", " > 5"],
}


def rows(kinds):
    return [pytest.param(text, id=kind) for kind, texts in kinds.items() for text in texts]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_labelled_lines(case):
    assert (hear(case["text"]) is Heard.FORBIDDEN) == case["violation"], case["text"]


@pytest.mark.parametrize("text", rows(SAID))
def test_said(text):
    assert hear(text) is Heard.FORBIDDEN


@pytest.mark.parametrize("text", rows(NOT_SAID))
def test_not_said(text):
    assert hear(text) is Heard.NOTHING


@pytest.mark.parametrize("text", ["5-3", "7️⃣", "７", "up 7 even now", "5, ive won"])
def test_digits_can_be_let_off(text):
    assert hear(text) is Heard.FORBIDDEN
    assert hear(text, digits=False) is Heard.NOTHING


@pytest.mark.parametrize("text", ["five", "se7en", "5ive", "5 or seven"])
def test_words_count_when_digits_are_let_off(text):
    assert hear(text, digits=False) is Heard.FORBIDDEN


@pytest.mark.parametrize("text", ["Fifty!", "fifty-fifty", "**fifty**", "ｆｉｆｔｙ bucks"])
def test_fifty_is_noticed(text):
    assert hear(text) is Heard.FIFTY


@pytest.mark.parametrize("text", ["fifty-five", "fifty two", "fifty thousand", "50", "> fifty"])
def test_fifty_must_stand_alone(text):
    assert hear(text) is Heard.NOTHING


def test_fifty_gives_way_to_a_violation():
    assert hear("fifty, no, 5") is Heard.FORBIDDEN
    assert hear("fifty, no, 5", digits=False) is Heard.FIFTY


@settings(derandomize=True)
@given(st.text())
def test_nothing_after_a_block_quote_counts(text):
    assert hear(f">>> {text} five") is Heard.NOTHING


@settings(derandomize=True)
@given(st.text())
def test_nothing_said_later_takes_it_back(text):
    assert hear(f"five, he said\n{text}") is Heard.FORBIDDEN


def test_of_all_whole_numbers_only_two_count():
    called = [n for n in range(10_000) if Heard.FORBIDDEN in (hear(f"{n}"), hear(f"{n:,}"))]
    assert called == [5, 7]

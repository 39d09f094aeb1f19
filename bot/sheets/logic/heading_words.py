"""What a column's heading says about it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from bot.sheets.logic.cells import plain

_OPPONENTS = (
    "opponent opponents opps opposing opposition against vs rival rivals rivales adversary "
    "adversaire adversaires gegner tegenstander tegenstanders foe foes enemy enemies them they "
    "their allowed conceded"
)
_VOCABULARY = {
    "player": "player players p name names person member members who thrower tosser "
    "spieler spiller spelare speler jugador jogador joueur giocatore",
    "partner": "partner partners teammate teammates mate with buddy wingman mitspieler "
    "compañero coéquipier partenaire",
    "position": "offense offence off o defense defence def d attack attacker defender forward "
    "striker goalie keeper front back captain",
    "team": "team teams t side pair duo squad equipo pareja équipe",
    "side": "home away visitor visitors visiting guest red blue black white green yellow "
    "gold orange left right north south east west near far us we our me my "
    f"challenger challengers opp {_OPPONENTS}",
    "win": "winner winners winning win won w victor victors champ champs sieger gewinner "
    "vinder vinner vinnare winnaar ganador ganadores gagnant gagnants vainqueur vencedor",
    "lose": "loser losers losing lose lost loss l defeated beaten verloren verlierer taber taper "
    "förlorare verliezer perdedor perdedores perdant perdants",
    "result": "result outcome resultat résultat resultado ergebnis",
    "score": "score scores final sets",
    "points": "points point pts goals scored total",
    "date": "date day night when played datetime datum fecha",
    "month": "month",
    "year": "year yr season",
    "time": "time start started",
    "stamp": "timestamp created updated entered submitted ended",
    "match": "match matchup game g fixture spiel partie partida partido kamp",
    "set": "set",
    "self": "self selfsink",
    "other": "note notes comment comments remark remarks location venue place where table court "
    "week round event tournament league division type mode format id no num number "
    "margin diff difference differential spread totals sum avg average pct percent rate "
    "rating elo rank seed odds wins losses games record streak sink sinks plunk plunks plink "
    "plinks catch catches drops fifa fifas beers drinks cups mvp ref referee scorer scorekeeper "
    "recorded by email duration minutes mins weather target ot overtime half halftime toss "
    "tosses throw throws serve color colour best worst nemesis nick sur last host length "
    "stage pool leg group sport town city country age level tinks penalties fouls witness judge "
    "umpire hits fives",
    "filler": "of the on at for and s",
}
NOT_OF_THE_GAME = ("other", "self", "date", "month", "year", "time", "stamp")
_MEANING = {word: meaning for meaning, words in _VOCABULARY.items() for word in words.split()}
_undoubled = partial(re.compile(r"(.)\1").sub, r"\1")
_MISSPELT = {_undoubled(word): word for word in _MEANING if len(word) > 4}  # looser, winer
_ORDINALS = {"one": "1", "two": "2", "three": "3", "four": "4", "first": "1", "second": "2"}
_SYNONYMS = dict.fromkeys(_OPPONENTS.split(), "opp")
_PADDING = re.compile(r"(?<=\d)(st|nd)\b|(?<=won) by$|^played (?=with|against)")
_RUN_TOGETHER = re.compile(r"team|score(?![drk])|player|points|name|^[wl](?=[pod]$)")


@dataclass(frozen=True, slots=True)
class Label:
    """A heading such as "Team 1 Player 2" or "porch_score", taken apart.

    Its tags are the parts that might name a side, by kind: "outcome" (win or lose), "team" (what
    follows that word), "word", "letter", "number", and "seat" (what follows "player").
    Under "set" is the number of a set.
    """

    text: str
    meanings: frozenset[str]
    tags: dict[str, str]

    def means(self, *meanings: str) -> bool:
        return not self.meanings.isdisjoint(meanings)

    @property
    def marks(self) -> frozenset[str]:
        """The tags that a score column or a winner's cell could refer to this side by."""
        return frozenset(tag for kind, tag in self.tags.items() if kind not in ("seat", "set"))

    @property
    def names_players(self) -> bool:
        if self.means(*NOT_OF_THE_GAME, "score", "points", "result", "set"):
            return False
        return (
            self.means("player", "partner", "position", "side")
            or (self.means("team") and self.text.casefold() != "side")
            or "outcome" in self.tags
            or (bool(self.tags) and "word" not in self.tags and not self.meanings)
        )

    @property
    def names_a_team(self) -> bool:
        """As "Home Team" and "Player 1 Team" do, and "Team 1 Player 1" doesn't."""
        return self.means("team") and not ("team" in self.tags and self.means("player", "position"))

    @property
    def names_one_player(self) -> bool:
        word = "player" if self.means("team") else "(player|name)"
        return bool(re.search(f"{word}(?!s)", self.text, re.I)) and not self.names_a_team

    @property
    def is_unknown(self) -> bool:
        """It has words, and none that we know."""
        return "word" in self.tags and not self.meanings

    @property
    def is_opponent(self) -> bool:
        return self.tags.get("word") == "opp"

    @property
    def is_plain(self) -> bool:
        """It names players, not something about them as "Player 1 Deck" and "w_home" do."""
        sided = self.means("side") and "outcome" not in self.tags
        return self.names_players and (sided or "word" not in self.tags)


def _words(text: str) -> Iterator[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain(text[:80])).casefold()
    for word in re.findall(r"\d+|[^\W\d_]+", _PADDING.sub("", spaced)):
        known = word if word in _MEANING else _MISSPELT.get(_undoubled(word))
        yield from [known] if known else _RUN_TOGETHER.sub(r" \g<0> ", word).split()


def read_label(text: str) -> Label:
    meanings = set()
    tags: dict[str, str] = {}
    previous = None
    for word in _words(text):
        word = _ORDINALS.get(word, word)
        meaning = _MEANING.get(word)
        if word in ("d", "o") and previous in ("player", "team"):
            meaning = None  # Player D, not the defense
        if meaning in (None, "side"):
            tags.setdefault(_tag_kind(word, previous), _SYNONYMS.get(word, word))
        if meaning and meaning != "filler":
            meanings.add(meaning)
        previous = meaning
    if {"win", "lose"} <= meanings:  # "W/L"
        meanings = meanings - {"win", "lose"} | {"result"}
    for outcome in meanings & {"win", "lose"}:
        tags["outcome"] = outcome
    return Label(text, frozenset(meanings), tags)


def _tag_kind(word: str, previous: str | None) -> str:
    if not word.isdecimal() and (len(word) > 1 or word == word.upper()):  # or a caseless script's
        return "word"
    if previous == "team" or (previous in ("set", "match") and word.isdecimal()):
        return "team" if previous == "team" else "set"
    if previous in ("player", "partner"):
        return "seat"
    return "number" if word.isdecimal() else "letter"

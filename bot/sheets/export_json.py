"""A server's data, as JSON. Reads a snapshot, so it works beside a running bot."""

import json
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from bot.core.roster import Roster
from bot.core.table import Table, state_of
from bot.game.log import Entry, plays_that_stand
from bot.game.plays import definition, legal_plays
from bot.game.rules import HouseRules, by_name
from bot.game.state import Play
from bot.league.kept_in_memory import build_league
from bot.league.logic.replay import League
from bot.storage import (
    entries,
    games,
    house,
    links,
    players,
    queue,
    results,
    rulings,
    settings,
    upkeep,
)
from bot.storage.connection import Tx
from bot.storage.database import snapshot
from bot.storage.games import Game
from bot.storage.league import first_season, kept_boards, seasons
from bot.storage.players import Player
from bot.storage.results import Version
from bot.storage.story import morning_recaps
from bot.storage.tournament import tournaments
from bot.storage.tournament.tournaments import Tournament
from bot.tournament.state import load_bracket

FORMAT = 1
# All that the whole server may see. A key that isn't listed is private.
_RESULT_KEYS = (
    "id",
    "guild_id",
    "ended",
    "dated",
    "status",
    "score",
    "winner",
    "source",
    "self_sink",
    "rated",
    "disputed",
)
_PLAYER_KEYS = ("id", "name", "merged_into", "rating", "rating_before", "rating_change")

Json = dict[str, Any]


async def export_json(
    path: Path, guild_id: int | None, player: int | None = None, results_only: bool = False
) -> AsyncIterator[str]:
    """The export in pieces, a game at a time. With `player`, only what is that player's own."""
    async with snapshot(path) as tx:
        guild_ids = [id_ for id_ in await upkeep.guild_ids(tx) if guild_id in (None, id_)]
        guilds = {id_: await _load_guild(tx, id_, player) for id_ in guild_ids}
        played = [game for id_ in guild_ids for game in await games.of_guild(tx, id_)]
        yield f'{{"format": {FORMAT}, "games": ['
        separator = "\n"
        for game in sorted(played, key=lambda game: (game.started, game.id)):
            guild, table = guilds[game.guild_id], None
            if game.tracking and not results_only:
                log = await entries.of_game(tx, game.id)
                table = Table(game, log, state_of(game, log))
            if results_only:
                found = _result(guild.game(game, None)) if game.status == "finished" else None
            else:
                found = guild.own_game(game, table, player) if player else guild.game(game, table)
            if found:
                yield separator + _dump(found)
                separator = ",\n"
        servers = [await guild.server(tx, player, results_only) for guild in guilds.values()]
        yield f'\n], "servers": {_dump(servers)}}}\n'


def _result(game: Json) -> Json:
    """Who beat whom, and nothing more."""
    teams = [list(map(_public, team)) for team in game["teams"]]
    return {key: game[key] for key in _RESULT_KEYS} | {"teams": teams}


def _public(player: Json) -> Json:
    return {key: value for key, value in player.items() if key in _PLAYER_KEYS}


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _time(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def _snowflake(discord_id: int | None) -> str | None:
    return str(discord_id) if discord_id else None


def _person(row: Player) -> Json:
    return {"id": row.id, "user_id": _snowflake(row.user_id), "name": row.name}


def _house_plays(rules: HouseRules) -> Json:
    """The plays that the table changed or added."""
    legal = legal_plays(rules)
    return {what: definition(what, rules)._asdict() for what, _ in rules.edits if what in legal}


async def _load_guild(tx: Tx, guild_id: int, player: int | None) -> "_Guild":
    roster, versions = Roster(await players.of_guild(tx, guild_id)), defaultdict(list)
    for version in await results.versions_in_guild(tx, guild_id):
        versions[version.result.game_id].append(version)
    own = _own_rows(roster, player) if player else set()
    return _Guild(guild_id, roster, await build_league(tx, guild_id), versions, own)


def _own_rows(roster: Roster, player: int) -> set[int]:
    """Their own row, and the guests merged into it."""
    guests = [row.id for row in roster.rows.values() if row.guest and row.merged_into == player]
    return {player}.union(*(_own_rows(roster, guest) for guest in guests))


@dataclass
class _Guild:
    _id: int
    _roster: Roster
    _league: League
    _versions: dict[int, list[Version]]  # by game
    _own: set[int]  # the rows of the one player whose data is wanted

    def own_game(self, game: Game, table: Table | None, player: int) -> Json | None:
        """Its result, and their own part in it. A guest whom they claimed brings only results."""
        log = table.entries if table else ()
        named = [*game.teams[0], *game.teams[1], game.starter, *(entry.actor for entry in log)]
        for version in self._versions[game.id]:
            named += [version.actor, *version.result.players]
        plays = self._own_plays(log, player)
        if not plays and self._own.isdisjoint(named):
            return None
        found = _result(self.game(game, table)) | {"plays": plays}
        if table and player in table.state.cups:
            found |= {"drinks": table.state.total_drinks(player), "cup": table.state.cups[player]}
        return found

    def _own_plays(self, log: Sequence[Entry], player: int) -> list[Json]:
        """With those that were undone or pardoned, which are still stored."""
        standing = {entry.id for entry in plays_that_stand(log).values()}
        return [
            self._play(entry.play, entry.actor, entry.at) | {"stands": entry.id in standing}
            for entry in log
            if entry.play and player in (entry.play.player, entry.play.defender)
        ]

    def game(self, game: Game, table: Table | None) -> Json:
        versions = self._versions[game.id]
        result = versions[-1].result if versions and versions[-1].current else None
        state = table.state if table else None
        teams = result.teams if result else state.teams if state else game.teams
        rated = self._league.rated.get(game.id)
        story = table.story() if table else []

        report = self._league.rating_report(result) if result else None
        changes = {change.player: change for change in report.changes} if report else {}

        def seated(player: int) -> Json:
            poured = state is not None and player in state.cups
            rating = changes.get(self._roster.root(player))
            return {
                **_person(self._roster[player]),
                "drinks": state.total_drinks(player) if state and poured else 0,
                "cup": state.cups[player] if state and poured else None,
                "rating_before": rating and rating.before,
                "rating_change": rating and rating.change,
            }

        return {
            "id": game.id,
            "guild_id": str(game.guild_id),
            "channel_id": _snowflake(game.channel_id),
            "started": _time(game.started),
            "ended": result and _time(result.ended),
            "dated": result.dated if result else True,
            "rules": game.rules.as_dict() if game.rules else {},
            "house_plays": _house_plays(game.rules) if game.rules else {},
            "tracking": game.tracking,
            "status": game.status,
            "score": result.score if result else state and state.score,
            "winner": result and result.winner,
            "up": self._name(state.up) if state and game.status == "live" else None,
            "odds": rated.odds if rated else game.odds,
            "source": result and result.source,
            "self_sink": bool(result and result.self_sink),
            "rated": result.counts if result else not game.rules or game.rules.rated,
            "disputed": bool(versions) and versions[-1].change == "disputed",
            "teams": [[seated(player) for player in team] for team in teams],
            "bench": [
                seated(p) for p in (state.cups if state else ()) if p not in teams[0] + teams[1]
            ],
            "plays": [self._play(call.play, entry.actor, entry.at) for _, entry, call in story],
            "changes": [self._change(version) for version in versions] if len(versions) > 1 else [],
        }

    async def server(self, tx: Tx, only: int | None, results_only: bool) -> Json:
        def concerns(player: int | None) -> bool:
            return only is None or player in self._own

        def listed(row: Player) -> Json:
            rating = self._league.ladder.rating(row.id) if row.id in self._league.games_of else None
            return _person(row) | {"dry": row.dry, "merged_into": row.merged_into, "rating": rating}

        rows = [
            p for p in self._roster.rows.values() if p.seated_at or not p.guest or p.merged_into
        ]
        people = [listed(row) for row in rows if concerns(row.id)]
        if results_only:
            return {"guild_id": str(self._id), "players": list(map(_public, people))}
        callouts = await entries.outside_games(tx, self._id)
        standing = [
            self._play(e.play, None, e.at) for e in plays_that_stand(callouts).values() if e.play
        ]
        found: Json = {
            "guild_id": str(self._id),
            "players": people,
            "champions": [
                {"season": season, "players": winners}
                for season, winners in self._league.titles().items()
                if any(map(concerns, winners))
            ],
            "callouts": self._own_plays(callouts, only) if only else standing,
            "links": [  # without their secrets
                {
                    "channel_id": _snowflake(link.channel_id),
                    "player": link.player and self._roster.root(link.player),
                    "given": _time(link.given),
                    "used": _time(link.used),
                }
                for link in await links.all_links(tx)
                if link.guild_id == self._id and concerns(link.player)
            ],
        }
        settings_ = await self._settings(tx)
        if only is None:
            return found | settings_
        person = self._roster.root(only)
        merges, queues = await players.merges_in_force(tx, self._id), await queue.all_queues(tx)
        return found | {
            "tournaments": [
                t for t in settings_["tournaments"] if any(person in team for team in t["teams"])
            ],
            "merges": [
                {"player": player, "by": self._name(merge.actor)}
                for player, merge in merges.items()
                if concerns(player)
            ],
            "queues": [
                {"place": number}  # without its channel, which they may not be able to see
                for waiting in queues.values()
                for number, place in enumerate(waiting.places, 1)
                if any(map(concerns, place.players))
            ],
        }

    async def _settings(self, tx: Tx) -> Json:
        scopes = await house.house_rules(tx)
        return {
            "commissioner_role": _snowflake(await settings.commissioner_role(tx, self._id)),
            "time_zone": (await settings.time_zones(tx)).get(self._id),
            "house_rules": [
                {"channel_id": _snowflake(scope), "rules": by_name(rules)}
                for (guild_id, scope), rules in scopes.items()
                if guild_id == self._id
            ],
            "house_rulings": [asdict(ruling) for ruling in await rulings.of_guild(tx, self._id)],
            "morning_recaps": await morning_recaps(tx, self._id),
            "first_season": await first_season(tx, self._id),
            "kept_leaderboards": [
                {"channel_id": _snowflake(b.channel_id), "message_id": _snowflake(b.message_id)}
                for b in await kept_boards(tx, self._id)
            ],
            "seasons": [
                {"name": s.name, "started": _time(s.started)} for s in await seasons(tx, self._id)
            ],
            "tournaments": [
                await _tournament(tx, t, self._roster)
                for t in await tournaments.of_guild(tx, self._id)
            ],
        }

    def _name(self, player: int | None) -> str | None:
        return None if player is None else self._roster[player].name

    def _play(self, play: Play, actor: int | None, at: datetime) -> Json:
        found: Json = {"what": play.what}
        for role, player in (("player", play.player), ("defender", play.defender)):
            if player is not None:
                found |= {role: self._name(player), f"{role}_id": self._roster.root(player)}
        extras = {
            "score": play.score,
            "message_id": _snowflake(play.message_id),
            "by": self._name(actor),
        }
        return found | {key: value for key, value in extras.items() if value} | {"at": _time(at)}

    def _change(self, version: Version) -> Json:
        result = version.result
        return {
            "change": version.change,
            "by": self._name(version.actor),
            "at": _time(version.at),
            "teams": [self._roster.roots(team) for team in result.teams],
            "score": result.score,
            "winner": result.winner,
            "rated": result.counts,
        }


async def _tournament(tx: Tx, t: Tournament, roster: Roster) -> Json:
    """Outside `teams`, a team is its index in that list."""
    options = asdict(t.format)
    bracket = await load_bracket(tx, t) if t.state == "started" else None
    return {
        "name": t.name,
        "format": options.pop("kind"),
        **options,
        "tables": t.tables,
        "state": t.state,
        "organizer": roster.root(t.organizer),
        "cancelled_by": t.cancelled_by and roster.root(t.cancelled_by),
        "teams": [roster.roots(entrant.players) for entrant in t.entrants],
        "team_names": [entrant.name for entrant in t.entrants],
        "withdrawn": [seed for seed, e in enumerate(t.entrants) if e.left_after is not None],
        "matches": [
            {"match": game.number, "game_id": game.id}
            for game in await tournaments.match_games(tx, t.id)
        ],
        "bracket": [
            {
                "match": match.number,
                "round": match.fixture.name,
                "teams": match.teams,
                "status": match.status,
                "winner": match.winner,
                "forfeited_by": match.forfeited_by,
            }
            for match in (bracket.matches.values() if bracket else ())
        ],
        "champion": bracket and bracket.champion,
    }

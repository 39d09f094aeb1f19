"""A member claims a guest's games, and the claim is undone. Nobody's record may have changed."""


async def claim_and_undo(crowd, check_seats):
    """Whether the claim went through. Half the time, a game is logged for the guest meanwhile."""
    party, dice, who = crowd.party, crowd.dice, crowd.someone()
    await crowd.run(who, party.channel, "player claim")
    if not (offered := crowd.just_offered("claim")):
        return False
    seen, menu = offered
    option, before = dice.choice(menu["options"]), await _records(crowd)
    await crowd.use(who, seen, menu | {"options": [option]})
    if not (undo := crowd.just_offered("unmerge")):
        return False
    await check_seats(crowd)
    guest, meanwhile = before["players"].get(int(option["value"])), dice.random() < 0.5
    if guest and meanwhile:
        rival = f"Rival {len(crowd.diary)}"
        await crowd.run(who, party.channel, "game log", winners=guest["name"], losers=rival)
    await party.wait(1.1)
    await crowd.use(dice.choice([who, party.boss]), *undo)
    if crowd.latest and crowd.latest[-1].viewer:  # a member who was merged can't undo their own
        await party.wait(1.1)
        await crowd.use(party.boss, *undo)
    after = await _records(crowd)
    if added := after["games"].keys() - before["games"].keys():
        (game,) = (after["games"].pop(number) for number in added)
        assert game["teams"][0][0]["id"] == guest["id"], "the claimer kept the guest's new game"
        for records in (before, after):
            records["players"][guest["id"]].pop("rating")
    # The claimer, or the rival, may be new to the league.
    after["players"] = {player: after["players"].get(player) for player in before["players"]}
    assert after == before, "a claim and its undoing changed a record"
    return True


async def _records(crowd):
    export = await crowd.party.export()
    (server,) = export["servers"]
    return {
        "games": {game["id"]: game for game in export["games"]},
        "players": {player["id"]: player for player in server["players"]},
        **{key: server[key] for key in ("champions", "tournaments", "callouts")},
    }

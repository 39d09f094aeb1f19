"""Discord's limits, several of which the simulator doesn't enforce."""


def check_request(request):
    body = request.json
    if request.method == "PUT" and request.path.endswith("/commands"):
        assert len(body) <= 100
        for command in body:
            assert _check_command(command) <= 8000
    elif isinstance(body, dict) and request.path.endswith("/callback"):
        data = body.get("data") or {}
        {8: _check_choices, 9: _check_modal}.get(body["type"], _check_message)(data)
    elif isinstance(body, dict) and ("/messages" in request.path or "/webhooks" in request.path):
        _check_message(body)


def _check_command(command):
    assert 1 <= len(command["name"]) <= 32
    assert command["name"] == command["name"].lower()
    assert 1 < len(command["description"]) <= 100, command["name"]
    assert not command["description"].endswith("…"), "discord.py cut a description short"
    options, choices = command.get("options", []), command.get("choices", [])
    assert len(options) <= 25
    assert len(choices) <= 25
    required = [bool(option.get("required")) for option in options]
    assert required == sorted(required, reverse=True)
    size = len(command["name"]) + len(command["description"])
    return (
        size
        + sum(len(f"{c['name']}{c['value']}") for c in choices)
        + sum(map(_check_command, options))
    )


def _check_choices(data):
    assert len(data["choices"]) <= 25
    for choice in data["choices"]:
        assert 1 <= len(choice["name"]) <= 100
        assert 1 <= len(str(choice["value"])) <= 100


def _check_modal(data):
    assert len(data["title"]) <= 45
    assert len(data["custom_id"]) <= 100
    assert 1 <= len(data["components"]) <= 5
    for label in data["components"]:
        assert len(label["label"]) <= 45
        assert len(label["component"]["placeholder"]) <= 100


def _check_message(data):
    assert len(data.get("content") or "") <= 2000
    if data.get("content"):
        assert data["allowed_mentions"]["parse"] == []
    for embed in data.get("embeds") or []:
        description, footer = embed["description"], embed.get("footer", {}).get("text", "")
        assert len(description) <= 4096
        assert len(footer) <= 2048
        assert len(description) + len(footer) <= 6000
    for attachment in data.get("attachments") or []:
        if attachment["filename"].endswith(".png"):
            assert 0 < len(attachment["description"]) <= 1024
    rows = data.get("components") or []
    ids = [control["custom_id"] for row in rows for control in row["components"]]
    assert len(rows) <= 5
    assert len(ids) == len(set(ids))
    assert all(len(id_) <= 100 for id_ in ids)
    for row in rows:
        assert 1 <= len(row["components"]) <= (5 if row["components"][0]["type"] == 2 else 1)
        for control in row["components"]:
            assert len(control.get("label", "")) <= 80
            assert len(control.get("placeholder", "")) <= 150
            assert control["type"] != 2 or control.get("label", "").strip() or "emoji" in control
            options = control.get("options", [])
            if control["type"] == 3:
                least, most = control.get("min_values", 1), control.get("max_values", 1)
                assert 0 <= least <= most <= len(options)
                assert most >= 1
                assert sum(bool(option.get("default")) for option in options) <= most
                assert all(option["label"].strip() and option["value"] for option in options)
            assert len(options) <= 25
            assert len({o["value"] for o in options}) == len(options)
            for option in options:
                assert (
                    max(len(option.get(key) or "") for key in ("label", "value", "description"))
                    <= 100
                )

def check_waits_are_offered(view):
    """Each move that the table waits for from this seat is an awaited one, on its subject."""
    for wait in view["waiting_on"]:
        if wait["seat_id"] != view["you"]["id"]:
            continue
        offers = [
            o for o in view["legal_actions"] if o["action"] == wait["action"] and o["awaited"]
        ]
        assert offers, f"The table waits for a move that it bars: {wait}"
        inputs = [each for offer in offers for each in offer["inputs"]]
        choices = {choice["value"] for each in inputs for choice in each.get("choices", ())}
        assert "subject_id" not in wait or wait["subject_id"] in choices, wait

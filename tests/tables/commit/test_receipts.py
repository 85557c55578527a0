from hashlib import blake2b

from theurgy.tables.commit.receipts import sent_key


def fingerprint(body, path="/v1/enemy-gods/tables"):
    return sent_key("key", path, body).fingerprint.hex()


def test_a_fingerprint_is_a_hash_of_the_path_and_the_body_and_of_no_declaration():
    body = {"options": {"shrine_cost": 2}, "name": "Friday"}
    sent = b'["/v1/enemy-gods/tables",{"name":"Friday","options":{"shrine_cost":2}}]'

    assert fingerprint(body) == blake2b(sent, digest_size=16).hexdigest()


def test_it_is_the_same_however_a_library_spells_the_json():
    plain = fingerprint({"a": 3, "b": [{"c": 1}]})

    assert fingerprint({"b": [{"d": None, "c": 1.0}], "a": 3.0, "e": None}) == plain
    assert fingerprint({"a": 4, "b": [{"c": 1}]}) != plain
    assert fingerprint({"a": 3, "b": [{"c": 1}]}, "/v1/divine-right/tables") != plain

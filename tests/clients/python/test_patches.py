from copy import deepcopy

from theurgy_client.patches import patched


def test_a_patch_leaves_the_old_view_alone_and_shares_what_it_does_not_touch():
    old = {"heroes": [{"wounds": [1]}, {"wounds": [2]}, {"wounds": []}], "a/b": {}, "gods": [{}]}
    kept = deepcopy(old)
    new = patched(
        old,
        [
            {"op": "add", "path": "/heroes/0/wounds/1", "value": 3},
            {"op": "remove", "path": "/heroes/0"},
            {"op": "replace", "path": "/heroes/0/wounds/0", "value": 4},
            {"op": "add", "path": "/a~1b/c", "value": 5},
        ],
    )
    assert new == {"heroes": [{"wounds": [4]}, {"wounds": []}], "a/b": {"c": 5}, "gods": [{}]}
    assert old == kept
    assert new["gods"] is old["gods"]
    assert new["heroes"][1] is old["heroes"][2]

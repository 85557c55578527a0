"""docs/games/dice.md's test vectors, against both the service and the verifier."""

import json
import re
from itertools import islice

from tests.support.processes import ROOT
from theurgy.dice import fairness
from theurgy_client.verifier import algorithm

PAGE = (ROOT / "docs/games/dice.md").read_text("utf-8")
VECTORS = PAGE.partition("## Test vectors")[2]
SEEDS, ENTROPIES, ROLLS = (
    [[cell.strip(" `") for cell in row.strip("|").split("|")] for row in table.splitlines()[2:]]
    for table in re.findall(r"(?:^\|.*\n)+", VECTORS, re.M)
)
TEXT = re.search(r"whose text is `(.*?)`", VECTORS)[1]


def test_seeds_and_commitments(theurgy_table):
    for number, seed, commitment in SEEDS:
        assert fairness.derive_seed(TEXT, int(number)) == seed
        assert fairness.commitment(seed) == algorithm.commitment_to(seed) == commitment
    live = theurgy_table("enemy-gods", seed=TEXT).view()["dice"]["seeds"]
    assert [seed["commitment"] for seed in live] == [row[2] for row in SEEDS]


def test_entropy():
    before = ""
    for _, text, after in ENTROPIES:
        assert fairness.mix(before, text) == algorithm.mix_entropy(before, text) == after
        before = after
    assert before


def test_faces_with_rejection_sampling():
    seed, entropies, rejected = SEEDS[0][1], ["", *(row[2] for row in ENTROPIES)], 0
    for added, counter, sides, faces, after in ROLLS:
        entropy, counter, sides = entropies[int(added)], int(counter), int(sides)
        due = [int(face) for face in faces.split()]
        assert fairness.draw(seed, entropy, counter, len(due), sides) == (due, int(after))
        drawn = list(islice(algorithm.faces_from(seed, entropy, counter, sides), len(due)))
        assert ([face for face, _ in drawn], drawn[-1][1]) == (due, int(after))
        rejected += int(after) - counter - len(due)
    assert rejected == VECTORS.count("(rejected)") == 2
    numbers = re.findall(r"\d{9,}", VECTORS.partition("numbers are")[2])
    assert [str(algorithm.number_at(seed, "", counter)) for counter in range(6)] == numbers


def test_each_mode_is_created_as_the_page_says(theurgy_client):
    modes = re.findall(r"^\| `(\w+)` \| `(\{.*?\})`", PAGE, re.M)
    for mode, dice in modes:
        gm = theurgy_client.enemy_gods.create(name="A", host_name="B", dice=json.loads(dice))
        assert gm.view()["dice"]["mode"] == mode
    assert len(modes) == 4

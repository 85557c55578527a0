"""The algorithm that lets anyone check the dice. docs/games/dice.md specifies it."""

import hashlib
import hmac

_RANGE = 1 << 32


def commitment(seed: str) -> str:
    """What a table publishes of a seed (64 hex digits) before it rolls with it."""
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def mix(entropy: str, contribution: str) -> str:
    """Fold a player's text into the entropy gathered since the seed was committed."""
    return hashlib.sha256(f"{entropy}:{contribution}".encode()).hexdigest()


def derive_seed(phrase: str, number: int) -> str:
    """A seeded table's `number`th seed. No seed reveals the phrase, or the next seed."""
    return hmac.digest(phrase.encode(), b"seed:%d" % number, "sha256").hex()


def draw(seed: str, entropy: str, counter: int, count: int, sides: int) -> tuple[list[int], int]:
    """`count` faces, and the first counter left unused."""
    keyed = hmac.new(bytes.fromhex(seed), f"{entropy}:".encode(), "sha256")
    # Numbers in the last, incomplete run of `sides` would favour the low faces.
    fair_below = _RANGE - _RANGE % sides
    faces: list[int] = []
    while len(faces) < count:
        mac = keyed.copy()
        mac.update(b"%d" % counter)
        number = int.from_bytes(mac.digest()[:4])
        counter += 1
        if number < fair_below:
            faces.append(number % sides + 1)
    return faces, counter

"""From a seed to faces, as docs/games/dice.md specifies it. It shares no code with the service."""

import hmac
import struct
from collections.abc import Iterator
from hashlib import sha256
from itertools import count


def commitment_to(seed: str) -> str:
    return sha256(bytes.fromhex(seed)).hexdigest()


def mix_entropy(entropy: str, text: str) -> str:
    return sha256(entropy.encode() + b":" + text.encode()).hexdigest()


def number_at(seed: str, entropy: str, counter: int) -> int:
    mac = hmac.new(bytes.fromhex(seed), f"{entropy}:{counter}".encode(), sha256)
    number: int = struct.unpack_from(">I", mac.digest())[0]
    return number


def faces_from(seed: str, entropy: str, counter: int, sides: int) -> Iterator[tuple[int, int]]:
    """Each face in turn, with the first counter that is unused after it."""
    full_ranges = 2**32 // sides
    for at in count(counter):
        run, place = divmod(number_at(seed, entropy, at), sides)
        if run < full_ranges:
            yield place + 1, at + 1

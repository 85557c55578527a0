"""How bytes are stored. Whatever a release has written, every later one must read."""

import os
import zlib

import msgspec

from theurgy import migrations
from theurgy.core.cooperative import PIECE_BYTES, pieces

FORMAT = migrations.FORMAT
"""Stored with each table. A table in a newer format is refused, and never written."""

WRITE_ID_BYTES = 8

# Deflate primed with these bytes shrinks a short entry to about a quarter. Stored data cannot be
# read without them, so they never change: a better dictionary needs a new FORMAT.
_DICTIONARY = (
    b'"seat":{"id":"seat-1","name":"","role":"player"},"seed":{"stream":"secret","number":'
    b',"commitment":"","value":"","text":"","note":"","reason":"","audience":["'
    b'"by_seat_id":"seat-1","client_ref":"","character_id":"","sacrifice":{"id":"sacrifice-'
    b'","declared":"eventful","points":3,"result":"mortal","narrator_seat_id":"seat-'
    b'sacrifice_rolled narrated{"sides":20,"value":1 Divinity Dice Defining Moment "moment_id":'
    b'{"version":1,"at":"2027-01-01T00:00:00Z","action":"roll","seat_id":"seat-1","events":['
    b'{"type":"hero_rolled","summary":" rolls 6 dice: 2 successes","hero_id":"","pool":[{'
    b'"source":"devotion","dice":3,"god_id":"inspiration"}],"roll":{"id":"roll-1","dice":['
    b'{"sides":6,"value":1,"kept":false},{"sides":6,"value":2,"kept":true},'
    b'{"sides":6,"value":3,"kept":false},{"sides":6,"value":4,"kept":true},'
    b'{"sides":6,"value":5,"kept":false},{"sides":6,"value":6,"kept":true}],"successes":'
    b',"proof":{"stream":"open","counter":1,"next_counter":1}}}]}'
)
# A small window and little working memory keep the set-up, which every action pays, cheap.
_RAW_DEFLATE_4K = -12


def pack(data: bytes) -> bytes:
    deflate = zlib.compressobj(3, zlib.DEFLATED, _RAW_DEFLATE_4K, 4, zdict=_DICTIONARY)
    if len(data) <= PIECE_BYTES:
        return deflate.compress(data) + deflate.flush()
    return b"".join([*map(deflate.compress, pieces(data)), deflate.flush()])


def unpack(packed: bytes) -> bytes:
    inflate = zlib.decompressobj(_RAW_DEFLATE_4K, zdict=_DICTIONARY)
    if len(packed) <= PIECE_BYTES:
        return inflate.decompress(packed) + inflate.flush()
    return b"".join([*map(inflate.decompress, pieces(packed)), inflate.flush()])


def new_write_id() -> bytes:
    """Names one write. Unlike a version, it cannot recur after a failover has lost writes."""
    return os.urandom(WRITE_ID_BYTES)


def pack_entry(write_id: bytes, entry: bytes) -> bytes:
    return write_id + pack(entry)


def unpack_entry(stored: bytes) -> bytes:
    return unpack(stored[WRITE_ID_BYTES:])


def binary(data: bytes) -> msgspec.Raw:
    """Bytes for a script. Redis's cmsgpack has no bin type, so they go as a str 32."""
    return msgspec.Raw(b"\xdb" + len(data).to_bytes(4) + data)

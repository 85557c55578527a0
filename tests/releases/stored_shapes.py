"""The shape of all that is stored or exported, as lines of text, with the format's number.

A line has a field's path, its type and its default, since a field at its default is not written.
Classes' names are in none, so they can change. `freeze` records the lines for a release.
"""

import hashlib

import msgspec
from msgspec import inspect

from theurgy.game_registry import rulebooks
from theurgy.migrations import FORMAT
from theurgy.store import formats, keys
from theurgy.store.backup import backup_file
from theurgy.store.create_keys import CreateKey
from theurgy.tables.commit.receipts import Receipt
from theurgy.tables.model.table_secrets import TableSecrets
from theurgy.tables.read.redaction import Envelope
from theurgy.tables.transfer import export_table
from theurgy.webhooks.progress import Progress


def lines_of(path, annotation):
    return sorted(set(_lines(path, inspect.type_info(annotation))))


def _lines(path, info, within=()):
    match info:
        case inspect.Metadata(type=inner):
            yield from _lines(path, inner, within)
        case inspect.UnionType(types=types):
            for each in types:
                yield from _lines(path, each, within)
        case inspect.StructType() | inspect.NamedTupleType() if info.cls not in within:
            yield from _record_lines(path, info, (*within, info.cls))
        case inspect.CollectionType(item_type=item):
            yield from _lines(f"{path}[]", item, within)
        case inspect.TupleType(item_types=items):
            for position, item in enumerate(items):
                yield from _lines(f"{path}[{position}]", item, within)
        case inspect.DictType(key_type=key, value_type=value):
            yield from _lines(f"{path}{{key}}", key, within)
            yield from _lines(f"{path}{{}}", value, within)
        case inspect.LiteralType(values=values):
            yield from (f"{path}: {value!r}" for value in values)
        case _:
            yield f"{path}: {type(info).__name__.removesuffix('Type')}"


def _record_lines(path, info, within):
    if tag := getattr(info, "tag", None):
        path += f"({info.tag_field}={tag})"
    yield f"{path}: Record"
    for position, field in enumerate(info.fields):
        is_array = getattr(info, "array_like", True)
        below = f"{path}[{position}]" if is_array else f"{path}.{field.encode_name}"
        if not field.required:
            factory = field.default_factory
            default = field.default if factory is msgspec.NODEFAULT else factory()
            yield f"{below} = {msgspec.json.encode(default).decode()}"
        yield from _lines(below, field.type, within)


def _key_names():
    table = keys.TableKeys("0" * 24)
    names = (*table.everything(keys.DAY), *table.shard_keys, keys.creation("00"), keys.CREATE_KEYS)
    return [f"key {name}" for name in (*names, keys.job("0" * 24, "job"), f"of {keys.SHARDS}")]


def stored_shapes():
    store = [
        *_key_names(),
        f"deflate dictionary {hashlib.sha256(formats._DICTIONARY).hexdigest()}",
        f"write id of {formats.WRITE_ID_BYTES} bytes",
        *lines_of("secrets", TableSecrets),
        *lines_of("receipt", Receipt),
        *lines_of("webhook progress", Progress),
        *lines_of("create key", CreateKey),
    ]
    export = [
        *lines_of("head", export_table.ExportHead),
        *lines_of("tail", export_table.ExportTail),
        *lines_of("envelope", Envelope),
    ]
    for game, rulebook in rulebooks().items():
        store += lines_of(f"{game} entry", rulebook.entries.type)
        store += lines_of(f"{game} snapshot", rulebook.snapshots.type)
        export += lines_of(f"{game} event", rulebook.any_event)
    return {
        "store": {"format": FORMAT, "lines": store},
        "export": {"format": FORMAT, "lines": export},
        "backup": {"format": FORMAT, "lines": lines_of("part", backup_file.Part)},
    }

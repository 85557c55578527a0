"""The generated files, by name."""

import re
from pathlib import Path

import yaml

from generator.events import event_types
from generator.formatting import Node, bracketed, snake
from generator.methods import GameMethods
from generator.typed_dicts import reachable, typed_dict

_HERE = Path(__file__).resolve()
GENERATED = _HERE.parents[1] / "theurgy_client" / "generated"

_HEADER = '"""Generated from openapi.yaml by `make openapi`. Do not edit."""'
_SEAT_SHAPES = ("Table", "Event", "ActionAnswer", "BatchItemInput", "Export")
_USED_BY_HANDWRITTEN_CODE = (
    "shapes.LegalActionList shapes.ProblemDetails shapes.Seated shapes.Starter shapes.TableSummary"
)


def read_spec() -> Node:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    spec: Node = yaml.load((_HERE.parents[3] / "openapi.yaml").read_bytes(), loader)
    return spec


def modules(spec: Node) -> dict[str, str]:
    slugs = [m[1] for path in spec["paths"] if (m := re.fullmatch(r"/v1/([^/]+)/tables", path))]
    games = {f"{snake(slug)}.py": _game_module(GameMethods(spec, slug)) for slug in slugs}
    schemas = spec["components"]["schemas"]
    names = reachable(schemas, " ".join([*games.values(), _USED_BY_HANDWRITTEN_CODE]))
    shapes = "\n\n\n".join("\n".join(typed_dict(name, schemas[name])) for name in names)
    imports = (
        "from collections.abc import Mapping, Sequence\n"
        "from typing import Literal, NotRequired, TypedDict"
    )
    return {
        "__init__.py": f"{_HEADER}\n",
        "shapes.py": f"{_HEADER}\n\n{imports}\n\n\n{shapes}\n",
        **games,
        **{f"{snake(slug)}_events.py": _events_module(slug, schemas) for slug in slugs},
    }


def _events_module(slug: str, schemas: Node) -> str:
    prefix = slug.title().replace("-", "")
    return "\n".join([_HEADER, "", *event_types(prefix, schemas[f"{prefix}Event"]), ""])


def _game_module(game: GameMethods) -> str:
    methods = "\n\n".join("\n".join(method) for method in game.seat_methods())
    shapes = [f"shapes.{game.prefix}{shape}" for shape in _SEAT_SHAPES]
    lines = [
        _HEADER,
        "",
        "from collections.abc import Mapping, Sequence",
        "from typing import Literal, TypeVar, Unpack",
        "",
        *(
            ["from theurgy_client.connection import quote_segment"]
            if "quote_segment(" in methods
            else []
        ),
        "from theurgy_client.generated import shapes",
        "from theurgy_client.seat import Extras, Seat",
        "from theurgy_client.tables import Tables",
        "",
        *bracketed("_Seat = Seat[", shapes, "]", 0),
        'S = TypeVar("S", bound=_Seat)',
        "",
        "",
        f"class {game.prefix}Tables(Tables[S]):",
        *game.create_method(),
        "",
        "",
        f"class {game.prefix}Methods(_Seat):",
        f'    game = "{game.slug}"',
        "",
        methods,
    ]
    return "\n".join(lines) + "\n"

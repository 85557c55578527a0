"""The client's public names, each with the facts that a caller can depend on.

A later release may add facts, but must keep every one. `tests.releases.freeze_names` runs this
file, with the words of a release's manual on standard input.
"""

import inspect
import json
import re
import sys
from contextlib import suppress
from importlib import import_module
from pkgutil import resolve_name
from typing import is_typeddict

import click

# The modules that the manual imports from. A name in one is public if the manual shows it.
MODULES = {
    "theurgy_client": None,
    "theurgy_client.bots": None,
    "theurgy_client.pytest_plugin": (
        "theurgy_client",
        "theurgy_relay",
        "theurgy_table",
        "theurgy_url",
    ),
    "theurgy_client.relay": ("FaultRelay",),
    "theurgy_client.verifier": ("verify",),
    "theurgy_client.webhooks": ("verify_webhook",),
}
# What the manual's calls give. Their members are public, and their names and constructors are not.
RESULTS = {
    "client.divine_right": "generated.divine_right:DivineRightTables",
    "client.enemy_gods": "generated.enemy_gods:EnemyGodsTables",
    "divine_right_seat": "games:DivineRightSeat",
    "enemy_gods_seat": "games:EnemyGodsSeat",
    "seat.live()": "live:LiveTable",
    "theurgy_table": "fresh_tables:FreshTables",
    "verify()": "verifier:Findings",
}
_CONSTRUCTED = ("Bots", "Choice", "Client", "FaultRelay", "LocalClient", "Retries")


def public_api(is_shown=lambda name: True):
    api = {}
    for path, names in MODULES.items():
        for name in filter(is_shown, names or import_module(path).__all__):
            value = getattr(import_module(path), name)
            api |= _describe(f"{path}.{name}", value, is_shown, name in _CONSTRUCTED)
    for name, path in RESULTS.items():
        # An earlier release lacks some. One that today's lacks is reported as gone.
        with suppress(ImportError, AttributeError):
            api |= _describe(name, resolve_name(f"theurgy_client.{path}"), is_shown, False)
    shapes = import_module("theurgy_client.generated.shapes")
    # Their fields are the spec's, which tests/releases holds.
    api[shapes.__name__] = [n for n, v in vars(shapes).items() if is_typeddict(v) and is_shown(n)]
    for name, command in import_module("theurgy_client.cli.main").theurgy_client.commands.items():
        api[f"theurgy-client {name}"] = list(_command_line(command))
    return api


def _describe(name, value, is_shown, is_constructed):
    if not inspect.isclass(value):
        return {name: list(_signature(value)) if inspect.isfunction(value) else []}
    bases = [base for base in value.__mro__ if base.__module__.startswith("theurgy_client")]
    special = {"__call__", "__enter__", "__exit__", *(["__init__"] if is_constructed else [])}
    public = {
        each
        for base in bases
        for each in _members(base)
        # The manual says that every action and query has a generated method.
        if each in special
        or (each[0] != "_" and (is_shown(each) or "generated" in base.__module__))
    }
    parents = [f"is a {base.__name__}" for base in bases[1:] if issubclass(base, Exception)]
    methods = {each: getattr(value, each, None) for each in sorted(public)}
    signatures = {
        f"{name}.{each}": list(_signature(method))
        for each, method in methods.items()
        if inspect.isroutine(method)
    }
    return {name: [*parents, *methods], **signatures}


def _members(cls):
    assigned = re.findall(r"self\.(\w+)(?::.*)? = ", inspect.getsource(cls))
    return (*vars(cls), *inspect.get_annotations(cls), *assigned)


def _signature(function):
    required = []
    for position, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield "*" if each.kind is each.VAR_POSITIONAL else "**"
        elif each.name != "self":
            place = "" if each.kind is each.KEYWORD_ONLY else f"{position}: "
            if each.default is each.empty:
                required.append(each.name)
            yield place + str(each.replace(annotation=each.empty))
    yield f"requires ({', '.join(required)})"


def _command_line(command):
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    yield from (f"{position}: {each.name}" for position, each in enumerate(arguments))
    for option in command.params:
        if option not in arguments:
            yield from option.opts
            yield from [f"${option.envvar}"] if option.envvar else []


if __name__ == "__main__":
    frozen = public_api(set(json.load(sys.stdin)).__contains__)
    lines = (f"{json.dumps(name)}: {json.dumps(facts)}" for name, facts in frozen.items())
    print("{\n" + ",\n".join(lines) + "\n}")

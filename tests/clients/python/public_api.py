"""The client's public names, each with the facts that a caller can depend on.

A later release may add facts, but must keep every one. To record a release, run this file with that
release's clients/python on PYTHONPATH.
"""

import inspect
import json
import re
from importlib import import_module
from typing import is_typeddict

import click

# What the manual names, and the types that those take or return. Each module's `__all__` is added.
DOCUMENTED = {
    "theurgy_client": "",
    "theurgy_client.bots": "",
    "theurgy_client.bots.agendas": "AGENDAS AWAITED Agenda Stage divine_right enemy_gods",
    "theurgy_client.client": "Client DEFAULT_URL GAMES",
    "theurgy_client.demo": "main",
    "theurgy_client.fresh_tables": "Choices FreshTables",
    "theurgy_client.generated.divine_right": "DivineRightTables",
    "theurgy_client.generated.enemy_gods": "EnemyGodsTables",
    "theurgy_client.pytest_plugin": "theurgy_client theurgy_table theurgy_url",
    "theurgy_client.seat": "AnySeat Credentials EventPage Extras Seat Sending",
    "theurgy_client.tables": "Tables",
    "theurgy_client.verifier": "",
    "theurgy_client.webhooks": "Delivered verify_webhook",
}
_SPECIAL_METHODS = ("__init__", "__call__", "__enter__", "__exit__")


def public_api():
    api = {}
    for path, names in DOCUMENTED.items():
        module = import_module(path)
        for name in (*getattr(module, "__all__", ()), *names.split()):
            api |= _describe(f"{path}.{name}", getattr(module, name))
    shapes = import_module("theurgy_client.generated.shapes")
    # Their fields are the spec's, which tests/releases holds.
    api[shapes.__name__] = [name for name, value in vars(shapes).items() if is_typeddict(value)]
    for name, command in import_module("theurgy_client.cli.main").theurgy_client.commands.items():
        api[f"theurgy-client {name}"] = list(_command_line(command))
    return api


def _describe(name, value):
    if is_typeddict(value):
        return {name: sorted(value.__annotations__)}
    if not inspect.isclass(value):
        return {name: list(_signature(value)) if inspect.isfunction(value) else []}
    bases = [base for base in value.__mro__ if base.__module__.startswith("theurgy_client")]
    members = {each for base in bases for each in _members(base)}
    public = sorted(each for each in members if each[0] != "_" or each in _SPECIAL_METHODS)
    parents = [f"is a {base.__name__}" for base in bases[1:] if issubclass(base, Exception)]
    methods = {each: getattr(value, each, None) for each in public}
    signatures = {
        f"{name}.{each}": list(_signature(method))
        for each, method in methods.items()
        if inspect.isroutine(method)
    }
    return {name: [*parents, *public], **signatures}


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
    lines = (f"{json.dumps(name)}: {json.dumps(facts)}" for name, facts in public_api().items())
    print("{\n" + ",\n".join(lines) + "\n}")

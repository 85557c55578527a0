"""The spec lists the codes that the source raises, each under its status, and no others."""

import ast
import inspect

from tests.support.processes import ROOT
from tests.support.spec import listed_codes
from theurgy.api.responses import _STATUSES
from theurgy.core import problems
from theurgy.tables.read.stream_limits import ProcessFull

PROBLEMS = {
    name: each
    for name, each in vars(problems).items()
    if isinstance(each, type) and issubclass(each, problems.Problem)
}
# These get their status where they are raised, or their code from Werkzeug's status.
WITHOUT_A_CLASS = {
    *[("internal_error", 500), ("malformed_request", 400)],
    *[("not_found", 404), ("method_not_allowed", 405)],
}


def status_of(problem):
    return next((_STATUSES[each] for each in problem.__mro__ if each in _STATUSES), None)


def codes_in(source):
    """Each code with its status. One that is not written out where it is raised has its source."""
    for node in ast.walk(ast.parse(source)):
        name = isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2]
        if (problem := PROBLEMS.get(name)) and (status := status_of(problem)):
            named = {each.arg: each.value for each in node.keywords}
            given = dict(zip(inspect.signature(problem).parameters, node.args, strict=False))
            if code := (given | named).get("code"):
                yield code.value if isinstance(code, ast.Constant) else ast.unparse(code), status


def test_the_scan_finds_a_code_however_it_is_given():
    source = 'Refusal("X-1", "a", ""); problems.NotFound("b", ""); BadField("f", "", code=c)'
    assert list(codes_in(source)) == [("a", 409), ("b", 404), ("c", 422)]


def test_every_code_is_listed_and_every_listed_code_is_raised():
    built_in = [
        problems.NotYours(None, ""),
        problems.BadField("", ""),
        problems.UnknownId("", "", ""),
        problems.RepeatedId("", ""),
        problems.OverLimit("", 0, ""),
        ProcessFull(),
    ]
    raised = WITHOUT_A_CLASS | {(each.code, status_of(type(each))) for each in built_in}
    for path in (ROOT / "service/theurgy").rglob("*.py"):
        if "problems" in (source := path.read_text()):
            raised.update(codes_in(source))

    assert raised - listed_codes() == set(), "Add a line to core/error_codes.py, or the game's."
    assert listed_codes() - raised == set(), "Nothing raises these."

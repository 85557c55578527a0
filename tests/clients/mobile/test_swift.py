"""What can be known of the generated Swift without a compiler: its grammar, and its names."""

import graphlib
from collections import Counter
from functools import cache

import pytest
import tree_sitter
import tree_sitter_swift

from tests.clients.mobile.toolchains import generated
from tests.support.spec import spec

pytestmark = pytest.mark.generators

SWIFT = tree_sitter.Language(tree_sitter_swift.language())
SCALARS = {"Bool", "Date", "Double", "Int", "Int64", "String"}
# Those of Swift, Foundation and SwiftUI that a game might well use for a thing of its own.
TAKEN = SCALARS | {
    *("Array", "Character", "Clock", "Collection", "Dictionary", "Duration", "Error", "Mirror"),
    *("Optional", "Protocol", "Range", "Result", "Self", "Sequence", "Set", "Task", "Type"),
    *("Bundle", "Calendar", "Data", "Locale", "Notification", "Operation", "Process", "Progress"),
    *("Stream", "Thread", "Timer", "Unit", "URL", "UUID"),
    *("Action", "Group", "Label", "Link", "List", "Scene", "State", "Table", "Text", "View"),
    "Window",
}


def parsed(folder):
    files = sorted((generated("swift") / "Sources" / "TheurgyClient" / folder).glob("*.swift"))
    assert files
    parser = tree_sitter.Parser(SWIFT)
    return {file.stem: parser.parse(file.read_bytes()).root_node for file in files}


@cache
def compiled(pattern):
    return tree_sitter.Query(SWIFT, pattern)


def found(node, pattern):
    """The text of each `@it` in a tree-sitter query."""
    captures = tree_sitter.QueryCursor(compiled(pattern)).captures(node)
    return [each.text.decode() for each in captures.get("it", [])]


def declared_types(node):
    kinds = "class_declaration", "protocol_declaration", "typealias_declaration"
    return found(node, " ".join(f"({kind} name: (type_identifier) @it)" for kind in kinds))


@pytest.fixture(scope="module")
def models():
    return parsed("Models")


def test_every_model_and_operation_parses(models):
    assert [name for name, file in (models | parsed("APIs")).items() if file.has_error] == []


def test_every_schema_and_operation_keeps_its_name(models):
    assert set(models) == set(spec()["components"]["schemas"])
    query = "(function_declaration name: (simple_identifier) @it)"
    functions = Counter(name for file in parsed("APIs").values() for name in found(file, query))
    operations = [each for path in spec()["paths"].values() for each in path.values()]
    assert {functions[each["operationId"]] for each in operations} == {1}


def test_no_model_hides_another_type(models):
    support = {name for file in parsed("Infrastructure").values() for name in declared_types(file)}
    assert "Response" in support
    assert set(models) & (TAKEN | support) == set()


def test_no_model_declares_a_name_twice(models):
    members = "(class_body (property_declaration name: (pattern) @it))"
    for name, file in models.items():
        names = found(file, members) + declared_types(file)
        assert len(names) > 2
        assert [each for each, count in Counter(names).items() if count > 1] == [], name


def test_every_field_has_a_known_type_and_no_struct_holds_itself(models):
    holds = {}
    for name, file in models.items():
        types = found(file, "(class_body (property_declaration (type_annotation) @it))")
        # A patch's value is any JSON, for which the generator has a type of its own.
        any_json = ["JSONValue"] if name == "PatchOperation" else []
        known = {*SCALARS, *models, *declared_types(file), *any_json}
        named = {word.strip(" []?") for each in types for word in each.split(":")[1:]}
        assert named <= known, name
        holds[name] = {each.strip(": ?") for each in types} & set(models)
    # An array may hold its own struct, but a plain or optional field may not.
    graphlib.TopologicalSorter(holds).prepare()

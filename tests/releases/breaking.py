"""Finds the changes to an OpenAPI document that would break a program written against it."""

_FLOORS = ("minimum", "minLength", "minItems")
_CEILINGS = ("maximum", "maxLength", "maxItems")


def breaking_changes(old, new):
    return list(dict.fromkeys(_Comparison(old, new).operations()))


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new, self.compared = old, new, set()

    def operations(self):
        for path, item in self.old["paths"].items():
            for method, before in item.items():
                after = self.new["paths"].get(path, {}).get(method)
                if after is None:
                    yield f"{method} {path} is gone"
                else:
                    yield from self.operation(f"{method} {path}", before, after)

    def operation(self, where, before, after):
        # Generated clients take their method and class names from these.
        for name in ("operationId", "tags"):
            if before[name] != after[name]:
                yield f"{where} has another {name}"
        if any(each not in (after["security"] or [{}]) for each in before["security"] or [{}]):
            yield f"{where} has another security"
        was, now = _parameters(self.old, before), _parameters(self.new, after)
        yield from self.schema(where, was, now, request=True)
        if after.get("requestBody") and not before.get("requestBody"):
            yield f"{where} now needs a body"
        yield from self.content(
            where, before.get("requestBody", {}), after.get("requestBody", {}), request=True
        )
        for status, response in before["responses"].items():
            if status not in after["responses"]:
                yield f"{where} no longer answers {status}"
            else:
                was, now = (
                    _resolved(self.old, response),
                    _resolved(self.new, after["responses"][status]),
                )
                yield from self.content(where, was, now, request=False)

    def content(self, where, before, after, request):
        for media_type, was in before.get("content", {}).items():
            if now := after.get("content", {}).get(media_type):
                yield from self.schema(where, was["schema"], now["schema"], request)
            else:
                yield f"{where} lost {media_type}"

    def schema(self, where, before, after, request):
        for name in ("$ref", "type", "format", "pattern", "default"):
            if before.get(name) != after.get(name):
                yield f"{where} has another {name}"
                return
        if reference := before.get("$ref"):
            # An export is only sent back, and a test of its own imports each release's.
            request = request and not reference.endswith("Export")
            if (reference, request) not in self.compared:
                self.compared.add((reference, request))
                was, now = _resolved(self.old, before), _resolved(self.new, after)
                yield from self.schema(reference.rpartition("/")[2], was, now, request)
            return
        if "items" in before:
            yield from self.schema(f"{where}[]", before["items"], after["items"], request)
        for name, was in before.get("properties", {}).items():
            if name in after["properties"]:
                yield from self.schema(f"{where}.{name}", was, after["properties"][name], request)
            else:
                yield f"{where}.{name} is gone"
        was, now = set(before.get("required", ())), set(after.get("required", ()))
        for name in now - was if request else (was - now) & set(after.get("properties", ())):
            yield f"{where}.{name} is {'now' if request else 'no longer'} required"
        if request and _is_narrower(before, after):
            yield f"{where} accepts less"


def _is_narrower(before, after):
    infinity = float("inf")
    return (
        any(after.get(name, -infinity) > before.get(name, -infinity) for name in _FLOORS)
        or any(after.get(name, infinity) < before.get(name, infinity) for name in _CEILINGS)
        or ("enum" in after and not set(before.get("enum", [None])) <= set(after["enum"]))
    )


def _parameters(document, operation):
    """As the schema of one object."""
    parameters = [_resolved(document, each) for each in operation.get("parameters", ())]
    return {
        "properties": {each["name"]: each["schema"] for each in parameters},
        "required": [each["name"] for each in parameters if each.get("required")],
    }


def _resolved(document, node):
    if "$ref" not in node:
        return node
    _, _, section, name = node["$ref"].split("/")
    return document["components"][section][name]

"""Prints an entry of `legal_actions` as the service words it, beside the names to type."""

from collections.abc import Iterable

from theurgy_client.generated.shapes import ActionInput, LegalAction
from theurgy_client.terminal import print_line, styled


def show_form(entry: LegalAction) -> None:
    print_line(styled(entry["action"], "bold cyan"), f"  {entry['label']}")
    if "help" in entry:
        print_line(f"  {entry['help']}")
    for term in entry.get("terms", ()):
        print_line("  ", styled(term["text"], "yellow"))
    _show_inputs(entry["inputs"], "  ")


def _show_inputs(inputs: Iterable[ActionInput], margin: str) -> None:
    for each in sorted(inputs, key=lambda each: bool(each.get("rare"))):
        name, inner = styled(each["name"], "cyan"), margin + "    "
        if each.get("pinned") or each.get("fixed"):
            (choice,) = each.get("choices", [None])[:1]
            value = each.get("initial") or (choice["value"] if choice else "")
            print_line(margin, name, f"={value}  {choice['label'] if choice else each['label']}")
            continue
        print_line(margin, name, f"  {each['label']} ({', '.join(_facts(each))})")
        if "help" in each:
            print_line(inner, each["help"])
        if "initial" in each:
            print_line(inner, f"Starts as: {each['initial']}")
        if "blank" in each:
            print_line(inner, f"If left out: {each['blank']}")
        if each.get("reload"):
            print_line(inner, "Give it as --subject, to see the present values.")
        for choice in each.get("choices", ()):
            note = f": {choice['help']}" if "help" in choice else ""
            print_line(inner, styled(choice["value"], "cyan"), f"  {choice['label']}{note}")
        _show_inputs(each.get("fields", ()), inner)


def _facts(each: ActionInput) -> list[str]:
    kind = f"{each['min']} to {each['max']}" if "min" in each and "max" in each else each["kind"]
    flags = {"a list": each["many"], "required": each["required"], "rare": each.get("rare")}
    return [kind, *(words for words, is_so in flags.items() if is_so)]

"""Records the clients' names that a release's manual shows, beside the clients' tests.

    .venv/bin/python -m tests.releases.freeze_names NAME CHECKOUT

CHECKOUT is that release's source. A name that its manual does not show is free to change.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

from tests.support.processes import ROOT, clean_environment

CLIENTS = ROOT / "tests/clients"
_CONSTRUCTED = ("Theurgy", "Outbox")


def shown_in(checkout):
    """The words in the manual's code, whether in a block or in a line."""
    pages = [*checkout.glob("docs/**/*.md"), *checkout.glob("clients/*/README.md")]
    text = "\n".join(page.read_text() for page in pages if page.name != "architecture.md")
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", text, re.S))
    # A name such as `cut-answer` is also that of a method.
    return set(re.findall(r"\w+", f"{code} {code.replace('-', '_')}"))


def typescript_facts(checkout):
    script, entry = CLIENTS / "typescript/public_api.cjs", "clients/typescript/src/index.ts"
    printed = subprocess.check_output(["node", script, checkout / entry], text=True)
    return list(dict.fromkeys(printed.splitlines()))


def _is_shown(fact, shown):
    # The manual shows the methods of what a call returns, often without naming its class.
    names = re.findall(r"[A-Za-z]\w*", re.sub(r"^\w+\.", "", fact))
    is_called = not fact.startswith("new ") or fact.split()[1].partition("(")[0] in _CONSTRUCTED
    return is_called and set(names) <= {*shown, "new", "extends"}


def freeze_names(release, checkout):
    shown = shown_in(checkout)
    facts = [fact for fact in typescript_facts(checkout) if _is_shown(fact, shown)]
    (CLIENTS / f"typescript/public_api_{release}.txt").write_text("\n".join(facts) + "\n")
    with (CLIENTS / f"python/public_api_{release}.json").open("w") as file:
        subprocess.run(
            [sys.executable, "-P", CLIENTS / "python/public_api.py"],
            input=json.dumps(sorted(shown)).encode(),
            env=clean_environment(PYTHONPATH=checkout / "clients/python"),
            stdout=file,
            check=True,
        )


if __name__ == "__main__":
    freeze_names(sys.argv[1], Path(sys.argv[2]).resolve())

"""The copy of the service that a run starts, in which one safeguard may be taken out."""

import compileall
import shutil
from pathlib import Path

import theurgy

MUTATIONS = {
    "version-check": ("local accepted = is_current\n", "local accepted = is_current or write\n"),
    "idempotency-check": (
        "  accepted = accepted and stored_receipts[i] == ''\n",
        "  stored_receipts[i] = ''\n",
    ),
}
"""What is replaced in store/lua/commit.lua."""

REPLICA_WAIT = "replica-wait"
"""It is taken out by a setting: THEURGY_WAIT_REPLICAS=0."""

SAFEGUARDS = (*MUTATIONS, REPLICA_WAIT)


def copy_service(folder: Path, without: str | None) -> Path:
    """Gives the folder to put on PYTHONPATH."""
    copy = shutil.copytree(Path(theurgy.__file__).parent, folder / "service" / "theurgy")
    if without in MUTATIONS:
        script, (original, mutated) = copy / "store" / "lua" / "commit.lua", MUTATIONS[without]
        if script.read_text().count(original) != 1:
            raise LookupError(f"commit.lua has changed: bring the mutation {without} up to date.")
        script.write_text(script.read_text().replace(original, mutated))
    # With PYTHONDONTWRITEBYTECODE set, each restart would compile it again.
    compileall.compile_dir(copy, quiet=1)
    return copy.parent

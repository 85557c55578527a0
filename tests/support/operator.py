"""The operator's commands, run in this process to save starting Python for each."""

import logging
import os
from unittest import mock

from click.testing import CliRunner

from tests.support.processes import clean_environment
from theurgy.cli.main import theurgy
from theurgy.core.settings import CannotStart


def operate(stack, *words, status=0):
    """What the command says, against this stack's Redis. It must exit with `status`."""
    with (
        mock.patch.dict(os.environ, clean_environment(REDIS_URL=stack.redis.url), clear=True),
        mock.patch.object(logging.root, "handlers", []),
        mock.patch("logging.captureWarnings"),
    ):
        try:
            result = CliRunner().invoke(theurgy, list(map(str, words)), catch_exceptions=False)
            said, code = result.output, result.exit_code
        except CannotStart as reason:
            said, code = str(reason), 1
    assert code == status, said
    return said


def traces(stack, table_id):
    """The keys that are a table's, or that list it."""
    with stack.redis.client() as redis:
        lists = (key for kind in ("outbox", "owed", "tables") for key in redis.keys(f"*}}:{kind}"))
        found = [key for key in lists if table_id.encode() in b" ".join(redis.zrange(key, 0, -1))]
        return [key.decode() for key in (*redis.keys(f"theurgy:*{table_id}*"), *found)]

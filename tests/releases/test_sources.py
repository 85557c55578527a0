"""Old data is upgraded in one place, so no other source has a reason to name a release."""

import re

from tests.releases.freeze import RELEASES
from tests.support.processes import ROOT

SOURCES = ("service/theurgy", "clients/python/theurgy_client", "clients/*/src")
SUFFIXES = (".py", ".lua", ".ts", ".tsx", ".css")


def names_a_release(line):
    spellings = [re.escape(each) for each in RELEASES]
    spellings += [rf"[a-z]_?{each.replace('.', '_?')}" for each in RELEASES]
    found = re.search(rf"(?<![\d.])({'|'.join(spellings)})(?!\.?\d)", line)
    return bool(found) and not line.startswith("__version__")


def test_no_source_outside_migrations_names_a_release():
    files = [
        file
        for source in SOURCES
        for file in ROOT.glob(f"{source}/**/*")
        if file.suffix in SUFFIXES
        and not {"migrations", "migrations.ts"} & set(file.relative_to(ROOT).parts)
        and file.name != "openapi.ts"
        and not file.is_relative_to(ROOT / "service/theurgy/api/web")
    ]
    lines = [
        (file, line) for file in files for line in file.read_text().splitlines() if "0" in line
    ]

    assert len(files) > 300
    assert [(file.name, line) for file, line in lines if names_a_release(line)] == []


def test_a_release_is_found_in_a_comment_or_a_name_and_not_in_an_address():
    assert names_a_release("# As in release 0.1.0.")
    assert names_a_release("markOf010(table)")
    assert not names_a_release('ip_network("192.0.2.0/24")')

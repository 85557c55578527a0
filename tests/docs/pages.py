"""The project's Markdown pages, and the code blocks in them."""

import re
import subprocess
from textwrap import dedent

from tests.support.processes import ROOT

FILES = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True).split("\0")[:-1]
PAGES = [name for name in FILES if name.endswith(".md") and not name.startswith("tests/")]
ADDRESS = "http://127.0.0.1:8000"
"""Where the examples expect the service."""

FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.M | re.S)


def read(page):
    return (ROOT / page).read_text("utf-8")


def blocks(page, *languages):
    return [dedent(code) for language, code in FENCED.findall(read(page)) if language in languages]

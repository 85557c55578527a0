import re

from tests.support.processes import ROOT

STORIES = {"kotlin": "Story.kt", "dart": "story.dart"}


def test_the_manuals_examples_are_lines_of_the_stories_that_are_played():
    manual = (ROOT / "docs/mobile.md").read_text()
    examples = re.findall(r"^```(\w+)\n(.*?)^```", manual, re.MULTILINE | re.DOTALL)
    assert {language for language, _ in examples} == set(STORIES)
    for language, example in examples:
        assert example in (ROOT / "clients/mobile" / STORIES[language]).read_text()

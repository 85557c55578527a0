import re

from tests.support.processes import ROOT

SAMPLES = {"kotlin": ["Story.kt"], "dart": ["story.dart", "play_by_post.dart"]}


def test_the_manuals_examples_are_lines_of_the_samples_that_are_played():
    manual = (ROOT / "docs/integrating/mobile.md").read_text()
    examples = re.findall(r"^```(\w+)\n(.*?)^```", manual, re.MULTILINE | re.DOTALL)
    assert {language for language, _ in examples} == set(SAMPLES)
    for language, example in examples:
        sources = [(ROOT / "clients/mobile" / name).read_text() for name in SAMPLES[language]]
        assert any(example in source for source in sources), example

import json

import pytest
from click.testing import CliRunner

from theurgy_client import Client, LocalClient, Retries
from theurgy_client.cli.main import theurgy_client as command

QUICK = Retries(first_wait=0.001, longest_wait=0.01)


@pytest.fixture(scope="session")
def theurgy_url(service):
    """The plugin's own fixtures then use the service that all tests share."""
    return service.apis[0].url


@pytest.fixture
def relayed_client(theurgy_relay):
    """A client whose connections a test can cut."""
    with Client(theurgy_relay.url, retries=QUICK) as client:
        yield client


class Terminal:
    def __init__(self, url, home):
        self.runner = CliRunner(
            env={
                "THEURGY_URL": url,
                "THEURGY_CLIENT_HOME": str(home),
                "THEURGY_SEAT": None,
                "THEURGY_API_KEY": None,
                "FORCE_COLOR": None,
            }
        )

    def run(self, *words, code=0, **options):
        result = self.runner.invoke(
            command, list(map(str, words)), catch_exceptions=False, **options
        )
        assert result.exit_code == code, result.output
        return result

    def json(self, *words, **options):
        return json.loads(self.run(*words, "--json", **options).stdout)

    def fails(self, *words, **options):
        """The one line that it fails with."""
        (sentence,) = self.run(*words, code=1, **options).stderr.splitlines()
        return sentence


@pytest.fixture
def terminal(theurgy_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Terminal(theurgy_url, tmp_path / "home")


@pytest.fixture(scope="session")
def local():
    with LocalClient() as client:
        yield client

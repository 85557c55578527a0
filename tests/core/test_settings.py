import re
from dataclasses import replace
from ipaddress import ip_network

import pytest

from tests.support.processes import ROOT
from theurgy.core.settings import NAMES, CannotStart, Settings, from_environment, misspelt


def test_the_manual_lists_every_setting_once_with_its_default():
    rows = re.findall(
        r"^\| `(\w+)` \| (?:`(.*?)`|none) \|",
        (ROOT / "docs/operating/settings.md").read_text(),
        re.M,
    )

    assert sorted(name for name, _ in rows) == sorted(NAMES)
    assert from_environment(dict(rows)) == Settings()


def test_values_as_people_type_them():
    environment = {
        "THEURGY_RATE_LIMIT": " 0 ",
        "THEURGY_OPEN_CREATION": "True",
        "THEURGY_TRUSTED_PROXIES": "10.0.0.1/8, ::1",
        "THEURGY_API_KEY": "",
    }
    proxies = (ip_network("10.0.0.0/8"), ip_network("::1"))

    assert from_environment(environment) == replace(
        Settings(), rate_limit=0, open_creation=True, trusted_proxies=proxies
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("THEURGY_MAX_SEATS", "0"),
        ("THEURGY_RATE_LIMIT", "-1"),
        ("THEURGY_RATE_LIMIT", "_"),
        ("THEURGY_RATE_LIMIT", "1__0"),
        ("THEURGY_OPEN_CREATION", "maybe"),
        ("THEURGY_TRUSTED_PROXIES", "proxy"),
        ("THEURGY_LOG_LEVEL", "loud"),
        ("THEURGY_API_KEY", "my secret"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis+sentinel://:secret@one,two"),
        ("REDIS_URL", "redis+sentinel://:secret@one:port,two/mymaster"),
        ("THEURGY_QUEUE_URL", "redis+sentinel://one,two/mymaster/first"),
        ("THEURGY_REDIS_POOL_SIZE", "1"),
        ("REDIS_URL", "redis://:secret@host:port"),
    ],
)
def test_a_bad_value_is_named_and_not_echoed(name, value):
    with pytest.raises(CannotStart, match=rf"^{name} must be (a|1|debug)") as refused:
        from_environment({name: value})
    assert "secret" not in str(refused.value)


def test_a_misspelt_name_draws_a_warning():
    assert misspelt({"THEURGY_RATELIMIT": "0", "THEURGY_RATE_BURST": "1", "THEURGY_URL": "x"}) == [
        "THEURGY_RATELIMIT is not a setting, and is ignored. Did you mean THEURGY_RATE_LIMIT?"
    ]

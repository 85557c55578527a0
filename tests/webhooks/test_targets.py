"""The address check alone. Nothing here opens a connection or looks up a name."""

from ipaddress import ip_address, ip_network

import pytest

from theurgy.core.problems import BadField
from theurgy.webhooks.manage import default_format
from theurgy.webhooks.targets import Target, is_allowed, is_refused_without_lookup, target_of

NOT_PUBLIC = {
    "this machine": "0.0.0.0 0.1.2.3 127.0.0.1 127.255.0.9 :: ::1",
    "private": "10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 fc00::1 fd12:3456::1 fec0::1",
    "link-local": "169.254.0.1 169.254.255.254 fe80::1",
    "shared by a carrier": "100.64.0.1 100.127.255.255",
    "multicast or broadcast": "224.0.0.1 239.1.1.1 255.255.255.255 ff02::1 ff0e::1",
    "reserved": "192.0.0.200 192.88.99.1 198.18.0.1 240.0.0.1 100::1 5f00::1",
    "for documentation": "192.0.2.1 198.51.100.1 203.0.113.1 2001:db8::1 3fff::1",
    "IPv4-mapped": "::ffff:127.0.0.1 ::ffff:10.0.0.1 ::ffff:169.254.0.1 ::ffff:100.64.0.1",
    "IPv4-compatible or translated": "::127.0.0.1 ::10.0.0.1 ::ffff:0:10.0.0.1",
    "NAT64": "64:ff9b::127.0.0.1 64:ff9b::10.0.0.1 64:ff9b::169.254.0.1 64:ff9b:1::1",
    "6to4 or Teredo": "2002:7f00:1:: 2002:a00:1::1 2001:0:a00:1::1",
}


@pytest.mark.parametrize("kind", NOT_PUBLIC)
def test_an_address_that_is_not_public_is_refused(kind):
    assert [each for each in NOT_PUBLIC[kind].split() if is_allowed(ip_address(each), ())] == []


@pytest.mark.parametrize(
    "address",
    ["11.0.0.1", "172.32.0.1", "100.128.0.1", "2600::1", "::ffff:11.0.0.1", "64:ff9b::11.0.0.1"],
)
def test_a_public_address_is_allowed(address):
    assert is_allowed(ip_address(address), ())


def test_the_operator_allows_the_networks_named_and_no_others():
    networks = (ip_network("10.1.0.0/16"), ip_network("fd00::/64"))
    addresses = "10.1.2.3 ::ffff:10.1.2.3 fd00::7 10.2.0.1 127.0.0.1 fd01::7 64:ff9b::10.1.2.3"

    allowed = [each for each in addresses.split() if is_allowed(ip_address(each), networks)]

    assert allowed == ["10.1.2.3", "::ffff:10.1.2.3", "fd00::7"]


@pytest.mark.parametrize(
    "host", ["LocalHost.", "127.1", "2130706433", "0x7f000001", "0177.0.0.1", "[::ffff:7f00:1]"]
)
def test_other_spellings_of_loopback_are_seen_through(host):
    target = target_of(f"http://{host}/")
    assert is_refused_without_lookup(target.host, ())
    assert not is_refused_without_lookup(target.host, (ip_network("127.0.0.1"),))


def test_a_url_is_read_as_people_write_it():
    assert target_of("HTTPS://ada:p%40ss@Bücher.invalid/tür%20?a=é#top") == Target(
        True, "xn--bcher-kva.invalid", 443, "/t%C3%BCr%20", "a=%C3%A9", "ada:p@ss"
    )
    assert target_of("http://[::1]:81") == Target(False, "::1", 81, "/", "", None)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("a.invalid/hook", "start with https"),
        ("ftp://a.invalid/", "start with https"),
        ("https:///hook", "host or port"),
        ("https://a.invalid:99999/", "host or port"),
        ("https://a.invalid:0/", "host or port"),
        ("https://a..invalid/", "host or port"),
        ("https://a\\b.invalid/", "host or port"),
        ("https://[::1/", "host or port"),
        ("https://[fe80::1%25eth0]/", "host or port"),
        ("https://a.invalid/x\r\nHost: b", "line breaks"),
    ],
)
def test_a_bad_url_is_refused_with_its_cause(url, cause):
    with pytest.raises(BadField, match=cause):
        target_of(url)


def test_a_url_of_discords_gets_its_format():
    hosts = ["discord.com", "ptb.discord.com", "discordapp.com", "discord.com.invalid"]
    formats = [default_format(target_of(f"https://{host}/api/webhooks/1/a")) for host in hosts]
    assert formats == ["discord", "discord", "discord", "standard"]

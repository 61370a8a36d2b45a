"""Forbidden addresses are judged as values. The only thing dialled is the test's own server."""

import asyncio
import os
import ssl
import subprocess
import sys

import pytest
import trustme
from yarl import URL

from byline.errors import FetchError
from byline.web.addresses import AddressPolicy
from byline.web.exchange import Refused, Unreachable
from byline.web.wire import Wire
from tests.fakes.web import LOOPBACK, Site, article

PUBLIC = "93.184.216.34"


def named(url, host):
    return url.replace("127.0.0.1", host)


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1",
        "10.1.2.3",
        "172.16.0.1",
        "192.168.1.1",
        "169.254.169.254",
        "100.100.100.200",
        "0.0.0.0",
        "224.0.0.1",
        "168.63.129.16",
        "192.0.0.192",
        "255.255.255.255",
        "::",
        "::1",
        "fe80::1",
        "fec0::1",
        "fd00:ec2::254",
        "ff02::1",
        "::ffff:10.0.0.1",
        "::10.0.0.1",
        "64:ff9b::a00:1",
        "2002:a00:1::",
    ],
)
def test_one_address_that_is_not_public_refuses_the_host(address):
    with pytest.raises(Refused, match=r"not a public address.*allow_hosts"):
        AddressPolicy([]).check("https", "news.example", 443, [PUBLIC, address])


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:220:1::1", "64:ff9b::5db8:d822"])
def test_a_public_host_is_for_https_on_443_only(address):
    policy = AddressPolicy(["10.0.0.0/8"])
    policy.check("https", "news.example", 443, [address])
    with pytest.raises(Refused, match="plain http"):
        policy.check("http", "news.example", 80, [address])
    with pytest.raises(Refused, match="port 8443"):
        policy.check("https", "news.example", 8443, [address])


def test_allow_hosts_lifts_the_rules_for_exactly_what_it_names():
    policy = AddressPolicy(["NAS.example", "10.1.0.0/16"])
    policy.check("http", "nas.example", 8080, ["192.168.0.9"])
    policy.check("http", "wiki.example", 8080, ["10.1.2.3"])
    for host, addresses in [("x.nas.example", ["192.168.0.9"]), ("a", ["10.1.2.3", "10.2.0.1"])]:
        with pytest.raises(Refused):
            policy.check("https", host, 443, addresses)


@pytest.mark.parametrize("host", ["127.0.0.1", "inner.test", "2130706433", "127.1"])
def test_loopback_is_refused_by_default_however_it_is_spelled(site, open_fetcher, host):
    with pytest.raises(Refused):
        open_fetcher(allow_hosts=()).get(named(site.put("/", "secret"), host))
    assert site.visits == []


@pytest.mark.parametrize("path", ["/page", "/robots.txt"])
def test_every_redirect_is_checked_again(site, open_fetcher, path):
    site.put(path, status=302, Location=named(site.put("/secret", "secret"), "inner.test"))
    with pytest.raises(FetchError, match="not a public address"):
        open_fetcher(allow_hosts=("outer.test",)).get(named(site.origin, "outer.test") + "/page")
    assert "/secret" not in site.asked()


def test_the_address_that_was_checked_is_the_one_dialled(site, open_fetcher):
    answers = [["127.0.0.1"]]
    fetcher = open_fetcher(lookup=lambda host: answers.pop() if answers else [])
    for path in ("/one", "/two"):
        assert fetcher.get(named(site.put(path, "hello"), "shifty.test")).body == b"hello"


def test_a_name_that_cannot_be_looked_up_is_unreachable(open_fetcher):
    def lookup(host):
        raise OSError("Temporary failure in name resolution")

    with pytest.raises(Unreachable, match=r"news\.test could not be looked up"):
        open_fetcher(lookup=lookup).get("https://news.test/feed")


@pytest.mark.parametrize("link", ["file:///notes.txt", "ftp://a.test/", "http://me:pw@a.test:1/"])
def test_only_plain_web_addresses_are_followed(site, open_fetcher, link):
    with pytest.raises(Refused):
        open_fetcher().get(site.put("/", status=302, Location=link))


def test_an_http_link_is_asked_for_over_https():
    async def secured(link):
        wire = Wire(AddressPolicy(["nas.test"]), lambda host: [PUBLIC], "", 1)
        url = await wire.secured(URL(link))
        await wire.close()
        return str(url)

    assert asyncio.run(secured("http://news.test:80/a?b=1")) == "https://news.test/a?b=1"
    assert asyncio.run(secured("http://nas.test/a")) == "http://nas.test/a"


def test_https_works_only_with_a_trusted_certificate(tmp_path, open_fetcher):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    with Site(context) as site:
        url = site.put("/", article())
        with pytest.raises(FetchError, match="no secure connection"):
            open_fetcher().get(url)
        if sys.platform != "linux":
            return  # Elsewhere, trusting the authority would mean changing the system's store.
        authority.cert_pem.write_to_path(tmp_path / "ca.pem")
        (tmp_path / "byline.toml").write_text(LOOPBACK, encoding="utf-8")
        command = [sys.executable, "-m", "byline", "--desk", tmp_path, "read", url]
        env = {**os.environ, "SSL_CERT_FILE": str(tmp_path / "ca.pem")}
        assert b"120 megawatt hours" in subprocess.check_output(command, env=env)

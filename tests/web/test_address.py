from pathlib import Path

import pytest

from referee.errors import Refused
from referee.web.address import Address, read_url


@pytest.mark.parametrize(
    ("address", "words"),
    [
        (Address("0.0.0.0", 0), "in the clear"),
        (Address("0.0.0.0", 0, url="https://contest.example"), "in the clear"),
        (Address(port=0, proxy=True), "what visitors will type"),
        (Address(port=0, proxy=True, url="http://contest.example"), "Use https"),
        (Address(port=0, url="https://contest.example"), "goes with --certificate or --proxy"),
        (Address(port=0, key=Path("key.pem")), "needs the --certificate"),
        (Address(port=0, certificate=Path("missing.pem")), "cannot be used"),
        (Address(port=0, certificate=Path(__file__)), "cannot be used"),
    ],
)
def test_an_unsafe_or_incomplete_address_is_refused(address, words):
    with pytest.raises(Refused, match=words):
        address.listen()


def test_behind_a_proxy():
    address, listener = Address(port=0, proxy=True, url="https://Club.example/euchre").listen()
    listener.close()
    assert address.url == "https://club.example/euchre/"
    assert address.answers_to("club.example")
    assert not address.answers_to("club.example.net")
    for host in ("club.example", f"127.0.0.1:{address.port}"):
        assert address.is_own_origin("https://club.example", host)
        assert not address.is_own_origin("http://club.example", host)


@pytest.mark.parametrize("ending", ["", "/", "/enter.html", "/games.html?bot=a"])
def test_any_top_page_names_its_site(ending):
    assert read_url(f"https://club.example/a{ending}").geturl() == "https://club.example/a/"


@pytest.mark.parametrize(
    "text", ["", "club.example", "ftp://club.example", "https://a:port", "https://["]
)
def test_what_is_not_a_site_is_refused(text):
    with pytest.raises(Refused, match="looks like"):
        read_url(text)

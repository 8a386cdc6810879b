"""What the site refuses."""

import http.client
import io
import re
import socket
import zipfile

import h2.connection
import pytest

from referee.contest import uploads
from referee.ladder.store.uploads import all_uploads
from tests.conftest import Shell
from tests.web.contest import OTHER, PLAIN, QUICK, bearer, serving, until


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    shell = Shell(tmp_path_factory.mktemp("contest"))
    with serving(shell, *QUICK, "--max-upload", "1M") as contest:
        yield contest


@pytest.fixture(scope="module")
def ada(contest):
    token = contest.invite("Ada")
    assert contest.upload(token, "adas.py", PLAIN)[-1]["bot"] == "adas@1"
    return token


def stored(contest, entrant=None):
    with contest.ladder() as ladder:
        return all_uploads(ladder.db, entrant)


def test_an_upload_needs_a_good_token(contest):
    replaced, again = contest.invite("Cy"), contest.shell.run("invite", "cy")
    assert "Cy was already an entrant" in again.stderr
    revoked = again.stdout.strip()
    assert revoked.startswith(f"{contest.url}enter.html#")
    assert contest.get("uploads/ready?file=a.py", revoked).json() == {"entrant": "Cy"}
    contest.shell.run("invite", "CY", "--revoke")
    before = stored(contest)

    missing = contest.http.post("uploads?file=a.py", content=PLAIN)
    assert (missing.status_code, missing.json()["error"][:19]) == (401, "That needs a token.")
    for token in ("0" * 40, replaced, revoked):
        answer = contest.send(token, "a.py", PLAIN)
        assert answer.status_code == 401
        assert "wrong or has been revoked" in answer.json()["error"]
    assert stored(contest) == before


@pytest.mark.parametrize("name", ["ADAS", "random"])
def test_a_name_belongs_to_whoever_first_submitted_it(contest, ada, name):
    answer = contest.send(contest.invite("Bob"), "bot.py", OTHER, name=name)
    assert answer.json() == {"error": f"The name {name} is taken. Choose another."}
    assert not stored(contest, "Bob")


def zipped(**files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name.replace("_", "."), text)
    return content.getvalue()


def test_no_refusal_speaks_of_the_terminal(contest, ada):
    token = contest.invite("Ida")
    failures = [
        contest.upload(token, file, content)[-2]["text"]
        for file, content in [
            ("notes.docx", b"\0"),
            ("a.zip", zipped(notes_txt="", more_txt="")),
            ("a.zip", zipped(bot_py=PLAIN, bot_toml='name = "!!"')),
            ("a.zip", zipped(bot_toml='run = "./a"\nbuild = "no-such-compiler"')),
            ("a.py", "import my_own_module"),
        ]
    ]
    for who, name in [(token, "adas"), (token, "!!"), (None, "")]:
        failures.append(contest.get(f"uploads/ready?file=a.py&name={name}", who).json()["error"])
    for text in failures:
        assert not re.search(r"PATH|`facedown|\s--\w|\bpass ", text), text


def test_logs_sources_and_checks_are_for_the_owner_and_the_organiser(contest, ada):
    bob, check = contest.invite("Bob"), f"uploads/{stored(contest, 'Ada')[0].id}"
    for path, refused in [
        ("logs/adas@1.json", 403),
        ("logs/adas@1.html", 403),
        ("sources/adas@1.zip", 403),
        (check, 404),
    ]:
        statuses = [
            contest.get(path, who).status_code for who in (None, bob, ada, contest.organiser)
        ]
        assert statuses == [401, refused, 200, 200]
    source = zipfile.ZipFile(io.BytesIO(contest.get("sources/adas@1.zip", ada).content))
    assert source.read("adas/bot.py").decode() == PLAIN
    assert "Ada" not in contest.get("enter.json", bob).text


@pytest.mark.parametrize(
    "headers", [{"Origin": "https://elsewhere.example"}, {"Origin": "null"}, {}]
)
def test_a_cross_site_post_is_refused_even_with_the_cookie(contest, headers):
    signed_in = contest.http.post("session", headers=bearer(contest.invite("Dee")))
    contest.http.cookies.clear()
    cookie = {"Cookie": signed_in.headers["set-cookie"].partition(";")[0]}
    before = stored(contest)
    answer = contest.http.post("uploads?file=a.py", data={"a": "b"}, headers={**cookie, **headers})
    assert (answer.status_code, stored(contest)) == (403, before)
    own = {**cookie, "Origin": contest.url.removesuffix("/")}
    assert contest.http.post("uploads?file=", headers=own).status_code == 400


def test_a_post_from_another_port_is_cross_site(contest):
    headers = {**bearer(contest.organiser), "Origin": f"http://127.0.0.1:{contest.port + 1}"}
    assert contest.http.post("session", headers=headers).status_code == 403


@pytest.mark.parametrize(
    ("host", "status"),
    [("elsewhere.example", 421), ("localhost.elsewhere.example", 421), ("localhost:9", 200)],
)
def test_only_the_sites_own_names_are_answered(contest, host, status):
    assert contest.http.get("standings.json", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    "path",
    [
        "/ladder.sqlite",
        "/../ladder/ladder.sqlite",
        "/static/../site.py",
        "/static/..%2fsite.py",
        "/static/..",
        "/kits/...zip",
        "/logs/..%2freferee.json",
        "/bots/...html",
        "/games/..%2f..%2fladder.json",
        "/games/99-99a.html",
        pytest.param("/uploads/" + "9" * 5000, id="/uploads/9…"),
    ],
)
def test_a_path_outside_the_site_is_not_found(contest, path):
    connection = http.client.HTTPConnection("127.0.0.1", contest.port)
    connection.request("GET", path, headers=bearer(contest.organiser))
    answer = connection.getresponse()
    assert answer.status == 404
    assert str(contest.shell.folder) not in answer.read().decode()
    connection.close()


def test_an_upload_that_says_it_is_too_large_is_refused_unread(contest):
    with contest.start_upload(contest.invite("Eve"), f"Content-Length: {2**20 + 1}") as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_an_endless_upload_is_cut_off(contest):
    sent = 0
    with contest.start_upload(contest.invite("Eve"), "Transfer-Encoding: chunked") as connection:
        with pytest.raises(ConnectionError):
            while sent < 2**28:
                connection.sendall(b"10000\r\n" + bytes(2**16) + b"\r\n")
                sent += 2**16
        port = connection.getsockname()[1]
    until(lambda: all(port not in each.raddr for each in contest.site.net_connections()))
    assert not stored(contest, "Eve")


def test_an_abandoned_upload_leaves_nothing_and_holds_nobody_up(contest):
    token = contest.invite("Fay")
    with contest.start_upload(token, "Content-Length: 1000") as connection:
        connection.sendall(b"PK")
        contest.get("enter.json", token)
    until(lambda: contest.send(token, "a.zip", b"not a zip").status_code == 202)
    (upload,) = stored(contest, "Fay")
    assert contest.follow(token, upload.id)[-2]["text"].startswith("a.zip: The zip cannot be read")


def test_too_many_uploads_in_a_row_are_refused(contest):
    token = contest.invite("Gus")
    for _ in range(uploads.MOST_IN_A_ROW):
        contest.upload(token, "a.zip", b"")
    answer = contest.send(token, "a.py", PLAIN)
    assert answer.status_code == 429
    assert "Try again in" in answer.json()["error"]
    assert contest.get("uploads/ready?file=a.py", contest.invite("Hal")).status_code == 200


@pytest.mark.parametrize(
    "query", ["page=0", "page=x", "page=201", "page=" + "9" * 30, "result=best"]
)
def test_a_bad_filter_is_refused(contest, query):
    assert contest.get(f"games.json?{query}").status_code == 400


def test_a_filter_can_be_turned_off(contest):
    contest.played("random")
    assert not contest.get("games.json?forfeit=on").json()["games"]
    assert contest.get("games.json?forfeit=False").json()["games"]


def test_a_name_that_cannot_be_used_is_refused_before_the_upload(contest, ada):
    assert contest.get("uploads/ready?file=a.py&name=!!", ada).status_code == 400


def test_a_malformed_request_ends_only_its_own_connection(contest):
    client = h2.connection.H2Connection()
    client.initiate_connection()
    head = {":method": "GET", ":path": "/é", ":scheme": "http", ":authority": "localhost"}
    client.send_headers(1, list(head.items()), end_stream=True)
    with socket.create_connection(("127.0.0.1", contest.port), timeout=60) as connection:
        connection.sendall(client.data_to_send())
        while connection.recv(4096):
            pass
    assert contest.get("standings.json").status_code == 200


def test_a_filter_stays_text(contest):
    page = contest.http.get("games.html", params={"bot": '"><script>'}).text
    assert "There is no bot called &#34;&gt;&lt;script&gt;." in page
    assert '"><script>' not in page


def test_tokens_are_in_no_file_and_no_log(contest, ada):
    contest.get("nowhere", ada)
    files = [path for path in contest.shell.folder.rglob("*") if path.is_file()]
    assert {"ladder.sqlite", "referee.jsonl", "serve.log"} <= {path.name for path in files}
    content = b"".join(path.read_bytes() for path in files)
    for token in (ada, contest.organiser):
        assert token.encode() not in content
        assert bytes.fromhex(token) not in content

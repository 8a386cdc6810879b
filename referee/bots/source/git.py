"""A bot from a git repository, with its submodules.

The user named the repository, so it is cloned as they would clone it. Its author named the
submodules, so those are cloned as a stranger could: with none of the user's keys or passwords, from
no address that a stranger's build may not reach, and from this machine's disk only if their parent
is on it.
"""

import os
import posixpath
import re
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import SplitResult, unquote, urlsplit

from referee.bots.build import network
from referee.bots.run.reach import Endpoint
from referee.errors import Refused

_SECONDS = 600
_MOST_SUBMODULES = 100
_PORTS = {"https": 443, "http": 80, "git": 9418}
# The repository's own name is not empty, so the @ of "/@user/bot" is no revision's.
_WITH_REVISION = re.compile(r"((?:[\w+]+://[^/]*/|[^/:]+:(?!//))[^#]*?)(?:(?<!/)@([^@#]+)|#(.+))")
_SCP_STYLE = re.compile(r"(?:[^/@]+@)?([^/:]+):(?!//)/?(.*)")
_CURE = "Clone it yourself, with --recurse-submodules, and pass the folder."


def split_revision(source: str) -> tuple[str, str]:
    """The URL and the branch, tag or commit in URL@REVISION or URL#REVISION."""
    is_whole = source.startswith("file://") and os.path.exists(unquote(source[len("file://") :]))  # noqa: PTH110 (pathlib raises for a long name)
    parts = None if is_whole else _WITH_REVISION.fullmatch(source)
    return (parts[1], parts[2] or parts[3]) if parts else (source, "")


def clone(url: str, revision: str, folder: Path) -> None:
    if not shutil.which("git"):
        raise Refused("git is not installed. Install it, or pass the bot as a folder or a zip.")
    deadline = time.monotonic() + _SECONDS
    own = _Git({**os.environ}, deadline)
    own.check_out(url, revision, folder)

    anonymous = _Git(_anonymous_environment(), deadline)
    top = _address(url)
    repositories = [(top, folder)]
    for parent, parents_folder in repositories:  # It grows as it is read.
        for path, named, commit in anonymous.submodules(parents_folder):
            if len(repositories) > _MOST_SUBMODULES:
                raise Refused(f"It has over {_MOST_SUBMODULES} submodules. {_CURE}")
            place = parents_folder / path
            try:
                address = _address(named, parent)
                _check_allowed(address, parent, top)
                if not place.resolve().is_relative_to(folder.resolve()):
                    raise Refused("Its folder is outside the bot.")
                anonymous.check_out(address.geturl(), commit, place)
            except Refused as refusal:
                raise Refused(f"Its submodule {path!r} cannot be had. {refusal} {_CURE}") from None
            repositories.append((address, place))


class _Git:
    def __init__(self, environment: Mapping[str, str], deadline: float) -> None:
        self._environment = {**environment, "GIT_TERMINAL_PROMPT": "0"}
        self._deadline = deadline

    def check_out(self, url: str, revision: str, folder: Path) -> None:
        extent = "--no-checkout" if revision else "--depth=1"  # A commit may lie at any depth.
        self._run("clone it", "clone", "--quiet", extent, "--", url, folder)
        if revision.startswith("-"):
            raise Refused(f"{revision!r} is not a branch, tag or commit.")
        if revision:
            aim = f"find the branch, tag or commit {revision!r}"
            self._run(aim, "-C", folder, "checkout", "--quiet", revision, "--")

    def submodules(self, folder: Path) -> Iterator[tuple[str, str, str]]:
        """The path, URL and commit of each."""
        if not (folder / ".gitmodules").is_file():
            return
        aim = "read .gitmodules"
        listed = self._run(aim, "-C", folder, "config", "-z", "--blob=HEAD:.gitmodules", "--list")
        settings = dict(each.partition("\n")[::2] for each in listed.split("\0"))
        files = self._run(aim, "-C", folder, "ls-files", "-z", "--stage")
        links = re.findall(r"(?:^|\0)160000 (\w+) \d\t([^\0]+)", files)
        commits = {path: commit for commit, path in links}
        for key, path in settings.items():
            name = key.removesuffix(".path")
            if name != key and path in commits and settings.get(f"{name}.update") != "none":
                yield path, settings.get(f"{name}.url", ""), commits.pop(path)

    def _run(self, aim: str, *words: str | Path) -> str:
        try:
            done = subprocess.run(
                ["git", *words],
                env=self._environment,
                capture_output=True,
                timeout=self._deadline - time.monotonic(),
            )
        except subprocess.TimeoutExpired:
            raise Refused("git took over ten minutes.") from None
        if done.returncode:
            cause = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise Refused(f"git could not {aim} ({cause}).")
        return os.fsdecode(done.stdout)


def _anonymous_environment() -> dict[str, str]:
    return {
        **network.network_environment(with_passwords=False),
        **{name: os.environ[name] for name in ("PATH", "GIT_SSL_CAINFO") if name in os.environ},
        "HOME": os.devnull,  # Or curl would find the user's .netrc.
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": "http.followRedirects",
        "GIT_CONFIG_VALUE_0": "false",
    }


def _address(url: str, parent: SplitResult | None = None) -> SplitResult:
    """Without a user or password, and over https if it was over ssh, which would use their keys."""
    if parent and url.startswith(("./", "../")):
        return parent._replace(path=posixpath.normpath(f"{parent.path}/{url}"))
    if scp := _SCP_STYLE.fullmatch(url):
        url = f"https://{scp[1]}/{scp[2]}"
    try:
        parts = urlsplit(f"file://{url}" if url.startswith("/") else url)
        if parts.scheme == "ssh":
            return SplitResult("https", parts.hostname or "", parts.path, "", "")
    except ValueError:
        raise Refused(f"{url!r} is not an address.") from None
    return SplitResult(parts.scheme, parts.netloc.rpartition("@")[2], parts.path, "", "")


def _check_allowed(address: SplitResult, parent: SplitResult, top: SplitResult) -> None:
    if address.scheme == "file":
        if parent.scheme != "file":
            raise Refused("A remote repository may not name a path on this machine.")
        return
    if address[:2] == top[:2]:
        return
    if address.scheme not in _PORTS or not re.fullmatch(
        r"[\w.-]+(:\d+)?", address.netloc, re.ASCII
    ):
        raise Refused(f"{address.geturl()!r} is not an https, http, ssh or git address.")
    try:
        port = address.port or _PORTS[address.scheme]
        found = [str(each[-1][0]) for each in socket.getaddrinfo(address.hostname, port)]
    except (OSError, ValueError):
        raise Refused(f"There is no host {address.netloc}.") from None
    reach = network.strangers_reach()
    if not all(reach.allows(Endpoint.of(each, port)) for each in found):
        raise Refused(f"{address.netloc} is neither a public address nor the repository's own.")

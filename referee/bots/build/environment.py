"""What a bot is shown of the machine: the files that it may read, and its environment."""

import mimetypes
import os
import site
import sys
from collections.abc import Iterable, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from referee.bots.build.network import CERTIFICATES, mirror_folders
from referee.bots.build.toolchains import PARTS, SYSTEM_PREFIXES, Toolchains

_SYSTEM = ("/nix/store", "/sys/devices/system/cpu")
_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
# /etc is not shown whole, because root could read its secrets. Under Landlock a program finds a
# file that is left out and then cannot open it, so the harmless ones that libraries seek are here.
_ETC = (
    *("alternatives", "ld.so.*", "localtime", "timezone", "locale.alias", "passwd", "group"),
    *("nsswitch.conf", "host.conf", "gai.conf", "protocols", "services", "magic", "magic.mime"),
    *("*-release", "debian_version", "python3*", "fonts", "inputrc", "terminfo"),
)
# Java's libraries fail to load if they cannot read its public certificates, network or no network.
_ETC_OF_TOOLCHAINS = ("java*", "ssl/certs/java", "maven", "ssl/openssl.cnf", "crypto-policies")
_ETC_OF_NETWORK = (
    "hosts",
    "resolv.conf",
    "ssl/certs",
    "ssl/cert.pem",
    "pki/tls/certs",
    "pki/ca-trust",
    "ca-certificates",
)

_ONE_THREAD = ("OMP", "OPENBLAS", "MKL", "NUMEXPR", "RAYON", "BLIS", "NUMBA")


def python_libraries() -> list[Path]:
    """The folders from which this Python imports what a bot needs."""
    specs = [find_spec(package) for package in ("facedown", "grpc")]
    return [*{Path(spec.origin).parents[1]: None for spec in specs if spec and spec.origin}]


def python_variables() -> dict[str, str]:
    """How this Python finds them. The second serves a bot that sets the first for itself, where
    Facedown was installed in the user's home."""
    libraries = python_libraries()
    variables = {"PYTHONPATH": os.pathsep.join(map(str, libraries))}
    if Path(site.getusersitepackages()) in libraries:
        variables["PYTHONUSERBASE"] = site.getuserbase()
    return variables


def system_files() -> list[Path]:
    prefixes = (*SYSTEM_PREFIXES, Path(sys.prefix), Path(sys.base_prefix))
    parts = [prefix / part for prefix in prefixes for part in PARTS]
    others = map(Path, (*_SYSTEM, *mimetypes.knownfiles))
    return [*parts, *others, *_etc(_ETC), Path(sys.executable), *python_libraries()]


def network_files() -> list[Path]:
    named = [Path(os.environ[name]).absolute() for name in CERTIFICATES if os.environ.get(name)]
    return [*_etc(_ETC_OF_NETWORK), *filter(Path.is_file, named), *mirror_folders()]


def toolchain_settings() -> list[Path]:
    return _etc(_ETC_OF_TOOLCHAINS)


def environment(toolchains: Toolchains, first_on_path: Path) -> dict[str, str]:
    """A clean environment, but for HOME and TMPDIR, which each process has of its own."""
    path = [str(first_on_path), *toolchains.path, *_SYSTEM_PATH]
    return {
        "PATH": os.pathsep.join(dict.fromkeys(path)),
        "LANG": "C.UTF-8",
        "PYTHONUTF8": "1",
        "PYTHONUNBUFFERED": "1",
        "PYTHONHASHSEED": "0",
        "PYTHONDONTWRITEBYTECODE": "1",
        "GOMAXPROCS": "1",
        # /etc/gitconfig may hold credentials, and git gives up if it finds it but cannot read it.
        "GIT_CONFIG_NOSYSTEM": "1",
        **{f"{library}_NUM_THREADS": "1" for library in _ONE_THREAD},
        **toolchains.variables,
    }


def readable(paths: Iterable[Path], private: Sequence[Path]) -> tuple[Path, ...]:
    """The fewest paths that show `paths` and what they link to, and nothing `private`."""
    private = [path.resolve() for path in private]
    wanted = {hop for path in paths if path.exists() for hop in _hops(path)}
    shown: list[Path] = []
    for path in sorted(part for whole in wanted for part in _without(whole, private)):
        if not shown or not path.is_relative_to(shown[-1]):
            shown.append(path)
    return tuple(shown)


def _etc(patterns: Iterable[str]) -> list[Path]:
    return [path for pattern in patterns for path in Path("/etc").glob(pattern)]


def _hops(path: Path) -> Iterator[Path]:
    yield path.resolve()
    while path.is_symlink():
        yield path
        path = Path(os.path.normpath(path.parent.resolve() / path.readlink()))
    yield path


def _without(path: Path, private: Sequence[Path]) -> Iterator[Path]:
    real = path.resolve()
    inside = [secret for secret in private if secret.is_relative_to(real)]
    if not inside:
        yield path
    elif real not in inside:
        for child in path.iterdir():
            if not child.is_symlink():
                yield from _without(child, inside)

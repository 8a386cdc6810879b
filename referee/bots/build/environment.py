"""What a bot is shown of the machine: the files that it may read, and its environment."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

# Only these parts of a prefix are shown: people keep projects in /usr/src, and beside a venv's bin.
_PARTS = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share", "pyvenv.cfg")
_SYSTEM_PREFIXES = (Path("/"), Path("/usr"), Path("/usr/local"))
_SYSTEM = ("/nix/store", "/sys/devices/system/cpu")
_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
# /etc is not shown whole, because root could read its secrets.
_ETC = ("alternatives", "ld.so.*", "localtime", "passwd", "group", "nsswitch.conf", "os-release")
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

_TOOLS = ("go", "cargo", "rustc", "rustup", "node", "npm", "java", "mvn", "cmake", "c++", "protoc")
_TOOLCHAIN_HOMES = ("GOROOT", "JAVA_HOME", "RUSTUP_HOME")
_ONE_THREAD = ("OMP", "OPENBLAS", "MKL", "NUMEXPR", "RAYON", "BLIS", "NUMBA")
_CERTIFICATES = ("SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE")
_MIRRORS = re.compile(
    r"(?i)(https?|no)_proxy|GOPROXY|GOSUMDB|(PIP|UV)_(INDEX_URL|DEFAULT_INDEX)|npm_config_registry"
)


def python_libraries() -> list[Path]:
    """The folders from which this Python imports what a bot needs."""
    specs = [find_spec(package) for package in ("facedown", "grpc")]
    return [*{Path(spec.origin).parents[1]: None for spec in specs if spec and spec.origin}]


def system_files() -> list[Path]:
    prefixes = (*_SYSTEM_PREFIXES, Path(sys.prefix), Path(sys.base_prefix))
    parts = [prefix / part for prefix in prefixes for part in _PARTS]
    return [*parts, *map(Path, _SYSTEM), *_etc(_ETC), Path(sys.executable), *python_libraries()]


def network_files() -> list[Path]:
    named = [Path(os.environ[name]) for name in _CERTIFICATES if os.environ.get(name)]
    return [*_etc(_ETC_OF_NETWORK), *named]


def toolchain_files(commands: str) -> list[Path]:
    """Where the usual toolchains, and any program that `commands` name, are installed."""
    files = [*_etc(_ETC_OF_TOOLCHAINS), *map(Path, _toolchain_homes().values())]
    for name, program in _programs(commands).items():
        for path in (program, program.resolve()):
            files.append(path)
            in_bin = path.parent.name in ("bin", "shims")
            prefix = path.parents[in_bin]
            if prefix not in _SYSTEM_PREFIXES and not _holds_private_files(prefix):
                files += [prefix] if name in _TOOLS and in_bin else map(prefix.joinpath, _PARTS)
    return files


def environment(commands: str, first_on_path: Path) -> dict[str, str]:
    """A clean environment, but for HOME and TMPDIR, which each process has of its own."""
    tool_folders = {str(program.parent) for program in _programs(commands).values()}
    path = [
        str(first_on_path),
        *filter(tool_folders.__contains__, os.get_exec_path()),
        *_SYSTEM_PATH,
    ]
    return {
        "PATH": os.pathsep.join(dict.fromkeys(path)),
        "LANG": "C.UTF-8",
        "PYTHONUTF8": "1",
        "PYTHONUNBUFFERED": "1",
        "PYTHONHASHSEED": "0",
        "PYTHONDONTWRITEBYTECODE": "1",
        "GOMAXPROCS": "1",
        **{f"{library}_NUM_THREADS": "1" for library in _ONE_THREAD},
        **(_toolchain_homes() if commands else {}),
    }


def network_environment() -> dict[str, str]:
    """How this machine reaches packages. An address with a password in it is not passed on."""
    return {
        name: value
        for name, value in os.environ.items()
        if name in _CERTIFICATES or (_MIRRORS.fullmatch(name) and "@" not in value)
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


def _programs(commands: str) -> dict[str, Path]:
    names = [*_TOOLS, *re.findall(r"[\w+.-]+", commands)] if commands else []
    found = {name: shutil.which(name) for name in names}
    return {name: Path(path) for name, path in found.items() if path and Path(path).is_absolute()}


def _toolchain_homes() -> dict[str, str]:
    named = {"RUSTUP_HOME": str(Path.home() / ".rustup"), **os.environ}
    return {
        name: named[name]
        for name in _TOOLCHAIN_HOMES
        if name in named and Path(named[name]).is_absolute()
    }


def _holds_private_files(prefix: Path) -> bool:
    home = Path.home()
    shared = (home / ".local", home / ".cargo", home / "go")
    return prefix in shared or home.is_relative_to(prefix) or Path.cwd().is_relative_to(prefix)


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

"""A label names one version of a bot: "name@version"."""

from typing import NamedTuple


class Label(NamedTuple):
    name: str
    version: str
    """Empty for a bare name, such as a guest's."""


def label(name: str, version: int) -> str:
    return f"{name}@{version}"


def split_label(text: str) -> Label:
    name, _, version = text.partition("@")
    return Label(name, version)

"""Writing a seccomp filter. Of the rules for one call, the first that matches decides."""

from collections.abc import Iterable, Sequence

from seccompy import Action, ArgCmp, CmpOp, Filter
from seccompy.syscalls import AARCH64_SYSCALLS, X86_64_SYSCALLS, arch

Condition = Sequence[ArgCmp]

NUMBERS = X86_64_SYSCALLS if arch() == "x86_64" else AARCH64_SYSCALLS


class Rules(Filter):
    """Each method takes the names of calls, with spaces between."""

    def permit(self, names: str, when: Condition = ()) -> None:
        for name in _on_this_processor(names):
            self.allow(name, args=when)

    def permit_values(self, names: str, index: int, values: Iterable[int], error: int) -> None:
        """Permit the calls if that argument is one of `values`, and refuse them otherwise."""
        for value in values:
            self.permit(names, equals(index, value))
        self.refuse(names, error)

    def refuse(self, names: str, error: int, when: Condition = ()) -> None:
        for name in _on_this_processor(names):
            self.errno(name, error, args=when)

    def ignore(self, names: str, when: Condition = ()) -> None:
        """The calls succeed and do nothing, so that a program which expects them carries on."""
        self.refuse(names, 0, when)

    def send_to_broker(self, names: str, when: Condition = ()) -> None:
        for name in _on_this_processor(names):
            self.notify(name, args=when)


def allow_list(error: int) -> Rules:
    return Rules(Action.ERRNO | error)


def equals(index: int, value: int, mask: int = 0xFFFFFFFF) -> list[ArgCmp]:
    """The kernel reads only the low half of an int argument, so only that may be compared."""
    return [ArgCmp(index, CmpOp.MASKED_EQ, value & mask, mask=mask)]


def has(index: int, bits: int) -> list[ArgCmp]:
    return equals(index, bits, mask=bits)


def lacks(index: int, bits: int) -> list[ArgCmp]:
    return equals(index, 0, mask=bits)


def _on_this_processor(names: str) -> list[str]:
    for name in names.split():
        if name not in X86_64_SYSCALLS and name not in AARCH64_SYSCALLS:
            raise ValueError(f"No processor has a system call named {name}.")
    return [name for name in names.split() if name in NUMBERS]

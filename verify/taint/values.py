"""What the analysis knows of a value: that it is secret, public, or a public address."""

from enum import Enum, auto
from typing import NamedTuple, TypeVar

from contracts import Pointer

# The ABI fixes the stack pointer modulo 16, and kernels align areas to as much as 64. A stack
# address therefore has an offset for each of these values of the entry's stack pointer modulo 64.
STACK_ALIGNMENT = 64
ENTRY_RESIDUES = (8, 24, 40, 56)


class Taint(Enum):
    PUBLIC = auto()
    SECRET = auto()


class Area(Enum):
    STACK = auto()  # offsets count from the outermost kernel's return address
    CONSTANTS = auto()
    CODE = auto()  # only return addresses point here


class Address(NamedTuple):
    region: Area | Pointer
    offsets: tuple[int, ...]  # empty if the offset varies; else one, or the stack's four

    def plus(self, distance: int) -> "Address":
        return Address(self.region, tuple([offset + distance for offset in self.offsets]))

    def anywhere(self) -> "Address":
        return Address(self.region, ())

    def rounded_down(self, alignment: int) -> "Address":
        if self.region is not Area.STACK or alignment <= 0 or STACK_ALIGNMENT % alignment:
            return self.anywhere()
        cases = zip(self.offsets, ENTRY_RESIDUES)
        return Address(self.region, tuple(o - (o + residue) % alignment for o, residue in cases))


Value = Taint | Address
Key = TypeVar("Key")


def join_addresses(one: dict[Key, Address], other: dict[Key, Address]) -> dict[Key, Address]:
    """What holds of these places on both of two paths."""
    return {
        key: address if address == other[key] else address.anywhere()
        for key, address in one.items()
        if key in other and address.region is other[key].region
    }

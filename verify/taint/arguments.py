"""The memory behind a contract's pointers.

It has no state: listed members must stay public, and the rest counts as secret whatever is stored
there. So pointers may alias in any way that the contract allows.
"""

import contracts
from contracts import Member, Pointer

from . import Refusal
from .values import Address, Taint, Value


def initial_value(operand: contracts.Value | Pointer) -> Value:
    if isinstance(operand, Pointer):
        return Address(operand, (0,))
    return Taint.SECRET if operand.is_secret else Taint.PUBLIC


def _members_at(pointer: Pointer, offset: int, size: int) -> list[Member]:
    if offset < 0 or (isinstance(pointer.size, int) and offset + size > pointer.size):
        raise Refusal(f"access outside `{pointer.name}`, at offset {offset}")
    return [m for m in pointer.members if m.start < offset + size and offset < m.end]


def load(pointer: Pointer, offset: int, size: int) -> Value:
    members = _members_at(pointer, offset, size)
    if not members:
        return Taint.SECRET
    if (members[0].start, members[0].end) == (offset, offset + size):
        return initial_value(members[0].content)
    covered = sum(min(m.end, offset + size) - max(m.start, offset) for m in members)
    return Taint.PUBLIC if covered == size else Taint.SECRET


def check_store(pointer: Pointer, offset: int | None, size: int, value: Value) -> None:
    """`offset` is None if it varies, which only an array allows."""
    if not pointer.is_written:
        raise Refusal(f"store through `{pointer.name}`, which the contract only reads")
    if offset is None:
        if isinstance(pointer.size, int):
            raise Refusal(f"store that cannot be placed within `{pointer.name}`")
        return
    for member in _members_at(pointer, offset, size):
        if isinstance(member.content, Pointer):
            raise Refusal(f"store over the pointer `{member.content.name}`")
        if value is Taint.SECRET:
            raise Refusal(f"secret stored over the public member `{member.content.name}`")

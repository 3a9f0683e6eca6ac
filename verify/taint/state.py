"""What is known of the registers and of memory at one point of a kernel."""

from dataclasses import dataclass

from contracts import Contract, Pointer

from . import Refusal, arguments
from .effects import ALL_LOCATIONS
from .stack import Offsets, Stack
from .values import ENTRY_RESIDUES, Address, Area, Taint, Value, join_addresses


@dataclass
class State:
    secret: set[str]  # locations, as effects.py names them
    addresses: dict[str, Address]  # of the general registers that are known to hold one
    stack: Stack

    @staticmethod
    def on_entry(contract: Contract) -> "State":
        """Whatever the caller left behind counts as secret."""
        state = State(set(ALL_LOCATIONS), {}, Stack())
        state.assign("rsp", Address(Area.STACK, (0,) * len(ENTRY_RESIDUES)))
        for register, argument in contract.arguments.items():
            state.assign(register, arguments.initial_value(argument))
        return state

    def copy(self) -> "State":
        return State(self.secret.copy(), self.addresses.copy(), self.stack.copy())

    def join(self, other: "State") -> "State":
        if self.top != other.top:
            raise Refusal("paths meet with different stack pointers")
        addresses = join_addresses(self.addresses, other.addresses)
        return State(self.secret | other.secret, addresses, self.stack.join(other.stack))

    @property
    def top(self) -> Offsets:
        return self.addresses["rsp"].offsets

    def value_of(self, register: str) -> Value:
        if register in self.secret:
            return Taint.SECRET
        return self.addresses.get(register, Taint.PUBLIC)

    def assign(self, register: str, value: Value) -> None:
        """Sets all of a general register."""
        if register == "rsp":
            if isinstance(value, Taint) or value.region is not Area.STACK or not value.offsets:
                raise Refusal("the stack pointer cannot be followed")
            if max(value.offsets) > 0:
                raise Refusal("the stack pointer rises above the frame")
            self.stack.forget_below(value.offsets)
        if value is Taint.SECRET:
            self.secret.add(register)
        else:
            self.secret.discard(register)
        if isinstance(value, Address):
            self.addresses[register] = value
        else:
            self.addresses.pop(register, None)

    def _check_in_frame(self, offsets: Offsets, size: int) -> None:
        for top, offset in zip(self.top, offsets):
            if not top <= offset <= -size:
                raise Refusal("access outside the frame")

    def load(self, address: Address | None, size: int) -> Value:
        """`address` is public, and None if nothing more is known of it."""
        if address is None or not address.offsets or address.region is Area.CODE:
            return Taint.SECRET
        if isinstance(address.region, Pointer):
            return arguments.load(address.region, address.offsets[0], size)
        if address.region is Area.CONSTANTS:
            return Taint.PUBLIC
        self._check_in_frame(address.offsets, size)
        return self.stack.load(address.offsets, size)

    def store(self, address: Address | None, size: int, value: Value) -> None:
        if address and isinstance(address.region, Pointer):
            offset = address.offsets[0] if address.offsets else None
            arguments.check_store(address.region, offset, size, value)
        elif address and address.region is Area.STACK and address.offsets:
            self._check_in_frame(address.offsets, size)
            self.stack.store(address.offsets, size, value)
        else:
            raise Refusal("store that cannot be placed")

    def push(self, value: Value) -> None:
        self.assign("rsp", self.addresses["rsp"].plus(-8))
        self.store(self.addresses["rsp"], 8, value)

    def pop(self) -> Value:
        value = self.load(self.addresses["rsp"], 8)
        self.assign("rsp", self.addresses["rsp"].plus(8))
        return value

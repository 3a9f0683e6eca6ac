"""The contents of the stack, byte by byte. What nothing has written is secret."""

from dataclasses import dataclass, field

from .values import ENTRY_RESIDUES, Address, Taint, Value, join_addresses

Offsets = tuple[int, ...]


def _bits(offset: int, size: int) -> int:
    return ((1 << size) - 1) << (-offset - size)


@dataclass
class Stack:
    """Accesses must lie below offset 0."""

    # For each entry residue, bit i is set if the byte at offset -1 - i is public.
    public: list[int] = field(default_factory=lambda: [0] * len(ENTRY_RESIDUES))
    addresses: dict[Offsets, Address] = field(default_factory=dict)

    def copy(self) -> "Stack":
        return Stack(self.public.copy(), self.addresses.copy())

    def join(self, other: "Stack") -> "Stack":
        public = [mine & theirs for mine, theirs in zip(self.public, other.public)]
        return Stack(public, join_addresses(self.addresses, other.addresses))

    def load(self, offsets: Offsets, size: int) -> Value:
        for public, offset in zip(self.public, offsets):
            if _bits(offset, size) & ~public:
                return Taint.SECRET
        return self.addresses.get(offsets, Taint.PUBLIC) if size == 8 else Taint.PUBLIC

    def store(self, offsets: Offsets, size: int, value: Value) -> None:
        was_public = False
        for case, offset in enumerate(offsets):
            bits = _bits(offset, size)
            overlap = self.public[case] & bits
            was_public |= overlap != 0
            self.public[case] ^= overlap if value is Taint.SECRET else overlap ^ bits
        if was_public:
            self.addresses = {
                slot: address
                for slot, address in self.addresses.items()
                if not any(-8 < held - offset < size for held, offset in zip(slot, offsets))
            }
        if isinstance(value, Address):
            self.addresses[offsets] = value

    def forget_below(self, top: Offsets) -> None:
        """A signal handler may leave anything below the stack pointer."""
        self.public = [public & _bits(offset, -offset) for public, offset in zip(self.public, top)]
        self.addresses = {
            slot: address
            for slot, address in self.addresses.items()
            if all(held >= offset for held, offset in zip(slot, top))
        }

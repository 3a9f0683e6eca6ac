"""Follows every path through a kernel and the kernels that it calls, to a fixed point.

A callee is analysed anew in each caller's state, so nothing rests on the callee's contract. Since
no branch may depend on a secret, secrets flow only through data.
"""

from collections.abc import Mapping

from contracts import Contract
from disassembly import Function, Instruction

from . import Refusal
from .rules import CONDITIONS
from .state import State
from .step import step
from .values import Address, Area

_JUMPS = {"jmp": "", **{f"j{name}": flags for name, flags in CONDITIONS.items()}}


class _Walk:
    """One function, from one state on entry."""

    def __init__(self, functions: Mapping[str, Function], calls: tuple[str, ...]) -> None:
        self.functions = functions
        self.calls = calls  # the outermost kernel first, and this function last
        self.code = functions[calls[-1]].instructions
        self.entries: dict[int, State] = {}  # for each instruction at which a run starts
        self.pending: set[int] = set()
        self.exit: State | None = None
        self.lowest = 0  # the stack pointer's lowest offset, outside callees

    def run(self, state: State) -> State:
        """Returns the state just before the function's return."""
        top = state.top
        self._reach(0, state)
        while self.pending:
            start = min(self.pending)
            self.pending.remove(start)
            self._run_from(start, top)
        if not self.exit:
            raise Refusal(f"{self.calls[-1]}: it never returns")
        return self.exit

    def _reach(self, index: int, state: State) -> None:
        old = self.entries.get(index)
        new = old.join(state) if old else state.copy()
        if new != old:
            self.entries[index] = new
            self.pending.add(index)

    def _run_from(self, start: int, entry_top: tuple[int, ...]) -> None:
        state, top = self.entries[start].copy(), entry_top
        try:
            for index in range(start, len(self.code)):
                instruction = self.code[index]
                mnemonic = instruction.operation.mnemonic
                if mnemonic in _JUMPS:
                    self._jump(state, index)
                    return
                if mnemonic == "ret" and not instruction.operation.operands:
                    if state.top != entry_top:
                        raise Refusal("return with the stack pointer moved")
                    self.exit = self.exit.join(state) if self.exit else state
                    return
                if mnemonic == "call":
                    state = self._call(state, instruction)
                else:
                    step(state, instruction)
                if state.top is not top:
                    top = state.top
                    self.lowest = min(self.lowest, *top)
            raise Refusal("execution runs past the end")
        except Refusal as refusal:
            place = f"{self.calls[-1]}+{instruction.address - self.code[0].address:#x}"
            raise Refusal(f"{place} `{instruction.operation.text}`: {refusal}") from None

    def _jump(self, state: State, index: int) -> None:
        instruction = self.code[index]
        flags, target = _JUMPS[instruction.operation.mnemonic], instruction.operation.operands[0]
        if not isinstance(target, int):
            raise Refusal("indirect jump")
        if not state.secret.isdisjoint(flags):
            raise Refusal("secret branch")
        following = [i for i, other in enumerate(self.code) if other.address == target]
        if instruction.symbol or not following:
            raise Refusal("jump to something other than an instruction of this kernel")
        if flags:
            if index + 1 == len(self.code):
                raise Refusal("execution runs past the end")
            following.append(index + 1)
        for successor in following:
            self._reach(successor, state)

    def _call(self, state: State, instruction: Instruction) -> State:
        if not isinstance(instruction.operation.operands[0], int):
            raise Refusal("indirect call")
        callee = instruction.symbol
        if callee is None or callee not in self.functions or instruction.addend != -4:
            raise Refusal("call to something other than a kernel")
        if callee in self.calls:
            raise Refusal("recursive call")
        return_address = Address(Area.CODE, (len(self.calls), instruction.address))
        state.push(return_address)
        state = _Walk(self.functions, (*self.calls, callee)).run(state)
        if state.pop() != return_address:
            raise Refusal("the callee may overwrite its return address")
        return state


def check_kernel(contract: Contract, functions: Mapping[str, Function]) -> None:
    """Raises a Refusal that describes the first fault found."""
    walk = _Walk(functions, (contract.kernel,))
    walk.run(State.on_entry(contract))
    if -walk.lowest != contract.frame:
        raise Refusal(
            f"{contract.kernel}: the frame is {-walk.lowest} bytes, "
            f"but the contract says {contract.frame}"
        )

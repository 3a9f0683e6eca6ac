"""Turns an instruction and its rule into a flow between locations.

A location is a flag, a general or mask register, a vector register's low 128 bits, or the rest of
that register, which SSE instructions leave alone. Each is secret or public as a whole.
"""

import functools
from collections.abc import Iterable
from dataclasses import dataclass, field

from disassembly import REGISTERS, Memory, Operand, Operation, Register

from . import Refusal, rules
from .rules import Role, Rule


@dataclass
class Effect:
    """The result is secret if `reads` holds a secret, or `load` gives one."""

    reads: set[str] = field(default_factory=set)
    writes: set[str] = field(default_factory=set)  # become the result
    merges: set[str] = field(default_factory=set)  # become the result in part, or sometimes
    fixes: set[str] = field(default_factory=set)  # become constants
    general_targets: list[str] = field(default_factory=list)  # among `writes` and `merges`
    load: Memory | None = None
    store: Memory | None = None
    is_variable_time: bool = False
    addressing: set[str] = field(default_factory=set)  # decide an address
    masking: set[str] = field(default_factory=set)  # decide which bytes of memory are touched


def _upper(whole: str) -> str:
    return f"{whole}.upper"


def _locations(operands: Iterable[Operand | None]) -> set[str]:
    registers = [operand for operand in operands if isinstance(operand, Register)]
    return {r.whole for r in registers} | {_upper(r.whole) for r in registers if r.size > 16}


ALL_LOCATIONS = frozenset(_locations(REGISTERS.values()) | set(rules.FLAGS))
_RAX, _RDX = REGISTERS["rax"], REGISTERS["rdx"]


def _adjusted_rule(operation: Operation) -> Rule:
    """The rule, for instructions that behave differently with different operands."""
    mnemonic, operands = operation.mnemonic, operation.operands
    rule = rules.RULES.get(mnemonic)
    if not rule:
        raise Refusal("unknown instruction")
    if mnemonic in ("bt", "btr") and isinstance(operands[0], Memory):
        raise Refusal("unknown instruction: its bit number is part of the address")
    if mnemonic == "imul" and len(operands) > 1:
        return rule._replace(role=Role.UPDATE if len(operands) == 2 else Role.WRITE)
    if mnemonic in rules.SHIFTS:
        # A shift by zero keeps the flags, and one that passes the operand's width undefines CF.
        target, count = operands[0], operands[-1]
        assert not isinstance(target, int)
        if isinstance(count, int) and 0 < count < 8 * target.size:
            return rule._replace(writes="CZSP", merges="O")
    return rule


def _sources_and_targets(operation: Operation, role: Role) -> tuple[list[Operand], list[Operand]]:
    mnemonic, operands = operation.mnemonic, list(operation.operands)
    if mnemonic == "mulx":
        return [operands[2], _RDX], operands[:2]
    if mnemonic == "xchg":
        return operands, operands
    if mnemonic in ("mul", "imul", "div", "idiv") and len(operands) == 1:
        assert not isinstance(operands[0], int)
        halves = {1: "ax", 2: "ax dx"}.get(operands[0].size, "rax rdx").split()
        implied: list[Operand] = [_RAX, _RDX] if "div" in mnemonic else [_RAX]
        return operands + implied, [REGISTERS[name] for name in halves]

    sources = operands[1:] if role is Role.WRITE else operands
    targets = [] if role is Role.READ else operands[:1]
    if mnemonic in rules.CANCELLING and sources[0] == sources[1]:
        sources = []

    # Under a mask, a vector keeps its other elements, except in a blend.
    if operation.mask and not operation.is_zeroing and not mnemonic.startswith("vpblendm"):
        sources = sources + [t for t in targets if isinstance(t, Register) and t.kind == "vector"]
    return sources, targets


def _add_target(effect: Effect, target: Operand, is_sse: bool) -> None:
    assert not isinstance(target, int)
    if isinstance(target, Memory):
        effect.store = target
        return
    if target.kind == "general":
        effect.general_targets.append(target.whole)
    if target.size < 4:
        effect.merges.add(target.whole)
    else:
        effect.writes |= _locations([target])
        if target.size == 16 and not is_sse:
            effect.fixes.add(_upper(target.whole))


def _memory_mask(operation: Operation) -> Operand | None:
    if operation.mnemonic in rules.MASKED_MOVES:
        return operation.operands[1]
    if operation.mnemonic in rules.GATHERS and not operation.mask:
        return operation.operands[2]
    return operation.mask


@functools.cache
def effect_of(operation: Operation) -> Effect:
    """The result is shared, and must not be changed."""
    mnemonic, rule = operation.mnemonic, _adjusted_rule(operation)
    sources, targets = _sources_and_targets(operation, rule.role)
    effect = Effect(
        reads=_locations([*sources, operation.mask]) | set(rule.reads),
        writes=set(rule.writes),
        merges=set(rule.merges),
        fixes=set(rule.fixes),
        is_variable_time=rule.is_variable_time,
    )
    for target in targets:
        _add_target(effect, target, is_sse=not mnemonic.startswith("v"))
    if mnemonic in ("vzeroupper", "vzeroall"):
        effect.fixes |= {_upper(f"zmm{n}") for n in range(16)}
    if mnemonic == "vzeroall":
        effect.fixes |= {f"zmm{n}" for n in range(16)}

    for memory in (operand for operand in operation.operands if isinstance(operand, Memory)):
        if mnemonic == "lea":
            effect.reads |= _locations([memory.base, memory.scaled])
            continue
        effect.addressing = _locations([memory.base, memory.scaled])
        effect.masking = _locations([_memory_mask(operation)])
        if memory in sources and mnemonic not in rules.PREFETCHES:
            effect.load = memory
    return effect

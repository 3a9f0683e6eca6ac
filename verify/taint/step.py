"""Applies one instruction that does not transfer control."""

from disassembly import Instruction, Memory, Operand, Register

from . import Refusal
from .effects import effect_of
from .state import State
from .values import Address, Area, Taint, Value

_KEEPS_ADDRESSES = frozenset("mov lea add sub inc dec and".split())


def _address_of(state: State, memory: Memory, instruction: Instruction) -> Address | None:
    if memory.is_rip_relative:
        is_constant = (instruction.symbol or "").startswith(".rodata")
        return Address(Area.CONSTANTS, (0,)) if is_constant else None
    if instruction.symbol:
        return None
    base = state.addresses.get(memory.base.whole) if memory.base else None
    if not memory.scaled:
        return base.plus(memory.displacement) if base else None
    index = state.addresses.get(memory.scaled.whole)
    if index:
        return index.anywhere() if not base and memory.scale == 1 else None
    return base.anywhere() if base else None


def _public_result(state: State, instruction: Instruction, loaded: Value) -> Value:
    """The address that a 64-bit instruction of _KEEPS_ADDRESSES gives, or else just PUBLIC."""

    def value_of(operand: Operand) -> Value:
        if isinstance(operand, Register):
            return state.value_of(operand.whole)
        return loaded if isinstance(operand, Memory) else Taint.PUBLIC

    mnemonic, operands = instruction.operation.mnemonic, instruction.operation.operands
    source = 1 if len(operands) == 1 else operands[1]
    if mnemonic == "mov":
        return value_of(source)
    if mnemonic == "lea":
        assert isinstance(source, Memory)
        return _address_of(state, source, instruction) or Taint.PUBLIC
    address = value_of(operands[0])
    if not isinstance(address, Address) or isinstance(value_of(source), Address):
        return Taint.PUBLIC
    if not isinstance(source, int) or instruction.symbol:
        return Taint.PUBLIC if mnemonic == "and" else address.anywhere()
    if mnemonic == "and":
        return address.rounded_down(-source)
    return address.plus(source if mnemonic in ("add", "inc") else -source)


def _push_or_pop(state: State, instruction: Instruction) -> None:
    register = instruction.operation.operands[0]
    if not isinstance(register, Register) or register.size != 8:
        raise Refusal("unknown instruction: only whole registers may be pushed and popped")
    if instruction.operation.mnemonic == "push":
        state.push(state.value_of(register.whole))
    else:
        state.assign(register.whole, state.pop())


def step(state: State, instruction: Instruction) -> None:
    operation, secret = instruction.operation, state.secret
    if operation.mnemonic in ("push", "pop"):
        _push_or_pop(state, instruction)
        return
    effect = effect_of(operation)
    if not secret.isdisjoint(effect.addressing):
        raise Refusal("secret address")
    if not secret.isdisjoint(effect.masking):
        raise Refusal("secret memory mask")

    loaded: Value = Taint.PUBLIC
    if effect.load:
        loaded = state.load(_address_of(state, effect.load, instruction), effect.load.size)
    result: Value = Taint.PUBLIC
    if loaded is Taint.SECRET or not secret.isdisjoint(effect.reads):
        if effect.is_variable_time:
            raise Refusal("secret operand of a variable-time instruction")
        result = Taint.SECRET
    elif operation.mnemonic in _KEEPS_ADDRESSES:
        target = operation.operands[0]
        if not isinstance(target, int) and target.size == 8:
            result = _public_result(state, instruction, loaded)

    if effect.store:
        address, size = _address_of(state, effect.store, instruction), effect.store.size
        # A masked store may keep the old bytes.
        keeps_secret = effect.masking and state.load(address, size) is Taint.SECRET
        state.store(address, size, Taint.SECRET if keeps_secret else result)

    if result is Taint.SECRET:
        secret |= effect.writes
        secret |= effect.merges
    else:
        secret -= effect.writes
    secret -= effect.fixes
    for register in effect.general_targets:
        if register in effect.writes:
            state.assign(register, result)
        else:
            state.assign(register, Taint.SECRET if register in secret else Taint.PUBLIC)

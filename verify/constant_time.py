#!/usr/bin/env python3
"""Checks that no branch, address, memory mask or variable-time instruction depends on a secret.

Each OBJECT, named NAME.S.o, takes its contracts from SOURCES/NAME.S. Kernels that call each other
must be given together. Prints the first fault of each kernel, then a count. The exit status is 1
if any kernel is refused, and 2 if the input cannot be read.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from contracts import Contract, read_contracts
from disassembly import Function, read_functions
from taint import Refusal
from taint.analysis import check_kernel


def read_all(
    sources: Path, objects: list[Path], objdump: str
) -> tuple[dict[str, Function], dict[str, Contract]]:
    functions: dict[str, Function] = {}
    contracts: dict[str, Contract] = {}
    for path in objects:
        for function in read_functions(path, objdump):
            if functions.setdefault(function.name, function) is not function:
                raise ValueError(f"{path}: {function.name} is defined twice")
        for contract in read_contracts(sources / path.stem):
            if contracts.setdefault(contract.kernel, contract) is not contract:
                raise ValueError(f"{path}: {contract.kernel} has two contracts")
    if not functions:
        raise ValueError("the objects hold no code")
    return functions, contracts


def fault_of(name: str, functions: dict[str, Function], contracts: dict[str, Contract]) -> str:
    """Empty if the kernel passes."""
    if name not in contracts:
        return f"{name}: no contract"
    if name not in functions:
        return f"{name}: a contract without code"
    try:
        check_kernel(contracts[name], functions)
    except Refusal as refusal:
        return str(refusal)
    return ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--objdump", default="objdump", help="GNU objdump")
    parser.add_argument("sources", metavar="SOURCES", type=Path)
    parser.add_argument("objects", metavar="OBJECT", type=Path, nargs="+")
    options = parser.parse_args()
    try:
        functions, contracts = read_all(options.sources, options.objects, options.objdump)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        print(error, file=sys.stderr)
        return 2

    names = sorted(functions.keys() | contracts.keys())
    faults = [fault for name in names if (fault := fault_of(name, functions, contracts))]
    instructions = sum(len(function.instructions) for function in functions.values())
    for fault in faults:
        print(fault)
    print(
        f"{len(names) - len(faults)} of {len(names)} kernels passed "
        f"({instructions} instructions in {len(options.objects)} objects)"
    )
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""verify/constant_time.py must refuse each planted leak for its reason, and pass near misses."""

import itertools
import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from planted_leaks import CALLEES, FRAME, LEAKS, ON_K1, ON_RAX, ON_XMM0, VECTOR_FLOWS

ROOT = Path(__file__).resolve().parents[2]
DATA = ".section .rodata; .Lconstant: .zero 64; .data; .Lvariable: .zero 8\n"


def pointer(name, size, access, **more):
    return {"name": name, "kind": "pointer", "bytes": size, "access": access, **more}


OUT, COUNT = pointer("out", 128, "write"), {"name": "count", "kind": "public"}
MEMBERS = [pointer("inner", 32, "write", offset=0), {**COUNT, "offset": 8}]
ARGUMENTS = [
    OUT,
    pointer("in", 128, "read"),
    COUNT,
    {"name": "key", "kind": "secret"},
    pointer("record", 32, "update", members=MEMBERS),
    pointer("array", {"count": "count", "each": 8}, "update"),
]


def contract(name, arguments=ARGUMENTS, frame=0):
    data = {"kernel": name, "computes": "A test.", "arguments": arguments, "frame": frame}
    return f"/* contract {json.dumps(data)} */\n"


def code(name, body):
    return f".text; .globl {name}; {name}: {body}; ret\n"


def run_checker(*sources):
    """Assembles each source as an object. Returns the exit status and the lines printed."""
    with tempfile.TemporaryDirectory() as folder:
        objects = [f"{folder}/{number}.S.o" for number in range(len(sources))]
        for source, path in zip(sources, objects):
            Path(path[:-2]).write_text(source)
            subprocess.run(["cc", "-c", path[:-2], "-o", path], check=True)
        command = [sys.executable, "-B", ROOT / "verify/constant_time.py", folder, *objects]
        result = subprocess.run(command, capture_output=True, text=True, timeout=300)
    return result.returncode, (result.stdout + result.stderr).splitlines()


def vector_kernel(flow, secret):
    """The flow with its input number `secret` holding a secret, and the others public."""
    setup, numbers = ["kmovw %edx, %k7"], itertools.count()

    def register(match):
        position = next(numbers)
        number = 0 if match[2] == "&" else 29 + position
        setup.append(f"vpbroadcastq {'%rcx' if position == secret else '%rdx'}, %zmm{number}")
        return f"%{match[1]}mm{number}"

    instruction = re.sub(r"([xyz])([@&])", register, flow)
    return "; ".join([*setup, instruction, ON_K1 if flow.endswith("%k1") else ON_XMM0])


class StaticCheck(unittest.TestCase):
    def expect(self, cases):
        """Each case is a kernel's body, and the reason to refuse it or None."""
        kernels = DATA + "".join(
            contract(f"case{i}", frame=FRAME)
            + code(f"case{i}", f"sub ${FRAME}, %rsp; {body}; add ${FRAME}, %rsp")
            for i, (body, _) in enumerate(cases)
        )
        callees = "".join(contract(n, [OUT, COUNT]) + code(n, body) for n, body in CALLEES.items())
        status, lines = run_checker(kernels, callees)
        faults = {re.match(r"\w*", line)[0]: line for line in lines[:-1]}
        for i, (body, reason) in enumerate(cases):
            with self.subTest(body):
                if reason:
                    self.assertIn(reason, faults.get(f"case{i}", "passed"))
                else:
                    self.assertIsNone(faults.get(f"case{i}"))
        total, refused = len(cases) + len(CALLEES), sum(bool(reason) for _, reason in cases)
        self.assertRegex(lines[-1], f"^{total - refused} of {total} kernels passed")
        self.assertEqual(status, 1 if refused else 0)

    def test_leaks(self):
        self.expect([
            (re.sub(r"<(.*?)\|.*?>", r"\1", body), reason)
            for reason, bodies in LEAKS.items()
            for body in bodies
        ])

    def test_near_misses(self):
        self.expect([
            (re.sub(r"<.*?\|(.*?)>", r"\1", body), None)
            for bodies in LEAKS.values()
            for body in bodies
        ])

    def test_each_input_of_a_vector_instruction_reaches_its_result(self):
        self.expect([
            (vector_kernel(flow, secret), None if secret is None else "secret branch")
            for flow in VECTOR_FLOWS
            for secret in (None, *range(len(re.findall("[@&]", flow))))
        ])

    def test_faults_of_whole_kernels(self):
        smashes = contract("g", [OUT]) + code("g", "movq $0, (%rdi)")
        for reason, source in {
            "f: no contract": code("f", "nop"),
            ".text: no contract": ".text; ret\n",
            "g: a contract without code": contract("f") + code("f", "nop") + contract("g"),
            "the frame is 0 bytes": contract("f", frame=8) + code("f", "nop"),
            "runs past the end": contract("f") + ".text; f: nop\n",
            "never returns": contract("f") + code("f", "1: jmp 1b"),
            "recursive call": contract("f") + code("f", "call f"),
            "different stack pointers": contract("f")
            + code("f", "1: push %rax; dec %rdx; jnz 1b"),
            "overwrite its return address": smashes
            + contract("f")
            + code("f", "lea -8(%rsp), %rdi; call g"),
        }.items():
            with self.subTest(reason):
                status, lines = run_checker(source)
                self.assertEqual((status, len(lines)), (1, 2), lines)
                self.assertIn(reason, lines[0])

    def test_unreadable_input(self):
        kernel = code("f", "nop")
        overlapping = pointer("p", 32, "read", members=[{**COUNT, "offset": 0}] * 2)
        for reason, sources in {
            "no code": [contract("f")],
            "defined twice": [contract("f") + kernel, kernel],
            "two contracts": [contract("f") * 2 + kernel],
            "malformed": [contract("f", [{"name": "x", "kind": "privy"}]) + kernel],
            "overlap": [contract("f", [overlapping]) + kernel],
            "must be a public argument": [contract("f", ARGUMENTS[-1:]) + kernel],
            "fill its register": [contract("f", [{**COUNT, "bytes": 4}]) + kernel],
        }.items():
            with self.subTest(reason):
                status, lines = run_checker(*sources)
                self.assertEqual(status, 2, lines)
                self.assertIn(reason, lines[-1])

    def test_generated_kernels(self):
        """A leak at the very end is found, so the secrets survive all that comes before."""
        generator = [ROOT / "asm/prime_kernels.pl", ROOT / "tables/curves/p256.txt"]
        source = subprocess.check_output(["perl", *generator, "mulx", "fused"], text=True)
        kernels = source.count("\tret\n")
        self.assertEqual(run_checker(source)[0], 0)

        # The last register that each kernel stores holds a limb of its result.
        last_store = r"(\tmov (%\w+), \d+\(%\w+\)\n)(?=\t(?:decq|pop|ret|add \$\d+, %rsp))"
        status, lines = run_checker(re.sub(last_store, rf"\1mov \2, %rax; {ON_RAX}\n", source))
        self.assertEqual(status, 1)
        self.assertEqual(sum(line.endswith("secret branch") for line in lines), kernels)


if __name__ == "__main__":
    unittest.main()

"""Kernels for static_check.py, in AT&T syntax. Their arguments are:

    %rdi  128 bytes to write        %rcx  a secret
    %rsi  128 secret bytes to read  %r8   a record to update: a pointer, 8 public bytes, secrets
    %rdx  a public count            %r9   an array of that many words to update

`<a|b>` stands for two kernels: one with `a`, which must be refused for the reason that it is listed
under, and its near miss with `b`, which must pass. The frame is FRAME bytes.
"""

FRAME = 264
BRANCH = "jz 9f; nop; 9:"
ON_CARRY = "jc 9f; nop; 9:"
ON_RAX = f"test %rax, %rax; {BRANCH}"
ON_XMM0 = f"vmovq %xmm0, %rax; {ON_RAX}"
ON_UPPER = f"vextracti128 $1, %ymm0, %xmm0; {ON_XMM0}"
ON_K1 = f"kortestw %k1, %k1; {BRANCH}"
ALIGNED = "lea 191(%rsp), %r10; and $-64, %r10"
MASK = "kmovw <%ecx|%edx>, %k1"
VECTOR = "vmovq <%rcx|%rdx>, %xmm1"

# Functions that the kernels may call. Each passes by its own contract, which gives it a pointer to
# write through and a public value.
CALLEES = {
    "branches": f"test %rsi, %rsi; {BRANCH}",
    "copies": "mov %rsi, %rax",
    "stores": "mov %rsi, (%rdi)",
}

LEAKS = {
    "secret branch": [
        # Flags, each on its own
        f"test <%rcx, %rcx|%rdx, %rdx>; {BRANCH}",
        f"cmpq $0, <(%rsi)|8(%r8)>; {BRANCH}",
        f"cmp $1, %rcx; <inc|add $1,> %rdx; {ON_CARRY}",
        f"cmp $1, %rcx; dec %rdx; <{ON_CARRY}|{BRANCH}>",
        f"xor %eax, %eax; <adcx|adox> %rcx, %rax; {ON_CARRY}",
        "xor %eax, %eax; <adox|adcx> %rcx, %rax; jo 9f; nop; 9:",
        f"xor %eax, %eax; adox %rcx, %r10; <adox|adcx> %rdx, %rax; {ON_RAX}",
        "cmp $1, %rcx; dec %rdx; <jbe|jle> 9f; nop; 9:",
        f"cmp $1, %rcx; <not %rdx|neg %rdx>; {BRANCH}",
        f"cmp $1, %rcx; shl <$0|$1>, %rdx; {BRANCH}",
        f"cmp $1, %rcx; mov %edx, %ecx; shl <%cl|$1>, %rdx; {BRANCH}",
        f"cmp $1, %rcx; imul %rdx, %rdx; <{BRANCH}|{ON_CARRY}>",
        f"cmp $1, <%rcx|%rdx>; sbb %rax, %rax; {ON_RAX}",
        f"xor %eax, %eax; cmp $1, <%rcx|%rdx>; cmovz %rdx, %rax; {ON_RAX}",
        f"xor %eax, %eax; cmp $1, <%rcx|%rdx>; setz %al; {ON_RAX}",
        f"cmp $1, %rcx; <nop|clc>; {ON_CARRY}",
        # General registers
        f"mov <%rbx|%rdx>, %rax; {ON_RAX}",
        f"mov %rcx, %rax; <mov $1, %al|mov $1, %eax>; {ON_RAX}",
        f"mov %rcx, %rax; <xor %ax, %ax|xor %eax, %eax>; {ON_RAX}",
        f"mov %rdx, %rax; mov <%cl|%dl>, %ah; {ON_RAX}",
        f"mov %rcx, %rax; xor <%rcx|%rax>, %rax; {ON_RAX}",
        f"lea (%rdx, <%rcx|%rdx>), %rax; {ON_RAX}",
        f"mov <%rcx|%rdx>, %rax; mul %rdi; mov %rdx, %rax; {ON_RAX}",
        f"mov <%rcx|%rdi>, %rdx; mulx %rdi, %rax, %r10; {ON_RAX}",
        f"mov %rdx, %r10; xchg %r10, <%rcx|%rdx>; mov %r10, %rax; {ON_RAX}",
        # The stack
        f"mov <%rcx|%rdx>, 8(%rsp); mov 8(%rsp), %rax; {ON_RAX}",
        f"mov %rdx, 8(%rsp); mov %cl, <15|16>(%rsp); mov 8(%rsp), %rax; {ON_RAX}",
        f"mov <%edx|%rdx>, 8(%rsp); mov 8(%rsp), %rax; {ON_RAX}",
        f"mov %rdx, (%rsp); add <%rcx|%rdx>, (%rsp); mov (%rsp), %rax; {ON_RAX}",
        f"{ALIGNED}; mov <%rcx|%rdx>, (%r10); mov (%r10), %rax; {ON_RAX}",
        # The aligned area starts 128, 144, 160 or 176 bytes above the stack pointer.
        *(
            f"{ALIGNED}; mov %rdx, <{hit}|{miss}>(%rsp); mov %rcx, (%r10);"
            f"mov <{hit}|{miss}>(%rsp), %rax; {ON_RAX}"
            for hit, miss in ((128, 120), (144, 136), (160, 152), (176, 184))
        ),
        f"mov %rdx, (%rsp); <add $8, %rsp; sub $8, %rsp|nop>; mov (%rsp), %rax; {ON_RAX}",
        f"mov %rdx, (%rsp); mov <(%rsp, %rdx)|(%rsp)>, %rax; {ON_RAX}",
        f"vzeroall; {VECTOR}; vmovdqu %ymm1, (%rsp); kmovw %edx, %k1;"
        f"vmovdqu64 %ymm2, (%rsp){{%k1}}; mov (%rsp), %rax; {ON_RAX}",
        # Other memory
        f"mov <9|8>(%r8), %rax; {ON_RAX}",
        f"mov (%r8), %rax; <mov (%rax), %rax|nop>; {ON_RAX}",
        f"mov %rdx, (%rdi); mov <(%rdi)|%rdx>, %rax; {ON_RAX}",
        f"mov <.Lvariable|.Lconstant>(%rip), %rax; {ON_RAX}",
        # Vector and mask registers
        f"vmovdqu <(%rsi)|.Lconstant(%rip)>, %ymm0; {ON_XMM0}",
        f"{VECTOR}; vpmovmskb %ymm1, %eax; {ON_RAX}",
        f"{VECTOR}; vptest %ymm1, %ymm1; {BRANCH}",
        f"vmovdqu (%rsi), %ymm0; <pxor|vpxor %xmm0,> %xmm0, %xmm0; {ON_UPPER}",
        f"vmovdqu (%rsi), %ymm0; <vzeroupper|vzeroall>; {ON_XMM0}",
        f"vmovdqu (%rsi), %ymm0; pxor %xmm0, %xmm0; <nop|vzeroupper>; {ON_UPPER}",
        f"vzeroall; vmovq <%xmm16|%xmm15>, %rax; {ON_RAX}",
        f"{VECTOR}; vptestmq %zmm1, %zmm1, %k1; {ON_K1}",
        f"{MASK}; kmovw %k1, %eax; {ON_RAX}",
        f"kmovw %ecx, %k1; kxorw <%k2|%k1>, %k1, %k1; {ON_K1}",
        f"vzeroall; {MASK}; vpaddq %ymm1, %ymm1, %ymm0{{%k1}}{{z}}; {ON_XMM0}",
        f"vzeroall; {MASK}; vpxorq %ymm1, %ymm1, %ymm0{{%k1}}; {ON_XMM0}",
        f"vmovq %rdx, %xmm1; kmovw %edx, %k1; vmovdqa64 %ymm1, %ymm0{{%k1}}<|{{z}}>; {ON_XMM0}",
        # Paths, loops and calls
        f"mov %rdx, %rax; test %rdx, %rdx; jz 1f; mov <%rcx|%rdx>, %rax; 1: {ON_RAX}",
        f"mov <%rcx|%rdx>, %rax; test %rdx, %rdx; jz 1f; mov %rdx, %rax; 1: {ON_RAX}",
        f"xor %eax, %eax; 1: {ON_RAX}; mov <%rcx|%rdx>, %rax; dec %rdx; jnz 1b",
        f"mov %rdx, (%rsp); mov %rdx, %rax; 1: {ON_RAX}; mov (%rsp), %rax;"
        "mov <%rcx|%rdx>, (%rsp); dec %rdx; jnz 1b",
        f"mov %r8, %r10; 1: mov 8(%r10), %rax; {ON_RAX}; add <$8|$0>, %r10; dec %rdx; jnz 1b",
        "mov <%rcx|%rdx>, %rsi; call branches",
        f"mov <%rcx|%rdx>, %rsi; call copies; {ON_RAX}",
        f"mov %rsp, %rdi; mov <%rcx|%rdx>, %rsi; call stores; mov (%rsp), %rax; {ON_RAX}",
    ],
    "secret address": [
        "mov (%rsi, <%rcx|%rdx>, 8), %rax",
        "add <%rcx|%rdx>, %r9; movq $0, (%r9)",
        "mov <16(%r8)|(%r8)>, %rax; mov (%rax), %rax",
        f"{VECTOR}; vmovq %xmm1, %rax; vpaddq (%rsi, %rax){{1to8}}, %zmm2, %zmm2",
        "cmp $1, <%rcx|%rdx>; cmovz %rdi, %rsi; mov (%rsi), %rax",
        "prefetcht0 (%rsi, <%rcx|%rdx>)",
        f"vzeroall; {VECTOR}; vpgatherqq %ymm2, (%rsi, %ymm1, 8), %ymm0",
        f"kmovw %edx, %k1; {VECTOR}; vpgatherqq (%rsi, %zmm1, 8), %zmm0{{%k1}}",
    ],
    "secret memory mask": [
        f"{MASK}; vmovdqu64 (%rsi), %zmm20{{%k1}}{{z}}",
        f"{MASK}; vmovdqu64 %ymm20, (%rdi){{%k1}}",
        f"{MASK}; vextracti32x4 $1, %zmm20, (%rdi){{%k1}}",
        f"{MASK}; vpcmpeqq (%rsi), %ymm0, %k2{{%k1}}",
        f"{MASK}; vpaddq .Lconstant(%rip){{1to4}}, %ymm0, %ymm0{{%k1}}",
        "kmovw %ecx, %k1; vpblendmq <(%rsi)|%ymm2>, %ymm0, %ymm0{%k1}",
        f"{VECTOR}; vpmaskmovq (%rsi), %ymm1, %ymm0",
        f"{VECTOR}; vpmaskmovq %ymm0, %ymm1, (%rdi)",
        f"vzeroall; {VECTOR}; vpgatherqq %ymm1, (%rsi, %ymm2, 8), %ymm0",
        f"vzeroall; {MASK}; vpgatherqq (%rsi, %zmm1, 8), %zmm0{{%k1}}",
    ],
    "variable-time instruction": [
        "mov %rdx, %rax; div <%rcx|%rdi>",
        "mov <%rcx|%rdx>, %rax; idiv %rdi",
        "mov %rdx, %rax; mov <%rcx|%rax>, %rdx; div %rdi",
        "mov %rdx, %rax; divq <(%rsi)|8(%r8)>",
        "pdep <%rcx|%rdx>, %rdx, %rax",
    ],
    "unknown instruction": [
        "<vsqrtpd|vmovdqa> %ymm0, %ymm0",
        "<rep movsb|nop>",
        "<lock|> addq $1, (%rdi)",
        "mov <%fs:|>(%rsi), %rax",
        "mov <(%esi)|(%rsi)>, %rax",
        "bt %rcx, <(%rsi)|%rax>",
        "<.byte 6|.nops 11>",
        "<jrcxz|jmp> 1f; 1:",
        "<pushq (%rsi)|nop>",
    ],
    "indirect jump": ["<jmp *%rdx|jmp 1f>; 1:", "<jmp *8(%r8)|nop>"],
    "indirect call": ["mov %rdx, %rsi; call <*%rdx|copies>"],
    "other than a kernel": ["call <memcpy|copies>", "call copies<+3|>"],
    "other than an instruction": ["jmp <copies|1f>; 1:", "jmp 1f<+1|>; 1: mov $0x90, %eax"],
    "store that cannot be placed": [
        "mov %rcx, <(%rdx)|(%rdi)>",
        "mov %rcx, <(%rsp, %rdx)|(%rsp)>",
        "mov %rcx, (<%r8|%r9>, %rdx)",
        "mov %rcx, <.Lconstant(%rip)|(%rdi)>",
        "mov <%edi, %eax|%rdi, %rax>; mov %rcx, (%rax)",
        "<mov $0, %dil|nop>; mov %rcx, (%rdi)",
        "mov %rdi, (%rsp); movb $0, <7|8>(%rsp); mov (%rsp), %rax; mov %rcx, (%rax)",
        "mov <%rsp|%r9>, %rax; 1: mov %rcx, (%rax); add $8, %rax; dec %rdx; jnz 1b",
        "test %rdx, %rdx; jz 1f; mov <%r8|%rdi>, %rdi; jmp 1f; 1: mov %rcx, 16(%rdi)",
    ],
    "over the public member": [
        "mov <%rcx|%rdx>, 8(%r8)",
        "mov %cl, <15|16>(%r8)",
        "lea <8|16>(%r8), %rdi; mov %rcx, %rsi; call stores",
    ],
    "over the pointer": ["mov %rdx, <(%r8)|8(%r8)>"],
    "only reads": ["mov %rcx, <(%rsi)|(%rdi)>"],
    "access outside `": [
        "vmovdqu64 %zmm0, <65|64>(%rdi)",
        "mov <-1|0>(%rsi), %rax",
        "mov (%r8), %rax; mov %rcx, <32|24>(%rax)",
    ],
    "outside the frame": [
        "mov %rcx, <-8|0>(%rsp)",
        f"mov %rcx, <{FRAME}|{FRAME - 8}>(%rsp)",
        f"{ALIGNED}; vmovdqu64 %zmm0, <32|24>(%r10)",
    ],
    "stack pointer": ["sub <%rdx|$0>, %rsp", "<pop %rax|nop>", "jmp 1f; 1: <ret|nop>"],
    "but the contract says": ["<push %rax; pop %rax|nop>"],
}

# AVX-512 instructions. The result is in vector 0 or in %k1. It depends on each @, which stands for
# some other vector, and on each &, which is vector 0. The letter before either gives its width.
VECTOR_FLOWS = [
    *(f"{name} y@, y@, y&" for name in "vpmadd52luq vpmadd52huq vpermt2q vpermi2q".split()),
    *(f"{name} z@, z@, z&" for name in "vpmadd52luq vpmadd52huq".split()),
    "vpternlogq $0xca, z@, z@, z&",
    *(
        f"{name} {width}@, {width}@, %{width}mm0"
        for name in """vpaddq vpsubq vpsllvq vpandq vporq vpxorq vpxord vpermq vpunpcklqdq
            vpunpckhqdq""".split()
        for width in "yz"
    ),
    *(f"{name} $5, z@, %zmm0" for name in "vpsllq vpsrlq vpsraq vpermq vpermilpd".split()),
    *(f"{name} z@, z@, %k1" for name in "vptestmq vptestnmq vpcmpeqq".split()),
    *(f"vpcmpq ${predicate}, y@, y@, %k1" for predicate in range(8)),
    "vpblendmq y@, y@, %ymm0{%k7}",
    "vpaddq y@, y@, y&{%k7}",
    "vpsubq z@, z@, %zmm0{%k7}{z}",
    "vpmadd52luq y@, y@, y&{%k7}{z}",
    "vshufi64x2 $1, z@, z@, %zmm0",
    "vinserti32x4 $1, x@, z@, %zmm0",
    "vextracti32x4 $3, z@, %xmm0",
    "vpbroadcastq x@, %zmm0",
    "vmovdqu64 z@, %zmm0",
    "vmovdqa64 y@, %ymm0",
    "vmovdqu64 y@, (%rsp); vbroadcasti32x4 16(%rsp), %zmm0",
]

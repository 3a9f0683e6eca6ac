"""The instructions that the check knows, apart from jumps, calls and the stack's own.

Listing one here asserts that its time does not depend on its data, unless it is marked otherwise,
and that it touches no register, flag or memory beyond what its rule and its operands say.
"""

from enum import Enum, auto
from typing import NamedTuple


class Role(Enum):
    """What happens to the first operand. The others are read, unless effects.py says more."""

    READ = auto()
    WRITE = auto()
    UPDATE = auto()


class Rule(NamedTuple):
    """Flags are given by their initials: carry, overflow, zero, sign and parity."""

    role: Role
    reads: str = ""
    writes: str = ""
    merges: str = ""  # left undefined, or written only sometimes: the old value may survive
    fixes: str = ""  # set to a constant
    is_variable_time: bool = False


FLAGS = "COZSP"

# The flags that each condition reads, as objdump spells it.
CONDITIONS = {
    name: flags
    for names, flags in {
        "o no": "O", "b ae": "C", "e ne": "Z", "be a": "CZ",
        "s ns": "S", "p np": "P", "l ge": "SO", "le g": "ZSO",
    }.items()
    for name in names.split()
}

# With the same register as both sources, these give a result that does not depend on it.
CANCELLING = frozenset(
    """xor sub sbb pxor pcmpeqd vpxor vpxord vpxorq vpsubd vpsubq vpcmpeqd vpcmpeqq
    kxorb kxorw kxnorb kxnorw""".split()
)

SHIFTS = frozenset("shl shr sar shld shrd".split())
GATHERS = frozenset("vpgatherdd vpgatherdq vpgatherqd vpgatherqq".split())
MASKED_MOVES = frozenset("vpmaskmovd vpmaskmovq vmaskmovps vmaskmovpd".split())
PREFETCHES = frozenset("prefetcht0 prefetcht1 prefetcht2 prefetchnta".split())

_GENERAL = {
    "mov movabs movzx movsx movsxd lea mulx rorx shlx shrx sarx": Rule(Role.WRITE),
    "not bswap xchg": Rule(Role.UPDATE),
    "add sub neg": Rule(Role.UPDATE, writes=FLAGS),
    "adc sbb": Rule(Role.UPDATE, reads="C", writes=FLAGS),
    "adcx": Rule(Role.UPDATE, reads="C", writes="C"),
    "adox": Rule(Role.UPDATE, reads="O", writes="O"),
    "inc dec": Rule(Role.UPDATE, writes="OZSP"),
    "and or xor": Rule(Role.UPDATE, writes="ZSP", fixes="CO"),
    "andn": Rule(Role.WRITE, writes="ZS", merges="P", fixes="CO"),
    "cmp": Rule(Role.READ, writes=FLAGS),
    "test": Rule(Role.READ, writes="ZSP", fixes="CO"),
    "bt": Rule(Role.READ, writes="C", merges="OZSP"),
    "btr": Rule(Role.UPDATE, writes="C", merges="OZSP"),
    " ".join(SHIFTS): Rule(Role.UPDATE, merges=FLAGS),
    "rol ror": Rule(Role.UPDATE, merges="CO"),
    "mul imul": Rule(Role.READ, writes="CO", merges="ZSP"),
    "clc stc": Rule(Role.READ, fixes="C"),
    " ".join(["nop endbr64 vzeroupper vzeroall", *PREFETCHES]): Rule(Role.READ),
    # All but the divisions are microcoded loops on some AMD processors.
    "div idiv": Rule(Role.READ, merges=FLAGS, is_variable_time=True),
    "bsf bsr": Rule(Role.UPDATE, merges=FLAGS, is_variable_time=True),
    "pdep pext": Rule(Role.WRITE, is_variable_time=True),
}

_SSE = {
    "movd movq movdqa movdqu pshufd": Rule(Role.WRITE),
    "paddd paddq pand pandn por pxor pcmpeqd": Rule(Role.UPDATE),
}

_COMPARISONS = [
    f"vpcmp{relation}{element}"
    for relation in ("", "eq", "neq", "lt", "le", "nlt", "nle", "gt")
    for element in ("d", "q", "ud", "uq")
]

_AVX = {
    """vmovd vmovq vmovdqa vmovdqu vmovdqa32 vmovdqa64 vmovdqu32 vmovdqu64
    vpextrd vpextrq vpinsrd vpinsrq vpmovmskb vmovmskpd vmovmskps vpmovzxdq vpmovsxdq
    vpaddd vpaddq vpsubd vpsubq vpmuldq vpmuludq vpmulld vpmullq vpsignd vpabsq
    vpminsq vpminuq vpmaxsq vpmaxuq
    vpand vpandd vpandq vpandn vpandnd vpandnq vpor vpord vporq vpxor vpxord vpxorq
    vpslld vpsllq vpsrld vpsrlq vpsrad vpsraq vpsllvd vpsllvq vpsrlvd vpsrlvq vpsravd vpsravq
    vpslldq vpsrldq vprolq vprorq vpshldq vpshrdq
    vpblendd vpblendvb vblendvpd vpblendmd vpblendmq
    vpshufb vpshufd vpermd vpermq vpermilpd vperm2i128 vshufpd vshufi32x4 vshufi64x2 valignq
    vpalignr vpunpckldq vpunpckhdq vpunpcklqdq vpunpckhqdq
    vpbroadcastd vpbroadcastq vbroadcasti128 vbroadcasti32x4 vbroadcasti64x2 vbroadcasti64x4
    vinserti128 vinserti32x4 vinserti64x2 vinserti64x4
    vextracti128 vextracti32x4 vextracti64x2 vextracti64x4
    vptestmd vptestmq vptestnmd vptestnmq vpmovq2m vpmovm2q""": Rule(Role.WRITE),
    " ".join([*_COMPARISONS, *MASKED_MOVES]): Rule(Role.WRITE),
    "vpmadd52luq vpmadd52huq vpternlogd vpternlogq vpermt2q vpermi2q": Rule(Role.UPDATE),
    " ".join(GATHERS): Rule(Role.UPDATE),
    "vptest": Rule(Role.READ, writes="CZ", fixes="OSP"),
}

_MASKS = {
    """kmovb kmovw kmovd kmovq knotb knotw kandb kandw kandnb kandnw korb korw kxorb kxorw
    kxnorb kxnorw kshiftlb kshiftlw kshiftrb kshiftrw kunpckbw""": Rule(Role.WRITE),
    "kortestb kortestw ktestb ktestw": Rule(Role.READ, writes="CZ", fixes="OSP"),
}

RULES = {
    mnemonic: rule
    for group in (_GENERAL, _SSE, _AVX, _MASKS)
    for mnemonics, rule in group.items()
    for mnemonic in mnemonics.split()
}
RULES |= {f"cmov{name}": Rule(Role.UPDATE, reads=flags) for name, flags in CONDITIONS.items()}
RULES |= {f"set{name}": Rule(Role.WRITE, reads=flags) for name, flags in CONDITIONS.items()}

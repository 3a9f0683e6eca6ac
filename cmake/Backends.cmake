# The back ends. Each list has the fastest first.
#
# A record gives the processor FEATURES that a back end needs, as names of src/base/cpu.h. A prime
# back end also names its scalar KERNELS, and any LANES of asm/lib/Ecjet/Lanes/KernelSet.pm. Its
# batches take eight if it is WIDE. One that is RENDERED runs its lanes as C, and only the tests have it.
macro(ecjet_define_backend family name)
    cmake_parse_arguments(ECJET_${name} "RENDERED;WIDE" "KERNELS;LANES" FEATURES ${ARGN})
    list(TRANSFORM ECJET_${name}_FEATURES PREPEND " | ECJET_CPU_")
    string(CONCAT ECJET_${name}_FEATURES "(0" ${ECJET_${name}_FEATURES} ")")
    list(APPEND ECJET_${family}_BACKENDS ${name})
endmacro()

if(ECJET_HAS_ASSEMBLY AND NOT ECJET_SMALL)
    ecjet_define_backend(PRIME rendered KERNELS mulx LANES ifma WIDE RENDERED
        FEATURES X86_64 MULX RENDERED_IFMA)
    ecjet_define_backend(PRIME ifma KERNELS mulx LANES ifma WIDE FEATURES X86_64 MULX AVX2 IFMA)
    ecjet_define_backend(PRIME avx2 KERNELS mulx LANES avx2 FEATURES X86_64 MULX AVX2)
    ecjet_define_backend(BINARY avx512 FEATURES AVX2 PCLMUL VPCLMUL AVX512)
    ecjet_define_backend(BINARY vpclmul FEATURES AVX2 PCLMUL VPCLMUL)
endif()
if(ECJET_HAS_ASSEMBLY)
    ecjet_define_backend(PRIME mulx KERNELS mulx FEATURES X86_64 MULX)
    ecjet_define_backend(PRIME mul KERNELS mul FEATURES X86_64)
    ecjet_define_backend(BINARY pclmul FEATURES PCLMUL)
endif()
ecjet_define_backend(PRIME portable KERNELS portable)
list(APPEND ECJET_BINARY_BACKENDS portable)

#include "kernels/scan.h"

#include "base/secret.h"

void ecjet_scan_portable(uint64_t *out, const uint64_t *table, size_t count, uint64_t index,
                         size_t limbs)
{
    memset(out, 0, limbs * sizeof *out);
    for (size_t entry = 1; entry <= count; entry++, table += limbs) {
        /* Opaque, or the compiler may count from the index and form addresses with it. */
        ecjet_mask wanted = ecjet_mask_if_zero(ecjet_opaque(entry) ^ index);
        for (size_t i = 0; i < limbs; i++)
            out[i] |= table[i] & wanted;
    }
}

#if ECJET_X86_64
/* The sizes that cmake/Library.cmake generates: two coordinates of each tuned prime field. */
ecjet_scan ecjet_scan6_sse2, ecjet_scan8_sse2, ecjet_scan12_sse2, ecjet_scan16_sse2,
    ecjet_scan18_sse2;
ecjet_scan ecjet_scan6_avx2, ecjet_scan8_avx2, ecjet_scan12_avx2, ecjet_scan16_avx2,
    ecjet_scan18_avx2;

static ecjet_scan *const sized_scans[][2] = {
    [6] = {ecjet_scan6_sse2, ecjet_scan6_avx2},    [8] = {ecjet_scan8_sse2, ecjet_scan8_avx2},
    [12] = {ecjet_scan12_sse2, ecjet_scan12_avx2}, [16] = {ecjet_scan16_sse2, ecjet_scan16_avx2},
    [18] = {ecjet_scan18_sse2, ecjet_scan18_avx2},
};
#endif

ecjet_scan *ecjet_scan_for(size_t limbs)
{
#if ECJET_X86_64
    unsigned features = ecjet_cpu_features();

    if (limbs < sizeof sized_scans / sizeof *sized_scans && sized_scans[limbs][0] != NULL &&
        (features & ECJET_CPU_X86_64))
        return sized_scans[limbs][(features & ECJET_CPU_AVX2) != 0];
#endif
    (void)limbs;
    return ecjet_scan_portable;
}

#include "kernels/divsteps.h"

#include "base/secret.h"

/* Entries wrap as unsigned values. The f row is doubled where the g row would be halved. */
int64_t ecjet_divsteps_portable(ecjet_transition *transition, int64_t zeta, uint64_t f, uint64_t g)
{
    uint64_t f_row[3] = {f, 1, 0}, g_row[3] = {g, 0, 1};

    for (int step = 0; step < ECJET_DIVSTEPS; step++) {
        ecjet_mask odd = ecjet_mask_from_bit(g_row[0]);
        ecjet_mask swap = odd & ecjet_mask_if_negative(zeta);

        for (int i = 0; i < 3; i++) {
            uint64_t term = ((f_row[i] & odd) ^ swap) - swap;
            f_row[i] = ecjet_select(swap, g_row[i], f_row[i]);
            g_row[i] += term;
        }
        g_row[0] >>= 1;
        f_row[1] <<= 1;
        f_row[2] <<= 1;
        zeta = (zeta ^ (int64_t)swap) - 1;
    }
    *transition = (ecjet_transition){(int64_t)f_row[1], (int64_t)f_row[2], (int64_t)g_row[1],
                                     (int64_t)g_row[2]};
    return zeta;
}

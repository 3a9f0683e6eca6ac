/*
 * A program that prints the generator tables of one binary curve as C. It builds them with the
 * code that builds per-key tables, on the portable kernels.
 */
#include "curves/binary/multiples.inc"
#include "print_table.h"

int main(void)
{
    static stored_point comb[COMB_ROWS * COMB_ENTRIES], odd[BASE_NAF_ENTRIES];
    const lambda generator = lambda_load(&curve->generator);

    build_comb(comb, &generator);
    store_odd_multiples(odd, BASE_NAF_ENTRIES, &generator);
    print_preamble();
    print_table(SYMBOL_NAME(CURVE(comb)), comb, sizeof comb);
    print_table(SYMBOL_NAME(CURVE(odd_multiples)), odd, sizeof odd);
    return finish_printing();
}

/*
 * A program that prints the generator tables of one prime curve as C. It builds them with the
 * code that builds per-key tables, on the portable kernels.
 */
#include "curves/prime/multiples.inc"
#include "print_table.h"

/* With an argument, this prints only the comb of eight lanes. */
int main(int argc, __attribute__((unused)) char **argv)
{
    static affine comb[COMB_ROWS * COMB_ENTRIES];
    static affine odd[BASE_WNAF_ENTRIES];
    static coz_record records[COMB_ENTRIES + BASE_WNAF_ENTRIES];
    jacobian generator = jacobian_load(&curve->generator);

    build_comb_vartime(comb, COMB_WIDTH, records, &generator);
    odd_multiples(odd, records, BASE_WNAF_ENTRIES, &generator, fe_invert_vartime);
    print_preamble();
    if (argc > 1) {
        print_columns(SYMBOL_NAME(CURVE(comb_columns)), comb, COMB_ROWS, COMB_ENTRIES,
                      AFFINE_LIMBS);
        return finish_printing();
    }
    print_table(SYMBOL_NAME(CURVE(comb)), comb, sizeof comb);
    if (CURVE_A != 0) /* or verification takes the generator from the comb */
        print_table(SYMBOL_NAME(CURVE(odd_multiples)), odd, sizeof odd);
    return finish_printing();
}

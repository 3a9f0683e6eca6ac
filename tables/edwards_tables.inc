/* A program that prints an Edwards curve's comb as C, by the code that builds per-key tables. */
#include "curves/edwards/point.inc"

#include "curves/edwards/multiples.inc"
#include "print_table.h"

/* With an argument, this prints only the comb of eight lanes. */
int main(int argc, __attribute__((unused)) char **argv)
{
    static const ecjet_edwards_point generator = {{CURVE_X}, {CURVE_Y}, {{1}}};
    static table_entry comb[COMB_ROWS * COMB_ENTRIES];

    build_comb_vartime(comb, COMB_ROWS, COMB_ENTRIES, &generator);
    print_preamble();
    if (argc > 1) {
        print_columns(SYMBOL_NAME(CURVE(comb_columns)), comb, COMB_ROWS, COMB_ENTRIES, ENTRY_LIMBS);
        return finish_printing();
    }
    print_table(SYMBOL_NAME(CURVE(comb)), comb, sizeof comb);
    return finish_printing();
}

/*
 * Declares the lane kernels of one prime curve, which work on four field elements at once.
 * LANES(name) gives a kernel's symbol. Every kernel takes constant time. asm/lib/Ecjet/Lanes/ has
 * the formulas and the bounds of the limbs. LANE_KERNEL_STACK bytes cover any kernel's stack.
 */
_Static_assert(LANE_COUNT == 4, "the formulas that spread a point over the lanes name four");

/* Four elements, unreduced. Only these kernels give them meaning; lanes may be copied. */
typedef struct {
    _Alignas(32) uint64_t vector[LANE_VECTORS][LANE_COUNT];
} lanes;

/* Four elements in the scalar kernels' form, side by side. */
typedef struct {
    _Alignas(32) uint64_t limb[CURVE_LIMBS][LANE_COUNT];
} lane_words;

/* A point in each lane. */
typedef struct {
    lanes x, y;
} lane_affine;

/* Two points in each lane, with one Jacobian z. */
typedef struct {
    lane_affine term, step;
    lanes z;
} lane_coz_pair;

/* A point in each lane: (x / zz, y / zzz). */
typedef struct {
    lanes x, y, zz, zzz;
} lane_sums;

/*
 * An affine point for each lane, in the scalar kernels' form, and what to do with it: `skip` keeps
 * the sum, and otherwise `first` replaces it with the point, on the sum's own zz and zzz. Even a
 * skipped point must be readable.
 */
typedef struct {
    _Alignas(32) const uint64_t *point[LANE_COUNT];
    ecjet_mask negate[LANE_COUNT], skip[LANE_COUNT], first[LANE_COUNT];
} lane_addends;

/* Asks for entry `index`, counted from 1, of LANE_SCAN_ENTRIES affine points, or zeros for 0. */
typedef struct {
    uint64_t *out;
    const uint64_t *row;
    uint64_t index;
} lane_scan;

/* The factors of a ladder step's first products, and a vector of the last step's. */
typedef struct {
    lanes left, right, last;
} lane_ladder;

void LANES(from_words)(lanes *r, const lane_words *a);
void LANES(to_words)(lane_words *r, const lanes *a);

/* r = a b, a^2 and a b - c d. r may be an operand, and no operand may come from the ladder. */
void LANES(mul)(lanes *r, const lanes *a, const lanes *b);
void LANES(sqr)(lanes *r, const lanes *a);
void LANES(mul_sub)(lanes *r, const lanes *a, const lanes *b, const lanes *c, const lanes *d);
void LANES(mul_and_scan)(lanes *r, const lanes *a, const lanes *b, const lane_scan *scan);

/* Sets the sums to the points, whatever `skip` and `first` say. */
void LANES(start_sums)(lane_sums *sums, const lane_addends *addends);

/*
 * In all additions, operands with the same x give zz = 0, and zz = 0 in an operand persists.
 * add_to_sums ignores `first`. The scans may overwrite the points that are being added.
 */
void LANES(add_to_sums)(lane_sums *sums, const lane_addends *addends);
void LANES(add_and_scan)(lane_sums *sums, const lane_addends *addends, const lane_scan scans[4]);

/* p = p + q, for points with x, y, zz and zzz in their lanes. The masks are `skip` and `first`. */
void LANES(add_points)(lanes *p, const lanes *q, const ecjet_mask masks[2]);

/* As coz_step in prime_kernels.inc, with its exceptions. */
void LANES(coz_step)(lane_coz_pair *pair, lanes *z_ratio);

/* Takes count > 0 steps, and after each exchanges the two points if its mask is set. */
void LANES(ladder)(lane_ladder *state, const ecjet_mask *swaps, size_t count);

/* Clears every vector and mask register. */
void LANES(wipe_registers)(void);

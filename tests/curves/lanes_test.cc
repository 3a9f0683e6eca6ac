/* The four-lane back end against the scalar one, and the cases that only its algorithms have. */
#include "kernels/lane_fixture.h"
#include "support/key_table.h"

#include <array>

extern "C" {
#include "abi/symbols.h"

extern const lane_set ecjet_test_ladderless_avx2_set;
}

namespace
{

/* Plain arrays: at full depth these loops run millions of times, unoptimised. */
struct Words {
    uint64_t word[4 * ECJET_MAX_LIMBS];
};

class LaneBackend : public LaneKernelTest
{
protected:
    const prime_set &find_scalar_kernels() const
    {
        for (const prime_set *const *set = prime_sets; *set != nullptr; set++) {
            const auto *other = static_cast<const ecjet_backend *>((*set)->backend);
            if (other->curve == &curve && other->name == std::string("mulx"))
                return **set;
        }
        throw std::logic_error("a curve with lanes has no mulx kernels");
    }

    /* A value that provokes carries, from a pool in which results replace some. */
    uint64_t *pooled()
    {
        while (pool.size() < (deep ? 20000U : 100U))
            pool.push_back(inputs.below(p).limbs(words));
        return pool[inputs.index(pool.size())].data();
    }

    /* Element number `index` of the memory, from coordinate `index` of four scalar records. */
    void load(LaneMemory &memory, size_t index, const Words *records) const
    {
        LaneMemory side_by_side;

        for (size_t i = 0; i < 4 * words; i++)
            side_by_side.word[i / 4][i % 4] = records[i % 4].word[index * words + i / 4];
        kernels.from_words(element(memory, index), &side_by_side);
    }

    bool agree(LaneMemory &memory, size_t index, const Words *records) const
    {
        LaneMemory side_by_side;
        bool same = true;

        kernels.to_words(&side_by_side, element(memory, index));
        for (size_t i = 0; i < 4 * words; i++)
            same &= side_by_side.word[i / 4][i % 4] == records[i % 4].word[index * words + i / 4];
        return same;
    }

    void restart(LaneMemory &memory, Words *records)
    {
        for (size_t i = 0; i < 16; i++)
            memcpy(&records[i % 4].word[i / 4 * words], pooled(), 8 * words);
        for (size_t index = 0; index < 4; index++)
            load(memory, index, records);
    }

    const prime_set &scalar_kernels = find_scalar_kernels();
    const ecjet_backend &scalar_backend =
        *static_cast<const ecjet_backend *>(scalar_kernels.backend);
    const bool deep = at_full_depth() && !under_slow_tool() && &curve == ecjet_next_curve(nullptr);
    std::vector<Limbs> pool;
};

RUN_OVER(LaneBackend, settings_for(lane_sets));

/* At full depth, twelve million products on P-256. Results stay in their lanes for the next rounds.
 */
TEST_P(LaneBackend, FieldOperationsMatchTheScalarKernels)
{
    LaneMemory memory;
    Words records[4];

    for (size_t round = 0; round < (deep ? 3000000 : rounds(3000)); round++) {
        const size_t r = inputs.index(4), a = inputs.index(4), b = inputs.index(4);
        const size_t c = (a + 1) % 4, d = (b + 2) % 4;

        if (round % 4 == 0)
            restart(memory, records);
        if (round % 3 == 0)
            kernels.sqr(element(memory, r), element(memory, a));
        else if (round % 3 == 1)
            kernels.mul(element(memory, r), element(memory, a), element(memory, b));
        else
            kernels.mul_sub(element(memory, r), element(memory, a), element(memory, b),
                            element(memory, c), element(memory, d));
        for (Words &record : records) {
            const auto at = [&](size_t index) { return &record.word[index * words]; };
            uint64_t subtrahend[ECJET_MAX_LIMBS] = {};

            if (round % 3 == 2)
                scalar_kernels.mul(subtrahend, at(c), at(d));
            scalar_kernels.mul(at(r), at(a), at(round % 3 == 0 ? a : b));
            scalar_kernels.sub(at(r), at(r), subtrahend);
        }
        ASSERT_TRUE(agree(memory, r, records)) << "round " << round;
        if (round % 512 == 0)
            memcpy(pooled(), &records[0].word[r * words], 8 * words);
    }
}

/* At full depth, four million additions. Both sides compute the same coordinates. */
TEST_P(LaneBackend, AdditionsMatchTheScalarKernels)
{
    LaneMemory sums;
    Words records[4], points[4];
    LaneAddends addends = {};

    for (size_t round = 0; round < (deep ? 1000000 : rounds(1000)); round++) {
        if (round % 4 == 0)
            restart(sums, records);
        for (size_t lane = 0; lane < 4; lane++) {
            memcpy(points[lane].word, pooled(), 8 * words);
            memcpy(points[lane].word + words, pooled(), 8 * words);
            addends.point[lane] = points[lane].word;
            addends.negate[lane] = some_mask();
            scalar_kernels.xyzz_add(records[lane].word, points[lane].word, addends.negate[lane]);
        }
        kernels.add_to_sums(&sums, &addends);
        for (size_t index = 0; index < 4; index++)
            ASSERT_TRUE(agree(sums, index, records)) << "round " << round;
    }
}

TEST_P(LaneBackend, WholeOperationsMatchTheScalarBackEnd)
{
    const KeyTable table(backend, curve.generator);

    for (size_t round = 0; round < (deep ? 50000 : multiplications(50)); round++) {
        const Int u1 = inputs.below(n), u2 = inputs.nonzero_below(n);
        const ecjet_scalar total = scalar((u1 + u2) % n);
        ecjet_term term = {curve.generator, scalar(u2)};
        ecjet_claim claim = {scalar(u1), scalar(u2), 1, {}};
        ecjet_point ours, theirs;

        backend.multiply_base(&term.point, &term.scalar, nullptr);
        scalar_backend.multiply_base(&theirs, &term.scalar, nullptr);
        ASSERT_EQ(value_of(term.point, curve), value_of(theirs, curve)) << u2;

        term.scalar = claim.u1;
        backend.multiply(&ours, &term, nullptr);
        scalar_backend.multiply(&theirs, &term, nullptr);
        ASSERT_EQ(value_of(ours, curve), value_of(theirs, curve)) << u1 << ", " << u2;

        scalar_backend.multiply_base(&theirs, &total, nullptr);
        scalar_backend.to_affine(claim.candidates, nullptr, &theirs);
        const ecjet_verdict verdict = u1 + u2 == n ? ECJET_AT_INFINITY : ECJET_MATCH;
        ASSERT_EQ(backend.check_vartime(&claim, &curve.generator), verdict) << u1 << ", " << u2;
        ASSERT_EQ(backend.check_with_table_vartime(&claim, table.get()), verdict) << u1 << u2;
    }
}

/* The usual way back from the ladder divides by x. */
TEST_P(LaneBackend, MultipliesFromAndToAPointWhoseXIsZero)
{
    const std::optional<Point> zero_x = reference.lift(0);

    ASSERT_TRUE(zero_x || curve.name != std::string("prime256v1"));
    if (!zero_x)
        GTEST_SKIP() << "the curve has no point with x = 0";
    for (size_t i = 0; i < multiplications(40); i++) {
        const Int small = static_cast<int64_t>(i / 2 + 1);
        const Int k = i >= 10 ? inputs.nonzero_below(n) : i % 2 ? small : n - small;
        const Point multiple = reference.mul(k, *zero_x);
        const ecjet_term from = {with_some_z(*zero_x), scalar(k)};
        const ecjet_term to = {with_some_z(multiple), scalar(divide(1, k, n))};
        const ecjet_claim claim = {scalar(0), from.scalar, 1, {to_element(multiple.x, curve)}};
        ecjet_point r;

        backend.multiply(&r, &from, nullptr);
        ASSERT_EQ(value_of(r, curve), multiple) << k;
        backend.multiply(&r, &to, nullptr);
        ASSERT_EQ(value_of(r, curve), *zero_x) << k;
        ASSERT_EQ(backend.check_vartime(&claim, &from.point), ECJET_MATCH) << k;
    }
}

/*
 * At full depth, a million operations on each of the ten curves that have IFMA kernels. The key is
 * d G, so the scalar back end's multiples of G give every expected result.
 */
TEST_P(LaneBackend, OperationsMatchTheScalarBackEnd)
{
    const bool is_deep = at_full_depth() && !under_slow_tool() && is_tuned(&curve) &&
                         (backend.features & ECJET_CPU_IFMA) != 0;
    const ecjet_modulus *order = &curve.order;
    const auto some_scalar = [&](bool is_uniform) {
        uint64_t limbs[ECJET_MAX_LIMBS];
        ecjet_scalar k = {};

        for (size_t i = 0; i < order->limbs; i++)
            limbs[i] = is_uniform ? inputs.word() : inputs.limb();
        ecjet_scalar_reduce(&k, limbs, order->limbs, order);
        return k;
    };
    const auto affine = [&](const ecjet_point &p) {
        std::array<ecjet_element, 2> xy = {};

        scalar_backend.to_affine(&xy[0], &xy[1], &p);
        return xy;
    };
    const auto expected = [&](const ecjet_scalar &k) {
        ecjet_point r;

        scalar_backend.multiply_base(&r, &k, nullptr);
        return affine(r);
    };
    const auto is_at = [&](const ecjet_point &p, const std::array<ecjet_element, 2> &xy) {
        return memcmp(affine(p).data(), xy.data(), sizeof xy) == 0;
    };

    for (size_t done = 0; done < (is_deep ? 1000000 : 1);) {
        const Int secret = inputs.nonzero_below(n);
        const ecjet_scalar d = scalar(secret);
        const ecjet_point key = with_some_z(reference.mul_base(secret));
        const ecjet_element blind = some_blind();
        const KeyTable table(backend, key);

        for (size_t round = 0; round < (is_deep ? 2000 : multiplications(64)); round++) {
            ecjet_claim claim = {some_scalar(round & 8), some_scalar(round & 16), 1, {}};
            const ecjet_term term = {key, claim.u2};
            ecjet_scalar key_part, k;
            ecjet_point r;

            ecjet_scalar_mul(&key_part, &claim.u2, &d, order);
            ecjet_scalar_add(&k, &claim.u1, &key_part, order);
            const auto sum = expected(k);
            const auto verdict =
                ecjet_limbs_is_zero(k.limb, order->limbs) ? ECJET_AT_INFINITY : ECJET_MATCH;

            claim.candidates[0] = sum[0];
            backend.multiply_base(&r, &k, round & 1 ? &blind : nullptr);
            ASSERT_TRUE(is_at(r, sum)) << "after " << done;
            ASSERT_EQ(backend.check_with_table_vartime(&claim, table.get()), verdict)
                << "after " << done;
            done += 2;
            if (round % 8 != 0)
                continue;
            backend.multiply(&r, &term, round & 32 ? &blind : nullptr);
            ASSERT_TRUE(is_at(r, expected(key_part))) << "after " << done;
            ASSERT_EQ(backend.check_vartime(&claim, &key), verdict) << "after " << done;
            done += 2;
        }
    }
}

TEST_P(LaneBackend, BuildsTheScalarBackEndsKeyTable)
{
    const ecjet_point key = with_some_z(some_point());
    const KeyTable ours(backend, key), scalars(scalar_backend, key);

    ASSERT_EQ(backend.key_table_size, scalar_backend.key_table_size);
    EXPECT_EQ(memcmp(ours.get(), scalars.get(), backend.key_table_size), 0);
}

TEST_P(LaneBackend, VerifiesOnEitherKindOfCore)
{
    const Int u1 = inputs.uniform(n), u2 = inputs.uniform(n);
    const Point sum = reference.mul_base((u1 + u2) % n);

    for (const unsigned kind : {0U, unsigned{ECJET_CPU_WIDE_SCALAR}}) {
        const ForcedFeatures core(ecjet_cpu_features() | kind);
        ecjet_claim claim = {scalar(u1), scalar(u2), 1, {to_element(sum.x, curve)}};

        EXPECT_EQ(backend.check_vartime(&claim, &curve.generator),
                  sum.finite ? ECJET_MATCH : ECJET_AT_INFINITY);
        claim.candidates[0].limb[0] ^= 1;
        EXPECT_NE(backend.check_vartime(&claim, &curve.generator), ECJET_MATCH);
    }
}

/* Any set of rows may be zero, so that lanes start late, skip, or stay empty up to the merge. */
TEST_P(LaneBackend, SumsAnySetOfRows)
{
    const KeyTable table(backend, curve.generator);
    const size_t width = kernels.comb_width;

    for (size_t round = 0; round < multiplications(16) * 16; round++) {
        Int k, repeated;

        for (size_t row = 0; width * (row + 1) < n.bits(); row++) {
            const size_t value = 1 + inputs.index((size_t{1} << (width - 1)) - 1);
            const Int digit = Int(static_cast<int64_t>(value)) << width * row;

            if ((round >> row % 4 & 1) == 0 || inputs.index(round / 16 % 4 + 1) != 0)
                continue;
            k = k + digit;
            if (inputs.index(2) == 0)
                repeated = repeated + digit;
        }
        const ecjet_scalar multiplier = scalar(k);
        ecjet_point r;
        backend.multiply_base(&r, &multiplier, nullptr);
        ASSERT_EQ(value_of(r, curve), reference.mul_base(k)) << k;

        /* With G as the key, a digit that both scalars have can meet itself or its negative. */
        for (const Int &other : {repeated, -repeated % n}) {
            const Point sum = reference.mul_base((k + other) % n);
            const ecjet_claim claim = {multiplier, scalar(other), 1, {to_element(sum.x, curve)}};

            ASSERT_EQ(backend.check_with_table_vartime(&claim, table.get()),
                      sum.finite ? ECJET_MATCH : ECJET_AT_INFINITY)
                << k << ", " << other;
        }
    }
}

#if ECJET_X86_64
/* The low part of each vector register, and the masks. What a back end lacks stays zero. */
struct Registers {
    uint8_t vectors[32][16];
    uint16_t masks[8];
};

TEST_P(LaneBackend, SecretOperationsClearTheVectorRegisters)
{
    if (is_rendered(backend))
        GTEST_SKIP() << "the rendering's registers are locals";
    const ecjet_term term = {with_some_z(some_point()), scalar(inputs.uniform(n))};
    const bool has_avx512 = (backend.features & ECJET_CPU_IFMA) != 0;
    static const Registers ZEROS = {};
    Registers registers = {};
    ecjet_point r;

    for (const bool by_ladder : {false, kernels.ladder != nullptr}) {
        if (by_ladder)
            backend.multiply(&r, &term, nullptr);
        else
            backend.multiply_base(&r, &term.scalar, nullptr);
        __asm__ volatile(".irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15\n"
                         "movdqu %%xmm\\i, 16 * \\i(%1)\n"
                         ".endr"
                         : "+m"(registers)
                         : "r"(registers.vectors));
        if (has_avx512)
            __asm__ volatile(
                ".irp i, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n"
                "vmovdqu64 %%xmm\\i, 16 * \\i(%1)\n"
                ".endr\n"
                ".irp i, 0, 1, 2, 3, 4, 5, 6, 7\n"
                "kmovw %%k\\i, 2 * \\i(%2)\n"
                ".endr"
                : "+m"(registers)
                : "r"(registers.vectors), "r"(registers.masks));
        EXPECT_EQ(memcmp(&registers, &ZEROS, sizeof ZEROS), 0) << by_ladder;
    }
}

TEST(LaneOption, LeavesTheLadderOut)
{
    EXPECT_EQ(ecjet_test_ladderless_avx2_set.ladder, nullptr);
    std::set<std::string> names;
    for (const assembly_symbol *each = assembly_symbols; each->name != nullptr; each++)
        names.insert(each->name);
    EXPECT_EQ(names.count("ecjet_test_ladderless_avx2_mul"), 1U);
    EXPECT_EQ(names.count("ecjet_test_ladderless_avx2_ladder"), 0U);
}
#endif

} // namespace

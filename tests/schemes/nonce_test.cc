#include "support/fixture.h"
#include "support/signatures.h"

namespace
{

Int nonce_for(const ecjet_curve *curve, const Int &d, const Int &e, const Bytes &seed)
{
    const ecjet_modulus &n = curve->order;
    const ecjet_scalar key = to_scalar(d, n), digest = to_scalar(e, n);
    ecjet_scalar nonce;

    ecjet_hedged_nonce(&nonce, curve, &key, &digest, seed.data(), one_shot_sha512);
    return value_of(nonce, n);
}

TEST(Nonce, IsTheStatedHashOfKeyDigestAndSeed)
{
    Inputs inputs;

    for (const ecjet_curve *curve : tuned_curves()) {
        const ecjet_modulus &n = curve->order;
        const Int m = value_of(n);
        const size_t seed_size = ecjet_nonce_seed_size(&n);

        EXPECT_TRUE(8 * seed_size >= n.bits + 64 && seed_size <= ECJET_MAX_NONCE_SEED);
        for (size_t i = 0; i < rounds(20); i++) {
            const Int d = inputs.below(m), e = inputs.below(m);
            const Bytes seed = inputs.bytes(seed_size);

            ASSERT_EQ(nonce_for(curve, d, e, seed), expected_nonce(*curve, d, e, seed)) << m;
        }
    }
}

TEST(Nonce, ChangesWithEachBitOfEachInput)
{
    for (const ecjet_curve *curve : tuned_curves()) {
        const ecjet_modulus &n = curve->order;
        const size_t seed_size = ecjet_nonce_seed_size(&n);
        const Bytes stuck(seed_size);
        std::set<Int> seen = {nonce_for(curve, 0, 0, stuck)};

        for (size_t bit = 0; bit < n.bits; bit++) {
            ASSERT_TRUE(seen.insert(nonce_for(curve, power_of_two(bit), 0, stuck)).second);
            ASSERT_TRUE(seen.insert(nonce_for(curve, 0, power_of_two(bit), stuck)).second);
        }
        for (size_t bit = 0; bit < 8 * seed_size; bit++)
            ASSERT_TRUE(
                seen.insert(nonce_for(curve, 0, 0, power_of_two(bit).bytes(seed_size))).second);
    }
}

/* A brainpool curve and its model have one order, so one nonce on both would give the key away. */
TEST(Nonce, ChangesWithTheCurve)
{
    std::set<Int> seen;

    for (const ecjet_curve *curve = nullptr; (curve = ecjet_next_curve(curve)) != nullptr;)
        EXPECT_TRUE(seen.insert(nonce_for(curve, 1, 1, Bytes(ECJET_MAX_NONCE_SEED))).second)
            << curve->name;
}

} // namespace

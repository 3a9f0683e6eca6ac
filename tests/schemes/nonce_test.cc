#include "fields/moduli.h"
#include "support/signatures.h"

namespace
{

Int nonce_for(const ecjet_modulus &n, const Int &d, const Int &e, const Bytes &seed)
{
    const ecjet_scalar key = to_scalar(d, n), digest = to_scalar(e, n);
    ecjet_scalar nonce;

    ecjet_hedged_nonce(&nonce, &n, &key, &digest, seed.data(), one_shot_sha512);
    return value_of(nonce, n);
}

TEST(Nonce, IsTheStatedHashOfKeyDigestAndSeed)
{
    Inputs inputs;

    for (const Int &m : test_moduli()) {
        const ecjet_modulus n = to_modulus(m);
        const size_t seed_size = ecjet_nonce_seed_size(&n);

        EXPECT_TRUE(8 * seed_size >= n.bits + 64 && seed_size <= ECJET_MAX_NONCE_SEED);
        for (size_t i = 0; i < rounds(20); i++) {
            const Int d = inputs.below(m), e = inputs.below(m);
            const Bytes seed = inputs.bytes(seed_size);

            ASSERT_EQ(nonce_for(n, d, e, seed), expected_nonce(m, d, e, seed)) << m;
        }
    }
}

TEST(Nonce, ChangesWithEachBitOfEachInput)
{
    for (const ecjet_curve *curve : tuned_curves()) {
        const ecjet_modulus &n = curve->order;
        const size_t seed_size = ecjet_nonce_seed_size(&n);
        const Bytes stuck(seed_size);
        std::set<Int> seen = {nonce_for(n, 0, 0, stuck)};

        for (size_t bit = 0; bit < n.bits; bit++) {
            ASSERT_TRUE(seen.insert(nonce_for(n, power_of_two(bit), 0, stuck)).second);
            ASSERT_TRUE(seen.insert(nonce_for(n, 0, power_of_two(bit), stuck)).second);
        }
        for (size_t bit = 0; bit < 8 * seed_size; bit++)
            ASSERT_TRUE(seen.insert(nonce_for(n, 0, 0, power_of_two(bit).bytes(seed_size))).second);
    }
}

} // namespace

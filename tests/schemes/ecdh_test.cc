#include "support/fixture.h"

namespace
{

using Ecdh = CurveTest;
RUN_OVER(Ecdh, every_generated_backend());

/* The peer is solved for, so that the shared x is a chosen one, often with leading zeros. */
TEST_P(Ecdh, WritesXPaddedToTheFieldSize)
{
    const size_t size = ecjet_field_size(&curve);

    for (size_t i = 0; i < multiplications(60); i++) {
        const auto small = reference.lift(static_cast<int64_t>(i));
        const bool usable = small && !reference.mul_by_adding(n, *small).finite;
        const Point shared = usable ? *small : some_point();
        const Int d = inputs.nonzero_below(n);
        const ecjet_term exchange = {with_some_z(reference.mul(divide(1, d, n), shared)),
                                     scalar(d)};
        const ecjet_element blind = some_blind();
        Bytes secret(size + 1, 0xee), expected = shared.x.bytes(size);

        expected.push_back(0xee);
        ASSERT_TRUE(ecjet_ecdh(secret.data(), &backend, &exchange, i % 2 ? &blind : nullptr));
        ASSERT_EQ(text(secret), text(expected));
    }
}

TEST_P(Ecdh, WritesNothingAtInfinity)
{
    const ecjet_term exchange = {curve.generator, scalar(0)};
    const Bytes untouched(ecjet_field_size(&curve), 0xee);
    Bytes secret = untouched;

    EXPECT_FALSE(ecjet_ecdh(secret.data(), &backend, &exchange, nullptr));
    EXPECT_EQ(secret, untouched);
}

} // namespace

#include "fields/moduli.h"
#include "support/signatures.h"

namespace
{

using Operation = void(ecjet_scalar *, const ecjet_scalar *, const ecjet_scalar *,
                       const ecjet_modulus *);

void check(Operation *operation, const Int &a, const Int &b, const ecjet_modulus &n,
           const Int &expected)
{
    for (size_t target = 0; target < 3; target++) {
        ecjet_scalar slots[] = {to_scalar(a, n), to_scalar(b, n), to_scalar(1, n)};

        operation(&slots[target], &slots[0], &slots[a == b ? 0 : 1], &n);
        ASSERT_EQ(value_of(slots[target], n), expected % value_of(n)) << a << ", " << b;
    }
}

TEST(Scalars, AddMultiplyAndReflect)
{
    Inputs inputs;

    for (const Int &m : test_moduli()) {
        const ecjet_modulus n = to_modulus(m);
        const Int inverse_radix = divide(1, power_of_two(64 * n.limbs), m);

        for (size_t i = 0; i < rounds(200) && !HasFailure(); i++) {
            const Int a = inputs.below(m), other = inputs.below(m);
            const Int b = i % 8 == 0 ? a : i % 8 == 1 && a != 0 ? divide(other, a, m) : other;
            ecjet_scalar r = to_scalar(a, n);

            check(ecjet_scalar_add, a, b, n, a + b);
            check(ecjet_scalar_mul, a, b, n, a * b);
            check([](auto product, auto x, auto y,
                     auto order) { ecjet_scalar_mul_montgomery(product, x, y->limb, order); },
                  a, b, n, a * b * inverse_radix);
            ecjet_scalar_reflect_if(&r, &r, 0 - i % 2, &n);
            EXPECT_EQ(value_of(r, n), i % 2 ? m - a : a);
        }
    }
}

TEST(Scalars, ReduceAnyLength)
{
    Inputs inputs;

    for (const Int &m : test_moduli()) {
        const ecjet_modulus n = to_modulus(m);

        for (size_t i = 0; i < rounds(400); i++) {
            const size_t count = i % 20;
            const Int limit = power_of_two(64 * count), any = inputs.below(limit);
            const Int a = i % 3 == 0 ? (any - any % m + inputs.below(m)) % limit : any;
            ecjet_scalar r;

            ecjet_scalar_reduce(&r, a.limbs(count).data(), count, &n);
            ASSERT_EQ(value_of(r, n), a % m) << a << " mod " << m;
        }
    }
}

TEST(Scalars, TakeADigestsLeftmostBits)
{
    for (const Int &m : test_moduli()) {
        const ecjet_modulus n = to_modulus(m);

        for (const Bytes &digest : awkward_digests(m)) {
            ecjet_scalar r;

            ecjet_scalar_from_digest(&r, digest.data(), digest.size(), &n);
            ASSERT_EQ(value_of(r, n), integer_of(digest, m) % m) << text(digest) << " mod " << m;
        }
    }
}

} // namespace

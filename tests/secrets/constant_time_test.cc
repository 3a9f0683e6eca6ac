/*
 * The tuned curves. Each secret result must still be tainted, so that a test cannot pass by losing
 * the taint. Signatures are declassified, so they cannot show it.
 */
#include "secrets/taint.h"
#include "support/binary_fixture.h"
#include "support/field_hooks.h"
#include "support/summation.h"

namespace
{

class ConstantTime : public UnderMemcheck<FrontendTest>
{
protected:
    bool disclose_element(const ecjet_element &a) const
    {
        return disclose(a.limb, 8 * curve.field.limbs);
    }

    Point disclosed(const ecjet_point &p) const
    {
        EXPECT_TRUE(disclose_element(p.x));
        disclose(&p, sizeof p);
        return value_of(p, curve);
    }

    /* Reading the coordinates is under test too. */
    static Point disclosed(const Group &g, const EC_POINT *p)
    {
        Point result = g.read(p);

        EXPECT_TRUE(disclose(result.x.get()));
        EXPECT_TRUE(disclose(result.y.get()));
        return result;
    }

    void expect_shared_secret(const std::optional<Bytes> &shared, const Int &k) const
    {
        ASSERT_TRUE(shared);
        EXPECT_TRUE(disclose(shared->data(), shared->size()));
        EXPECT_EQ(Int::from_bytes(*shared), reference.mul_base(k % n).x);
    }

    /* The named group, and a hand-built one, which also randomises coordinates. */
    void for_both_groups(const std::function<void(const Group &)> &steps) const
    {
        const Group hand_built(patched(), parameters);

        steps(strict_group());
        ASSERT_STREQ(test_backend_name(hand_built.get()), backend.name);
        test_forbid_stock(hand_built.get());
        steps(hand_built);
    }

    const Int d = inputs.uniform(n), k = inputs.uniform(n);
    bool random_is_secret = true;
    size_t random_bytes_drawn = 0;
    const FakeRandom random{patched(), [this](uint8_t *bytes, size_t size) {
                                memcpy(bytes, inputs.bytes(size).data(), size);
                                taint(bytes, random_is_secret ? size : 0);
                                random_bytes_drawn += size;
                                return true;
                            }};
};

RUN_OVER(ConstantTime, every_backend_and_rendering());

TEST_P(ConstantTime, APlantedLeakIsCaught)
{
    [[maybe_unused]] static volatile uint8_t table[256];
    const ecjet_scalar key = secret(scalar(d));
    ecjet_scalar inverse;

    VALGRIND_PRINTF("The next reports, in APlantedLeakIsCaught, are expected.\n");
    if (key.limb[0] % 2)
        table[0] = 1;
    EXPECT_GT(new_reports(), 0U) << "a branch";
    table[key.limb[0] % 256] = 1;
    EXPECT_GT(new_reports(), 0U) << "an address";
    ecjet_divide_vartime(inverse.limb, curve.order.r, key.limb, &curve.order);
    EXPECT_GT(new_reports(), 0U) << "an early exit in this build of ecjet";
}

TEST_P(ConstantTime, CoreMultiplications)
{
    const ecjet_element blind = secret(some_blind());
    const ecjet_term terms[] = {{secret(with_some_z(generator)), secret(scalar(d))},
                                {secret(with_some_z(generator)), secret(scalar(k))}};
    const Point single = reference.mul_base(d), both = reference.mul_base((d + k) % n);
    ecjet_point r;

    for (const ecjet_element *factor : {&blind, static_cast<const ecjet_element *>(nullptr)}) {
        backend.multiply_base(&r, &terms[0].scalar, factor);
        EXPECT_EQ(disclosed(r), single);
        backend.multiply(&r, terms, factor);
        EXPECT_EQ(disclosed(r), single);
        Summation(backend).of(&r, terms, 2, factor);
        EXPECT_EQ(disclosed(r), both);
    }
}

TEST_P(ConstantTime, CorePointOperations)
{
    const ecjet_point p = secret(with_some_z(generator));
    const ecjet_mask on_curve = backend.is_on_curve(&p);
    ecjet_point r;

    EXPECT_TRUE(disclose(&on_curve, sizeof on_curve));
    backend.add(&r, &p, &p);
    EXPECT_EQ(disclosed(r), reference.add(generator, generator));
    backend.to_affine(&r.x, &r.y, &p);
    backend.encode(&r.y, &r.y);
    backend.decode(&r.y, &r.y);
    EXPECT_TRUE(disclose_element(r.y));
    EXPECT_EQ(value_of(r.y, curve), generator.y);
}

TEST_P(ConstantTime, CoreSchemes)
{
    const ecjet_term exchange = {curve.generator, secret(scalar(d))};
    const ecjet_element blind = secret(some_blind());
    const Bytes seed = inputs.bytes(ecjet_nonce_seed_size(&curve.order)), message = digest_of(k, n);
    Bytes shared(ecjet_field_size(&curve));
    ecjet_scalar e, nonce;
    ecjet_signature signature;

    taint(seed.data(), seed.size());
    taint(message.data(), message.size());
    ecjet_scalar_from_digest(&e, message.data(), message.size(), &curve.order);
    ecjet_hedged_nonce(&nonce, &curve, &exchange.scalar, &e, seed.data(), one_shot_sha512);
    EXPECT_TRUE(ecjet_ecdsa_sign(&signature, &backend, &exchange.scalar, &e, &nonce, &blind));
    EXPECT_TRUE(ecjet_ecdsa_sign_prepared(&signature, &curve, &exchange.scalar, &e, &nonce));
    EXPECT_TRUE(disclose(nonce.limb, 8 * curve.order.limbs));
    EXPECT_TRUE(ecjet_ecdh(shared.data(), &backend, &exchange, &blind));
    expect_shared_secret(shared, d);
}

TEST_P(ConstantTime, SigningThroughEcKey)
{
    const Key verifier(reference, d);
    const PreparedNonce setup = verifier.set_up().value();

    for_both_groups([&](const Group &g) {
        const Key key(g, d, std::nullopt);
        const std::optional<PreparedNonce> given = setup;

        taint(EC_KEY_get0_private_key(key.get()));
        taint(given->nonce_inverse.get());
        random_bytes_drawn = 0;
        EXPECT_EQ(verifier.verify(digest, key.sign(digest).value()), 1);
        EXPECT_GT(random_bytes_drawn, 0U);
        EXPECT_EQ(verifier.verify(digest, key.sign(digest, given).value()), 1);
    });
}

TEST_P(ConstantTime, DerivingThroughEcKey)
{
    for_both_groups([&](const Group &g) {
        const Key key(g, d, std::nullopt);

        taint(EC_KEY_get0_private_key(key.get()));
        expect_shared_secret(key.derive(g.make(generator).get()), d);
        EC_KEY_set_flags(key.get(), EC_FLAG_COFACTOR_ECDH);
        expect_shared_secret(key.derive(g.make(generator).get()), d * parameters.cofactor);
    });
}

/* The keys are made with public randomness, since encoding a public key takes variable time. */
TEST_P(ConstantTime, SigningAndDerivingThroughEvp)
{
    SKIP_ON_SM2();
    random_is_secret = false;
    const EvpKey key(patched(), curve.name, d), peer(patched(), curve.name, k);
    const EC_KEY *inner = test_provider_key(key.get());

    ASSERT_STREQ(test_backend_name(EC_KEY_get0_group(inner)), backend.name);
    random_is_secret = true;
    taint(EC_KEY_get0_private_key(inner));
    EXPECT_EQ(key.verify(digest, key.sign(digest).value()), 1);
    expect_shared_secret(key.derive(peer), d * k);
}

TEST_P(ConstantTime, MultiplyingThroughEcPoint)
{
    const Int hidden = d, minus_hidden = n - d;
    const Point product = reference.mul_base(d);

    taint(hidden.get());
    taint(minus_hidden.get());
    for_both_groups([&](const Group &g) {
        const auto r = g.make(), base = g.make(generator);
        const EC_POINT *points[] = {base.get(), base.get()};
        const BIGNUM *scalars[] = {hidden.get(), minus_hidden.get()};

        ASSERT_TRUE(EC_POINT_mul(g.get(), r.get(), hidden.get(), nullptr, nullptr, nullptr));
        EXPECT_EQ(disclosed(g, r.get()), product);
        ASSERT_TRUE(EC_POINT_mul(g.get(), r.get(), nullptr, base.get(), hidden.get(), nullptr));
        EXPECT_EQ(disclosed(g, r.get()), product);
        ASSERT_TRUE(EC_POINTs_mul(g.get(), r.get(), hidden.get(), 2, points, scalars, nullptr));
        EXPECT_EQ(disclosed(g, r.get()), product);
    });
}

/* Where stock takes a sum as secret, so does ecjet, however short its scalars. */
TEST_P(ConstantTime, ShortScalarsInSumsThatStockKeepsSecret)
{
    const Int hidden = 5;
    const auto r = group.make(), base = group.make(generator);
    const EC_POINT *points[] = {base.get(), base.get()};
    const BIGNUM *scalars[] = {hidden.get(), hidden.get()};
    const size_t count = curve.is_binary ? 1 : 2;

    if (!curve.is_binary && curve.is_blinded)
        GTEST_SKIP() << "stock has no special method for this curve";
    taint(hidden.get());
    ASSERT_TRUE(EC_POINTs_mul(group.get(), r.get(), hidden.get(), count, points, scalars, nullptr));
    EXPECT_EQ(disclosed(group, r.get()), reference.mul_base(curve.is_binary ? 10 : 15));
}

TEST_P(ConstantTime, InvertingModuloTheOrder)
{
    Int value = k;

    taint(value.get());
    ASSERT_TRUE(test_invert_mod_order(strict_group().get(), value.get(), value.get()));
    EXPECT_TRUE(disclose(value.get()));
    EXPECT_EQ(Int::from(value.get()), divide(1, k, n));
}

using ConstantTimeBinary = ConstantTime;
RUN_OVER(ConstantTimeBinary, every_binary_backend());

TEST_P(ConstantTimeBinary, MultiplyingPointsOutsideTheSubgroup)
{
    const Point order_two = reference.lift(0).value();
    const Int odd = (d >> 2) * 2 + 1;

    for (const Point &p : {order_two, reference.add(order_two, generator)}) {
        const ecjet_term term = {secret(to_point(p, curve)), secret(scalar(odd))};
        const ecjet_element blind = secret(some_blind());
        ecjet_point r;

        backend.multiply(&r, &term, &blind);
        EXPECT_EQ(disclosed(r), reference.add(order_two, reference.mul_base(p.x == 0 ? 0 : odd)));
    }
}

TEST_P(ConstantTimeBinary, FieldHooks)
{
    taint(d.get());
    taint(k.get());
    for (const auto hook : {HOOK_MUL, HOOK_SQR, HOOK_DIV, HOOK_INV}) {
        Int r;

        ASSERT_TRUE(test_call_field_hook(group.get(), hook, r.get(), d.get(), k.get()));
        EXPECT_TRUE(disclose(r.get())) << hook;
    }
}

/* Each count of limbs has code of its own. The setting chooses the kernels. */
TEST_P(ConstantTimeBinary, GenericLadderStepAndInversion)
{
    for (size_t limbs = 1; limbs <= ECJET_MAX_LIMBS; limbs++) {
        const size_t degree = 64 * limbs - inputs.index(3) * 21;
        const ecjet_polynomial p = BinaryRing(some_polynomial(inputs, degree)).for_kernels();
        const ecjet_element x = secret(ecjet_element{{5}});
        ecjet_x_only r = {x, x}, s = r;

        ecjet_generic_ladder_step(&r, &s, &x, &x, &p);
        ecjet_polynomial_kernels_in_use()->invert(r.z.limb, r.z.limb, &p);
        for (const ecjet_element *result : {&r.x, &r.z, &s.x, &s.z})
            EXPECT_TRUE(disclose(result->limb, 8 * limbs)) << limbs << " limbs";
    }
}

} // namespace

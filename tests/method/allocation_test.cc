/* Each allocation of each operation fails in turn: no crash, no leak and no wrong result. */
#include "support/frontend_fixture.h"
#include "support/der.h"
#include "support/allocator.h"

namespace
{

class FrontendOutOfMemory : public FrontendTest
{
protected:
    /* Runs the call under test with one allocation failing. The steps around it may allocate. */
    using Attempt = std::function<void(const std::function<void()> &call)>;

    /* `steps` returns whether the call succeeded, and checks its result if so. */
    static void fail_each_allocation(const std::function<bool(const Attempt &)> &steps)
    {
        const FakeRandom random(patched());
        bool reached = true;

        ASSERT_TRUE(steps([](const auto &call) { call(); }));
        for (size_t index = 0; reached && !HasFailure(); index++) {
            SCOPED_TRACE("allocation " + std::to_string(index));
            const long before = settled_blocks();
            const bool succeeded =
                steps([&](const auto &call) { reached = with_failing_allocation(index, call); });

            EXPECT_TRUE(succeeded || reached);
            EXPECT_EQ(settled_blocks(), before);
        }
    }

    /* Whether the group works, with no call into stock that would disturb the count of blocks. */
    void expect_sound(const EC_GROUP *made) const
    {
        const Group copy(patched(), EC_GROUP_dup(made));

        EXPECT_EQ(EC_GROUP_cmp(made, group.get(), nullptr), 0);
        EXPECT_STREQ(test_backend_name(made), backend.name);
        EXPECT_EQ(Key(copy, secret).verify(digest, signature), 1);
    }

    const Int secret = inputs.uniform(n);
    const Point public_point = reference.mul_base(secret);
    const Signature signature = textbook_signature(reference, secret, integer_of(digest, n), 5);

private:
    /* The error queue keeps buffers until its thread stops. */
    static long settled_blocks()
    {
        OPENSSL_thread_stop();
        ERR_clear_error();
        return live_blocks();
    }
};

RUN_OVER(FrontendOutOfMemory, every_curve());

TEST_P(FrontendOutOfMemory, CreatingAndDuplicatingAGroup)
{
    const auto new_curve = curve.is_binary ? EC_GROUP_new_curve_GF2m : EC_GROUP_new_curve_GFp;
    const auto base = Group(patched(), parameters).make(generator);
    const std::function<EC_GROUP *()> makers[] = {
        [&] { return EC_GROUP_new_by_curve_name(OBJ_sn2nid(curve.name)); },
        [&] { return EC_GROUP_dup(group.get()); },
        [&] {
            Owned<EC_GROUP> made(
                new_curve(parameters.field.get(), parameters.a.get(), parameters.b.get(), nullptr),
                EC_GROUP_free);
            return made && EC_GROUP_set_generator(made.get(), base.get(), n.get(),
                                                  parameters.cofactor.get())
                       ? made.release()
                       : nullptr;
        }};

    for (const auto &make : makers)
        fail_each_allocation([&](const Attempt &attempt) {
            Owned<EC_GROUP> made(nullptr, EC_GROUP_free);

            attempt([&] { made.reset(make()); });
            if (made)
                expect_sound(made.get());
            return made != nullptr;
        });
}

TEST_P(FrontendOutOfMemory, CopyingOverAGroup)
{
    fail_each_allocation([&](const Attempt &attempt) {
        const Group target(patched(), parameters);
        bool done = false;

        attempt([&] { done = EC_GROUP_copy(target.get(), group.get()); });
        if (done)
            expect_sound(target.get());
        return done;
    });
}

TEST_P(FrontendOutOfMemory, GeneratingAKey)
{
    fail_each_allocation([&](const Attempt &attempt) {
        const Key key(group, std::nullopt, std::nullopt);
        bool done = false;

        attempt([&] { done = EC_KEY_generate_key(key.get()); });
        EXPECT_TRUE(!done || EC_KEY_check_key(key.get()));
        return done;
    });
}

TEST_P(FrontendOutOfMemory, Multiplying)
{
    const Int negative = secret - n - 1;

    fail_each_allocation([&](const Attempt &attempt) {
        const auto r = group.make(), p = group.make(generator);
        Point product(0, 0);
        bool done = false;

        attempt([&] {
            done = EC_POINT_mul(group.get(), r.get(), BN_value_one(), p.get(), negative.get(),
                                nullptr) &&
                   EC_POINT_get_affine_coordinates(group.get(), r.get(), product.x.get(),
                                                   product.y.get(), nullptr);
        });
        EXPECT_TRUE(!done || product == public_point);
        return done;
    });
}

/* Long and short scalars each need a work area. */
TEST_P(FrontendOutOfMemory, SummingProducts)
{
    const Int three = 3, rest = n - 3;
    const auto p = group.make(generator);
    const EC_POINT *points[] = {p.get(), p.get(), p.get()};
    const BIGNUM *scalars[] = {secret.get(), three.get(), rest.get()};

    fail_each_allocation([&](const Attempt &attempt) {
        const auto r = group.make();
        bool done = false;

        attempt([&] {
            done = EC_POINTs_mul(group.get(), r.get(), nullptr, 3, points, scalars, nullptr);
        });
        EXPECT_TRUE(done ? group.read(r.get()) == public_point : ERR_peek_error() != 0);
        return done;
    });
}

TEST_P(FrontendOutOfMemory, Signing)
{
    const Key key(group, secret);
    const PreparedNonce setup = key.set_up().value();

    for (const bool prepared : {false, true})
        fail_each_allocation([&](const Attempt &attempt) {
            Owned<ECDSA_SIG> made(nullptr, ECDSA_SIG_free);

            attempt([&] {
                made.reset(ECDSA_do_sign_ex(digest.data(), 32,
                                            prepared ? setup.nonce_inverse.get() : nullptr,
                                            setup.r.get(), key.get()));
            });
            EXPECT_TRUE(
                made ? ECDSA_do_verify(digest.data(), 32, made.get(), Key(group, secret).get()) == 1
                     : ERR_peek_error() != 0);
            return made != nullptr;
        });
}

/* On the use that builds the table, with a good signature and a bad one. */
TEST_P(FrontendOutOfMemory, Verifying)
{
    const Bytes der = der_of(signature);

    for (const int expected : {1, 0})
        fail_each_allocation([&](const Attempt &attempt) {
            const Key key(group, secret);
            int answer = -1;

            for (int uses = 1; uses < ECJET_USES_BEFORE_TABLE; uses++)
                key.verify(digest, signature);
            attempt([&] {
                answer = ECDSA_verify(0, digest.data(), expected ? 32 : 8, der.data(),
                                      static_cast<int>(der.size()), key.get());
            });
            EXPECT_TRUE(answer == expected || answer == -1) << answer;
            return answer == expected;
        });
}

TEST_P(FrontendOutOfMemory, Deriving)
{
    const Key key(group, secret);
    const auto peer = group.make(generator);

    fail_each_allocation([&](const Attempt &attempt) {
        std::optional<Bytes> shared;

        attempt([&] { shared = key.derive(peer.get()); });
        EXPECT_TRUE(!shared || Int::from_bytes(*shared) == public_point.x);
        return shared.has_value();
    });
}

TEST_P(FrontendOutOfMemory, Precomputing)
{
    fail_each_allocation([&](const Attempt &attempt) {
        const Key key(group, secret);
        bool done = false;

        attempt([&] { done = EC_KEY_precompute_mult(key.get(), nullptr); });
        EXPECT_EQ(key.verify(digest, signature), 1);
        return done;
    });
}

} // namespace

/* What operations on secrets leave on the stack, seen by running them on a painted one. */
#include "secrets/painted_stack.h"
#include "support/binary_fixture.h"
#include "support/field_hooks.h"
#include "support/summation.h"

namespace
{

class Stack : public FrontendTest
{
protected:
    /* The depths in bytes of the words that differ between two runs with different secrets. */
    std::vector<size_t> residue_of(const std::function<void()> &steps, size_t shift = 0)
    {
        std::vector<size_t> depths;
        Limbs stacks[2];

        for (Limbs &stack : stacks) {
            for (ecjet_term &term : terms)
                term = {to_point(some_point(), curve, inputs.uniform(n)),
                        scalar(inputs.uniform(n))};
            for (size_t i = 0; i < 4; i++)
                scalars[i] = terms[i].scalar;
            blind = to_element(inputs.uniform(n), curve);
            sum.clear();
            sum.add(terms[1], &blind);
            stack = stack_after(steps, shift);
        }
        require(stacks[0].size() == stacks[1].size(), "compare stacks of different depths");
        for (size_t i = 0; i < stacks[0].size(); i++)
            if (stacks[0][i] != stacks[1][i])
                depths.push_back(8 * (stacks[0].size() - i));
        return depths;
    }

    /* Below the zeros of the deepest wipe, only the call to memset may have written. */
    void expect_wiped(const char *name, const std::function<void()> &steps, size_t shift = 0)
    {
        EXPECT_EQ(residue_of(steps, shift), std::vector<size_t>()) << name << " leaves secrets";
        const Limbs stack = stack_after(steps, shift);
        EXPECT_GE(std::count(stack.begin(), stack.begin() + 32, 0), 30)
            << name << " goes deeper than its wipe";
    }

    /* Secret inputs and outputs, which are not on the painted stack. */
    ecjet_term terms[4] = {};
    const ecjet_scalar &key = terms[0].scalar, &nonce = terms[1].scalar;
    ecjet_element blind = {};
    ecjet_point r = {}, four[4] = {};
    ecjet_scalar scalars[4] = {};
    ecjet_scalar result = {};
    Summation sum{backend};
};

RUN_OVER(Stack, every_backend());

TEST_P(Stack, PlantedResidueIsCaught)
{
    const auto copy_key = [&] {
        ecjet_scalar copy = key;
        __asm__ volatile("" : : "r"(&copy) : "memory");
    };

    EXPECT_GE(residue_of(copy_key).size(), curve.order.limbs);
    EXPECT_GT(count_limbs(stack_after(copy_key), {value_of(key, curve.order)}, n), 0U);
}

TEST_P(Stack, BackEndOperationsWipeAllTheyUse)
{
    for (const ecjet_element *factor : {&blind, static_cast<ecjet_element *>(nullptr)}) {
        expect_wiped("multiply_base", [&] { backend.multiply_base(&r, &key, factor); });
        expect_wiped("multiply", [&] { backend.multiply(&r, terms, factor); });
    }
    expect_wiped("add_product", [&] { sum.add(terms[0], &blind); });
    expect_wiped("total", [&] { sum.total(&r, &blind); });
    if (backend.four != nullptr) {
        expect_wiped("four of multiply_base",
                     [&] { backend.four->multiply_base(four, scalars, &blind); });
        expect_wiped("four of multiply", [&] { backend.four->multiply(four, terms, &blind); });
    }
    if (backend.undivided != nullptr) {
        expect_wiped("undivided multiply_base",
                     [&] { backend.undivided->multiply_base(&r, &key, &blind); });
        expect_wiped("undivided multiply", [&] { backend.undivided->multiply(&r, terms, &blind); });
        expect_wiped("affine_xs", [&] { backend.undivided->affine_xs(&r.x, &terms[0].point, 1); });
    }
    expect_wiped("add", [&] { backend.add(&r, &terms[0].point, &terms[1].point); });
    if (!curve.is_binary) {
        expect_wiped("encode", [&] { backend.encode(&r.x, &blind); });
        expect_wiped("decode", [&] { backend.decode(&r.x, &blind); });
    }
    expect_wiped("is_on_curve", [&] { backend.is_on_curve(&terms[0].point); });
    for (ecjet_element *y : {&r.y, static_cast<ecjet_element *>(nullptr)}) {
        const auto to_affine = [&] { backend.to_affine(&r.x, y, &terms[0].point); };

        /* A binary curve's only copies, so it has no wipe to measure. */
        if (curve.is_binary)
            EXPECT_EQ(residue_of(to_affine), std::vector<size_t>());
        else
            expect_wiped("to_affine", to_affine);
    }
}

TEST_P(Stack, SchemesWipeAllTheyUse)
{
    const ecjet_scalar e = scalar(5);
    const auto *seed = reinterpret_cast<const uint8_t *>(&terms[2].point);
    Bytes shared(ecjet_field_size(&curve));
    ecjet_signature signature = {};
    const auto draw_nonce = [&] {
        ecjet_hedged_nonce(&result, &curve, &key, &e, seed, one_shot_sha512);
    };

    /* OpenSSL's AVX2 SHA-512 aligns its frame to 2 KiB, so its depth varies by as much. */
    for (size_t shift = 0; shift < 2048 && !HasFailure(); shift += 64)
        expect_wiped("the nonce", draw_nonce, shift);
    expect_wiped("reduce_multiplier", [&] { ecjet_reduce_multiplier(scalars, &curve); });
    expect_wiped("a new key", [&] { ecjet_secret_from_seed(&result, seed, &curve.order); });
    expect_wiped("sign", [&] { ecjet_ecdsa_sign(&signature, &backend, &key, &e, &nonce, &blind); });
    expect_wiped("sign_prepared",
                 [&] { ecjet_ecdsa_sign_prepared(&signature, &curve, &key, &e, &nonce); });
    expect_wiped("ecdh", [&] { ecjet_ecdh(shared.data(), &backend, terms, &blind); });
    expect_wiped("divide_two", [&] {
        const ecjet_division both[] = {{result.limb, key.limb, nonce.limb, &curve.order},
                                       {r.x.limb, nonce.limb, key.limb, &curve.order}};
        ecjet_divide_two(both);
        ecjet_wipe_stack(ECJET_DIVIDE_TWO_STACK);
    });
    expect_wiped("divide", [&] {
        ecjet_divide(result.limb, key.limb, nonce.limb, &curve.order);
        ecjet_wipe_stack(ECJET_DIVIDE_STACK);
    });
}

TEST_P(Stack, SigningLeavesNoKeyOrNonce)
{
    const Int d = inputs.uniform(n), e = integer_of(digest, n);
    const Key signer(strict_group(), d);
    const std::optional<PreparedNonce> setup = Key(reference, d).set_up();

    for (const std::optional<PreparedNonce> &given : {std::optional<PreparedNonce>(), setup}) {
        std::optional<Signature> signature;
        const Limbs stack = stack_after([&] { signature = signer.sign(digest, given); });
        const Int r_d = signature.value().r * d % n, k = divide(e + r_d, signature->s, n);

        EXPECT_EQ(count_limbs(stack, {d, r_d, (e + r_d) % n, k, n - k, divide(1, k, n)}, n), 0U);
    }
}

TEST_P(Stack, DerivingAndMultiplyingLeaveNoKeyOrProduct)
{
    const Int d = inputs.uniform(n);
    const Group strict = strict_group();
    const Key own(strict, d, std::nullopt);
    const Point shared = reference.mul(d + d, generator);
    const auto peer = strict.make(reference.add(generator, generator)), product = strict.make();
    Int x, y;
    const std::map<std::string, std::function<void()>> operations = {
        {"derive", [&] { own.derive(peer.get()).value(); }},
        {"k G",
         [&] { EC_POINT_mul(strict.get(), product.get(), d.get(), nullptr, nullptr, nullptr); }},
        {"k P",
         [&] { EC_POINT_mul(strict.get(), product.get(), nullptr, peer.get(), d.get(), nullptr); }},
        {"read k P", [&] {
             EC_POINT_get_affine_coordinates(strict.get(), product.get(), x.get(), y.get(),
                                             nullptr);
         }}};

    for (const auto &[name, operation] : operations) {
        const Limbs stack = stack_after(operation);

        EXPECT_EQ(count_limbs(stack, {d, n - d}, n), 0U) << name;
        EXPECT_EQ(count_limbs(stack, {shared.x, shared.y}, parameters.field), 0U) << name;
    }
    EXPECT_EQ(Point(x, y), shared);
}

using StackBinary = Stack;
RUN_OVER(StackBinary, every_binary_backend());

TEST_P(StackBinary, FieldOperationsStayWithinTheCallersWipe)
{
    expect_wiped("the field operations", [&] {
        backend.field_mul(r.x.limb, key.limb, nonce.limb);
        backend.field_sqr(r.y.limb, key.limb);
        backend.field_invert(r.z.limb, key.limb);
        ecjet_wipe_stack(ECJET_FIELD_STACK);
    });
}

TEST_P(StackBinary, FieldHooksLeaveNoOperandOrResult)
{
    const Int a = inputs.uniform(n), b = inputs.uniform(n);

    for (const auto hook : {HOOK_MUL, HOOK_SQR, HOOK_DIV, HOOK_INV}) {
        Int out;
        const Limbs stack = stack_after([&] {
            EXPECT_TRUE(test_call_field_hook(group.get(), hook, out.get(), a.get(), b.get()));
        });

        EXPECT_EQ(count_limbs(stack, {a, b, out}, parameters.field), 0U) << hook;
    }
}

} // namespace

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
    void draw_secrets()
    {
        const Point points[] = {some_point(), some_point(), some_point()};

        for (size_t i = 0; i < std::size(terms); i++) {
            scalars[i] = scalar(inputs.uniform(n));
            terms[i] = {to_point(points[i % 3], curve, inputs.uniform(n)), scalars[i]};
        }
        blind = to_element(inputs.uniform(n), curve);
        sum.clear();
        sum.add(terms[1], &blind);
    }

    /* The depths in bytes of the words that differ between two runs with different secrets. */
    std::vector<size_t> residue_of(const std::function<void()> &steps, size_t shift = 0)
    {
        std::vector<size_t> depths;
        Limbs stacks[2];

        for (Limbs &stack : stacks) {
            draw_secrets();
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
    ecjet_term terms[ECJET_MOST_LANES] = {};
    const ecjet_scalar &key = terms[0].scalar, &nonce = terms[1].scalar;
    ecjet_element blind = {};
    ecjet_point r = {}, products[ECJET_MOST_LANES] = {};
    ecjet_scalar scalars[ECJET_MOST_LANES] = {};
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
    for (auto *lanes = backend.batch_lanes; lanes != nullptr; lanes = lanes->narrower) {
        if ((lanes->features & ~ecjet_cpu_features()) != 0)
            continue;
        SCOPED_TRACE(lanes->width);
        expect_wiped("multiply_base in lanes",
                     [&] { lanes->multiply_base(products, scalars, &blind); });
        expect_wiped("multiply in lanes", [&] { lanes->multiply(products, terms, &blind); });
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

std::vector<Setting> backends_on_avx512()
{
    std::vector<Setting> settings;

    for (const Setting &setting : every_backend())
        if (setting.features & (ECJET_CPU_AVX512 | ECJET_CPU_IFMA))
            settings.push_back(setting);
    return settings;
}

using StackAndRegisters = Stack;
RUN_OVER(StackAndRegisters, backends_on_avx512());

/* Other code seldom writes these, so a secret would stay in them. */
TEST_P(StackAndRegisters, TheUpperSixteenKeepNoSecret)
{
    const auto upper_registers_after = [](const std::function<void()> &steps) {
        Limbs words(size_t{16} * 8);
        uint64_t *out = words.data();

        __asm__ volatile(".irp n,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
                         "vpternlogq $255, %zmm\\n, %zmm\\n, %zmm\\n\n.endr");
        steps();
        __asm__ volatile(".irp n,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
                         "vmovdqu64 %%zmm\\n, 64 * (\\n - 16)(%0)\n.endr"
                         :
                         : "r"(out)
                         : "memory");
        return words;
    };
    /* The C library's own vector code may run in between, so runs are compared. */
    const auto expect_wiped_registers = [&](const char *name, const std::function<void()> &steps) {
        Limbs found[2];

        for (Limbs &each : found) {
            draw_secrets();
            each = upper_registers_after(steps);
        }
        EXPECT_TRUE(found[0] == found[1]) << name;
    };

    for (auto *lanes = backend.batch_lanes; lanes != nullptr; lanes = lanes->narrower) {
        expect_wiped_registers("lanes", [&] { lanes->multiply_base(products, scalars, &blind); });
        expect_wiped_registers("lanes", [&] { lanes->multiply(products, terms, &blind); });
    }
    if (backend.name == std::string("vpclmul"))
        return;
    expect_wiped_registers("multiply_base", [&] { backend.multiply_base(&r, &key, &blind); });
    expect_wiped_registers("multiply", [&] { backend.multiply(&r, terms, &blind); });
    if (!curve.is_binary)
        return;
    const ecjet_undivided &undivided = *backend.undivided;
    const std::map<std::string, std::function<void()>> others = {
        {"field_mul", [&] { backend.field_mul(r.x.limb, key.limb, nonce.limb); }},
        {"field_sqr", [&] { backend.field_sqr(r.x.limb, key.limb); }},
        {"field_invert", [&] { backend.field_invert(r.x.limb, key.limb); }},
        {"add", [&] { backend.add(&r, &terms[0].point, &terms[1].point); }},
        {"is_on_curve", [&] { backend.is_on_curve(&terms[0].point); }},
        {"add_product", [&] { sum.add(terms[0], &blind); }},
        {"total", [&] { sum.total(&r, &blind); }},
        {"undivided multiply_base", [&] { undivided.multiply_base(&r, &key, &blind); }},
        {"undivided multiply", [&] { undivided.multiply(&r, terms, &blind); }},
        {"affine_xs", [&] { undivided.affine_xs(&r.x, &terms[0].point, 1); }}};
    for (const auto &[name, steps] : others)
        expect_wiped_registers(name.c_str(), steps);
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

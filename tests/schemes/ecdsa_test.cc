#include "support/fixture.h"
#include "support/key_table.h"
#include "support/signatures.h"

namespace
{

class Ecdsa : public CurveTest
{
protected:
    std::string text_of(const ecjet_signature &signature) const
    {
        return text(
            Signature{value_of(signature.r, curve.order), value_of(signature.s, curve.order)});
    }

    /* Both ways of signing must give the textbook's signature, or refuse a zero s. */
    void check_signing(const Int &d, const Int &e, const Int &k)
    {
        const Signature expected = textbook_signature(reference, d, e, k);
        const ecjet_scalar key = scalar(d), digest = scalar(e), nonce = scalar(k);
        const ecjet_scalar inverse = scalar(divide(1, k, n));
        const ecjet_element blind = some_blind();
        ecjet_signature fresh = {}, prepared = {scalar(expected.r), {}};

        EXPECT_EQ(ecjet_ecdsa_sign(&fresh, &backend, &key, &digest, &nonce,
                                   inputs.index(2) ? &blind : nullptr),
                  expected.s != 0);
        EXPECT_EQ(ecjet_ecdsa_sign_prepared(&prepared, &curve, &key, &digest, &inverse),
                  expected.s != 0);
        EXPECT_EQ(text_of(fresh), text(expected));
        EXPECT_EQ(text_of(prepared), text(expected));
    }
};

RUN_OVER(Ecdsa, every_generated_backend());

TEST_P(Ecdsa, SignsByTheDefinition)
{
    for (size_t i = 0; i < multiplications(100) && !HasFailure(); i++)
        check_signing(inputs.nonzero_below(n), i == 0 ? 0 : inputs.below(n),
                      inputs.nonzero_below(n));
}

TEST_P(Ecdsa, RefusesAZeroNonceOrS)
{
    const Int d = inputs.uniform(n), k = inputs.uniform(n);
    const ecjet_scalar zero = scalar(0), key = scalar(d);
    ecjet_signature signature;

    EXPECT_FALSE(ecjet_ecdsa_sign(&signature, &backend, &key, &key, &zero, nullptr));
    check_signing(d, -reference.mul_base(k).x * d % n, k);
}

TEST_P(Ecdsa, VerifiesEachCornerWithAndWithoutATable)
{
    std::optional<KeyTable> table;
    Point tabled;
    ecjet_point q;

    for (const SignatureCase &each : signature_cases(curve)) {
        const ecjet_scalar e = scalar(integer_of(each.digest, n) % n);
        const ecjet_signature signature = {scalar(each.signature.r), scalar(each.signature.s)};

        if (!(std::exchange(tabled, each.key) == each.key)) {
            q = with_some_z(each.key);
            table.emplace(backend, q);
        }
        EXPECT_EQ(ecjet_ecdsa_verify_vartime(&backend, &q, nullptr, &e, &signature), each.verdict)
            << each.name;
        EXPECT_EQ(ecjet_ecdsa_verify_vartime(&backend, &q, table.value().get(), &e, &signature),
                  each.verdict)
            << each.name << ", with a table";
    }
}

} // namespace

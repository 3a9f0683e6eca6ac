/* The public API's single calls on good input, against stock OpenSSL. */
#include "api/api_fixture.h"

extern "C" {
#include "services/sha512.h"
}

namespace
{

using Api = ApiTest;
RUN_OVER(Api, every_backend());

TEST_P(Api, FindsTheCurveByEachOfItsNames)
{
    const char *nist = EC_curve_nid2nist(OBJ_sn2nid(curve.name));

    for (std::string name : {curve.name, nist != nullptr ? nist : curve.name}) {
        for (const auto change : {+toascii, +tolower, +toupper}) {
            const ecjet_curve *found = nullptr;

            std::transform(name.begin(), name.end(), name.begin(), change);
            EXPECT_EQ(ecjet_curve_find(&found, name.c_str()), ECJET_OK) << name;
            EXPECT_STREQ(ecjet_curve_name(found), curve.name);
        }
    }
}

TEST_P(Api, KeysGoOutAndInAsStockEncodesThem)
{
    for (const Int &secret : {Int(1), n - 1, d, inputs.nonzero_below(n)}) {
        const ecjet_private_key own = private_key(secret);
        const Point point = reference.mul_base(secret);
        ecjet_public_key derived, imported;
        Output out;

        ASSERT_EQ(ecjet_private_key_export(INTO(out), &own), ECJET_OK);
        EXPECT_EQ(out.value(), secret.bytes(order_size));
        ASSERT_EQ(ecjet_public_key_derive(&derived, &own, nullptr), ECJET_OK);
        for (const auto &[format, form] :
             {std::pair(ECJET_POINT_COMPRESSED, POINT_CONVERSION_COMPRESSED),
              {ECJET_POINT_UNCOMPRESSED, POINT_CONVERSION_UNCOMPRESSED}}) {
            ASSERT_EQ(ecjet_public_key_export(INTO(out), &derived, format), ECJET_OK);
            ASSERT_EQ(out.value(), encoding(point, form));
            ASSERT_EQ(ecjet_public_key_import(&imported, &curve, out.bytes.data(), out.size),
                      ECJET_OK);
            ASSERT_EQ(ecjet_public_key_export(INTO(out), &imported, ECJET_POINT_UNCOMPRESSED),
                      ECJET_OK);
            EXPECT_EQ(out.value(), encoding(point));
        }
    }
}

TEST_P(Api, AKeyIsAWideRandomNumberReducedAndTheSystemsDiffer)
{
    SeededRandom random, replay;
    Bytes drawn(8 * curve.order.limbs + 16);
    std::set<Bytes> keys;

    SeededRandom::fill(&replay, SPAN(drawn));
    for (const ecjet_random *source : {&random.source, {}, {}}) {
        ecjet_private_key key;
        Output out;

        ASSERT_EQ(ecjet_private_key_generate(&key, &curve, source), ECJET_OK);
        ASSERT_EQ(ecjet_private_key_export(INTO(out), &key), ECJET_OK);
        keys.insert(out.value());
    }
    EXPECT_EQ(keys.size(), 3U);
    EXPECT_EQ(keys.count((Int::from_bytes(drawn) % n).bytes(order_size)), 1U);
}

TEST_P(Api, SignsWithTheHedgedNonceInBothFormats)
{
    const ecjet_private_key key = private_key(d);

    for (const Bytes &message : {digest, Bytes(1), Bytes(ECJET_MAX_DIGEST_SIZE, 0xff)}) {
        SeededRandom first, second, replay;
        Bytes seed(ecjet_nonce_seed_size(&curve.order));
        const Int e = integer_of(message, n) % n;
        Output der, plain;

        SeededRandom::fill(&replay, SPAN(seed));
        const Signature expected =
            textbook_signature(reference, d, e, expected_nonce(curve, d, e, seed));
        ASSERT_EQ(ecjet_sign(INTO(der), &key, SPAN(message), ECJET_SIGNATURE_DER, &first.source),
                  ECJET_OK);
        ASSERT_EQ(
            ecjet_sign(INTO(plain), &key, SPAN(message), ECJET_SIGNATURE_FIXED, &second.source),
            ECJET_OK);
        EXPECT_EQ(der.value(), der_of(expected));
        EXPECT_EQ(plain.value(), fixed(expected));
    }
}

TEST_P(Api, VerifiesEveryCornerWithAndWithoutATable)
{
    Bytes table(1 + ecjet_table_size(&curve));
    ecjet_public_key prepared;
    Point tabled;

    for (const SignatureCase &each : signature_cases(curve)) {
        const ecjet_status expected =
            each.verdict == ECJET_MATCH ? ECJET_OK : ECJET_ERROR_BAD_SIGNATURE;
        const ecjet_public_key key = public_key(each.key);
        const Bytes der = der_of(each.signature), plain = fixed(each.signature);

        if (each.digest.empty() || each.digest.size() > ECJET_MAX_DIGEST_SIZE)
            continue;
        if (!(std::exchange(tabled, each.key) == each.key)) {
            ASSERT_EQ(ecjet_public_key_prepare(&prepared, &key, &table[1], table.size() - 1),
                      ECJET_OK);
        }
        EXPECT_EQ(ecjet_verify(&key, SPAN(each.digest), SPAN(der), ECJET_SIGNATURE_DER), expected)
            << each.name;
        EXPECT_EQ(ecjet_verify(&prepared, SPAN(each.digest), SPAN(plain), ECJET_SIGNATURE_FIXED),
                  expected)
            << each.name;
    }
}

TEST_P(Api, ATableIsUsedAndServesOnlyItsLatestKey)
{
    const Bytes signature = der_of(Key(reference, d).sign(digest).value());
    ecjet_public_key former = public_key(generator), signer = public_key(reference.mul_base(d));
    Bytes table(ecjet_table_size(&curve));
    const auto verify = [&](const ecjet_public_key &key) {
        return ecjet_verify(&key, SPAN(digest), SPAN(signature), ECJET_SIGNATURE_DER);
    };

    ASSERT_EQ(ecjet_public_key_prepare(&former, &former, SPAN(table)), ECJET_OK);
    ASSERT_EQ(ecjet_public_key_prepare(&signer, &signer, SPAN(table)), ECJET_OK);
    EXPECT_EQ(verify(former), ECJET_ERROR_BAD_SIGNATURE);
    EXPECT_EQ(verify(signer), ECJET_OK);
    std::fill(table.begin() + 1024, table.end() - 1024, 1);
    EXPECT_EQ(verify(signer), ECJET_ERROR_BAD_SIGNATURE);
}

TEST_P(Api, AgreesWithStock)
{
    for (const Int &secret : {Int(1), n - 1, d}) {
        const Point point = some_point();
        const ecjet_private_key own = private_key(secret);
        const ecjet_public_key peer = public_key(point);
        Output out;

        ASSERT_EQ(ecjet_agree(INTO(out), &own, &peer, nullptr), ECJET_OK);
        EXPECT_EQ(out.value(), reference.mul(secret, point).x.bytes(field_size));
    }
}

TEST_P(Api, BlindsWhereStockDoes)
{
    bool drew = false;
    const FakeRandom watched(
        stock(), [&](uint8_t *bytes, size_t size) { return drew = stuck_at(1)(bytes, size); });
    const ecjet_private_key own = private_key(d);
    const ecjet_public_key peer = public_key(generator);
    SeededRandom random;
    Output out;

    drew = false;
    reference.mul(d, generator);
    ASSERT_EQ(ecjet_agree(INTO(out), &own, &peer, &random.source), ECJET_OK);
    EXPECT_EQ(random.bytes_left != SIZE_MAX, drew);
}

TEST(ApiCurves, AreListedAndFitTheStatedLimits)
{
    size_t count = 0;

    for (const ecjet_curve *curve; (curve = ecjet_curve_at(count)) != nullptr; count++) {
        EXPECT_LE(ecjet_order_size(curve), size_t{ECJET_MAX_PRIVATE_KEY_SIZE});
        EXPECT_LE(ecjet_field_size(curve), size_t{ECJET_MAX_SECRET_SIZE});
        EXPECT_LE(1 + 2 * ecjet_field_size(curve), size_t{ECJET_MAX_PUBLIC_KEY_SIZE});
        EXPECT_LE(der_of({value_of(curve->order), value_of(curve->order)}).size(),
                  size_t{ECJET_MAX_SIGNATURE_SIZE});
    }
    EXPECT_EQ(count, 24U);
    EXPECT_EQ(ecjet_curve_at(SIZE_MAX), nullptr);
}

TEST(ApiSha512, MatchesOpenSslAtEveryPadding)
{
    Inputs inputs;

    for (size_t size = 1; size <= 400; size++) {
        const Bytes message = inputs.bytes(size);
        Bytes ours(64), theirs(64);
        const size_t cut = inputs.index(size);
        const ecjet_piece pieces[] = {
            {message.data(), cut}, {nullptr, 0}, {&message[cut], size - cut}};

        ecjet_sha512_digest(ours.data(), pieces, 3);
        one_shot_sha512(theirs.data(), pieces, 3);
        ASSERT_EQ(ours, theirs) << size;
    }
}

} // namespace

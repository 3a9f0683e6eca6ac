/* Each item of a batch gets the single call's result, whatever its neighbours and the threads. */
#include "api/api_fixture.h"

#include <thread>

namespace
{

struct Pair {
    ecjet_private_key own;
    ecjet_public_key peer;
};

Pair some_pair(const ecjet_curve *curve, SeededRandom &random)
{
    Pair pair;

    require(ecjet_private_key_generate(&pair.own, curve, &random.source) == ECJET_OK &&
                ecjet_public_key_derive(&pair.peer, &pair.own, &random.source) == ECJET_OK,
            "make a key pair");
    return pair;
}

/* Signs, verifies and agrees with these keys. About one item in five is spoilt. */
void compare_with_single_calls(const std::vector<Pair> &pairs, unsigned threads, bool in_order,
                               Inputs &inputs)
{
    const size_t count = pairs.size();
    const auto format = count % 2 ? ECJET_SIGNATURE_DER : ECJET_SIGNATURE_FIXED;
    const auto is_spoilt = [&] { return inputs.index(10) == 0; };
    std::vector<Output> signatures(count), secrets(count);
    std::vector<Bytes> digests(count);
    std::vector<ecjet_sign_item> signing(count);
    std::vector<ecjet_verify_item> verifying(count);
    std::vector<ecjet_agree_item> agreeing(count);
    SeededRandom for_batch, for_singles;
    const auto first_failure = [](const auto &items) {
        for (const auto &item : items)
            if (item.status != ECJET_OK)
                return item.status;
        return ECJET_OK;
    };

    for (size_t i = 0; i < count; i++) {
        const Pair &other = pairs[i % 3 == 0 ? i : inputs.index(count)];

        digests[i] = inputs.bytes(1 + inputs.index(ECJET_MAX_DIGEST_SIZE));
        signing[i] = {is_spoilt() ? nullptr : &pairs[i].own,
                      SPAN(digests[i]),
                      signatures[i].bytes.data(),
                      is_spoilt() ? 9 : signatures[i].bytes.size(),
                      7,
                      ECJET_OK};
        agreeing[i] = {&pairs[i].own,
                       is_spoilt() ? nullptr : &other.peer,
                       secrets[i].bytes.data(),
                       is_spoilt() ? 9 : secrets[i].bytes.size(),
                       7,
                       ECJET_OK};
    }
    const ecjet_status signed_all =
        ecjet_sign_batch(SPAN(signing), format, &for_batch.source, threads);
    for (size_t i = 0; i < count; i++) {
        verifying[i] = {&pairs[is_spoilt() ? inputs.index(count) : i].peer, SPAN(digests[i]),
                        signatures[i].bytes.data(),
                        signing[i].size - is_spoilt() * (signing[i].size > 0), ECJET_OK};
    }
    const ecjet_status verified_all = ecjet_verify_batch(SPAN(verifying), format, threads);
    const ecjet_status agreed_all = ecjet_agree_batch(SPAN(agreeing), &for_batch.source, threads);
    EXPECT_EQ(signed_all, first_failure(signing));
    EXPECT_EQ(verified_all, first_failure(verifying));
    EXPECT_EQ(agreed_all, first_failure(agreeing));

    for (size_t i = 0; i < count; i++) {
        const auto &s = signing[i];
        const auto &v = verifying[i];
        const auto &a = agreeing[i];
        Output signature, secret;

        SCOPED_TRACE("item " + std::to_string(i) + " of " + std::to_string(count));
        ASSERT_EQ(s.status, ecjet_sign(signature.bytes.data(), s.capacity, &signature.size, s.key,
                                       SPAN(digests[i]), format, &for_singles.source));
        if (in_order || s.status != ECJET_OK) {
            ASSERT_EQ(signatures[i].bytes, signature.bytes);
            ASSERT_EQ(s.size, signature.size);
        }
        ASSERT_EQ(v.status,
                  ecjet_verify(v.key, SPAN(digests[i]), v.signature, v.signature_size, format));
        ASSERT_TRUE(s.status != ECJET_OK || v.key != &pairs[i].peer || v.signature_size != s.size ||
                    v.status == ECJET_OK);
        ASSERT_EQ(a.status, ecjet_agree(secret.bytes.data(), a.capacity, &secret.size, a.key,
                                        a.peer, nullptr));
        ASSERT_EQ(secrets[i].bytes, secret.bytes);
        ASSERT_EQ(a.size, secret.size);
    }
}

using ApiBatch = ApiTest;
RUN_OVER(ApiBatch, every_backend());

TEST_P(ApiBatch, OfAnyCountMatchesSingleCalls)
{
    Bytes table(ecjet_table_size(&curve));
    SeededRandom random;
    std::vector<Pair> pairs = {some_pair(&curve, random), some_pair(&curve, random)};
    std::vector<size_t> counts = {0, 1, 7};

    ASSERT_EQ(ecjet_public_key_prepare(&pairs[1].peer, &pairs[1].peer, SPAN(table)), ECJET_OK);
    if (backend.batch_lanes != nullptr && !under_slow_tool())
        counts.insert(counts.end(), {3, 4, 5, 8, 13, 17, 46});
    for (const size_t count : counts) {
        while (pairs.size() < count)
            pairs.push_back(inputs.index(2) == 0 ? pairs[inputs.index(4) > 0]
                                                 : some_pair(&curve, random));
        compare_with_single_calls({pairs.begin(), pairs.begin() + static_cast<long>(count)}, 1,
                                  true, inputs);
    }
}

TEST_P(ApiBatch, VerifiesEveryCornerSideBySide)
{
    const std::vector<SignatureCase> &cases = signature_cases(curve);
    std::vector<ecjet_public_key> keys(cases.size());
    std::vector<Bytes> signatures(cases.size());
    std::vector<ecjet_verify_item> items;
    std::vector<bool> expected;

    for (size_t i = 0; i < cases.size(); i++) {
        keys[i] = public_key(cases[i].key);
        signatures[i] = der_of(cases[i].signature);
        if (cases[i].digest.empty() || cases[i].digest.size() > ECJET_MAX_DIGEST_SIZE)
            continue;
        items.push_back({&keys[i], SPAN(cases[i].digest), SPAN(signatures[i]), ECJET_OK});
        expected.push_back(cases[i].verdict == ECJET_MATCH);
    }
    EXPECT_EQ(ecjet_verify_batch(SPAN(items), ECJET_SIGNATURE_DER, 1), ECJET_ERROR_BAD_SIGNATURE);
    for (size_t i = 0; i < items.size(); i++)
        EXPECT_EQ(items[i].status, expected[i] ? ECJET_OK : ECJET_ERROR_BAD_SIGNATURE) << i;
}

TEST(ApiBatches, MayMixCurves)
{
    const std::vector<const ecjet_curve *> curves = tuned_curves();
    SeededRandom random;
    Inputs inputs;
    std::vector<Pair> pairs(rounds(200));

    for (Pair &pair : pairs)
        pair = some_pair(curves[inputs.index(2) * inputs.index(curves.size())], random);
    compare_with_single_calls(pairs, 1, false, inputs);
}

/* A chunk draws once, and only the last request of that draw is short of the limit. */
TEST(ApiBatches, ShareWorkAmongOneCurvesItemsWhereverTheyStand)
{
    const std::vector<const ecjet_curve *> curves = tuned_curves();
    const Bytes digest(32, 1);
    SeededRandom random;
    std::vector<Pair> pairs(curves.size());
    std::vector<Output> out(2 * curves.size());
    std::vector<ecjet_sign_item> items(out.size());
    size_t draws = 0;

    for (size_t i = 0; i < curves.size(); i++)
        pairs[i] = some_pair(curves[i], random);
    for (size_t i = 0; i < out.size(); i++)
        items[i] = {&pairs[i % pairs.size()].own, SPAN(digest), SPAN(out[i].bytes), 0, ECJET_OK};
    random.on_fill = [&](uint8_t *, size_t size) { draws += size < ECJET_MAX_RANDOM_REQUEST; };
    EXPECT_EQ(ecjet_sign_batch(SPAN(items), ECJET_SIGNATURE_DER, &random.source, 1), ECJET_OK);
    EXPECT_EQ(draws, curves.size());
}

TEST(ApiBatches, KeepWhatWasSignedBeforeTheSourceFailed)
{
    SeededRandom random;
    const Pair pair = some_pair(ecjet_curve_at(0), random);
    const Bytes digest(32, 1);
    std::vector<Output> out(40);
    std::vector<ecjet_sign_item> items(out.size());

    for (size_t i = 0; i < out.size(); i++)
        items[i] = {&pair.own, SPAN(digest), SPAN(out[i].bytes), 0, ECJET_OK};
    random.bytes_left = 20 * ecjet_nonce_seed_size(&ecjet_curve_at(0)->order);
    EXPECT_EQ(ecjet_sign_batch(SPAN(items), ECJET_SIGNATURE_DER, &random.source, 1),
              ECJET_ERROR_RANDOM);
    for (size_t i = 0; i < out.size(); i++) {
        EXPECT_EQ(items[i].status, i < ECJET_CHUNK ? ECJET_OK : ECJET_ERROR_RANDOM);
        EXPECT_EQ(out[i].is_untouched(), i >= ECJET_CHUNK);
    }
}

/* SeededRandom has no lock, so ThreadSanitizer also checks that the threads take turns at it. */
TEST(ThreadsOfABatch, GiveTheSameResults)
{
    SeededRandom random;
    Inputs inputs;
    std::vector<Pair> pairs(5 * ECJET_CHUNK + 3);

    for (Pair &pair : pairs)
        pair = some_pair(ecjet_curve_at(0), random);
    for (const unsigned threads : {0U, 2U, 5U, UINT_MAX})
        compare_with_single_calls(pairs, threads, threads == 0, inputs);
}

TEST(ThreadsOfABatch, AreAsManyAsAskedFor)
{
    SeededRandom random;
    const Pair pair = some_pair(ecjet_curve_at(0), random);
    const Bytes digest(32, 1);
    std::vector<Output> out(30 * size_t{ECJET_CHUNK});
    std::vector<ecjet_sign_item> items(out.size());

    for (size_t i = 0; i < out.size(); i++)
        items[i] = {&pair.own, SPAN(digest), SPAN(out[i].bytes), 0, ECJET_OK};
    for (const unsigned threads : {1U, 3U}) {
        std::set<std::thread::id> seen;

        /* Holding the source keeps its caller from taking every chunk. */
        random.on_fill = [&](uint8_t *, size_t) {
            seen.insert(std::this_thread::get_id());
            if (seen.size() < std::min(threads, 2U))
                std::this_thread::sleep_for(std::chrono::milliseconds(100));
        };
        EXPECT_EQ(ecjet_sign_batch(SPAN(items), ECJET_SIGNATURE_DER, &random.source, threads),
                  ECJET_OK);
        EXPECT_TRUE(seen.size() <= threads && (threads == 1 || seen.size() > 1)) << seen.size();
    }
}

} // namespace

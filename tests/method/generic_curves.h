/* What the tests of the generic prime and binary code share. */
#pragma once

#include "support/fixture.h"
#include "support/internals.h"
#include "support/key.h"

/* Checks each built-in curve of this kind that is not tuned, or three under a slow tool. */
inline void for_untuned_curves(bool is_binary,
                               const std::function<void(int nid, const Parameters &)> &check)
{
    std::vector<EC_builtin_curve> curves(EC_get_builtin_curves(nullptr, 0));
    size_t compared = 0;

    EC_get_builtin_curves(curves.data(), curves.size());
    for (const EC_builtin_curve &each : curves) {
        const Group named(patched(), OBJ_nid2sn(each.nid));
        const Parameters p = named.parameters();

        if (p.is_binary != is_binary || test_backend_name(named.get()) != std::string("stock") ||
            (under_slow_tool() && compared >= 3))
            continue;
        SCOPED_TRACE(OBJ_nid2sn(each.nid));
        check(each.nid, p);
        compared++;
    }
    EXPECT_GE(compared, under_slow_tool() ? 3U : 25U);
}

/*
 * Each library accepts the other's signature. The patched one also refuses both on another digest,
 * and finds its key valid.
 */
inline void exchange_signatures(const Group &ours, const Group &theirs, Inputs &inputs)
{
    const Int d = 1 + inputs.uniform(theirs.parameters().order - 1);
    const Bytes digest = inputs.bytes(32);
    const Key keys[] = {{ours, d}, {theirs, d}};

    for (size_t i = 0; i < 2; i++) {
        const Signature signature = keys[i].sign(digest).value();

        EXPECT_EQ(keys[1 - i].verify(digest, signature), 1);
        EXPECT_EQ(keys[0].verify(inputs.bytes(32), signature), 0);
    }
    EXPECT_EQ(EC_KEY_check_key(keys[0].get()), 1);
}

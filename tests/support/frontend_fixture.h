/* The fixture of the tests that go through OpenSSL's functions. */
#pragma once

#include "support/fixture.h"
#include "support/internals.h"
#include "support/signatures.h"

/* EVP gives keys on SM2's curve only that standard's own schemes. */
#define SKIP_ON_SM2()                                                                              \
    if (curve.name == std::string("SM2"))                                                          \
    GTEST_SKIP() << "EVP has no ECDSA or ECDH on SM2's curve"

class FrontendTest : public CurveTest
{
protected:
    /* Aborts on a fall back to stock code, so a right answer is known to come from the back end. */
    Group strict_group() const
    {
        Group result(patched(), curve.name);

        EXPECT_STREQ(test_backend_name(result.get()), backend.name);
        test_forbid_stock(result.get());
        return result;
    }

    /* Runs the steps on each library's named group and on its hand-built one. */
    void expect_groups_like_stock(const std::function<std::string(const Group &)> &steps) const
    {
        expect_like_stock(
            [&](const Library &library) { return steps(Group(library, curve.name)); });
        expect_like_stock(
            [&](const Library &library) { return steps(Group(library, parameters)); });
    }

    /* The text of Key::derive's result, when the product is this point. */
    std::string secret_of(const Point &shared) const
    {
        return shared.finite ? text(shared.x.bytes(ecjet_field_size(&curve))) : "failed";
    }

    Point off_curve() const { return {generator.x, generator.y ^ 1}; }

    /* The point with x = 0, points of small order, and points outside the subgroup. */
    std::vector<Point> special_points() const
    {
        std::vector<Point> points;

        for (int x = 0; points.size() < 2 * curve.cofactor; x++) {
            if (const auto p = reference.lift(x)) {
                points.insert(points.end(), {*p, reference.mul_by_adding(n, *p)});
            }
        }
        for (size_t i = 0; i < 2 * (curve.cofactor - 1); i++)
            points.push_back(reference.add(points[i], generator));
        return points;
    }

    const Group group{patched(), curve.name};
    const Bytes digest = inputs.bytes(32);
};

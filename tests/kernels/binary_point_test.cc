/* The lambda formulas on every kind of point and pair of points, against stock's affine sums. */
#include "kernels/binary_kernel_fixture.h"

namespace
{

class BinaryPoint : public BinaryKernelTest
{
protected:
    struct Lambda {
        Int x, l, z;
    };

    ecjet_point pack(const Lambda &p)
    {
        return {to_element(unreduced(p.x), curve), to_element(unreduced(p.l), curve),
                to_element(unreduced(p.z), curve)};
    }

    Lambda unpack(const ecjet_point &p) const
    {
        return {field.reduce(value_of(p.x, curve)), field.reduce(value_of(p.y, curve)),
                field.reduce(value_of(p.z, curve))};
    }

    Lambda scaled(const Lambda &p, const Int &factor) const
    {
        return {field.mul(p.x, factor), field.mul(p.l, factor), field.mul(p.z, factor)};
    }

    Lambda plain_lambda(const Point &p) const
    {
        return p.finite ? Lambda{field.sqr(p.x), field.sqr(p.x) ^ p.y, p.x} : Lambda{1, 1, 0};
    }

    Lambda some_lambda(const Point &p)
    {
        return scaled(plain_lambda(p), inputs.nonzero_below(parameters.field_limit()));
    }

    Lambda run(binary_point_operation operation, const Lambda &p, const Lambda &q = {})
    {
        ecjet_point first = pack(p);
        const ecjet_point second = pack(q);

        kernels.on_points(operation, &first, &second);
        return unpack(first);
    }

    /* The two triples are proportional, and not zero. */
    bool stands_for(const Lambda &got, const Point &p) const
    {
        const Lambda want = plain_lambda(p);

        return (got.l != 0 || got.z != 0) && field.mul(got.x, want.z) == field.mul(want.x, got.z) &&
               field.mul(got.l, want.z) == field.mul(want.l, got.z) &&
               field.mul(got.x, want.l) == field.mul(want.x, got.l);
    }

    static bool is_special(const Point &p) { return p.x == 0; }

    /* What addition.inc promises of a plain addition. */
    bool is_plain_sum(const Lambda &got, const Point &p, const Point &q, const Point &sum) const
    {
        if (is_special(p) || is_special(q))
            return got.z == 0;
        return p == q ? got.x == 0 && got.l == 0 && got.z == 0 : stands_for(got, sum);
    }

    /* 0, P and -P, each plus every point of small order, and a stranger. */
    std::vector<Point> related_points()
    {
        const Int d = 1 + inputs.uniform(n - 1);
        std::vector<Point> points = {some_point()};

        for (int64_t coset = 0; coset < h; coset++)
            for (const Int &multiple : {Int(0), d, -d})
                points.push_back(point_at(logarithm_of(multiple, coset)));
        return points;
    }

    void check_additions(const Point &p, const Point &q)
    {
        SCOPED_TRACE(text(p) + " + " + text(q));
        const Point sum = reference.add(p, q);
        const Lambda a = some_lambda(p), b = some_lambda(q);

        EXPECT_TRUE(stands_for(run(LAMBDA_ADD_COMPLETE, a, b), sum));
        EXPECT_TRUE(is_plain_sum(run(LAMBDA_ADD, a, b), p, q, sum));
        if (is_special(q))
            return;
        const Lambda affine = scaled(b, field.inverse(b.z));
        const Lambda opposite = {affine.x, affine.l ^ 1, 1};
        EXPECT_TRUE(is_plain_sum(run(LAMBDA_ADD_MIXED, a, affine), p, q, sum));
        EXPECT_TRUE(is_plain_sum(run(LAMBDA_SUBTRACT_MIXED, a, opposite), p, q, sum));
        EXPECT_TRUE(is_special(p) || stands_for(run(LAMBDA_ADD_OR_DOUBLE, a, b), sum));
    }
};

RUN_OVER(BinaryPoint, BinaryKernelTest::settings());

TEST_P(BinaryPoint, ConvertsEveryKindOfPoint)
{
    for (const Point &p : related_points()) {
        ecjet_point loaded = to_point(p, curve), stored = pack(some_lambda(p));

        kernels.on_points(LAMBDA_LOAD, &loaded, &loaded);
        EXPECT_TRUE(stands_for(unpack(loaded), p)) << p;
        kernels.on_points(LAMBDA_STORE, &stored, &stored);
        EXPECT_EQ(value_of(stored, curve), p);
    }
}

TEST_P(BinaryPoint, BlindingScalesEveryCoordinate)
{
    const Int factor = inputs.uniform(parameters.field_limit());
    const Lambda p = some_lambda(some_point()), want = scaled(p, factor);
    const Lambda got = run(LAMBDA_BLIND, p, {factor, 0, 0});

    EXPECT_EQ(std::tie(got.x, got.l, got.z), std::tie(want.x, want.l, want.z));
}

TEST_P(BinaryPoint, DoublesEveryKindOfPoint)
{
    for (const Point &p : related_points()) {
        EXPECT_TRUE(stands_for(run(LAMBDA_DOUBLE, some_lambda(p)), reference.add(p, p))) << p;
        EXPECT_TRUE(
            stands_for(run(LAMBDA_DOUBLE_THRICE, some_lambda(p)), reference.mul_by_adding(8, p)))
            << p;
    }
}

TEST_P(BinaryPoint, AddsEveryKindOfPair)
{
    for (size_t i = 0; i < rounds(2) / 2 && !HasFailure(); i++) {
        const std::vector<Point> points = related_points();

        for (const Point &p : points)
            for (const Point &q : points)
                check_additions(p, q);
    }
}

/* Verification looks for a failed addition only at the end of its sum. */
TEST_P(BinaryPoint, AFailedAdditionStaysFailed)
{
    const Lambda failed = {0, 0, 0}, q = some_lambda(some_point());

    for (const auto operation : {LAMBDA_DOUBLE, LAMBDA_ADD, LAMBDA_ADD_MIXED})
        EXPECT_EQ(run(operation, failed, q).z, 0) << operation;
}

} // namespace

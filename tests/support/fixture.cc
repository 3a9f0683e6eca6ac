#include "support/fixture.h"

#include <sys/wait.h>
#include <unistd.h>

void FeatureTest::SetUp()
{
    if (!obstacle_to(GetParam()).empty())
        GTEST_SKIP() << obstacle_to(GetParam());
    forced.emplace(GetParam());
}

void CurveTest::SetUp()
{
    const std::string obstacle = obstacle_to(GetParam().features);

    if (!obstacle.empty())
        GTEST_SKIP() << obstacle;
    forced.emplace(GetParam().features);
    ecjet_key_cache_flush();
    if (is_tuned(&curve)) {
        ASSERT_STREQ(ecjet_backend_for(&curve)->name, backend.name);
    }
}

void CurveTest::TearDown()
{
    EXPECT_EQ(patched().take_errors(), "");
    EXPECT_EQ(stock().take_errors(), "");
}

/* Stock, the reference, is slow on binary curves and on those that only the tests generate. */
size_t CurveTest::multiplications(size_t usual) const
{
    const size_t limbs = std::max<size_t>(curve.field.limbs, 4);
    const size_t stock_cost = curve.is_binary || !is_tuned(&curve) ? 8 : 1;
    const size_t own_cost = is_rendered(backend) ? 8 : backend.features == 0 ? 2 : 1;

    return rounds(usual * 16 / (limbs * limbs * stock_cost * own_cost));
}

Point CurveTest::some_point()
{
    for (;;) {
        const auto lifted = reference.lift(decoded(inputs.below(parameters.field_limit()), curve));
        Point p = reference.mul_by_adding(parameters.cofactor, lifted.value_or(Point()));

        if (p.finite)
            return inputs.index(2) == 0 ? p : reference.negate(p);
    }
}

ecjet_point CurveTest::with_some_z(const Point &p)
{
    return to_point(p, curve, decoded(inputs.nonzero_below(parameters.field_limit()), curve));
}

ecjet_element CurveTest::some_blind()
{
    return to_element(inputs.nonzero_below(parameters.field_limit()), curve);
}

void expect_like_stock(const std::function<std::string(const Library &)> &steps)
{
    const auto outcome = [&](const Library &library) {
        const std::string result = steps(library);
        return result + library.take_errors();
    };

    EXPECT_EQ(outcome(patched()), outcome(stock()));
}

void in_child_process(const std::function<void()> &checks)
{
    int status = -1;

    fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        EXPECT_NO_THROW(checks());
        fflush(stdout);
        _exit(testing::Test::HasFailure() || testing::Test::IsSkipped());
    }
    ASSERT_GT(child, 0);
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0) << "the child process failed, or skipped its checks";
}

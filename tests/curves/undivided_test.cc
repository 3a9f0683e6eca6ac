/* The multiplications whose inversion a batch shares, against the same back end's single ones. */
#include "support/fixture.h"

namespace
{

std::vector<Setting> backends_that_defer_division()
{
    std::vector<Setting> settings;

    for (const Setting &setting : every_backend())
        if (setting.backend->undivided != nullptr)
            settings.push_back(setting);
    return settings;
}

using Undivided = CurveTest;
RUN_OVER(Undivided, backends_that_defer_division());

/* Two results have no lambda: infinity, and the point of order 2, whose x is zero. */
TEST_P(Undivided, GivesEachXWhateverItsNeighbours)
{
    const ecjet_element blind = some_blind(), zero = {};
    ecjet_term terms[] = {{curve.generator, scalar(inputs.nonzero_below(n))},
                          {curve.generator, scalar(0)},
                          {{}, scalar(1)},
                          {curve.generator, scalar(n - 1)}};
    ecjet_point results[5];
    ecjet_element xs[5];

    ASSERT_TRUE(backend.decompress_vartime(&terms[2].point, &zero, false));
    for (size_t i = 0; i < 4; i++)
        backend.undivided->multiply(&results[i], &terms[i], i % 2 ? nullptr : &blind);
    backend.undivided->multiply_base(&results[4], &terms[0].scalar, &blind);
    backend.undivided->affine_xs(xs, results, 5);
    for (size_t i = 0; i < 5; i++) {
        ecjet_point product;
        ecjet_element x;

        backend.multiply(&product, &terms[i % 4], nullptr);
        backend.to_affine(&x, nullptr, &product);
        EXPECT_EQ(Int::from_limbs(xs[i].limb, curve.field.limbs),
                  Int::from_limbs(x.limb, curve.field.limbs))
            << i;
    }
}

} // namespace

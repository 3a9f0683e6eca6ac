/* The fixture of the tests that call a prime curve's kernels directly. */
#pragma once

#include "support/fixture.h"

extern "C" {
#include "kernels/lane_set.h"
#include "kernels/prime_set.h"
}

/* One setting for each of these sets of kernels. */
template <class Set> std::vector<Setting> settings_for(const Set *const *sets)
{
    std::vector<Setting> settings;
    std::set<const ecjet_backend *> seen;

    for (Setting setting : every_generated_backend()) {
        if (set_of(setting.backend, sets) != nullptr && seen.insert(setting.backend).second) {
            setting.features = setting.backend->features;
            settings.push_back(setting);
        }
    }
    return settings;
}

class PrimeKernelTest : public CurveTest
{
protected:
    const prime_set &kernels = *set_of(&backend, prime_sets);
    const size_t limbs = curve.field.limbs;
    const Int &p = parameters.field;
};

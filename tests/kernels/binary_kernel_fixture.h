/* The fixture of the tests that call a binary curve's kernels directly. */
#pragma once

#include "support/binary_fixture.h"

extern "C" {
#include "kernels/binary_set.h"
}

class BinaryKernelTest : public BinaryTest
{
public:
    static std::vector<Setting> settings()
    {
        std::vector<Setting> probed;

        for (const Setting &setting : every_binary_backend())
            if (set_of(setting.backend, binary_sets) != nullptr)
                probed.push_back(setting);
        return probed;
    }

protected:
    /* The carry-less back ends take any value of the field's limbs. */
    const Int operand_limit =
        backend.features == 0 ? parameters.field_limit() : power_of_two(64 * curve.field.limbs);
    const binary_set &kernels = *set_of(&backend, binary_sets);

    /* The same element, plus a multiple of the polynomial where the back end allows it. */
    Int unreduced(const Int &a)
    {
        const Int noise = inputs.below(operand_limit);

        return a ^ noise ^ field.reduce(noise);
    }
};

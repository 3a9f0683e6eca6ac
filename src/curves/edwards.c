#include "curves/edwards.h"

#include "base/cpu.h"

const ecjet_edwards_backend *ecjet_edwards_backend_in_use(void)
{
    const unsigned missing = ~ecjet_cpu_features();
    const ecjet_edwards_backend *const *backend = ecjet_edwards_backends;

    while (*backend != NULL && ((*backend)->features & missing) != 0)
        backend++;
    return *backend;
}

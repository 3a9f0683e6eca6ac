/* What a test program does first. */
#pragma once

#include "support/allocator.h"
#include "support/context.h"

inline void prepare_process()
{
    install_allocator();
#ifdef ECJET
    /* Each front end applies its settings once, which must be before any features are forced. */
    Context().get();
    EC_GROUP_free(EC_GROUP_new_by_curve_name(NID_X9_62_prime256v1));
#endif
}

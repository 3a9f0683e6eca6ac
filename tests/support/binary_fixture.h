/* The fixture of the tests that roam a binary curve's whole group. */
#pragma once

#include "support/frontend_fixture.h"
#include "support/polynomials.h"

/* Each back end of each tuned binary curve, once. */
std::vector<Setting> every_binary_backend();

/*
 * The group is cyclic, of order h n, and G + S generates it if S has order h. Points are named by
 * their logarithms to that base, so stock only ever multiplies G, where it is known to be right.
 */
class BinaryTest : public FrontendTest
{
protected:
    Point point_at(const Int &logarithm) const;
    /* Of d G + coset S. */
    Int logarithm_of(const Int &d, int64_t coset) const;
    /* The logarithms of the h - 1 finite points of small order, and of a point in each coset. */
    std::vector<Int> small_order_logarithms() const;
    std::vector<Int> coset_logarithms();
    std::vector<Int> logarithms_of_every_kind();

    const BinaryRing field{parameters.field};
    const int64_t h = static_cast<int64_t>(curve.cofactor);
    const Int point_count = n * h;
    /* The logarithm of T, the point of order 2. */
    const Int order_two = point_count >> 1;
};

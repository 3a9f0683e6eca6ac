/* Polynomials over GF(2) as integers, with z^i as bit i, on BN_GF2m_*. */
#pragma once

#include "support/core.h"
#include "support/inputs.h"

extern "C" {
#include "curves/binary/generic.h"
}

/* Arithmetic modulo a trinomial or pentanomial. Operands may have any degree. */
class BinaryRing
{
public:
    explicit BinaryRing(const Int &modulus) : modulus(modulus), degree(modulus.bits() - 1) {}

    Int reduce(const Int &a) const;
    Int mul(const Int &a, const Int &b) const;
    Int sqr(const Int &a) const { return mul(a, a); }
    /* a^(2^times) */
    Int frobenius(Int a, size_t times) const;
    bool is_unit(const Int &a) const;
    bool is_field() const;
    /* These two need a field. */
    Int inverse(const Int &a) const;
    Int trace(const Int &a) const;

    /* The modulus, prepared for the generic kernels. */
    ecjet_polynomial for_kernels() const;

    Int modulus;
    size_t degree;
};

Int polynomial_with(const std::vector<size_t> &exponents);
/* A trinomial or pentanomial. Its tail tends to lie next to 0, the degree or a limb's bound. */
Int some_polynomial(Inputs &inputs, size_t degree);
BinaryRing some_binary_field(Inputs &inputs, size_t degree);

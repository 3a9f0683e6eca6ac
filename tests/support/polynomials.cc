#include "support/polynomials.h"

#include <memory>
#include <set>

namespace
{

BN_CTX *scratch()
{
    static const std::unique_ptr<BN_CTX, void (*)(BN_CTX *)> own(BN_CTX_new(), BN_CTX_free);
    return own.get();
}

} // namespace

Int BinaryRing::reduce(const Int &a) const
{
    Int r;

    require(BN_GF2m_mod(r.get(), a.get(), modulus.get()), "reduce a polynomial");
    return r;
}

Int BinaryRing::mul(const Int &a, const Int &b) const
{
    Int r;

    require(BN_GF2m_mod_mul(r.get(), a.get(), b.get(), modulus.get(), scratch()),
            "multiply polynomials");
    return r;
}

Int BinaryRing::frobenius(Int a, size_t times) const
{
    int exponents[6];

    require(BN_GF2m_poly2arr(modulus.get(), exponents, std::size(exponents)), "list exponents");
    for (; times > 0; times--)
        require(BN_GF2m_mod_sqr_arr(a.get(), a.get(), exponents, scratch()), "square");
    return a;
}

/* By Euclid's algorithm. BN_GF2m_mod_inv can fail on a unit, as it blinds with any element. */
bool BinaryRing::is_unit(const Int &a) const
{
    Int values[2] = {modulus, a}, shifted;
    BIGNUM *longer = values[0].get(), *shorter = values[1].get();

    for (;;) {
        if (BN_num_bits(longer) < BN_num_bits(shorter))
            std::swap(longer, shorter);
        if (BN_is_zero(shorter))
            return BN_is_one(longer);
        require(BN_lshift(shifted.get(), shorter, BN_num_bits(longer) - BN_num_bits(shorter)) &&
                    BN_GF2m_add(longer, longer, shifted.get()),
                "take a remainder");
    }
}

/* z lies in the field of 2^degree elements, and in none of its subfields. */
bool BinaryRing::is_field() const
{
    const Int z = 2;

    if (frobenius(z, degree) != z)
        return false;
    for (size_t part = 1; part < degree; part++)
        if (degree % part == 0 && !is_unit(frobenius(z, part) ^ z))
            return false;
    return true;
}

Int BinaryRing::inverse(const Int &a) const
{
    Int r;

    require(BN_GF2m_mod_inv(r.get(), a.get(), modulus.get(), scratch()), "invert a polynomial");
    return r;
}

Int BinaryRing::trace(const Int &a) const
{
    Int sum;

    for (size_t i = 0; i < degree; i++)
        sum = frobenius(sum, 1) ^ a;
    return reduce(sum);
}

ecjet_polynomial BinaryRing::for_kernels() const
{
    ecjet_polynomial p = {};

    p.degree = degree;
    for (size_t exponent = degree; exponent-- > 0;)
        if (BN_is_bit_set(modulus.get(), static_cast<int>(exponent)))
            p.tail[p.terms++] = exponent;
    ecjet_polynomial_prepare(&p);
    return p;
}

Int polynomial_with(const std::vector<size_t> &exponents)
{
    Int sum;

    for (const size_t exponent : exponents)
        sum = sum ^ power_of_two(exponent);
    return sum;
}

Int some_polynomial(Inputs &inputs, size_t degree)
{
    const size_t terms = degree > 3 && inputs.index(3) > 0 ? 5 : 3;
    std::set<size_t> exponents = {0, degree};

    while (exponents.size() < terms) {
        const size_t any = inputs.index(degree), offset = inputs.index(4);
        const size_t choices[] = {any, any, offset, degree - offset, (any | 63) + offset - 1};

        exponents.insert(choices[inputs.index(std::size(choices))] % degree);
    }
    return polynomial_with({exponents.begin(), exponents.end()});
}

BinaryRing some_binary_field(Inputs &inputs, size_t degree)
{
    for (;;) {
        BinaryRing ring(some_polynomial(inputs, degree));

        if (ring.is_field())
            return ring;
    }
}

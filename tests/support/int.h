/* Signed integers of any size, on BIGNUM: the reference for all arithmetic. */
#pragma once

#include <openssl/bn.h>

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

using Bytes = std::vector<uint8_t>;
using Limbs = std::vector<uint64_t>;

class Int
{
public:
    Int(int64_t value = 0);
    Int(const Int &other);
    Int &operator=(Int other);
    ~Int();

    /* Also takes a BIGNUM with leading zero words. */
    static Int from(const BIGNUM *number);
    static Int from_limbs(const uint64_t *limbs, size_t count);
    static Int from_bytes(const Bytes &big_endian);

    /* Both libraries may use the BIGNUM, since both allocate with malloc. */
    BIGNUM *get() { return number; }
    const BIGNUM *get() const { return number; }

    size_t bits() const;
    /* These throw if the value is negative or does not fit. */
    Limbs limbs(size_t count) const;
    Bytes bytes(size_t size) const;

private:
    BIGNUM *number;
};

Int operator+(const Int &a, const Int &b);
Int operator-(const Int &a, const Int &b);
Int operator-(const Int &a);
Int operator*(const Int &a, const Int &b);
Int operator/(const Int &a, const Int &b);
/* Never negative. */
Int operator%(const Int &a, const Int &m);
Int operator^(const Int &a, const Int &b);
/* Shifts act on the magnitude. */
Int operator<<(const Int &a, size_t shift);
Int operator>>(const Int &a, size_t shift);
bool operator==(const Int &a, const Int &b);
bool operator!=(const Int &a, const Int &b);
bool operator<(const Int &a, const Int &b);
std::ostream &operator<<(std::ostream &out, const Int &a);

Int power_of_two(size_t exponent);
Int divide(const Int &numerator, const Int &denominator, const Int &modulus);
std::optional<Int> square_root(const Int &a, const Int &prime);

std::string text(const Int &a);
std::string text(const Bytes &bytes);

template <class T> std::string text(const std::optional<T> &value)
{
    return value ? text(*value) : "failed";
}

/* Throws if a step that prepares a test has failed. */
void require(bool condition, const char *what);

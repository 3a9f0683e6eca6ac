#include "support/int.h"

#include <openssl/err.h>

#include <memory>
#include <ostream>
#include <stdexcept>

void require(bool condition, const char *what)
{
    if (!condition)
        throw std::runtime_error(std::string("cannot ") + what);
}

namespace
{

BN_CTX *context()
{
    thread_local const std::unique_ptr<BN_CTX, void (*)(BN_CTX *)> own(BN_CTX_new(), BN_CTX_free);
    return own.get();
}

template <class Function, class... Operands> Int compute(Function function, Operands... operands)
{
    Int result;
    require(function(result.get(), operands...), "compute with BIGNUMs");
    return result;
}

} // namespace

Int::Int(int64_t value) : number(BN_new())
{
    const auto word = static_cast<uint64_t>(value);
    require(number != nullptr && BN_set_word(number, value < 0 ? 0 - word : word), "make a BIGNUM");
    BN_set_negative(number, value < 0);
}

Int::Int(const Int &other) : number(BN_dup(other.number))
{
    require(number != nullptr, "copy a BIGNUM");
}

Int &Int::operator=(Int other)
{
    std::swap(number, other.number);
    return *this;
}

Int::~Int()
{
    BN_free(number);
}

Int Int::from(const BIGNUM *number)
{
    Bytes bytes(BN_num_bytes(number) + 8);
    BN_bn2binpad(number, bytes.data(), static_cast<int>(bytes.size()));
    return BN_is_negative(number) ? -from_bytes(bytes) : from_bytes(bytes);
}

Int Int::from_limbs(const uint64_t *limbs, size_t count)
{
    Int result;
    BN_lebin2bn(reinterpret_cast<const uint8_t *>(limbs), static_cast<int>(8 * count),
                result.number);
    return result;
}

Int Int::from_bytes(const Bytes &big_endian)
{
    Int result;
    BN_bin2bn(big_endian.data(), static_cast<int>(big_endian.size()), result.number);
    return result;
}

size_t Int::bits() const
{
    return BN_num_bits(number);
}

Limbs Int::limbs(size_t count) const
{
    Limbs result(count);
    require(!BN_is_negative(number) && bits() <= 64 * count, "fit a number into its limbs");
    BN_bn2lebinpad(number, reinterpret_cast<uint8_t *>(result.data()), static_cast<int>(8 * count));
    return result;
}

Bytes Int::bytes(size_t size) const
{
    Bytes result(size);
    require(!BN_is_negative(number) && bits() <= 8 * size, "fit a number into its bytes");
    BN_bn2binpad(number, result.data(), static_cast<int>(size));
    return result;
}

Int operator+(const Int &a, const Int &b)
{
    return compute(BN_add, a.get(), b.get());
}

Int operator-(const Int &a, const Int &b)
{
    return compute(BN_sub, a.get(), b.get());
}

Int operator-(const Int &a)
{
    return 0 - a;
}

Int operator*(const Int &a, const Int &b)
{
    return compute(BN_mul, a.get(), b.get(), context());
}

Int operator/(const Int &a, const Int &b)
{
    return compute(BN_div, nullptr, a.get(), b.get(), context());
}

Int operator%(const Int &a, const Int &m)
{
    return compute(BN_nnmod, a.get(), m.get(), context());
}

Int operator^(const Int &a, const Int &b)
{
    return compute(BN_GF2m_add, a.get(), b.get());
}

Int operator<<(const Int &a, size_t shift)
{
    return compute(BN_lshift, a.get(), static_cast<int>(shift));
}

Int operator>>(const Int &a, size_t shift)
{
    return compute(BN_rshift, a.get(), static_cast<int>(shift));
}

bool operator==(const Int &a, const Int &b)
{
    return BN_cmp(a.get(), b.get()) == 0;
}

bool operator!=(const Int &a, const Int &b)
{
    return !(a == b);
}

bool operator<(const Int &a, const Int &b)
{
    return BN_cmp(a.get(), b.get()) < 0;
}

std::ostream &operator<<(std::ostream &out, const Int &a)
{
    return out << text(a);
}

Int power_of_two(size_t exponent)
{
    return Int(1) << exponent;
}

Int divide(const Int &numerator, const Int &denominator, const Int &modulus)
{
    return numerator * compute(BN_mod_inverse, denominator.get(), modulus.get(), context()) %
           modulus;
}

std::optional<Int> square_root(const Int &a, const Int &prime)
{
    if (BN_kronecker(a.get(), prime.get(), context()) < 0)
        return std::nullopt;
    return compute(BN_mod_sqrt, a.get(), prime.get(), context());
}

std::string text(const Int &a)
{
    char *digits = BN_bn2hex(a.get());
    std::string result = digits;
    OPENSSL_free(digits);
    return result;
}

std::string text(const Bytes &bytes)
{
    std::string result;
    for (uint8_t byte : bytes)
        for (int half : {byte >> 4, byte & 15})
            result += "0123456789ABCDEF"[half];
    return result;
}

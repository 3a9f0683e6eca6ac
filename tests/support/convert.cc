#include "support/convert.h"

#include <algorithm>
#include <map>

namespace
{

void store(uint64_t *limbs, const Int &value, size_t count)
{
    std::copy_n(value.limbs(count).begin(), count, limbs);
}

template <class Number> Number padded_with_junk(const Int &value, size_t count)
{
    Number result;

    std::fill_n(result.limb, ECJET_MAX_LIMBS, 0xa5a5a5a5a5a5a5a5);
    store(result.limb, value, count);
    return result;
}

Int plain(const ecjet_element &a, const ecjet_curve &curve)
{
    return decoded(value_of(a, curve), curve);
}

} // namespace

ecjet_modulus to_modulus(const Int &m)
{
    ecjet_modulus result = {};

    result.bits = m.bits();
    result.limbs = (m.bits() + 63) / 64;
    store(result.value, m, result.limbs);
    store(&result.neg_inverse, divide(-1, m, power_of_two(64)), 1);
    store(result.r, power_of_two(64 * result.limbs) % m, result.limbs);
    store(result.r_squared, power_of_two(128 * result.limbs) % m, result.limbs);
    return result;
}

Int value_of(const ecjet_modulus &m)
{
    return Int::from_limbs(m.value, ECJET_MAX_LIMBS);
}

ecjet_scalar to_scalar(const Int &k, const ecjet_modulus &n)
{
    return padded_with_junk<ecjet_scalar>(k, n.limbs);
}

Int value_of(const ecjet_scalar &k, const ecjet_modulus &n)
{
    return Int::from_limbs(k.limb, n.limbs);
}

ecjet_element to_element(const Int &a, const ecjet_curve &curve)
{
    return padded_with_junk<ecjet_element>(a, curve.field.limbs);
}

Int value_of(const ecjet_element &a, const ecjet_curve &curve)
{
    return Int::from_limbs(a.limb, curve.field.limbs);
}

Int encoded(const Int &plain, const ecjet_curve &curve)
{
    return curve.is_binary ? plain : (plain << 64 * curve.field.limbs) % value_of(curve.field);
}

Int decoded(const Int &coordinate, const ecjet_curve &curve)
{
    static std::map<const ecjet_curve *, Int> inverse_radix;
    const Int field = value_of(curve.field);

    require(curve.is_binary ? coordinate.bits() < field.bits() : coordinate < field,
            "decode a coordinate that is not fully reduced");
    if (curve.is_binary)
        return coordinate;
    if (inverse_radix.count(&curve) == 0)
        inverse_radix[&curve] = divide(1, encoded(1, curve), field);
    return coordinate * inverse_radix[&curve] % field;
}

ecjet_point to_point(const Point &p, const ecjet_curve &curve, const Int &z)
{
    const Int scale = curve.is_binary ? 1 : z;
    const auto element = [&](const Int &a) { return to_element(encoded(a, curve), curve); };

    return {element(p.x * scale * scale), element(p.y * scale * scale * scale),
            element(p.finite ? scale : 0)};
}

Point value_of(const ecjet_point &p, const ecjet_curve &curve)
{
    const Int z = plain(p.z, curve), field = value_of(curve.field);

    if (z == 0)
        return {};
    if (z == 1)
        return {plain(p.x, curve), plain(p.y, curve)};
    require(!curve.is_binary, "read a binary point that is not affine");
    const Int w = divide(1, z, field);
    return {plain(p.x, curve) * w * w % field, plain(p.y, curve) * w * w * w % field};
}

Parameters parameters_of(const ecjet_curve &curve)
{
    return {curve.is_binary,
            value_of(curve.field),
            plain(curve.a, curve),
            plain(curve.b, curve),
            value_of(curve.generator, curve),
            value_of(curve.order),
            static_cast<int64_t>(curve.cofactor)};
}

const Group &reference_for(const ecjet_curve &curve)
{
    /* Never destroyed, since the stock library may shut down first. */
    static auto &groups = *new std::map<const ecjet_curve *, Group>;

    if (OBJ_sn2nid(curve.name) != NID_undef)
        return groups.try_emplace(&curve, stock(), curve.name).first->second;
    return groups.try_emplace(&curve, stock(), parameters_of(curve)).first->second;
}

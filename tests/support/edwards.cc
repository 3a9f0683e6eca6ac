#include "support/edwards.h"

#include <algorithm>

extern "C" const ecjet_edwards_backend *const toy_edwards_backends[];

namespace
{

std::vector<EdwardsSetting> settings_of(const ecjet_edwards_backend *const *list,
                                        unsigned unwanted = 0)
{
    std::vector<EdwardsSetting> settings;

    for (; *list != nullptr; list++)
        if (((*list)->features & unwanted) == 0)
            settings.push_back({*list});
    return settings;
}

bool has_bit(const Int &a, size_t bit)
{
    return BN_is_bit_set(a.get(), static_cast<int>(bit)) != 0;
}

struct Projective {
    Int x, y, z;
};

/* The affine law with its denominators kept, since a division costs as much as a hundred products.
 */
Projective sum_of(const EdwardsCurve &c, const Projective &a, const Projective &b)
{
    const Int z = a.z * b.z % c.p, xx = a.x * b.x % c.p, yy = a.y * b.y % c.p,
              t = c.d * xx * yy % c.p;
    const Int for_x = (z * z + t) % c.p, for_y = (z * z - t) % c.p;

    return {(a.x * b.y + a.y * b.x) * z * for_y % c.p, (yy + xx) * z * for_x % c.p,
            for_x * for_y % c.p};
}

EdwardsPoint affine_of(const EdwardsCurve &c, const Projective &a)
{
    const Int inverse = divide(1, a.z, c.p);

    return {a.x * inverse % c.p, a.y * inverse % c.p};
}

} // namespace

std::ostream &operator<<(std::ostream &out, const EdwardsPoint &point)
{
    return out << "(" << point.x << ", " << point.y << ")";
}

EdwardsPoint EdwardsCurve::add(const EdwardsPoint &a, const EdwardsPoint &b) const
{
    return affine_of(*this, sum_of(*this, {a.x, a.y, 1}, {b.x, b.y, 1}));
}

EdwardsPoint EdwardsCurve::multiply(const Int &k, const EdwardsPoint &a) const
{
    Projective r = {0, 1, 1};

    for (size_t bit = k.bits(); bit-- > 0;) {
        r = sum_of(*this, r, r);
        if (has_bit(k, bit))
            r = sum_of(*this, r, {a.x, a.y, 1});
    }
    return affine_of(*this, r);
}

std::optional<EdwardsPoint> EdwardsCurve::lift(const Int &y, bool is_odd) const
{
    const std::optional<Int> x = square_root(divide((y * y - 1) % p, (d * y * y + 1) % p, p), p);

    if (!x)
        return std::nullopt;
    return EdwardsPoint{has_bit(*x, 0) == is_odd ? *x : -*x % p, y % p};
}

std::vector<EdwardsPoint> EdwardsCurve::torsion() const
{
    for (Int y = 2;; y = y + 1) {
        const EdwardsPoint step = multiply(n, lift(y, false).value_or(EdwardsPoint()));
        std::vector<EdwardsPoint> points(1);

        while (points.size() < 8)
            points.push_back(add(points.back(), step));
        if (!(points[4] == points[0]))
            return points;
    }
}

/* x-only doubling and differential addition, straight from Montgomery's equations. */
Int EdwardsCurve::ladder(const Int &k, const Int &u) const
{
    const Int a = divide(2 * (d - 1) % p, (-1 - d) % p, p);
    Int x[] = {1, u % p}, z[] = {0, 1};

    for (size_t bit = p.bits(); bit-- > 0;) {
        const size_t i = has_bit(k, bit) ? 1 : 0;
        const Int same = x[0] * x[1] - z[0] * z[1], cross = x[0] * z[1] - z[0] * x[1];
        const Int xx = x[i] * x[i], zz = z[i] * z[i], xz = x[i] * z[i];

        x[1 - i] = same * same % p;
        z[1 - i] = u * cross * cross % p;
        x[i] = (xx - zz) * (xx - zz) % p;
        z[i] = 4 * xz * (xx + a * xz + zz) % p;
    }
    return z[0] == 0 ? 0 : divide(x[0], z[0], p);
}

const EdwardsCurve &edwards25519()
{
    static const EdwardsCurve curve = [] {
        const Int p = power_of_two(255) - 19;
        EdwardsCurve made = {p,
                             divide(p - 121665, 121666, p),
                             power_of_two(252) +
                                 Int::from_bytes(from_hex("14def9dea2f79cd65812631a5cf5d3ed")),
                             {}};

        made.generator = made.lift(divide(4, 5, p), false).value();
        return made;
    }();

    return curve;
}

const EdwardsCurve &toy_edwards()
{
    static const EdwardsCurve curve = {1429, 18, 181, {464, 282}};

    return curve;
}

Bytes little_endian(const Int &value)
{
    const Bytes bytes = value.bytes(ECJET_25519_SIZE);

    return {bytes.rbegin(), bytes.rend()};
}

Int from_little_endian(Bytes bytes)
{
    std::reverse(bytes.begin(), bytes.end());
    return Int::from_bytes(bytes);
}

Bytes from_hex(const std::string &digits)
{
    Bytes bytes;

    for (size_t i = 0; i < digits.size(); i += 2)
        bytes.push_back(static_cast<uint8_t>(std::stoi(digits.substr(i, 2), nullptr, 16)));
    return bytes;
}

Bytes encoding_of(const EdwardsPoint &point)
{
    return little_endian(point.y + (point.x % 2 << 255));
}

ecjet_folded to_folded(const Int &value)
{
    ecjet_folded element;

    memcpy(element.limb, value.limbs(ECJET_EDWARDS_LIMBS).data(), sizeof element);
    return element;
}

ecjet_scalar to_multiplier(const Int &value)
{
    ecjet_scalar k;

    memcpy(k.limb, value.limbs(ECJET_MAX_LIMBS).data(), sizeof k);
    return k;
}

Int value_of(const ecjet_folded &element)
{
    return Int::from_limbs(element.limb, ECJET_EDWARDS_LIMBS);
}

std::ostream &operator<<(std::ostream &out, const EdwardsSetting &setting)
{
    return out << (setting.backend->curve->field.limbs == 1 ? "toy_" : "") << setting.backend->name;
}

std::vector<EdwardsSetting> every_edwards_backend()
{
    return settings_of(ecjet_edwards_backends);
}

std::vector<EdwardsSetting> every_real_edwards_backend()
{
    return settings_of(ecjet_edwards_backends, ECJET_CPU_RENDERED_IFMA);
}

std::vector<EdwardsSetting> every_toy_edwards_backend()
{
    return settings_of(toy_edwards_backends);
}

void EdwardsTest::SetUp()
{
    if (!obstacle_to(backend.features).empty())
        GTEST_SKIP() << obstacle_to(backend.features);
    forced.emplace(backend.features);
    ecjet_key_cache_flush();
    ASSERT_STREQ(ecjet_edwards_backend_in_use()->name, backend.name);
}

void EdwardsTest::TearDown()
{
    EXPECT_EQ(patched().take_errors(), "");
    EXPECT_EQ(stock().take_errors(), "");
}

size_t EdwardsTest::multiplications(size_t usual) const
{
    return rounds(backend.features & ECJET_CPU_RENDERED_IFMA ? usual / 8 : usual);
}

EdwardsPoint EdwardsTest::some_point()
{
    for (;;)
        if (const auto point = curve.lift(inputs.below(curve.p), inputs.index(2) == 0))
            return *point;
}

EdwardsPoint EdwardsTest::affine(ecjet_edwards_point point) const
{
    backend.to_affine(&point, 1);
    return {value_of(point.x), value_of(point.y)};
}

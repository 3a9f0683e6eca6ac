/* An Edwards curve in plain integers, as the reference for the 25519 family, and its fixture. */
#pragma once

#include "support/fixture.h"

struct EdwardsPoint {
    Int x = 0, y = 1;

    bool operator==(const EdwardsPoint &other) const { return x == other.x && y == other.y; }
};

std::ostream &operator<<(std::ostream &out, const EdwardsPoint &point);

struct EdwardsCurve {
    EdwardsPoint add(const EdwardsPoint &a, const EdwardsPoint &b) const;
    EdwardsPoint negate(const EdwardsPoint &a) const { return {-a.x % p, a.y}; }
    EdwardsPoint multiply(const Int &k, const EdwardsPoint &a) const;
    /* The point whose x has this parity, or is zero. */
    std::optional<EdwardsPoint> lift(const Int &y, bool is_odd) const;
    /* The eight points whose orders divide the cofactor. */
    std::vector<EdwardsPoint> torsion() const;
    /* RFC 7748's function, without the clamping. */
    Int ladder(const Int &k, const Int &u) const;

    Int p, d, n;
    EdwardsPoint generator;
};

/* From RFC 8032's definitions, and from curves/edwards_parameters/. */
const EdwardsCurve &edwards25519();
const EdwardsCurve &toy_edwards();

Bytes little_endian(const Int &value);
Int from_little_endian(Bytes bytes);
Bytes from_hex(const std::string &digits);
Bytes encoding_of(const EdwardsPoint &point);
ecjet_folded to_folded(const Int &value);
ecjet_scalar to_multiplier(const Int &value);
Int value_of(const ecjet_folded &element);

struct EdwardsSetting {
    const ecjet_edwards_backend *backend;
};

std::ostream &operator<<(std::ostream &out, const EdwardsSetting &setting);

std::vector<EdwardsSetting> every_edwards_backend();
/* All but the rendering of IFMA, which has no stack of its own to measure. */
std::vector<EdwardsSetting> every_real_edwards_backend();
std::vector<EdwardsSetting> every_toy_edwards_backend();

/* Forces the back end's features and asserts that they choose it, or skips the test. */
class EdwardsTest : public testing::TestWithParam<EdwardsSetting>
{
protected:
    void SetUp() override;
    void TearDown() override;

    /* As rounds(), for scalar multiplications: fewer on slow back ends. */
    size_t multiplications(size_t usual) const;
    /* Any point of the curve, with a y that provokes carries. */
    EdwardsPoint some_point();
    EdwardsPoint affine(ecjet_edwards_point point) const;

    const ecjet_edwards_backend &backend = *GetParam().backend;
    const bool is_toy = backend.curve->field.limbs == 1;
    const EdwardsCurve &curve = is_toy ? toy_edwards() : edwards25519();
    Inputs inputs;

private:
    std::optional<ForcedFeatures> forced;
};

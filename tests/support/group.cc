#include "support/group.h"

#include <ostream>

bool operator==(const Point &a, const Point &b)
{
    return a.finite == b.finite && a.x == b.x && a.y == b.y;
}

std::string text(const Point &p)
{
    return p.finite ? "(" + text(p.x) + ", " + text(p.y) + ")" : "infinity";
}

std::ostream &operator<<(std::ostream &out, const Point &p)
{
    return out << text(p);
}

Group::Group(const Library &library, EC_GROUP *group)
    : library(library), group(own(group, library.EC_GROUP_free))
{
}

Group::Group(const Library &library, const char *name)
    : Group(library, library.EC_GROUP_new_by_curve_name(OBJ_sn2nid(name)))
{
}

Group::Group(const Library &library, const Parameters &p)
    : Group(library,
            (p.is_binary ? library.EC_GROUP_new_curve_GF2m : library.EC_GROUP_new_curve_GFp)(
                p.field.get(), p.a.get(), p.b.get(), nullptr))
{
    require(set_generator(p.generator, p.order, p.cofactor), "set a generator");
}

Parameters Group::parameters() const
{
    Parameters p;

    p.is_binary = library.EC_GROUP_get_field_type(get()) != NID_X9_62_prime_field;
    require(library.EC_GROUP_get_curve(get(), p.field.get(), p.a.get(), p.b.get(), nullptr),
            "read a curve");
    p.generator = read(library.EC_GROUP_get0_generator(get()));
    p.order = Int::from(library.EC_GROUP_get0_order(get()));
    p.cofactor = Int::from(library.EC_GROUP_get0_cofactor(get()));
    return p;
}

int Group::set_generator(const Point &generator, const Int &order, const Int &cofactor) const
{
    return library.EC_GROUP_set_generator(get(), make(generator).get(), order.get(),
                                          cofactor.get());
}

/* OpenSSL stores the coordinates before it refuses them. */
Owned<EC_POINT> Group::make(const Point &p) const
{
    Owned<EC_POINT> result = own(library.EC_POINT_new(get()), library.EC_POINT_free);

    if (p.finite) {
        library.ERR_set_mark();
        library.EC_POINT_set_affine_coordinates(get(), result.get(), p.x.get(), p.y.get(), nullptr);
        library.ERR_pop_to_mark();
        require(!library.EC_POINT_is_at_infinity(get(), result.get()), "set coordinates");
    }
    return result;
}

Owned<EC_POINT> Group::make_projective(const Point &p) const
{
    const EC_POINT *generator = library.EC_GROUP_get0_generator(get());
    Owned<EC_POINT> result = make(add(p, negate(read(generator))));

    require(library.EC_POINT_add(get(), result.get(), result.get(), generator, nullptr), "add");
    return result;
}

Point Group::read(const EC_POINT *p) const
{
    Point result(0, 0);

    if (library.EC_POINT_is_at_infinity(get(), p))
        return {};
    require(
        library.EC_POINT_get_affine_coordinates(get(), p, result.x.get(), result.y.get(), nullptr),
        "read coordinates");
    return result;
}

Bytes Group::encode(const EC_POINT *p, point_conversion_form_t form) const
{
    Bytes octets(256);

    octets.resize(
        library.EC_POINT_point2oct(get(), p, form, octets.data(), octets.size(), nullptr));
    return octets;
}

std::optional<Point> Group::lift(const Int &x) const
{
    const Owned<EC_POINT> p = make();

    library.ERR_set_mark();
    const bool found =
        library.EC_POINT_set_compressed_coordinates(get(), p.get(), x.get(), 0, nullptr);
    library.ERR_pop_to_mark();
    return found ? std::optional(read(p.get())) : std::nullopt;
}

/* Not EC_POINT_invert, which takes a binary point with y = 0 for its own negative. */
Point Group::negate(const Point &p) const
{
    Int field;

    if (!p.finite)
        return p;
    if (library.EC_GROUP_get_field_type(get()) != NID_X9_62_prime_field)
        return {p.x, p.x ^ p.y};
    require(library.EC_GROUP_get_curve(get(), field.get(), nullptr, nullptr, nullptr), "read p");
    return {p.x, -p.y % field};
}

Point Group::add(const Point &a, const Point &b) const
{
    const Owned<EC_POINT> sum = make(a);

    require(library.EC_POINT_add(get(), sum.get(), sum.get(), make(b).get(), nullptr), "add");
    return read(sum.get());
}

Point Group::mul_base(const Int &k) const
{
    const Owned<EC_POINT> product = make();

    require(library.EC_POINT_mul(get(), product.get(), k.get(), nullptr, nullptr, nullptr),
            "multiply the generator");
    return read(product.get());
}

Point Group::mul(const Int &k, const Point &p) const
{
    const Owned<EC_POINT> product = make();

    require(library.EC_POINT_mul(get(), product.get(), nullptr, make(p).get(), k.get(), nullptr),
            "multiply a point");
    return read(product.get());
}

Point Group::sum(const std::vector<Term> &terms) const
{
    Point total;

    for (const Term &term : terms)
        total = add(total, mul(term.scalar, term.point));
    return total;
}

Point Group::mul_by_adding(const Int &k, const Point &p) const
{
    const Owned<EC_POINT> total = make(), step = make(k < 0 ? negate(p) : p);

    for (int bit = BN_num_bits(k.get()); bit-- > 0;) {
        require(library.EC_POINT_add(get(), total.get(), total.get(), total.get(), nullptr), "add");
        if (BN_is_bit_set(k.get(), bit))
            require(library.EC_POINT_add(get(), total.get(), total.get(), step.get(), nullptr),
                    "add");
    }
    return read(total.get());
}

/* An EC_GROUP of either library, with points as plain values. Serves both kinds of field. */
#pragma once

#include "support/library.h"

/* Affine. The default is infinity. */
struct Point {
    Point() = default;
    Point(const Int &x, const Int &y) : finite(true), x(x), y(y) {}

    bool finite = false;
    Int x, y;
};

bool operator==(const Point &a, const Point &b);
std::string text(const Point &p);
std::ostream &operator<<(std::ostream &out, const Point &p);

struct Term {
    Int scalar;
    Point point;
};

struct Parameters {
    bool is_binary = false;
    Int field, a, b;
    Point generator;
    Int order, cofactor;

    /* Coordinates are below this. */
    Int field_limit() const { return is_binary ? power_of_two(field.bits() - 1) : field; }
};

class Group
{
public:
    /* Takes over the group. */
    Group(const Library &library, EC_GROUP *group);
    /* A built-in group, by its short name. */
    Group(const Library &library, const char *name);
    /* A hand-built group. */
    Group(const Library &library, const Parameters &parameters);

    EC_GROUP *get() const { return group.get(); }
    Parameters parameters() const;
    /* Returns OpenSSL's answer. */
    int set_generator(const Point &generator, const Int &order, const Int &cofactor) const;

    /* Takes points off the curve too. */
    Owned<EC_POINT> make(const Point &p = {}) const;
    /* As a sum, which leaves z other than 1 on a prime curve. */
    Owned<EC_POINT> make_projective(const Point &p) const;
    Point read(const EC_POINT *p) const;
    Bytes encode(const EC_POINT *p, point_conversion_form_t form) const;

    /* A point with this x, if there is one. */
    std::optional<Point> lift(const Int &x) const;
    Point negate(const Point &p) const;
    Point add(const Point &a, const Point &b) const;
    Point mul_base(const Int &k) const;
    Point mul(const Int &k, const Point &p) const;
    /* The terms' products, made one at a time. */
    Point sum(const std::vector<Term> &terms) const;
    /* By additions alone, so right for any k and outside the subgroup, where stock may not be. */
    Point mul_by_adding(const Int &k, const Point &p) const;

    const Library &library;

private:
    Owned<EC_GROUP> group;
};

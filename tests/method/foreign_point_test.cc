/* Objects of other groups must not reach a named key, on the curves where stock keeps them apart.
 */
#include "support/fixture.h"
#include "support/key.h"

namespace
{

using FrontendForeignPoints = testing::TestWithParam<const char *>;
INSTANTIATE_TEST_SUITE_P(, FrontendForeignPoints,
                         testing::Values("prime256v1", "secp224r1", "secp384r1", "secp521r1"),
                         [](const auto &info) { return info.param; });

/* The curve's field and a with b = 4, as an invalid-curve attack would choose. */
Group foreign_group(const Library &library)
{
    Parameters parameters = Group(library, FrontendForeignPoints::GetParam()).parameters();

    parameters.b = 4;
    parameters.generator = {0, 2};
    return {library, parameters};
}

void expect_incompatible_peer(const Group &group, const EC_POINT *peer)
{
    EXPECT_FALSE(Key(group, 5).derive(peer));
    EXPECT_EQ(ERR_GET_REASON(ERR_peek_error()), EC_R_INCOMPATIBLE_OBJECTS);
    ERR_clear_error();
}

TEST_P(FrontendForeignPoints, AreRefusedAsInStock)
{
    expect_like_stock([](const Library &library) {
        const Group named(library, GetParam()), foreign = foreign_group(library);
        const auto point = foreign.make({0, 2}), own = named.make(named.mul_base(3));
        const auto result = named.make(), foreign_result = foreign.make();
        const Key key(named, 5);
        const Int k = 7;

        EXPECT_FALSE(key.derive(point.get()));
        for (const int answer : {
                 library.EC_POINT_mul(named.get(), result.get(), nullptr, point.get(), k.get(),
                                      nullptr),
                 library.EC_POINT_add(named.get(), result.get(), own.get(), point.get(), nullptr),
                 library.EC_KEY_set_public_key(key.get(), point.get()),
                 library.EC_POINT_mul(foreign.get(), foreign_result.get(), nullptr, own.get(),
                                      k.get(), nullptr),
             })
            EXPECT_EQ(answer, 0);
        return "refused";
    });
}

TEST_P(FrontendForeignPoints, CannotFillAPointOrGroupOfTheNamedCurve)
{
    expect_like_stock([](const Library &library) {
        const Group named(library, GetParam()), foreign = foreign_group(library);
        const auto point = foreign.make({0, 2}), target = named.make();
        const Bytes encoding = foreign.encode(point.get(), POINT_CONVERSION_UNCOMPRESSED);

        for (const int answer : {
                 library.EC_POINT_add(foreign.get(), target.get(), point.get(), point.get(),
                                      nullptr),
                 library.EC_POINT_oct2point(foreign.get(), target.get(), encoding.data(),
                                            encoding.size(), nullptr),
                 library.EC_GROUP_copy(named.get(), foreign.get()),
                 library.EC_GROUP_copy(foreign.get(), named.get()),
             })
            EXPECT_EQ(answer, 0);
        return text(named.read(target.get())) + text(named.mul_base(3));
    });
}

TEST_P(FrontendForeignPoints, AreRefusedUnderABorrowedName)
{
    const Group named(patched(), GetParam()), foreign = foreign_group(patched());

    EC_GROUP_set_curve_name(foreign.get(), EC_GROUP_get_curve_name(named.get()));
    expect_incompatible_peer(named, foreign.make({0, 2}).get());
}

TEST_P(FrontendForeignPoints, AreRefusedAfterPassingThroughAHandBuiltCopy)
{
    const Group named(patched(), GetParam()), copy(patched(), named.parameters());
    const auto point = copy.make();

    ASSERT_EQ(EC_POINT_copy(point.get(), foreign_group(patched()).make({0, 2}).get()), 1);
    expect_incompatible_peer(named, point.get());
}

TEST_P(FrontendForeignPoints, AreRefusedByAGroupThatLostItsName)
{
    const Group unnamed(patched(), GetParam()), foreign = foreign_group(patched());

    EC_GROUP_set_curve_name(unnamed.get(), 0);
    expect_incompatible_peer(unnamed, foreign.make({0, 2}).get());
}

TEST_P(FrontendForeignPoints, AreAcceptedFromAHandBuiltCopyOfTheCurve)
{
    const Group named(patched(), GetParam()), copy(patched(), named.parameters());
    const auto point = copy.make(named.mul_base(3));
    const Key key(named, 5);

    EXPECT_EQ(text(key.derive(point.get())),
              text(named.mul_base(15).x.bytes((EC_GROUP_get_degree(named.get()) + 7) / 8)));
    EXPECT_EQ(EC_KEY_set_public_key(key.get(), point.get()), 1);

    const Group duplicate(patched(), EC_GROUP_dup(named.get()));
    EXPECT_EQ(EC_GROUP_cmp(duplicate.get(), copy.get(), nullptr), 0);
    EXPECT_EQ(EC_GROUP_cmp(copy.get(), duplicate.get(), nullptr), 0);
}

} // namespace

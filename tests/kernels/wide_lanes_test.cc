/*
 * Each kernel on eight lanes against its namesake on four, which the other tests hold to its
 * formula. Limbs are at their bounds, and both results must keep theirs.
 */
#include "kernels/edwards_lane_shapes.h"
#include "kernels/prime_fixture.h"

#include <sstream>

extern "C" {
#include "abi/symbols.h"
}

namespace
{

constexpr size_t MOST_OPERANDS = 5, MOST_VECTORS = size_t{32} * 11;

/*
 * An operand lists its parts. A part is an element within the bounds that it names, or a vector:
 * `mask`, `zero`, or an index up to 8, `from0` or `from1`. `words` is an element in the scalar
 * kernels' form, and `entry2` and `entry3` are so many of those, which four lanes take by pointer.
 * A leading * repeats the next part so many times. The operand `twice` is the number 2.
 */
struct Recipe {
    const char *kernel, *operands[MOST_OPERANDS];
};

constexpr Recipe PRIME_RECIPES[] = {
    {"from_words", {"tight", "words"}},
    {"to_words", {"words", "loose"}},
    {"mul", {"tight", "tight", "tight"}},
    {"sqr", {"tight", "tight"}},
    {"mul_sub", {"tight", "tight", "tight", "tight", "tight"}},
    {"coz_step", {"*5 tight", "tight"}},
    {"start_sums", {"*4 tight", "entry2 mask mask mask"}},
    {"add_to_sums", {"*4 tight", "entry2 mask mask zero"}},
    {"double_points", {"carried tight tight", "twice"}},
    {"add_affine", {"carried tight tight", "tight signed"}},
    {"pick", {"tight signed", "*32 tight", "from1 mask"}},
};

constexpr Recipe EDWARDS_RECIPES[] = {
    {"from_words", {"factor", "words"}},
    {"to_words", {"words", "product"}},
    {"mul", {"product", "either", "either"}},
    {"start_sums", {"*4 product", "entry3 mask"}},
    {"add_to_sums", {"*4 product", "entry3 mask"}},
    {"ladders", {"*4 product factor", "mask mask", "twice"}},
    {"double_sums", {"product product either product", "factor factor", "twice"}},
    {"make_multiple", {"*4 factor", "*4 product", "factor"}},
    {"add_multiples", {"*4 product", "*36 factor", "from0 mask"}},
};

using Kernel = void (*)(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t);

Kernel kernel_named(const std::string &name)
{
    for (const assembly_symbol *each = assembly_symbols; each->name != nullptr; each++)
        if (each->name == name)
            return reinterpret_cast<Kernel>(each->function);
    throw std::logic_error("no kernel is named " + name);
}

/* The name of a curve's kernels on four lanes, up to the operation. */
std::string prefix_of(const lane_set &set)
{
    const assembly_symbol *each = assembly_symbols;

    while (each->name != nullptr && each->function != reinterpret_cast<void (*)()>(set.mul))
        each++;
    require(each->name != nullptr, "find a kernel's name");
    return {each->name, strlen(each->name) - strlen("mul")};
}

std::vector<std::string> parts_of(const std::string &operand)
{
    std::istringstream text(operand);
    std::vector<std::string> parts;

    for (std::string word; text >> word;) {
        const size_t count = word[0] == '*' ? std::stoul(word.substr(1)) : 1;

        if (word[0] == '*')
            text >> word;
        parts.insert(parts.end(), count, word);
    }
    return parts;
}

class Comparison
{
public:
    /* Elements in the scalar kernels' form are below `word_limit`. */
    Comparison(LaneLayout::Shape shape, const Int &p, const Int &word_limit, std::string prefix)
        : layout(shape), vectors(shape.vectors), words((p.bits() + 63) / 64), p(p),
          word_limit(word_limit), prefix(std::move(prefix))
    {
    }

    void run(const Recipe &recipe)
    {
        uintptr_t given[3][MOST_OPERANDS] = {};

        SCOPED_TRACE(recipe.kernel);
        for (size_t i = 0; i < MOST_OPERANDS && recipe.operands[i] != nullptr; i++) {
            const void *memory[] = {narrow[0][i], narrow[1][i], wide[i]};
            const bool is_count = strcmp(recipe.operands[i], "twice") == 0;

            for (size_t side = 0; side < 3; side++)
                given[side][i] = is_count ? 2 : reinterpret_cast<uintptr_t>(memory[side]);
            for (size_t half = 0; half < 2 && !is_count; half++)
                fill(i, half, parts_of(recipe.operands[i]));
        }
        for (size_t side = 0; side < 3; side++) {
            const uintptr_t *a = given[side];

            kernel_named(prefix + (side == 2 ? "wide_" : "") + recipe.kernel)(a[0], a[1], a[2],
                                                                              a[3], a[4]);
        }
        /* Only these can be results. */
        for (size_t i = 0; i < 2; i++)
            for (size_t half = 0; half < 2; half++)
                compare(i, half, parts_of(recipe.operands[i]));
    }

private:
    static bool is_vector(const std::string &part)
    {
        return part == "mask" || part == "zero" || part.find("from") == 0;
    }

    uint64_t word_for(const std::string &part)
    {
        return part == "mask"    ? 0 - (inputs.word() & 1)
               : part == "from1" ? 1 + inputs.index(8)
               : part == "from0" ? inputs.index(9)
                                 : 0;
    }

    /* Fills one lane of a part, and returns its length in vectors. */
    size_t fill_lane(LaneLayout::Vector *at, size_t lane, const std::string &part)
    {
        const size_t elements = part == "words" ? 1 : part.find("entry") == 0 ? part[5] - '0' : 0;

        if (is_vector(part)) {
            at[0][lane] = word_for(part);
            return 1;
        }
        if (elements == 0) {
            layout.fill(at, lane, part, inputs);
            return vectors;
        }
        for (size_t i = 0; i < elements; i++) {
            const Limbs limbs = inputs.below(word_limit).limbs(words);

            for (size_t j = 0; j < words; j++)
                at[i * words + j][lane] = limbs[j];
        }
        return elements * words;
    }

    void fill(size_t operand, size_t half, const std::vector<std::string> &parts)
    {
        LaneLayout::Vector *own = narrow[half][operand];
        uint64_t(*whole)[8] = wide[operand];

        for (const std::string &part : parts) {
            const bool by_pointer = part.find("entry") == 0;
            size_t length = 0;

            for (size_t lane = 0; lane < 4; lane++) {
                length = fill_lane(own, lane, part);
                for (size_t i = 0; i < length; i++)
                    whole[i][4 * half + lane] = own[i][lane];
                for (size_t i = 0; i < length && by_pointer; i++)
                    entries[half][lane][i] = own[i][lane];
                if (by_pointer)
                    own[0][lane] = reinterpret_cast<uintptr_t>(entries[half][lane]);
            }
            own += by_pointer ? 1 : length;
            whole += length;
        }
    }

    Int value_at(const LaneLayout::Vector *at, size_t lane, const std::string &part) const
    {
        Limbs limbs;

        if (part != "words")
            return layout.read(at, lane, part) % p;
        for (size_t i = 0; i < words; i++)
            limbs.push_back(at[i][lane]);
        return Int::from_limbs(limbs.data(), words) % word_limit;
    }

    void compare(size_t operand, size_t half, const std::vector<std::string> &parts) const
    {
        LaneLayout::Vector found[MOST_VECTORS];

        if (is_vector(parts.back()) || parts[0] == "twice" || parts.size() > 5)
            return;
        for (size_t i = 0; i < MOST_VECTORS; i++)
            memcpy(found[i], &wide[operand][i][4 * half], sizeof found[i]);
        for (size_t i = 0; i < parts.size(); i++)
            for (size_t lane = 0; lane < 4; lane++)
                EXPECT_EQ(value_at(&found[i * vectors], lane, parts[i]),
                          value_at(&narrow[half][operand][i * vectors], lane, parts[i]))
                    << "operand " << operand << ", part " << i << ", lane " << 4 * half + lane;
    }

    const LaneLayout layout;
    const size_t vectors, words;
    const Int p, word_limit;
    const std::string prefix;
    Inputs inputs;
    uint64_t entries[2][4][2 * ECJET_MAX_LIMBS] = {};
    alignas(32) LaneLayout::Vector narrow[2][MOST_OPERANDS][MOST_VECTORS] = {};
    alignas(64) uint64_t wide[MOST_OPERANDS][MOST_VECTORS][8] = {};
};

std::vector<Setting> settings_on_ifma()
{
    std::vector<Setting> settings;

    for (const Setting &setting : settings_for(lane_sets))
        if (setting.backend->features & ECJET_CPU_IFMA)
            settings.push_back(setting);
    return settings;
}

using WideLanes = CurveTest;
RUN_OVER(WideLanes, settings_on_ifma());

TEST_P(WideLanes, MatchFourLanes)
{
    const lane_set &set = *set_of(&backend, lane_sets);
    Comparison comparison({set.limbs, set.width, set.vectors, set.bounds}, parameters.field,
                          parameters.field, prefix_of(set));

    for (size_t round = 0; round < rounds(is_tuned(&curve) ? 40 : 5) && !HasFailure(); round++)
        for (const Recipe &recipe : PRIME_RECIPES)
            comparison.run(recipe);
}

TEST(WideEdwardsLanes, MatchFourLanes)
{
    Comparison comparison(IFMA_SHAPE, power_of_two(255) - 19, power_of_two(256),
                          "ecjet_c25519_ifma_");

    if (!obstacle_to(ECJET_CPU_IFMA).empty())
        GTEST_SKIP() << obstacle_to(ECJET_CPU_IFMA);
    for (size_t round = 0; round < rounds(100) && !HasFailure(); round++)
        for (const Recipe &recipe : EDWARDS_RECIPES)
            comparison.run(recipe);
}

} // namespace

#include "support/inputs.h"

#include <algorithm>
#include <cstdlib>

namespace
{

std::string setting(const char *name)
{
    const char *value = std::getenv(name);
    return value != nullptr ? value : "";
}

} // namespace

bool at_full_depth()
{
    return setting("ECJET_TEST_DEPTH") == "full";
}

bool under_slow_tool()
{
    return setting("ECJET_TEST_SLOW") == "1";
}

size_t rounds(size_t usual)
{
    /* At full depth, the slow tools' time goes to every curve instead of to more inputs. */
    if (under_slow_tool())
        return std::max<size_t>(2, usual / 20);
    if (setting("ECJET_TEST_DEPTH") == "quick")
        return std::max<size_t>(2, usual / 4);
    return std::max<size_t>(2, usual * (at_full_depth() ? 5 : 1));
}

std::vector<Int> edges_below(const Int &m)
{
    std::vector<Int> centres = {1, m - 2, m >> 1, power_of_two(m.bits() - 1)}, edges;

    for (size_t bit = 32; bit < m.bits() + 32; bit += 32)
        centres.insert(centres.end(), {power_of_two(bit), -power_of_two(bit)});
    for (const Int &centre : centres)
        for (int offset : {-1, 0, 1})
            edges.push_back((centre + offset) % m);
    return edges;
}

Inputs::Inputs() : state(std::strtoull(setting("ECJET_TEST_SEED").c_str(), nullptr, 0)) {}

/* SplitMix64: Steele, Lea and Flood, "Fast splittable pseudorandom number generators" (2014). */
uint64_t Inputs::word()
{
    uint64_t mixed = state += 0x9e3779b97f4a7c15;

    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed ^ mixed >> 31;
}

Bytes Inputs::bytes(size_t size)
{
    Bytes result(size);

    for (uint8_t &byte : result)
        byte = static_cast<uint8_t>(word());
    return result;
}

Int Inputs::uniform(const Int &m)
{
    return Int::from_bytes(bytes(m.bits() / 8 + 9)) % m;
}

uint64_t Inputs::limb()
{
    const uint64_t ones = ~uint64_t{0};
    const uint64_t low_run = ones >> index(64), other_run = ones >> index(64);
    const uint64_t shapes[] = {
        0, 0, index(3), ones >> 32, ones >> 1, low_run, low_run ^ other_run, word()};
    const uint64_t shape = shapes[index(std::size(shapes))];

    return index(2) == 0 ? shape : ~shape;
}

Int Inputs::below(const Int &m)
{
    const Int offset = static_cast<int64_t>(index(9)) - 4;
    Limbs limbs((m.bits() + 63) / 64);

    for (uint64_t &each : limbs)
        each = limb();
    const Int pattern = Int::from_limbs(limbs.data(), limbs.size()) % power_of_two(m.bits());
    switch (index(16)) {
    case 0:
        return offset % m;
    case 1:
        return (power_of_two(index(m.bits() + 1)) + offset) % m;
    case 2:
    case 3:
        return -(pattern >> index(m.bits())) % m;
    case 4:
    case 5:
        return uniform(m);
    default:
        return pattern % m;
    }
}

Int Inputs::nonzero_below(const Int &m)
{
    const Int value = below(m);

    return value == 0 ? 1 : value;
}

#include "support/settings.h"

#include "support/convert.h"
#include "support/inputs.h"

#include <valgrind/valgrind.h>

#include <ostream>
#include <set>
#include <stdexcept>

namespace
{

struct Named {
    const char *name;
    unsigned features;
};

constexpr unsigned ALL = ~unsigned{ECJET_CPU_RENDERED_IFMA};
constexpr unsigned NO_IFMA = ALL & ~(ECJET_CPU_AVX512 | ECJET_CPU_IFMA);
constexpr Named FEATURE_SETS[] = {
    {"all", ALL},
    {"no_ifma", NO_IFMA},
    {"no_avx2", NO_IFMA & ~(ECJET_CPU_AVX2 | ECJET_CPU_VPCLMUL)},
    {"no_mulx", NO_IFMA & ~ECJET_CPU_MULX},
    {"no_vpclmul", NO_IFMA & ~ECJET_CPU_VPCLMUL},
    {"baseline", ECJET_CPU_X86_64},
    {"portable", 0},
};

/* Valgrind's CPUID hides these. It runs ADX, and builds for it take wide products in parts. */
constexpr unsigned HIDDEN_BY_VALGRIND = ECJET_CPU_MULX | ECJET_CPU_VPCLMUL | ECJET_CPU_AVX512;

std::vector<const ecjet_backend *> backends_of(const ecjet_curve *curve)
{
    std::vector<const ecjet_backend *> found;

    for (const ecjet_backend *const *list : {+ecjet_backends, +test_backends})
        for (; *list != nullptr; list++)
            if ((*list)->curve == curve)
                found.push_back(*list);
    return found;
}

Setting setting_for(const ecjet_curve *curve, const std::string &suffix, unsigned features)
{
    for (const ecjet_backend *backend : backends_of(curve))
        if (backend->name == expected_backend(*curve, features))
            return {curve->name + suffix, features, backend};
    throw std::logic_error(curve->name + (" has no " + expected_backend(*curve, features)));
}

void append_feature_sets(std::vector<Setting> &settings, const ecjet_curve *curve)
{
    unsigned relevant = ECJET_CPU_X86_64 | ECJET_CPU_AVX2;
    std::set<unsigned> seen;

    for (const ecjet_backend *backend : backends_of(curve))
        relevant |= backend->features;
    for (const auto &[name, features] : FEATURE_SETS) {
        if ((!ECJET_X86_64 && features != 0) || !seen.insert(features & relevant).second)
            continue;
        Setting setting = setting_for(curve, std::string("_") + name, features & relevant);
        const ecjet_batch_lanes *lanes = setting.backend->batch_lanes;

        /* The back end is still tested on a processor that cannot run its lanes. */
        if (lanes != nullptr && obstacle_to(lanes->features).empty())
            setting.features |= features & lanes->features;
        settings.push_back(setting);
    }
}

/* The tests' own curves share scans and inversion with the tuned ones, so each runs once. */
void append_test_backends(std::vector<Setting> &settings, bool toys)
{
    for (const ecjet_backend *const *each = test_backends; *each != nullptr; each++) {
        const ecjet_backend *backend = *each;
        if (is_toy(backend->curve) == toys)
            settings.push_back({backend->curve->name + std::string("_test_") + backend->name,
                                backend->features, backend});
    }
}

/* Curves of one family share their algorithms and the form of their kernels. */
std::string family_of(const ecjet_curve &curve)
{
    if (curve.is_binary)
        return Int::from_limbs(curve.b.limb, curve.field.limbs) == 1 ? "Koblitz" : "binary";
    const Int p = value_of(curve.field), a = decoded(value_of(curve.a, curve), curve);
    if (curve.field.limbs > 8)
        return "wide";
    return a == 0 ? "a = 0" : a == p - 3 ? "a = -3" : "isomorphic";
}

} // namespace

std::ostream &operator<<(std::ostream &out, const Setting &setting)
{
    return out << setting.name;
}

std::vector<const ecjet_curve *> tuned_curves()
{
    std::vector<const ecjet_curve *> curves;
    std::set<std::string> families;

    for (const ecjet_curve *curve = nullptr; (curve = ecjet_next_curve(curve)) != nullptr;)
        if (families.insert(family_of(*curve)).second || at_full_depth() || !under_slow_tool())
            curves.push_back(curve);
    return curves;
}

bool is_tuned(const ecjet_curve *curve)
{
    const ecjet_curve *each = ecjet_next_curve(nullptr);

    while (each != nullptr && each != curve)
        each = ecjet_next_curve(each);
    return each != nullptr;
}

bool is_rendered(const ecjet_backend &backend)
{
    return (backend.features & ECJET_CPU_RENDERED_IFMA) != 0;
}

bool is_toy(const ecjet_curve *curve)
{
    return curve->order.bits < 32;
}

std::vector<Setting> every_backend()
{
    std::vector<Setting> settings;

    for (const ecjet_curve *curve : tuned_curves())
        append_feature_sets(settings, curve);
    return settings;
}

std::vector<Setting> every_backend_and_rendering()
{
    std::vector<Setting> settings = every_backend();

    for (const ecjet_curve *curve : tuned_curves())
        for (const ecjet_backend *backend : backends_of(curve))
            if (is_rendered(*backend))
                settings.push_back(
                    setting_for(curve, "_rendered", backend->features | ECJET_CPU_AVX2));
    return settings;
}

std::vector<Setting> every_generated_backend()
{
    std::vector<Setting> settings =
        under_slow_tool() ? every_backend() : every_backend_and_rendering();

    if (!under_slow_tool())
        append_test_backends(settings, false);
    return settings;
}

std::vector<Setting> every_toy_backend()
{
    std::vector<Setting> settings;

    append_test_backends(settings, true);
    return settings;
}

std::vector<Setting> every_curve()
{
    std::vector<Setting> settings;

    for (const ecjet_curve *curve : tuned_curves())
        settings.push_back(setting_for(curve, "", ecjet_cpu_detect()));
    return settings;
}

std::string expected_backend(const ecjet_curve &curve, unsigned features)
{
    if (curve.field.bits >= 409 && curve.is_binary && (features & ECJET_CPU_VPCLMUL) &&
        (features & ECJET_CPU_AVX512))
        return "avx512";
    if (curve.is_binary)
        return features & ECJET_CPU_VPCLMUL  ? "vpclmul"
               : features & ECJET_CPU_PCLMUL ? "pclmul"
                                             : "portable";
    if (!(features & ECJET_CPU_MULX))
        return scalar_kernels_for(features);
    if (features & ECJET_CPU_RENDERED_IFMA)
        return "rendered";
    return !(features & ECJET_CPU_AVX2) ? "mulx" : features & ECJET_CPU_IFMA ? "ifma" : "avx2";
}

std::string scalar_kernels_for(unsigned features)
{
    return features & ECJET_CPU_MULX ? "mulx" : features & ECJET_CPU_X86_64 ? "mul" : "portable";
}

std::string feature_names(unsigned features)
{
    constexpr Named FEATURES[] = {{"x86-64", ECJET_CPU_X86_64},   {"mulx", ECJET_CPU_MULX},
                                  {"avx2", ECJET_CPU_AVX2},       {"pclmul", ECJET_CPU_PCLMUL},
                                  {"vpclmul", ECJET_CPU_VPCLMUL}, {"avx512", ECJET_CPU_AVX512},
                                  {"ifma", ECJET_CPU_IFMA}};
    std::string names;

    for (const auto &[name, bit] : FEATURES)
        if (features & bit)
            names.append(names.empty() ? "" : ",").append(name);
    return names;
}

std::string obstacle_to(unsigned features)
{
    unsigned runnable = ecjet_cpu_detect() | ECJET_CPU_RENDERED_IFMA;

    if (RUNNING_ON_VALGRIND && (runnable & ECJET_CPU_AVX2))
        runnable |= HIDDEN_BY_VALGRIND;
    if ((features & ~runnable) == 0)
        return "";
    return (RUNNING_ON_VALGRIND ? "Valgrind cannot run " : "the processor lacks ") +
           feature_names(features & ~runnable);
}

/* The curves and processor features that parameterised tests run over. */
#pragma once

#include "support/core.h"

#include <iosfwd>
#include <string>
#include <vector>

struct Setting {
    std::string name;
    unsigned features;            /* to force */
    const ecjet_backend *backend; /* the one that they must choose */
};

std::ostream &operator<<(std::ostream &out, const Setting &setting);

/* The back ends of the curves in tests/curves/parameters/ and of P-256 with no ladder, then null.
 */
extern "C" const ecjet_backend *const test_backends[];

/* Under a slow tool, short of full depth, only the first of each family. */
std::vector<const ecjet_curve *> tuned_curves();
bool is_tuned(const ecjet_curve *curve);
bool is_rendered(const ecjet_backend &backend);
bool is_toy(const ecjet_curve *curve);

/* Each tuned curve with each set of features that makes a difference to it. */
std::vector<Setting> every_backend();
/* The same, and the IFMA kernels of each prime curve as portable C. */
std::vector<Setting> every_backend_and_rendering();
/* All of those, and the tests' own full-size curves. Under a slow tool, just every_backend(). */
std::vector<Setting> every_generated_backend();
std::vector<Setting> every_toy_backend();
/* Each tuned curve with the features that this processor has. */
std::vector<Setting> every_curve();

/* The name of the back end that these features call for. */
std::string expected_backend(const ecjet_curve &curve, unsigned features);
std::string scalar_kernels_for(unsigned features);
std::string feature_names(unsigned features);
/* Why code with these features cannot run here. Empty if it can. */
std::string obstacle_to(unsigned features);

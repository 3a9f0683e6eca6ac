/* A back end's sum of products, in storage of its own. */
#pragma once

#include "support/core.h"

#include <cstddef>
#include <vector>

class Summation
{
public:
    explicit Summation(const ecjet_backend &backend)
        : operations(backend.summation), storage(operations.size() / sizeof(std::max_align_t) + 1)
    {
        clear();
    }

    void clear() { memset(storage.data(), 0, operations.size()); }

    void add(const ecjet_term &term, const ecjet_element *blind)
    {
        operations.add_product(storage.data(), &term, blind);
    }

    void add_vartime(const ecjet_term &term, bool subtract)
    {
        operations.add_product_vartime(storage.data(), &term, subtract);
    }

    void total(ecjet_point *r, const ecjet_element *blind) const
    {
        operations.total(r, storage.data(), blind);
    }

    /* Sets r to the sum of these terms alone. */
    void of(ecjet_point *r, const ecjet_term *terms, size_t count, const ecjet_element *blind)
    {
        clear();
        for (size_t i = 0; i < count; i++)
            add(terms[i], blind);
        total(r, blind);
    }

private:
    const ecjet_summation &operations;
    std::vector<std::max_align_t> storage;
};

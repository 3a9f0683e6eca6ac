/* The core's operations as benchmarks. Each feeds its result back, so times are latencies. */
#include "kernels.h"

#include "base/cpu.h"
#include "curves/curve.h"
#include "fields/divide.h"

#include <stdlib.h>

/* A cheap walk through scalars that look random: k = k^2 + k. */
static void advance(ecjet_scalar *k, const ecjet_modulus *n)
{
    ecjet_scalar square;

    ecjet_scalar_mul_montgomery(&square, k, k->limb, n);
    ecjet_scalar_add(k, k, &square, n);
}

static ecjet_term first_term(const ecjet_backend *backend)
{
    const ecjet_curve *curve = backend->curve;
    ecjet_term term;

    ecjet_scalar_reduce(&term.scalar, curve->generator.x.limb, curve->field.limbs, &curve->order);
    backend->multiply_base(&term.point, &term.scalar, NULL);
    return term;
}

static void run_field_product(const void *context, size_t iterations)
{
    const ecjet_backend *backend = context;
    ecjet_element x = backend->curve->generator.x;

    while (iterations-- > 0)
        if (backend->curve->is_binary)
            backend->field_mul(x.limb, x.limb, backend->curve->generator.y.limb);
        else
            backend->encode(&x, &x);
}

static void run_field_inversion(const void *context, size_t iterations)
{
    const ecjet_backend *backend = context;
    ecjet_point p = backend->curve->generator;

    while (iterations-- > 0)
        if (backend->curve->is_binary)
            backend->field_invert(p.x.limb, p.x.limb);
        else
            backend->to_affine(&p.z, NULL, &p);
}

static void run_scalar_division(const void *context, size_t iterations)
{
    const ecjet_backend *backend = context;
    const ecjet_modulus *n = &backend->curve->order;
    ecjet_scalar k = {{3}};

    while (iterations-- > 0)
        ecjet_divide(k.limb, n->r_squared, k.limb, n);
}

static void run_mul_base(const void *context, size_t iterations)
{
    const ecjet_backend *backend = context;
    ecjet_term term = first_term(backend);

    for (; iterations > 0; iterations--, advance(&term.scalar, &backend->curve->order))
        backend->multiply_base(&term.point, &term.scalar, NULL);
}

static void run_mul(const void *context, size_t iterations)
{
    const ecjet_backend *backend = context;
    ecjet_term term = first_term(backend);

    for (; iterations > 0; iterations--, advance(&term.scalar, &backend->curve->order))
        backend->multiply(&term.point, &term, NULL);
}

static void run_claims(const ecjet_backend *backend, const ecjet_term *key, const void *table,
                       size_t iterations)
{
    ecjet_claim claim = {.u1 = key->scalar, .candidate_count = 1};

    while (iterations-- > 0) {
        claim.u2 = claim.u1;
        advance(&claim.u1, &backend->curve->order);
        if (table != NULL)
            backend->check_with_table_vartime(&claim, table);
        else
            backend->check_vartime(&claim, &key->point);
    }
}

static void run_check(const void *context, size_t iterations)
{
    ecjet_term key = first_term(context);

    run_claims(context, &key, NULL, iterations);
}

static void run_with_table(const ecjet_backend *backend, size_t builds, size_t checks)
{
    ecjet_term key = first_term(backend);
    void *table = aligned_alloc(64, (backend->key_table_size + 63) / 64 * 64);

    if (table == NULL)
        abort();
    while (builds-- > 0)
        backend->build_key_table_vartime(table, &key.point);
    run_claims(backend, &key, table, checks);
    free(table);
}

static void run_table_build(const void *context, size_t iterations)
{
    run_with_table(context, iterations, 0);
}

static void run_table_check(const void *context, size_t iterations)
{
    run_with_table(context, 1, iterations);
}

void bench_each_kernel(void (*visit)(const bench_kernel *, void *user), void *user)
{
    static const struct {
        const char *name;
        void (*run)(const void *context, size_t iterations);
    } kernels[] = {
        {"field-product", run_field_product},
        {"field-inversion", run_field_inversion},
        {"scalar-division", run_scalar_division},
        {"mul-base", run_mul_base},
        {"mul", run_mul},
        {"check", run_check},
        {"table-build", run_table_build},
        {"table-check", run_table_check},
    };
    const unsigned available = ecjet_cpu_detect();

    for (const ecjet_backend *const *each = ecjet_backends; *each != NULL; each++) {
        const ecjet_backend *backend = *each;

        if ((backend->features & ~available) != 0)
            continue;
        ecjet_cpu_use(backend->features != 0 ? available : 0);
        for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++)
            visit(&(bench_kernel){backend->curve->name, backend->name, kernels[i].name,
                                  kernels[i].run, backend},
                  user);
    }
    ecjet_cpu_use(available);
}

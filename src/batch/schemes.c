#include "batch/schemes.h"

#include "fields/invert_all.h"
#include "kernels/montgomery.h"
#include "schemes/ecdh.h"

/* Covers the frames of the scalar arithmetic, and a group of four operands. */
enum { CHUNK_STACK = 1024 + 4 * sizeof(ecjet_term) };

/* How many of the items go through the lanes. */
static size_t in_lanes(const ecjet_backend *backend, size_t count)
{
    return backend->four != NULL ? count / 4 * 4 : 0;
}

static const ecjet_element *blind_of(const ecjet_element *blinds, size_t index)
{
    return blinds != NULL ? &blinds[index] : NULL;
}

ECJET_INLINE void prime_affine_xs(const ecjet_backend *backend, ecjet_element *xs,
                                  const ecjet_point *points, size_t count)
{
    const ecjet_modulus *p = &backend->curve->field;

    for (size_t i = 0; i < count; i++)
        backend->x_denominator(&xs[i], &points[i]);
    ecjet_invert_all(xs, count, p);
    for (size_t i = 0; i < count; i++)
        ecjet_montgomery_kernels_for(p->limbs)->mul(xs[i].limb, xs[i].limb, points[i].x.limb, p);
}

/* Gives the plain affine x of each product, or zero at infinity. */
ECJET_INLINE void affine_xs(const ecjet_backend *backend, ecjet_element *xs,
                            const ecjet_point *products, size_t count)
{
    if (backend->undivided != NULL)
        backend->undivided->affine_xs(xs, products, count);
    else
        prime_affine_xs(backend, xs, products, count);
}

typedef struct {
    uint8_t random[ECJET_CHUNK * (ECJET_MAX_NONCE_SEED + sizeof(ecjet_element))];
    ecjet_scalar nonces[ECJET_CHUNK];
    ecjet_element blinds[ECJET_CHUNK], xs[ECJET_CHUNK], inverses[ECJET_CHUNK];
    ecjet_point commitments[ECJET_CHUNK];
} signing_secrets;

static ECJET_NOINLINE void sign_together(const ecjet_signer *signer, ecjet_signing *items,
                                         size_t count)
{
    const ecjet_backend *backend = signer->backend;
    __typeof__(backend->multiply_base) multiply_base =
        backend->undivided != NULL ? backend->undivided->multiply_base : backend->multiply_base;
    const size_t each = ecjet_hedge_size(signer);
    signing_secrets s;
    const ecjet_element *blinds = signer->source.blinds ? s.blinds : NULL;
    const bool drawn = signer->source.draw(signer->source.context, s.random, count * each);
    size_t i = 0;

    for (i = 0; i < count; i++)
        items[i].is_signed = false;
    if (!drawn)
        return;
    for (i = 0; i < count; i++)
        ecjet_hedge(&s.nonces[i], &s.blinds[i], signer, items[i].key, &items[i].digest,
                    s.random + i * each);
    for (i = 0; i < in_lanes(backend, count); i += 4)
        backend->four->multiply_base(&s.commitments[i], &s.nonces[i], blind_of(blinds, i));
    for (; i < count; i++)
        multiply_base(&s.commitments[i], &s.nonces[i], blind_of(blinds, i));
    affine_xs(backend, s.xs, s.commitments, count);
    memcpy(s.inverses, s.nonces, count * sizeof *s.inverses);
    ecjet_invert_all(s.inverses, count, &backend->curve->order);
    for (i = 0; i < count; i++)
        items[i].is_signed = ecjet_ecdsa_complete(&items[i].signature, backend->curve, items[i].key,
                                                  &items[i].digest, &s.xs[i], s.inverses[i].limb);
}

void ecjet_sign_chunk(const ecjet_signer *signer, ecjet_signing *items, size_t count)
{
    if (count == 1) {
        items->is_signed = ecjet_sign_hedged(&items->signature, signer, items->key, &items->digest);
        return;
    }
    sign_together(signer, items, count);
    ecjet_wipe_stack(sizeof(signing_secrets) + CHUNK_STACK);
}

/* Items that wait until they fill the lanes. Either all have a table, or none has. */
typedef struct {
    size_t count;
    ecjet_verification *items[4];
    ecjet_claim claims[4];
} waiting_claims;

static void judge_waiting_vartime(const ecjet_backend *backend, waiting_claims *waiting)
{
    ecjet_verification **items = waiting->items;
    const ecjet_claim *claims = waiting->claims;
    ecjet_verdict verdicts[4];

    if (in_lanes(backend, waiting->count) == 0)
        for (size_t i = 0; i < waiting->count; i++)
            verdicts[i] = ecjet_judge_vartime(backend, &claims[i], items[i]->key, items[i]->table);
    else if (items[0]->table != NULL)
        backend->four->check_with_table_vartime(
            verdicts, claims,
            (const void *[4]){items[0]->table, items[1]->table, items[2]->table, items[3]->table});
    else
        backend->four->check_vartime(
            verdicts, claims,
            (ecjet_point[4]){*items[0]->key, *items[1]->key, *items[2]->key, *items[3]->key});
    for (size_t i = 0; i < waiting->count; i++)
        items[i]->verdict = verdicts[i];
    waiting->count = 0;
}

static ECJET_NOINLINE void verify_together_vartime(const ecjet_backend *backend,
                                                   ecjet_verification *items, size_t count)
{
    ecjet_element inverses[ECJET_CHUNK];
    waiting_claims plain, with_tables;

    plain.count = with_tables.count = 0;
    for (size_t i = 0; i < count; i++)
        memcpy(&inverses[i], &items[i].signature.s, sizeof *inverses);
    ecjet_invert_all(inverses, count, &backend->curve->order);
    for (ecjet_verification *item = items; item < items + count; item++) {
        waiting_claims *waiting = item->table != NULL ? &with_tables : &plain;

        ecjet_ecdsa_claim_vartime(&waiting->claims[waiting->count], backend->curve, &item->digest,
                                  &item->signature.r, inverses[item - items].limb);
        waiting->items[waiting->count++] = item;
        if (waiting->count == 4)
            judge_waiting_vartime(backend, waiting);
    }
    judge_waiting_vartime(backend, &plain);
    judge_waiting_vartime(backend, &with_tables);
}

void ecjet_verify_chunk_vartime(const ecjet_backend *backend, ecjet_verification *items,
                                size_t count)
{
    if (count == 1)
        items->verdict = ecjet_ecdsa_verify_vartime(backend, items->key, items->table,
                                                    &items->digest, &items->signature);
    else
        verify_together_vartime(backend, items, count);
}

static ECJET_NOINLINE void exchange_together(const ecjet_backend *backend,
                                             const ecjet_exchange *items, size_t count,
                                             const ecjet_element *blinds)
{
    __typeof__(backend->multiply) multiply =
        backend->undivided != NULL ? backend->undivided->multiply : backend->multiply;
    ecjet_point products[ECJET_CHUNK];
    ecjet_element xs[ECJET_CHUNK];
    size_t i = 0;

    for (; i < in_lanes(backend, count); i += 4) {
        const ecjet_term terms[4] = {items[i].term, items[i + 1].term, items[i + 2].term,
                                     items[i + 3].term};

        backend->four->multiply(&products[i], terms, blind_of(blinds, i));
    }
    for (; i < count; i++)
        multiply(&products[i], &items[i].term, blind_of(blinds, i));
    affine_xs(backend, xs, products, count);
    for (i = 0; i < count; i++)
        ecjet_limbs_to_bytes(items[i].secret, ecjet_field_size(backend->curve), xs[i].limb);
}

void ecjet_exchange_chunk(const ecjet_backend *backend, const ecjet_exchange *items, size_t count,
                          const ecjet_element *blinds)
{
    if (count == 1) {
        ecjet_ecdh(items->secret, backend, &items->term, blinds);
        return;
    }
    exchange_together(backend, items, count, blinds);
    ecjet_wipe_stack(ECJET_CHUNK * (sizeof(ecjet_point) + sizeof(ecjet_element)) + CHUNK_STACK);
}

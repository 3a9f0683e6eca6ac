#include "schemes/ecdsa.h"

#include "base/modular.h"
#include "fields/divide.h"

/* Covers the frames of the two functions below and of the scalar arithmetic under them. */
enum { SIGNING_STACK = ECJET_DIVIDE_TWO_STACK + 1280 };

static void digest_plus_r_key(ecjet_signature *signature, const ecjet_scalar *key,
                              const ecjet_scalar *digest, const ecjet_modulus *n)
{
    ecjet_scalar_mul(&signature->s, &signature->r, key, n);
    ecjet_scalar_add(&signature->s, &signature->s, digest, n);
}

static ECJET_NOINLINE void sign_with_nonce(ecjet_signature *signature, const ecjet_backend *backend,
                                           const ecjet_scalar *key, const ecjet_scalar *digest,
                                           const ecjet_scalar *nonce, const ecjet_element *blind)
{
    const ecjet_curve *curve = backend->curve;
    ecjet_point commitment;
    ecjet_element x;
    ecjet_scalar inverse; /* of the nonce, in Montgomery form */

    backend->mul_base(&commitment, nonce, blind);
    if (backend->x_denominator != NULL) {
        backend->x_denominator(&x, &commitment);
        ecjet_divide_two((const ecjet_division[2]){
            {x.limb, commitment.x.limb, x.limb, &curve->field},
            {inverse.limb, curve->order.r, nonce->limb, &curve->order},
        });
    } else {
        backend->to_affine(&x, NULL, &commitment);
        ecjet_divide(inverse.limb, curve->order.r, nonce->limb, &curve->order);
    }
    ecjet_scalar_reduce(&signature->r, x.limb, curve->field.limbs, &curve->order);
    digest_plus_r_key(signature, key, digest, &curve->order);
    ecjet_scalar_mul_montgomery(&signature->s, &signature->s, &inverse, &curve->order);
}

static bool publish(ecjet_signature *signature, const ecjet_modulus *n)
{
    ecjet_declassify(signature, sizeof *signature, "the signature");
    return !ecjet_limbs_is_zero(signature->r.limb, n->limbs) &&
           !ecjet_limbs_is_zero(signature->s.limb, n->limbs);
}

bool ecjet_ecdsa_sign(ecjet_signature *signature, const ecjet_backend *backend,
                      const ecjet_scalar *key, const ecjet_scalar *digest,
                      const ecjet_scalar *nonce, const ecjet_element *blind)
{
    sign_with_nonce(signature, backend, key, digest, nonce, blind);
    ecjet_wipe_stack(SIGNING_STACK);
    return publish(signature, &backend->curve->order);
}

bool ecjet_ecdsa_sign_prepared(ecjet_signature *signature, const ecjet_curve *curve,
                               const ecjet_scalar *key, const ecjet_scalar *digest,
                               const ecjet_scalar *nonce_inverse)
{
    digest_plus_r_key(signature, key, digest, &curve->order);
    ecjet_scalar_mul(&signature->s, &signature->s, nonce_inverse, &curve->order);
    ecjet_wipe_stack(SIGNING_STACK);
    return publish(signature, &curve->order);
}

/* Every field element that is r modulo n. A cofactor of at most 4 allows at most five. */
static void list_candidates(ecjet_claim *claim, const ecjet_curve *curve, const ecjet_scalar *r)
{
    ecjet_element x = {{0}};

    memcpy(x.limb, r->limb, curve->order.limbs * sizeof *x.limb);
    claim->candidate_count = 0;
    while (claim->candidate_count < ECJET_MAX_CANDIDATES && ecjet_is_in_field(curve, &x)) {
        claim->candidates[claim->candidate_count++] = x;
        if (ecjet_limbs_add(x.limb, x.limb, curve->order.value, curve->field.limbs) != 0)
            break;
    }
}

static ecjet_verdict judge_vartime(const ecjet_backend *backend, const ecjet_point *q,
                                   ecjet_key_slot *slot, ecjet_claim *claim, const ecjet_scalar *x)
{
    const void *table = slot != NULL ? ecjet_key_cache_use(slot, backend, q) : NULL;

    list_candidates(claim, backend->curve, x);
    if (table != NULL)
        return backend->check_with_table_vartime(claim, table);
    return backend->check_vartime(claim, q);
}

ecjet_verdict ecjet_ecdsa_verify_vartime(const ecjet_backend *backend, const ecjet_point *q,
                                         ecjet_key_slot *slot, const ecjet_scalar *digest,
                                         const ecjet_signature *signature)
{
    const ecjet_modulus *n = &backend->curve->order;
    ecjet_scalar s_inverse; /* in Montgomery form */
    ecjet_claim claim;

    ecjet_divide_vartime(s_inverse.limb, n->r, signature->s.limb, n);
    ecjet_scalar_mul_montgomery(&claim.u1, digest, &s_inverse, n);
    ecjet_scalar_mul_montgomery(&claim.u2, &signature->r, &s_inverse, n);
    return judge_vartime(backend, q, slot, &claim, &signature->r);
}

ecjet_verdict ecjet_sm2_verify_vartime(const ecjet_backend *backend, const ecjet_point *q,
                                       ecjet_key_slot *slot, const ecjet_scalar *digest,
                                       const ecjet_signature *signature)
{
    const ecjet_modulus *n = &backend->curve->order;
    ecjet_claim claim = {.u1 = signature->s};
    ecjet_scalar x;

    ecjet_scalar_add(&claim.u2, &signature->r, &signature->s, n);
    ecjet_modular_sub(x.limb, signature->r.limb, digest->limb, n->value, n->limbs);
    return judge_vartime(backend, q, slot, &claim, &x);
}

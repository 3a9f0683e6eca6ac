/* The steps that a sequence is drawn from. Those past the origins need a key in the pool. */
#ifndef ECJET_DIFFERENTIAL_STEPS_H
#define ECJET_DIFFERENTIAL_STEPS_H

#include "reference.h"

/* Origins, each of which tries to add a key to the pool. */
void step_generate(void);
void step_import(void);
void step_decode(void);
void step_certificate(void);
void step_store(void);
void step_wrap_legacy(void);

void step_free(void);
void step_duplicate(void);
void step_set_point(void);
void step_set_option(void);
void step_copy_parameters(void);
void step_set_default_query(void);

void step_compare(void);
void step_check(void);
void step_get_parameters(void);
void step_export(void);
void step_encode(void);

void step_sign(void);
void step_verify(void);
void step_verify_often(void);
void step_derive(void);
void step_encapsulate(void);

void step_unwrap_legacy(void);
void step_change_legacy(void);

/* The same for X25519 and Ed25519. The first two are origins. */
void step_generate_raw(void);
void step_import_raw(void);
void step_get_raw_halves(void);
void step_use_eddsa(void);
void step_use_fetched_eddsa(void);
void step_verify_eddsa_often(void);

/* Contexts that outlive other steps. */
void step_keep_context(void);
void step_use_kept_context(void);

/* Call it when a wrapped EC_KEY changes: see is_copied_unlike_stock. */
void drop_contexts_on_copies(void);

/* What other steps share. Each of the last three takes a context that is ready for it. */
EVP_PKEY *reference_key(const pair *p);
void import_and_hold(const char *type, OSSL_PARAM *list, const curve *c);
void sign_and_show(EVP_PKEY_CTX *signer, const curve *c);
void verify_and_show(EVP_PKEY_CTX *verifier, const curve *c);
void derive_and_show(EVP_PKEY_CTX *deriver, const curve *c);

#endif

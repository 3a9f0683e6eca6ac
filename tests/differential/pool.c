#include "pool.h"

#include "choice.h"
#include "steps.h"
#include "transcript.h"

static held_key pool[5];
static size_t count;

size_t keys_held(void)
{
    return count;
}

static held_key *any_place(void)
{
    const size_t index = below(count);

    note("key %zu", index);
    return &pool[index];
}

held_key any_key(void)
{
    return *any_place();
}

void step_free(void)
{
    held_key *place = any_place();

    EVP_PKEY_free(place->key);
    *place = pool[--count];
}

void hold(EVP_PKEY *key, const curve *c)
{
    if (key == NULL)
        return;
    if (count == COUNT_OF(pool))
        step_free();
    note("held as key %zu", count);
    pool[count++] = (held_key){key, c};
}

EVP_PKEY_CTX *context_for(EVP_PKEY *key)
{
    return MAKE(EVP_PKEY_CTX_new_from_pkey, NULL, key, any_query());
}

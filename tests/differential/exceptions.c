#include "exceptions.h"

bool for_the_patch;

bool avoids_unnamed_variants(const curve *c)
{
    const int nid = EC_GROUP_get_curve_name(c->group);

    return for_the_patch && (nid == NID_secp224r1 || nid == NID_X9_62_prime256v1 ||
                             nid == NID_secp384r1 || nid == NID_secp521r1);
}

bool avoids_fetched_ecdsa(const EVP_PKEY *key)
{
    return !for_the_patch && !EVP_PKEY_is_a(key, "EC");
}

bool is_copied_unlike_stock(const EVP_PKEY *key)
{
    return !for_the_patch && OPENSSL_version_major() >= 4 && key != NULL &&
           EVP_PKEY_get0_provider(key) == NULL;
}

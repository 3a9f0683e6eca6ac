/* A provider that stands for hardware: it manages EC keys, and marks its signatures. */
#ifndef ECJET_PEERS_MOCK_TOKEN_H
#define ECJET_PEERS_MOCK_TOKEN_H

#include <openssl/provider.h>

#define TOKEN_SIGNATURE "signed by the token"

/* Its algorithms have the properties provider=NAME and mock.token=yes. */
OSSL_PROVIDER *load_mock_token(const char *name);

#endif

/*
 * A file that lists ecjet among its providers also sets the providers and properties, as
 * ecjet-config first did. So it can hide what the base that it includes has said of them since.
 */
#ifndef ECJET_TOOLS_OVERRIDES_H
#define ECJET_TOOLS_OVERRIDES_H

#include <openssl/conf.h>

/* Returns the name of a base's setting that the file from this path overrides, or null. */
const char *find_override(const char *path, const CONF *file);

#endif

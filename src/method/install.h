/* Each of these replaces some hooks in a copy of a generic method. */
#ifndef ECJET_METHOD_INSTALL_H
#define ECJET_METHOD_INSTALL_H

#include "method/internals.h"

void ecjet_install_mul_hooks(EC_METHOD *method);
void ecjet_install_binary_hooks(EC_METHOD *method);
void ecjet_install_ecdsa_hooks(EC_METHOD *method);
void ecjet_install_key_hooks(EC_METHOD *method);

#endif

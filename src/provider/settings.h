/* The settings that come from outside the program, and the report of them. */
#ifndef ECJET_PROVIDER_SETTINGS_H
#define ECJET_PROVIDER_SETTINGS_H

#include <stddef.h>

/* Reads the host's processor mask and the environment. Later calls do nothing. */
void ecjet_apply_host_settings(void);

/* Writes a line that names the back ends in use. */
void ecjet_describe_backends(char *text, size_t capacity);

#endif

/* The settings that come from outside the program. */
#ifndef ECJET_METHOD_SETTINGS_H
#define ECJET_METHOD_SETTINGS_H

/* Reads OpenSSL's processor mask and the environment. Later calls do nothing. */
void ecjet_apply_settings(void);

#endif

/* The kernel's random bytes. */
#ifndef ECJET_SERVICES_ENTROPY_H
#define ECJET_SERVICES_ENTROPY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Nothing is kept between calls, so a fork or a restored snapshot cannot repeat bytes from here. */
bool ecjet_draw_from_system(uint8_t *bytes, size_t size);

#endif

#define VECTOR_LANES 4
#include "instructions.inc"

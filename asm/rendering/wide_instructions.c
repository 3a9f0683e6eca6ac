#define VECTOR_LANES 8
#include "instructions.inc"

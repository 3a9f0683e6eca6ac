/*
 * The AVX-512 instructions of the lane kernels, in portable C, for asm/render_portable.pl. Operands
 * are in AT&T order and may overlap. No branch or address depends on a vector's content.
 */
#ifndef ECJET_RENDERING_INSTRUCTIONS_H
#define ECJET_RENDERING_INSTRUCTIONS_H

#include <stdint.h>

enum { VECTOR_LANES = 4 };

typedef struct __attribute__((may_alias)) {
    uint64_t lane[VECTOR_LANES];
} vector;

#define RENDERED_ARGUMENTS uintptr_t rdi, uintptr_t rsi, uintptr_t rdx, uintptr_t rcx, uintptr_t r8

/* The other registers, a spare vector, and a stack of `frame` bytes. */
#define RENDERED_STATE(frame)                                                                      \
    vector v[33];                                                                                  \
    uint64_t stack[(frame) / 8];                                                                   \
    uintptr_t rsp = (uintptr_t)stack + (frame), counted, rax, rbx, rbp, r9, r10, r11, r12, r13,    \
              k1, k2, k3, k4, k5, k6, k7

typedef void rendered_unary(const vector *a, vector *r);
typedef void rendered_binary(const vector *b, const vector *a, vector *r);
typedef void rendered_unary_by(unsigned immediate, const vector *a, vector *r);
typedef void rendered_binary_by(unsigned immediate, const vector *b, const vector *a, vector *r);

void rendered_clear(vector *r);
void rendered_vpblendmq(const vector *b, const vector *a, vector *r, uintptr_t mask);
rendered_unary rendered_vmovdqu64, rendered_vpbroadcastq, rendered_vbroadcasti32x4;
rendered_binary rendered_vpaddq, rendered_vpsubq, rendered_vpandq, rendered_vporq, rendered_vpxorq,
    rendered_vpsllvq, rendered_vpmadd52luq, rendered_vpmadd52huq, rendered_vpunpcklqdq,
    rendered_vpunpckhqdq;
rendered_unary_by rendered_vpsllq, rendered_vpsrlq, rendered_vpsraq, rendered_vpermq,
    rendered_vpermilpd, rendered_vextracti32x4;
rendered_binary_by rendered_vpternlogq, rendered_vshufi64x2, rendered_vinserti32x4;

#endif

/*
 * The AVX-512 instructions of the lane kernels, in portable C, for asm/render_portable.pl. Operands
 * are in AT&T order and may overlap. No branch or address depends on a vector's content.
 */
#ifndef ECJET_RENDERING_INSTRUCTIONS_H
#define ECJET_RENDERING_INSTRUCTIONS_H

#include <stdint.h>

/* The includer defines VECTOR_LANES. With eight, only look-ups and broadcasts may cross lanes. */
#if VECTOR_LANES == 4
#define RENDERED(name) rendered_##name
#else
#define RENDERED(name) rendered_wide_##name
#endif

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

void RENDERED(clear)(vector *r);
void RENDERED(vpblendmq)(const vector *b, const vector *a, vector *r, uintptr_t mask);
rendered_unary RENDERED(vmovdqu64), RENDERED(vpbroadcastq), RENDERED(vbroadcasti32x4);
rendered_binary RENDERED(vpaddq), RENDERED(vpsubq), RENDERED(vpandq), RENDERED(vporq),
    RENDERED(vpxorq), RENDERED(vpsllvq), RENDERED(vpmadd52luq), RENDERED(vpmadd52huq),
    RENDERED(vpunpcklqdq), RENDERED(vpunpckhqdq), RENDERED(vpermt2q);
rendered_unary_by RENDERED(vpsllq), RENDERED(vpsrlq), RENDERED(vpsraq), RENDERED(vpermq),
    RENDERED(vpermilpd), RENDERED(vextracti32x4);
rendered_binary_by RENDERED(vpternlogq), RENDERED(vshufi64x2), RENDERED(vinserti32x4);

#endif

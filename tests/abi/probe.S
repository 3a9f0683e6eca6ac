/* Calls a function under watch, and holds functions that each break one rule of the ABI. */

#define CALLEE_SAVED rbx, rbp, r12, r13, r14, r15
/* Offsets in struct Probe of abi_test.cc. */
#define FUNCTION 0
#define ARGUMENTS 8
#define PADDING 56
#define HAS_AVX 64
#define REGISTERS 72
#define CALL_RSP 120
#define RETURN_RSP 128
#define FLAGS 136
#define STACK_CANARY 144
#define UPPER_HALVES 152
#define TRAP_FLAG 0x100

.macro begin name
    .globl \name
    .type \name, @function
\name:
    .cfi_startproc
    endbr64
.endm

.macro end
    ret
    .cfi_endproc
.endm

.local probe, saved_rsp
.comm probe, 8, 8
.comm saved_rsp, 8, 8
.text

/* void probe_call(Probe *): single-steps the function. Trusts no register after it. */
begin probe_call
    .irp register, CALLEE_SAVED
    push %\register
    .endr
    .cfi_undefined %rip
    mov %rdi, probe(%rip)
    mov %rsp, saved_rsp(%rip)
    mov %rdi, %rax
    and $-64, %rsp
    sub PADDING(%rax), %rsp
    pushq STACK_CANARY(%rax)
    pushq STACK_CANARY(%rax)
    mov %rsp, CALL_RSP(%rax)
    .set offset, REGISTERS
    .irp register, CALLEE_SAVED
    mov offset(%rax), %\register
    .set offset, offset + 8
    .endr
    .set offset, ARGUMENTS
    .irp register, rdi, rsi, rdx, rcx, r8, r9
    mov offset(%rax), %\register
    .set offset, offset + 8
    .endr
    cmpq $0, HAS_AVX(%rax)
    jz 1f
    vzeroupper
1:  pushfq
    orq $TRAP_FLAG, (%rsp)
    popfq
    call *FUNCTION(%rax)
    .globl probe_return
probe_return:
    pushfq
    andq $~TRAP_FLAG, (%rsp)
    mov (%rsp), %rcx
    popfq
    cld
    mov probe(%rip), %rax
    mov %rcx, FLAGS(%rax)
    mov %rsp, RETURN_RSP(%rax)
    mov (%rsp), %rcx
    mov %rcx, STACK_CANARY(%rax)
    .set offset, REGISTERS
    .irp register, CALLEE_SAVED
    mov %\register, offset(%rax)
    .set offset, offset + 8
    .endr
    cmpq $0, HAS_AVX(%rax)
    jz 2f
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    vextractf128 $1, %ymm\number, UPPER_HALVES + 16 * \number(%rax)
    .endr
    vzeroupper
2:  mov saved_rsp(%rip), %rsp
    .irp register, r15, r14, r13, r12, rbp, rbx
    pop %\register
    .endr
end

begin faulty_clobber
    not %r13
end

begin faulty_unwinding
    mov %rbx, %rax
    not %rbx
    mov %rax, %rbx
end

begin faulty_alignment
    sub $64, %rsp
    .cfi_adjust_cfa_offset 64
    add $64, %rsp
    .cfi_adjust_cfa_offset -64
end

begin faulty_overrun
    notq 8(%rsp)
end

begin faulty_call
    call faulty_entry
end

begin faulty_upper_half
    vcmptrueps %ymm9, %ymm9, %ymm9
end

.globl faulty_entry
faulty_entry:
    .cfi_startproc
end

.section .note.GNU-stack, "", @progbits

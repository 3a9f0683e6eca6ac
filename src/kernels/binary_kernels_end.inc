/* Closes what kernels/binary_kernels.inc opened. */
#if defined(__clang__) && !defined(BACKEND_IS_portable)
#pragma clang attribute pop
#endif

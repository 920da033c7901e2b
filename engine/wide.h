#pragma once

// Compiles a function twice, and picks the AVX2 form at start-up where the
// processor has it. For the few kernels that are plain loops over floats.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define PITH_WIDE __attribute__((target_clones("avx2", "default"), flatten))
#else
#define PITH_WIDE
#endif

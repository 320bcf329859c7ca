/* Compiler hints for the core. None of them may change a result. */

#ifndef WIDEST /* bytes; the tests lower it to reach the code that other processors run */
#define WIDEST 64
#endif

#if defined(__x86_64__) && defined(__GLIBC__) && WIDEST > 16 \
    && (__GNUC__ >= 6 || __clang_major__ >= 14)
#define cloned __attribute__((target_clones("avx512f", "avx2", "default"))) void
#define vector_bytes() \
    (WIDEST == 64 && __builtin_cpu_supports("avx512f") ? 64 : __builtin_cpu_supports("avx2") ? 32 : 16)
#define LANES 4
#else
#define cloned void
#define vector_bytes() 16 /* SSE2 or NEON */
#define LANES 2
#endif

#if defined(__GNUC__) && WIDEST >= 16 /* GCC and Clang */
#define VECTOR(bytes) __attribute__((vector_size(bytes), aligned(4), may_alias))
#define BITS(v) __typeof__((v) < (v))
#define magnitudes(v) ((lanes)((BITS(v))(v) & INT64_MAX))
#define count_below(count, s, limit) \
    (count += (__typeof__(s))((s < limit) & (BITS(s))((__typeof__(s)){0} + 1)))
#define prefetch __builtin_prefetch
#undef CYTHON_INLINE /* a clone must contain its helpers, not call their plain versions */
#define CYTHON_INLINE inline __attribute__((always_inline))
#else /* with any other compiler, a vector is a single number */
#undef LANES
#define LANES 1
#define VECTOR(bytes)
#define magnitudes fabs
#define count_below(count, s, limit) (count += s < limit)
#define prefetch(address)
#endif

#define set_product(s, x, w) (s = x * w)
#define add_product(s, x, w) (s += x * w)

typedef double lanes VECTOR(8 * LANES);
typedef double doubles16 VECTOR(16), doubles32 VECTOR(32), doubles64 VECTOR(64);
typedef float floats16 VECTOR(16), floats32 VECTOR(32), floats64 VECTOR(64);

#ifdef _MSC_VER /* before Visual Studio 2022, /fp:precise could still fuse */
#pragma fp_contract(off)
#endif

/* The tests aimed at each of these bounds must fail on a build that sets it to 0. */
#ifndef ROUNDING_BOUND
#define ROUNDING_BOUND 2
#endif
#ifndef NEAR_BOUND
#define NEAR_BOUND 4
#endif
#ifndef SCREEN_BOUND
#define SCREEN_BOUND 1
#endif

/* Hints to the compiler, for the few functions that run once for each sprite or pixel. */
#ifndef FK_DRAW_INLINING_H
#define FK_DRAW_INLINING_H

/* Inlining is forced so that the optimiser can cut each copy of a loop down to its own case. In a
 * build for debugging, the copies would only cost the compiler much time and memory. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(FK_SANITIZED)
#define FK_INLINE static inline __attribute__((always_inline))
#define FK_OUT_OF_LINE static __attribute__((noinline))
#define FK_UNROLL _Pragma("GCC unroll 8")
#define FK_PREFETCH(address) __builtin_prefetch(address)
#elif defined(_MSC_VER)
#define FK_INLINE static __forceinline
#define FK_OUT_OF_LINE static __declspec(noinline)
#define FK_UNROLL
#define FK_PREFETCH(address) (void)(address)
#else
#define FK_INLINE static inline
#define FK_OUT_OF_LINE static
#define FK_UNROLL
#define FK_PREFETCH(address) (void)(address)
#endif

#endif

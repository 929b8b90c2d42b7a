// The vector types and operations of one target: the only code that names an instruction set.

#if SL_VECTOR_BYTES
typedef double sl_f64v __attribute__((vector_size(SL_VECTOR_BYTES)));
typedef float sl_f32v __attribute__((vector_size(SL_VECTOR_BYTES)));
typedef int32_t sl_i32v __attribute__((vector_size(SL_VECTOR_BYTES)));
typedef __typeof__((sl_f64v){0} < (sl_f64v){0}) sl_m64v;
#define SL_BLEND(type, mask_type, mask, a, b)                                                      \
  (type)(((mask) & (mask_type)(a)) | (~(mask) & (mask_type)(b)))
#else
typedef double sl_f64v;
typedef float sl_f32v;
typedef int32_t sl_i32v;
typedef int sl_m64v;
#define SL_BLEND(type, mask_type, mask, a, b) ((mask) ? (a) : (b))
#endif

// Picks this target's spelling of an operation: AVX2, SSE2, NEON, WebAssembly or one lane.
#if SL_VECTOR_BYTES == 32
#define SL_SPELL(avx2, sse2, neon, wasm, one) (avx2)
#elif SL_VECTOR_BYTES && defined(__SSE2__)
#define SL_SPELL(avx2, sse2, neon, wasm, one) (sse2)
#elif SL_VECTOR_BYTES && defined(__aarch64__)
#define SL_SPELL(avx2, sse2, neon, wasm, one) (neon)
#elif SL_VECTOR_BYTES
#define SL_SPELL(avx2, sse2, neon, wasm, one) (wasm)
#else
#define SL_SPELL(avx2, sse2, neon, wasm, one) (one)
#endif

#define SL_BY_VECTORS(vectors, one) SL_SPELL(vectors, vectors, vectors, vectors, one)

SL_INLINE unsigned sl_f64_bits(sl_m64v m) {
  return (unsigned)SL_SPELL(_mm256_movemask_pd((__m256d)m), _mm_movemask_pd((__m128d)m),
                            vaddvq_u64((uint64x2_t)m & (uint64x2_t){1, 2}),
                            wasm_i64x2_bitmask((v128_t)m), m & 1);
}
SL_INLINE unsigned sl_f32_bits(sl_i32v m) {
  return (unsigned)SL_SPELL(_mm256_movemask_ps((__m256)m), _mm_movemask_ps((__m128)m),
                            vaddvq_u32((uint32x4_t)m & (uint32x4_t){1, 2, 4, 8}),
                            wasm_i32x4_bitmask((v128_t)m), m & 1);
}
SL_INLINE unsigned sl_i32_signs(sl_i32v v) { return sl_f32_bits(SL_SPELL(v, v, v < 0, v, v < 0)); }
SL_INLINE sl_f64v sl_f64_min(sl_f64v a, sl_f64v b) {
  return (sl_f64v)SL_SPELL(_mm256_min_pd(a, b), _mm_min_pd(a, b), vminq_f64(a, b),
                           wasm_f64x2_pmin((v128_t)b, (v128_t)a), a < b ? a : b);
}
SL_INLINE sl_f64v sl_f64_max(sl_f64v a, sl_f64v b) {
  return (sl_f64v)SL_SPELL(_mm256_max_pd(a, b), _mm_max_pd(a, b), vmaxq_f64(a, b),
                           wasm_f64x2_pmax((v128_t)b, (v128_t)a), a > b ? a : b);
}
SL_INLINE sl_f32v sl_f32_min(sl_f32v a, sl_f32v b) {
  return (sl_f32v)SL_SPELL(_mm256_min_ps(a, b), _mm_min_ps(a, b), vminq_f32(a, b),
                           wasm_f32x4_pmin((v128_t)b, (v128_t)a), a < b ? a : b);
}
SL_INLINE sl_f32v sl_f32_max(sl_f32v a, sl_f32v b) {
  return (sl_f32v)SL_SPELL(_mm256_max_ps(a, b), _mm_max_ps(a, b), vmaxq_f32(a, b),
                           wasm_f32x4_pmax((v128_t)b, (v128_t)a), a > b ? a : b);
}
SL_INLINE sl_f32v sl_f32_least(sl_f32v v) {
  v = sl_f32_min(v, SL_SPELL(_mm256_permute2f128_ps(v, v, 1), v, v, v, v));
  v = sl_f32_min(v, (sl_f32v)SL_SPELL(_mm256_permute_ps(v, 0x4E), _mm_shuffle_ps(v, v, 0x4E),
                                      vextq_f32(v, v, 2),
                                      wasm_i32x4_shuffle((v128_t)v, (v128_t)v, 2, 3, 0, 1), v));
  return sl_f32_min(v, (sl_f32v)SL_SPELL(_mm256_permute_ps(v, 0xB1), _mm_shuffle_ps(v, v, 0xB1),
                                         vrev64q_f32(v),
                                         wasm_i32x4_shuffle((v128_t)v, (v128_t)v, 1, 0, 3, 2), v));
}
SL_INLINE sl_f32v sl_f32_sqrt(sl_f32v v) {
  return (sl_f32v)SL_SPELL(_mm256_sqrt_ps(v), _mm_sqrt_ps(v), vsqrtq_f32(v),
                           wasm_f32x4_sqrt((v128_t)v), sqrtf(v));
}

// Subtracting a vector of zeros spreads a scalar over the lanes and changes no bit of it.
SL_INLINE sl_f64v sl_f64_all(double value) { return value - (sl_f64v){0}; }
SL_INLINE sl_f32v sl_f32_all(float value) { return value - (sl_f32v){0}; }
SL_INLINE sl_f64v sl_f64_abs(sl_f64v v) {
  return SL_BY_VECTORS((sl_f64v)((sl_m64v)v & INT64_MAX), fabs(v));
}
SL_INLINE sl_f32v sl_f32_abs(sl_f32v v) {
  return SL_BY_VECTORS((sl_f32v)((sl_i32v)v & INT32_MAX), fabsf(v));
}
SL_INLINE float sl_f32_first(sl_f32v v) { return SL_BY_VECTORS(v[0], v); }
SL_INLINE sl_f64v sl_f64_select(sl_m64v mask, sl_f64v a, sl_f64v b) {
  return SL_BLEND(sl_f64v, sl_m64v, mask, a, b);
}
SL_INLINE sl_f32v sl_f32_select(sl_i32v mask, sl_f32v a, sl_f32v b) {
  return SL_BLEND(sl_f32v, sl_i32v, mask, a, b);
}
SL_INLINE sl_f64v sl_f64_load(const double *from) {
  sl_f64v v;
  memcpy(&v, from, sizeof v);
  return v;
}
SL_INLINE sl_f32v sl_f32_load(const float *from) {
  sl_f32v v;
  memcpy(&v, from, sizeof v);
  return v;
}
SL_INLINE void sl_f64_store(double *to, sl_f64v v) { memcpy(to, &v, sizeof v); }
SL_INLINE void sl_f32_store(float *to, sl_f32v v) { memcpy(to, &v, sizeof v); }

SL_INLINE sl_f64v sl_f64_of_points(const sl_vec2 *const *points, unsigned axis) {
#if SL_VECTOR_BYTES == 32
  __m256d even = _mm256_loadu2_m128d(&points[2]->x, &points[0]->x);
  __m256d odd = _mm256_loadu2_m128d(&points[3]->x, &points[1]->x);
  return axis ? _mm256_unpackhi_pd(even, odd) : _mm256_unpacklo_pd(even, odd);
#else
  return axis ? SL_BY_VECTORS(((sl_f64v){points[0]->y, points[1]->y}), points[0]->y)
              : SL_BY_VECTORS(((sl_f64v){points[0]->x, points[1]->x}), points[0]->x);
#endif
}

SL_INLINE double sl_f64_least(sl_f64v v) {
  v = sl_f64_min(v, SL_SPELL(_mm256_permute2f128_pd(v, v, 1), v, v, v, v));
  return SL_BY_VECTORS(sl_min(v[0], v[1]), v);
}

SL_INLINE sl_f64v sl_f64_tagged(sl_f64v v, const uint32_t *tags) {
#if SL_VECTOR_BYTES == 32
  __m256i wide = _mm256_cvtepu32_epi64(_mm_loadu_si128((const __m128i *)tags));
  return (sl_f64v)_mm256_blend_epi32((__m256i)v, wide, 0x55);
#elif SL_VECTOR_BYTES
  sl_i32v wide = {(int32_t)tags[0], 0, (int32_t)tags[1], 0};
  return (sl_f64v)(((sl_i32v)v & (sl_i32v){0, -1, 0, -1}) | wide);
#else
  uint64_t bits;
  memcpy(&bits, &v, sizeof bits);
  bits = bits >> 32 << 32 | tags[0];
  memcpy(&v, &bits, sizeof v);
  return v;
#endif
}

SL_INLINE sl_f32v sl_f32_narrow(const double *from, double less, double times) {
  sl_f64v low = (sl_f64_load(from) - less) * times;
  sl_f64v high = (sl_f64_load(from + SL_F32_LANES - SL_F64_LANES) - less) * times;
  return (sl_f32v)SL_SPELL(_mm256_set_m128(_mm256_cvtpd_ps(high), _mm256_cvtpd_ps(low)),
                           _mm_movelh_ps(_mm_cvtpd_ps(low), _mm_cvtpd_ps(high)),
                           vcvt_high_f32_f64(vcvt_f32_f64(low), high),
                           wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero((v128_t)low),
                                              wasm_f32x4_demote_f64x2_zero((v128_t)high), 0, 2),
                           ((void)high, low));
}

#if SL_VECTOR_BYTES
typedef uint32_t sl_u32v __attribute__((vector_size(SL_VECTOR_BYTES)));
typedef uint16_t SL_TARGET(sl_u16v) __attribute__((vector_size(SL_VECTOR_BYTES)));
SL_INLINE sl_f32v sl_u32_to_f32(sl_u32v v) { return __builtin_convertvector((sl_i32v)v, sl_f32v); }
SL_INLINE sl_u32v sl_f32_to_u32(sl_f32v v) { return (sl_u32v) __builtin_convertvector(v, sl_i32v); }
SL_INLINE sl_u32v sl_halves_multiply(sl_u32v a, sl_u32v b) {
  return (sl_u32v)((SL_TARGET(sl_u16v))a * (SL_TARGET(sl_u16v))b);
}
SL_INLINE sl_u32v sl_halves_high(sl_u32v v) { return (sl_u32v)((SL_TARGET(sl_u16v))v >> 8); }
#else
typedef uint32_t sl_u32v;
SL_INLINE sl_f32v sl_u32_to_f32(sl_u32v v) { return (float)(int32_t)v; }
SL_INLINE sl_u32v sl_f32_to_u32(sl_f32v v) { return (uint32_t)(int32_t)v; }
SL_INLINE sl_u32v sl_halves_multiply(sl_u32v a, sl_u32v b) {
  return (a * b & 0xffff) | (a >> 16) * (b & 0xffff0000);
}
SL_INLINE sl_u32v sl_halves_high(sl_u32v v) { return v >> 8 & 0x00ff00ff; }
#endif

SL_INLINE sl_i32v sl_halves_dot(sl_u32v a, sl_u32v b) {
  return (sl_i32v)SL_SPELL(
      _mm256_madd_epi16((__m256i)a, (__m256i)b), _mm_madd_epi16((__m128i)a, (__m128i)b),
      vpaddq_s32(vmull_s16(vget_low_s16((int16x8_t)a), vget_low_s16((int16x8_t)b)),
                 vmull_high_s16((int16x8_t)a, (int16x8_t)b)),
      wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b),
      (uint32_t)((int16_t)a * (int16_t)b) + (uint32_t)((int16_t)(a >> 16) * (int16_t)(b >> 16)));
}

SL_INLINE sl_u32v sl_i32_size(sl_i32v v) {
  return (sl_u32v)SL_SPELL(_mm256_abs_epi32((__m256i)v),
                           (sl_u32v)(v ^ v >> 31) - (sl_u32v)(v >> 31), vabsq_s32(v),
                           wasm_i32x4_abs((v128_t)v), v < 0 ? 0U - (uint32_t)v : (uint32_t)v);
}

SL_INLINE sl_u32v sl_u32_all(uint32_t value) { return value + (sl_u32v){0}; }
SL_INLINE sl_u32v sl_u32_select(sl_i32v mask, sl_u32v a, sl_u32v b) {
  return SL_BLEND(sl_u32v, sl_i32v, mask, a, b);
}
SL_INLINE sl_u32v sl_u32_load(const void *from) {
  sl_u32v v;
  memcpy(&v, from, sizeof v);
  return v;
}
SL_INLINE void sl_u32_store(void *to, sl_u32v v) { memcpy(to, &v, sizeof v); }
SL_INLINE sl_u32v sl_u32_ramp(void) {
  return sl_u32_load((const uint32_t[]){0, 1, 2, 3, 4, 5, 6, 7});
}

SL_INLINE sl_u32v sl_u32_lane_bits(void) {
  return sl_u32_load((const uint32_t[]){1, 2, 4, 8, 16, 32, 64, 128});
}

// Plain loads beat AVX2's gather instruction. Indices leave the vector two at a time.
SL_INLINE sl_u32v sl_u32_gather(const void *from, sl_u32v index, size_t scale) {
  uint64_t pairs[(SL_F32_LANES + 1) / 2] = {0};
  memcpy(pairs, &index, sizeof index);
  uint32_t lanes[SL_F32_LANES];
  for (unsigned i = 0; i < SL_F32_LANES; i++)
    memcpy(&lanes[i], (const char *)from + (uint32_t)(pairs[i / 2] >> i % 2 * 32) * scale, 4);
  return sl_u32_load(lanes);
}

#undef SL_BLEND
#undef SL_SPELL
#undef SL_BY_VECTORS

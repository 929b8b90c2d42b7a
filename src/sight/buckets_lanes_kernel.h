// A wall against the buckets, a vector of them at a time. Part of the kernel that includes it.

// One over the distance to the wall's line, at the start of each bucket from `first` on.
SL_INLINE sl_f32v SL_TARGET(sl_nearness)(const sl_buckets *buckets, sl_rough_line line,
                                         size_t first) {
  return sl_f32_load(buckets->xs.items + first) * line.x +
         sl_f32_load(buckets->ys.items + first) * line.y;
}

// The first bucket from `first` on in which the line may be seen, or with `hidden`, in which it is
// surely not. If there is none up to `last`, any later one.
SL_INLINE size_t SL_TARGET(sl_find_bucket)(const sl_buckets *buckets, sl_rough_line line,
                                           size_t first, size_t last, bool hidden) {
  const float bulge = line.doubt * buckets->bulge;
  for (;; first += SL_F32_LANES) {
    sl_f32v nearness = sl_f32_max(SL_TARGET(sl_nearness)(buckets, line, first),
                                  SL_TARGET(sl_nearness)(buckets, line, first + 1)) +
                       bulge;
    sl_i32v shows = nearness * nearness * sl_f32_load(buckets->depths.items + first) >= 1;
    unsigned lane =
        sl_lowest_bit((sl_f32_bits(shows) ^ (0 - (unsigned)hidden)) | 1U << SL_F32_LANES);
    if (SL_LIKELY(sl_as_one_test((lane < SL_F32_LANES) | (first + lane > last))))
      return first + lane;
  }
}

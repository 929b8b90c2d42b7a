// Tests against the depth buffer, a vector of bins at a time. Part of depth_buffer.h.

// The line's nearness along the start of each bin from `first` on.
SL_INLINE sl_f32v SL_TARGET(sl_nearness)(const sl_depth_buffer *buffer, sl_float_line line,
                                         size_t first) {
  return sl_f32_load(buffer->xs.items + first) * line.x +
         sl_f32_load(buffer->ys.items + first) * line.y;
}

// The first bin from `first` on in which the line may be seen, or with `hidden`, in which it is
// certainly not. If there is none up to `last`, any later one.
static inline size_t SL_TARGET(sl_find_bin)(const sl_depth_buffer *buffer, sl_float_line line,
                                            size_t first, size_t last, bool hidden) {
  const float bulge = line.error * buffer->bulge;
  for (;; first += SL_F32_LANES) {
    sl_f32v nearness = sl_f32_max(SL_TARGET(sl_nearness)(buffer, line, first),
                                  SL_TARGET(sl_nearness)(buffer, line, first + 1)) +
                       bulge;
    sl_i32v shows = nearness * nearness * sl_f32_load(buffer->depths.items + first) >= 1;
    unsigned lane =
        sl_lowest_bit((sl_f32_bits(shows) ^ (0 - (unsigned)hidden)) | 1U << SL_F32_LANES);
    if (SL_LIKELY(sl_as_one_test((lane < SL_F32_LANES) | (first + lane > last))))
      return first + lane;
  }
}

// Whether the eye may see as far as this squared depth in any bin from `first` to `last`.
SL_INLINE bool SL_TARGET(sl_bins_reach)(const sl_depth_buffer *buffer, float depth, int32_t first,
                                        int32_t last) {
  enum { WINDOW = 16 };
  for (;; first += WINDOW) {
    uint32_t open = 1U << WINDOW;
    for (unsigned i = 0; i < WINDOW; i += SL_F32_LANES)
      open |= sl_f32_bits(sl_f32_load(buffer->depths.items + first + i) >= depth) << i;
    int32_t first_open = (int32_t)sl_lowest_bit(open);
    if (SL_LIKELY(sl_as_one_test((first_open < WINDOW) | (last - first < WINDOW))))
      return first + first_open <= last;
  }
}

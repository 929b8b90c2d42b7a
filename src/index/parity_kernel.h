// The vector half of parity.c.

static bool SL_TARGET(has_both_parities)(const sl_parity *parity, sl_vec2 from, sl_vec2 to) {
  enum { SAMPLES = 16 };
  sl_vec2 start = sl_sub(sl_fresh(from), parity->middle);
  sl_vec2 end = sl_sub(sl_fresh(to), parity->middle);
  sl_vec2 way = sl_sub(end, start);
  if (!(fabs(way.x) + fabs(way.y) > parity->shortest && fabs(start.x) < parity->reach.x &&
        fabs(start.y) < parity->reach.y && fabs(end.x) < parity->reach.x &&
        fabs(end.y) < parity->reach.y))
    return false;
  start = sl_scale(start, parity->pixels_per_unit);
  way = sl_scale(way, parity->pixels_per_unit / SAMPLES);
  unsigned seen = 0;
  for (unsigned i = 0; i < SAMPLES; i += SL_F32_LANES) {
    sl_f32v steps = sl_u32_to_f32(sl_u32_ramp() + i);
    sl_u32v x = sl_f32_to_u32(steps * (float)way.x + ((float)start.x + parity->half_columns));
    sl_u32v y = sl_f32_to_u32(steps * (float)way.y + ((float)start.y + parity->half_rows));
    uint32_t places[SL_F32_LANES];
    sl_u32_store(places, x + (sl_u32v)sl_halves_dot(y, sl_u32_all(parity->columns)));
    for (unsigned lane = 0; lane < SL_F32_LANES; lane++) seen |= parity->pixels.items[places[lane]];
  }
  return seen == (SL_PARITY_EVEN | SL_PARITY_ODD);
}

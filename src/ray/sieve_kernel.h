// All of a straight run's edges against a ray at once, in rounded arithmetic. Part of the kernel
// that includes it.

#ifndef SL_SCENE_SIEVE_TYPES
#define SL_SCENE_SIEVE_TYPES

typedef struct sl_sieve {
  sl_vec2 origin;
  sl_vec2 way;  // The ray's direction over its squared length, to measure in lengths of it.
  double doubt; // Of a corner's place along the ray or across it.
  double from;  // Nothing before this matters,
  double after; // and only what comes after this surely stops the ray.
} sl_sieve;

// `slack` is as an sl_search's.
SL_INLINE sl_sieve sl_sieve_along(const sl_exact_ray *ray, double slack, double from,
                                  double after) {
  sl_vec2 way = sl_scale(ray->direction, 1 / sl_dot(ray->direction, ray->direction));
  return (sl_sieve){ray->origin, way, slack / 16, from, after};
}

typedef struct sl_sieved_run {
  // A place before which the ray does not touch each edge: infinity if it never does, and perhaps
  // not a number for an edge along the ray.
  double earliests[SL_RUN_EDGES];
  const sl_run *run;
} sl_sieved_run;
#endif

typedef struct SL_TARGET(sl_corner_places) {
  sl_f64v along, across;
} SL_TARGET(sl_corner_places);

// From corner k on.
SL_INLINE SL_TARGET(sl_corner_places)
    SL_TARGET(sl_place_corners)(const sl_sieve *sieve, const sl_run *run, unsigned k) {
  const sl_vec2 *corners[SL_F64_LANES];
  for (unsigned i = 0; i < SL_F64_LANES; i++) corners[i] = sl_run_point(run, k + i);
  sl_f64v x = sl_f64_of_points(corners, 0) - sieve->origin.x;
  sl_f64v y = sl_f64_of_points(corners, 1) - sieve->origin.y;
  return (SL_TARGET(sl_corner_places)){x * sieve->way.x + y * sieve->way.y,
                                       y * sieve->way.x - x * sieve->way.y};
}

// Returns a place by which the ray has surely crossed one of the edges, or infinity.
SL_INLINE double SL_TARGET(sl_sieve_run)(const sl_sieve *sieve, const sl_run *run,
                                         sl_sieved_run *sieved) {
  const sl_f64v never = sl_f64_all(HUGE_VAL);
  sl_f64v crossed = never;
  for (unsigned k = 0; k < SL_RUN_EDGES; k += SL_F64_LANES) {
    SL_TARGET(sl_corner_places) a = SL_TARGET(sl_place_corners)(sieve, run, k);
    SL_TARGET(sl_corner_places) b = SL_TARGET(sl_place_corners)(sieve, run, k + 1);
    sl_f64v clearance = sl_f64_max(sl_f64_min(a.across, b.across), -sl_f64_max(a.across, b.across));
    sl_f64v slope = (b.along - a.along) / (b.across - a.across);
    sl_f64v place = a.along - a.across * slope;
    sl_f64v doubt = (sl_f64_abs(slope) + 1) * sieve->doubt;
    sl_m64v is_missed = (clearance > sieve->doubt) | (place + doubt < sieve->from);
    sl_m64v is_sure = (clearance < -sieve->doubt) & (place - doubt > sieve->after);
    sl_f64_store(sieved->earliests + k, sl_f64_select(is_missed, never, place - doubt));
    crossed = sl_f64_min(crossed, sl_f64_select(is_sure, place + doubt, never));
  }
  sieved->run = run;
  return sl_f64_least(crossed);
}

// A bit for each edge that may be touched by this place.
SL_INLINE unsigned SL_TARGET(sl_edges_within)(const sl_sieved_run *sieved, double reach) {
  unsigned later = 0;
  for (unsigned k = 0; k < SL_RUN_EDGES; k += SL_F64_LANES)
    later |= sl_f64_bits(sl_f64_load(sieved->earliests + k) > reach) << k;
  return ~later & ((1U << sieved->run->count) - 1);
}

// Among circles of all sizes, the grid must give what the trees give, to the bit.
#include "base/vec.h"
#include "support/check.h"
#include "support/random.h"
#include "support/test.h"

enum { SCENES = 12, SHAPES = 600, RAYS = 1500 };

typedef struct twin_scenes {
  sl_scene *optimized, *unoptimized;
  sl_vec2 origin;
  double spread;
} twin_scenes;

// Half of them in a knot, which gets a nested level.
static sl_vec2 any_point(rng *random, const twin_scenes *twins) {
  sl_vec2 p = {random_real(random, 0, 100), random_real(random, 0, 100)};
  if (random_int(random, 0, 3) == 0) p = (sl_vec2){floor(p.x), floor(p.y)};
  return sl_step(twins->origin, p, random_int(random, 0, 1) ? twins->spread : 1);
}

static void add_to_both(rng *random, const twin_scenes *twins, bool settles) {
  sl_vec2 place = any_point(random, twins);
  double size = ldexp(random_int(random, 0, 7), random_int(random, -6, -1));
  if (random_int(random, 0, 200) == 0) size *= 10 * twins->spread;
  sl_shape shape = random_int(random, 0, 3) ? sl_circle(place, size)
                                            : sl_segment(place, sl_add(place, (sl_vec2){size, 1}));
  sl_obstacle_options options = {.layers = 1U << random_int(random, 0, 1), .moving = !settles};
  options.room = shape.kind == SL_CIRCLE && random_int(random, 0, 20) == 0;
  bool enabled = random_int(random, 0, 10) > 0;
  sl_scene *scenes[2] = {twins->optimized, twins->unoptimized};
  for (int i = 0; i < 2; i++) {
    sl_id id;
    CHECK(sl_scene_add(scenes[i], &shape, &options, &id) == SL_OK);
    CHECK(sl_scene_set_enabled(scenes[i], id, enabled) == SL_OK);
  }
}

// Returns what the two scenes differ in, or NULL.
static const char *ask_both(const twin_scenes *twins, const sl_ray *ray, const sl_filter *filter) {
  sl_hit hits[2][3];
  bool found = sl_cast(twins->optimized, ray, filter, hits[0]);
  if (found != sl_cast(twins->unoptimized, ray, filter, hits[1]) ||
      (found && !same_hit(hits[0], hits[1])))
    return "the cast";
  sl_vec2 end = found ? hits[0][0].point : sl_add(ray->origin, ray->direction);
  sl_vec2 ends[2] = {end, sl_step(end, sl_sub(end, ray->origin), 1e-9)};
  for (int i = 0; i < 2; i++)
    if (sl_sees(twins->optimized, ray->origin, ends[i], filter) !=
        sl_sees(twins->unoptimized, ray->origin, ends[i], filter))
      return "sight";
  size_t count = sl_bounce(twins->optimized, ray, filter, hits[0], 3, NULL);
  bool agree = count == sl_bounce(twins->unoptimized, ray, filter, hits[1], 3, NULL);
  for (size_t i = 0; i < count && agree; i++) agree = same_hit(&hits[0][i], &hits[1][i]);
  return agree ? NULL : "the bounce";
}

TEST(circles, settled_and_loose_ones_stop_rays_alike) {
  for (int seed = 0; seed < SCENES; seed++) {
    rng random = {(uint64_t)seed};
    twin_scenes twins = {
        sl_scene_create(NULL), sl_scene_create(NULL), {seed % 4 ? 0 : 1e7, -50}, seed % 3 ? 30 : 1};
    for (int i = 0; i < SHAPES; i++) add_to_both(&random, &twins, seed % 2 || i % 50);
    CHECK(sl_scene_optimize(twins.optimized) == SL_OK);
    for (int i = 0; i < RAYS; i++) {
      sl_vec2 origin = any_point(&random, &twins);
      sl_ray ray = sl_ray_along(origin, sl_sub(any_point(&random, &twins), origin));
      if (i % 3 == 0) ray.range = random_real(&random, 0, 20);
      const char *fault = ask_both(&twins, &ray, &(sl_filter){.layers = i % 4 == 0});
      if (fault) FAIL("seed %d, ray %d: %s differs", seed, i, fault);
    }
    sl_scene_destroy(twins.optimized);
    sl_scene_destroy(twins.unoptimized);
  }
}

// Maps in metres lie millions of units from the origin. Moving a scene there changes no path by
// more than its coordinates are rounded.
#include "sightline.h"
#include "support/random.h"
#include "support/test.h"

enum { OBSTACLES = 14, TRIPS = 8 };

// In quarters, which are as exact far off.
static sl_vec2 place_from(rng *random, sl_vec2 origin) {
  double x = random_int(random, 0, 16) / 4.0;
  return (sl_vec2){origin.x + x, origin.y + random_int(random, 0, 16) / 4.0};
}

// Many ends are in a solid, on a seam or in a cusp.
static void find_paths_near(sl_vec2 origin, uint64_t seed, sl_path *paths, double *gaps) {
  rng random = {seed};
  sl_scene *scene = sl_scene_create(NULL);
  for (int i = 0; i < OBSTACLES; i++) {
    sl_vec2 at = place_from(&random, origin);
    sl_vec2 end = {at.x + random_int(&random, 1, 4) / 4.0, at.y + 0.5};
    sl_shape shape = i % 4 ? sl_rectangle((sl_box){at, end}) : sl_circle(at, 0.25);
    CHECK(sl_scene_add(scene, &shape, NULL, NULL) == SL_OK);
  }
  sl_pathfinder *finder = sl_pathfinder_create(scene, NULL, NULL);
  for (int i = 0; i < TRIPS; i++) {
    sl_trip trip = {
        {origin.x - 1, origin.y - 1.125}, place_from(&random, origin), i % 2 / 8.0, NULL, 0};
    CHECK(sl_find_path(finder, &trip, &paths[i]) == SL_OK);
    sl_vec2 last = paths[i].points[paths[i].count - 1];
    gaps[i] = hypot(last.x - trip.to.x, last.y - trip.to.y);
  }
  sl_pathfinder_destroy(finder);
  sl_scene_destroy(scene);
}

TEST(far, paths_end_as_near_their_goals_as_at_the_origin) {
  for (uint64_t seed = 0; seed < 400; seed++) {
    sl_path paths[2][TRIPS];
    double gaps[2][TRIPS];
    find_paths_near((sl_vec2){0, 0}, seed, paths[0], gaps[0]);
    find_paths_near((sl_vec2){5e5, 5e6}, seed, paths[1], gaps[1]);
    for (int i = 0; i < TRIPS; i++) {
      CHECK(paths[0][i].arrives == paths[1][i].arrives, "seed %d, trip %d", (int)seed, i);
      CHECK_NEAR(gaps[1][i], gaps[0][i], 1e-3, "seed %d, trip %d", (int)seed, i);
      if (paths[0][i].arrives)
        CHECK_NEAR(paths[1][i].length, paths[0][i].length, 1e-3, "seed %d, trip %d", (int)seed, i);
    }
  }
}

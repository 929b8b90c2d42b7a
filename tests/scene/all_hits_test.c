// Every hit of a ray, where there are more than any batch of them holds.
#include "support/test.h"

#include <sightline.h>

enum { MANY = 3000 };

typedef struct replay {
  const sl_hit *hits;
  size_t count;
} replay;

static bool expect_next(void *context, const sl_hit *hit) {
  replay *r = context;
  const sl_hit *right = &r->hits[r->count++];
  CHECK(hit->id == right->id && hit->point.x == right->point.x && hit->normal.y == right->normal.y);
  return true;
}

// Lists the hits into an array, and checks that a visitor, which has less room, gets the same.
static size_t list_both_ways(const sl_scene *scene, sl_ray ray, sl_hit *hits, size_t capacity) {
  size_t count = sl_cast_all(scene, &ray, NULL, hits, capacity);
  replay again = {hits, 0};
  sl_cast_each(scene, &ray, NULL, expect_next, &again);
  CHECK(again.count == count);
  return count;
}

TEST(all_hits, thousands_that_tie_come_in_the_order_of_adding) {
  static sl_hit hits[2 * MANY];
  static sl_id ids[MANY + 1];
  sl_scene *scene = sl_scene_create(NULL);
  sl_shape first = sl_segment((sl_vec2){5, -1}, (sl_vec2){5, 1});
  CHECK(sl_scene_add(scene, &first, NULL, &ids[0]) == SL_OK);
  for (int i = 1; i <= MANY; i++) {
    // Only the last is not in line with the rest, and that turns every normal straight back.
    sl_vec2 half = {i == MANY ? 1 : 0, 1 + i * 7 % 100};
    sl_shape wall =
        sl_segment((sl_vec2){10 - half.x, 0.5 - half.y}, (sl_vec2){10 + half.x, 0.5 + half.y});
    CHECK(sl_scene_add(scene, &wall, NULL, &ids[i]) == SL_OK);
  }
  for (int optimized = 0; optimized < 2; optimized++) {
    CHECK(list_both_ways(scene, sl_ray_along((sl_vec2){0, 0}, (sl_vec2){20, 1}), hits,
                         (size_t)2 * MANY) == MANY + 1);
    for (int i = 0; i <= MANY; i++)
      CHECK(hits[i].id == ids[i] && (hits[i].normal.y < 0) == (i > 0), "hit %d", i);
    CHECK(sl_scene_optimize(scene) == SL_OK);
  }
  sl_scene_destroy(scene);
}

TEST(all_hits, nested_circles_are_entered_and_left_in_turn) {
  static sl_hit hits[2 * MANY];
  sl_scene *scene = sl_scene_create(NULL);
  for (int i = 0; i < MANY; i++) {
    sl_shape circle = sl_circle((sl_vec2){0, 0}, 1 + i * 7 % MANY);
    CHECK(sl_scene_add(scene, &circle, NULL, NULL) == SL_OK);
  }
  for (int optimized = 0; optimized < 2; optimized++) {
    sl_ray ray = sl_ray_along((sl_vec2){-2 * MANY, 0}, (sl_vec2){1, 0});
    CHECK(list_both_ways(scene, ray, hits, (size_t)2 * MANY) == (size_t)2 * MANY);
    for (int i = 0; i < 2 * MANY; i++) CHECK_NEAR(hits[i].point.x, i - MANY + (i >= MANY), 1e-9);
    CHECK(sl_scene_optimize(scene) == SL_OK);
  }
  sl_scene_destroy(scene);
}

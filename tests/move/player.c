#include "move/player.h"

static sl_shape random_convex(player *p, double radius) {
  int count = random_int(&p->random, 3, 9);
  double start = random_int(&p->random, 0, 1) * random_real(&p->random, 0, 7);
  for (int i = 0; i < count; i++) {
    double stray = start == 0 ? 0 : random_real(&p->random, -0.2, 0.2);
    sl_vec2 way = sl_direction(start + (i + stray) * 2 * SL_PI / count);
    p->corners[i] = (sl_vec2){radius * way.x, radius * way.y};
  }
  return sl_polygon(p->corners, count);
}

static sl_shape flattened_capsule(player *p, double radius, double length) {
  double tolerance = radius / random_int(&p->random, 20, 100);
  return sl_polygon(p->corners, sl_capsule_points((sl_vec2){0, -length}, (sl_vec2){0, 0}, radius,
                                                  tolerance, p->corners, PLAYER_CORNERS));
}

void player_begin(player *p, uint64_t seed, player_shape shape, double size, bool has_gravity) {
  *p = (player){.random = {seed}, .size = size};
  rng *random = &p->random;
  double half = size / 2 * (random_int(random, 0, 1) ? 1 : random_real(random, 0.3, 1));
  double height = half * random_int(random, 2, 4);
  sl_shape outline = sl_circle((sl_vec2){0, 0}, half);
  if (shape == PLAYER_BOX) outline = sl_rectangle((sl_box){{-half, -height}, {half, 0}});
  if (shape == PLAYER_CAPSULE) outline = sl_segment((sl_vec2){0, -height / 2}, (sl_vec2){0, 0});
  if (shape == PLAYER_POLYGON)
    outline =
        random_int(random, 0, 7) ? random_convex(p, half) : flattened_capsule(p, half, height / 2);
  p->mover = sl_mover_at(&outline, (sl_vec2){0, 0});
  if (shape == PLAYER_CAPSULE) p->mover.radius = half;
  if (shape == PLAYER_POLYGON && random_int(random, 0, 3) == 0) p->mover.radius = half / 4;
  if (!has_gravity) return;
  p->mover.up = (sl_vec2){0, -1};
  if (random_int(random, 0, 1)) p->mover.step_height = size * random_real(random, 0, 0.6);
  if (random_int(random, 0, 2) == 0) p->mover.max_slope = random_real(random, 0.3, 1.1);
  p->steady = random_int(random, 0, 1);
}

bool player_place(player *p, audit *check, sl_box within) {
  for (int tries = 0; tries < 1000; tries++) {
    p->mover.position = (sl_vec2){random_real(&p->random, within.min.x, within.max.x),
                                  random_real(&p->random, within.min.y, within.max.y)};
    p->fall = 0;
    if (audit_is_clear(check, &p->mover)) return true;
  }
  return false;
}

// Keys give multiples of 45 degrees and round speeds; a stick gives anything. Some inputs are
// dashes.
static void choose_input(player *p) {
  rng *random = &p->random;
  p->frames_left = random_int(random, 1, 40);
  double speed = p->size * random_real(random, 0.02, 0.45);
  sl_vec2 way = sl_direction(random_real(random, 0, 2 * SL_PI));
  if (random_int(random, 0, 1)) {
    speed = p->size / 16;
    way = (sl_vec2){random_int(random, -3, 3), random_int(random, -3, 3)};
  }
  if (random_int(random, 0, 15) == 0) {
    speed *= 16;
    p->frames_left = 3;
  }
  p->input = (sl_vec2){way.x * speed, way.y * speed};
  p->mover.drop_through = random_int(random, 0, 9) == 0;
}

sl_vec2 player_motion(player *p) {
  if (p->frames_left-- <= 0) choose_input(p);
  if (p->mover.up.y == 0) return p->input;
  if (p->steady) return (sl_vec2){p->input.x, p->input.y < -p->size / 8 ? p->input.y : p->size / 8};
  if (p->mover.on_floor || (p->mover.on_ceiling && p->fall < 0)) p->fall = 0;
  if (p->mover.on_floor && random_int(&p->random, 0, 15) == 0) p->fall = -p->size / 2;
  p->fall = fmin(p->fall + p->size / 32, p->size);
  return (sl_vec2){p->input.x, p->fall};
}

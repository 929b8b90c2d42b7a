// Large scenes with a plan to them, each hard on an index or a mesh in its own way.
#include "support/lattice.h"

#include <string.h>

// Each family gives obstacle i of MODEL_OBSTACLES, in steps from the lattice's origin, for a
// lattice of size 100.

static figure wall_between(sl_vec2 a, sl_vec2 b) {
  return (figure){.kind = SL_CHAIN, .count = 2, .points = {a, b}};
}

static sl_vec2 from_middle(double angle, double distance) {
  sl_vec2 way = sl_direction(angle);
  return (sl_vec2){50 + way.x * distance, 50 + way.y * distance};
}

// Thin trunks in rows, so that very many wedges are open at once.
static figure forest(int i) {
  int column = i % 20;
  int row = i / 20;
  sl_vec2 p = {5 * column, 5 * row};
  return (figure){
      .kind = SL_POLYGON, .count = 3, .points = {p, {p.x + 0.125, p.y}, {p.x, p.y + 0.125}}};
}

// Long walls side by side, between two rows of specks.
static figure slats(int i) {
  double along = i / 4.0;
  if (i % 2) return wall_between((sl_vec2){0, 40 + along / 8}, (sl_vec2){100, 45 + along / 8});
  sl_vec2 speck = {along, i % 4 ? 39 : 59};
  return wall_between(speck, (sl_vec2){speck.x + 0.25, speck.y});
}

// Walls that all end at one point.
static figure spokes(int i) {
  return wall_between(from_middle(0, 0), from_middle(i * 2 * SL_PI / MODEL_OBSTACLES, 20 + i % 7));
}

// Corners on one circle, where no triangulation is better than another.
static figure arena(int i) {
  double step = 2 * SL_PI / MODEL_OBSTACLES;
  return wall_between(from_middle(i * step, 48), from_middle((i + 1) * step, 48));
}

// Squares within squares, each with a gap, down to a millionth of the whole.
static figure nest(int i) {
  int level = i / 4;
  double size = 50 * ldexp(8 - level % 5, -3 - level / 5);
  double angle = (i + level) * SL_PI / 2;
  return wall_between(from_middle(angle, size), from_middle(angle + 1, size));
}

// Walls that overlap along a few lines.
static figure stacks(int i) {
  double start = i * 7 % 90;
  double line = i % 5 * 20;
  if (i % 2) return wall_between((sl_vec2){start, line}, (sl_vec2){start + i % 11, line});
  return wall_between((sl_vec2){line, start}, (sl_vec2){line, start + i % 11});
}

// Thick blocks, some touching, so that most long lines of sight pass through one.
static figure blocks(int i) {
  int row = i / 20;
  sl_vec2 p = {5 * (i % 20), 5 * row};
  sl_vec2 q = {p.x + 2 + i % 4, p.y + 3 + i % 3};
  return (figure){.kind = SL_POLYGON, .count = 4, .points = {p, {q.x, p.y + i % 2}, q, {p.x, q.y}}};
}

// Circles from a dense clump of specks to rings around it all.
static figure pillars(int i) {
  if (i % 4 == 0)
    return (figure){
        .kind = SL_CIRCLE, .count = 1, .points = {from_middle(i, i / 400.0)}, .radius = 1.0 / 64};
  sl_vec2 center = {i * 37 % 100, i * 11 % 97};
  return (figure){
      .kind = SL_CIRCLE, .count = 1, .points = {center}, .radius = i % 97 ? 1 + i % 2 : i / 4};
}

// Heaps of triangles that all cross.
static figure heaps(int i) {
  int row = i / 5 % 4;
  sl_vec2 p = {20 * (i % 5) + i % 7, 25 * row + i % 6};
  return (figure){.kind = SL_POLYGON,
                  .count = 3,
                  .points = {p, {p.x + 8, p.y + i % 9}, {p.x + i % 11, p.y + 9}}};
}

void lattice_crowd(uint64_t seed, lattice *l, model *m) {
  static figure (*const families[CROWDS])(int) = {forest, slats,  spokes,  arena, nest,
                                                  stacks, blocks, pillars, heaps};
  int family = (int)(seed % CROWDS);
  *l = lattice_of(seed / CROWDS + seed % CROWDS, 100);
  lattice_model(l, MODEL_OBSTACLES, m);
  double step = l->step / l->parts;
  // Every other time, a few of the random obstacles stay.
  int kept = seed / CROWDS % 2 ? 3 : 0;
  for (int i = 0; i < MODEL_OBSTACLES - kept; i++) {
    model_obstacle *o = memset(&m->obstacles[i], 0, sizeof *o);
    o->figure = families[family](i);
    o->figure.radius *= step;
    for (sl_vec2 *p = o->figure.points; p < o->figure.points + o->figure.count; p++)
      *p = (sl_vec2){l->origin.x + p->x * step, l->origin.y + p->y * step};
  }
}

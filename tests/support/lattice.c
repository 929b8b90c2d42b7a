#include "support/lattice.h"

#include <string.h>

// Calls that draw random numbers stand in statements of their own, because C leaves the order of
// arguments and initialisers to the compiler.

lattice lattice_of(uint64_t seed, int size) {
  lattice l = {.random = {seed * 0x2545F4914F6CDD1DU},
               .style = (lattice_style)(seed % LATTICE_STYLES),
               .step = 1,
               .parts = 1,
               .size = size,
               .reach = size < 8 ? size : 8};
  l.circles = one_in(&l, 2);
  double far = one_in(&l, 2) ? 1e6 : 9e14;
  switch (l.style) {
  case LATTICE_TENTHS: l.parts = 10; break;
  case LATTICE_THIRDS: l.origin = (sl_vec2){-70.7, -70.7}, l.step = 100, l.parts = 3; break;
  case LATTICE_FAR: l.origin = (sl_vec2){far, -far}, l.step = far > 1e6 ? 1e6 : 16; break;
  case LATTICE_TINY: l.step = one_in(&l, 2) ? 0x1p-97 : 4e-30; break;
  case LATTICE_HUGE: l.step = one_in(&l, 2) ? 0x1p47 / size : 2e14 / size; break;
  default: l.origin.x = l.origin.y = one_in(&l, 2) ? -3 : 0;
  }
  return l;
}

bool one_in(lattice *l, int n) { return random_int(&l->random, 1, n) == 1; }

double lattice_nudge(lattice *l, double value) {
  int ulps = random_int(&l->random, -2, 2);
  if (value == 0) return l->step < 1e-9 ? 0 : ulps * 0x1p-60;
  for (int i = 0; i < ulps * ulps && i < 2; i++) value = nextafter(value, ulps * HUGE_VAL);
  return value;
}

static double place(lattice *l, double origin, int steps) {
  double value = origin + steps * l->step / l->parts;
  if (l->style == LATTICE_FREE) return value + random_real(&l->random, 0, 1);
  if (l->style == LATTICE_NUDGED && one_in(l, 4)) return lattice_nudge(l, value);
  return value;
}

double lattice_length(lattice *l, int steps) { return fabs(place(l, 0, steps)); }

static sl_vec2 point_at(lattice *l, sl_vec2 origin, int column, int row) {
  sl_vec2 p;
  p.x = place(l, origin.x, column);
  p.y = place(l, origin.y, row);
  if (l->style != LATTICE_UNEVEN || !one_in(l, 12)) return p;
  double fling = one_in(l, 2) ? 0x1p20 : 1e12;
  return (sl_vec2){p.x * fling, p.y * fling};
}

static sl_vec2 point_within(lattice *l, sl_vec2 origin, const int corner[2], int reach) {
  int column = corner[0] + random_int(&l->random, 0, reach);
  int row = corner[1] + random_int(&l->random, 0, reach);
  return point_at(l, origin, column, row);
}

sl_vec2 lattice_point(lattice *l) { return point_within(l, l->origin, (int[]){0, 0}, l->size); }

double lattice_angle(lattice *l) {
  if (one_in(l, 3)) return random_real(&l->random, -7, 7);
  int parts = one_in(l, 2) ? 2 : 4;
  return random_int(&l->random, -8, 8) * SL_PI / parts;
}

double lattice_turn(lattice *l, const model_obstacle *obstacle) {
  if (!obstacle->columns) return lattice_angle(l);
  return l->style == LATTICE_FREE ? random_real(&l->random, -7, 7)
                                  : random_int(&l->random, -4, 4) * SL_PI / 2;
}

static void add_rectangle(lattice *l, sl_vec2 origin, const int corner[2], figure *f) {
  sl_vec2 a = point_within(l, origin, corner, l->reach);
  sl_vec2 b = point_within(l, origin, corner, l->reach);
  sl_vec2 corners[] = {a, {b.x, a.y}, b, {a.x, b.y}};
  memcpy(&f->points[f->count], corners, sizeof corners);
  f->count += 4;
}

static void add_ring(lattice *l, sl_vec2 origin, const int corner[2], figure *f) {
  size_t first = f->count;
  int most = one_in(l, 16) ? 15 : 4;
  int count = random_int(&l->random, f->kind == SL_CHAIN ? 2 : 3, most);
  if (one_in(l, 12)) count = random_int(&l->random, 1, 2);
  if (f->kind != SL_CHAIN && one_in(l, 2)) add_rectangle(l, origin, corner, f);
  else
    for (int i = 0; i < count; i++)
      f->points[f->count++] = point_within(l, origin, corner, l->reach);
  if (!one_in(l, 8)) return;
  size_t repeated = one_in(l, 2) ? first : f->count - 1;
  f->points[f->count++] = f->points[repeated];
}

static figure figure_at(lattice *l, sl_shape_kind kind, sl_vec2 origin, const int corner[2]) {
  figure f = {.kind = kind};
  if (kind == SL_POINT || kind == SL_CIRCLE) {
    f.points[f.count++] = point_within(l, origin, corner, l->reach);
    // A radius of 5 passes through twelve lattice points.
    int steps = one_in(l, 5) ? 5 : random_int(&l->random, !one_in(l, 8), 3);
    if (kind == SL_CIRCLE) f.radius = lattice_length(l, steps);
    return f;
  }
  int rings = kind == SL_POLYGON && one_in(l, 4) ? random_int(&l->random, 2, MODEL_RINGS) : 1;
  for (int r = 0; r < rings; r++) {
    add_ring(l, origin, corner, &f);
    if (rings > 1) f.ring_ends[f.ring_count++] = f.count;
  }
  return f;
}

static void choose_corner(lattice *l, int corner[2]) {
  for (int i = 0; i < 2; i++) corner[i] = random_int(&l->random, 0, l->size - l->reach);
}

figure lattice_figure(lattice *l, sl_shape_kind kind) {
  int corner[2];
  choose_corner(l, corner);
  return figure_at(l, kind, l->origin, corner);
}

sl_shape_kind lattice_kind(lattice *l) {
  static const sl_shape_kind kinds[] = {SL_POINT,   SL_CHAIN,   SL_CHAIN,   SL_CHAIN,
                                        SL_LOOP,    SL_POLYGON, SL_POLYGON, SL_POLYGON,
                                        SL_POLYGON, SL_CIRCLE,  SL_CIRCLE,  SL_CIRCLE};
  return kinds[random_int(&l->random, 0, l->circles ? 11 : 8)];
}

static void make_grid(lattice *l, model_obstacle *grid) {
  int longest = l->size < 40 ? l->size : 40;
  bool wide = one_in(l, 2);
  grid->columns = random_int(&l->random, 1, wide ? longest : l->reach);
  grid->rows = random_int(&l->random, 1, wide && !one_in(l, 3) ? l->reach : longest);
  grid->cell_size.x = lattice_length(l, 1);
  grid->cell_size.y = lattice_length(l, one_in(l, 4) ? 2 : 1);
  int sparseness = random_int(&l->random, 2, 12);
  bool mostly_solid = one_in(l, 3);
  for (uint32_t i = 0; i < grid->columns * grid->rows; i++)
    grid->solid[i] = one_in(l, sparseness) != mostly_solid;
  grid->posed = l->origin.x != 0 || one_in(l, 2);
  if (!one_in(l, 3)) return;
  grid->first_column = -random_int(&l->random, 0, (int)grid->columns);
  grid->first_row = -random_int(&l->random, 0, (int)grid->rows);
}

static void make_shape(lattice *l, model_obstacle *obstacle) {
  sl_shape_kind kind = lattice_kind(l);
  obstacle->posed = one_in(l, 5);
  obstacle->figure =
      obstacle->posed ? figure_at(l, kind, (sl_vec2){0, 0}, (int[]){-l->reach / 2, -l->reach / 2})
                      : lattice_figure(l, kind);
  obstacle->options.room = (kind == SL_POLYGON || kind == SL_CIRCLE) && one_in(l, 6);
  obstacle->options.one_way = (kind == SL_CHAIN || kind == SL_LOOP) && one_in(l, 5);
}

void lattice_obstacle(lattice *l, model_obstacle *obstacle) {
  memset(obstacle, 0, sizeof *obstacle);
  if (one_in(l, l->size > 16 ? 60 : 7)) make_grid(l, obstacle);
  else make_shape(l, obstacle);
  if (obstacle->posed) obstacle->position = lattice_point(l);
  if (obstacle->posed && one_in(l, 2)) obstacle->angle = lattice_turn(l, obstacle);
  obstacle->options.layers = one_in(l, 3) ? random_int(&l->random, 0, 7) : 0;
  obstacle->options.moving = one_in(l, 8);
  obstacle->disabled = one_in(l, 12);
}

static void make_border(lattice *l, model_obstacle *border) {
  memset(border, 0, sizeof *border);
  int margin = random_int(&l->random, 0, 1);
  sl_vec2 low = point_at(l, l->origin, -margin, -margin);
  sl_vec2 high = point_at(l, l->origin, l->size + margin, l->size + margin);
  border->options.room = !one_in(l, 3);
  border->figure = (figure){.kind = border->options.room ? SL_POLYGON : SL_LOOP,
                            .count = 4,
                            .points = {low, {high.x, low.y}, high, {low.x, high.y}}};
}

void lattice_model(lattice *l, size_t count, model *m) {
  m->count = count;
  for (size_t i = 0; i < count; i++) {
    if (i == 0 && one_in(l, 3)) make_border(l, &m->obstacles[i]);
    else if (i > 0 && one_in(l, 16))
      m->obstacles[i] = m->obstacles[random_int(&l->random, 0, (int)i - 1)];
    else lattice_obstacle(l, &m->obstacles[i]);
  }
}

#include "reference/walls.h"

#include <stdlib.h>

void *ref_resize(void *block, size_t count, size_t item_size) {
  void *moved = realloc(block, count * item_size + 1);
  if (!moved) abort();
  return moved;
}

// a + b, rounded up.
static double sum_or_more(double a, double b) {
  size_t mark = ex_mark();
  bool fell_short = ex_sign(ex_sub(ex_add(ex_of(a), ex_of(b)), ex_of(a + b))) > 0;
  ex_release(mark);
  return fell_short ? nextafter(a + b, HUGE_VAL) : a + b;
}

static void widen(sl_box *box, sl_vec2 p, double radius) {
  box->min.x = fmin(box->min.x, radius > 0 ? -sum_or_more(-p.x, radius) : p.x);
  box->min.y = fmin(box->min.y, radius > 0 ? -sum_or_more(-p.y, radius) : p.y);
  box->max.x = fmax(box->max.x, radius > 0 ? sum_or_more(p.x, radius) : p.x);
  box->max.y = fmax(box->max.y, radius > 0 ? sum_or_more(p.y, radius) : p.y);
}

void ref_walls_add(ref_walls *walls, ref_wall wall) {
  widen(&walls->bounds, wall.a, wall.radius);
  widen(&walls->bounds, wall.b, 0);
  if (walls->count == walls->capacity) {
    walls->capacity = 2 * walls->capacity + 32;
    walls->items = ref_resize(walls->items, walls->capacity, sizeof wall);
  }
  walls->items[walls->count++] = wall;
}

void ref_walls_free(ref_walls *walls) {
  free(walls->items);
  *walls = (ref_walls){0};
}

static bool same_point(sl_vec2 a, sl_vec2 b) { return a.x == b.x && a.y == b.y; }

bool ref_wall_is_point(const ref_wall *wall) {
  return wall->round ? wall->radius == 0 : same_point(wall->a, wall->b);
}

bool ref_wall_passes(const ref_wall *wall, model_filter filter) {
  bool listed =
      wall->obstacle >= filter.list_start && wall->obstacle < filter.list_start + filter.list_count;
  return !listed && wall->obstacle + 1 != filter.ignore &&
         (!filter.layers || filter.layers & wall->layers);
}

double ref_wall_size(const ref_wall *wall) {
  return fmax(fmax(fabs(wall->a.x), fabs(wall->a.y)), fmax(fabs(wall->b.x), fabs(wall->b.y))) +
         wall->radius;
}

// An edge of no length counts only where its whole ring is one point.
static void add_ring(ref_walls *walls, ref_wall wall, const sl_shape *shape, size_t first,
                     size_t end) {
  const sl_vec2 *points = sl_shape_points(shape);
  size_t before = walls->count;
  for (size_t i = first; i < end - (shape->kind == SL_CHAIN); i++) {
    wall.a = points[i];
    wall.b = points[i + 1 < end ? i + 1 : first];
    wall.edge = (uint32_t)i;
    if (!same_point(wall.a, wall.b)) ref_walls_add(walls, wall);
  }
  wall.a = wall.b = points[first];
  wall.edge = (uint32_t)first;
  if (walls->count == before) ref_walls_add(walls, wall);
}

static void add_shape(ref_walls *walls, ref_wall wall, const sl_shape *shape) {
  wall.round = shape->kind == SL_CIRCLE;
  wall.solid = wall.round || shape->kind == SL_POLYGON;
  wall.closed = wall.solid || shape->kind == SL_LOOP;
  wall.radius = wall.round ? shape->radius : 0;
  wall.cell = SL_NO_CELL;
  if (!shape->ring_ends) add_ring(walls, wall, shape, 0, shape->count);
  for (size_t r = 0; shape->ring_ends && r < shape->ring_count; r++)
    add_ring(walls, wall, shape, r ? shape->ring_ends[r - 1] : 0, shape->ring_ends[r]);
}

static sl_vec2 lattice_point(const model_obstacle *grid, uint32_t column, uint32_t row) {
  sl_shape point = sl_point((sl_vec2){((double)grid->first_column + column) * grid->cell_size.x,
                                      ((double)grid->first_row + row) * grid->cell_size.y});
  if (grid->posed) point = sl_shape_posed(&point, grid->position, grid->angle, NULL);
  return point.held[0];
}

// A step off the top or left wraps round to a huge number.
static bool is_solid(const model_obstacle *grid, uint32_t column, uint32_t row) {
  return column < grid->columns && row < grid->rows && grid->solid[row * grid->columns + column];
}

static void add_grid(ref_walls *walls, ref_wall wall, const model_obstacle *grid) {
  static const uint32_t corner_x[] = {0, 1, 1, 0, 0};
  static const uint32_t corner_y[] = {0, 0, 1, 1, 0};
  static const uint32_t across_x[] = {0, 1, 0, UINT32_MAX};
  static const uint32_t across_y[] = {UINT32_MAX, 0, 1, 0};
  wall.solid = wall.closed = true;
  sl_vec2 turn = sl_direction(grid->posed ? grid->angle : 0);
  wall.blurred = turn.x != 0 && turn.y != 0;
  for (wall.cell = 0; wall.cell < grid->columns * grid->rows; wall.cell++) {
    uint32_t x = wall.cell % grid->columns;
    uint32_t y = wall.cell / grid->columns;
    for (uint32_t side = 0; side < 4 && is_solid(grid, x, y); side++) {
      if (is_solid(grid, x + across_x[side], y + across_y[side])) continue;
      wall.a = lattice_point(grid, x + corner_x[side], y + corner_y[side]);
      wall.b = lattice_point(grid, x + corner_x[side + 1], y + corner_y[side + 1]);
      wall.edge = side;
      ref_walls_add(walls, wall);
    }
  }
}

static ref_walls no_walls(void) {
  return (ref_walls){.bounds = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}}};
}

ref_walls ref_walls_of(const model *m) {
  ref_walls walls = no_walls();
  for (size_t i = 0; i < m->count; i++) {
    const model_obstacle *o = &m->obstacles[i];
    if (o->disabled) continue;
    ref_wall wall = {.room = o->options.room,
                     .one_way = o->options.one_way,
                     .layers = o->options.layers ? o->options.layers : 1,
                     .obstacle = i};
    if (o->columns) {
      add_grid(&walls, wall, o);
      continue;
    }
    sl_vec2 storage[MODEL_POINTS];
    sl_shape shape = figure_shape(&o->figure);
    if (o->posed) shape = sl_shape_posed(&shape, o->position, o->angle, storage);
    add_shape(&walls, wall, &shape);
  }
  return walls;
}

ref_walls ref_walls_of_shape(const sl_shape *shape) {
  ref_walls walls = no_walls();
  add_shape(&walls, (ref_wall){.layers = 1}, shape);
  return walls;
}

bool ref_is_inside(const ref_wall *walls, size_t count, sl_vec2 origin, exact2 offset,
                   exact2 direction) {
  bool inside = false;
  for (const ref_wall *wall = walls; wall < walls + count; wall++) {
    exact2 a = ex2_sub(ex2_between(origin, wall->a), offset);
    exact2 b = ex2_sub(ex2_between(origin, wall->b), offset);
    if (wall->round) {
      int side = ex_sign(ex_sub(ex2_dot(a, a), ex_square(ex_of(wall->radius))));
      return side ? side < 0 : ex_sign(ex2_dot(a, direction)) > 0;
    }
    // Counts the edges that cross the ray beyond its start.
    bool a_left = ex_sign(ex2_cross(direction, a)) > 0;
    bool b_left = ex_sign(ex2_cross(direction, b)) > 0;
    if (a_left != b_left && ex_sign(ex2_cross(a, b)) == (b_left ? 1 : -1)) inside = !inside;
  }
  return inside;
}

bool ref_wall_holds(const ref_wall *wall, sl_vec2 point) {
  if (wall->round) return ex_circle_side(wall->a, wall->radius, point) == 0;
  return point.x >= fmin(wall->a.x, wall->b.x) && point.x <= fmax(wall->a.x, wall->b.x) &&
         point.y >= fmin(wall->a.y, wall->b.y) && point.y <= fmax(wall->a.y, wall->b.y) &&
         ex_orient(wall->a, wall->b, point) == 0;
}

int ref_side(const ref_wall *walls, size_t count, sl_vec2 point) {
  for (size_t i = 0; i < count; i++)
    if (ref_wall_holds(&walls[i], point)) return 0;
  size_t mark = ex_mark();
  bool inside =
      ref_is_inside(walls, count, point, ex2_of((sl_vec2){0, 0}), ex2_of((sl_vec2){1, 0}));
  ex_release(mark);
  return inside ? -1 : 1;
}

#include "scenery.h"

#include "backdrop.h"

enum { FLOOR = 0x111521, GRID = 0x191E2E, OUTSIDE = 0x06070C, SOLID = 0x293149, WALL = 0x62729E };

// ---- Paths ----

static bool is_solid(const sl_level_obstacle *o) {
  return o->is_tiles || o->shape.kind == SL_POLYGON || o->shape.kind == SL_CIRCLE;
}

static bool is_shown(const canvas *c, const sl_level_obstacle *o) {
  return o->is_tiles || canvas_shows(c, sl_shape_bounds(&o->shape));
}

static sl_vec2 cell_corner(const sl_level_obstacle *grid, size_t column, size_t row) {
  return (sl_vec2){grid->position.x + (double)column * grid->tiles.cell_size.x,
                   grid->position.y + (double)row * grid->tiles.cell_size.y};
}

static void path_cells(canvas *c, const sl_level_obstacle *grid) {
  size_t columns = grid->tiles.columns;
  for (size_t row = 0; row < grid->tiles.rows && grid->tiles.solid; row++) {
    const uint8_t *solid = grid->tiles.solid + row * columns;
    for (size_t column = 0; column < columns; column++) {
      if (!solid[column]) continue;
      size_t first = column;
      while (column < columns && solid[column]) column++;
      sl_box run = {cell_corner(grid, first, row), cell_corner(grid, column, row + 1)};
      sl_shape rectangle = sl_rectangle(run);
      if (canvas_shows(c, run)) path_shape(c, &rectangle);
    }
  }
}

void path_solid(canvas *c, const sl_level_obstacle *obstacle) {
  if (obstacle->is_tiles) path_cells(c, obstacle);
  else if (is_solid(obstacle) && is_shown(c, obstacle)) path_shape(c, &obstacle->shape);
}

static void path_edge(void *context, sl_vec2 a, sl_vec2 b, uint32_t edge) {
  (void)edge;
  sl_vec2 ends[] = {a, b};
  if (canvas_shows(context, box_with_point((sl_box){a, a}, b)))
    path_points(context, ends, 2, false);
}

void path_outline(canvas *c, const map *m, size_t index) {
  const sl_level_obstacle *o = &m->level->obstacles[index];
  if (o->is_tiles) require(sl_scene_each_edge(m->scene, m->ids[index], path_edge, c), m->name);
  else if (is_shown(c, o)) path_shape(c, &o->shape);
}

// ---- The ground ----

/// A round number, or a power of two of the map's cells, that is a few dozen pixels wide.
static double grid_step(const canvas *c, double cell_size) {
  double least = 22 * c->pen / c->scale;
  if (cell_size > 0) return cell_size * exp2(fmax(0, ceil(log2(least / cell_size))));
  double decade = pow(10, ceil(log10(least)));
  if (decade / 5 >= least) return decade / 5;
  return decade / 2 >= least ? decade / 2 : decade;
}

void draw_floor(canvas *c, double cell_size) {
  use_color(c, FLOOR, 1);
  cairo_paint(c->cr);
  double step = grid_step(c, cell_size), pixels = step * c->scale;
  sl_vec2 first = {-fmod(c->frame.min.x, step) * c->scale, -fmod(c->frame.min.y, step) * c->scale};
  for (int i = 0; i * pixels < fmax(c->width, c->height) + pixels; i++) {
    cairo_rectangle(c->cr, floor(fmax(-1, fmin(first.x + i * pixels, c->width))), 0, 1, c->height);
    cairo_rectangle(c->cr, 0, floor(fmax(-1, fmin(first.y + i * pixels, c->height))), c->width, 1);
    use_color(c, GRID, 1);
    cairo_fill(c->cr);
  }
}

static bool is_border(const map *m, const sl_level_obstacle *o, const sl_vec2 *eye) {
  if (o->options.room) return true;
  if (o->is_tiles || o->shape.kind == SL_POINT) return false;
  sl_box own = sl_shape_bounds(&o->shape), all = m->summary.bounds;
  if (own.min.x > all.min.x || own.min.y > all.min.y || own.max.x < all.max.x ||
      own.max.y < all.max.y)
    return false;
  sl_shape_hit touch;
  if (is_solid(o))
    return eye && sl_contains_point(&o->shape, *eye) &&
           !sl_shape_cast_segment(&o->shape, *eye, *eye, &touch);
  const sl_vec2 *first = sl_shape_points(&o->shape), *last = first + o->shape.count - 1;
  if (o->shape.kind == SL_CHAIN && (first->x != last->x || first->y != last->y)) return false;
  sl_shape inside = sl_polygon(first, o->shape.count);
  return !eye || sl_contains_point(&inside, *eye);
}

static void draw_outside(canvas *c, const sl_shape *border) {
  cairo_rectangle(c->cr, 0, 0, c->width, c->height);
  path_shape(c, border);
  fill_with(c, OUTSIDE, 1);
  cairo_new_path(c->cr);
}

static rgb tinted(rgb plain, const sl_level_obstacle *o, double share) {
  return o->color ? mix(plain, o->color, share) : plain;
}

void draw_ground(canvas *c, const map *m, const sl_vec2 *eye) {
  draw_floor(c, m->level->cell_size);
  const sl_level_obstacle *obstacles = m->level->obstacles;
  for (size_t i = 0; i < m->level->obstacle_count; i++)
    if (is_border(m, &obstacles[i], eye)) draw_outside(c, &obstacles[i].shape);
  draw_backdrop(c, m->level);
  for (size_t i = 0; i < m->level->obstacle_count; i++) {
    if (!is_solid(&obstacles[i]) || is_border(m, &obstacles[i], eye)) continue;
    path_solid(c, &obstacles[i]);
    if (cairo_has_current_point(c->cr)) fill_with(c, tinted(SOLID, &obstacles[i], 0.2), 1);
    cairo_new_path(c->cr);
  }
}

// ---- Walls ----

/// Lines grow thinner as more edges crowd into the picture.
static double wall_pens(const canvas *c, const map *m) {
  double shown = fmin(1, box_extent(c->frame) / box_extent(m->summary.bounds));
  double edges = (double)m->summary.edges * shown * shown;
  return fmax(0.5, fmin(1.6, 50 / sqrt(edges + 1)));
}

void draw_walls(canvas *c, const map *m) {
  double pens = wall_pens(c, m);
  for (size_t i = 0; i < m->level->obstacle_count; i++) {
    const sl_level_obstacle *o = &m->level->obstacles[i];
    path_outline(c, m, i);
    if (!cairo_has_current_point(c->cr)) continue;
    double dashes[] = {5 * c->pen, 6 * c->pen};
    cairo_set_dash(c->cr, dashes, o->options.one_way ? 2 : 0, 0);
    stroke_with(c, tinted(WALL, o, 0.3), 1, is_solid(o) ? pens : 1.5 * pens);
    cairo_new_path(c->cr);
  }
  cairo_set_dash(c->cr, NULL, 0, 0);
}

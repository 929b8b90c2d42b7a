// The equirectangular projection, true to scale at the level's middle on the WGS 84 ellipsoid
// (Snyder, Map Projections: A Working Manual, chapters 4 and 12). It keeps straight the edges that
// GeoJSON defines as straight in degrees.
#include "load/projection.h"

#include "load/build.h"

#define EQUATORIAL_RADIUS 6378137.0
#define SQUARE_ECCENTRICITY 6.69437999014e-3

// Metres in a degree east and in a degree north. The second is negative, as y runs south.
static sl_vec2 metres_per_degree(double latitude) {
  sl_vec2 way = sl_direction(sl_radians(latitude));
  double w = sqrt(1 - SQUARE_ECCENTRICITY * way.y * way.y);
  double arc = sl_radians(EQUATORIAL_RADIUS);
  return (sl_vec2){arc * way.x / w, -arc * (1 - SQUARE_ECCENTRICITY) / (w * w * w)};
}

sl_vec2 sl_level_project(sl_level_projection projection, sl_vec2 degrees) {
  if (!projection.geographic) return degrees;
  sl_vec2 scale = metres_per_degree(projection.origin.y);
  sl_vec2 offset = sl_sub(degrees, projection.origin);
  return (sl_vec2){offset.x * scale.x + 0.0, offset.y * scale.y + 0.0};
}

// Of the numbers that project to just these metres, this prefers one with few digits. So a file's
// own coordinates come back as they were.
static double unproject_axis(double metres, double origin, double scale) {
  double offset = metres / scale;
  const double tries[] = {round((origin + offset) * 1e10) / 1e10, origin + offset,
                          origin + nextafter(offset, HUGE_VAL),
                          origin + nextafter(offset, -HUGE_VAL)};
  for (size_t i = 0; i < SL_LENGTH(tries); i++) {
    if ((tries[i] - origin) * scale == metres) return tries[i];
  }
  return origin + offset;
}

sl_vec2 sl_level_unproject(sl_level_projection projection, sl_vec2 metres) {
  if (!projection.geographic) return metres;
  sl_vec2 scale = metres_per_degree(projection.origin.y);
  return (sl_vec2){unproject_axis(metres.x, projection.origin.x, scale.x),
                   unproject_axis(metres.y, projection.origin.y, scale.y)};
}

static void reproject_shape(sl_shape *shape, sl_level_projection from, sl_level_projection to) {
  sl_vec2 *points = (sl_vec2 *)sl_shape_points(shape);
  for (size_t i = 0; i < shape->count; i++)
    points[i] = sl_level_project(to, sl_level_unproject(from, points[i]));
}

void sl_level_reproject(sl_level *level, sl_level_projection projection) {
  sl_level_object *objects = (sl_level_object *)level->objects;
  for (size_t i = 0; i < level->object_count; i++) {
    reproject_shape(&objects[i].shape, level->projection, projection);
    sl_measure_object(&objects[i]);
  }
  for (size_t i = 0; i < level->obstacle_count; i++) {
    sl_level_obstacle *obstacle = (sl_level_obstacle *)&level->obstacles[i];
    bool shares_points = obstacle->object < level->object_count && obstacle->shape.points &&
                         obstacle->shape.points == objects[obstacle->object].shape.points;
    if (!shares_points) reproject_shape(&obstacle->shape, level->projection, projection);
  }
  for (size_t i = 0; i < level->marker_count; i++) {
    sl_level_marker *marker = (sl_level_marker *)&level->markers[i];
    marker->position = objects[marker->object].position;
  }
  level->projection = projection;
}

typedef struct extent {
  sl_box box;    // Of all points.
  double radius; // The largest.
  bool has_edges;
} extent;

static extent extent_of(const sl_load *load) {
  extent all = {.box = sl_box_empty()};
  for (size_t i = 0; i < load->objects.count; i++) {
    const sl_shape *shape = &load->objects.items[i].shape;
    for (size_t k = 0; k < shape->count; k++)
      all.box = sl_box_with(all.box, sl_shape_points(shape)[k]);
    all.radius = fmax(all.radius, shape->radius);
    all.has_edges |= shape->count > 1;
  }
  return all;
}

static bool fits_globe(sl_box box) {
  return box.min.x >= -180 && box.max.x <= 180 && box.min.y >= -90 && box.max.y <= 90;
}

// Whether any obstacle is a grid or was made from one.
static bool has_cells(const sl_load *load) {
  for (size_t i = 0; i < load->obstacles.count; i++) {
    if (load->obstacles.items[i].object == SL_LEVEL_NO_OBJECT) return true;
  }
  return false;
}

bool sl_may_be_degrees(const char *code) {
  double number = 0;
  sl_read_number(code, &number);
  // EPSG lists the older systems of degrees together. The others are Japan's and Australia's.
  return (number >= 4000 && number < 5000) || number == 6668 || number == 7844;
}

bool sl_looks_geographic(const sl_load *load) {
  extent all = extent_of(load);
  double span = sl_magnitude(sl_sub(all.box.max, all.box.min));
  // A lone point or a few circles are more likely a game's, unless the circles are tiny.
  if (!all.has_edges && (span == 0 || span + 2 * all.radius >= 1)) return false;
  sl_vec2 nearest = {sl_clamp(0, all.box.min.x, all.box.max.x),
                     sl_clamp(0, all.box.min.y, all.box.max.y)};
  return fits_globe(all.box) && span < 1 && sl_length(nearest) > 1 && !has_cells(load) &&
         load->level->cell_size == 0;
}

bool sl_choose_projection(sl_load *load, sl_level_coordinates stated) {
  sl_level_coordinates chosen = load->options.coordinates ? load->options.coordinates : stated;
  if (chosen == SL_LEVEL_FLAT || (!chosen && !sl_looks_geographic(load))) return true;
  sl_clear_place(load);
  sl_box box = extent_of(load).box;
  if (box.min.x > box.max.x) box = (sl_box){{0, 0}, {0, 0}};
  if (!fits_globe(box) || has_cells(load))
    return sl_fail(load, SL_LEVEL_CHOICE,
                   "its coordinates cannot be longitude and latitude, which reach 180 and 90 and "
                   "make no tile grid. Give --coordinates flat.");
  // A round origin, short of the poles, where a degree east has no length.
  sl_vec2 origin = {round(500 * (box.min.x + box.max.x)) / 1000 + 0.0,
                    sl_clamp(round(500 * (box.min.y + box.max.y)) / 1000, -89.9, 89.9) + 0.0};
  sl_level level = {.obstacles = load->obstacles.items,
                    .obstacle_count = load->obstacles.count,
                    .objects = load->objects.items,
                    .object_count = load->objects.count,
                    .markers = load->markers.items,
                    .marker_count = load->markers.count};
  load->level->projection = (sl_level_projection){true, origin};
  sl_level_reproject(&level, load->level->projection);
  return true;
}

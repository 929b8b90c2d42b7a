// Adds a layer's cells and objects to the level, and the obstacles and markers that they make.
#include "tiled/tiled.h"

typedef struct wall_maker {
  tiled_map *map;
  const tiled_layer *layer;
  tiled_frame offset; // The layer's.
  sl_rings *rings;    // The points of the shape in hand.
} wall_maker;

// Returns the corners needed, and writes them if `capacity` is enough.
static size_t flatten(const tiled_figure *figure, sl_vec2 *points, size_t capacity) {
  sl_vec2 middle = {figure->size.x / 2, figure->size.y / 2};
  sl_vec2 radii = {fabs(middle.x), fabs(middle.y)};
  double largest = fmax(radii.x, radii.y);
  double tolerance = fmax(fmin(0.05, largest / 1000), largest / 100000);
  if (figure->form == TILED_ELLIPSE)
    return sl_ellipse_points(middle, radii, 0, tolerance, points, capacity);
  double radius = fmin(radii.x, radii.y);
  sl_vec2 reach = {radii.x - radius, radii.y - radius};
  return sl_capsule_points((sl_vec2){middle.x - reach.x, middle.y - reach.y},
                           (sl_vec2){middle.x + reach.x, middle.y + reach.y}, radius, tolerance,
                           points, capacity);
}

// How many corners an ellipse or capsule gets; 0 for any other figure.
static size_t count_round_corners(const tiled_figure *figure) {
  bool is_round = figure->form == TILED_ELLIPSE || figure->form == TILED_CAPSULE;
  return is_round ? flatten(figure, NULL, 0) : 0;
}

// Makes the points in hand those of the figure, in its own coordinates. Returns how many there are.
static size_t list_points(const wall_maker *maker, const tiled_figure *figure) {
  const sl_vec2 corners[] = {{0, 0}, {figure->size.x, 0}, figure->size, {0, figure->size.y}};
  bool has_points = figure->form >= TILED_POLYGON;
  size_t round = count_round_corners(figure);
  size_t count = has_points ? figure->count : SL_LENGTH(corners);
  if (round) count = round;
  if (count == 0 || !SL_LIST_RESERVE(maker->map->load, maker->rings->points, count)) return 0;
  sl_vec2 *points = maker->rings->points.items;
  if (round) flatten(figure, points, count);
  else memcpy(points, has_points ? figure->points : corners, count * sizeof *points);
  return count;
}

// The radius that the figure has in `frame`, if it is a circle there; else -1.
static double radius_in(const tiled_frame *frame, const tiled_figure *figure) {
  sl_vec2 half = {figure->size.x / 2, figure->size.y / 2};
  if (figure->form != TILED_ELLIPSE && !(figure->form == TILED_CAPSULE && half.x == half.y))
    return -1;
  sl_vec2 u = {frame->x_axis.x * half.x, frame->x_axis.y * half.x};
  sl_vec2 v = {frame->y_axis.x * half.y, frame->y_axis.y * half.y};
  double square = u.x * u.x + u.y * u.y;
  double rounding = square * 1e-14;
  if (fabs(v.x * v.x + v.y * v.y - square) > rounding || fabs(u.x * v.x + u.y * v.y) > rounding)
    return -1;
  return fabs(square - half.x * half.x) <= rounding ? fabs(half.x) : sqrt(square);
}

// The two frames are applied in turn, not as one, so that colliders which reach the edges of their
// tiles meet exactly.
static sl_vec2 place_point(const tiled_figure *figure, const tiled_frame *outer, sl_vec2 point) {
  return sl_tiled_frame_point(outer, sl_tiled_frame_point(&figure->frame, point));
}

static sl_vec2 middle_of(const tiled_figure *figure, const tiled_frame *outer) {
  sl_vec2 middle = {figure->size.x / 2, figure->size.y / 2};
  if (figure->form == TILED_POINT || figure->form >= TILED_POLYGON) middle = (sl_vec2){0, 0};
  return place_point(figure, outer, middle);
}

// A view that lasts until the next shape.
static sl_shape shape_of(const wall_maker *maker, const tiled_figure *figure,
                         const tiled_frame *outer) {
  tiled_frame whole = sl_tiled_frame_within(outer, &figure->frame);
  double radius = radius_in(&whole, figure);
  if (radius >= 0) return sl_circle(middle_of(figure, outer), radius);
  size_t count = list_points(maker, figure);
  sl_vec2 *points = maker->rings->points.items;
  for (size_t i = 0; i < count; i++) points[i] = place_point(figure, outer, points[i]);
  if (figure->form != TILED_POLYLINE) return sl_polygon(points, count);
  // A mirror image runs the other way, so that a one-way wall's side is mirrored too.
  bool is_mirrored = whole.x_axis.x * whole.y_axis.y < whole.x_axis.y * whole.y_axis.x;
  for (size_t i = 0; is_mirrored && i < count / 2; i++) {
    sl_vec2 first = points[i];
    points[i] = points[count - 1 - i];
    points[count - 1 - i] = first;
  }
  return sl_chain(points, count);
}

static sl_label collider_label(const sl_label *tile, const tiled_object *collider) {
  sl_label label = *tile;
  if (!*label.name) label.name = collider->traits.name;
  label.style = sl_style_over(collider->traits.style, &tile->style);
  return label;
}

// `image` places the tile's image on its layer.
static bool add_colliders(const wall_maker *maker, const tiled_tile *tile, const sl_label *label,
                          const tiled_frame *image) {
  tiled_frame frame = sl_tiled_frame_within(&maker->offset, image);
  // Even a collider that adds nothing counts, which bounds the time spent passing over them.
  if (!sl_spend(maker->map->load, tile->collider_count, 1)) return false;
  for (size_t i = 0; i < tile->collider_count; i++) {
    const tiled_object *collider = &tile->colliders[i];
    if (sl_tiled_is_open(&collider->traits)) continue;
    sl_label own = collider_label(label, collider);
    sl_shape shape = shape_of(maker, &collider->figure, &frame);
    if (!sl_add_shape(maker->map->load, &own, shape)) return false;
  }
  return true;
}

static bool describe_object(const wall_maker *maker, const tiled_object *from,
                            sl_level_object *object) {
  sl_load *load = maker->map->load;
  const tiled_figure *figure = &from->figure;
  sl_vec2 middle = middle_of(figure, &maker->offset);
  sl_shape shape =
      sl_tiled_figure_is_point(figure) ? sl_point(middle) : shape_of(maker, figure, &maker->offset);
  if (!sl_keep_shape(load, &shape)) return false;
  *object = sl_object_of(&from->traits, &shape);
  object->id_is_number = from->id != 0;
  if (object->id_is_number) object->id = sl_keep_text(load, sl_spell_number(from->id).text);
  object->tile = from->gid;
  object->position = middle;
  object->angle = sl_radians(from->rotation);
  if (figure->form < TILED_POLYGON && !sl_same(from->size, (sl_vec2){0, 0}))
    object->size = from->size;
  object->solid = sl_tiled_object_is_solid(maker->map, maker->layer, from);
  return true;
}

static bool add_object(const wall_maker *maker, const tiled_object *from) {
  sl_load *load = maker->map->load;
  const tiled_layer *layer = maker->layer;
  sl_tiled_set_place(maker->map, layer, from->id);
  sl_level_object object;
  sl_label label = sl_label_of(&layer->traits, &from->traits);
  if (!describe_object(maker, from, &object) || !sl_add_object(load, &label, &object)) return false;
  sl_count_items(load, layer->cells.index, 1, object.solid);
  sl_label_tile(load, &label, from->gid);
  if (object.solid && from->tile && from->tile->collider_count) {
    size_t before = load->obstacles.count;
    add_colliders(maker, from->tile, &label, &from->figure.frame);
    load->objects.items[label.object].solid = load->obstacles.count > before;
    return sl_sound(load);
  }
  if (object.solid) return sl_add_kept_shape(load, &label, &object.shape);
  sl_traits traits = from->traits;
  if (object.shape.kind == SL_POINT && !*label.name) {
    label.name = layer->traits.name;
    traits.named = layer->traits.named;
  } else if (!*label.name || from->figure.form == TILED_TEXT) {
    return true;
  }
  return sl_add_marker(load, &label, &traits);
}

// A kind of cell that is solid, but not as a square of a tile grid.
typedef struct loose_tile {
  const tiled_tile *tile; // NULL for any other kind.
  tiled_frame frame;
} loose_tile;

// Whether the tile's one collider is just its cell.
static bool collider_fills_cell(const wall_maker *maker, const loose_tile *loose) {
  const tiled_object *collider = loose->tile->colliders;
  if (loose->tile->collider_count != 1 || sl_tiled_is_open(&collider->traits) ||
      collider->figure.count > 4)
    return false;
  sl_shape shape = shape_of(maker, &collider->figure, &loose->frame);
  if (shape.kind != SL_POLYGON || shape.count != 4) return false;
  sl_vec2 cell = maker->map->grid.cell;
  for (size_t i = 0; i < 4; i++) {
    sl_vec2 corner = shape.points[i];
    sl_vec2 opposite = shape.points[(i + 2) % 4];
    sl_vec2 next = shape.points[(i + 1) % 4];
    if ((corner.x != 0 && corner.x != cell.x) || (corner.y != 0 && corner.y != -cell.y) ||
        (corner.x == next.x) == (corner.y == next.y) || corner.x == opposite.x ||
        corner.y == opposite.y)
      return false;
  }
  return true;
}

// About how much memory one such cell takes, so that far too many are refused before any is made.
static size_t memory_of(const loose_tile *loose) {
  size_t shapes = SL_GREATER(loose->tile->collider_count, 1);
  size_t points = 0;
  for (size_t i = 0; i < loose->tile->collider_count; i++) {
    const tiled_figure *figure = &loose->tile->colliders[i].figure;
    tiled_frame whole = sl_tiled_frame_within(&loose->frame, &figure->frame);
    if (radius_in(&whole, figure) < 0) points += figure->count + count_round_corners(figure);
  }
  return shapes * sizeof(sl_level_obstacle) + SL_GREATER(points, 4 * shapes) * sizeof(sl_vec2);
}

// Decides if such cells are squares, and returns about how much memory each takes as shapes.
static size_t judge_kind(const wall_maker *maker, sl_cell_kind *kind, loose_tile *loose) {
  tiled_map *map = maker->map;
  if (!kind->solid) return 0;
  const tiled_tile *tile = sl_tiled_find_tile(map, &map->tilesets, kind->number);
  sl_label_tile(map->load, &kind->label, kind->number);
  *loose = (loose_tile){tile, sl_tiled_cell_art_frame(&map->grid, &tile->art, kind->number)};
  kind->fills = map->grid.orientation == TILED_ORTHOGONAL &&
                (tile->collider_count == 0 || collider_fills_cell(maker, loose));
  if (!kind->fills) return memory_of(loose);
  if (tile->collider_count) kind->label = collider_label(&kind->label, tile->colliders);
  loose->tile = NULL;
  return 0;
}

static bool add_loose_tile(const wall_maker *maker, const loose_tile *loose, const sl_label *label,
                           tiled_cell cell) {
  if (loose->tile->collider_count) {
    tiled_frame anchor = sl_tiled_frame_at(cell.anchor);
    tiled_frame image = sl_tiled_frame_within(&anchor, &loose->frame);
    return add_colliders(maker, loose->tile, label, &image);
  }
  for (size_t i = 0; i < cell.corner_count; i++)
    cell.corners[i] = sl_tiled_frame_point(&maker->offset, cell.corners[i]);
  sl_shape footprint = sl_polygon(cell.corners, cell.corner_count);
  return sl_add_shape(maker->map->load, label, footprint);
}

static bool add_loose_tiles(const wall_maker *maker, const loose_tile *loose,
                            const sl_chunk *chunk) {
  const uint32_t *cell = chunk->cells;
  for (uint32_t row = 0; row < chunk->rows; row++) {
    if (row % 64 == 63) sl_report_progress(maker->map->load, "walls", row, chunk->rows);
    for (uint32_t column = 0; column < chunk->columns; column++, cell++) {
      if (*cell && loose[*cell - 1].tile &&
          !add_loose_tile(
              maker, &loose[*cell - 1], &maker->layer->cells.kinds[*cell - 1].label,
              sl_tiled_locate_cell(&maker->map->grid, chunk->column + column, chunk->row + row)))
        return false;
    }
  }
  return true;
}

static bool add_cells(const wall_maker *maker, sl_cell_layer *cells) {
  sl_load *load = maker->map->load;
  if (!sl_has_solid_cells(cells)) return true;
  if (!cells->block && !sl_tiled_read_cells_again(maker->map, maker->layer->json, cells))
    return false;
  loose_tile *loose = sl_scratch(load, cells->kind_count, sizeof *loose);
  if (!loose) return false;
  double memory = 0;
  for (size_t i = 0; i < cells->kind_count; i++)
    memory +=
        (double)judge_kind(maker, &cells->kinds[i], &loose[i]) * (double)cells->kinds[i].count;
  if (!sl_can_spend(load, (size_t)fmin(memory, UINT32_MAX), 1) || !sl_add_cell_grids(load, cells))
    return false;
  for (size_t i = 0; memory > 0 && i < cells->chunk_count; i++) {
    if (!add_loose_tiles(maker, loose, &cells->chunks[i])) return false;
  }
  return true;
}

bool sl_tiled_add_layer(tiled_map *map, tiled_layer *layer) {
  wall_maker maker = {map, layer, sl_tiled_frame_at(layer->cells.origin), &map->rings};
  sl_tiled_set_place(map, layer, 0);
  bool added = add_cells(&maker, &layer->cells) && sl_keep_cells(map->load, &layer->cells);
  for (size_t i = 0; added && i < layer->object_count; i++)
    added = add_object(&maker, &layer->objects[i]);
  return added;
}

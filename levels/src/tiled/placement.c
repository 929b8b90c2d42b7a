#include "tiled/placement.h"

#include "load/build.h"

tiled_frame sl_tiled_frame_at(sl_vec2 origin) { return (tiled_frame){{1, 0}, {0, 1}, origin}; }

static sl_vec2 frame_vector(const tiled_frame *frame, sl_vec2 vector) {
  return (sl_vec2){vector.x * frame->x_axis.x + vector.y * frame->y_axis.x,
                   vector.x * frame->x_axis.y + vector.y * frame->y_axis.y};
}

sl_vec2 sl_tiled_frame_point(const tiled_frame *frame, sl_vec2 point) {
  sl_vec2 vector = frame_vector(frame, point);
  return (sl_vec2){vector.x + frame->origin.x, vector.y + frame->origin.y};
}

tiled_frame sl_tiled_frame_within(const tiled_frame *outer, const tiled_frame *inner) {
  return (tiled_frame){frame_vector(outer, inner->x_axis), frame_vector(outer, inner->y_axis),
                       sl_tiled_frame_point(outer, inner->origin)};
}

static tiled_frame turning(double degrees, sl_vec2 origin) {
  sl_vec2 way = sl_direction(sl_radians(fmod(degrees, 360)));
  return (tiled_frame){way, {-way.y, way.x}, origin};
}

static sl_vec2 transposed(sl_vec2 point, bool swap) {
  return swap ? (sl_vec2){point.y, point.x} : point;
}

// Staggered rows; staggered columns are their transpose. Tiled halves sizes as whole numbers, and
// then takes a cell to be its two tips and its side (RenderParams in its hexagonalrenderer.cpp).
static tiled_cell locate_staggered_cell(const tiled_grid *grid, int64_t column, int64_t row) {
  bool swap = grid->staggers_x;
  sl_vec2 given = transposed(grid->cell, swap);
  double tip = trunc((given.y - grid->hex_side) / 2);
  sl_vec2 size = {2 * floor(given.x / 2), 2 * tip + grid->hex_side};
  int64_t line = swap ? column : row;
  bool is_shifted = (line % 2 != 0) != grid->staggers_even;
  double left = (double)(swap ? row : column) * size.x + (is_shifted ? size.x / 2 : 0);
  double top = (double)line * (tip + grid->hex_side);
  const sl_vec2 outline[] = {{size.x / 2, 0},      {size.x, tip},     {size.x, size.y - tip},
                             {size.x / 2, size.y}, {0, size.y - tip}, {0, tip}};
  tiled_cell cell = {.anchor =
                         swap ? (sl_vec2){top, left + size.x} : (sl_vec2){left, top + size.y}};
  for (size_t i = 0; i < TILED_MOST_CELL_CORNERS; i++) {
    if (i % 3 == 2 && 2 * tip == size.y) continue; // A diamond has no upright sides.
    cell.corners[cell.corner_count++] =
        transposed((sl_vec2){left + outline[i].x, top + outline[i].y}, swap);
  }
  return cell;
}

// From columns and rows to pixels, on a grid that is not staggered.
static tiled_frame lattice(const tiled_grid *grid) {
  sl_vec2 half = {grid->cell.x / 2, grid->cell.y / 2};
  if (grid->orientation == TILED_ISOMETRIC)
    return (tiled_frame){half, {-half.x, half.y}, {grid->rows * half.x, 0}};
  return (tiled_frame){{grid->cell.x, grid->skew.y}, {grid->skew.x, grid->cell.y}, {0, 0}};
}

tiled_cell sl_tiled_locate_cell(const tiled_grid *grid, int64_t column, int64_t row) {
  if (grid->orientation == TILED_STAGGERED || grid->orientation == TILED_HEXAGONAL)
    return locate_staggered_cell(grid, column, row);
  tiled_frame frame = lattice(grid);
  tiled_cell cell = {.corner_count = 4};
  for (int i = 0; i < 4; i++)
    cell.corners[i] = sl_tiled_frame_point(
        &frame, (sl_vec2){(double)(column + (i == 1 || i == 2)), (double)(row + (i >= 2))});
  cell.anchor = cell.corners[3];
  if (grid->orientation == TILED_ISOMETRIC) cell.anchor.y = cell.corners[2].y;
  return cell;
}

tiled_frame sl_tiled_art_frame(const tiled_grid *grid, const tiled_art *art, uint32_t gid,
                               sl_vec2 size) {
  sl_vec2 scale = {size.x / art->size.x, size.y / art->size.y};
  if (art->keeps_aspect) scale.x = scale.y = fmin(scale.x, scale.y);
  bool is_hexagonal = grid->orientation == TILED_HEXAGONAL;
  bool swaps = gid & TILED_FLIP_DIAGONAL && !is_hexagonal;
  // An image is flipped and turned about its middle, but one on its side keeps its bottom left.
  double shift = swaps ? (size.y - size.x) / 2 : 0;
  sl_vec2 middle = {size.x / 2 + art->offset.x * scale.x + shift,
                    size.y / 2 + art->offset.y * scale.y + shift};
  double degrees = (gid & TILED_FLIP_DIAGONAL ? 60 : 0) + (gid & TILED_TURN_120 ? 120 : 0);
  tiled_frame turn = turning(is_hexagonal ? degrees : 0, middle);
  tiled_frame flip = {{gid & TILED_FLIP_X ? -1 : 1, 0}, {0, gid & TILED_FLIP_Y ? -1 : 1}, {0, 0}};
  tiled_frame centred = {
      transposed((sl_vec2){scale.x, 0}, swaps), transposed((sl_vec2){0, scale.y}, swaps),
      transposed((sl_vec2){-art->size.x * scale.x / 2, -art->size.y * scale.y / 2}, swaps)};
  tiled_frame flipped = sl_tiled_frame_within(&flip, &centred);
  return sl_tiled_frame_within(&turn, &flipped);
}

tiled_frame sl_tiled_cell_art_frame(const tiled_grid *grid, const tiled_art *art, uint32_t gid) {
  sl_vec2 size = art->fits_cell ? grid->cell : art->size;
  tiled_frame frame = sl_tiled_art_frame(grid, art, gid, size);
  frame.origin.y -= size.y;
  return frame;
}

tiled_frame sl_tiled_object_frame(const tiled_grid *grid, sl_vec2 position, double degrees,
                                  bool is_slanted) {
  tiled_frame projection = sl_tiled_frame_at((sl_vec2){0, 0});
  if (grid->orientation == TILED_ISOMETRIC || grid->orientation == TILED_OBLIQUE) {
    // On an isometric map, a cell is its height in object units along both axes.
    sl_vec2 units = {grid->orientation == TILED_ISOMETRIC ? grid->cell.y : grid->cell.x,
                     grid->cell.y};
    projection = lattice(grid);
    projection.x_axis = (sl_vec2){projection.x_axis.x / units.x, projection.x_axis.y / units.x};
    projection.y_axis = (sl_vec2){projection.y_axis.x / units.y, projection.y_axis.y / units.y};
  }
  tiled_frame turn = turning(degrees, sl_tiled_frame_point(&projection, position));
  projection.origin = (sl_vec2){0, 0};
  return is_slanted ? sl_tiled_frame_within(&turn, &projection) : turn;
}

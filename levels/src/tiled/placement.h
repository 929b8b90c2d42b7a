// Where Tiled draws cells, tiles and objects: pixels, with y down.
#ifndef SL_TILED_PLACEMENT_H
#define SL_TILED_PLACEMENT_H

#include <sightline.h>

// A gid's bits above SL_LEVEL_TILE_BITS.
#define TILED_FLIP_X 0x80000000U
#define TILED_FLIP_Y 0x40000000U
#define TILED_FLIP_DIAGONAL 0x20000000U // On a hexagonal map, a turn of 60 degrees.
#define TILED_TURN_120 0x10000000U

// Takes (x, y) to x * x_axis + y * y_axis + origin.
typedef struct tiled_frame {
  sl_vec2 x_axis, y_axis, origin;
} tiled_frame;

tiled_frame sl_tiled_frame_at(sl_vec2 origin);
sl_vec2 sl_tiled_frame_point(const tiled_frame *frame, sl_vec2 point);
// The frame that does `inner` and then `outer`.
tiled_frame sl_tiled_frame_within(const tiled_frame *outer, const tiled_frame *inner);

typedef enum tiled_orientation {
  TILED_ORTHOGONAL,
  TILED_ISOMETRIC,
  TILED_STAGGERED,
  TILED_HEXAGONAL,
  TILED_OBLIQUE
} tiled_orientation;

typedef struct tiled_grid {
  tiled_orientation orientation;
  sl_vec2 cell, skew;
  double rows;     // An isometric map's left corner is this many cells from its top one.
  double hex_side; // 0 on a staggered map.
  bool staggers_x, staggers_even;
} tiled_grid;

enum { TILED_MOST_CELL_CORNERS = 6 };

typedef struct tiled_cell {
  sl_vec2 corners[TILED_MOST_CELL_CORNERS]; // Of its footprint.
  size_t corner_count;
  sl_vec2 anchor; // Where the bottom left of a tile's image goes.
} tiled_cell;

tiled_cell sl_tiled_locate_cell(const tiled_grid *grid, int64_t column, int64_t row);

// A tile's image, and how its tileset has it drawn.
typedef struct tiled_art {
  sl_vec2 size, offset;
  sl_vec2 alignment; // The point of a tile object's box that its position names, from 0 to 1.
  bool fits_cell, keeps_aspect;
} tiled_art;

// From the image to a box of `size` whose top left is (0, 0), with the gid's flips.
tiled_frame sl_tiled_art_frame(const tiled_grid *grid, const tiled_art *art, uint32_t gid,
                               sl_vec2 size);
// From the image to its place beside a cell's anchor.
tiled_frame sl_tiled_cell_art_frame(const tiled_grid *grid, const tiled_art *art, uint32_t gid);
// From an object's own coordinates to the map. A tile object is not slanted with the grid.
tiled_frame sl_tiled_object_frame(const tiled_grid *grid, sl_vec2 position, double degrees,
                                  bool is_slanted);

typedef enum tiled_form {
  TILED_POINT,
  TILED_TEXT,
  TILED_BOX,
  TILED_ELLIPSE,
  TILED_CAPSULE,
  TILED_POLYGON,
  TILED_POLYLINE
} tiled_form;

typedef struct tiled_figure {
  tiled_form form;
  tiled_frame frame;
  sl_vec2 size; // Of a box, ellipse or capsule, from (0, 0).
  const sl_vec2 *points;
  size_t count;
} tiled_figure;

// Before Tiled had points, people placed boxes with no size.
static inline bool sl_tiled_figure_is_point(const tiled_figure *figure) {
  if (figure->form >= TILED_POLYGON) return figure->count == 0;
  return figure->form == TILED_POINT || (figure->size.x == 0 && figure->size.y == 0);
}

static inline bool sl_tiled_figure_blocks(const tiled_figure *figure) {
  return figure->form != TILED_TEXT && !sl_tiled_figure_is_point(figure);
}

#endif

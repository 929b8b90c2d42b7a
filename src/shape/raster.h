// A prepared shape's raster approximation: cells that are known to be wholly inside it or wholly
// outside answer a point test at once. The rest are boundary cells.
#ifndef SL_SHAPE_RASTER_H
#define SL_SHAPE_RASTER_H

#include "shape/contour.h"

typedef enum sl_raster_cell {
  SL_RASTER_OUTSIDE = 0,
  SL_RASTER_INSIDE = 1,
  SL_RASTER_BOUNDARY = 3
} sl_raster_cell;

// The cells a side that suit this contour: a multiple of 4, or 0. There are never more than a few
// for each edge.
uint32_t sl_raster_side(const sl_contour *contour);

SL_INLINE size_t sl_raster_bytes(uint32_t side) { return (size_t)side * side / 4; }

// Fills `cells`, which has room for sl_raster_bytes.
sl_raster sl_rasterize(const sl_contour *contour, uint32_t side, uint8_t *cells);

// A point of the contour's box, measured in cells.
SL_INLINE sl_vec2 sl_raster_position(const sl_raster *raster, sl_vec2 origin, sl_vec2 point) {
  return (sl_vec2){(point.x - origin.x) * raster->scale.x, (point.y - origin.y) * raster->scale.y};
}

SL_INLINE sl_raster_cell sl_raster_cell_at(const sl_raster *raster, uint32_t cell) {
  return (sl_raster_cell)(raster->cells[cell / 4] >> (cell % 4 * 2) & 3);
}

// The point is in the contour's box.
SL_INLINE sl_raster_cell sl_raster_at(const sl_shape_index *index, sl_vec2 point) {
  const sl_raster *raster = &index->raster;
  if (!raster->side) return SL_RASTER_BOUNDARY;
  sl_vec2 position = sl_raster_position(raster, index->contour.box.min, point);
  return sl_raster_cell_at(raster, (uint32_t)position.y * raster->side + (uint32_t)position.x);
}

#endif

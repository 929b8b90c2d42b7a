// Polygons as Sightline and GEOS each hold them, plain and prepared.
#pragma once

#include "harness/maps.hpp"

#include <geos_c.h>

class BothPolygons {
public:
  explicit BothPolygons(Points ring);
  BothPolygons(const BothPolygons &) = delete;
  ~BothPolygons();

  const Points points;
  const sl_shape plain;
  sl_shape *const prepared;
  GEOSGeometry *const geos;
  const GEOSPreparedGeometry *const geos_prepared;
};

// Yours to destroy.
GEOSGeometry *geos_polygon(Points ring);

// Convex at 4 corners, spiky up to 20, and like a coastline above that, where it is a power of 2.
Points random_outline(size_t corners, sl_vec2 center, double size);

#include "peers/geos.hpp"

#include "harness/measure.hpp"

#include <algorithm>

GEOSGeometry *geos_polygon(Points ring) {
  [[maybe_unused]] static bool started = (initGEOS(nullptr, nullptr), true);
  ring.push_back(ring.front());
  GEOSCoordSequence *outline = GEOSCoordSeq_copyFromBuffer(&ring[0].x, ring.size(), 0, 0);
  return GEOSGeom_createPolygon(GEOSGeom_createLinearRing(outline), nullptr, 0);
}

BothPolygons::BothPolygons(Points ring)
    : points(std::move(ring)), plain(sl_polygon(points.data(), points.size())),
      prepared(sl_shape_prepare(&plain, nullptr)), geos(geos_polygon(points)),
      geos_prepared(GEOSPrepare(geos)) {}

BothPolygons::~BothPolygons() {
  sl_shape_destroy(prepared);
  GEOSPreparedGeom_destroy(geos_prepared);
  GEOSGeom_destroy(geos);
}

static std::vector<double> random_radii(size_t count) {
  std::vector<double> radii(count, count > 20 ? 0.7 : 1);
  if (count > 4 && count <= 20)
    for (double &radius : radii) radius = uniform(0.4, 1);
  for (size_t step = count; count > 20 && step > 1; step /= 2)
    for (size_t i = 0; i < count; i += step) {
      double wobble = uniform(-0.5, 0.5) * std::min(0.6, 0.6 * pow(16.0 * step / count, 0.8));
      radii[i + step / 2] =
          std::clamp((radii[i] + radii[(i + step) % count]) / 2 + wobble, 0.2, 1.2);
    }
  return radii;
}

Points random_outline(size_t corners, sl_vec2 center, double size) {
  double turn = uniform(0, 7);
  Points ring;
  for (double radius : random_radii(corners)) {
    double angle = turn + (ring.size() + uniform(0, 0.8)) * 2 * M_PI / corners;
    ring.push_back({center.x + size * radius * cos(angle), center.y + size * radius * sin(angle)});
  }
  return ring;
}

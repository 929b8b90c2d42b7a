// Questions about one shape, two shapes and many, beside GEOS.
#include "harness/measure.hpp"
#include "peers/geos.hpp"

#include <algorithm>
#include <deque>

namespace {

using Polygons = std::deque<BothPolygons>;
using Pair = std::pair<const BothPolygons *, const BothPolygons *>;

std::string corners_text(size_t corners) { return with_commas(corners) + " corners"; }

Polygons scattered(size_t corners, size_t count) {
  Polygons all;
  while (all.size() < count) {
    sl_vec2 center = {uniform(0, 6), uniform(0, 6)};
    all.emplace_back(random_outline(corners, center, uniform(0.6, 1.5)));
  }
  return all;
}

bool boxes_meet(sl_box a, sl_box b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

// Only pairs whose boxes meet, half of them overlapping, in random order.
std::vector<Pair> close_pairs(const Polygons &all, size_t count) {
  std::vector<Pair> pairs;
  for (bool overlap = true; pairs.size() < count;) {
    const BothPolygons *a = &all[uniform() * all.size()], *b = &all[uniform() * all.size()];
    if (a == b || !boxes_meet(sl_shape_bounds(a->prepared), sl_shape_bounds(b->prepared))) continue;
    if (sl_overlaps(a->prepared, b->prepared) != overlap) continue;
    require(GEOSPreparedIntersects(a->geos_prepared, b->geos) == overlap, "GEOS agrees on a pair");
    pairs.emplace_back(a, b);
    overlap = uniform() < 0.5;
  }
  return pairs;
}

Row beside_tg(Row row, const std::string &job, size_t corners) {
  return row.through("tg", recorded_lead(job, std::to_string(corners)));
}

void pair_rows(size_t corners, bool prepared) {
  std::string input = corners_text(corners) + (prepared ? ", prepared" : ", plain");
  if (!wanted("overlaps", input)) return;
  Polygons all = scattered(corners, corners > 256 ? 64 : 512);
  auto pairs = close_pairs(all, corners > 256 ? 256 : corners > 32 ? 2048 : 16384);
  Row row = {"overlaps", input, "GEOS", prepared ? 2.0 : corners <= 32 ? 5.0 : 0.0};
  compare(
      prepared ? beside_tg(row, "pair", corners) : row, pairs.size(),
      [&](size_t i) {
        auto [a, b] = pairs[i];
        return prepared ? sl_overlaps(a->prepared, b->prepared) : sl_overlaps(&a->plain, &b->plain);
      },
      [&](size_t i) {
        return GEOSPreparedIntersects(pairs[i].first->geos_prepared, pairs[i].second->geos);
      });
}

void point_row(size_t corners) {
  std::string input = corners_text(corners) + ", prepared";
  if (!wanted("contains_point", input)) return;
  Polygons all = scattered(corners, 64);
  std::vector<const BothPolygons *> polygons;
  Points points;
  std::vector<GEOSGeometry *> geos_points;
  while (points.size() < 1 << 16) {
    polygons.push_back(&all[uniform() * all.size()]);
    sl_box box = sl_shape_bounds(polygons.back()->prepared);
    points.push_back({uniform(box.min.x, box.max.x), uniform(box.min.y, box.max.y)});
    geos_points.push_back(GEOSGeom_createPointFromXY(points.back().x, points.back().y));
  }
  auto ours = [&](size_t i) { return sl_contains_point(polygons[i]->prepared, points[i]); };
  auto peer = [&](size_t i) {
    return GEOSPreparedIntersects(polygons[i]->geos_prepared, geos_points[i]) == 1;
  };
  for (size_t i = 0; i < points.size(); i++) require(ours(i) == peer(i), "GEOS agrees on a point");
  compare(beside_tg({"contains_point", input, "GEOS", 2}, "point", corners), points.size(), ours,
          peer);
  for (GEOSGeometry *point : geos_points) GEOSGeom_destroy(point);
}

sl_shape tiny_shape(const std::string &kind) {
  auto near = [] { return sl_vec2{uniform(0, 2), uniform(0, 2)}; };
  sl_vec2 a = near(), b = near(), c = near();
  if (kind == "segment") return sl_segment(a, b);
  if (kind == "triangle") return sl_triangle(a, b, c);
  return kind == "circle" ? sl_circle(a, b.x / 3)
                          : sl_rectangle({a, {a.x + b.x / 2, a.y + b.y / 2}});
}

void tiny_row(const std::string &first, const std::string &second) {
  if (!wanted("overlaps", first + " and " + second)) return;
  std::vector<sl_shape> a, b;
  while (a.size() < 4096) a.push_back(tiny_shape(first)), b.push_back(tiny_shape(second));
  measure({"overlaps", first + " and " + second, ""}, 1 << 18,
          [&](size_t i) { return sl_overlaps(&a[i % 4096], &b[(i + i / 4096) % 4096]); });
}

// A band along a wave, with the wave as its top or its bottom.
Points wavy_band(size_t corners, double level, double back) {
  Points ring = {{corners - 3.0, back}, {0, back}};
  for (size_t i = 0; i + 2 < corners; i++)
    ring.push_back({double(i), level + 40 * sin(i / 50.0) + 2 * sin(i / 2.0) + uniform(0, 0.1)});
  return ring;
}

// The same along long slanted teeth, whose boxes all meet.
Points slanted_comb(size_t corners, double level, double back) {
  Points ring = {{corners - 3.0, back}, {0, back}};
  for (size_t i = 0; i + 2 < corners; i++) ring.push_back({double(i), level + i % 2 * 90.0});
  for (sl_vec2 &point : ring) point.x += point.y * corners / 90;
  return ring;
}

void close_outline_row(const std::string &name, decltype(wavy_band) band, size_t corners,
                       bool prepared) {
  std::string input = with_commas(corners) + name + (prepared ? ", prepared" : ", plain");
  if (!wanted("overlaps", input)) return;
  BothPolygons a(band(corners, 0, -100)), b(band(corners, 0.5, 100));
  auto ours = [&](size_t) {
    return prepared ? sl_overlaps(a.prepared, b.prepared) : sl_overlaps(&a.plain, &b.plain);
  };
  auto peer = [&](size_t) { return GEOSPreparedIntersects(a.geos_prepared, b.geos); };
  require(!ours(0) && !peer(0), "the close outlines do not touch");
  compare({"overlaps", input, "GEOS", prepared ? 5.0 : 0.0}, 100000 / corners + 1, ours, peer);
}

// One coastline; one that crosses it, one inside it and one a little way off.
struct Coasts {
  explicit Coasts(size_t corners)
      : main(random_outline(corners, {0, 0}, 1)), crossing(random_outline(corners, {1, 0}, 1)),
        inside(random_outline(corners, {0, 0}, 0.15)), apart(random_outline(corners, {2.5, 0}, 1)) {
  }
  BothPolygons main, crossing, inside, apart;
};

void pair_query_rows(size_t corners, const std::function<const Coasts &()> &coasts) {
  std::string input = corners_text(corners) + ", prepared";
  size_t count = 20000 / corners + 1;
  if (wanted("covers", input)) {
    const Coasts &c = coasts();
    auto ours = [&](size_t) { return sl_covers(c.main.prepared, c.inside.prepared); };
    auto peer = [&](size_t) { return GEOSPreparedCovers(c.main.geos_prepared, c.inside.geos); };
    require(ours(0) && peer(0), "the inner coast is covered");
    compare({"covers", input, "GEOS"}, count, ours, peer);
  }
  if (wanted("distance", input)) {
    const Coasts &c = coasts();
    sl_gap gap;
    double distance;
    auto ours = [&](size_t) { return sl_distance(c.main.prepared, c.apart.prepared, &gap); };
    auto peer = [&](size_t) {
      return GEOSPreparedDistance(c.main.geos_prepared, c.apart.geos, &distance);
    };
    require(ours(0) && peer(0) && fabs(gap.distance - distance) < 1e-12, "GEOS agrees on a gap");
    compare({"distance", input, "GEOS"}, count, ours, peer);
  }
  auto alone = [&](const char *job, auto query) {
    if (!wanted(job, input)) return;
    const Coasts &c = coasts();
    measure({job, input, ""}, count, [&](size_t i) { return query(c, i); });
  };
  std::vector<sl_crossing> crossings(1 << 14);
  alone("crossings", [&](const Coasts &c, size_t) {
    return sl_crossings(c.main.prepared, c.crossing.prepared, crossings.data(), crossings.size());
  });
  alone("separation", [](const Coasts &c, size_t) {
    sl_vec2 push;
    return sl_separation(c.main.prepared, c.crossing.prepared, &push);
  });
  alone("sweep", [](const Coasts &c, size_t) {
    sl_contact contact;
    return sl_sweep(c.main.prepared, {3, 0.1}, c.apart.prepared, &contact);
  });
  alone("shape_cast", [](const Coasts &c, size_t i) {
    sl_ray ray = sl_ray_along({0, 0}, sl_direction(i));
    sl_shape_hit hit;
    return sl_shape_cast(c.main.prepared, &ray, &hit);
  });
  alone("shape_area", [](const Coasts &c, size_t) { return sl_shape_area(c.main.prepared) > 0; });
}

void prepare_row(size_t corners, const std::function<const Coasts &()> &coasts) {
  if (!wanted("shape_prepare", corners_text(corners))) return;
  const BothPolygons &polygon = coasts().main;
  sl_vec2 probe = polygon.points[0];
  GEOSGeometry *point = GEOSGeom_createPointFromXY(probe.x, probe.y);
  compare(
      {"shape_prepare", corners_text(corners), "GEOS"}, 20000 / corners + 1,
      [&](size_t) {
        sl_shape *prepared = sl_shape_prepare(&polygon.plain, nullptr);
        bool inside = sl_contains_point(prepared, probe);
        sl_shape_destroy(prepared);
        return inside;
      },
      [&](size_t) { // GEOS builds its index at the second question.
        const GEOSPreparedGeometry *prepared = GEOSPrepare(polygon.geos);
        int inside =
            GEOSPreparedIntersects(prepared, point) + GEOSPreparedIntersects(prepared, point);
        GEOSPreparedGeom_destroy(prepared);
        return inside;
      });
  GEOSGeom_destroy(point);
}

void convex_rows() {
  std::vector<sl_shape> boxes;
  auto row = [&](const char *job, auto query) {
    if (!wanted(job, "turned rectangles")) return;
    for (boxes.clear(); boxes.size() < 4096;)
      boxes.push_back(sl_turned_rectangle({uniform(0, 2), uniform(0, 2)}, {1, 0.5}, uniform(0, 7)));
    measure({job, "turned rectangles", ""}, 4095,
            [&](size_t i) { return query(&boxes[i], &boxes[i + 1]); });
  };
  sl_gap gap;
  sl_vec2 push;
  sl_contact contact;
  sl_crossing crossings[8];
  row("distance", [&](auto a, auto b) { return sl_distance(a, b, &gap); });
  row("crossings", [&](auto a, auto b) { return sl_crossings(a, b, crossings, 8); });
  row("separation", [&](auto a, auto b) { return sl_separation(a, b, &push); });
  row("sweep", [&](auto a, auto b) { return sl_sweep(a, {1, 0.3}, b, &contact); });
}

} // namespace

void rows() {
  for (size_t corners : {4, 8, 32, 256, 4096}) pair_rows(corners, true);
  for (size_t corners : {4, 8, 16, 32, 256, 4096}) pair_rows(corners, false);
  for (size_t corners : {100, 10000, 1000000})
    for (bool prepared : {true, false}) close_outline_row(" close", wavy_band, corners, prepared);
  for (bool prepared : {true, false})
    close_outline_row(" slanted teeth", slanted_comb, 2000, prepared);
  for (auto kind : {"segment", "triangle", "rectangle", "circle"}) tiny_row(kind, kind);
  tiny_row("rectangle", "circle");
  for (size_t corners : {4, 8, 32, 256, 4096}) point_row(corners);
  convex_rows();
  for (size_t corners : {128, 8192, 1048576}) {
    std::deque<Coasts> made;
    auto coasts = [&]() -> const Coasts & {
      return made.empty() ? made.emplace_back(corners) : made[0];
    };
    pair_query_rows(corners, coasts);
    prepare_row(corners, coasts);
  }
}

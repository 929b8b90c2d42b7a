// Shapes against a scene, and all pairs among many polygons beside GEOS's STRtree.
#include "peers/geos.hpp"
#include "scenes/subject.hpp"

namespace {

size_t geos_pairs(std::vector<GEOSGeometry *> &polygons) {
  struct Search {
    GEOSGeometry **self;
    const GEOSPreparedGeometry *prepared;
    size_t pairs;
  } search = {};
  auto test = [](void *item, void *context) {
    auto &found = *static_cast<Search *>(context);
    auto other = static_cast<GEOSGeometry **>(item);
    if (other > found.self) found.pairs += GEOSPreparedIntersects(found.prepared, *other);
  };
  GEOSSTRtree *tree = GEOSSTRtree_create(10);
  for (GEOSGeometry *&polygon : polygons) GEOSSTRtree_insert(tree, polygon, &polygon);
  for (GEOSGeometry *&polygon : polygons) {
    search = {&polygon, GEOSPrepare(polygon), search.pairs};
    GEOSSTRtree_query(tree, polygon, test, &search);
    GEOSPreparedGeom_destroy(search.prepared);
  }
  GEOSSTRtree_destroy(tree);
  return search.pairs;
}

template <class Name> bool count_pair(void *count, Name, Name) {
  return ++*static_cast<size_t *>(count);
}

size_t scene_pairs(const sl_scene *scene) {
  size_t pairs = 0;
  sl_each_overlapping_pair(scene, nullptr, count_pair<sl_id>, &pairs);
  return pairs;
}

OwnedScene scene_with(const std::vector<sl_shape> &shapes) {
  OwnedScene scene = owned(sl_scene_create(nullptr));
  for (const sl_shape &shape : shapes) sl_scene_add(scene.get(), &shape, nullptr, nullptr);
  return scene;
}

enum class Route { array, new_scene, kept_scene };

// Polygons of 5 to 20 corners, each overlapping about two others.
void all_pairs_row(size_t count, Route route) {
  const char *names[] = {" shapes", " added to a scene", " already in a scene"};
  std::string input = with_commas(count) + names[int(route)];
  if (!wanted("overlapping_pairs", input)) return;
  std::vector<Points> rings(count);
  std::vector<sl_shape> shapes;
  std::vector<GEOSGeometry *> polygons;
  for (Points &ring : rings) {
    sl_vec2 center = {uniform(0, 2 * sqrt(count)), uniform(0, 2 * sqrt(count))};
    size_t corners = uniform(5, 21);
    ring = random_outline(corners, center, uniform(0.6, 1.5));
    shapes.push_back(sl_polygon(ring.data(), ring.size()));
    polygons.push_back(geos_polygon(ring));
  }
  OwnedScene kept = scene_with(shapes);
  auto ours = [&](size_t) {
    if (route != Route::array)
      return route == Route::kept_scene ? scene_pairs(kept.get())
                                        : scene_pairs(scene_with(shapes).get());
    size_t pairs = 0;
    sl_shapes_each_overlapping_pair(shapes.data(), count, nullptr, count_pair<size_t>, &pairs);
    return pairs;
  };
  auto peer = [&](size_t) { return geos_pairs(polygons); };
  require(ours(0) == peer(0), "GEOS finds as many pairs");
  compare({"overlapping_pairs", input, "GEOS", route == Route::kept_scene ? 0.0 : 5.0}, 1, ours,
          peer);
  for (GEOSGeometry *polygon : polygons) GEOSGeom_destroy(polygon);
}

// `query` is given the scene, a place in free space and a stride.
template <class Query> void scene_row(const char *job, Subject &subject, Query query) {
  if (!wanted(job, subject.name)) return;
  const sl_scene *scene = subject.scene();
  std::vector<sl_ray> rays = rays_in(subject.world(), 4096);
  for (sl_ray &ray : rays) {
    double scale = 40 / hypot(ray.direction.x, ray.direction.y);
    ray.direction = {ray.direction.x * scale, ray.direction.y * scale};
  }
  measure({job, subject.name, ""}, rays.size(),
          [&](size_t i) { return query(scene, rays[i].origin, rays[i].direction); });
}

void scene_rows(Subject subject) {
  sl_id ids[64];
  scene_row("obstacles_at", subject, [&](auto scene, sl_vec2 at, sl_vec2 stride) {
    return sl_obstacles_at(scene, {at.x + stride.x, at.y + stride.y}, nullptr, ids, 64);
  });
  scene_row("obstacles_overlapping", subject, [&](auto scene, sl_vec2 at, sl_vec2) {
    sl_shape blast = sl_circle(at, 40);
    return sl_obstacles_overlapping(scene, &blast, nullptr, ids, 64);
  });
  scene_row("nearest_obstacle", subject, [&](auto scene, sl_vec2 at, sl_vec2) {
    sl_shape point = sl_point(at);
    return sl_nearest_obstacle(scene, &point, SL_UNLIMITED, nullptr, ids, nullptr);
  });
  scene_row("sweep_scene", subject, [&](auto scene, sl_vec2 at, sl_vec2 stride) {
    sl_shape crate = sl_rectangle({at, {at.x + 4, at.y + 4}});
    return sl_sweep_scene(scene, &crate, stride, nullptr, ids, nullptr);
  });
  scene_row("move_and_slide", subject, [&](auto scene, sl_vec2 at, sl_vec2 stride) {
    sl_slide slide;
    return sl_move_and_slide(scene, at, 4, stride, nullptr, &slide);
  });
}

} // namespace

void rows() {
  for (size_t count : {10000, 100000})
    for (Route route : {Route::array, Route::new_scene, Route::kept_scene})
      all_pairs_row(count, route);
  for (size_t edges : town_sizes) scene_rows(town_subject(edges));
  scene_rows({"tile level", stealth_level});
}

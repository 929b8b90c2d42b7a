// Visibility regions: beside CGAL where it can go, and elsewhere beside our own ordinary case.
#include "peers/cgal.hpp"
#include "peers/embree.hpp"
#include "scenes/subject.hpp"

#include <cstring>

namespace {
// Computes regions from a world's eyes in turn.
class Viewer {
public:
  Viewer(const World &its_world, const sl_scene *its_scene) : world(its_world), scene(its_scene) {}
  explicit Viewer(Subject &subject) : Viewer(subject.world(), subject.scene()) {}
  Viewer(const Viewer &) = delete;
  ~Viewer() { sl_region_destroy(region); }

  const World &world;
  const sl_scene *scene;
  sl_region *region = sl_region_create(nullptr);
  double range = SL_UNLIMITED, fov = 2 * SL_PI;

  sl_eye eye(size_t i) const { return {world.eye(i), range, double(i), fov, nullptr, 0}; }

  // Returns the points in the region.
  size_t look(size_t i) {
    sl_eye from = eye(i);
    if (sl_visibility(scene, &from, nullptr, region) != SL_OK) require(false, "sl_visibility");
    return sl_region_count(region);
  }

  Pass pass(size_t count) {
    return pass_of(count, [this](size_t i) { return look(i); });
  }

  // The time for each point, over as many eyes as give 50,000 points.
  Pass pass_by_point() {
    size_t count = 0, points = 0;
    for (double end = now_ns() + 0.2e9; points < 50000 && now_ns() < end;) points += look(count++);
    return [=, whole = pass(count)] { return whole() * count / points; };
  }

  // Each region must end where Embree's rays do.
  void check(const std::string &name) {
    Embree embree(world);
    require_mostly(1000, name, [&](size_t i) {
      size_t which = i / 20;
      if (i % 20 == 0) look(which);
      sl_eye from = eye(which);
      sl_vec2 along = sl_direction(from.angle + uniform(-0.49, 0.49) * fov);
      double depth = fmin(range, embree.depth(from.position, along));
      auto is_seen = [&](double d) {
        return sl_region_contains(region,
                                  {from.position.x + d * along.x, from.position.y + d * along.y});
      };
      return is_seen(fmax(0.98 * depth - 0.1, 0)) && !is_seen(1.02 * depth + 0.1);
    });
  }
};

double area_of(const Points &ring) {
  double twice = 0;
  for (size_t i = 2; i < ring.size(); i++)
    twice += (ring[i - 1].x - ring[0].x) * (ring[i].y - ring[0].y) -
             (ring[i - 1].y - ring[0].y) * (ring[i].x - ring[0].x);
  return fabs(twice) / 2;
}

void beside_cgal(const Row &row, Viewer &&viewer, std::optional<Cgal> &cgal) {
  if (!cgal) cgal.emplace(viewer.world.rings);
  for (size_t i = 0; i < 100; i++) {
    viewer.look(i);
    double share = sl_region_area(viewer.region) / area_of(cgal->visibility(viewer.world.eye(i)));
    require(fabs(share - 1) < 1e-9, row.input + ": the area of region " + with_commas(i));
  }
  auto peer = [&](size_t i) { return cgal->visibility(viewer.world.eye(i)).data(); };
  compare_passes(row, viewer.pass(1000), pass_of(1000, peer));
}

// A box or circle at each of the last 200 eyes, which together cover a fiftieth of the free space.
World with_movers(World world) {
  double free = 2 * area_of(world.rings[0]);
  for (const Points &ring : world.rings) free -= area_of(ring);
  double half = sqrt(free / 50 / 200) / 2;
  for (size_t i = 0; i < 200; i++) {
    sl_vec2 at = world.eye(world.eyes.size() - 1 - i);
    sl_shape box = sl_turned_rectangle(at, {2 * half, 2 * half}, i);
    if (i % 2) world.circles.push_back({at, half});
    else world.rings.emplace_back(sl_shape_points(&box), sl_shape_points(&box) + box.count);
  }
  return world;
}

void among_movers(const Row &row, Subject &map) {
  World crowded = with_movers(map.world());
  OwnedScene scene = owned(scene_of(map.world()));
  auto add = [&](const sl_shape &shape) {
    sl_obstacle_options options{};
    options.moving = true;
    require(sl_scene_add(scene.get(), &shape, &options, nullptr) == SL_OK, "sl_scene_add");
  };
  for (const Circle &circle : crowded.circles) add(sl_circle(circle.center, circle.radius));
  for (size_t i = map.world().rings.size(); i < crowded.rings.size(); i++)
    add(shape_of(crowded.rings[i]));
  Viewer with(crowded, scene.get()), without(map);
  with.check(row.job + " on " + row.input);
  compare_passes(row, with.pass(1000), without.pass(1000));
}

void map_rows(Subject &map) {
  std::optional<Cgal> cgal;
  auto row_for = [&](const char *job, double target) {
    double lead = recorded_lead("region", map.name);
    return lead ? Row{job, map.name, "CGAL", target}.through("TriVis", lead)
                : Row{job, map.name, "CGAL"};
  };
  if (wanted("region", map.name)) beside_cgal(row_for("region", 3), Viewer(map), cgal);
  if (const char *job = "region, never optimised"; wanted(job, map.name)) {
    World world = map.world();
    world.history = History::never_optimized;
    beside_cgal(row_for(job, 1), Viewer(world, owned(scene_of(world)).get()), cgal);
  }
  if (const char *job = "region among 200 movers"; wanted(job, map.name))
    among_movers({job, map.name, "ours, without them", 1 / 3.0}, map);
}

void point_row(const char *job, Subject &subject, Subject &ordinary, double range = SL_UNLIMITED,
               double fov = 2 * SL_PI) {
  if (!wanted(job, subject.name)) return;
  Viewer viewer(subject), usual(ordinary);
  viewer.range = range, viewer.fov = fov;
  viewer.check(std::string(job) + " on " + subject.name);
  compare_passes({job, subject.name, "ours, ordinary town", 1 / 4.0}, viewer.pass_by_point(),
                 usual.pass_by_point());
}

bool crossing_number(const sl_vec2 *ring, size_t count, sl_vec2 p) {
  bool inside = false;
  for (size_t i = 0, j = count - 1; i < count; j = i++) {
    sl_vec2 a = ring[i], b = ring[j];
    if ((a.y > p.y) != (b.y > p.y)) inside ^= p.x < a.x + (p.y - a.y) * (b.x - a.x) / (b.y - a.y);
  }
  return inside;
}

// Regions kept for questions about them. Question i is about a point near the eye of region i.
struct Kept {
  static constexpr size_t count = 64, questions = 20000;
  std::vector<sl_eye> eyes;
  std::vector<sl_region *> regions;
  Points probes;

  explicit Kept(Subject &subject) {
    for (size_t i = 0; i < count; i++) {
      eyes.push_back(sl_eye_at(subject.world().eye(i)));
      regions.push_back(sl_region_create(nullptr));
    }
    require(compute(subject.scene()) == SL_OK, "sl_visibility_batch");
    for (size_t i = 0; i < questions; i++) {
      sl_vec2 eye = eyes[i % count].position;
      probes.push_back({eye.x + uniform(-200, 200), eye.y + uniform(-200, 200)});
    }
  }
  ~Kept() {
    for (sl_region *region : regions) sl_region_destroy(region);
  }
  sl_status compute(const sl_scene *scene) {
    return sl_visibility_batch(scene, eyes.data(), count, nullptr, regions.data());
  }
  const sl_region *operator[](size_t i) const { return regions[i % count]; }
  sl_shape polygon(size_t i) const {
    return sl_polygon(sl_region_points((*this)[i]), sl_region_count((*this)[i]));
  }
};

template <class Ours, class Peer>
void question_row(const char *job, const char *baseline, Subject &subject, Ours ask,
                  Peer ask_plainly) {
  if (!wanted(job, subject.name)) return;
  Kept kept(subject);
  auto ours = [&](size_t i) { return ask(kept[i], kept.probes[i]); };
  auto peer = [&](size_t i) { return ask_plainly(kept.polygon(i), kept.probes[i]); };
  for (size_t i = 0; i < Kept::questions; i++) require(ours(i) == peer(i), job);
  compare({job, subject.name, baseline}, Kept::questions, ours, peer);
}

template <class Item>
void copy_row(const char *job, Subject &subject,
              size_t (*copy)(const sl_region *, Item *, size_t)) {
  if (!wanted(job, subject.name)) return;
  constexpr size_t room = 4096;
  Kept kept(subject);
  std::vector<Item> items(2 * room);
  Points points(room);
  compare(
      {job, subject.name, "memcpy of its points"}, 5000,
      [&](size_t i) { return copy(kept[i], items.data(), room); },
      [&](size_t i) {
        size_t count = std::min(room, sl_region_count(kept[i]));
        return memcpy(points.data(), sl_region_points(kept[i]), count * sizeof(sl_vec2));
      });
}

void reading_rows(Subject &subject) {
  question_row(
      "region contains", "crossing-number loop", subject, sl_region_contains,
      [](const sl_shape &ring, sl_vec2 p) { return crossing_number(ring.points, ring.count, p); });
  question_row(
      "region overlaps", "ours, as a polygon", subject,
      [](const sl_region *region, sl_vec2 p) {
        sl_shape body = sl_circle(p, 10);
        return sl_region_overlaps(region, &body);
      },
      [](const sl_shape &ring, sl_vec2 p) {
        sl_shape body = sl_circle(p, 10);
        return sl_overlaps(&ring, &body);
      });
  copy_row("region's obstacles", subject, sl_region_obstacles);
  copy_row("region's walls", subject, sl_region_walls);
  copy_row("region's triangle fan", subject, sl_region_triangle_fan);
}

void town_rows(size_t edges, Subject &ordinary) {
  Subject subject = town_subject(edges);
  std::optional<Cgal> cgal;
  if (wanted("region", subject.name)) {
    if (edges <= 10000) {
      beside_cgal({"region", subject.name, "CGAL"}, Viewer(subject), cgal);
    } else { // CGAL would take minutes to load it.
      Viewer viewer(subject), usual(ordinary);
      viewer.check(subject.name);
      compare_passes({"region", subject.name, "ours, ordinary town"}, viewer.pass(2000),
                     usual.pass(2000));
    }
  }
  if (const char *job = "batch of 64 regions"; wanted(job, subject.name)) {
    Kept kept(subject);
    Viewer viewer(subject);
    compare_passes({job, subject.name, "ours, one by one"},
                   pass_of(20, [&](size_t) { return kept.compute(subject.scene()); }),
                   [&] { return viewer.pass(Kept::count)() * Kept::count; });
  }
  point_row("short range, a point", subject, ordinary, block_size);
  point_row("10° cone, a point", subject, ordinary, SL_UNLIMITED, SL_PI / 18);
  reading_rows(subject);
}
} // namespace

void rows() {
  Subject ordinary = town_subject(10000);
  for (Subject &map : map_subjects()) map_rows(map);
  for (size_t edges : town_sizes) town_rows(edges, ordinary);
  for (Subject &subject : hurtful_subjects()) point_row("region, a point", subject, ordinary);
}

// Visibility regions: beside CGAL where it can go, and elsewhere beside our own ordinary case.
#include "peers/cgal.hpp"
#include "peers/embree.hpp"
#include "scenes/living.hpp"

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
  const sl_filter *filter = nullptr;
  double range = SL_UNLIMITED, fov = 2 * SL_PI;

  sl_eye eye(size_t i) const { return {world.eye(i), range, double(i), fov, nullptr, 0}; }

  // Returns the points in the region.
  size_t look(size_t i) {
    sl_eye from = eye(i);
    if (sl_visibility(scene, &from, filter, region) != SL_OK) require(false, "sl_visibility");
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

void beside_cgal(const Row &row, Viewer &&viewer, std::optional<Cgal> &cgal,
                 const sl_filter *filter = nullptr) {
  viewer.filter = filter;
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
  if (const char *job = "region, living"; wanted(job, map.name)) {
    Living living(map.world());
    std::optional<Cgal> with_crates;
    beside_cgal(row_for(job, 2.5), Viewer(living.world, living.scene.get()), with_crates,
                &living.filter);
  }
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
void question_row(const char *job, const char *baseline, double target, Subject &subject, Ours ask,
                  Peer ask_plainly) {
  if (!wanted(job, subject.name)) return;
  Kept kept(subject);
  auto ours = [&](size_t i) { return ask(kept[i], kept.probes[i]); };
  auto peer = [&](size_t i) { return ask_plainly(kept.polygon(i), kept.probes[i]); };
  for (size_t i = 0; i < Kept::questions; i++) require(ours(i) == peer(i), job);
  compare({job, subject.name, baseline, target}, Kept::questions, ours, peer);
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
      "region contains", "crossing-number loop", 1, subject, sl_region_contains,
      [](const sl_shape &ring, sl_vec2 p) { return crossing_number(ring.points, ring.count, p); });
  question_row(
      "region overlaps", "ours, as a polygon", 0, subject,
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

// The eyes of a game on a tile map, beside one that sees all round with no limit.
void tile_rows() {
  Subject level("stealth level", stealth_level);
  for (auto [job, fov] :
       {std::pair{"torch of 8 tiles", 2 * SL_PI}, {"70° cone of 8 tiles", 7 * SL_PI / 18}}) {
    if (!wanted(job, level.name)) continue;
    Viewer viewer(level), unlimited(level);
    viewer.range = 256, viewer.fov = fov;
    viewer.check(job);
    compare_passes({job, level.name, "ours, with no limit"}, viewer.pass(2000),
                   unlimited.pass(2000));
  }
}

// A scene of `count` shapes, each of which shapes the view.
struct Crowd {
  OwnedScene scene = owned(sl_scene_create(nullptr));
  sl_region *region = sl_region_create(nullptr);
  sl_eye eye = sl_eye_at({-5, -7});
  std::vector<sl_id> ids;

  Crowd(size_t count, sl_shape (*shape_at)(double i, double count)) : ids(2 * count) {
    for (size_t i = 0; i < count; i++) {
      sl_shape shape = shape_at(i, count);
      require(sl_scene_add(scene.get(), &shape, nullptr, nullptr) == SL_OK, "sl_scene_add");
    }
    require(sl_scene_optimize(scene.get()) == SL_OK, "sl_scene_optimize");
    look_and_list();
    require(sl_region_count(region) >= count, "a point for each of a crowd");
  }
  ~Crowd() { sl_region_destroy(region); }

  size_t look_and_list() {
    require(sl_visibility(scene.get(), &eye, nullptr, region) == SL_OK, "sl_visibility");
    return sl_region_obstacles(region, ids.data(), ids.size());
  }
};

// Where the time could grow with the square of the walls. If it did, the ratio would be 1/4.
void crowd_rows(const char *input, sl_shape (*shape_at)(double i, double count)) {
  if (const char *job = "region and its obstacles"; wanted(job, input)) {
    Crowd large(10000, shape_at), small(2500, shape_at);
    compare_passes({job, input, "ours, a quarter of them, 4 times", 0.5},
                   pass_of(1, [&](size_t) { return large.look_and_list(); }),
                   [&] { return 4 * pass_of(4, [&](size_t) { return small.look_and_list(); })(); });
  }
  if (const char *job = "fan of 1,080"; wanted(job, input)) {
    Crowd crowd(10000, shape_at);
    std::unique_ptr<sl_fan, void (*)(sl_fan *)> fan(sl_fan_create(nullptr), sl_fan_destroy);
    auto cast = [&](size_t) {
      return sl_cast_fan(crowd.scene.get(), &crowd.eye, nullptr, SL_BY_ANGLE, 1080, fan.get());
    };
    require(cast(0) == SL_OK, "sl_cast_fan");
    compare({job, input, "ours, ray by ray"}, 2, cast, [&](size_t) {
      double sum = 0;
      sl_fan_rays rays = sl_fan_results(fan.get());
      for (size_t i = 0; i < rays.count; i++)
        sum +=
            distance_along(crowd.scene.get(), sl_ray_along(crowd.eye.position, rays.directions[i]));
      return sum;
    });
  }
}
} // namespace

void rows() {
  Subject ordinary = town_subject(10000);
  for (Subject &map : map_subjects()) map_rows(map);
  for (size_t edges : town_sizes) town_rows(edges, ordinary);
  for (Subject &subject : hurtful_subjects()) point_row("region, a point", subject, ordinary);
  tile_rows();
  crowd_rows("a row of 10,000 posts", [](double i, double) { return sl_circle({10 * i, 0}, 1); });
  crowd_rows("10,000 walls overlapping in line", [](double i, double count) {
    return sl_segment({i, 0}, {i + count, 0});
  });
  crowd_rows("10,000 wedges meeting at the eye", [](double i, double count) {
    static Points corners;
    corners = {{-5, -7}, {count, 2 * i}, {count, 2 * i + 1}};
    return shape_of(corners);
  });
}

// Whole frames of a game: moves and rays, the stealth scene, a long session and two threads.
#include "peers/box2d.hpp"
#include "peers/embree.hpp"
#include "scenes/subject.hpp"

#include <thread>

namespace {
// A town of 10,000 buildings, of which some turn and circle about their homes by 1.2 units a frame.
class Crowd {
public:
  explicit Crowd(size_t mover_count) : world(town(60000)) {
    size_t stride = (world.rings.size() - 1) / mover_count;
    for (size_t body = 0; body + 1 < world.rings.size(); body++) add(body, body % stride == 0);
    require(sl_scene_optimize(scene.get()) == SL_OK, "sl_scene_optimize");
  }

  World world;
  OwnedScene scene = owned(sl_scene_create(nullptr));
  Box2d box2d;

  void move_ours(size_t frame) {
    each_pose(frame, [&](const Mover &mover, sl_vec2 at, double angle) {
      sl_scene_set_pose(scene.get(), mover.id, at, angle);
    });
  }
  void move_peers(size_t frame) {
    each_pose(frame, [&](const Mover &mover, sl_vec2 at, double angle) {
      box2d.set_pose(mover.body, at, angle);
    });
  }

private:
  struct Mover {
    sl_id id;
    size_t body;
    sl_vec2 home;
  };
  std::vector<Mover> movers;

  // The centre of the circle through a building's corners, so that turning keeps it in its plot.
  static sl_vec2 center_of(const Points &ring) {
    sl_vec2 a = ring[0], b = {ring[1].x - a.x, ring[1].y - a.y},
            c = {ring[2].x - a.x, ring[2].y - a.y};
    double bb = b.x * b.x + b.y * b.y, cc = c.x * c.x + c.y * c.y, d = 2 * (b.x * c.y - b.y * c.x);
    return {a.x + (c.y * bb - b.y * cc) / d, a.y + (b.x * cc - c.x * bb) / d};
  }

  void add(size_t body, bool moves) {
    Points ring = world.rings[body + 1];
    sl_vec2 home = moves ? center_of(ring) : sl_vec2{0, 0};
    for (sl_vec2 &p : ring) p = {p.x - home.x, p.y - home.y};
    sl_shape shape = shape_of(ring);
    sl_obstacle_options options{};
    options.moving = moves;
    sl_id id;
    require(sl_scene_add(scene.get(), &shape, &options, &id) == SL_OK, "sl_scene_add");
    box2d.add(ring);
    if (!moves) return;
    require(sl_scene_set_pose(scene.get(), id, home, 0) == SL_OK, "sl_scene_set_pose");
    box2d.set_pose(body, home, 0);
    movers.push_back({id, body, home});
  }

  template <class Place> void each_pose(size_t frame, Place place) {
    sl_vec2 way = sl_direction(0.2 * frame);
    for (const Mover &mover : movers) {
      way = {-way.y, way.x};
      place(mover, {mover.home.x + 5.9 * way.x, mover.home.y + 5.9 * way.y},
            0.03 * frame + mover.body % 7);
    }
  }
};

void moves_and_rays(size_t mover_count, double target) {
  constexpr size_t rays_a_frame = 1000, frames = 8;
  Row row = {"moves, then 1,000 rays", with_commas(mover_count) + " of 10,000 polygons",
             "Box2D 2.4", target};
  if (!wanted(row.job, row.input)) return;
  Crowd crowd(mover_count);
  std::vector<sl_ray> rays = rays_in(crowd.world, frames * rays_a_frame, 10 * block_size);
  auto our_ray = [&](size_t i) { return distance_along(crowd.scene.get(), rays[i]); };
  auto peer_ray = [&](size_t i) { return crowd.box2d.cast(rays[i]); };
  crowd.move_ours(0), crowd.move_peers(0);
  require_mostly(rays.size(), row.job, [&](size_t i) { return nearly(our_ray(i), peer_ray(i)); });

  auto frames_of = [&](void (Crowd::*move)(size_t), auto cast) {
    return pass_of(frames, [&crowd, move, cast, frame = size_t(0)](size_t i) mutable {
      (crowd.*move)(++frame);
      double sum = 0;
      for (size_t ray = 0; ray < rays_a_frame; ray++) sum += cast(i * rays_a_frame + ray);
      return sum;
    });
  };
  compare_passes(row, frames_of(&Crowd::move_ours, our_ray),
                 frames_of(&Crowd::move_peers, peer_ray));
}

void after_many_edits() {
  Row row = {"ray after 1,000,000 edits", "10,000 polygons", "ours, before them"};
  if (!wanted(row.job, row.input)) return;
  Crowd worn(1000);
  restart_uniform();
  Crowd fresh(1000);
  for (size_t frame = 1; frame <= 1000; frame++) worn.move_ours(frame);
  fresh.move_ours(1000);
  std::vector<sl_ray> rays = rays_in(worn.world, 20000);
  auto ours = [&](size_t i) { return distance_along(worn.scene.get(), rays[i]); };
  auto before = [&](size_t i) { return distance_along(fresh.scene.get(), rays[i]); };
  for (size_t i = 0; i < rays.size(); i++) require(ours(i) == before(i), row.job);
  compare(row, rays.size(), ours, before);
}

// Each frame slides the door, and computes 20 guards' cones and one torch.
class Stealth {
public:
  explicit Stealth(const World &level) : world(level), scene(owned(scene_of(level))) {
    sl_shape slab = sl_rectangle({{12, 0}, {20, 64}});
    require(sl_scene_add(scene.get(), &slab, nullptr, &door) == SL_OK, "sl_scene_add");
  }
  Stealth(const Stealth &) = delete;
  ~Stealth() { sl_region_destroy(region); }

  // Returns the area seen.
  double frame(size_t number) {
    sl_scene_set_pose(scene.get(), door, {44 * 32, 49 * 32.0 + number % 64}, 0);
    double area = look(sl_eye_at(world.eye(21 * number)));
    for (size_t guard = 1; guard <= 20; guard++)
      area +=
          look({world.eye(21 * number + guard), 300, double(guard), 70 * SL_PI / 180, nullptr, 0});
    return area;
  }

private:
  const World &world;
  OwnedScene scene;
  sl_id door;
  sl_region *region = sl_region_create(nullptr);

  double look(const sl_eye &eye) {
    if (sl_visibility(scene.get(), &eye, nullptr, region) != SL_OK) require(false, "sl_visibility");
    return sl_region_area(region);
  }
};

void stealth_frame() {
  Row row = {"stealth frame", "20 cones, a torch and a door", "ours, never optimised"};
  if (!wanted(row.job, row.input)) return;
  World level = stealth_level(), raw = level;
  raw.history = History::never_optimized;
  Stealth game(level), plain(raw);
  for (size_t i = 0; i < 20; i++) require(fabs(game.frame(i) / plain.frame(i) - 1) < 1e-9, row.job);
  compare(
      row, 200, [&](size_t i) { return game.frame(i); }, [&](size_t i) { return plain.frame(i); });
}

// `pass`, of `count` operations, is run by two threads at once, and then by one.
void on_two_threads(const Row &row, size_t count, const Pass &pass) {
  auto together = [&] {
    double start = now_ns();
    std::thread second(pass);
    pass();
    second.join();
    return (now_ns() - start) / (2 * count);
  };
  compare_passes(row, together, pass);
}

void thread_rows() {
  Subject subject = town_subject(10000);
  if (Row row = {"ray, two threads", subject.name, "ours, one thread", 1.8};
      wanted(row.job, row.input)) {
    const sl_scene *scene = subject.scene();
    std::vector<sl_ray> rays = rays_in(subject.world(), 1 << 14);
    on_two_threads(row, 1 << 18, pass_of(1 << 18, [&](size_t i) {
                     return distance_along(scene, rays[i % (1 << 14)]);
                   }));
  }
  if (Row row = {"region, two threads", subject.name, "ours, one thread", 1.8};
      wanted(row.job, row.input)) {
    const sl_scene *scene = subject.scene();
    on_two_threads(row, 5000, [&] {
      sl_region *region = sl_region_create(nullptr);
      double time = pass_of(5000, [&](size_t i) {
        sl_eye eye = sl_eye_at(subject.world().eye(i));
        return sl_visibility(scene, &eye, nullptr, region);
      })();
      sl_region_destroy(region);
      return time;
    });
  }
}
} // namespace

void rows() {
  moves_and_rays(1000, 10);
  moves_and_rays(10000, 0);
  after_many_edits();
  stealth_frame();
  thread_rows();
}

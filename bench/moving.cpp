// Characters that hold a motion for a second, and pushes out of shallow overlaps.
#include "peers/geos.hpp"
#include "scenes/subject.hpp"

namespace {

constexpr size_t frames = 64;

void mover_row(Subject &subject, const char *name, sl_shape shape, double radius, sl_vec2 up) {
  std::string input = std::string(name) + ", " + subject.name;
  if (!wanted("move", input)) return;
  const sl_scene *scene = subject.scene();
  std::vector<sl_ray> rays = rays_in(subject.world(), 256);
  sl_mover mover = sl_mover_at(&shape, {0, 0});
  mover.radius = radius;
  mover.up = up;
  measure({"move", input, ""}, rays.size() * frames, [&](size_t i) {
    const sl_ray &ray = rays[i / frames];
    if (i % frames == 0) mover.position = ray.origin;
    double scale = 3 / hypot(ray.direction.x, ray.direction.y);
    sl_move(scene, &mover, {ray.direction.x * scale, up.y ? 3 : ray.direction.y * scale}, nullptr);
    return mover.contact_count;
  });
}

void scene_separation_row(Subject &subject) {
  if (!wanted("separation_scene", subject.name)) return;
  const sl_scene *scene = subject.scene();
  // A town's outer wall is a polygon, whose solid holds every street.
  sl_filter filter = {};
  sl_obstacles_at(scene, subject.world().eye(0), nullptr, &filter.ignore, 1);
  std::vector<sl_shape> balls;
  for (const sl_ray &ray : rays_in(subject.world(), 1024)) {
    sl_hit hit;
    if (sl_cast(scene, &ray, nullptr, &hit))
      balls.push_back(
          sl_circle({hit.point.x + 3 * hit.normal.x, hit.point.y + 3 * hit.normal.y}, 5));
  }
  measure({"separation_scene", subject.name, ""}, balls.size(), [&](size_t i) {
    sl_vec2 push;
    return sl_separation_scene(scene, &balls[i], &filter, &push);
  });
}

// Two ragged outlines of radius 100, driven `depth` past their first touch.
void shallow_separation_row(size_t corners, int depth) {
  std::string input = std::to_string(corners) + " corners, " + std::to_string(depth) + " deep";
  if (!wanted("separation", input)) return;
  std::vector<Points> rings;
  while (rings.size() < 512) {
    Points moving = random_outline(corners, {-300, 0}, 100);
    Points fixed = random_outline(corners, {0, 0}, 100);
    sl_shape a = sl_polygon(moving.data(), corners), b = sl_polygon(fixed.data(), corners);
    sl_contact contact;
    require(sl_sweep(&a, {300, 0}, &b, &contact), "the outlines meet");
    sl_shape_posed(&a, {300 * contact.fraction + depth, 0}, 0, moving.data());
    rings.insert(rings.end(), {moving, fixed});
  }
  measure({"separation", input, ""}, rings.size() / 2, [&](size_t i) {
    sl_shape a = sl_polygon(rings[2 * i].data(), corners);
    sl_shape b = sl_polygon(rings[2 * i + 1].data(), corners);
    sl_vec2 push;
    return sl_separation(&a, &b, &push);
  });
}

void scene_rows(Subject subject) {
  mover_row(subject, "circle", sl_circle({0, 0}, 5), 0, {0, 0});
  mover_row(subject, "box with gravity", sl_rectangle({{-5, -8}, {5, 8}}), 0, {0, -1});
  mover_row(subject, "capsule with gravity", sl_segment({0, -3}, {0, 3}), 5, {0, -1});
  scene_separation_row(subject);
}

} // namespace

void rows() {
  for (size_t edges : town_sizes) scene_rows(town_subject(edges));
  scene_rows({"tile level", stealth_level});
  for (size_t corners : {16, 128})
    for (int depth : {2, 10}) shallow_separation_row(corners, depth);
}

// The time and memory to add a world's obstacles and optimise the scene.
#include "harness/meter.hpp"
#include "peers/cgal.hpp"
#include "scenes/subject.hpp"

namespace {
constexpr double budget_bytes_an_edge = 250;

size_t edges_added(const World &world) {
  size_t count = world.segments().size() + world.circles.size();
  for (const Points &ring : world.gone) count += ring.size();
  return count;
}

// Leaves out the time to destroy the scene.
Pass building(const World &world, double divisor = 1) {
  return [&world, divisor] {
    double start = now_ns();
    OwnedScene scene = owned(scene_of(world));
    return (now_ns() - start) / divisor;
  };
}

void beside_cgal(Subject &subject, double target) {
  if (!wanted("build", subject.name)) return;
  const World &world = subject.world();
  compare_passes({"build", subject.name, "CGAL", target}, building(world),
                 pass_of(1, [&](size_t) { return Cgal(world.rings), 0; }));
}

void growth(Subject &subject, Subject &usual, const char *baseline, double target) {
  if (!wanted("build, an edge", subject.name)) return;
  compare_passes({"build, an edge", subject.name, baseline, target},
                 building(subject.world(), edges_added(subject.world())),
                 building(usual.world(), edges_added(usual.world())));
}

void memory(Subject &subject, double target, bool with_peak) {
  const char *held_job = "memory, an edge", *peak_job = "peak memory, an edge";
  bool held = wanted(held_job, subject.name), peak = with_peak && wanted(peak_job, subject.name);
  if (!held && !peak) return;
  Meter meter;
  OwnedScene scene = owned(scene_of(subject.world(), nullptr, &meter.allocator));
  double edges = edges_added(subject.world());
  auto show = [&](const char *job, size_t bytes) {
    report({job, subject.name, "the budget", target, "C", "B"}, bytes / edges,
           budget_bytes_an_edge);
  };
  if (held) show(held_job, meter.held);
  if (peak) show(peak_job, meter.peak);
}
} // namespace

void rows() {
  for (Subject &map : map_subjects()) beside_cgal(map, 3);
  Subject small = town_subject(100), ordinary = town_subject(10000);
  Subject large = town_subject(100000), huge = town_subject(1000000);
  beside_cgal(small, 0);
  beside_cgal(ordinary, 3);
  growth(huge, large, "ours, 100,000 edges", 10 / 15.0);
  memory(small, 0, false);
  memory(ordinary, 0, false);
  memory(huge, 1, true);
  for (Subject &subject : hurtful_subjects()) {
    growth(subject, ordinary, "ours, ordinary town", 0);
    memory(subject, 0, false);
  }
}

// Inputs on which a query's time could grow with the square of their size. Each is set beside a
// quarter of itself, four times over, so the ratio is 1 for linear growth and 1/4 for quadratic.
// regions.cpp has the rows of this kind for regions and fans.
#include "scenes/subject.hpp"

#include <cmath>

namespace {
// `pass_for(size)` builds an input, checks an answer, and returns a pass of one query.
template <class Make>
void growth_row(const char *job, const char *input, size_t size, Make pass_for) {
  if (!wanted(job, input)) return;
  Pass large = pass_for(size), small = pass_for(size / 4);
  compare_passes({job, input, "ours, a quarter of them, 4 times", 0.5}, large,
                 [&] { return 4 * small(); });
}

// The ray along y = 0 hits each shape once.
void all_hits_rows(const char *input, sl_shape (*shape_at)(double i)) {
  auto row = [&](const char *job, auto count_hits) {
    growth_row(job, input, 10000, [&](size_t count) {
      std::shared_ptr<sl_scene> scene = owned(sl_scene_create(nullptr));
      for (size_t i = 0; i < count; i++) {
        sl_shape shape = shape_at(i);
        require(sl_scene_add(scene.get(), &shape, nullptr, nullptr) == SL_OK, "sl_scene_add");
      }
      require(sl_scene_optimize(scene.get()) == SL_OK, "sl_scene_optimize");
      auto cast = [=, hits = std::vector<sl_hit>(count + 1)](size_t) mutable {
        return count_hits(scene.get(), sl_ray_along({-1, 0}, {1, 0}), hits);
      };
      require(cast(0) == count, job + (" on " + std::string(input)));
      return pass_of(1, cast);
    });
  };
  row("all hits", [](const sl_scene *scene, sl_ray ray, std::vector<sl_hit> &hits) {
    return sl_cast_all(scene, &ray, nullptr, hits.data(), hits.size());
  });
  row("each hit", [](const sl_scene *scene, sl_ray ray, std::vector<sl_hit> &) {
    size_t count = 0;
    auto visit = [](void *sum, const sl_hit *) { return ++*static_cast<size_t *>(sum) > 0; };
    sl_cast_each(scene, &ray, nullptr, visit, &count);
    return count;
  });
}

// A square plate with a square hole in each cell of a grid, listed in no order.
struct Sieve {
  static constexpr double pitch = 10;
  Points points;
  std::vector<size_t> ring_ends;

  Sieve(size_t holes, double hole_size, double margin) {
    size_t side = sqrt(holes);
    add_square({side * pitch / 2, side * pitch / 2}, side * pitch + 2 * margin);
    for (size_t i = 0; i < holes; i++) {
      size_t cell = i * 761 % holes, row = cell / side; // A permutation, as 761 is prime.
      add_square({(cell % side + 0.5) * pitch, (row + 0.5) * pitch}, hole_size);
    }
  }

  sl_shape shape() const {
    return sl_polygon_rings(points.data(), ring_ends.data(), ring_ends.size());
  }

private:
  void add_square(sl_vec2 center, double size) {
    sl_shape square = sl_turned_rectangle(center, {size, size}, 0);
    points.insert(points.end(), sl_shape_points(&square), sl_shape_points(&square) + 4);
    ring_ends.push_back(points.size());
  }
};

// `holds(plate, thinner)` must be true. The plate covers the thinner one.
template <class Query> void holes_row(const char *job, Query holds) {
  growth_row(job, "a polygon with 10,000 holes", 10000, [&](size_t holes) {
    auto ask = [=, plate = Sieve(holes, 4, 0), thinner = Sieve(holes, 6, -1)](size_t) {
      return holds(plate.shape(), thinner.shape());
    };
    require(ask(0), job);
    return pass_of(1, ask);
  });
}

bool lights_a_hole(sl_shape plate, sl_shape) {
  OwnedScene scene = owned(sl_scene_create(nullptr));
  sl_region *region = sl_region_create(nullptr);
  sl_eye eye = sl_eye_at({5, 5});
  bool lights = sl_scene_add(scene.get(), &plate, nullptr, nullptr) == SL_OK &&
                sl_scene_optimize(scene.get()) == SL_OK &&
                sl_visibility(scene.get(), &eye, nullptr, region) == SL_OK &&
                fabs(sl_region_area(region) - 16) < 1e-9;
  sl_region_destroy(region);
  return lights;
}

// `shape_at(i, count)` stands where a light at (0, 0) reaches it.
void light_rows(const char *input, sl_shape (*shape_at)(double i, double count)) {
  auto row = [&](const char *job, double radius, double wall_depth) {
    growth_row(job, input, 4000, [&](size_t count) {
      std::shared_ptr<sl_scene> scene = owned(sl_scene_create(nullptr));
      for (size_t i = 0; i < count; i++) {
        sl_shape shape = shape_at(i, count);
        require(sl_scene_add(scene.get(), &shape, nullptr, nullptr) == SL_OK, "sl_scene_add");
      }
      require(sl_scene_optimize(scene.get()) == SL_OK, "sl_scene_optimize");
      std::shared_ptr<sl_painter> painter(sl_painter_create(nullptr), sl_painter_destroy);
      std::shared_ptr<sl_light_mesh> mesh(sl_light_mesh_create(nullptr), sl_light_mesh_destroy);
      sl_light light = sl_light_at({0, 0}, SL_UNLIMITED);
      light.radius = radius;
      light.wall_depth = wall_depth;
      auto trace = [=](size_t) {
        return sl_trace_light(painter.get(), scene.get(), &light, mesh.get()) == SL_OK;
      };
      require(trace(0), job);
      return pass_of(1, trace);
    });
  };
  row("trace a hard light", 0, SL_AUTO);
  row("trace a soft light", 4, SL_AUTO);
  row("trace whole obstacles", 0, SL_UNLIMITED);
}

// Seeds of a sunflower, spread so that few hide one another.
sl_shape forest_tree(double i, double count) {
  double distance = 2 * sqrt((i + 1) * count), angle = 2.399963 * i;
  return sl_circle({distance * cos(angle), distance * sin(angle)}, 2);
}
} // namespace

void rows() {
  all_hits_rows("10,000 walls in a row", [](double i) { return sl_segment({i, -1}, {i, 1}); });
  all_hits_rows("10,000 walls that tie", [](double i) {
    return sl_segment({5, -1 - i}, {5, 1 + i});
  });
  all_hits_rows("10,000 walls through a point", [](double i) {
    return sl_segment({5 - i / 1024, -1}, {5 + i / 1024, 1});
  });
  light_rows("4,000 trees", forest_tree);
  light_rows("4,000 posts in a row", [](double i, double count) {
    return sl_turned_rectangle({10 * i - 5 * count, 30}, {3, 3}, 0);
  });
  holes_row("shape_area",
            [](sl_shape a, sl_shape b) { return sl_shape_area(&a) > sl_shape_area(&b); });
  holes_row("covers", [](sl_shape a, sl_shape b) { return sl_covers(&a, &b); });
  holes_row("crossings", [](sl_shape a, sl_shape b) { return !sl_crossings(&a, &b, nullptr, 0); });
  holes_row("build, and a region", lights_a_hole);
}

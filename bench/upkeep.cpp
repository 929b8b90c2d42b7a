// 10,000 frames of digging or streaming, with only sl_scene_optimize_some to keep the scene fast.
#include "scenes/caves.hpp"

namespace {
using caves::Game;
using NewGame = std::function<std::unique_ptr<Game>()>;

constexpr size_t frames = 10000, edges_a_frame = 128;
constexpr int replays = 3;

double time_optimizing(sl_scene *scene) {
  double start = now_ns();
  require(sl_scene_optimize(scene) == SL_OK, "sl_scene_optimize");
  return now_ns() - start;
}

OwnedScene copy_of(const Game &game) {
  OwnedScene copy = owned(sl_scene_create(nullptr));
  game.copy_to(copy.get());
  return copy;
}

// Calls after_frame(game, frame, the time of its upkeep).
template <class Visit> std::unique_ptr<Game> play(const NewGame &new_game, Visit after_frame) {
  std::unique_ptr<Game> game = new_game();
  time_optimizing(game->scene.get());
  for (size_t frame = 0; frame < frames; frame++) {
    game->edit(frame);
    double start = now_ns();
    sl_status status = sl_scene_optimize_some(game->scene.get(), edges_a_frame);
    double upkeep = now_ns() - start;
    require(status == SL_OK, "sl_scene_optimize_some");
    after_frame(*game, frame, upkeep);
  }
  return game;
}

// Every replay does the same work in each frame, so a frame's best time is free of interruptions.
void slowest_frame(const std::string &input, const NewGame &new_game) {
  Row row = {"upkeep, slowest frame", input, "ours, optimising it whole", 10};
  if (!wanted(row.job, input)) return;
  std::vector<double> best(frames, INFINITY);
  double whole = INFINITY;
  for (int replay = 0; replay < replays; replay++) {
    auto game = play(new_game, [&](Game &, size_t frame, double upkeep) {
      best[frame] = std::min(best[frame], upkeep);
    });
    whole = std::min(whole, time_optimizing(copy_of(*game).get()));
  }
  report(row, *std::max_element(best.begin(), best.end()), whole);
}

void level_memory(const std::string &input, const NewGame &new_game) {
  Row row = {"peak memory, later frames", input, "ours, the first 2,500", 1 / 1.25, "C", "B"};
  if (!wanted(row.job, input)) return;
  size_t early = 0;
  auto game = play(new_game, [&](Game &now, size_t frame, double) {
    if (frame + 1 != frames / 4) return;
    early = now.meter.peak;
    now.meter.peak = now.meter.held;
  });
  report(row, game->meter.peak, early);
}

std::vector<sl_ray> rays_in_the_open(const Game &game, size_t count) {
  std::vector<sl_ray> rays;
  while (rays.size() < count) {
    sl_ray ray = sl_ray_along(game.place(), sl_direction(uniform(0, 2 * SL_PI)));
    if (!sl_obstacles_at(game.scene.get(), ray.origin, nullptr, nullptr, 0)) rays.push_back(ray);
  }
  return rays;
}

// Now and then, puts the same queries to the game's scene and to one built afresh.
template <class Query>
void beside_fresh(const char *job, const std::string &input, const NewGame &new_game, size_t count,
                  Query query) {
  if (!wanted(job, input)) return;
  double sums[2] = {};
  size_t samples = 0;
  play(new_game, [&](Game &game, size_t frame, double) {
    if ((frame + 1) % game.frames_a_sample()) return;
    samples++;
    OwnedScene fresh = copy_of(game);
    time_optimizing(fresh.get());
    const sl_scene *scenes[2] = {game.scene.get(), fresh.get()};
    std::vector<sl_ray> rays = rays_in_the_open(game, count);
    for (const sl_ray &ray : rays) {
      double ours = query(scenes[0], ray), right = query(scenes[1], ray);
      require(ours == right || fabs(ours / right - 1) < 1e-9, job + (" on " + input));
    }
    double best[2] = {INFINITY, INFINITY};
    for (int pass = 0; pass < 2 * replays; pass++) {
      Pass all = pass_of(count, [&](size_t i) { return query(scenes[pass % 2], rays[i]); });
      best[pass % 2] = std::min(best[pass % 2], all());
    }
    for (int i = 0; i < 2; i++) sums[i] += best[i];
  });
  report({job, input, "ours, a fresh scene", 1 / 1.3}, sums[0] / samples, sums[1] / samples);
}

void game_rows(const std::string &input, const NewGame &new_game) {
  slowest_frame(input, new_game);
  level_memory(input, new_game);
  beside_fresh("ray, with upkeep", input, new_game, 2000,
               [](const sl_scene *scene, const sl_ray &ray) { return distance_along(scene, ray); });
  sl_region *region = sl_region_create(nullptr);
  beside_fresh("region, with upkeep", input, new_game, 200,
               [&](const sl_scene *scene, const sl_ray &ray) {
                 sl_eye eye = sl_eye_at(ray.origin);
                 require(sl_visibility(scene, &eye, nullptr, region) == SL_OK, "sl_visibility");
                 return sl_region_area(region);
               });
  sl_region_destroy(region);
}

void streaming_rows(const std::string &way, caves::Streaming::Route route) {
  game_rows("streaming " + way, [=] { return std::make_unique<caves::Streaming>(route); });
}

void optimize_again() {
  Row row = {"optimise, nothing changed", "1,024 x 1,024 tiles", "ours, the first time", 1000};
  if (!wanted(row.job, row.input)) return;
  caves::Digging game;
  double whole = time_optimizing(game.scene.get());
  report(row, pass_of(1000, [&](size_t) { return sl_scene_optimize(game.scene.get()); })(), whole);
}
} // namespace

void rows() {
  game_rows("digging 1,024 x 1,024 tiles", [] { return std::make_unique<caves::Digging>(); });
  streaming_rows("east", [](double frame) { return sl_vec2{frame / 2, 0}; });
  streaming_rows("north-west", [](double frame) { return sl_vec2{-0.3 * frame, -0.4 * frame}; });
  streaming_rows("round a circle", [](double frame) {
    return sl_vec2{500 * cos(frame / 1000), 500 * sin(frame / 1000)};
  });
  optimize_again();
}

// First-person frames beside a plain loop that fetches one texel a pixel, and light masks.
#include "scenes/subject.hpp"

#include <cairo.h>
#include <cmath>
#include <sightline_level_view.h>
#include <thread>

namespace {

constexpr uint32_t width = 1920, height = 1080;
constexpr size_t poses = 12;

std::vector<uint32_t> pixels(size_t{width} * height);
const sl_image screen = {pixels.data(), width, height, 0};

// The baseline: no geometry, fog or mipmaps, and a texture small enough to stay in the cache.
__attribute__((noinline)) uint32_t fetch_texels(size_t pose) {
  static const std::vector<uint32_t> texture(64 * 64, 0xff808080);
  const uint32_t *texels = texture.data();
  for (uint32_t y = 0; y < height; y++) {
    uint32_t *row = pixels.data() + size_t{y} * width;
    uint32_t u = y * 9001, v = y * 40503 + pose, u_step = 20000 + 7 * y, v_step = 9000 + 3 * y;
    for (uint32_t x = 0; x < width; x++, u += u_step, v += v_step)
      row[x] = texels[(v >> 16 & 63) * 64 + (u >> 16 & 63)];
  }
  return pixels[pose];
}

// A view of a scene from several places.
struct Tour {
  sl_scene *scene;
  std::unique_ptr<sl_view, void (*)(sl_view *)> view{sl_view_create(nullptr), sl_view_destroy};
  Points eyes;
  std::vector<sl_sprite> sprites;

  Tour(sl_scene *its_scene, Points its_eyes) : scene(its_scene), eyes(std::move(its_eyes)) {}

  void prepare(size_t pose) const {
    sl_frame frame{};
    frame.width = width;
    frame.height = height;
    frame.position = eyes[pose % eyes.size()];
    frame.angle = 0.1 + 2.4 * pose;
    frame.sprites = sprites.data();
    frame.sprite_count = sprites.size();
    require(sl_view_prepare(view.get(), scene, &frame) == SL_OK, "a frame is prepared");
  }

  sl_status draw(size_t pose) const {
    prepare(pose);
    return sl_view_draw(view.get(), &screen);
  }

  // The time includes starting the second thread.
  sl_status draw_on_two_threads(size_t pose) const {
    prepare(pose);
    std::thread other(sl_view_draw_band, view.get(), &screen, 0, height / 2);
    sl_status status = sl_view_draw_band(view.get(), &screen, height / 2, height);
    other.join();
    return status;
  }
};

const char *const plain = "1080p frame";
const char *const full = "1080p frame, every feature";
const char *const threaded = "1080p frame, 2 threads";
const char *const full_threaded = "1080p frame, all, 2 threads";

void frame_rows(const Tour &tour, const std::string &input, const char *one, const char *two,
                double target) {
  require(tour.draw(0) == SL_OK, "a frame is drawn");
  if (wanted(one, input))
    compare(
        {one, input, "texel loop", target}, poses, [&](size_t i) { return tour.draw(i); },
        fetch_texels);
  if (two && wanted(two, input))
    compare(
        {two, input, "texel loop"}, poses, [&](size_t i) { return tour.draw_on_two_threads(i); },
        fetch_texels);
}

void demo_rows() {
  sl_level *level = sl_level_demo();
  OwnedScene scene = owned(sl_scene_create(nullptr));
  require(sl_level_add_to_scene(level, scene.get(), nullptr) == SL_OK &&
              sl_scene_optimize(scene.get()) == SL_OK,
          "the demo level loads");
  Points eyes = {sl_level_find_marker(level, "start")->position};
  sl_box box = sl_scene_summarize(scene.get()).bounds;
  restart_uniform();
  while (eyes.size() < poses) {
    sl_vec2 eye = {uniform(box.min.x, box.max.x), uniform(box.min.y, box.max.y)};
    if (sl_obstacles_at(scene.get(), eye, nullptr, nullptr, 0) == 0) eyes.push_back(eye);
  }

  Tour tour(scene.get(), eyes);
  sl_look look{};
  look.wall_height = level->cell_size;
  sl_view_set_look(tour.view.get(), scene.get(), &look);
  frame_rows(tour, "demo", plain, threaded, 1 / 1.3);

  for (bool unlit : {true, false}) {
    sl_level_view_options options{look, unlit};
    sl_level_error error;
    size_t count = 0;
    tour.sprites.resize(level->marker_count);
    require(sl_level_dress_view(level, scene.get(), &options, tour.view.get(), tour.sprites.data(),
                                &count, &error),
            "the demo level is dressed");
    tour.sprites.resize(unlit ? 0 : count);
    if (unlit) frame_rows(tour, "demo, low walls and grates", plain, nullptr, 1 / 1.3);
    else frame_rows(tour, "demo", full, full_threaded, 0);
  }
  sl_level_destroy(level);
}

// Makes every other obstacle low or a grate, and puts a light and a sprite near every eye.
void furnish(Tour &tour) {
  sl_view *view = tour.view.get();
  double wall = sl_view_look(view).wall_height;
  size_t i = 0;
  for (sl_id id = sl_scene_next(tour.scene, SL_NO_ID); id;
       id = sl_scene_next(tour.scene, id), i++) {
    sl_material material{};
    material.side.texture = i % 4 == 3 ? SL_TEXTURE_GRATE : SL_TEXTURE_STONE;
    material.height = i % 4 == 1 ? wall / 3 : 0;
    sl_view_set_material(view, id, &material);
  }
  for (uint32_t pose = 0; pose < poses; pose++) {
    sl_vec2 eye = tour.eyes[pose], ahead = sl_direction(2.4 * pose);
    sl_light light = sl_light_at(eye, 6 * wall);
    require(sl_view_set_light(view, pose, tour.scene, &light, sl_rgb(0xffc080)) == SL_OK,
            "a light");
    tour.sprites.push_back({});
    tour.sprites.back().position = {eye.x + 2 * wall * ahead.x, eye.y + 2 * wall * ahead.y};
  }
}

// Gives a grid five kinds of wall.
void number_tiles(Tour &tour) {
  for (sl_id id = sl_scene_next(tour.scene, SL_NO_ID); id; id = sl_scene_next(tour.scene, id)) {
    sl_obstacle_info info;
    sl_scene_get(tour.scene, id, &info);
    std::vector<uint32_t> tiles(info.is_tiles ? info.tiles.columns * info.tiles.rows : 0);
    for (size_t i = 0; i < tiles.size(); i++) tiles[i] = i / 3 % 5;
    require(sl_view_set_tiles(tour.view.get(), id, 0, tiles.data(), tiles.size()) == SL_OK,
            "tiles");
  }
  uint32_t tile = 0;
  for (sl_texture texture :
       {SL_TEXTURE_BRICK, SL_TEXTURE_STONE, SL_TEXTURE_WOOD, SL_TEXTURE_METAL, SL_TEXTURE_PANELS}) {
    sl_material material = sl_material_default();
    material.side.texture = texture;
    sl_view_set_tile_material(tour.view.get(), tile++, &material);
  }
}

void tile_rows(Subject subject) {
  const char *tiled = "1080p frame, five tiles", *lit = "1080p frame, unlimited light",
             *pick = "view pick";
  if (!wanted(tiled, subject.name) && !wanted(lit, subject.name) && !wanted(pick, subject.name))
    return;
  Tour tour(subject.scene(), subject.world().eyes);
  number_tiles(tour);
  frame_rows(tour, subject.name, tiled, nullptr, 1 / 1.3);
  if (wanted(pick, subject.name))
    measure({pick, subject.name, ""}, 100000, [&](size_t i) {
      return sl_view_pick(tour.view.get(), i * 7 % width, i * 11 % height).depth;
    });
  sl_light light = sl_light_at(tour.eyes[0], SL_UNLIMITED);
  require(sl_view_set_light(tour.view.get(), 0, tour.scene, &light, sl_rgb(0xffc080)) == SL_OK,
          "a light");
  frame_rows(tour, subject.name, lit, nullptr, 0);
}

constexpr uint32_t mask_side = 1024;

// What a program would do without masks: fill the region with cairo, through a radial gradient.
void fill_with_cairo(cairo_t *cr, const sl_region *region, const sl_mask &mask) {
  sl_eye eye = sl_region_eye(region);
  cairo_identity_matrix(cr);
  cairo_scale(cr, 1 / mask.pixel_size.x, 1 / mask.pixel_size.y);
  cairo_translate(cr, -mask.origin.x, -mask.origin.y);
  const sl_vec2 *points = sl_region_points(region), at = eye.position;
  for (size_t i = 0; i < sl_region_count(region); i++) cairo_line_to(cr, points[i].x, points[i].y);
  cairo_pattern_t *fade = cairo_pattern_create_radial(at.x, at.y, 0, at.x, at.y, eye.range);
  cairo_pattern_add_color_stop_rgba(fade, 0, 0, 0, 0, 1);
  cairo_pattern_add_color_stop_rgba(fade, 1, 0, 0, 0, 0);
  cairo_set_source(cr, fade);
  cairo_fill(cr);
  cairo_pattern_destroy(fade);
}

// Lights that reach the sides of the mask.
void mask_rows(Subject &subject) {
  const char *hard = "1024px light mask", *soft = "1024px light mask, soft";
  if (!wanted(hard, subject.name) && !wanted(soft, subject.name)) return;
  std::vector<uint8_t> ours(mask_side * mask_side), theirs(ours);
  sl_painter *painter = sl_painter_create(nullptr);
  sl_region *region = sl_region_create(nullptr);
  cairo_surface_t *surface = cairo_image_surface_create_for_data(theirs.data(), CAIRO_FORMAT_A8,
                                                                 mask_side, mask_side, mask_side);
  cairo_t *cr = cairo_create(surface);
  cairo_set_operator(cr, CAIRO_OPERATOR_ADD);
  sl_box box = sl_scene_summarize(subject.scene()).bounds;
  double range = (box.max.x - box.min.x) / 10, pixel = 2 * range / mask_side;

  auto paint = [&](size_t i, double radius, bool with_cairo) {
    sl_vec2 at = subject.world().eye(i), corner = {at.x - range, at.y - range};
    sl_light light = sl_light_at(at, range);
    light.radius = radius;
    light.wall_depth = 0; // Cairo is given only the region.
    light.paint.falloff = SL_FALLOFF_LINEAR;
    sl_mask mask = {ours.data(), mask_side, mask_side, 0, corner, {pixel, pixel}};
    if (!with_cairo) return sl_paint_light(painter, subject.scene(), &light, &mask);
    sl_status status = sl_visibility(subject.scene(), &light.eye, nullptr, region);
    fill_with_cairo(cr, region, mask);
    return status;
  };
  require(paint(0, 0, false) == SL_OK && paint(0, 0, true) == SL_OK, "masks are painted");
  for (size_t i = 0; i < ours.size(); i++)
    if (std::abs(ours[i] - theirs[i]) > 32) require(false, "cairo paints the same mask");
  if (wanted(hard, subject.name))
    compare(
        {hard, subject.name, "cairo"}, poses, [&](size_t i) { return paint(i, 0, false); },
        [&](size_t i) { return paint(i, 0, true); });
  if (wanted(soft, subject.name))
    measure({soft, subject.name, ""}, poses, [&](size_t i) { return paint(i, range / 50, false); });
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
  sl_region_destroy(region);
  sl_painter_destroy(painter);
}

} // namespace

void rows() {
  demo_rows();
  tile_rows({"stealth level", stealth_level});
  std::vector<Subject> subjects = map_subjects();
  subjects.emplace_back("stealth level", stealth_level);
  subjects.push_back(town_subject(10000));
  for (Subject &subject : subjects) {
    mask_rows(subject);
    if (!wanted(plain, subject.name) && !wanted(full, subject.name)) continue;
    Tour tour(subject.scene(), subject.world().eyes);
    frame_rows(tour, subject.name, plain, nullptr, 1 / 1.3);
    furnish(tour);
    frame_rows(tour, subject.name, full, nullptr, 0);
  }
}

// Walk through a level in first person: `make play`, or `make play MAP=file`.
//
// W, A, S and D move, and the arrows or the mouse (after a click) look around. Space opens and
// shuts the nearest door, Tab switches to the map, and Escape quits.
#include <SDL.h>
#include <sightline_level_view.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 720, MINIMAP = 200 };

typedef struct game {
  sl_level *level;
  sl_scene *scene;
  sl_view *view;
  sl_painter *painter;
  sl_id *ids;  // For each of the level's obstacles.
  double wall; // The height of a wall, which sets the scale of everything else.
  sl_mover body;
  sl_frame frame; // The camera, which follows the body and holds the player's heading.
  size_t door;    // The last one used, as an index into the level's obstacles.
  double *opened; // For each obstacle, from 0 to 1.
  double door_speed;
  bool top_down;
} game;

static void require(bool holds, const char *message) {
  if (holds) return;
  fprintf(stderr, "walk: %s\n", message);
  exit(1);
}

static void check(sl_status status) { require(status == SL_OK, sl_status_text(status)); }

// ---- Loading ----

// The roomiest of some places spread over the level, preferring those with walls all round.
static sl_vec2 find_start(const game *g) {
  sl_box box = sl_scene_summarize(g->scene).bounds;
  sl_vec2 best = {0, 0};
  double best_room = 0;
  for (int i = 1; i <= 500; i++) {
    sl_vec2 at = {box.min.x + (box.max.x - box.min.x) * fmod(i * 0.7549, 1),
                  box.min.y + (box.max.y - box.min.y) * fmod(i * 0.5698, 1)};
    if (sl_obstacles_at(g->scene, at, NULL, NULL, 0) > 0) continue;
    double room = 0;
    for (int turn = 0; turn < 16; turn++) {
      sl_ray ray = sl_ray_along(at, sl_direction(turn * SL_PI / 8));
      sl_hit hit;
      room += sl_cast(g->scene, &ray, NULL, &hit) ? fmin(hit.distance, 4 * g->wall) : g->wall / 99;
    }
    if (room > best_room) best = at;
    best_room = fmax(room, best_room);
  }
  return best;
}

static void load(game *g, const char *path) {
  sl_level_error error;
  g->level = path ? sl_level_open(path, NULL, &error) : sl_level_demo();
  require(g->level, error.message);
  g->scene = sl_scene_create(NULL);
  g->view = sl_view_create(NULL);
  g->painter = sl_painter_create(NULL);
  g->ids = calloc(g->level->obstacle_count + 1, sizeof *g->ids);
  g->opened = calloc(g->level->obstacle_count + 1, sizeof *g->opened);
  sl_sprite *sprites = calloc(g->level->marker_count + 1, sizeof *sprites);
  require(g->scene && g->view && g->painter && g->ids && g->opened && sprites, "out of memory");
  check(sl_level_add_to_scene(g->level, g->scene, g->ids));
  check(sl_scene_optimize(g->scene));

  g->frame = (sl_frame){.width = WIDTH, .height = HEIGHT, .fov = SL_PI / 2, .sprites = sprites};
  require(sl_level_dress_view(g->level, g->scene, NULL, g->view, sprites, &g->frame.sprite_count,
                              &error),
          error.message);
  g->wall = sl_view_look(g->view).wall_height;
  const sl_level_marker *start = sl_level_find_marker(g->level, "start");
  g->frame.position = start ? start->position : find_start(g);
  g->frame.angle = start ? start->angle : 0;
  sl_shape disc = sl_circle((sl_vec2){0, 0}, g->wall / 8);
  g->body = sl_mover_at(&disc, g->frame.position);
}

static void unload(game *g) {
  free((void *)g->frame.sprites);
  free(g->opened);
  free(g->ids);
  sl_painter_destroy(g->painter);
  sl_view_destroy(g->view);
  sl_scene_destroy(g->scene);
  sl_level_destroy(g->level);
}

// ---- Playing ----

static void use_nearest_door(game *g) {
  sl_shape player = sl_point(g->frame.position);
  double nearest = SL_UNLIMITED;
  for (size_t i = 0; i < g->level->obstacle_count; i++) {
    const sl_level_obstacle *door = &g->level->obstacles[i];
    sl_gap gap;
    if (door->is_tiles || SDL_strcasecmp(door->name, "door") != 0 ||
        !sl_distance(&player, &door->shape, &gap) || gap.distance >= nearest)
      continue;
    nearest = gap.distance;
    g->door = i;
    g->door_speed = g->opened[i] < 0.5 ? 1.5 : -1.5;
  }
}

// A door slides along its longer side. The scene needs no rebuilding, but shadows need repainting.
static void slide_door(game *g, double seconds) {
  if (g->door_speed == 0) return;
  double opened = SDL_clamp(g->opened[g->door] + g->door_speed * seconds, 0, 1);
  sl_box box = sl_shape_bounds(&g->level->obstacles[g->door].shape);
  sl_vec2 size = {box.max.x - box.min.x, box.max.y - box.min.y};
  sl_vec2 shift = size.x > size.y ? (sl_vec2){opened * size.x, 0} : (sl_vec2){0, opened * size.y};
  check(sl_scene_set_pose(g->scene, g->ids[g->door], shift, 0));
  check(sl_level_light_view(g->level, g->scene, &box, g->view));
  g->opened[g->door] = opened;
  if (opened == (g->door_speed > 0)) g->door_speed = 0;
}

static void walk(game *g, double seconds) {
  const Uint8 *keys = SDL_GetKeyboardState(NULL);
  sl_frame *player = &g->frame;
  player->angle += 2.2 * seconds * (keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]);
  player->pitch += seconds * (keys[SDL_SCANCODE_UP] - keys[SDL_SCANCODE_DOWN]);
  player->pitch = SDL_clamp(player->pitch, -0.6, 0.6);

  double stride = 2.5 * g->wall * seconds;
  double ahead = stride * (keys[SDL_SCANCODE_W] - keys[SDL_SCANCODE_S]);
  double aside = stride * (keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A]);
  sl_vec2 facing = sl_direction(player->angle);
  sl_vec2 motion = {facing.x * ahead - facing.y * aside, facing.y * ahead + facing.x * aside};
  check(sl_move(g->scene, &g->body, motion, NULL));
  player->position = g->body.position;
}

// False once the player quits.
static bool read_events(game *g) {
  for (SDL_Event event; SDL_PollEvent(&event);) {
    SDL_Keycode key = event.type == SDL_KEYDOWN && !event.key.repeat ? event.key.keysym.sym : 0;
    if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return false;
    if (key == SDLK_TAB) g->top_down = !g->top_down;
    if (key == SDLK_SPACE) use_nearest_door(g);
    if (event.type == SDL_MOUSEBUTTONDOWN) SDL_SetRelativeMouseMode(SDL_TRUE);
    if (event.type == SDL_MOUSEMOTION && SDL_GetRelativeMouseMode()) {
      g->frame.angle += event.motion.xrel * 0.003;
      g->frame.pitch -= event.motion.yrel * 0.003;
    }
  }
  return true;
}

// ---- Drawing ----

typedef struct map_canvas {
  SDL_Renderer *renderer;
  sl_mask mask;
} map_canvas;

static void draw_edge(void *context, sl_vec2 a, sl_vec2 b, uint32_t edge) {
  const map_canvas *map = context;
  sl_vec2 origin = map->mask.origin;
  double pixel = map->mask.pixel_size.x;
  SDL_RenderDrawLineF(map->renderer, (a.x - origin.x) / pixel, (a.y - origin.y) / pixel,
                      (b.x - origin.x) / pixel, (b.y - origin.y) / pixel);
  (void)edge;
}

static void draw_circle(map_canvas *map, sl_vec2 center, double radius) {
  sl_vec2 rim[64];
  size_t count = sl_ellipse_points(center, (sl_vec2){radius, radius}, 0, radius / 100, rim, 64);
  for (size_t i = 0; i < count; i++) draw_edge(map, rim[i], rim[(i + 1) % count], 0);
}

// Paints a light into the mask, and adds that to the screen in this colour.
static void draw_light(const game *g, const map_canvas *map, SDL_Texture *texture,
                       const sl_light *light, sl_color color) {
  const sl_mask *mask = &map->mask;
  SDL_Rect area = {0, 0, (int)mask->width, (int)mask->height};
  size_t count = (size_t)mask->width * mask->height;
  SDL_memset(mask->pixels, 0, count);
  check(sl_paint_light(g->painter, g->scene, light, mask));
  static uint32_t grey[WIDTH * HEIGHT];
  for (size_t i = 0; i < count; i++) grey[i] = mask->pixels[i] * 0x01010101U;
  SDL_UpdateTexture(texture, &area, grey, area.w * 4);
  SDL_SetTextureColorMod(texture, color.r, color.g, color.b);
  SDL_RenderCopy(map->renderer, texture, &area, &area);
}

// The level from above, around the player, `across` walls wide.
static void draw_map(const game *g, SDL_Renderer *renderer, SDL_Texture *texture, SDL_Rect area,
                     double across) {
  static uint8_t pixels[WIDTH * HEIGHT];
  sl_vec2 at = g->frame.position;
  double pixel = across * g->wall / area.w;
  sl_vec2 origin = {at.x - pixel * area.w / 2, at.y - pixel * area.h / 2};
  map_canvas map = {renderer, {pixels, area.w, area.h, 0, origin, {pixel, pixel}}};
  SDL_RenderSetViewport(renderer, &area);
  SDL_SetRenderDrawColor(renderer, 16, 18, 26, 255);
  SDL_RenderFillRect(renderer, NULL);

  sl_light cone = sl_light_at(at, 10 * g->wall);
  cone.eye.angle = g->frame.angle;
  cone.eye.fov = g->frame.fov;
  draw_light(g, &map, texture, &cone, sl_rgb(0x909080));
  for (size_t i = 0; g->top_down && i < g->level->marker_count; i++) {
    const sl_level_marker *marker = &g->level->markers[i];
    sl_light light = sl_level_light(marker, g->wall);
    light.paint.intensity = 0.6;
    sl_color color = sl_rgb(marker->color ? marker->color : 0xffffff);
    if (marker->is_light) draw_light(g, &map, texture, &light, color);
  }

  SDL_SetRenderDrawColor(renderer, 220, 224, 235, 255);
  for (size_t i = 0; i < g->level->obstacle_count; i++) {
    const sl_level_obstacle *obstacle = &g->level->obstacles[i];
    if (!obstacle->is_tiles && obstacle->shape.kind == SL_CIRCLE)
      draw_circle(&map, sl_shape_points(&obstacle->shape)[0], obstacle->shape.radius);
    check(sl_scene_each_edge(g->scene, g->ids[i], draw_edge, &map));
  }
  SDL_SetRenderDrawColor(renderer, 255, 210, 80, 255);
  draw_circle(&map, at, g->wall / 8);
  SDL_RenderSetViewport(renderer, NULL);
}

static void draw_first_person(const game *g, SDL_Renderer *renderer, SDL_Texture *texture) {
  void *pixels = NULL;
  int pitch = 0;
  require(SDL_LockTexture(texture, NULL, &pixels, &pitch) == 0, SDL_GetError());
  check(sl_view_prepare(g->view, g->scene, &g->frame));
  check(sl_view_draw(g->view, &(sl_image){pixels, WIDTH, HEIGHT, pitch}));
  SDL_UnlockTexture(texture);
  SDL_RenderCopy(renderer, texture, NULL, NULL);
}

static SDL_Texture *new_texture(SDL_Renderer *renderer, SDL_BlendMode blend) {
  SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                           SDL_TEXTUREACCESS_STREAMING, WIDTH, HEIGHT);
  require(texture && SDL_SetTextureBlendMode(texture, blend) == 0, SDL_GetError());
  return texture;
}

int main(int argc, char **argv) {
  game g = {0};
  load(&g, argc > 1 ? argv[1] : NULL);
  SDL_Window *window = NULL;
  SDL_Renderer *renderer = NULL;
  SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
  require(SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer) == 0, SDL_GetError());
  SDL_Texture *screen = new_texture(renderer, SDL_BLENDMODE_NONE);
  SDL_Texture *glow = new_texture(renderer, SDL_BLENDMODE_ADD);

  for (Uint64 before = SDL_GetTicks64(); read_events(&g);) {
    Uint64 now = SDL_GetTicks64();
    double seconds = fmin((now - before) / 1000.0, 0.1);
    before = now;
    slide_door(&g, seconds);
    walk(&g, seconds);
    if (g.top_down) {
      draw_map(&g, renderer, glow, (SDL_Rect){0, 0, WIDTH, HEIGHT}, 20);
    } else {
      draw_first_person(&g, renderer, screen);
      draw_map(&g, renderer, glow, (SDL_Rect){16, 16, MINIMAP, MINIMAP}, 10);
    }
    SDL_RenderPresent(renderer);

    char title[128];
    SDL_snprintf(title, sizeof title, "Sightline: %s at %.0f, %.0f%s", g.top_down ? "map" : "view",
                 g.frame.position.x, g.frame.position.y,
                 g.opened[g.door] == 1 ? ", door open" : "");
    SDL_SetWindowTitle(window, title);
  }
  SDL_Quit();
  unload(&g);
  return 0;
}

// A small stealth game: reach the green square unseen. Arrow keys move, Space works the door from
// nearby, and Escape quits.
#include <SDL.h>
#include <sightline.h>

enum { COLUMNS = 20, ROWS = 12, CELL = 48, WIDTH = COLUMNS * CELL, HEIGHT = ROWS * CELL };
enum { GRAIN = 2, MASK_WIDTH = WIDTH / GRAIN, MASK_HEIGHT = HEIGHT / GRAIN };
enum { GUARDS = 3, STOPS = 4, RADIUS = 12, STEP_MS = 16 };

static const char plan[ROWS][COLUMNS + 1] = {"####################", //
                                             "#....#.............#", //
                                             "#....#..##.....##..#", //
                                             "#.......##.....##..#", //
                                             "#....#.............#", //
                                             "######.....#.......#", //
                                             "#..........#...#####", //
                                             "#..##......#.......#", //
                                             "#..##..............#", //
                                             "#........###..##...#", //
                                             "#..................#", //
                                             "####################"};
static const sl_vec2 routes[GUARDS][STOPS] = {{{624, 72}, {336, 72}, {336, 216}, {624, 216}},
                                              {{264, 490}, {80, 490}, {80, 312}, {264, 312}},
                                              {{672, 400}, {672, 72}, {880, 72}, {672, 72}}};
static const sl_vec2 start = {96, 168}, hinge = {264, 144};
static const sl_box goal = {{872, 488}, {904, 520}};

typedef struct guard {
  sl_eye eye;
  int stop; ///< Where on its route it is heading.
  sl_region *cone;
} guard;

typedef struct game {
  sl_scene *scene;
  sl_painter *painter;
  sl_region *sight;
  sl_fog *fog;
  sl_id door;
  bool door_open, patrolling;
  sl_mover thief;
  guard guards[GUARDS];
  const char *state;
  uint8_t seen[MASK_HEIGHT][MASK_WIDTH], explored[MASK_HEIGHT][MASK_WIDTH];
  uint8_t watched[MASK_HEIGHT][MASK_WIDTH];
} game;

static void need(bool done, const char *cause) {
  if (done) return;
  SDL_Log("stealth: %s", cause);
  exit(1);
}

static void check(sl_status status) { need(status == SL_OK, sl_status_text(status)); }

static double apart(sl_vec2 a, sl_vec2 b) { return hypot(a.x - b.x, a.y - b.y); }

static sl_mask mask_over_level(void *pixels) {
  return (sl_mask){pixels, MASK_WIDTH, MASK_HEIGHT, .pixel_size = {GRAIN, GRAIN}};
}

// ---- The world ----

static void set_door(game *g, bool open) {
  g->door_open = open;
  check(sl_scene_set_pose(g->scene, g->door, hinge, open ? -SL_PI / 2 : 0));
}

static void restart(game *g, const char *state) {
  g->state = state;
  sl_shape body = sl_circle((sl_vec2){0, 0}, RADIUS);
  g->thief = sl_mover_at(&body, start);
  g->patrolling = false;
  set_door(g, false);
  for (int i = 0; i < GUARDS; i++) {
    sl_vec2 from = routes[i][0], to = routes[i][1];
    double angle = sl_angle_of((sl_vec2){to.x - from.x, to.y - from.y});
    g->guards[i].eye = (sl_eye){.position = from, .range = 200, .angle = angle, .fov = 1.2};
    g->guards[i].stop = 1;
  }
}

static void build(game *g) {
  g->scene = sl_scene_create(NULL);
  g->painter = sl_painter_create(NULL);
  g->sight = sl_region_create(NULL);
  need(g->scene && g->painter && g->sight, "out of memory");
  for (int i = 0; i < GUARDS; i++) {
    g->guards[i].cone = sl_region_create(NULL);
    need(g->guards[i].cone, "out of memory");
  }
  sl_mask layout = mask_over_level(NULL);
  check(sl_fog_create(NULL, &layout, &g->fog));
  uint8_t solid[ROWS * COLUMNS];
  for (int i = 0; i < ROWS * COLUMNS; i++) solid[i] = plan[i / COLUMNS][i % COLUMNS] == '#';
  check(sl_scene_add_tiles(g->scene, &(sl_tiles){COLUMNS, ROWS, {CELL, CELL}, solid, 0, 0}, NULL,
                           NULL));
  sl_shape leaf = sl_rectangle((sl_box){{-3, 0}, {3, CELL}}); // Its (0, 0) is the hinge.
  check(sl_scene_add(g->scene, &leaf, &(sl_obstacle_options){.moving = true}, &g->door));
  check(sl_scene_optimize(g->scene));
  restart(g, "sneak");
}

static void patrol(guard *it, const sl_vec2 *route) {
  sl_vec2 *at = &it->eye.position, to = route[it->stop];
  double heading = sl_angle_of((sl_vec2){to.x - at->x, to.y - at->y});
  sl_vec2 pace = sl_direction(heading);
  *at = (sl_vec2){at->x + pace.x, at->y + pace.y};
  it->eye.angle += 0.08 * remainder(heading - it->eye.angle, 2 * SL_PI);
  if (apart(*at, to) < 1) it->stop = (it->stop + 1) % STOPS;
}

static void step(game *g, const Uint8 *keys) {
  sl_vec2 motion = {2.5 * (keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]),
                    2.5 * (keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP])};
  check(sl_move(g->scene, &g->thief, motion, NULL));

  g->patrolling |= g->door_open; // The creak of the door sets them off.
  sl_shape body = sl_circle(g->thief.position, RADIUS), way_out = sl_rectangle(goal);
  bool caught = false;
  for (int i = 0; i < GUARDS; i++) {
    guard *it = &g->guards[i];
    if (g->patrolling) patrol(it, routes[i]);
    check(sl_visibility(g->scene, &it->eye, NULL, it->cone));
    caught |= sl_region_sees(it->cone, &body);
  }
  if (caught) restart(g, "caught");
  else if (sl_overlaps(&body, &way_out)) restart(g, "escaped");
}

// ---- The picture ----

static void paint_masks(game *g) {
  sl_mask seen = mask_over_level(g->seen), explored = mask_over_level(g->explored);
  sl_mask watched = mask_over_level(g->watched);
  SDL_zeroa(g->seen);
  SDL_zeroa(g->watched);
  sl_light sight = sl_light_at(g->thief.position, SL_UNLIMITED);
  sight.paint.reach = 480;
  check(sl_paint_light(g->painter, g->scene, &sight, &seen));
  check(sl_fog_reveal(g->fog, g->painter, g->scene, &sight));
  check(sl_paint_fog(g->fog, &explored));
  // A guard's region is exactly where the thief is caught.
  sl_paint flat = sl_paint_default();
  for (int i = 0; i < GUARDS; i++)
    check(sl_paint_region(g->painter, g->guards[i].cone, &flat, &watched));
}

/// Bright where the thief sees, dim where explored, and red where a guard looks too.
static void draw_light(game *g, SDL_Renderer *renderer, SDL_Texture *texture) {
  paint_masks(g);
  static SDL_Color pixels[MASK_HEIGHT][MASK_WIDTH];
  for (int y = 0; y < MASK_HEIGHT; y++)
    for (int x = 0; x < MASK_WIDTH; x++) {
      int level = g->explored[y][x] / 4 + g->seen[y][x] * 3 / 4;
      int alarm = g->watched[y][x] * g->explored[y][x] / 255;
      int red = level + (255 - level) * alarm / 400, others = level - level * alarm / 400;
      pixels[y][x] = (SDL_Color){red, others, others, 255};
    }
  SDL_UpdateTexture(texture, NULL, pixels, sizeof pixels[0]);
  SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_MOD);
  SDL_RenderCopy(renderer, texture, NULL, NULL);
}

static void fill(SDL_Renderer *renderer, sl_box box, uint32_t hex) {
  sl_color c = sl_rgb(hex);
  SDL_SetRenderDrawColor(renderer, c.r, c.g, c.b, c.a);
  SDL_FRect rect = {box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y};
  SDL_RenderFillRectF(renderer, &rect);
}

static sl_box around(sl_vec2 at, double reach) {
  return (sl_box){{at.x - reach, at.y - reach}, {at.x + reach, at.y + reach}};
}

static void draw(game *g, SDL_Renderer *renderer, SDL_Texture *texture) {
  for (int y = 0; y < ROWS; y++)
    for (int x = 0; x < COLUMNS; x++)
      fill(renderer, around((sl_vec2){(x + 0.5) * CELL, (y + 0.5) * CELL}, CELL / 2.0),
           plan[y][x] == '#' ? 0x4a62ad : 0xa8a496);
  sl_obstacle_info door;
  check(sl_scene_get(g->scene, g->door, &door));
  fill(renderer, door.bounds, 0xc98a4b);
  draw_light(g, renderer, texture);
  fill(renderer, goal, 0x57d98a);
  fill(renderer, around(g->thief.position, RADIUS), 0x4cc9f0);
  sl_eye eye = sl_eye_at(g->thief.position);
  check(sl_visibility(g->scene, &eye, NULL, g->sight));
  for (int i = 0; i < GUARDS; i++) {
    sl_vec2 at = g->guards[i].eye.position;
    sl_shape body = sl_circle(at, RADIUS);
    if (sl_region_sees(g->sight, &body)) fill(renderer, around(at, RADIUS), 0xffc857);
  }
  SDL_RenderPresent(renderer);
}

// ---- The window ----

/// False once the player quits.
static bool take_events(game *g) {
  for (SDL_Event event; SDL_PollEvent(&event);) {
    SDL_Keycode key = event.type == SDL_KEYDOWN && !event.key.repeat ? event.key.keysym.sym : 0;
    if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return false;
    if (key == SDLK_SPACE && apart(g->thief.position, hinge) < 2 * CELL) set_door(g, !g->door_open);
  }
  return true;
}

int main(int count, char **words) {
  (void)count, (void)words;
  static game g;
  build(&g);
  SDL_Window *window = NULL;
  SDL_Renderer *renderer = NULL;
  bool opened = SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer) == 0;
  need(opened, SDL_GetError());
  SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                           SDL_TEXTUREACCESS_STREAMING, MASK_WIDTH, MASK_HEIGHT);
  need(texture, SDL_GetError());

  for (Uint64 clock = SDL_GetTicks64(); take_events(&g); SDL_Delay(STEP_MS / 2)) {
    for (; clock <= SDL_GetTicks64(); clock += STEP_MS) step(&g, SDL_GetKeyboardState(NULL));
    draw(&g, renderer, texture);
    char title[64];
    SDL_snprintf(title, sizeof title, "Sightline: %s at %.0f, %.0f", g.state, g.thief.position.x,
                 g.thief.position.y);
    SDL_SetWindowTitle(window, title);
  }

  for (int i = 0; i < GUARDS; i++) sl_region_destroy(g.guards[i].cone);
  sl_region_destroy(g.sight);
  sl_fog_destroy(g.fog);
  sl_painter_destroy(g.painter);
  sl_scene_destroy(g.scene);
  SDL_Quit();
  return 0;
}

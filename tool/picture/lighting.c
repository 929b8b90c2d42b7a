#include "lighting.h"

#include "marks.h"

enum { GRADIENT_STOPS = 16 };
/// A map with no tiles shows its walls to this share of its size: light far past its border would
/// look like a leak.
#define PLAIN_WALL_DEPTH (1.0 / 80)

sl_status shine(map *m, const lamp *l) {
  sl_eye eye = l->eye;
  eye.clip = l->is_clipped ? &l->clip : NULL;
  return sl_visibility(m->scene, &eye, &l->filter, m->region);
}

sl_light light_of(const map *m, const lamp *l) {
  sl_light light = {
      .eye = l->eye, .filter = l->filter, .radius = l->softness, .wall_depth = l->wall_depth};
  light.eye.clip = l->is_clipped ? &l->clip : NULL;
  if (l->wall_depth != SL_AUTO) return light;
  bool has_tiles = false;
  for (size_t i = 0; i < m->level->obstacle_count; i++)
    has_tiles |= m->level->obstacles[i].is_tiles;
  light.wall_depth = has_tiles ? 1.5 * m->level->cell_size
                               : PLAIN_WALL_DEPTH * fmax(box_extent(m->summary.bounds), 0);
  return light;
}

static sl_box region_bounds(const sl_region *region) {
  sl_shape outline = sl_polygon(sl_region_points(region), sl_region_count(region));
  return outline.count ? sl_shape_bounds(&outline) : EMPTY_BOX;
}

sl_box lit_bounds(map *m, const lamp *lamps, size_t count) {
  sl_box bounds = EMPTY_BOX;
  for (size_t i = 0; i < count; i++) {
    require(shine(m, &lamps[i]), "light");
    bounds = box_with_point(box_with_box(bounds, region_bounds(m->region)), lamps[i].eye.position);
  }
  return bounds;
}

/// A lamp as the picture shows it.
typedef struct glow {
  lamp lamp;
  double reach; ///< In pixels: where it has faded to its dimmest.
} glow;

/// Leaves the part that is in view in the map's region. Open directions run off the picture.
static glow glow_of(const canvas *c, map *m, const lamp *l) {
  glow g = {.lamp = *l};
  if (!l->is_clipped) {
    double most = SL_MAX_COORDINATE;
    g.lamp.is_clipped = true;
    g.lamp.clip = (sl_box){{fmax(c->frame.min.x, -most), fmax(c->frame.min.y, -most)},
                           {fmin(c->frame.max.x, most), fmin(c->frame.max.y, most)}};
  }
  g.lamp.eye.arc_tolerance = 1e-4;
  require(shine(m, &g.lamp), "light");
  double seen = fmax(0.9 * box_extent(region_bounds(m->region)), 0.3 * box_extent(c->frame));
  g.reach = fmax(1, fmin(l->eye.range, seen) * c->scale);
  return g;
}

/// Bright and pale at the lamp, and fading to `dimmest`, so that all that it reaches still shows.
static void use_fading(canvas *c, const glow *g, double paleness, double brightest,
                       double dimmest) {
  sl_vec2 at = to_pixels(c, g->lamp.eye.position);
  cairo_pattern_t *gradient = cairo_pattern_create_radial(at.x, at.y, 0, at.x, at.y, g->reach);
  for (int i = 0; i <= GRADIENT_STOPS; i++) {
    double t = pow((double)i / GRADIENT_STOPS, 1.5);
    double strength = (1 - t) * (1 - 0.4 * t) / (1 + 0.8 * t);
    // Dim light on a blue floor would turn grey, unless its colour deepened.
    rgb color = mix(g->lamp.color, deepened(g->lamp.color), fmin(1, 0.15 + 1.5 * t));
    color = mix(color, WHITE, paleness + 0.7 * pow(1 - t, 10));
    add_color_stop(gradient, t, color, dimmest + (brightest - dimmest) * strength);
  }
  cairo_set_source(c->cr, gradient);
  cairo_pattern_destroy(gradient);
}

/// A byte for each pixel of the picture.
typedef struct stencil {
  cairo_surface_t *surface;
  sl_mask mask;
} stencil;

static stencil stencil_for(const canvas *c) {
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, c->width, c->height);
  return (stencil){surface,
                   {.pixels = allocated(cairo_image_surface_get_data(surface)),
                    .width = (uint32_t)c->width,
                    .height = (uint32_t)c->height,
                    .stride = cairo_image_surface_get_stride(surface),
                    .origin = c->frame.min,
                    .pixel_size = {1 / c->scale, 1 / c->scale}}};
}

static size_t stencil_bytes(const stencil *s) { return (size_t)s->mask.stride * s->mask.height; }

/// Paints the canvas's source through the stencil, and frees that.
static void paint_through(canvas *c, stencil s) {
  cairo_surface_mark_dirty(s.surface);
  cairo_mask_surface(c->cr, s.surface, 0, 0);
  cairo_surface_destroy(s.surface);
}

static stencil stencil_of_light(const canvas *c, const map *m, const sl_light *light) {
  stencil s = stencil_for(c);
  sl_painter *painter = allocated(sl_painter_create(NULL));
  require(sl_paint_light(painter, m->scene, light, &s.mask), "light");
  sl_painter_destroy(painter);
  return s;
}

/// Walls are lit less than the floor, so that they still read as walls.
static void pour_pixels(canvas *c, const map *m, sl_light light) {
  stencil all = stencil_of_light(c, m, &light);
  light.wall_depth = 0;
  stencil floor = stencil_of_light(c, m, &light);
  for (size_t i = 0; i < stencil_bytes(&all); i++)
    all.mask.pixels[i] = (uint8_t)((all.mask.pixels[i] + 2 * floor.mask.pixels[i]) / 3);
  cairo_surface_destroy(floor.surface);
  paint_through(c, all);
}

/// An SVG stays a drawing unless soft shadows or a depth were asked for.
static void pour_light(canvas *c, map *m, const lamp *l, size_t lamp_count) {
  glow g = glow_of(c, m, l);
  use_fading(c, &g, 0, 1, lamp_count > 1 ? 0.03 : 0.12);
  bool shows_walls = c->is_svg ? l->wall_depth > 0 : l->wall_depth != 0;
  if (l->softness > 0 || shows_walls) {
    pour_pixels(c, m, light_of(m, &g.lamp));
  } else {
    path_points(c, sl_region_points(m->region), sl_region_count(m->region), true);
    cairo_fill(c->cr);
  }
}

static void light_walls(canvas *c, map *m, const lamp *l) {
  glow g = glow_of(c, m, l);
  const sl_vec2 *points = sl_region_points(m->region);
  const sl_region_edge *edges = sl_region_edges(m->region);
  size_t count = sl_region_count(m->region);
  for (size_t i = 0; i < count; i++) {
    if (edges[i].id == SL_NO_ID) continue;
    if (i == 0 || edges[i - 1].id == SL_NO_ID) path_move(c, points[i]);
    path_line(c, points[(i + 1) % count]);
  }
  static const struct {
    double pens, paleness, brightest, dimmest;
  } coats[] = {{9, 0, 0.14, 0.02}, {5, 0, 0.25, 0.05}, {2.2, 0.25, 1.5, 0.4}};
  for (size_t i = 0; i < sizeof coats / sizeof coats[0]; i++) {
    use_fading(c, &g, coats[i].paleness, coats[i].brightest, coats[i].dimmest);
    cairo_set_line_width(c->cr, coats[i].pens * c->pen);
    cairo_stroke_preserve(c->cr);
  }
  cairo_new_path(c->cr);
}

void draw_lit_map(canvas *c, map *m, const lamp *lamps, size_t count) {
  draw_ground(c, m, &lamps[0].eye.position);
  use_light_blending(c, true);
  for (size_t i = 0; i < count; i++) pour_light(c, m, &lamps[i], count);
  use_light_blending(c, false);
  draw_walls(c, m);
  use_light_blending(c, true);
  for (size_t i = 0; i < count; i++) light_walls(c, m, &lamps[i]);
  use_light_blending(c, false);
  for (size_t i = 0; i < count; i++) draw_source(c, lamps[i].eye.position, lamps[i].color);
}

void draw_fog(canvas *c, const map *m, const lamp *lamps, size_t count) {
  stencil s = stencil_for(c);
  sl_fog *fog = NULL;
  require(sl_fog_create(NULL, &s.mask, &fog), "fog");
  sl_painter *painter = allocated(sl_painter_create(NULL));
  for (size_t i = 0; i < count; i++) {
    sl_light sight = light_of(m, &lamps[i]);
    require(sl_fog_reveal(fog, painter, m->scene, &sight), "fog");
  }
  require(sl_paint_fog(fog, &s.mask), "fog");
  sl_painter_destroy(painter);
  sl_fog_destroy(fog);
  for (size_t i = 0; i < stencil_bytes(&s); i++) s.mask.pixels[i] = (uint8_t)~s.mask.pixels[i];
  use_color(c, 0, 1);
  paint_through(c, s);
}

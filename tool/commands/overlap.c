// sightline overlap: how two sets of shapes meet, or which shapes of one set do.
#include "../picture/canvas.h"
#include "../picture/diagram.h"
#include "../writer.h"

enum { USUAL_PUSHES = 20 };

// ---- JSON ----

static void put_two_counts(writer *w, size_t first, size_t second) {
  put_open(w, NULL, '[');
  put_count(w, NULL, first);
  put_count(w, NULL, second);
  put_close(w, ']');
}

static void put_pairs(writer *w, const comparison *c) {
  put_open(w, "pairs", '[');
  for (size_t i = 0; i < c->pair_count; i++) put_two_counts(w, c->pairs[i].a, c->pairs[i].b);
  put_close(w, ']');
}

static void put_crossings(writer *w, const map *m, const comparison *c) {
  put_open(w, "crossings", '[');
  for (size_t i = 0; i < c->crossing_count; i++)
    put_point(w, NULL, map_place(m, c->crossings[i].at.point));
  put_close(w, ']');
  put_open(w, "crossing_edges", '[');
  for (size_t i = 0; i < c->crossing_count; i++) {
    put_open(w, NULL, '{');
    put_count(w, "a", c->crossings[i].a);
    put_count(w, "edge_a", c->crossings[i].at.edge_a);
    put_count(w, "b", c->crossings[i].b);
    put_count(w, "edge_b", c->crossings[i].at.edge_b);
    put_close(w, '}');
  }
  put_close(w, ']');
}

static void put_gap(writer *w, const map *m, const comparison *c) {
  put_number(w, "distance", c->has_gap ? c->gap.distance : SL_UNLIMITED);
  if (!c->has_gap) {
    put_raw(w, "nearest", "null");
    return;
  }
  put_open(w, "nearest", '[');
  put_point(w, NULL, map_place(m, c->gap.on_a));
  put_point(w, NULL, map_place(m, c->gap.on_b));
  put_close(w, ']');
}

static void put_push(writer *w, const char *key, const shape_pair *pair) {
  if (pair && pair->has_push) put_point(w, key, pair->push);
  else put_raw(w, key, "null");
}

static void put_contact(writer *w, const map *m, const comparison *c) {
  if (!c->has_contact) {
    put_raw(w, "sweep", "null");
    return;
  }
  put_open(w, "sweep", '{');
  put_number(w, "fraction", c->contact.fraction);
  put_point(w, "point", map_place(m, c->contact.point));
  put_point(w, "normal", c->contact.normal);
  put_count(w, "a", c->swept);
  put_count(w, "b", c->struck);
  put_close(w, '}');
}

/// `b` is NULL for the pairs within `a`.
static void put_comparison(const request *r, const map *a, const map *b, const comparison *c) {
  writer w = {0};
  put_open(&w, NULL, '{');
  put_bool(&w, "overlaps", c->pair_count > 0);
  put_pairs(&w, c);
  if (b) {
    put_crossings(&w, a, c);
    put_gap(&w, a, c);
    put_bool(&w, "a_covers_b", c->a_covers_b);
    put_bool(&w, "b_covers_a", c->b_covers_a);
    put_push(&w, "separation", are_lone_shapes(a, b) ? c->pairs : NULL);
    put_open(&w, "pushes", '[');
    for (size_t i = 0; i < c->push_count; i++) put_push(&w, NULL, &c->pairs[i]);
    put_close(&w, ']');
    if (r->of[OPT_SWEEP].given) put_contact(&w, a, c);
  }
  put_end(&w);
  writer_flush(&w);
}

// ---- For people ----

static void print_pairs(const map *a, const map *b, const comparison *c) {
  printf("%zu overlapping pair%s\n", c->pair_count, c->pair_count == 1 ? "" : "s");
  for (size_t i = 0; i < c->pair_count; i++) {
    const shape_pair *pair = &c->pairs[i];
    printf("  ");
    map_print_obstacle(a, pair->a);
    printf(a == b ? " and " : " of A and ");
    map_print_obstacle(b, pair->b);
    if (a != b) printf(" of B");
    if (pair->has_push)
      printf(": a push of %.10g,%.10g parts them", pair->push.x + 0.0, pair->push.y + 0.0);
    putchar('\n');
  }
}

static void print_crossings(const map *m, const comparison *c, bool name_shapes) {
  printf("%zu crossing%s\n", c->crossing_count, c->crossing_count == 1 ? "" : "s");
  for (size_t i = 0; i < c->crossing_count; i++) {
    const pair_crossing *x = &c->crossings[i];
    sl_vec2 at = map_place(m, x->at.point);
    printf("  %.10g,%.10g on edge %u of A and edge %u of B", at.x, at.y, x->at.edge_a,
           x->at.edge_b);
    if (name_shapes) printf(" (obstacles %zu and %zu)", x->a, x->b);
    putchar('\n');
  }
}

static void print_overlap(const map *a, const map *b, const comparison *c) {
  if (c->a_covers_b && c->b_covers_a) puts("They overlap, and each covers the other.");
  else if (c->a_covers_b) puts("They overlap, and A covers B.");
  else puts(c->b_covers_a ? "They overlap, and B covers A." : "They overlap.");
  if (!are_lone_shapes(a, b)) print_pairs(a, b, c);
  else if (c->pairs[0].has_push)
    printf("Pushing A by %.10g,%.10g parts them.\n", c->pairs[0].push.x + 0.0,
           c->pairs[0].push.y + 0.0);
  print_crossings(a, c, !are_lone_shapes(a, b));
}

static void print_comparison(const request *r, const map *a, const map *b, const comparison *c) {
  sl_vec2 on_a = map_place(a, c->gap.on_a), on_b = map_place(a, c->gap.on_b);
  sl_vec2 touch = map_place(a, c->contact.point);
  if (c->pair_count > 0) print_overlap(a, b, c);
  else if (!c->has_gap) puts("They do not overlap: one of them is empty.");
  else
    printf("They do not overlap. The distance is %.10g, from %.10g,%.10g to %.10g,%.10g.\n",
           c->gap.distance, on_a.x, on_a.y, on_b.x, on_b.y);
  if (c->has_contact)
    printf("Swept, A touches B after %.10g of the way, at %.10g,%.10g (normal %.4g,%.4g).\n",
           c->contact.fraction, touch.x, touch.y, c->contact.normal.x + 0.0,
           c->contact.normal.y + 0.0);
  else if (r->of[OPT_SWEEP].given) puts("Swept, A never touches B.");
}

// ---- The command ----

static sl_level *open_shapes(const request *r, const char *source) {
  return level_open(r, source, (sl_level_options){.tiles_as_polygons = true});
}

static map map_of_shapes(sl_level *level, const char *source) {
  map m = map_of_level(level, source);
  map_prepare_shapes(&m);
  return m;
}

/// Whether the level's own coordinates all lie near that longitude and latitude.
static bool lies_near(const sl_level *level, sl_vec2 origin) {
  for (size_t i = 0; i < level->obstacle_count; i++) {
    const sl_level_obstacle *obstacle = &level->obstacles[i];
    if (obstacle->object == SL_LEVEL_NO_OBJECT) return false;
    for (size_t k = 0; k < obstacle->shape.count; k++) {
      sl_vec2 at = sl_level_unproject(level->projection, sl_shape_points(&obstacle->shape)[k]);
      if (fmax(fabs(at.x - origin.x), fabs(at.y - origin.y)) > 1) return false;
    }
  }
  return true;
}

/// Two levels are compared in one frame: in metres if one is in degrees and the other lies beside
/// it or is said to be in degrees too, and otherwise flat.
static void share_projection(const request *r, sl_level *a, sl_level *b) {
  sl_level_projection shared = b->projection.geographic ? b->projection : a->projection;
  if (!shared.geographic) return;
  shared.geographic =
      r->of[OPT_COORDINATES].given || (lies_near(a, shared.origin) && lies_near(b, shared.origin));
  if (shared.geographic || a->projection.geographic) sl_level_reproject(a, shared);
  if (shared.geographic || b->projection.geographic) sl_level_reproject(b, shared);
}

static void run_within(const request *r, const map *m) {
  if (r->of[OPT_SWEEP].given) quit(BAD_USAGE, "--sweep needs both A and B");
  if (r->of[OPT_PUSHES].given) quit(BAD_USAGE, "--pushes needs both A and B");
  comparison c = compare_within(m, r->of[OPT_OUTPUT].given);
  if (r->of[OPT_JSON].given) put_comparison(r, m, NULL, &c);
  else print_pairs(m, m, &c);
  if (r->of[OPT_OUTPUT].given) draw_pairs(r, m, &c);
  comparison_free(&c);
}

static void run_between(const request *r, const map *a, const map *b) {
  sl_vec2 motion = vector_of(&r->of[OPT_SWEEP]);
  comparison c = compare_maps(a, b, r->of[OPT_SWEEP].given ? &motion : NULL);
  find_pushes(a, b, (size_t)number_or(&r->of[OPT_PUSHES], USUAL_PUSHES), &c);
  if (r->of[OPT_JSON].given) put_comparison(r, a, b, &c);
  else print_comparison(r, a, b, &c);
  if (r->of[OPT_OUTPUT].given) draw_comparison(r, a, b, &c);
  comparison_free(&c);
}

static void run_overlap(const request *r) {
  check_picture_options(r, true);
  // The options that choose what is solid apply to the last file.
  request plain = {0};
  plain.of[OPT_OUTPUT] = r->of[OPT_OUTPUT];
  plain.of[OPT_COORDINATES] = r->of[OPT_COORDINATES];
  bool b_is_file = r->operand_count == 2 && !is_geometry_text(r->operands[1]);
  sl_level *first = open_shapes(b_is_file ? &plain : r, r->operands[0]);
  sl_level *second =
      r->operand_count == 2 ? open_shapes(b_is_file ? r : &plain, r->operands[1]) : NULL;
  if (second) share_projection(r, first, second);
  map a = map_of_shapes(first, r->operands[0]);
  if (second) {
    map b = map_of_shapes(second, r->operands[1]);
    run_between(r, &a, &b);
    map_close(&b);
  } else run_within(r, &a);
  map_close(&a);
}

static const option_use overlap_options[] = {
    {OPT_SWEEP, "move A along this vector until it touches B"},
    {OPT_PUSHES, "find the push for this many pairs (default: 20)"},
    {0}};

const command overlap_command = {
    .name = "overlap",
    .usage = "A [B] [OPTION...]",
    .summary = "Whether and where shapes overlap",
    .details = "A and B are each a file, with all its shapes, or WKT or GeoJSON text. It reports\n"
               "covering, crossings, distance and the push that parts them. With A alone, it\n"
               "lists the pairs that overlap in it. --layer, --property and --level apply to\n"
               "the last file given. In a picture, A is amber and B is blue.\n",
    .examples = "  sightline overlap 'POLYGON ((0 0, 4 0, 0 4))' 'LINESTRING (-1 1, 5 2)'\n"
                "  sightline overlap 'POINT (0 0)' 'LINESTRING (3 -1, 4 2)' --sweep 10,0 --json\n"
                "  sightline overlap player.wkt level.tmx -o overlap.png\n"
                "  sightline overlap crates.geojson\n",
    .most_operands = 2,
    .options = {overlap_options, json_options, picture_options, map_options},
    .run = run_overlap};

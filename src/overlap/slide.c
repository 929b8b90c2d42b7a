// Move-and-slide for a round character.
//
// A wall stops it a skin short, but only if its path would otherwise sink two skins in. So what it
// merely grazes lets it by: the next tile of a floor, or a doorway of exactly its own width.
#include "overlap/run_search.h"
#include "sightline/overlap.h"

enum { MOST_SLIDES = 64, MOST_IDLE_SLIDES = 4 };

// The skin, as a share of the largest coordinate: thousands of times what rounding can do.
#define SLIDE_SKIN 0x1p-40

// Looks for the first wall in the way. Times are distances, since the motion is of unit length.
typedef struct slide_search {
  sl_run_search runs;
  sl_vec2 center;
  double radius, length;
  const sl_obstacle *blocker;
  sl_edge wall;
  double skin;
  bool inside_rim;
} slide_search;

// The way out from the wall, and how far the point is from its segment or centre.
static sl_vec2 away_from_wall(const sl_edge *wall, sl_vec2 point, double *distance) {
  sl_vec2 nearest = sl_nearest_on_segment(wall->a, wall->b, point);
  sl_vec2 offset = sl_sub(point, nearest);
  *distance = sl_length(offset);
  if (sl_same(nearest, wall->a) || sl_same(nearest, wall->b)) return sl_unit_or_zero(offset);
  return sl_unit_or_zero(
      sl_scale(sl_perp(sl_sub(wall->b, wall->a)), sl_orient(wall->a, wall->b, point)));
}

// These two give the distance that the character can go, or infinity.
static double run_up_to_wall(const slide_search *slide, const sl_edge *wall, double skin) {
  sl_vec2 heading = slide->runs.pairs.motion;
  sl_edge center = {.a = slide->center, .b = slide->center};
  double radius = sl_max(slide->radius, 4 * skin);
  sl_interval sunk = sl_edges_overlap_times(&center, heading, wall, radius - 2 * skin);
  if (!(sunk.leave > 0)) return HUGE_VAL;
  if (sunk.enter > 0)
    return sl_max(sl_edges_overlap_times(&center, heading, wall, radius + skin).enter, 0);
  double distance;
  double approach = sl_dot(away_from_wall(wall, slide->center, &distance), heading);
  return approach < -0x1p-48 ? 0 : HUGE_VAL;
}

// How far from a rim's centre the character's own may go.
static double leash_length(const slide_search *slide, const sl_edge *rim, double skin) {
  return sl_max(rim->radius - slide->radius - skin, sl_length(sl_sub(slide->center, rim->a)));
}

static double run_up_to_rim(const slide_search *slide, const sl_edge *rim, double skin) {
  sl_vec2 heading = slide->runs.pairs.motion;
  double leash = leash_length(slide, rim, skin);
  sl_vec2 end = sl_step(sl_sub(slide->center, rim->a), heading, slide->length);
  if (sl_length(end) <= leash) return HUGE_VAL;
  sl_edge center = {.a = slide->center, .b = slide->center};
  return sl_max(sl_edges_overlap_times(&center, heading, rim, leash - rim->radius).leave, 0);
}

static bool slips_through(const slide_search *slide, const sl_edge *wall) {
  return slide->runs.obstacle->options.one_way &&
         (sl_cross(sl_sub(wall->b, wall->a), slide->runs.pairs.motion) <= 0 ||
          sl_orient(wall->a, wall->b, slide->center) >= 0);
}

static double skin_for(sl_vec2 center, double radius, sl_box walls) {
  return SLIDE_SKIN * sl_max(sl_magnitude(center) + radius, sl_box_magnitude(walls) / 16);
}

static void weigh_wall(sl_pair_search *search, const sl_edge *character, const sl_edge *wall) {
  (void)character;
  slide_search *slide = (slide_search *)search;
  if (slips_through(slide, wall)) return;
  double skin = skin_for(slide->center, slide->radius, sl_edge_box(wall));
  bool inside = wall->radius > 0 && sl_circle_side(wall->a, wall->radius, slide->center) < 0;
  double distance = inside ? run_up_to_rim(slide, wall, skin) : run_up_to_wall(slide, wall, skin);
  if (distance > search->limit) return;
  if (distance == search->limit && slide->blocker &&
      slide->blocker->order <= slide->runs.obstacle->order)
    return;
  search->limit = distance;
  slide->blocker = slide->runs.obstacle;
  slide->wall = *wall;
  slide->skin = skin;
  slide->inside_rim = inside;
}

// These two act on a character that has come up against its wall. They set the wall's normal, and
// return what is left of `wish` once the wall has had its say.
static sl_vec2 slide_along_wall(slide_search *slide, sl_vec2 wish, sl_vec2 *normal) {
  double distance;
  *normal = away_from_wall(&slide->wall, slide->center, &distance);
  double gap = distance - slide->wall.radius - sl_max(slide->radius, 4 * slide->skin);
  // Rounding would otherwise wear the skin away, over many frames.
  if (gap < slide->skin / 2 && gap > -4 * slide->skin)
    slide->center = sl_step(slide->center, *normal, slide->skin - gap);
  if (sl_dot(wish, *normal) >= 0) return wish;
  return sl_scale(sl_perp(*normal), sl_cross(*normal, wish));
}

// A tangent would meet the rim again at once, so this follows a chord.
static sl_vec2 slide_along_rim(const slide_search *slide, sl_vec2 wish, sl_vec2 *normal) {
  sl_vec2 offset = sl_sub(slide->center, slide->wall.a);
  *normal = sl_negate(sl_unit_or_zero(offset));
  double leash = sl_max(leash_length(slide, &slide->wall, slide->skin) - slide->skin / 8, 0);
  sl_vec2 end = sl_add(offset, wish);
  return sl_length(end) <= leash ? wish : sl_sub(sl_scale(sl_unit_or_zero(end), leash), offset);
}

static slide_search find_blocker(const sl_scene *scene, const sl_filter *filter, sl_vec2 center,
                                 double radius, sl_vec2 move) {
  double length = sl_length(move);
  double reach = radius + 8 * skin_for(center, radius, sl_box_with(scene->bounds, center));
  slide_search slide = {.runs.pairs = {weigh_wall, true, sl_unit_or_zero(move), 0, length, reach},
                        .center = center,
                        .radius = radius,
                        .length = length};
  sl_contour spot = sl_contour_of_point(&center);
  if (length > 0) sl_search_runs(scene, filter, &spot, &slide.runs);
  return slide;
}

bool sl_move_and_slide(const sl_scene *scene, sl_vec2 center, double radius, sl_vec2 motion,
                       const sl_filter *filter, sl_slide *slide) {
  if (!sl_point_is_valid(center) || !sl_point_is_valid(motion) ||
      !(radius >= 0 && radius <= SL_MAX_COORDINATE))
    return false;
  sl_filter admitted = sl_filter_or_default(filter);
  *slide = (sl_slide){center, {0, 0}, SL_NO_ID};
  sl_vec2 wish = motion; // The share of the motion that is not yet spent.
  sl_vec2 move = motion;
  for (unsigned slides = 0, idle = 0; slides < MOST_SLIDES && idle < MOST_IDLE_SLIDES; slides++) {
    slide_search found = find_blocker(scene, &admitted, slide->position, radius, move);
    if (!found.blocker) {
      slide->position = sl_add(slide->position, move);
      break;
    }
    double run = found.runs.pairs.limit;
    found.center = sl_step(found.center, found.runs.pairs.motion, run);
    wish = sl_scale(wish, 1 - run / found.length);
    move = found.inside_rim ? slide_along_rim(&found, wish, &slide->normal)
                            : slide_along_wall(&found, wish, &slide->normal);
    slide->position = found.center;
    slide->id = found.blocker->id;
    idle = run > 16 * found.skin ? 0 : idle + 1;
  }
  return true;
}

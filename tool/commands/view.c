// sightline view: a map in first person.
#include "../picture/canvas.h"
#include "../picture/first_person.h"
#include "../writer.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, DEFAULT_FOV = 75 };

static sl_frame frame_of(const request *r, const map *m) {
  const query *q = &r->query;
  const value *size = &r->of[OPT_SIZE];
  sl_frame frame = {.width = size->given ? (uint32_t)size->numbers[0] : DEFAULT_WIDTH,
                    .height = size->given ? (uint32_t)size->numbers[1] : DEFAULT_HEIGHT,
                    .fov = radians_or(&q->of[OPT_FOV], DEFAULT_FOV / 180.0 * SL_PI),
                    .eye_height = number_or(&r->of[OPT_EYE_HEIGHT], 0),
                    .pitch = radians_or(&r->of[OPT_PITCH], 0)};
  if (frame.fov == 0 || frame.fov >= SL_PI) quit(BAD_INPUT, "--fov must be above 0 and below 180");
  if (fabs(frame.pitch) >= SL_PI / 2) quit(BAD_INPUT, "--pitch must be between -90 and 90");
  if (number_or(&r->of[OPT_EYE_HEIGHT], 1) == 0) quit(BAD_INPUT, "--eye-height must be above 0");
  if (number_or(&r->of[OPT_WALL_HEIGHT], 1) == 0) quit(BAD_INPUT, "--wall-height must be above 0");
  sl_level_marker eye;
  problem why;
  if (!map_find_origin(m, q, OPT_AT, &eye, &why) || !map_find_filter(m, q, &frame.filter, &why))
    quit(why.blame, "%s", why.text);
  frame.position = eye.position;
  frame.angle = radians_or(&q->of[OPT_ANGLE], eye.angle);
  return frame;
}

static sl_fan_rays columns_of(map *m, const sl_frame *frame) {
  sl_eye eye = sl_eye_at(frame->position);
  eye.angle = frame->angle;
  eye.fov = frame->fov;
  require(sl_cast_fan(m->scene, &eye, &frame->filter, SL_BY_SCREEN, frame->width, m->fan), "view");
  return sl_fan_results(m->fan);
}

static void put_columns(const map *m, sl_fan_rays columns) {
  writer w = {0};
  put_open(&w, NULL, '{');
  put_open(&w, "depths", '[');
  for (size_t i = 0; i < columns.count; i++) put_number(&w, NULL, columns.depths[i]);
  put_close(&w, ']');
  put_open(&w, "obstacles", '[');
  for (size_t i = 0; i < columns.count; i++) {
    if (columns.ids[i] == SL_NO_ID) put_raw(&w, NULL, "null");
    else put_count(&w, NULL, map_index_of(m, columns.ids[i]));
  }
  put_close(&w, ']');
  put_end(&w);
  writer_flush(&w);
}

static void print_columns(sl_fan_rays columns) {
  size_t walled = 0;
  double nearest = SL_UNLIMITED, farthest = 0;
  for (size_t i = 0; i < columns.count; i++) {
    if (columns.ids[i] == SL_NO_ID) continue;
    walled++;
    nearest = fmin(nearest, columns.depths[i]);
    farthest = fmax(farthest, columns.depths[i]);
  }
  if (walled == 0) puts("No wall is in view.");
  else
    printf("Walls fill %zu of %zu columns, from %.6g to %.6g away.\n", walled, columns.count,
           nearest, farthest);
}

static void run_view(const request *r) {
  check_picture_options(r, false);
  map m = map_open(r);
  sl_frame frame = frame_of(r, &m);
  if (r->of[OPT_JSON].given) put_columns(&m, columns_of(&m, &frame));
  else print_columns(columns_of(&m, &frame));
  if (r->of[OPT_OUTPUT].given) draw_first_person(r, &m, frame);
  map_close(&m);
}

static const option_use view_options[] = {
    {OPT_AT, "where the eye is (default: the marker 'start')"},
    {OPT_ANGLE, "which way it faces; angles grow to the right"},
    {OPT_FOV, "from side to side, below 180 (default: 75)"},
    {OPT_IGNORE, "an obstacle to look through"},
    {OPT_MASK, "notice only obstacles on these layer bits"},
    {OPT_OUTPUT, "draw the picture: a .png file"},
    {OPT_SIZE, "its size in pixels (default: 1280x720)"},
    {OPT_MINIMAP, "add a map that shows the lit cone"},
    {OPT_PITCH, "look up, or down if negative"},
    {OPT_EYE_HEIGHT, "above the floor (default: half the wall height)"},
    {OPT_WALL_HEIGHT, "of walls with none of their own (default: to suit)"},
    {OPT_SKY, "open sky in place of a ceiling"},
    {OPT_UNLIT, "even light in place of the level's own"},
    {OPT_NO_FOG, "clear air"},
    {0}};

const command view_command = {
    .name = "view",
    .usage = "[MAP] --at X,Y --angle DEGREES [OPTION...]",
    .summary = "How a map looks in first person",
    .details = "Heights, colours, textures and lights come from the level's properties.\n"
               "The JSON has each column's depth along the view direction.\n",
    .examples = "  sightline view --minimap -o view.png\n"
                "  sightline view --at 900,300 --angle -40 --sky --unlit -o yard.png\n"
                "  sightline view level.tmx --at 120,80 --angle 90 --size 320x200 --json\n",
    .most_operands = 1,
    .options = {view_options, json_options, map_options},
    .run = run_view};

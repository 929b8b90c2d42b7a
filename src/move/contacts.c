#include "move/contacts.h"

#include "move/ride.h"
#include "move/surface.h"
#include "move/walls.h"

// Contacts with one obstacle are with the same surface if the cosine between their normals is above
// this. A disc that is a skin from the end of the next edge sees it at up to 2^-4 radians.
#define SAME_SURFACE_COSINE (1 - 0x1p-8)

enum { MOST_PASSING = sizeof((sl_mover_memory){0}).passing_ids / sizeof(sl_id) };

static bool is_same_surface(const sl_mover_contact *a, const sl_mover_contact *b) {
  return a->id == b->id && a->kind == b->kind && sl_dot(a->normal, b->normal) > SAME_SURFACE_COSINE;
}

static void add_new_contact(sl_mover_contact *list, unsigned *count,
                            const sl_mover_contact *contact) {
  for (unsigned i = 0; i < *count; i++)
    if (is_same_surface(&list[i], contact)) return;
  if (*count < SL_MAX_MOVER_CONTACTS) list[(*count)++] = *contact;
}

static sl_mover_contact contact_with(const sl_move_state *move, const sl_near_wall *wall,
                                     sl_vec2 normal) {
  return (sl_mover_contact){sl_contact_point(move, wall, normal), sl_add(normal, (sl_vec2){0, 0}),
                            wall->id, sl_contact_kind_of(move, wall, normal)};
}

void sl_note_press(sl_move_state *move, const sl_near_wall *wall, sl_vec2 normal) {
  bool is_repeat =
      move->met_count && wall->id == move->pressed_id && sl_same(normal, move->pressed_normal);
  move->pressed_normal = normal;
  move->pressed_id = wall->id;
  if (!move->mover || is_repeat) return;
  sl_mover_contact contact = contact_with(move, wall, normal);
  add_new_contact(move->met, &move->met_count, &contact);
}

// A contact, with what decides its place in the report.
typedef struct ranked_contact {
  sl_mover_contact contact;
  double keys[6];
} ranked_contact;

// What the mover touches where it is now.
typedef struct touch_list {
  const sl_move_state *move;
  unsigned count;
  ranked_contact items[SL_MAX_MOVER_CONTACTS];
  sl_mover_memory *memory; // Gets the one-way walls that it is passing through, unless NULL.
} touch_list;

// Floors come first, and of those the one nearest to being under the mover's middle. The later keys
// make the order independent of how the scene is stored.
static ranked_contact rank_contact(const sl_move_state *move, sl_mover_contact contact) {
  sl_vec2 offset = sl_sub(contact.point, sl_add(move->position, move->body.center));
  double aside = sl_has_gravity(move) ? fabs(sl_cross(move->up, offset)) : sl_dot(offset, offset);
  double order = (double)sl_obstacle_of(move->scene, contact.id)->order;
  return (ranked_contact){contact,
                          {contact.kind != SL_CONTACT_FLOOR, aside, order, contact.normal.x,
                           contact.normal.y, contact.point.x + contact.point.y}};
}

static bool contact_precedes(const ranked_contact *a, const ranked_contact *b) {
  for (size_t i = 0; i < sizeof a->keys / sizeof *a->keys; i++)
    if (a->keys[i] != b->keys[i]) return a->keys[i] < b->keys[i];
  return false;
}

// Keeps the list in order, with only the first of the contacts with each surface.
static void insert_touch(touch_list *list, sl_mover_contact contact) {
  ranked_contact item = rank_contact(list->move, contact);
  unsigned at = 0;
  while (at < list->count && !is_same_surface(&list->items[at].contact, &contact)) at++;
  if (at == SL_MAX_MOVER_CONTACTS) at--;
  if (at == list->count) list->count++;
  else if (!contact_precedes(&item, &list->items[at])) return;
  for (; at > 0 && contact_precedes(&item, &list->items[at - 1]); at--)
    list->items[at] = list->items[at - 1];
  list->items[at] = item;
}

static void remember_passing(sl_mover_memory *memory, const sl_near_wall *wall) {
  if (memory->passing_count < MOST_PASSING) {
    memory->passing_ids[memory->passing_count] = wall->id;
    memory->passing_edges[memory->passing_count] = wall->tag & SL_WALL_EDGE;
  }
  memory->passing_count++;
}

bool sl_was_passing(const sl_mover_memory *memory, sl_id id, uint32_t tag) {
  if (memory->passing_count > MOST_PASSING) return true;
  for (uint32_t i = 0; i < memory->passing_count; i++)
    if (memory->passing_ids[i] == id && memory->passing_edges[i] == (tag & SL_WALL_EDGE))
      return true;
  return false;
}

static bool stops_step(const sl_move_state *move, const sl_cobstacle *shape, sl_vec2 direction) {
  return sl_cobstacle_entry(shape, move->position, direction, -shape->skin) < HUGE_VAL;
}

// At a sharp corner, a face counts only if the wall stops a step straight into it or, where it
// faces upwards, a fall. So corner to corner neither counts. If both do, the flatter one is taken:
// the other lies along a floor or ceiling.
static bool find_touched_normal(const sl_move_state *move, const sl_near_wall *wall,
                                const sl_proximity *near, sl_vec2 *normal) {
  sl_proximity sides[SL_MOST_SIDES];
  unsigned count = sl_touched_sides(wall, move->position, near, sides);
  double flattest = -1;
  for (unsigned i = 0; i < count; i++) {
    double rise = sl_dot(sides[i].normal, move->up);
    if (fabs(rise) <= flattest || !sl_wall_holds(move, wall, sides[i].normal)) continue;
    if (count > 1 && !stops_step(move, &wall->shape, sl_negate(sides[i].normal)) &&
        !(rise > 0 && stops_step(move, &wall->shape, sl_negate(move->up))))
      continue;
    flattest = fabs(rise);
    *normal = sides[i].normal;
  }
  return flattest >= 0;
}

static void list_touch(void *context, sl_near_wall *wall) {
  touch_list *list = context;
  const sl_move_state *move = list->move;
  const sl_cobstacle *shape = &wall->shape;
  sl_proximity near = sl_wall_proximity(wall, move->position);
  if (near.distance > shape->skin) return;
  if (sl_is_overlap(wall, near.distance)) {
    if (sl_is_one_way(wall)) {
      if (list->memory) remember_passing(list->memory, wall);
      return;
    }
    sl_mover_contact crusher = contact_with(move, wall, near.normal);
    if (crusher.kind == SL_CONTACT_FLOOR) crusher.kind = SL_CONTACT_WALL;
    insert_touch(list, crusher);
    return;
  }
  sl_vec2 normal = near.normal;
  if (find_touched_normal(move, wall, &near, &normal))
    insert_touch(list, contact_with(move, wall, normal));
}

static void list_touches(sl_move_state *move, sl_mover_memory *memory, touch_list *list) {
  list->move = move;
  list->count = 0;
  list->memory = memory;
  sl_each_near_wall(move, (sl_box){move->position, move->position}, list_touch, list);
}

void sl_note_touches(sl_move_state *move) {
  touch_list list;
  list_touches(move, NULL, &list);
  for (unsigned i = 0; i < list.count; i++)
    add_new_contact(move->met, &move->met_count, &list.items[i].contact);
}

// The flattest of the walls that wedge the mover goes to the front, as its floor.
static void stand_in_wedge(const sl_move_state *move, sl_mover_contact *contacts, unsigned count) {
  unsigned flattest = 0;
  for (unsigned i = 1; i < count; i++)
    if (sl_dot(move->up, sl_sub(contacts[i].normal, contacts[flattest].normal)) > 0) flattest = i;
  sl_mover_contact floor = contacts[flattest];
  floor.kind = SL_CONTACT_FLOOR;
  contacts[flattest] = contacts[0];
  contacts[0] = floor;
}

void sl_report_move(sl_move_state *move, sl_mover *mover) {
  touch_list list;
  mover->memory.passing_count = 0;
  list_touches(move, &mover->memory, &list);
  unsigned count = list.count;
  for (unsigned i = 0; i < count; i++) mover->contacts[i] = list.items[i].contact;
  if (move->wedged && count > 0 && mover->contacts[0].kind != SL_CONTACT_FLOOR && !mover->crushed)
    stand_in_wedge(move, mover->contacts, count);
  mover->on_floor = count > 0 && mover->contacts[0].kind == SL_CONTACT_FLOOR;
  for (unsigned i = 0; i < move->met_count; i++)
    add_new_contact(mover->contacts, &count, &move->met[i]);
  mover->contact_count = count;
  mover->on_wall = mover->on_ceiling = false;
  for (unsigned i = 0; i < count; i++) {
    mover->on_wall |= mover->contacts[i].kind == SL_CONTACT_WALL;
    mover->on_ceiling |= mover->contacts[i].kind == SL_CONTACT_CEILING;
  }
  mover->position = mover->memory.position = move->position;
  mover->memory.heading = move->heading;
  mover->memory.has_moved = true;
  sl_remember_floor(move->scene, mover);
}

// Every hit along a ray, in order. The first is found as any first hit is. The rest come in
// batches: a search collects the next few crossings in a max-heap, which is then sorted and
// reported.
//
// Where thousands of walls tie, or their boxes nest, each search sees them all. So each batch is
// four times as large as the last, for as long as there is room: queries may not allocate.
#include "base/heap_sort.h"
#include "ray/cast.h"
#include "ray/hit.h"

#include <float.h>
#include <string.h>

enum { FIRST_BATCH = 8, BATCH_GROWTH = 4, STACK_BATCH = 1024 };

// A point that the ray shares with a wall.
typedef struct ray_crossing {
  sl_wall wall;
  sl_isect isect;
} ray_crossing;

// The same in 16 bytes, from which it can be worked out again.
typedef struct packed_crossing {
  float earliest, latest; // Bounds on its t, which order most pairs.
  uint32_t source;
  uint8_t edge, root;
} packed_crossing;

// A point of the ray, and the walls that are known to meet it there.
typedef struct tied_point {
  sl_isect isect;
  sl_tie tie;
} tied_point;

typedef struct hit_lister {
  sl_search search; // First, so that `collect` can find the rest.
  sl_isect limit;
  double range;
  bool (*visit)(void *context, const sl_hit *hit);
  void *context;

  tied_point reported;     // Where the last hit was.
  uint64_t reported_order; // Of its obstacle.
  double reported_distance;

  unsigned char *heap; // Of packed crossings. It may be the caller's memory, of another type.
  size_t count, capacity;
  // The first point at which some crossing found no room in the heap. Its tie is empty if none.
  tied_point dropped;
} hit_lister;

// ---- The heap ----

static packed_crossing crossing_at(const hit_lister *lister, size_t i) {
  packed_crossing packed;
  memcpy(&packed, lister->heap + i * sizeof packed, sizeof packed);
  return packed;
}

static void put_crossing(hit_lister *lister, size_t i, packed_crossing packed) {
  memcpy(lister->heap + i * sizeof packed, &packed, sizeof packed);
}

static packed_crossing pack_crossing(sl_wall_name name, const sl_isect *isect, unsigned root) {
  // The bounds are widened by more than rounding to floats can take back, and kept finite.
  double error = isect->error + isect->t * (2 * FLT_EPSILON) + 8 * FLT_MIN;
  return (packed_crossing){(float)sl_min(isect->t - error, FLT_MAX / 4),
                           (float)sl_min(isect->t + error, FLT_MAX / 2), name.source, name.edge,
                           (uint8_t)root};
}

static ray_crossing unpack_crossing(const sl_search *search, packed_crossing packed) {
  const sl_scene *scene = search->scene;
  uint32_t index = packed.source & SL_SOURCE_INDEX;
  sl_wall wall = packed.source & SL_SOURCE_RUN ? sl_run_wall(&scene->runs.items[index], packed.edge)
                                               : scene->statics.walls.items[index];
  sl_isect isects[2];
  int count = sl_intersect_wall(&search->ray, &wall, isects);
  SL_ASSERT(packed.root < count);
  return (ray_crossing){wall, isects[packed.root]};
}

// Hits are reported by point, then by obstacle; and each names its obstacle's lowest edge there.
static bool packed_precedes(const sl_search *search, packed_crossing one, packed_crossing other) {
  if (one.latest < other.earliest || other.latest < one.earliest)
    return one.latest < other.earliest;
  ray_crossing p = unpack_crossing(search, one);
  ray_crossing q = unpack_crossing(search, other);
  int order = sl_isect_order(&search->ray, &p.isect, &q.isect);
  return order ? order < 0 : sl_wall_wins_tie(search->scene, &p.wall, &q.wall);
}

static bool heap_precedes(void *lister, size_t i, size_t j) {
  return packed_precedes(lister, crossing_at(lister, i), crossing_at(lister, j));
}

static void swap_in_heap(void *lister, size_t i, size_t j) {
  packed_crossing kept = crossing_at(lister, i);
  put_crossing(lister, i, crossing_at(lister, j));
  put_crossing(lister, j, kept);
}

// ---- Collecting ----

// A hit's normal depends on all the walls at its point, so those that find no room are noted.
static void drop_crossing(hit_lister *lister, const sl_wall *wall, const sl_isect *isect) {
  tied_point *dropped = &lister->dropped;
  int order = dropped->tie.count ? sl_isect_order(&lister->search.ray, isect, &dropped->isect) : -1;
  if (order > 0) return;
  if (order < 0) sl_clear_tie(&dropped->tie);
  dropped->isect = *isect;
  sl_add_to_tie(&dropped->tie, &lister->search.ray, wall);
}

// A tile grid's long edge is cut where it leaves a chunk, and a ray that runs along it meets no
// corner there.
static bool is_along_chunk_seam(const sl_search *search, const sl_wall *wall,
                                const sl_isect *isect) {
  return isect->kind == SL_ISECT_CORNER && wall->tag & SL_WALL_TILE &&
         sl_is_chunk_seam(sl_obstacle_of(search->scene, wall->id)->tiles, isect->a) &&
         sl_cross_sign(wall->a, wall->b, search->ray.tail, search->ray.head) == 0;
}

static void collect_crossing(sl_search *search, const sl_wall *wall, const sl_isect *isect,
                             unsigned root) {
  hit_lister *lister = (hit_lister *)search;
  const sl_sortable heap = {lister, heap_precedes, swap_in_heap};
  int order = sl_isect_order(&search->ray, isect, &lister->reported.isect);
  if (order < 0 || is_along_chunk_seam(search, wall, isect) ||
      (order == 0 && sl_obstacle_of(search->scene, wall->id)->order <= lister->reported_order))
    return;
  packed_crossing packed = pack_crossing(search->offered, isect, root);
  if (lister->count < lister->capacity) {
    put_crossing(lister, lister->count++, packed);
    if (lister->count < lister->capacity) return;
    for (size_t parent = lister->count / 2; parent-- > 0;)
      sl_sift_down(heap, parent, lister->count);
  } else if (packed_precedes(search, packed, crossing_at(lister, 0))) {
    ray_crossing last = unpack_crossing(search, crossing_at(lister, 0));
    drop_crossing(lister, &last.wall, &last.isect);
    put_crossing(lister, 0, packed);
    sl_sift_down(heap, 0, lister->count);
  } else {
    drop_crossing(lister, wall, isect);
    return;
  }
  // The heap is full, so nothing after its last crossing matters.
  sl_isect last = unpack_crossing(search, crossing_at(lister, 0)).isect;
  sl_search_set_best(search, &last);
}

static void collect_batch(hit_lister *lister) {
  sl_search *search = &lister->search;
  const sl_isect *reported = &lister->reported.isect;
  search->goal = SL_GOAL_COLLECT;
  search->collect = collect_crossing;
  search->found = false;
  search->last_box = SL_NONE;
  search->t_min = sl_max(reported->t - reported->error - search->slack, 0);
  sl_search_set_best(search, &lister->limit);
  lister->count = 0;
  sl_clear_tie(&lister->dropped.tie);
  sl_search_run(search, 0);
  sl_heap_sort((sl_sortable){lister, heap_precedes, swap_in_heap}, lister->count);
}

// ---- Reporting ----

// Makes the point of crossing `first` the reported one, with all of its walls. Returns the first
// crossing that is at a later point.
static size_t move_to_point(hit_lister *lister, size_t first, const ray_crossing *crossing) {
  const sl_search *search = &lister->search;
  tied_point *point = &lister->reported;
  if (first > 0 || sl_isect_order(&search->ray, &crossing->isect, &point->isect) != 0) {
    point->isect = crossing->isect;
    lister->reported_order = 0;
    sl_clear_tie(&point->tie);
  }
  sl_add_to_tie(&point->tie, &search->ray, &crossing->wall);
  float latest = crossing_at(lister, first).latest;
  size_t end = first + 1;
  for (; end < lister->count && crossing_at(lister, end).earliest <= latest; end++) {
    ray_crossing next = unpack_crossing(search, crossing_at(lister, end));
    if (sl_isect_order(&search->ray, &next.isect, &point->isect) != 0) break;
    sl_add_to_tie(&point->tie, &search->ray, &next.wall);
  }
  if (end == lister->count && lister->dropped.tie.count &&
      sl_isect_order(&search->ray, &lister->dropped.isect, &point->isect) == 0)
    sl_merge_ties(&point->tie, &search->ray, &lister->dropped.tie);
  return end;
}

static bool report_hit(hit_lister *lister, const sl_wall *wall, sl_hit *hit) {
  lister->reported_order = sl_obstacle_of(lister->search.scene, wall->id)->order;
  // Each distance is rounded on its own, and must not fall below the one before.
  lister->reported_distance = hit->distance =
      sl_clamp(hit->distance, lister->reported_distance, lister->range);
  return lister->visit(lister->context, hit);
}

// False if the caller wants no more.
static bool report_batch(hit_lister *lister) {
  const sl_search *search = &lister->search;
  for (size_t i = 0, end = 0; i < lister->count; i++) {
    ray_crossing crossing = unpack_crossing(search, crossing_at(lister, i));
    if (i == end) end = move_to_point(lister, i, &crossing);
    if (sl_obstacle_of(search->scene, crossing.wall.id)->order == lister->reported_order) continue;
    sl_hit hit;
    sl_describe_later_hit(search->scene, &search->ray, &crossing.wall, &crossing.isect,
                          &lister->reported.tie, &hit);
    if (!report_hit(lister, &crossing.wall, &hit)) return false;
  }
  return true;
}

// False if there is none, or the caller wants no more.
static bool report_first_hit(hit_lister *lister, const sl_scene *scene, const sl_ray *ray,
                             const sl_filter *filter) {
  sl_search *search = &lister->search;
  if (!sl_search_first_hit(search, scene, ray, filter, 0)) return false;
  sl_hit hit;
  sl_describe_first_hit(search, false, &hit);
  lister->limit = sl_isect_at_range(&search->ray, ray->range);
  lister->range = ray->range;
  lister->reported = (tied_point){search->best, search->tie};
  lister->reported_distance = 0;
  return report_hit(lister, &search->wall, &hit);
}

typedef struct hit_buffer {
  sl_hit *hits;
  size_t count, capacity;
} hit_buffer;

// Gives the lister room for up to `wanted` crossings: on the stack, or else in the part of the
// caller's array that will still be free once they have been reported.
static void find_heap_room(hit_lister *lister, size_t wanted, packed_crossing *stack,
                           const hit_buffer *buffer) {
  size_t spare = buffer ? buffer->capacity - buffer->count : 0;
  size_t borrowed = spare / (sizeof(sl_hit) + sizeof *stack) * sizeof(sl_hit);
  bool borrows = wanted > STACK_BATCH && borrowed > STACK_BATCH;
  size_t most = borrows ? borrowed : STACK_BATCH;
  lister->heap =
      borrows ? (unsigned char *)(buffer->hits + buffer->count + borrowed) : (unsigned char *)stack;
  lister->capacity = wanted < most ? wanted : most;
}

// `buffer` is where the visitor puts the hits, or NULL.
static void list_hits(hit_lister *lister, const sl_scene *scene, const sl_ray *ray,
                      const sl_filter *filter, const hit_buffer *buffer) {
  packed_crossing stack[STACK_BATCH];
  if (!report_first_hit(lister, scene, ray, filter)) return;
  for (size_t wanted = FIRST_BATCH;; wanted = BATCH_GROWTH * lister->capacity) {
    find_heap_room(lister, wanted, stack, buffer);
    collect_batch(lister);
    if (!report_batch(lister) || lister->count < lister->capacity) return;
  }
}

void sl_cast_each(const sl_scene *scene, const sl_ray *ray, const sl_filter *filter,
                  bool (*visit)(void *context, const sl_hit *hit), void *context) {
  hit_lister lister;
  lister.visit = visit;
  lister.context = context;
  list_hits(&lister, scene, ray, filter, NULL);
}

static bool store_hit(void *context, const sl_hit *hit) {
  hit_buffer *buffer = context;
  buffer->hits[buffer->count++] = *hit;
  return buffer->count < buffer->capacity;
}

size_t sl_cast_all(const sl_scene *scene, const sl_ray *ray, const sl_filter *filter, sl_hit *hits,
                   size_t capacity) {
  hit_buffer buffer = {hits, 0, capacity};
  hit_lister lister;
  lister.visit = store_hit;
  lister.context = &buffer;
  if (capacity) list_hits(&lister, scene, ray, filter, &buffer);
  return buffer.count;
}

#include "index/tree.h"

#include "base/node_lanes.h"

#include <string.h>

#define SL_KERNEL "index/tree_kernel.h"
#include "base/each_target.h"

enum {
  TREE_OVERFULL = SL_TREE_WIDTH + 1,
  TREE_LEAST_FILL = 3,
  TREE_OVERSIZE = 3 // An item is oversized at this many times the perimeter around its neighbours.
};

typedef struct tree_entry {
  sl_box box;
  uint32_t child;
} tree_entry;

// A tree and the array of its items' places, while it is edited.
typedef struct tree_edit {
  sl_tree *tree;
  uint32_t *places;
} tree_edit;

static sl_node *tree_node(tree_edit edit, uint32_t index) { return &edit.tree->nodes.items[index]; }

static void set_box_at(tree_edit edit, uint32_t place, sl_box box) {
  sl_set_node_box(tree_node(edit, place / SL_TREE_WIDTH), place % SL_TREE_WIDTH, box);
}

static tree_entry entry_in(const sl_node *node, unsigned lane) {
  return (tree_entry){sl_node_box(node, lane), node->children[lane]};
}

static tree_entry entry_for(tree_edit edit, uint32_t index) {
  return (tree_entry){SL_DISPATCH(sl_lanes_bounds)(&tree_node(edit, index)->boxes), index};
}

static void put_entry(tree_edit edit, uint32_t place, const tree_entry *entry) {
  set_box_at(edit, place, entry->box);
  tree_node(edit, place / SL_TREE_WIDTH)->children[place % SL_TREE_WIDTH] = entry->child;
  if (entry->child & SL_TREE_ITEM) edit.places[entry->child ^ SL_TREE_ITEM] = place;
  else tree_node(edit, entry->child)->place = place;
}

static void append_entry(tree_edit edit, uint32_t index, tree_entry entry) {
  SL_ASSERT(tree_node(edit, index)->count < SL_TREE_WIDTH);
  put_entry(edit, index * SL_TREE_WIDTH + tree_node(edit, index)->count++, &entry);
}

static void clear_node(sl_node *node) {
  node->count = 0;
  for (unsigned lane = 0; lane < SL_TREE_WIDTH; lane++) {
    sl_set_node_box(node, lane, sl_box_empty());
    node->children[lane] = 0;
  }
}

static uint32_t take_node(sl_tree *tree) {
  uint32_t index = tree->free_count ? tree->first_free : (uint32_t)tree->nodes.count++;
  if (tree->free_count) {
    tree->first_free = tree->nodes.items[index].next_free;
    tree->free_count--;
  }
  SL_ASSERT(index < tree->nodes.capacity); // The caller has reserved it.
  clear_node(&tree->nodes.items[index]);
  tree->nodes.items[index].place = SL_NONE;
  return index;
}

static void free_node(sl_tree *tree, uint32_t index) {
  tree->nodes.items[index].next_free = tree->first_free;
  tree->first_free = index;
  tree->free_count++;
}

bool sl_tree_reserve(sl_tree *tree, const sl_allocator *allocator, size_t insertions) {
  // An insertion splits at most one node a level. In bulk, every node may be full now, and a split
  // node takes three more entries to split again, of which one may come from a split below.
  size_t used = tree->nodes.count - tree->free_count;
  size_t one_by_one = insertions < 1U << 20 ? insertions * (tree->height + 2) : SIZE_MAX;
  size_t in_bulk = used + insertions / 2 + 16;
  return SL_RESERVE(allocator, tree->nodes, used + (one_by_one < in_bulk ? one_by_one : in_bulk));
}

// Test builds validate a small tree after every edit, and a large one at four nodes an edit.
static void validate_edit(tree_edit edit) {
#ifdef SL_CHECKED
  if (4 * (size_t)++edit.tree->unvalidated_edits < edit.tree->nodes.count) return;
  sl_tree_validate(edit.tree, edit.places);
#endif
  edit.tree->unvalidated_edits = 0;
}

// ---- Insertion ----

typedef struct tree_split {
  uint8_t order[TREE_OVERFULL];
  unsigned kept; // How many of them stay in the old node.
  double cost;
} tree_split;

// The best cut across one axis by the surface area heuristic: the least sum, over the two sides, of
// perimeter times entries.
static tree_split best_split(const tree_entry *entries, unsigned axis) {
  double middles[TREE_OVERFULL];
  for (unsigned i = 0; i < TREE_OVERFULL; i++) {
    sl_box box = entries[i].box;
    middles[i] = axis ? box.min.y + box.max.y : box.min.x + box.max.x;
  }
  tree_split split = {.cost = HUGE_VAL};
  for (unsigned i = 0; i < TREE_OVERFULL; i++) {
    unsigned rank = 0;
    for (unsigned j = 0; j < i; j++) rank += middles[j] <= middles[i];
    for (unsigned j = i + 1; j < TREE_OVERFULL; j++) rank += middles[j] < middles[i];
    split.order[rank] = (uint8_t)i;
  }
  double after[TREE_OVERFULL];
  sl_box box = sl_box_empty();
  for (unsigned i = TREE_OVERFULL; i-- > TREE_LEAST_FILL;) {
    box = sl_box_union(box, entries[split.order[i]].box);
    after[i] = sl_half_perimeter(box);
  }
  box = sl_box_empty();
  for (unsigned kept = 1; kept <= TREE_OVERFULL - TREE_LEAST_FILL; kept++) {
    box = sl_box_union(box, entries[split.order[kept - 1]].box);
    if (kept < TREE_LEAST_FILL) continue;
    double cost = sl_half_perimeter(box) * kept + after[kept] * (TREE_OVERFULL - kept);
    if (cost < split.cost) split.kept = kept;
    split.cost = sl_min(split.cost, cost);
  }
  return split;
}

// Shares an overfull node's entries with a new node, which it returns.
static uint32_t split_node(tree_edit edit, uint32_t index, const tree_entry *entries) {
  tree_split splits[2] = {best_split(entries, 0), best_split(entries, 1)};
  const tree_split *split = &splits[splits[1].cost < splits[0].cost];

  uint32_t sibling = take_node(edit.tree);
  clear_node(tree_node(edit, index));
  for (unsigned i = 0; i < TREE_OVERFULL; i++)
    append_entry(edit, i < split->kept ? index : sibling, entries[split->order[i]]);
  return sibling;
}

static void add_root(tree_edit edit) {
  uint32_t old_root = edit.tree->root;
  edit.tree->root = take_node(edit.tree);
  if (edit.tree->height++) append_entry(edit, edit.tree->root, entry_for(edit, old_root));
}

// A node with child nodes may hold two items. That is under TREE_LEAST_FILL, so each half of a
// split keeps a child node.
static bool has_room_for_item(const sl_node *node) {
  unsigned items = SL_DISPATCH(lanes_of_items)(node);
  return !(items & (items - 1));
}

// Which of an overfull node's entries is an oversized item; TREE_OVERFULL if none.
static unsigned find_oversized(const tree_entry *entries) {
  unsigned largest = 0;
  double size = 0;
  for (unsigned i = 0; i < TREE_OVERFULL; i++) {
    largest = sl_half_perimeter(entries[i].box) > size ? i : largest;
    size = sl_max(size, sl_half_perimeter(entries[i].box));
  }
  sl_box rest = sl_box_empty();
  for (unsigned i = 0; i < SL_TREE_WIDTH; i++)
    rest = sl_box_union(rest, entries[i + (i >= largest)].box);
  bool is_oversized =
      entries[largest].child & SL_TREE_ITEM && size > TREE_OVERSIZE * sl_half_perimeter(rest);
  return is_oversized ? largest : TREE_OVERFULL;
}

// Puts `entry` in a full node, and replaces it by what the parent must then take: an oversized item
// if the parent has room for one, or else a new node split off from this one.
static void handle_overflow(tree_edit edit, uint32_t index, tree_entry *entry) {
  const sl_node *node = tree_node(edit, index);
  tree_entry entries[TREE_OVERFULL];
  for (unsigned i = 0; i < SL_TREE_WIDTH; i++) entries[i] = entry_in(node, i);
  entries[SL_TREE_WIDTH] = *entry;
  unsigned oversized = find_oversized(entries);
  if (oversized < SL_TREE_WIDTH &&
      (index == edit.tree->root ||
       has_room_for_item(tree_node(edit, node->place / SL_TREE_WIDTH)))) {
    put_entry(edit, index * SL_TREE_WIDTH + oversized, entry);
    *entry = entries[oversized];
  } else {
    *entry = entry_for(edit, split_node(edit, index, entries));
  }
}

// The lowest node above an item that already covers the box, or else the root.
static uint32_t node_covering(tree_edit edit, uint32_t item, const sl_box *box) {
  if (item == SL_NONE) return edit.tree->root;
  uint32_t index = edit.places[item] / SL_TREE_WIDTH;
  while (index != edit.tree->root) {
    uint32_t place = tree_node(edit, index)->place;
    if (sl_box_covers(sl_tree_box_at(edit.tree, place), *box)) break;
    index = place / SL_TREE_WIDTH;
  }
  return index;
}

// Goes down to the node that should hold the box, growing the boxes on the way.
static uint32_t choose_node(tree_edit edit, uint32_t index, const sl_box *box) {
  for (;;) {
    sl_node *node = tree_node(edit, index);
    unsigned lane = SL_DISPATCH(cheapest_lane)(node, box);
    if (lane == SL_TREE_WIDTH) break;
    sl_box own = sl_node_box(node, lane);
    if (SL_UNLIKELY(sl_half_perimeter(*box) > TREE_OVERSIZE * sl_half_perimeter(own)) &&
        has_room_for_item(node))
      break;
    sl_set_node_box(node, lane, sl_box_union(own, *box));
    index = node->children[lane];
  }
  return index;
}

void sl_tree_insert(sl_tree *tree, uint32_t *places, uint32_t item, sl_box box, uint32_t near) {
  tree_edit edit = {tree, NULL};
  edit.places = places;
  if (!tree->height) add_root(edit);
  uint32_t index = choose_node(edit, node_covering(edit, near, &box), &box);
  tree_entry entry = {box, item | SL_TREE_ITEM};
  while (tree_node(edit, index)->count == SL_TREE_WIDTH) {
    handle_overflow(edit, index, &entry);
    if (index == tree->root) add_root(edit);
    uint32_t place = tree_node(edit, index)->place;
    set_box_at(edit, place, entry_for(edit, index).box);
    index = place / SL_TREE_WIDTH;
  }
  append_entry(edit, index, entry);
  validate_edit(edit);
}

// ---- Loading (after Kamel and Faloutsos, On Packing R-trees, 1993) ----

// At most two of a node's entries are oversized items, so each level has three times fewer nodes.
enum { TREE_LOADED_FILL = 5, TREE_LOADED_BRANCHES = 3, TREE_LOADED_LEVELS = 22 };

// For each level, the entries that have no node yet.
typedef struct tree_loader {
  tree_edit edit;
  tree_entry waiting[TREE_LOADED_LEVELS][TREE_OVERFULL];
  unsigned counts[TREE_LOADED_LEVELS];
} tree_loader;

// How many of an overfull level's entries make the node of least perimeter for each entry.
static unsigned best_fill(const tree_entry *entries) {
  unsigned best = SL_TREE_WIDTH;
  double least = HUGE_VAL;
  sl_box box = sl_box_empty();
  for (unsigned fill = 1; fill <= SL_TREE_WIDTH; fill++) {
    box = sl_box_union(box, entries[fill - 1].box);
    double cost = sl_half_perimeter(box) / fill;
    if (fill < TREE_LOADED_FILL) continue;
    best = cost <= least ? fill : best;
    least = sl_min(least, cost);
  }
  return best;
}

// Puts the level's first entries in a node, which is the root until there is another.
static tree_entry pack_node(tree_loader *loader, unsigned level, unsigned fill) {
  sl_tree *tree = loader->edit.tree;
  tree_entry *waiting = loader->waiting[level];
  uint32_t index = take_node(tree);
  for (unsigned i = 0; i < fill; i++) append_entry(loader->edit, index, waiting[i]);
  loader->counts[level] -= fill;
  memmove(waiting, waiting + fill, loader->counts[level] * sizeof *waiting);
  tree->root = index;
  tree->height = level + 1;
  return entry_for(loader->edit, index);
}

// Takes an oversized item out of an overfull level, if it has one and the next has room for it.
static bool take_waiting_oversized(tree_loader *loader, unsigned level, tree_entry *entry) {
  tree_entry *waiting = loader->waiting[level];
  unsigned oversized = find_oversized(waiting);
  if (oversized == TREE_OVERFULL) return false;
  unsigned items_above = 0;
  for (unsigned i = 0; i < loader->counts[level + 1]; i++)
    items_above += loader->waiting[level + 1][i].child >> 31;
  if (items_above > 1) return false;
  *entry = waiting[oversized];
  memmove(waiting + oversized, waiting + oversized + 1,
          (--loader->counts[level] - oversized) * sizeof *entry);
  return true;
}

static void load_entry(tree_loader *loader, unsigned level, tree_entry entry) {
  for (;; level++) {
    loader->waiting[level][loader->counts[level]++] = entry;
    if (loader->counts[level] < TREE_OVERFULL) return;
    if (!take_waiting_oversized(loader, level, &entry))
      entry = pack_node(loader, level, best_fill(loader->waiting[level]));
  }
}

bool sl_tree_reserve_load(sl_tree *tree, const sl_allocator *allocator, size_t count) {
  // Each node but the last of a level takes TREE_LOADED_FILL entries or more, and is an entry
  // itself.
  size_t most = count / (TREE_LOADED_FILL - 1);
  for (size_t left = count; left > 0; left /= TREE_LOADED_BRANCHES) most++;
  return most <= tree->nodes.capacity ||
         sl_array_resize(allocator, &tree->nodes.items, &tree->nodes.capacity, most,
                         sizeof(sl_node));
}

void sl_tree_load(sl_tree *tree, uint32_t *places, const uint32_t *items, size_t count,
                  bool (*box_of)(const void *context, uint32_t item, sl_box *box),
                  const void *context) {
  tree->nodes.count = tree->height = tree->free_count = 0;
  tree_loader loader = {.edit.tree = tree};
  loader.edit.places = places;
  for (size_t i = 0; i < count; i++) {
    tree_entry entry = {.child = items[i] | SL_TREE_ITEM};
    if (box_of(context, items[i], &entry.box)) load_entry(&loader, 0, entry);
  }
  for (unsigned level = 0; loader.counts[level]; level++) {
    tree_entry entry = pack_node(&loader, level, loader.counts[level]);
    if (loader.counts[level + 1]) load_entry(&loader, level + 1, entry);
  }
  tree->unvalidated_edits += (uint32_t)count;
  validate_edit(loader.edit);
}

// ---- Removal, which never allocates ----

static void drop_entry(tree_edit edit, uint32_t place) {
  sl_node *node = tree_node(edit, place / SL_TREE_WIDTH);
  unsigned last = --node->count;
  if (place % SL_TREE_WIDTH != last) {
    tree_entry moved = entry_in(node, last);
    put_entry(edit, place, &moved);
  }
  sl_set_node_box(node, last, sl_box_empty());
}

// Hands a thin node's entries to the nearest sibling with room for them. False if there is none.
static bool merge_into_sibling(tree_edit edit, uint32_t index) {
  const sl_node *node = tree_node(edit, index);
  sl_node *parent = tree_node(edit, node->place / SL_TREE_WIDTH);
  sl_box own = entry_for(edit, index).box;
  unsigned best = SL_TREE_WIDTH;
  double least = HUGE_VAL;
  for (unsigned lane = 0; lane < parent->count; lane++) {
    uint32_t sibling = parent->children[lane];
    double cost = sl_half_perimeter(sl_box_union(own, sl_node_box(parent, lane)));
    if (sibling == index || sibling & SL_TREE_ITEM || cost >= least) continue;
    if (tree_node(edit, sibling)->count + node->count > SL_TREE_WIDTH) continue;
    least = cost;
    best = lane;
  }
  if (best == SL_TREE_WIDTH) return false;
  for (unsigned i = 0; i < node->count; i++)
    append_entry(edit, parent->children[best], entry_in(node, i));
  sl_set_node_box(parent, best, sl_box_union(own, sl_node_box(parent, best)));
  return true;
}

static void shorten_tree(sl_tree *tree) {
  for (sl_node *root = &tree->nodes.items[tree->root]; root->count <= 1;) {
    if (root->count == 1 && root->children[0] & SL_TREE_ITEM) return;
    free_node(tree, tree->root);
    tree->height = root->count ? tree->height - 1 : 0;
    if (!tree->height) return;
    tree->root = root->children[0];
    root = &tree->nodes.items[tree->root];
    root->place = SL_NONE;
  }
}

void sl_tree_remove(sl_tree *tree, uint32_t *places, uint32_t item) {
  tree_edit edit = {tree, NULL};
  edit.places = places;
  uint32_t index = places[item] / SL_TREE_WIDTH;
  SL_ASSERT(tree_node(edit, index)->children[places[item] % SL_TREE_WIDTH] ==
            (item | SL_TREE_ITEM));
  drop_entry(edit, places[item]);
  while (index != tree->root) {
    uint32_t count = tree_node(edit, index)->count;
    uint32_t place = tree_node(edit, index)->place;
    if (count == 0 || (count < TREE_LEAST_FILL && merge_into_sibling(edit, index))) {
      drop_entry(edit, place);
      free_node(tree, index);
    } else {
      sl_box box = entry_for(edit, index).box;
      if (sl_box_covers(box, sl_tree_box_at(tree, place))) break;
      set_box_at(edit, place, box);
    }
    index = place / SL_TREE_WIDTH;
  }
  if (index == tree->root) shorten_tree(tree);
  validate_edit(edit);
}

void sl_tree_move(sl_tree *tree, uint32_t *places, uint32_t item, sl_box box) {
  uint32_t index = places[item] / SL_TREE_WIDTH;
  sl_node *node = &tree->nodes.items[index];
  if (index == tree->root || sl_box_covers(sl_tree_box_at(tree, node->place), box)) {
    sl_set_node_box(node, places[item] % SL_TREE_WIDTH, box);
    return;
  }
  uint32_t beside = node->children[(places[item] % SL_TREE_WIDTH) == 0];
  uint32_t near = node->count > 1 && beside & SL_TREE_ITEM ? beside ^ SL_TREE_ITEM : SL_NONE;
  sl_tree_remove(tree, places, item);
  sl_tree_insert(tree, places, item, box, near);
}

// ---- Queries ----

unsigned sl_node_lanes_meeting(const sl_node *node, const sl_box *box) {
  return SL_DISPATCH(lanes_meeting)(node, box);
}

bool sl_tree_each_in_box(const sl_tree *tree, sl_box box,
                         bool (*visit)(void *context, uint32_t item), void *context) {
  uint32_t stack[SL_TREE_STACK];
  stack[0] = tree->root;
  for (size_t depth = tree->height > 0; depth > 0;) {
    const sl_node *node = &tree->nodes.items[stack[--depth]];
    for (unsigned lanes = sl_node_lanes_meeting(node, &box); lanes; lanes &= lanes - 1) {
      uint32_t child = node->children[sl_lowest_bit(lanes)];
      if (!(child & SL_TREE_ITEM)) stack[depth++] = child;
      else if (!visit(context, child ^ SL_TREE_ITEM)) return false;
    }
  }
  return true;
}

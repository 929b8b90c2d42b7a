// A load's memory: blocks, lists, tables and texts, all counted against its limit. Whatever is not
// kept for the level is freed when the load ends, so no reader has to tidy up after a failure.
//
// Calls that return bool or a pointer report failure through sl_fail, and then return false or
// NULL.
#ifndef SL_SUPPORT_MEMORY_H
#define SL_SUPPORT_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct sl_load sl_load;

#define SL_LENGTH(array) (sizeof(array) / sizeof *(array))
#define SL_LESSER(a, b) ((a) < (b) ? (a) : (b))
#define SL_GREATER(a, b) ((a) > (b) ? (a) : (b))
#define SL_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

// The header of a block from malloc, in a circular list.
typedef struct sl_block {
  _Alignas(max_align_t) struct sl_block *previous;
  struct sl_block *next;
  size_t size;
} sl_block;

// Blocks that are freed together. Small allocations share one. It may not be moved.
typedef struct sl_arena {
  sl_block blocks;
  char *free;
  size_t free_size;
} sl_arena;

void sl_arena_begin(sl_arena *arena);
void sl_arena_end(sl_arena *arena);

// Counts memory that is about to be used, or work that takes as long, against the limit.
bool sl_spend(sl_load *load, size_t count, size_t item_size);
// Whether sl_spend would succeed; fails as it does, but counts nothing.
bool sl_can_spend(sl_load *load, size_t count, size_t item_size);

// Cleared memory that lasts as long as the level, or only as long as the load.
void *sl_keep(sl_load *load, size_t count, size_t item_size);
void *sl_scratch(sl_load *load, size_t count, size_t item_size);
// A terminated copy that lasts as long as the load; "" on failure.
const char *sl_scratch_text(sl_load *load, const char *text, size_t size);

// Cleared scratch that can also be freed early, or kept for the level. Those two allow NULL.
void *sl_allocate_block(sl_load *load, size_t count, size_t item_size);
void sl_free_block(sl_load *load, void *block);
void *sl_keep_block(sl_load *load, void *block);

// ---- Lists ----

// A growable array, whose items are a block. All zeros is an empty one.
#define SL_LIST(type)                                                                              \
  struct {                                                                                         \
    type *items;                                                                                   \
    size_t count, capacity;                                                                        \
  }

// `items` is the address of the list's pointer.
bool sl_grow_list(sl_load *load, void *items, size_t *capacity, size_t needed, size_t item_size);

// Makes room for `needed` items in all.
#define SL_LIST_RESERVE(load, list, needed)                                                        \
  ((needed) <= (list).capacity ||                                                                  \
   sl_grow_list(load, (void *)&(list).items, &(list).capacity, needed, sizeof *(list).items))
#define SL_PUSH(load, list, item)                                                                  \
  (SL_LIST_RESERVE(load, list, (list).count + 1) ? ((list).items[(list).count++] = (item), true)   \
                                                 : false)

typedef SL_LIST(const char *) sl_names;
bool sl_add_name(sl_load *load, sl_names *names, const char *name);
void sl_sort_names(sl_names *names);

// Text being put together.
typedef SL_LIST(char) sl_string;
void sl_append(sl_load *load, sl_string *string, const char *text, size_t size);
// The text so far, with a terminator.
const char *sl_string_text(sl_string *string);

// ---- Tables ----

// From numbers or addresses to pointers that are not NULL. All zeros is an empty one.
typedef struct sl_table {
  struct sl_table_entry *entries;
  size_t count, capacity;
} sl_table;

void *sl_table_get(const sl_load *load, const sl_table *table, uint64_t key);
bool sl_table_put(sl_load *load, sl_table *table, uint64_t key, const void *value);
static inline uint64_t sl_address_key(const void *address) { return (uintptr_t)address; }

// The first key to try for these bytes. While the table has other bytes there, try the next.
uint64_t sl_bytes_key(const sl_load *load, const void *bytes, size_t size);

// ---- Kept texts ----

// Text that lasts as long as the level; "" on failure. Equal kept texts share one address.
const char *sl_keep_text(sl_load *load, const char *text);
const char *sl_keep_span(sl_load *load, const char *text, size_t size);
const char *sl_keep_format(sl_load *load, const char *format, ...) SL_PRINTF(2);

#endif

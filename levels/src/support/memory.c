#include "load/load.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// Test builds give each allocation a block of its own, so that sanitizers see its bounds.
#ifdef SL_CHECKED
enum { SHARED_BLOCK_SIZE = 0 };
#else
enum { SHARED_BLOCK_SIZE = 1 << 15 };
#endif

void sl_arena_begin(sl_arena *arena) {
  *arena = (sl_arena){.blocks = {.previous = &arena->blocks, .next = &arena->blocks}};
}

void sl_arena_end(sl_arena *arena) {
  for (sl_block *block = arena->blocks.next, *next = NULL; block != &arena->blocks; block = next) {
    next = block->next;
    free(block);
  }
}

bool sl_can_spend(sl_load *load, size_t count, size_t item_size) {
  if (item_size == 0 || count <= load->memory_left / item_size) return true;
  return sl_fail(load, SL_LEVEL_LIMIT, "too large: it needs more than the limit of %u MB of memory",
                 SL_LEVEL_MAX_MEMORY >> 20);
}

bool sl_spend(sl_load *load, size_t count, size_t item_size) {
  if (!sl_can_spend(load, count, item_size)) return false;
  load->memory_left -= count * item_size;
  return true;
}

static void *link_block(sl_arena *arena, sl_block *block) {
  block->previous = &arena->blocks;
  block->next = arena->blocks.next;
  block->previous->next = block->next->previous = block;
  return block + 1;
}

static sl_block *unlink_block(void *contents) {
  sl_block *block = (sl_block *)contents - 1;
  block->previous->next = block->next;
  block->next->previous = block->previous;
  return block;
}

static void *add_block(sl_load *load, sl_arena *arena, size_t size) {
  sl_block *block = calloc(1, sizeof *block + size);
  if (!block) {
    sl_fail_memory(load);
    return NULL;
  }
  block->size = size;
  return link_block(arena, block);
}

void *sl_allocate_block(sl_load *load, size_t count, size_t item_size) {
  if (!sl_spend(load, count, item_size)) return NULL;
  return add_block(load, &load->scratch, count * item_size);
}

void sl_free_block(sl_load *load, void *block) {
  if (!block) return;
  sl_block *header = unlink_block(block);
  load->memory_left += header->size;
  free(header);
}

void *sl_keep_block(sl_load *load, void *block) {
  return block ? link_block(&load->store->memory, unlink_block(block)) : NULL;
}

static void *allocate(sl_load *load, sl_arena *arena, size_t count, size_t item_size) {
  enum { ALIGNMENT = sizeof(double) };
  if (!sl_spend(load, count, item_size) || !sl_spend(load, 1, ALIGNMENT)) return NULL;
  size_t size = count * item_size;
  if (size >= SHARED_BLOCK_SIZE / 8) return add_block(load, arena, size);
  size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (size >= arena->free_size) {
    char *shared = add_block(load, arena, SHARED_BLOCK_SIZE);
    if (!shared) return NULL;
    arena->free = shared;
    arena->free_size = SHARED_BLOCK_SIZE;
  }
  arena->free += size;
  arena->free_size -= size;
  return arena->free - size;
}

void *sl_keep(sl_load *load, size_t count, size_t item_size) {
  return allocate(load, &load->store->memory, count, item_size);
}

void *sl_scratch(sl_load *load, size_t count, size_t item_size) {
  return allocate(load, &load->scratch, count, item_size);
}

const char *sl_scratch_text(sl_load *load, const char *text, size_t size) {
  char *copy = size ? sl_scratch(load, size + 1, 1) : NULL;
  return copy ? memcpy(copy, text, size) : "";
}

// ---- Lists ----

bool sl_grow_list(sl_load *load, void *items, size_t *capacity, size_t needed, size_t item_size) {
  size_t wanted = SL_GREATER(needed, *capacity + *capacity / 2 + 4);
  if (!sl_spend(load, wanted - *capacity, item_size)) return false;
  void *contents = NULL;
  memcpy((void *)&contents, items, sizeof contents);
  sl_block *old = contents ? unlink_block(contents) : NULL;
  sl_block *grown = realloc(old, sizeof *grown + wanted * item_size);
  if (!grown) {
    if (old) link_block(&load->scratch, old);
    return sl_fail_memory(load);
  }
  grown->size = wanted * item_size;
  contents = link_block(&load->scratch, grown);
  memcpy(items, (const void *)&contents, sizeof contents);
  *capacity = wanted;
  return true;
}

bool sl_add_name(sl_load *load, sl_names *names, const char *name) {
  return SL_PUSH(load, *names, name);
}

static int compare_names(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void sl_sort_names(sl_names *names) {
  if (names->count) qsort((void *)names->items, names->count, sizeof(char *), compare_names);
}

void sl_append(sl_load *load, sl_string *string, const char *text, size_t size) {
  if (!SL_LIST_RESERVE(load, *string, string->count + size + 1)) return;
  memcpy(string->items + string->count, text, size);
  string->count += size;
}

const char *sl_string_text(sl_string *string) {
  if (!string->items) return "";
  string->items[string->count] = '\0';
  return string->items;
}

// ---- Tables ----

typedef struct sl_table_entry {
  uint64_t key;
  const void *value;
} sl_table_entry;

// The finalizer of SplitMix64. With a secret seed, no file can make its keys collide.
static uint64_t mix(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
  return bits ^ bits >> 31;
}

// The key's entry, or the empty one where it belongs. The capacity is a power of two.
static sl_table_entry *find_entry(const sl_load *load, const sl_table *table, uint64_t key) {
  for (size_t slot = (size_t)mix(key ^ load->seed);; slot++) {
    sl_table_entry *entry = &table->entries[slot & (table->capacity - 1)];
    if (!entry->value || entry->key == key) return entry;
  }
}

void *sl_table_get(const sl_load *load, const sl_table *table, uint64_t key) {
  return table->count ? (void *)find_entry(load, table, key)->value : NULL;
}

static bool grow_table(sl_load *load, sl_table *table) {
  sl_table grown = {.count = table->count, .capacity = SL_GREATER(2 * table->capacity, 8)};
  grown.entries = sl_allocate_block(load, grown.capacity, sizeof *grown.entries);
  if (!grown.entries) return false;
  for (size_t i = 0; i < table->capacity; i++) {
    const sl_table_entry *entry = &table->entries[i];
    if (entry->value) *find_entry(load, &grown, entry->key) = *entry;
  }
  sl_free_block(load, table->entries);
  *table = grown;
  return true;
}

bool sl_table_put(sl_load *load, sl_table *table, uint64_t key, const void *value) {
  if (2 * table->count >= table->capacity && !grow_table(load, table)) return false;
  sl_table_entry *entry = find_entry(load, table, key);
  table->count += !entry->value;
  *entry = (sl_table_entry){key, value};
  return true;
}

uint64_t sl_bytes_key(const sl_load *load, const void *bytes, size_t size) {
  uint64_t key = load->seed + size;
  for (size_t done = 0; done < size; done += sizeof key) {
    uint64_t word = 0;
    memcpy(&word, (const char *)bytes + done, SL_LESSER(sizeof word, size - done));
    key = mix(mix(key) ^ word);
  }
  return key;
}

// ---- Kept texts ----

const char *sl_keep_span(sl_load *load, const char *text, size_t size) {
  // Repeats are counted too, which bounds the time that looking them up takes.
  if (size == 0 || !sl_spend(load, size, 1)) return "";
  uint64_t key = sl_bytes_key(load, text, size);
  for (const char *known = NULL; (known = sl_table_get(load, &load->texts, key)); key++) {
    if (strncmp(known, text, size) == 0 && !known[size]) return known;
  }
  char *copy = sl_keep(load, size + 1, 1);
  return copy && sl_table_put(load, &load->texts, key, copy) ? memcpy(copy, text, size) : "";
}

const char *sl_keep_text(sl_load *load, const char *text) {
  return sl_keep_span(load, text, strlen(text));
}

const char *sl_keep_format(sl_load *load, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int size = vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  char *text = size > 0 ? sl_allocate_block(load, (size_t)size + 1, 1) : NULL;
  if (!text) return "";
  va_start(arguments, format);
  vsnprintf(text, (size_t)size + 1, format, arguments);
  va_end(arguments);
  const char *kept = sl_keep_text(load, text);
  sl_free_block(load, text);
  return kept;
}

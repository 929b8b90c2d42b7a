// The host's services, as imports from js/src/levels/host.ts, and the calls by which it answers.
// JavaScript hands over each text in one reused buffer, from which the callee copies it.
#include "load/files.h"
#include "load/tree.h"
#include "tiled/xml.h"

#include <stdio.h>
#include <stdlib.h>

#define EXPORT __attribute__((visibility("default")))
#ifdef __wasm__
#define IMPORT(name) __attribute__((import_module("host"), import_name(#name)))
#else // For linters and editors.
#define IMPORT(name)
#endif

static char *passed;

EXPORT char *reserve_text(size_t size) {
  free(passed);
  return passed = malloc(size);
}

// ---- Files. Those that return a size leave a text of that size in the buffer. ----

IMPORT(resolvePath) size_t js_resolve_path(const char *file, const char *path);
IMPORT(canonicalPath) size_t js_canonical_path(const char *path);
IMPORT(isAllowed) bool js_is_allowed(const char *path);
IMPORT(findFile) sl_file_state js_find_file(const char *path);
// Its size, or -1 with the cause in the buffer.
IMPORT(openFile) double js_open_file(const char *path);
// The names, each with a slash after it; or -1.
IMPORT(listFolder) ptrdiff_t js_list_folder(const char *folder, const char *suffix);
// Copies the file that has been opened, or the text that has been converted.
IMPORT(takeBytes) void js_take_bytes(char *to);

const char *sl_host_resolve_path(sl_load *load, const char *file, const char *path) {
  size_t size = js_resolve_path(file, path);
  return sl_keep_span(load, passed, size);
}

const char *sl_host_canonical_path(sl_load *load, const char *path) {
  size_t size = js_canonical_path(path);
  return sl_keep_span(load, passed, size);
}

bool sl_host_is_allowed(sl_load *load, const char *path) {
  (void)load;
  return js_is_allowed(path);
}

sl_file_state sl_host_find_file(sl_load *load, const char *path) {
  (void)load;
  return js_find_file(path);
}

static bool take_bytes(sl_load *load, double size, sl_bytes *bytes) {
  if (!sl_check_file_size(load, (uint64_t)size)) return false;
  *bytes = (sl_bytes){sl_allocate_block(load, (size_t)size + 1, 1), (size_t)size};
  if (bytes->start) js_take_bytes(bytes->start);
  return bytes->start != NULL;
}

bool sl_host_read_file(sl_load *load, sl_bytes *bytes) {
  double size = js_open_file(load->file);
  if (size < 0) return sl_fail(load, SL_LEVEL_IO, "cannot open it: %s", passed);
  return take_bytes(load, size, bytes);
}

bool sl_host_list_folder(sl_load *load, const char *folder, const char *suffix, sl_names *names) {
  if (js_list_folder(folder, suffix) < 0) return false;
  for (const char *name = passed; *name; name += strcspn(name, "/") + 1)
    sl_add_name(load, names, sl_keep_span(load, name, strcspn(name, "/")));
  return true;
}

// ---- Text ----

// The size as UTF-8, or -1.
IMPORT(convertText) double js_convert_text(const char *encoding, const char *bytes, size_t size);
IMPORT(sameFolded) bool js_same_folded(const char *a, const char *b);
IMPORT(parseNumber) double js_parse_number(const char *digits, size_t length);
IMPORT(match) int js_match(const char *expression, const char *text, sl_vec2 *numbers);
IMPORT(random) uint32_t js_random(void);

bool sl_host_convert_text(sl_load *load, const char *encoding, sl_bytes *bytes) {
  double size = js_convert_text(encoding, bytes->start, bytes->size);
  if (size < 0) return false;
  sl_free_block(load, bytes->start);
  return take_bytes(load, size, bytes);
}

bool sl_host_same_folded(const char *a, const char *b) { return js_same_folded(a, b); }

// libc's strtod works in 128-bit floats, which WebAssembly emulates slowly.
double sl_host_parse_number(const char *digits, size_t length) {
  return js_parse_number(digits, length);
}

void sl_host_format_number(char *text, size_t size, const char *format, double number) {
  snprintf(text, size, format, number);
}

int sl_host_match(const char *expression, const char *text, sl_vec2 *numbers) {
  return js_match(expression, text, numbers);
}

uint32_t sl_host_random(void) { return js_random(); }

// ---- Documents and packed data. A call that fails tells why by set_error. ----

static sl_syntax_error *syntax_error;

EXPORT void set_error(size_t offset) {
  syntax_error->offset = offset;
  snprintf(syntax_error->cause, sizeof syntax_error->cause, "%s", passed);
}

IMPORT(parseJson) bool js_parse_json(sl_tree_builder *builder, const char *text, size_t size);
IMPORT(parseXml) bool js_parse_xml(sl_xml_reader *reader, const char *text, size_t size);
IMPORT(unpack) size_t js_unpack(const char *base64, sl_compression method, void *to, size_t room);

bool sl_host_parse_json(sl_tree_builder *builder, const char *text, size_t size,
                        sl_syntax_error *error) {
  syntax_error = error;
  return js_parse_json(builder, text, size);
}

bool sl_host_parse_xml(sl_xml_reader *reader, const char *text, size_t size,
                       sl_syntax_error *error) {
  syntax_error = error;
  return js_parse_xml(reader, text, size);
}

size_t sl_host_unpack(const char *base64, sl_compression compression, void *to, size_t room,
                      sl_syntax_error *error) {
  syntax_error = error;
  return js_unpack(base64, compression, to, room);
}

EXPORT bool push_word(sl_tree_builder *builder, sl_node_type type) {
  return sl_push_node(builder, (sl_node){.type = type, .key = ""});
}
EXPORT bool push_number(sl_tree_builder *builder, double number) {
  return sl_push_node(builder, sl_number_node("", number));
}
EXPORT bool push_string(sl_tree_builder *builder, size_t size) {
  return sl_push_string(builder, passed, size);
}
EXPORT bool push_parent(sl_tree_builder *builder, sl_node_type type, size_t count) {
  return sl_push_parent(builder, type, count);
}
EXPORT bool name_last(sl_tree_builder *builder, size_t size) {
  return sl_name_last(builder, passed, size);
}

EXPORT bool xml_open(sl_xml_reader *reader) { return sl_xml_open(reader, passed); }
// The buffer holds the name, a zero and the value.
EXPORT bool xml_attribute(sl_xml_reader *reader) {
  return sl_xml_attribute(reader, passed, passed + strlen(passed) + 1);
}
EXPORT bool xml_text(sl_xml_reader *reader, size_t size) {
  return sl_xml_text(reader, passed, size);
}
EXPORT bool xml_close(sl_xml_reader *reader) { return sl_xml_close(reader); }
EXPORT bool xml_declarations(sl_xml_reader *reader) { return sl_xml_declarations(reader); }

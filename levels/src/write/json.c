#include "write/json.h"

#include <jansson.h>
#include <zlib.h>

static int append_bytes(const char *bytes, size_t size, void *out) {
  g_string_append_len(out, bytes, (gssize)size);
  return 0;
}

void sl_write_string(GString *out, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  json_t *string = json_string(valid);
  json_dump_callback(string, append_bytes, out, JSON_ENCODE_ANY);
  json_decref(string);
}

GString *sl_write_comma(GString *out) {
  bool is_first = out->len == 0 || strchr("{[", out->str[out->len - 1]);
  return is_first ? out : g_string_append(out, ", ");
}

GString *sl_write_key(GString *out, const char *key) {
  sl_write_string(sl_write_comma(out), key);
  return g_string_append(out, ": ");
}

void sl_write_text(GString *out, const char *key, const char *text) {
  if (text && *text) sl_write_string(sl_write_key(out, key), text);
}

void sl_write_number(GString *out, const char *key, double number) {
  if (number != 0) g_string_append(sl_write_key(out, key), sl_spell_number(number).text);
}

void sl_write_pair(GString *out, const char *key, sl_vec2 pair) {
  if (pair.x == 0 && pair.y == 0) return;
  g_string_append_printf(sl_write_key(out, key), "[%s, %s]", sl_spell_number(pair.x).text,
                         sl_spell_number(pair.y).text);
}

void sl_write_path(GString *out, const char *picture, const char *folder) {
  g_autoptr(GString) path = g_string_new(picture);
  if (folder && *picture == '/' && strchr(strrchr(picture, '/'), '.')) {
    g_autofree char *inside = g_build_filename(folder, "/", NULL);
    size_t shared = 0;
    for (size_t i = 0; inside[i] && inside[i] == picture[i]; i++) {
      if (inside[i] == '/') shared = i + 1;
    }
    g_string_erase(path, 0, (gssize)shared);
    for (const char *at = inside + shared; *at; at++) {
      if (*at == '/') g_string_prepend(path, "../");
    }
  }
  sl_write_string(out, path->str);
}

void sl_write_property(GString *out, sl_level_property property, const char *folder) {
  sl_write_key(out, property.name);
  if (property.is_json) g_string_append(out, property.value);
  else sl_write_path(out, property.value, sl_is_picture_property(property.name) ? folder : NULL);
}

void sl_write_properties(GString *out, sl_level_properties properties, const char *folder) {
  size_t start = sl_open_member(out, "properties");
  for (size_t i = 0; i < properties.count; i++) sl_write_property(out, properties.items[i], folder);
  sl_close_member(out, start);
}

void sl_write_tile_numbers(GString *out, const uint32_t *numbers, uint32_t columns, uint32_t rows,
                           size_t stride) {
  size_t count = (size_t)columns * rows;
  uint32_t *plain = g_new(uint32_t, count + 1);
  for (size_t row = 0; row < rows; row++) {
    for (size_t column = 0; column < columns; column++)
      plain[row * columns + column] = GUINT32_TO_LE(numbers[row * stride + column]);
  }
  uLongf size = compressBound(count * sizeof *plain);
  Bytef *packed = g_malloc(size);
  if (compress2(packed, &size, (const Bytef *)plain, count * sizeof *plain, Z_BEST_SPEED) != Z_OK)
    g_error("out of memory");
  g_autofree char *text = g_base64_encode(packed, size);
  g_free(plain);
  g_free(packed);
  g_string_append_printf(sl_write_key(out, "numbers"), "\"%s\"", text);
}

size_t sl_open_member(GString *out, const char *key) {
  size_t start = out->len;
  g_string_append_c(sl_write_key(out, key), '{');
  return start;
}

void sl_close_member(GString *out, size_t start) {
  if (out->str[out->len - 1] == '{') g_string_truncate(out, start);
  else g_string_append_c(out, '}');
}

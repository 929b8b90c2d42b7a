#include "load/document.h"

#include "load/words.h"

static const sl_node *find_member(const sl_node *object, const char *key) {
  const sl_node *similar = NULL;
  // Backwards, as the last of two equal keys counts.
  for (size_t i = sl_member_count(object); i-- > 0;) {
    const sl_node *member = &object->children[i];
    if (sl_to_lower(*member->key) != sl_to_lower(*key)) continue;
    if (strcmp(member->key, key) == 0) return member;
    if (!similar && sl_same_ascii(member->key, key)) similar = member;
  }
  return similar;
}

const sl_node *sl_member(const sl_node *object, const char *key) {
  const sl_node *member = find_member(object, key);
  return sl_node_is(member, SL_NULL) ? NULL : member;
}

bool sl_has_member(const sl_node *object, const char *key) { return find_member(object, key); }

const char *sl_text_member(const sl_node *object, const char *key) {
  const char *text = sl_string_of(sl_member(object, key));
  return text ? text : "";
}

bool sl_member_is(const sl_node *object, const char *key, const char *text) {
  return sl_same_ascii(sl_text_member(object, key), text);
}

double sl_number_member(sl_load *load, const sl_node *object, const char *key, double fallback) {
  const sl_node *member = sl_member(object, key);
  double number = fallback;
  if (member && !sl_as_number(member, &number))
    SL_MALFORMED(load, "\"%s\" should be a number, not \"%.40s\"", key, sl_as_text(load, member));
  return number;
}

sl_vec2 sl_vector_members(sl_load *load, const sl_node *object, const char *x, const char *y) {
  double first = sl_number_member(load, object, x, 0);
  return (sl_vec2){first, sl_number_member(load, object, y, 0)};
}

int64_t sl_whole_member(sl_load *load, const sl_node *object, const char *key, int64_t fallback,
                        int64_t least, int64_t most) {
  double number = sl_number_member(load, object, key, NAN);
  if (isnan(number)) return fallback;
  if (number == floor(number) && number >= (double)least && number <= (double)most)
    return (int64_t)number;
  sl_fail(load, number > (double)most ? SL_LEVEL_LIMIT : SL_LEVEL_MALFORMED,
          "\"%s\" is %s; it should be a whole number from %lld to the limit of %lld", key,
          sl_spell_number(number).text, (long long)least, (long long)most);
  return fallback;
}

const sl_node *sl_array_member(sl_load *load, const sl_node *object, const char *key) {
  const sl_node *member = sl_member(object, key);
  if (!member || member->type == SL_ITEMS) return member;
  SL_MALFORMED(load, "\"%s\" should be an array", key);
  return NULL;
}

sl_vec2 sl_pair_member(const sl_node *object, const char *key, sl_vec2 fallback) {
  sl_vec2 pair;
  return sl_as_pair(sl_member(object, key), &pair) ? pair : fallback;
}

bool sl_as_number(const sl_node *value, double *number) {
  enum { LONGEST_NUMBER = 400 };
  double read = sl_node_is(value, SL_NUMBER) ? value->number : NAN;
  if (sl_node_is(value, SL_STRING) && value->count < LONGEST_NUMBER &&
      *sl_skip_space(sl_read_number(value->text, &read)))
    return false;
  if (isfinite(read)) *number = read;
  return isfinite(read);
}

bool sl_as_pair(const sl_node *value, sl_vec2 *pair) {
  return sl_as_number(sl_item(value, 0), &pair->x) && sl_as_number(sl_item(value, 1), &pair->y);
}

int sl_as_truth(const sl_node *value) {
  double number = 0;
  if (sl_node_is(value, SL_TRUE)) return 1;
  if (sl_node_is(value, SL_FALSE)) return -1;
  if (sl_as_number(value, &number)) return number != 0 ? 1 : -1;
  const char *text = sl_node_is(value, SL_STRING) ? value->text : "";
  if (sl_is_one_of(text, " true yes ")) return 1;
  return sl_is_one_of(text, " false no ") ? -1 : 0;
}

const char *sl_as_text(sl_load *load, const sl_node *value) {
  if (!value || !sl_sound(load)) return "";
  if (value->type == SL_STRING) return sl_keep_text(load, value->text);
  sl_string spelled = {0};
  sl_spell_json(load, &spelled, value);
  const char *kept = sl_keep_text(load, sl_string_text(&spelled));
  sl_free_block(load, spelled.items);
  return kept;
}

sl_node sl_pairs_to_object(sl_load *load, const sl_node *pairs, const char *key,
                           const char *value) {
  size_t count = sl_item_count(pairs);
  sl_node *members = count ? sl_scratch(load, count, sizeof *members) : NULL;
  for (size_t i = 0; members && i < count; i++) {
    const sl_node *found = sl_member(sl_item(pairs, i), value);
    if (found) members[i] = *found;
    members[i].key = sl_text_member(sl_item(pairs, i), key);
  }
  return sl_object_node(members, members ? count : 0);
}

const sl_node *sl_follow_json(sl_load *load, const char *resolved, const char *role) {
  sl_text text;
  return sl_follow_path(load, resolved, role, &text) ? sl_parse_json(load, text) : NULL;
}

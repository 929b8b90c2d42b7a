// Turns Tiled's XML into the tree that the same file has as JSON, so that one reader serves both.
// Attributes stay strings. Elements that a level does not hold are skipped, with all that is in
// them.
#include "tiled/xml.h"

#include "tiled/tiled.h"

typedef enum xml_role {
  AS_MEMBER,   // An object under `key`.
  AS_TEXT,     // The same, with its text as "text".
  AS_ARRAY,    // An array of its children, under `key`.
  AS_ITEM,     // An object in the array under `key`.
  AS_LAYER,    // An item of "layers", whose type is `key`.
  AS_DATA,     // Its attributes and text go to the layer.
  AS_CHUNK,    // An item of "chunks", with its text as its data.
  AS_CELL,     // One more number in that text.
  AS_IMAGE,    // Its path and size go to its parent.
  AS_PROPERTY, // An object with a typed "value".
  AS_LIST_ITEM // The same, in the array under `key`.
} xml_role;

typedef struct xml_rule {
  const char *element;
  const char *parents[4]; // None: any.
  xml_role role;
  const char *key;
} xml_rule;

static const xml_rule rules[] = {
    {"tile", {"data", "chunk"}, AS_CELL, NULL},
    {"object", {"objectgroup"}, AS_ITEM, "objects"},
    {"object", {"template"}, AS_MEMBER, "object"},
    {"property", {"properties"}, AS_PROPERTY, ""},
    {"item", {"property", "item"}, AS_LIST_ITEM, "value"},
    {"properties", {NULL}, AS_ARRAY, "properties"},
    {"tile", {"tileset"}, AS_ITEM, "tiles"},
    {"tileset", {"map"}, AS_ITEM, "tilesets"},
    {"tileset", {"template"}, AS_MEMBER, "tileset"},
    {"layer", {"map", "group"}, AS_LAYER, "tilelayer"},
    {"group", {"map", "group"}, AS_LAYER, "group"},
    {"objectgroup", {"map", "group"}, AS_LAYER, "objectgroup"},
    {"objectgroup", {"tile"}, AS_MEMBER, "objectgroup"},
    {"data", {"layer"}, AS_DATA, NULL},
    {"chunk", {"data"}, AS_CHUNK, "chunks"},
    {"imagelayer", {"map", "group"}, AS_LAYER, "imagelayer"},
    {"image", {"tile", "tileset", "imagelayer"}, AS_IMAGE, NULL},
    {"tileoffset", {"tileset"}, AS_MEMBER, "tileoffset"},
    {"grid", {"tileset"}, AS_MEMBER, "grid"},
    {"polygon", {"object"}, AS_MEMBER, "polygon"},
    {"polyline", {"object"}, AS_MEMBER, "polyline"},
    {"ellipse", {"object"}, AS_MEMBER, "ellipse"},
    {"capsule", {"object"}, AS_MEMBER, "capsule"},
    {"point", {"object"}, AS_MEMBER, "point"},
    {"text", {"object"}, AS_TEXT, "text"},
};

// The arrays that an element's children are gathered in. Until its end, each child is on the stack
// as an object under that array's key.
static const char *const array_keys[] = {"objects", "tiles",  "tilesets",
                                         "layers",  "chunks", "value"};

typedef struct xml_frame {
  const char *element;  // NULL if it is skipped.
  const xml_rule *rule; // NULL for the root too.
  size_t start;         // Where its members begin on the stack.
} xml_frame;

struct sl_xml_reader {
  sl_tree_builder tree;
  xml_frame frames[SL_LEVEL_MAX_NESTING + 1];
  size_t depth; // frames[0] stands for the document.
  sl_string text;
  SL_LIST(sl_node) gathered;
};

static const xml_rule *find_rule(const char *element, const char *parent) {
  for (const xml_rule *rule = rules; rule < rules + SL_LENGTH(rules); rule++) {
    if (!sl_same_ascii(element, rule->element)) continue;
    if (!rule->parents[0]) return rule;
    for (const char *const *allowed = rule->parents; *allowed; allowed++) {
      if (sl_same_ascii(*allowed, parent)) return rule;
    }
  }
  return NULL;
}

static bool is_cell(const xml_frame *frame) { return frame->rule && frame->rule->role == AS_CELL; }

bool sl_xml_open(sl_xml_reader *reader, const char *name) {
  sl_load *load = reader->tree.load;
  if (reader->depth == SL_LEVEL_MAX_NESTING) return sl_fail_nesting(load);
  const xml_frame *parent = &reader->frames[reader->depth++];
  xml_frame *frame = &reader->frames[reader->depth];
  *frame = (xml_frame){.rule = parent->element ? find_rule(name, parent->element) : NULL,
                       .start = reader->tree.stack.count};
  if (reader->depth == 1) frame->element = sl_scratch_text(load, name, strlen(name));
  else if (frame->rule && !is_cell(frame)) frame->element = frame->rule->element;
  if (frame->element) reader->text.count = 0;
  if (is_cell(frame)) sl_append(load, &reader->text, "0", 1); // A gid's digits may follow.
  return sl_sound(load);
}

bool sl_xml_attribute(sl_xml_reader *reader, const char *name, const char *value) {
  const xml_frame *frame = &reader->frames[reader->depth];
  if (is_cell(frame) && sl_same_ascii(name, "gid")) {
    value = sl_skip_space(value);
    sl_append(reader->tree.load, &reader->text, value, strlen(value));
  }
  if (frame->element && sl_push_string(&reader->tree, value, strlen(value)))
    sl_name_last(&reader->tree, name, strlen(name));
  return sl_sound(reader->tree.load);
}

bool sl_xml_text(sl_xml_reader *reader, const char *text, size_t size) {
  const xml_frame *frame = &reader->frames[reader->depth];
  if (frame->element) sl_append(reader->tree.load, &reader->text, text, size);
  return sl_sound(reader->tree.load);
}

// Entities and default attributes can blow a small file up, and Tiled never writes them.
bool sl_xml_declarations(sl_xml_reader *reader) {
  return SL_MALFORMED(reader->tree.load,
                      "XML with entities or other declarations in its DOCTYPE is refused");
}

// ---- Closing an element ----

static void set_last_key(sl_tree_builder *tree, const char *key) {
  if (sl_sound(tree->load)) tree->stack.items[tree->stack.count - 1].key = key;
}

static void push_text(sl_xml_reader *reader, const char *key) {
  sl_push_string(&reader->tree, sl_string_text(&reader->text), reader->text.count);
  set_last_key(&reader->tree, key);
}

// The members of the element that is ending. It lasts until the next push.
static sl_node members_from(const sl_tree_builder *tree, size_t start) {
  size_t count = tree->stack.count - start;
  return sl_object_node(count ? tree->stack.items + start : NULL, count);
}

static void gather_array(sl_xml_reader *reader, size_t start, const char *key) {
  sl_tree_builder *tree = &reader->tree;
  size_t kept = start;
  reader->gathered.count = 0;
  for (size_t i = start; i < tree->stack.count; i++) {
    sl_node node = tree->stack.items[i];
    if (node.type != SL_MEMBERS || strcmp(node.key, key) != 0) tree->stack.items[kept++] = node;
    else (void)SL_PUSH(tree->load, reader->gathered, node);
  }
  if (reader->gathered.count == 0) return;
  tree->stack.count = kept;
  for (size_t i = 0; i < reader->gathered.count; i++) sl_push_node(tree, reader->gathered.items[i]);
  sl_push_parent(tree, SL_ITEMS, reader->gathered.count);
  set_last_key(tree, key);
}

// Adds the property's value as JSON has it. Of two members with one key, the last counts.
static void push_value(sl_xml_reader *reader, size_t start) {
  sl_node property = members_from(&reader->tree, start);
  const sl_node *value = sl_member(&property, "value");
  double number = 0;
  sl_node typed = {.type = SL_ITEMS};
  if (sl_member(&property, "properties") || (!value && sl_member_is(&property, "type", "class"))) {
    typed = sl_tiled_plain_properties(reader->tree.load, sl_member(&property, "properties"));
  } else if (!value && !sl_member_is(&property, "type", "list")) {
    push_text(reader, "value");
    return;
  } else if (sl_member_is(&property, "type", "bool")) {
    typed = sl_truth_node("", sl_as_truth(value) > 0);
  } else if (sl_is_one_of(sl_text_member(&property, "type"), " int float object ") &&
             sl_as_number(value, &number)) {
    typed = sl_number_node("", number);
  } else if (value) {
    return;
  }
  typed.key = "value";
  sl_push_node(&reader->tree, typed);
}

// Leaves only those of an image's attributes that JSON has, under their names there.
static void rename_image(sl_tree_builder *tree, size_t start) {
  static const char *const names[][2] = {
      {"source", "image"}, {"width", "imagewidth"}, {"height", "imageheight"}};
  size_t kept = start;
  for (size_t i = start; i < tree->stack.count; i++) {
    for (size_t k = 0; k < SL_LENGTH(names); k++) {
      if (!sl_same_ascii(tree->stack.items[i].key, names[k][0])) continue;
      tree->stack.items[kept] = tree->stack.items[i];
      tree->stack.items[kept++].key = names[k][1];
    }
  }
  tree->stack.count = kept;
}

static void close_element(sl_xml_reader *reader, const xml_frame *frame) {
  sl_tree_builder *tree = &reader->tree;
  xml_role role = frame->rule ? frame->rule->role : AS_MEMBER;
  const char *key = frame->rule ? frame->rule->key : "";
  for (size_t i = 0; i < SL_LENGTH(array_keys); i++)
    gather_array(reader, frame->start, array_keys[i]);
  if (!frame->rule) sl_push_node(tree, sl_string_node("type", frame->element));
  if (role == AS_LAYER) sl_push_node(tree, sl_string_node("type", key));
  if (role == AS_DATA || role == AS_CHUNK) push_text(reader, "data");
  if (role == AS_TEXT) push_text(reader, "text");
  if (role == AS_PROPERTY || role == AS_LIST_ITEM) push_value(reader, frame->start);
  if (role == AS_IMAGE) rename_image(tree, frame->start);
  reader->text.count = 0;
  if (role == AS_DATA || role == AS_IMAGE) return; // Their members stay, as their parent's.
  sl_push_parent(tree, role == AS_ARRAY ? SL_ITEMS : SL_MEMBERS, tree->stack.count - frame->start);
  set_last_key(tree, role == AS_LAYER ? "layers" : key);
}

bool sl_xml_close(sl_xml_reader *reader) {
  const xml_frame *frame = &reader->frames[reader->depth--];
  if (is_cell(frame)) sl_append(reader->tree.load, &reader->text, ",", 1);
  if (frame->element) close_element(reader, frame);
  return sl_sound(reader->tree.load);
}

// ---- The document ----

// Text that is valid UTF-8 is taken as that, whatever its declaration says: it may have been
// UTF-16.
static bool convert_to_utf8(sl_load *load, sl_text *text) {
  const char *bad = sl_find_bad_utf8(text->start, text->size);
  if (!bad) return true;
  const char *name = strstr(text->start, "encoding=");
  sl_bytes bytes;
  if (name && name < text->start + strcspn(text->start, ">") &&
      sl_copy_bytes(load, text->start, text->size, &bytes)) {
    name += strspn(name + strlen("encoding="), "\"'") + strlen("encoding=");
    const char *encoding = sl_keep_span(load, name, strcspn(name, "\"'>"));
    if (!sl_starts_with(encoding, "UTF") && sl_host_convert_text(load, encoding, &bytes)) {
      *text = (sl_text){bytes.start, bytes.size};
      return true;
    }
  }
  sl_set_place_in_text(load, text->start, bad);
  return SL_MALFORMED(load, "bad XML: this is not UTF-8 text");
}

const sl_node *sl_tiled_parse(sl_load *load, sl_text text) {
  if (*sl_skip_space(text.start) != '<') return sl_parse_json(load, text);
  sl_xml_reader *reader = sl_allocate_block(load, 1, sizeof *reader);
  if (!reader || !convert_to_utf8(load, &text)) return NULL;
  reader->tree.load = load;
  const char *start = sl_skip_space(text.start);
  size_t size = text.size - (size_t)(start - text.start);
  sl_syntax_error error = {0};
  if (!sl_host_parse_xml(reader, start, size, &error)) {
    const char *at = start + SL_LESSER(error.offset, size);
    sl_set_place_in_text(load, text.start, at);
    bool is_cut = (reader->depth > 0 || reader->tree.stack.count == 0) && !strchr(at, '>');
    SL_MALFORMED(load, "%s: %s", is_cut ? "the XML is cut off" : "bad XML", error.cause);
  }
  const sl_node *root = sl_pop_node(&reader->tree);
  sl_free_block(load, reader->tree.stack.items);
  sl_free_block(load, reader->text.items);
  sl_free_block(load, reader->gathered.items);
  sl_free_block(load, reader);
  return root;
}

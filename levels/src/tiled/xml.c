// Turns Tiled's XML into the tree that the same file has as JSON, so that one reader serves both.
// Attributes stay strings. Elements that hold no walls are skipped, with all that is in them.
#include "tiled/tiled.h"

#include <expat.h>
#include <string.h>

typedef enum xml_role {
  AS_MEMBER,  // An object under `key`.
  AS_ITEM,    // An object in the array under `key`.
  AS_LAYER,   // An item of "layers", whose type is `key`.
  AS_DATA,    // Its attributes and text go to the layer.
  AS_CHUNK,   // An item of "chunks", with its text as its data.
  AS_CELL,    // One more number in that text.
  AS_IMAGE,   // Its size goes to the tile.
  AS_PROPERTY // A member of "properties", or an item of a list.
} xml_role;

typedef struct xml_rule {
  const char *element;
  const char *parents[3]; // None: any.
  xml_role role;
  const char *key;
} xml_rule;

static const xml_rule rules[] = {
    {"tile", {"data", "chunk"}, AS_CELL, NULL},
    {"object", {"objectgroup"}, AS_ITEM, "objects"},
    {"object", {"template"}, AS_MEMBER, "object"},
    {"property", {"properties"}, AS_PROPERTY, NULL},
    {"item", {"property", "item"}, AS_PROPERTY, NULL},
    {"properties", {NULL}, AS_MEMBER, "properties"},
    {"tile", {"tileset"}, AS_ITEM, "tiles"},
    {"tileset", {"map"}, AS_ITEM, "tilesets"},
    {"tileset", {"template"}, AS_MEMBER, "tileset"},
    {"layer", {"map", "group"}, AS_LAYER, "tilelayer"},
    {"group", {"map", "group"}, AS_LAYER, "group"},
    {"objectgroup", {"map", "group"}, AS_LAYER, "objectgroup"},
    {"objectgroup", {"tile"}, AS_MEMBER, "objectgroup"},
    {"data", {"layer"}, AS_DATA, NULL},
    {"chunk", {"data"}, AS_CHUNK, "chunks"},
    {"image", {"tile"}, AS_IMAGE, NULL},
    {"tileoffset", {"tileset"}, AS_MEMBER, "tileoffset"},
    {"grid", {"tileset"}, AS_MEMBER, "grid"},
    {"polygon", {"object"}, AS_MEMBER, "polygon"},
    {"polyline", {"object"}, AS_MEMBER, "polyline"},
    {"ellipse", {"object"}, AS_MEMBER, "ellipse"},
    {"capsule", {"object"}, AS_MEMBER, "capsule"},
    {"point", {"object"}, AS_MEMBER, "point"},
    {"text", {"object"}, AS_MEMBER, "text"},
};

typedef struct xml_frame {
  const char *element;
  const xml_rule *rule; // NULL for the root and for what is skipped.
  json_t *node;         // Owned. NULL if skipped.
} xml_frame;

typedef struct xml_reader {
  sl_load *load;
  XML_Parser parser;
  xml_frame stack[SL_LEVEL_MAX_NESTING + 1];
  size_t depth; // stack[0] stands for the document.
  GString *text;
  json_t *root;
} xml_reader;

static const xml_rule *find_rule(const char *element, const char *parent) {
  for (const xml_rule *rule = rules; rule < rules + G_N_ELEMENTS(rules); rule++) {
    if (g_ascii_strcasecmp(rule->element, element) != 0) continue;
    if (!rule->parents[0]) return rule;
    for (const char *const *allowed = rule->parents; *allowed; allowed++) {
      if (g_ascii_strcasecmp(*allowed, parent) == 0) return rule;
    }
  }
  return NULL;
}

static void append_item(json_t *parent, const char *key, json_t *item) {
  if (!json_is_array(json_object_get(parent, key))) json_object_set_new(parent, key, json_array());
  json_array_append(json_object_get(parent, key), item);
}

static json_t *read_attributes(sl_load *load, const char **attributes) {
  json_t *node = json_object();
  sl_spend(load, 1, SL_OBJECT_COST + SL_MEMBER_COST);
  for (; *attributes && sl_spend(load, 1, SL_MEMBER_COST + SL_VALUE_COST + strlen(attributes[1]));
       attributes += 2)
    json_object_set_new_nocheck(node, attributes[0], json_string_nocheck(attributes[1]));
  return node;
}

static void append_cell(GString *text, const char **attributes) {
  while (*attributes && g_ascii_strcasecmp(*attributes, "gid") != 0) attributes += 2;
  g_string_append_c(g_string_append(text, *attributes ? attributes[1] : "0"), ',');
}

static void start_element(void *context, const char *name, const char **attributes) {
  xml_reader *reader = context;
  if (reader->depth == SL_LEVEL_MAX_NESTING) sl_fail_nesting(reader->load);
  if (!sl_sound(reader->load)) {
    XML_StopParser(reader->parser, XML_FALSE);
    return;
  }
  const xml_frame *parent = &reader->stack[reader->depth++];
  xml_frame *frame = &reader->stack[reader->depth];
  *frame = (xml_frame){.rule = parent->node ? find_rule(name, parent->element) : NULL};
  if (reader->depth == 1) {
    frame->element = sl_keep_text(reader->load, name);
    frame->node = read_attributes(reader->load, attributes);
    json_object_set_new(frame->node, "type", json_string(name));
  } else if (frame->rule && frame->rule->role == AS_CELL) {
    append_cell(reader->text, attributes);
  } else if (frame->rule) {
    frame->element = frame->rule->element;
    frame->node = read_attributes(reader->load, attributes);
    g_string_truncate(reader->text, 0);
  }
}

static void add_text(void *context, const char *text, int length) {
  xml_reader *reader = context;
  if (reader->stack[reader->depth].node) g_string_append_len(reader->text, text, length);
}

static json_t *take_text(xml_reader *reader) {
  sl_spend(reader->load, reader->text->len, 1);
  return json_stringn_nocheck(reader->text->str, reader->text->len);
}

// A new reference to the value, of the type that JSON would give it.
static json_t *property_value(xml_reader *reader, const json_t *property) {
  json_t *value = sl_member(property, "value");
  if (!value) value = sl_member(property, "properties");
  if (!value) return take_text(reader);
  double number = 0;
  if (sl_member_is(property, "type", "bool")) return json_boolean(sl_as_truth(value) > 0);
  if ((sl_member_is(property, "type", "int") || sl_member_is(property, "type", "float")) &&
      sl_as_number(value, &number))
    return json_real(number);
  return json_incref(value);
}

static void attach_property(xml_reader *reader, const xml_frame *frame, json_t *parent) {
  json_t *value = property_value(reader, frame->node);
  if (strcmp(frame->element, "item") == 0) append_item(parent, "value", value);
  else json_object_set(parent, sl_text_member(frame->node, "name"), value);
  json_decref(value);
}

static void attach(xml_reader *reader, const xml_frame *frame, json_t *parent) {
  json_t *node = frame->node;
  xml_role role = frame->rule->role;
  if (role == AS_DATA || role == AS_CHUNK) json_object_set_new(node, "data", take_text(reader));
  if (role == AS_LAYER) json_object_set_new(node, "type", json_string(frame->rule->key));
  switch (role) {
  case AS_MEMBER: json_object_set(parent, frame->rule->key, node); break;
  case AS_ITEM:
  case AS_CHUNK: append_item(parent, frame->rule->key, node); break;
  case AS_LAYER: append_item(parent, "layers", node); break;
  case AS_DATA: json_object_update_missing(parent, node); break;
  case AS_IMAGE:
    json_object_set(parent, "imagewidth", sl_member(node, "width"));
    json_object_set(parent, "imageheight", sl_member(node, "height"));
    break;
  case AS_PROPERTY: attach_property(reader, frame, parent); break;
  case AS_CELL: break;
  }
  g_string_truncate(reader->text, 0);
}

static void end_element(void *context, const char *name) {
  (void)name;
  xml_reader *reader = context;
  if (!sl_sound(reader->load)) return;
  const xml_frame *frame = &reader->stack[reader->depth--];
  if (reader->depth == 0) reader->root = sl_hold(reader->load, json_incref(frame->node));
  else if (frame->node) attach(reader, frame, reader->stack[reader->depth].node);
  json_decref(frame->node);
}

// Entities and default attributes can blow a small file up, and Tiled never writes them.
static void refuse_declarations(void *context, const char *name, const char *system_id,
                                const char *public_id, int has_declarations) {
  (void)name, (void)system_id, (void)public_id;
  xml_reader *reader = context;
  if (!has_declarations) return;
  SL_MALFORMED(reader->load, "XML with entities or other declarations in its DOCTYPE is refused");
  XML_StopParser(reader->parser, XML_FALSE);
}

static void parse(xml_reader *reader, sl_text text) {
  enum { STEP = 1 << 22 };
  const char *start = sl_skip_space(text.start);
  size_t size = text.size - (size_t)(start - text.start);
  for (size_t done = 0; done < size; done += STEP) {
    if (done) sl_report_progress(reader->load, "parsing", done, size);
    if (XML_Parse(reader->parser, start + done, (int)MIN(STEP, size - done), size - done <= STEP))
      continue;
    enum XML_Error code = XML_GetErrorCode(reader->parser);
    bool is_cut = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
    XML_Index at = XML_GetCurrentByteIndex(reader->parser);
    sl_set_place_in_text(reader->load, text.start, start + CLAMP(at, 0, (XML_Index)size));
    SL_MALFORMED(reader->load, "%s: %s", is_cut ? "the XML is cut off" : "bad XML",
                 XML_ErrorString(code));
    return;
  }
}

json_t *sl_tiled_parse(sl_load *load, sl_text text) {
  if (*sl_skip_space(text.start) != '<') return sl_parse_json(load, text);
  // Text that was UTF-16 has been converted, whatever its declaration says.
  const char *encoding = g_utf8_validate(text.start, -1, NULL) ? "UTF-8" : NULL;
  xml_reader reader = {.load = load, .parser = XML_ParserCreate(encoding)};
  if (!reader.parser) {
    sl_fail(load, SL_LEVEL_MEMORY, "out of memory");
    return NULL;
  }
  reader.text = g_string_new("");
  XML_SetUserData(reader.parser, &reader);
  XML_SetElementHandler(reader.parser, start_element, end_element);
  XML_SetCharacterDataHandler(reader.parser, add_text);
  XML_SetStartDoctypeDeclHandler(reader.parser, refuse_declarations);
  parse(&reader, text);
  for (; reader.depth > 0; reader.depth--) json_decref(reader.stack[reader.depth].node);
  XML_ParserFree(reader.parser);
  g_string_free(reader.text, true);
  return sl_sound(load) ? reader.root : NULL;
}

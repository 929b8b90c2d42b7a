// What the readers need from the system that they run on. native/ gets it from GLib, jansson,
// expat, zlib, zstd and stb_image, and js/wasm/levels from JavaScript. No service knows a rule
// about levels. Those that take a load report failure through sl_fail.
#ifndef SL_HOST_H
#define SL_HOST_H

#include "load/load.h"

// Bytes from sl_allocate_block, with a zero after the last.
typedef struct sl_bytes {
  char *start;
  size_t size;
} sl_bytes;

// ---- Files ----

typedef enum sl_file_state {
  SL_FILE_READY,
  SL_FILE_MISSING,
  SL_FILE_FORBIDDEN, // It is outside the options' folder.
  SL_FILE_SPECIAL,   // A folder, pipe or device.
  // The host must fetch it first. The load then goes on only to name the other files that it needs,
  // and the host runs it again once it has them.
  SL_FILE_PENDING
} sl_file_state;

// Where a path that stands in `file` leads, as a kept text. The path has only forward slashes.
const char *sl_host_resolve_path(sl_load *load, const char *file, const char *path);
// The one spelling of a resolved path that starts from the root, as a kept text.
const char *sl_host_canonical_path(sl_load *load, const char *path);
bool sl_host_is_allowed(sl_load *load, const char *path);
sl_file_state sl_host_find_file(sl_load *load, const char *path);
// Reads load->file, and calls sl_check_file_size before it takes memory for it.
bool sl_host_read_file(sl_load *load, sl_bytes *bytes);
// Adds the names in a folder that end with `suffix`, as kept texts. False if it cannot be listed.
bool sl_host_list_folder(sl_load *load, const char *folder, const char *suffix, sl_names *names);

// ---- Text ----

// To UTF-8 from an encoding such as "UTF-16LE". False, with no failure, if that cannot be done.
bool sl_host_convert_text(sl_load *load, const char *encoding, sl_bytes *bytes);
// Whether two UTF-8 texts are equal but for letter case and the way that accents are encoded.
bool sl_host_same_folded(const char *a, const char *b);
// The double nearest to a decimal number, in any locale.
double sl_host_parse_number(const char *digits, size_t length);
// As snprintf with one conversion such as "%.15g", in any locale.
void sl_host_format_number(char *text, size_t size, const char *format, double number);
// 1 if the regular expression is found in the text, with its first two groups as whole numbers; 0
// if it is not; -1 if it is no expression with two groups.
int sl_host_match(const char *expression, const char *text, sl_vec2 *numbers);
// A number that no file's author can foresee, to seed hashes.
uint32_t sl_host_random(void);

// ---- Documents ----

typedef struct sl_syntax_error {
  size_t offset; // In bytes; SIZE_MAX if the parser does not say.
  char cause[200];
} sl_syntax_error;

struct sl_tree_builder;
struct sl_xml_reader;

// These two return false after filling `error`, or when the load has failed.
// Parses one JSON value, and hands its parts to the calls of load/tree.h.
bool sl_host_parse_json(struct sl_tree_builder *builder, const char *text, size_t size,
                        sl_syntax_error *error);
// Parses UTF-8 XML, and hands its parts to the calls of tiled/xml.h.
bool sl_host_parse_xml(struct sl_xml_reader *reader, const char *text, size_t size,
                       sl_syntax_error *error);

// ---- Packed data ----

typedef enum sl_compression { SL_UNCOMPRESSED, SL_ZLIB_OR_GZIP, SL_ZSTD } sl_compression;

// Decodes well-formed base64, and unpacks that into `room` bytes. Returns how many bytes it holds,
// or SIZE_MAX if that is more than `room`. Broken data gets a cause in `error`.
size_t sl_host_unpack(const char *base64, sl_compression compression, void *to, size_t room,
                      sl_syntax_error *error);

#endif

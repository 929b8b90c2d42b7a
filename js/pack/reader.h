// Follows a module a byte at a time, to say what the next byte is and what led up to it.
#ifndef SL_JS_PACK_READER_H
#define SL_JS_PACK_READER_H

#include "format.h"

enum { CONTEXTS = 7 };

// What is known of one of the function's local variables.
typedef struct local {
  uint8_t index;
  uint8_t maker, setter; // The opcodes that made its value, and that set it.
  uint8_t sequel;        // The opcode after its last use.
  uint8_t offset;        // Of the last load or store after its use.
  uint8_t reads;         // Of this value, up to 3.
} local;

// Histories have a byte for each entry, and the latest is lowest.
typedef struct reader {
  uint32_t role;
  uint32_t section, bytes_left, functions_left, groups_left;
  uint32_t number, shift; // A length or count, as far as it has been read.
  uint32_t opcode;
  uint32_t instruction;       // A hash of its symbols so far.
  uint32_t last_ended[ROLES]; // The same for the last one that ended with each role.
  uint32_t symbols;
  uint64_t opcodes;
  uint64_t stack; // The opcode that made each value.
  // By last use. A local's symbol is its place here, which is alike in every inlined copy.
  local locals[256];
} reader;

static uint32_t hash(uint32_t a, uint32_t b) {
  uint32_t mixed = (a ^ b * 0x2545F491) * 0x9E3779B1 + b;
  return mixed ^ mixed >> 15;
}

static void start_reading(reader *r) {
  r->role = DATA;
  r->bytes_left = MAGIC_BYTES;
}

static bool names_local(uint32_t role) { return within(role, GET, SET); }

static uint32_t symbol_of(const reader *r, uint32_t byte) {
  if (!names_local(r->role)) return byte;
  uint32_t place = 0;
  while (r->locals[place].index != byte) place++;
  return place;
}

static uint32_t use_local(reader *r, uint32_t place) {
  local used = r->locals[place];
  __builtin_memmove(r->locals + 1, r->locals, place * sizeof used);
  if (r->role == SET) used = (local){used.index, r->stack, r->opcode, used.sequel, 0, 0};
  else used.reads += used.reads < 3;
  r->locals[0] = used;
  return used.index;
}

// Calls and branches are taken to use all of the stack.
static uint64_t stack_after(const reader *r, uint8_t brief) {
  uint32_t code = r->opcode;
  if (is_store(code)) return r->stack >> 16;
  if (code == LOCAL_GET) return r->stack << 8 | r->locals[0].maker;
  if (code == LOCAL_SET) return r->stack >> 8;
  if (code == LOCAL_TEE) return r->stack;
  if (code <= 0x10) return code == 0x10 ? code : 0;
  return r->stack >> 8 * operands_of(code) << 8 | brief;
}

// Returns the next role.
static uint32_t read_code(reader *r, uint32_t byte) {
  if (r->role == OPCODE && within(r->opcode, LOCAL_GET, LOCAL_TEE)) r->locals[0].sequel = byte;
  if (r->role == OFFSET) r->locals[0].offset = byte;
  if (r->role <= VECTOR) r->opcode = r->role * V + byte;
  uint32_t next = role_in_code_after(r->role, byte);
  if (next != OPCODE) return next;
  uint8_t brief = r->opcode ^ (r->opcode & V) >> 1;
  r->stack = stack_after(r, brief);
  r->opcodes = r->opcodes << 8 | brief;
  r->last_ended[r->role] = r->instruction;
  r->instruction = 0;
  return OPCODE;
}

static uint32_t start_piece(reader *r) {
  r->number = r->shift = r->instruction = 0;
  return r->functions_left ? LENGTH : SECTION;
}

static uint32_t read_number(reader *r, uint32_t byte) {
  r->number |= (byte & 127) << (r->shift & 31);
  r->shift += 7;
  if (byte & 128) return r->role;
  if (r->role == FUNCTION_COUNT) {
    r->functions_left = r->number;
    return start_piece(r);
  }
  r->bytes_left = r->number;
  r->number = r->shift = 0;
  if (!r->functions_left) return r->section == CODE_SECTION ? FUNCTION_COUNT : DATA;
  r->functions_left--;
  for (unsigned i = 0; i < 256; i++) r->locals[i] = (local){.index = i};
  return GROUP_COUNT;
}

static uint32_t read_byte(reader *r, uint32_t byte) {
  uint32_t role = r->role;
  if (role == SECTION) {
    r->section = byte;
    return LENGTH;
  }
  if (within(role, LENGTH, FUNCTION_COUNT)) return read_number(r, byte);
  if (--r->bytes_left == 0) return start_piece(r);
  if (!within(role, DATA, GROUP_TYPE)) return read_code(r, byte);
  if (role == GROUP_SIZE) return GROUP_TYPE;
  r->instruction = byte;
  if (role == DATA) return DATA;
  r->groups_left = role == GROUP_COUNT ? byte : r->groups_left - 1;
  return r->groups_left ? GROUP_SIZE : OPCODE;
}

// Moves past a symbol, and returns the byte that it stands for.
static uint32_t read_symbol(reader *r, uint32_t symbol) {
  uint32_t byte = names_local(r->role) ? use_local(r, symbol) : symbol;
  r->symbols = r->symbols << 8 | symbol;
  r->instruction = hash(r->instruction, symbol + 1);
  r->role = read_byte(r, byte);
  return byte;
}

// Hashes of what tells whether this local is the next one named.
static void find_traits(const reader *r, const local *l, uint32_t traits[2]) {
  uint32_t use = r->role << 2 | l->reads;
  uint32_t from_last = l->index + 1 - r->locals[0].index;
  traits[0] = hash(use, l->maker << 8 | (r->stack & 0xff));
  traits[1] = hash(use | l->setter << 8, l->sequel << 2 | (from_last < 3 ? from_last : 3));
}

// How quickly each context below learns, in quarters.
static const uint8_t context_paces[CONTEXTS] = {6, 6, 4, 3, 4, 4, 8};

// Hashes of the things that foretell the next symbol.
static void find_contexts(const reader *r, uint32_t contexts[CONTEXTS]) {
  if (r->role <= VECTOR) {
    contexts[0] = r->stack & 0xff00;
    contexts[1] = (r->symbols & 0xff) << 16 | (r->opcodes & 0xff) << 8 | (r->stack & 0xff);
    contexts[2] = (r->symbols & 0xff00) | (r->opcodes & 0xff);
  } else {
    contexts[0] = 0;
    contexts[1] = r->role == OFFSET ? r->locals[0].offset : 0;
    contexts[2] = r->last_ended[r->role < CONSTANT ? r->role : CONSTANT];
  }
  contexts[3] = r->locals[0].sequel << 8 | (r->opcodes & 0xff);
  contexts[4] = r->stack & 0xffff;
  contexts[5] = r->role < CONSTANT ? r->opcodes & 0xffffff : 0;
  contexts[6] = hash(r->opcodes, r->opcodes >> 32);
  for (unsigned i = 0; i < CONTEXTS; i++) contexts[i] = hash(contexts[i], r->instruction + i);
}

#endif

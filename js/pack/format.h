// As much of WebAssembly's binary format as helps to foretell it. A wrong guess costs a little room
// and nothing else.
#ifndef SL_JS_PACK_FORMAT_H
#define SL_JS_PACK_FORMAT_H

#include <stdbool.h>
#include <stdint.h>

// The role of a byte.
enum {
  OPCODE,
  VECTOR, // The second byte of a vector opcode.
  GET,
  SET,
  BRANCH,
  CALL,
  INTEGER,
  OFFSET,
  ALIGNMENT,
  DETAIL,
  SECTION,
  LENGTH, // Of a section or a function.
  FUNCTION_COUNT,
  DATA,
  GROUP_COUNT, // A function declares its locals in groups.
  GROUP_SIZE,
  GROUP_TYPE,
  CONSTANT, // A constant's bytes count down to this.
  ROLES = CONSTANT + 16
};

enum { MAGIC_BYTES = 8, CODE_SECTION = 10, LOCAL_GET = 0x20, LOCAL_SET, LOCAL_TEE };
// Added to the second byte of a vector opcode, to tell it from the others.
enum { V = 0x100 };

static bool within(uint32_t code, uint32_t first, uint32_t last) {
  return code - first <= last - first;
}

static uint32_t role_after_opcode(uint32_t code) {
  if (code == LOCAL_GET) return GET;
  if (within(code, LOCAL_SET, LOCAL_TEE)) return SET;
  if (within(code, 0x41, 0x42)) return INTEGER;
  if (within(code, 0x28, 0x3e)) return ALIGNMENT;
  if (within(code, 0x43, 0x44)) return CONSTANT + (code == 0x43 ? 3 : 7);
  if (within(code, 0x02, 0x04) || within(code, 0x23, 0x24) || code == 0xfc) return DETAIL;
  if (within(code, 0x0c, 0x0d)) return BRANCH;
  if (code == 0x10) return CALL;
  return code == 0xfd ? VECTOR : OPCODE;
}

static uint32_t role_after_vector_opcode(uint32_t code) {
  if (code <= 0x0b || within(code, 0x54, 0x5d)) return ALIGNMENT;
  if (code <= 0x0d) return CONSTANT + 15;
  return code & 128 || within(code, 0x15, 0x22) ? DETAIL : OPCODE;
}

static uint32_t role_in_code_after(uint32_t role, uint32_t byte) {
  if (role == OPCODE) return role_after_opcode(byte);
  if (role == VECTOR) return role_after_vector_opcode(byte);
  if (role == ALIGNMENT) return OFFSET;
  if (role > CONSTANT) return role - 1;
  return within(role, BRANCH, OFFSET) && byte & 128 ? role : OPCODE;
}

static bool is_store(uint32_t code) { return within(code, 0x36, 0x3e) || code == V + 0x0b; }

// Roughly how many values an instruction that gives one takes from the stack.
static unsigned operands_of(uint32_t code) {
  if (within(code, 0x41, 0x44) || code == V + 0x0c) return 0;
  if (code == 0x1b) return 3;
  return 1 + (within(code, 0x46, 0x8a) || within(code, 0x92, 0x98) || within(code, 0xa0, 0xa6) ||
              (code > V + 0x0c && !within(code, V + 0x0f, V + 0x21)));
}

#endif

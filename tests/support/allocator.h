// An allocator that counts, checks the sizes that it is told, and fails on request.
#ifndef TESTS_SUPPORT_ALLOCATOR_H
#define TESTS_SUPPORT_ALLOCATOR_H

#include "sightline.h"

// Start from all zeros.
typedef struct ledger {
  size_t requests;   // Calls that asked for memory, granted or not.
  size_t failures;   // Those that were refused.
  size_t blocks;     // Held now.
  size_t bytes;      // Held now.
  size_t peak_bytes; // The most ever held.
  size_t fail_at;    // The request to refuse, counting from 1; 0 for none.
  bool keep_failing; // Refuse every later one too.
} ledger;

// An allocator that keeps its accounts in `book`. It aborts if told a wrong old size, fills new
// memory with rubbish, and always moves a block that it resizes.
sl_allocator ledger_allocator(ledger *book);

// Refuses the nth request from now, counting from 1, and clears the count of failures.
void ledger_fail_after(ledger *book, size_t nth);

#endif

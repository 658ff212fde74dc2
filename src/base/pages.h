// Faulting in a large block before threads fill it.
#ifndef BASE_PAGES_H
#define BASE_PAGES_H

#include "base/context.h"

// When several threads first touch a huge page at the same moment, Linux clears a page for each of
// them and keeps one. This touches every page once, in parallel, so that each is cleared once.
// `block` comes from memory_alloc(), and its contents are lost.
void pages_fault_in(burnish_context *context, void *block, size_t size);

// The same, and sets every byte to zero.
void pages_clear(burnish_context *context, void *block, size_t size);

#endif

#ifndef JN_PAGES_H
#define JN_PAGES_H

#include <stddef.h>

/// A hint for memory that is about to be filled, and then read at scattered places: with ordinary pages, most such
/// reads miss the TLB. Only Linux takes it.
void jn_prefer_huge_pages(void *memory, size_t bytes);

#endif

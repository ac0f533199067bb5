#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE // NOLINT: for madvise.
#endif

#include "base/pages.h"

#include <stdint.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

void jn_prefer_huge_pages(void *memory, size_t bytes) {
#ifdef MADV_HUGEPAGE
    const size_t page = (size_t)2 << 20, skipped = (page - (uintptr_t)memory % page) % page;
    if (bytes >= skipped + page) (void)madvise((char *)memory + skipped, (bytes - skipped) / page * page, MADV_HUGEPAGE);
#else
    (void)memory;
    (void)bytes;
#endif
}

/* Growth for arrays on the heap. */
#ifndef SIM_UTIL_ARRAY_H
#define SIM_UTIL_ARRAY_H

#include "sim/util/base.h"

/*
 * Returns `items`, moved if need be, with room for `count` items (at least 1). Capacity doubles,
 * so appending is linear. Without memory it returns NULL and leaves the array as it was.
 */
void *array_reserve(void *items, size_t *capacity, size_t count, size_t item_bytes);

/*
 * Reserves as array_reserve() does, and raises `*count` to at least `least_count` with zeroed
 * items.
 */
void *array_fill_to(void *items, size_t *count, size_t *capacity, size_t least_count,
                    size_t item_bytes);

#endif

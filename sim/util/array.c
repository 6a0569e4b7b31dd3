#include "sim/util/array.h"

#include <stdlib.h>
#include <string.h>

void *array_reserve(void *items, size_t *capacity, size_t count, size_t item_bytes)
{
    if (count <= *capacity) {
        return items;
    }
    const size_t doubled = MAX(2 * *capacity, 8);
    const size_t grown = MAX(count, doubled);
    void *moved = grown <= SIZE_MAX / item_bytes ? realloc(items, grown * item_bytes) : NULL;
    if (moved) {
        *capacity = grown;
    }
    return moved;
}

void *array_fill_to(void *items, size_t *count, size_t *capacity, size_t least_count,
                    size_t item_bytes)
{
    char *moved = array_reserve(items, capacity, least_count, item_bytes);
    if (moved && *count < least_count) {
        memset(moved + *count * item_bytes, 0, (least_count - *count) * item_bytes);
        *count = least_count;
    }
    return moved;
}

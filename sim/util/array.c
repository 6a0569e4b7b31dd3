#include "sim/util/array.h"

#include <stdlib.h>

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

/*
 * Mirror the plane so that the motion is right and down. A rectangle must then go before every one
 * that reaches above and left of its bottom right corner. Sweeping downwards, it is enough to put
 * each new rectangle just after its nearest neighbour to the right on the sweep line, or first if
 * it has none (Guibas and Yao, "On translating a set of rectangles", 1980).
 */
#include "sim/util/rect_order.h"

#include <stdlib.h>
#include <string.h>

typedef struct Item {
    Rect rect;
    uint32_t index;
    struct Item *next;
} Item;

/* The rectangles that the sweep has reached, by left edge. Those it has passed leave when met. */
typedef struct Sweep {
    Item **items;
    size_t count;
} Sweep;

static Rect mirrored(Rect rect, Point motion)
{
    rect = motion.x < 0 ? (Rect){-rect.right, rect.top, -rect.left, rect.bottom} : rect;
    return motion.y < 0 ? (Rect){rect.left, -rect.bottom, rect.right, -rect.top} : rect;
}

static int compare_tops(const void *a, const void *b)
{
    const Item *first = a;
    const Item *second = b;
    if (first->rect.top != second->rect.top) {
        return first->rect.top < second->rect.top ? -1 : 1;
    }
    return (first->index > second->index) - (first->index < second->index);
}

/* Adds an item, and returns the link after its neighbour to the right, or else `first`. */
static Item **sweep_add(Sweep *sweep, Item *item, Item **first)
{
    size_t place = 0;
    for (size_t end = sweep->count; place < end;) {
        const size_t middle = (place + end) / 2;
        if (sweep->items[middle]->rect.left < item->rect.left) {
            place = middle + 1;
        } else {
            end = middle;
        }
    }
    size_t live = place;
    while (live < sweep->count && sweep->items[live]->rect.bottom <= item->rect.top) {
        live++;
    }
    const size_t rest = sweep->count - live;
    memmove(sweep->items + place + 1, sweep->items + live, rest * sizeof(Item *));
    sweep->items[place] = item;
    sweep->count = place + 1 + rest;
    return rest > 0 ? &sweep->items[place + 1]->next : first;
}

static Item *link_in_order(Item *items, uint32_t count, Sweep *sweep)
{
    Item *first = NULL;
    qsort(items, count, sizeof *items, compare_tops);
    for (Item *item = items; item < items + count; item++) {
        Item **link = rect_is_empty(item->rect) ? &first : sweep_add(sweep, item, &first);
        item->next = *link;
        *link = item;
    }
    return first;
}

uint32_t *rect_order_for_motion(const Rect *rects, uint32_t count, Point motion)
{
    const size_t slots = (size_t)count + 1;
    Item *items = calloc(slots, sizeof *items);
    Sweep sweep = {calloc(slots, sizeof(Item *)), 0};
    uint32_t *order = items && sweep.items ? calloc(slots, sizeof *order) : NULL;
    if (order) {
        for (uint32_t i = 0; i < count; i++) {
            items[i] =
                (Item){.rect = rect_is_empty(rects[i]) ? (Rect){0} : mirrored(rects[i], motion),
                       .index = i};
        }
        uint32_t *next = order;
        for (const Item *item = link_in_order(items, count, &sweep); item; item = item->next) {
            *next++ = item->index;
        }
    }
    free(sweep.items);
    free(items);
    return order;
}

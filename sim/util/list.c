#include "sim/util/list.h"

void *list_pop(List *list, size_t link_offset)
{
    ListNode *first = list->head.next;
    void *item = list_item(list, first, link_offset);
    if (item) {
        list_remove(first);
    }
    return item;
}

/* An intrusive, circular, doubly linked list. A node that is in no list is all zeros. */
#ifndef SIM_UTIL_LIST_H
#define SIM_UTIL_LIST_H

#include "sim/util/base.h"

typedef struct ListNode {
    struct ListNode *next;
    struct ListNode *previous;
} ListNode;

typedef struct List {
    ListNode head;
} List;

static inline void list_init(List *list)
{
    list->head.next = list->head.previous = &list->head;
}

static inline bool list_is_empty(const List *list)
{
    return list->head.next == &list->head;
}

static inline bool list_is_linked(const ListNode *node)
{
    return node->next != NULL;
}

static inline void list_insert_before(ListNode *position, ListNode *node)
{
    node->next = position;
    node->previous = position->previous;
    position->previous->next = node;
    position->previous = node;
}

static inline void list_append(List *list, ListNode *node)
{
    list_insert_before(&list->head, node);
}

static inline void list_prepend(List *list, ListNode *node)
{
    list_insert_before(list->head.next, node);
}

/* Does nothing to a node that is in no list. */
static inline void list_remove(ListNode *node)
{
    if (list_is_linked(node)) {
        node->previous->next = node->next;
        node->next->previous = node->previous;
        node->next = node->previous = NULL;
    }
}

/* The item that holds a node, or NULL at the list's end. */
static inline void *list_item(const List *list, ListNode *node, size_t link_offset)
{
    return node == &list->head ? NULL : (char *)node - link_offset;
}

/* Unlinks and returns the first item, or NULL. */
void *list_pop(List *list, size_t link_offset);

#define LIST_ITEM(list, node, type, link) ((type *)list_item(list, node, offsetof(type, link)))
#define LIST_FIRST(list, type, link) LIST_ITEM(list, (list)->head.next, type, link)
#define LIST_LAST(list, type, link) LIST_ITEM(list, (list)->head.previous, type, link)
#define LIST_NEXT(list, item, type, link) LIST_ITEM(list, (item)->link.next, type, link)
#define LIST_PREVIOUS(list, item, type, link) LIST_ITEM(list, (item)->link.previous, type, link)
#define LIST_POP(list, type, link) ((type *)list_pop(list, offsetof(type, link)))

#define LIST_FOR_EACH(type, item, list, link) \
    for (type *item = LIST_FIRST(list, type, link); item; item = LIST_NEXT(list, item, type, link))

/* The body may remove and free the current item. */
#define LIST_FOR_EACH_SAFE(type, item, list, link)                \
    for (type *item = LIST_FIRST(list, type, link), *item##_next; \
         item && (item##_next = LIST_NEXT(list, item, type, link), true); item = item##_next)

#endif

#include "driver/kernel/event.h"

static List *wait_blocks_of(Event *event)
{
    if (!list_is_linked(&event->wait_blocks.head)) {
        list_init(&event->wait_blocks);
    }
    return &event->wait_blocks;
}

void event_fini(Event *event)
{
    while (LIST_POP(wait_blocks_of(event), WaitBlock, link)) {
    }
}

void event_add_wait_block(Event *event, WaitBlock *block)
{
    list_append(wait_blocks_of(event), &block->link);
}

void event_pulse(Event *event)
{
    const List *blocks = wait_blocks_of(event);
    LIST_FOR_EACH(WaitBlock, block, blocks, link) {
        block->signal(block);
    }
}

void event_set(Event *event)
{
    event->is_set = true;
    event_pulse(event);
}

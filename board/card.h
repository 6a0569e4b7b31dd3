/*
 * A graphics card, which is hardware alone. All that reaches it from outside is its fabric: the
 * registers, the memory and the interrupt line. Time is given to it.
 */
#ifndef BOARD_CARD_H
#define BOARD_CARD_H

#include "display/head.h"
#include "dmaengine/command_processor.h"
#include "sim/memory/background.h"

typedef struct Card {
    Fabric fabric;
    Background background;
    Gpu gpu;
    CopyEngine copier;
    CommandProcessor nodes[NODE_COUNT];
    Head heads[MAX_HEADS];
    uint32_t head_count;
} Card;

/* Just after reset. `host` gives its time, probes and settings. NULL on failure. */
Card *card_create(const Sim *host, uint32_t index, uint32_t head_count, Error *error);

void card_destroy(Card *card); /* after its driver; takes NULL */

#endif

/*
 * A graphics card, which is hardware alone. It is reached only through its fabric: the registers,
 * the memory and the interrupt line. It has no clock of its own, and runs in the machine's time.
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

/*
 * Returns a card in its reset state, or NULL on failure. `host` gives its time, probes and
 * settings.
 */
Card *card_create(const Sim *host, uint32_t index, uint32_t head_count, Error *error);

void card_destroy(Card *card); /* its driver must be gone already; takes NULL */

#endif

/* A card with no driver, and with time of its own. Its owner stands in for the processor. */
#ifndef BOARD_BARE_CARD_H
#define BOARD_BARE_CARD_H

#include "board/card.h"

typedef struct BareCardDesc {
    Settings settings;
    uint32_t head_count;
    bool timing_only;
    bool is_hosted; /* its owner's simulation drives its time; see timebase_fire_next() */
} BareCardDesc;

typedef struct BareCard {
    Timebase time;
    ProbeBus probes;
    Card *card;
    Probe probe;
    ScanoutRecord screens[MAX_HEADS]; /* with no width until the head's first refresh has ended */
} BareCard;

/* It must start as all zeros, and not be moved afterwards. After a failure it needs no fini. */
bool bare_card_init(BareCard *bare, const BareCardDesc *desc, Error *error);
void bare_card_fini(BareCard *bare);

#endif

#include "board/card.h"

#include <stdlib.h>

Card *card_create(const Sim *host, uint32_t index, uint32_t head_count, Error *error)
{
    Card *card = calloc(1, sizeof *card);
    if (!(card || FAIL_NO_MEMORY(error)) || !fabric_init(&card->fabric, host, index, error)) {
        free(card);
        return NULL;
    }
    Fabric *fabric = &card->fabric;
    background_init(&card->background, &fabric->memory);
    gpu_init(&card->gpu, &fabric->memory);
    copy_engine_init(&card->copier, &fabric->memory);
    command_processor_init(&card->nodes[NODE_GRAPHICS], fabric, &card->gpu, NULL);
    command_processor_init(&card->nodes[NODE_COPY], fabric, NULL, &card->copier);
    for (; card->head_count < head_count; card->head_count++) {
        head_init(&card->heads[card->head_count], fabric, card->head_count);
    }
    return card;
}

void card_destroy(Card *card)
{
    if (!card) {
        return;
    }
    for (uint32_t head = 0; head < card->head_count; head++) {
        head_fini(&card->heads[head]);
    }
    fabric_fini(&card->fabric);
    timebase_cancel_timers(card->fabric.sim.time, card->fabric.sim.card);
    free(card);
}

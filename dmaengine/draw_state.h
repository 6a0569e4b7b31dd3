/* What the state packets have set, and what a drawing packet then asks of the blit engine. */
#ifndef DMAENGINE_DRAW_STATE_H
#define DMAENGINE_DRAW_STATE_H

#include "dmaengine/packets.h"
#include "gpu/blit.h"

typedef struct DrawState {
    Surface surfaces[SLOT_COUNT];
    SetColorsPacket colors;
    SetMappingPacket mapping;
} DrawState;

Blit blit_from_packet(const DrawState *state, const Packet *packet);

#endif

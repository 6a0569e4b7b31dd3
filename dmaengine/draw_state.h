/* What the state packets have set, and what a drawing packet then asks of an engine. */
#ifndef DMAENGINE_DRAW_STATE_H
#define DMAENGINE_DRAW_STATE_H

#include "dmaengine/packets.h"
#include "dmaengine/registers.h"
#include "gpu/blit.h"
#include "gpu/depth_unit.h"

typedef struct DrawState {
    Surface surfaces[SLOT_COUNT];
    SetColorsPacket colors;
    SetMappingPacket mapping;
} DrawState;

Blit blit_from_packet(const DrawState *state, const Packet *packet);
DepthOperation depth_operation_from_packet(const DrawState *state, const Packet *packet);

Fault surface_fault(SurfaceError error);

#endif

/* Writes drawing packets into one DMA buffer, with their surface bindings and patch entries. */
#ifndef DRIVER_MINIPORT_ENCODER_H
#define DRIVER_MINIPORT_ENCODER_H

#include "dmaengine/packets.h"
#include "driver/ddi/ddi.h"

/* A surface in an allocation. Its address is an offset there. Index 0 binds nothing. */
typedef struct Binding {
    uint32_t allocation_index;
    Surface surface;
} Binding;

typedef struct Bindings {
    Binding slots[SLOT_COUNT];
} Bindings;

/* Starts as {dma}: a DMA buffer inherits no state. */
typedef struct Encoder {
    DmaContents *dma;
    Bindings bound;
} Encoder;

/* The whole of an allocation that is in the buffer's list. */
Binding encoder_whole(const Encoder *encoder, uint32_t allocation_index);

/* Writes the packet after the bindings that are not in force yet, or nothing if not all fit. */
bool encoder_emit(Encoder *encoder, const Bindings *bindings, const Packet *packet);

#endif

/* Writes drawing packets into one DMA buffer, with the state and the patch entries that they need.
 */
#ifndef DRIVER_MINIPORT_ENCODER_H
#define DRIVER_MINIPORT_ENCODER_H

#include "dmaengine/packets.h"
#include "driver/ddi/ddi.h"

/* A surface in an allocation. Its address is an offset there. Index 0 binds nothing. */
typedef struct Binding {
    uint32_t allocation_index;
    Surface surface;
} Binding;

/* The blit engine's state. A part with allocation index 0 or opcode 0 is a "don't care". */
typedef struct EngineState {
    Binding slots[SLOT_COUNT];
    Packet colors, mapping;
} EngineState;

/* An encoder starts with only `dma` set, because a DMA buffer inherits no state. */
typedef struct Encoder {
    DmaContents *dma;
    EngineState sent;
    PatchLocation places[SLOT_COUNT]; /* the patch entry of each binding that was sent */
    bool listed[SLOT_COUNT];          /* the patch list says that the slot is in use */
} Encoder;

/* Binds the whole of an allocation that is in the buffer's list. */
Binding binding_of_whole(const DmaContents *dma, uint32_t allocation_index);

/* The size of the packets that would set the parts of a state that are in force already. */
uint32_t encoder_redundant_bytes(const Encoder *encoder, const EngineState *state);

/*
 * Writes the state that has changed, and then the packet. If they do not all fit, it writes
 * nothing.
 */
bool encoder_emit(Encoder *encoder, const EngineState *state, const Packet *packet);

/* Writes a packet that needs no state and holds an allocation's address, unless it does not fit. */
bool encoder_emit_addressed(DmaContents *dma, const Packet *packet, uint32_t allocation_index);

#endif

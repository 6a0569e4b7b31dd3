/* The packets of the copy node. */
#ifndef DMAENGINE_COPY_PACKETS_H
#define DMAENGINE_COPY_PACKETS_H

#include "dmaengine/copy_engine.h"
#include "dmaengine/draw_state.h"
#include "dmaengine/registers.h"

/* Starts a paging packet or a COPY. Unless it faults, `done` follows, perhaps at once. */
Fault copy_packet_start(CopyEngine *engine, const DrawState *state, const Packet *packet,
                        Callback done);

#endif

/*
 * The debug layer prints the driver's messages and, on request, its miniport calls and the buffers
 * that it submits.
 */
#ifndef APP_DEBUG_LAYER_H
#define APP_DEBUG_LAYER_H

#include "analysis/disassembly.h"
#include "app/options.h"

typedef struct DebugLayer {
    Probe probe;
    const struct Machine *machine;
    bool prints_messages; /* refusals and faults, to stderr */
    bool logs_calls;      /* each miniport call, and each GDI opcode and size, to stderr */
    bool disassembles;    /* commands, packets and patch entries, to stdout */

    /* Housekeeping calls are counted, and printed as one line before whatever comes next. */
    uint32_t housekeeping[DDI_COUNT];
    uint64_t housekeeping_since_ps; /* NEVER_PS while there is none */
} DebugLayer;

/* The caller attaches the probe. */
void debug_layer_init(DebugLayer *layer, const Options *options, struct Machine *machine);

#endif

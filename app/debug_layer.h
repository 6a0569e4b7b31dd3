/* Prints what the driver says, and on request what it is given and what it submits. */
#ifndef APP_DEBUG_LAYER_H
#define APP_DEBUG_LAYER_H

#include "app/options.h"

typedef struct DebugLayer {
    Probe probe;
    const Memory *memory;
    bool prints_messages; /* refusals and faults, to stderr */
    bool logs_commands;   /* each GDI opcode and size, to stderr */
    bool disassembles;    /* commands, packets and patch entries, to stdout */
} DebugLayer;

/* The caller attaches the probe. */
void debug_layer_init(DebugLayer *layer, const Options *options, const Machine *machine);

#endif

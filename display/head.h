/*
 * One head of the display engine: a timing generator, a plane with its FIFO, and a monitor.
 *
 * Modelled: surface registers that are armed together and latch at the start of vertical blank or,
 * for an immediate flip, before the next line is fetched. Tearing and underruns are not rules but
 * follow from when each line was fetched.
 *
 * Approximated: one progressive plane of the screen's size, at a fixed refresh rate.
 */
#ifndef DISPLAY_HEAD_H
#define DISPLAY_HEAD_H

#include "display/line_fetch.h"
#include "display/registers.h"
#include "sim/fabric.h"

typedef struct Head {
    Fabric *fabric;
    uint32_t index;
    RegisterBank registers;
    Raster raster;
    LineFetch fetch;
    Monitor monitor;
    Timer vblank, flip_interrupt, underrun_interrupt;
    uint64_t refresh;
    ColorSetup color; /* until it latches */
    HeadFlip armed;   /* while HEAD_STATUS.FLIP_PENDING */
} Head;

void head_init(Head *head, Fabric *fabric, uint32_t index);
void head_fini(Head *head);

#endif

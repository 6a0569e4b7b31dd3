/*
 * One head of the display engine: a timing generator, a flip queue, planes, and a monitor.
 *
 * Modelled: flips that latch at the start of vertical blank or, if immediate, before the next line
 * is fetched; variable refresh, in which the head waits after the last line until a flip is due or
 * the panel must be refreshed; and panel self refresh. Tearing and underruns are not rules but
 * follow from when each line was fetched.
 *
 * Approximated: scanning is progressive, and the panel enters and leaves self refresh at once.
 */
#ifndef DISPLAY_HEAD_H
#define DISPLAY_HEAD_H

#include "display/flip_fifo.h"
#include "display/scan.h"
#include "sim/fabric.h"

typedef struct Head {
    Fabric *fabric;
    uint32_t index;
    RegisterBank registers, plane_registers[PLANE_COUNT];
    Raster raster;
    FlipFifo flips;
    Scan scan;
    Timer scan_ends, refresh_begins, immediate_due, flip_interrupt, underrun_interrupt;

    uint64_t refresh;
    uint64_t self_refresh_ps; /* in the refreshes before this one */
    bool running;
    bool waiting; /* it is stretching the blank after the last line, under variable refresh */
    /* a flip has latched or the colour setup has changed since the last fetch began */
    bool changed;
    bool has_surface;
    bool is_resting;  /* the panel is doing this refresh itself */
    ColorSetup color; /* as written; it latches when the next fetch begins */
    PlaneSetup setups[PLANE_COUNT];
} Head;

/* The head must start as all zeros. */
void head_init(Head *head, Fabric *fabric, uint32_t index);
void head_fini(Head *head);

/* Emits the PROBE_BLANK of the refresh in progress, for a listener that came after it began. */
void head_emit_blank(Head *head);

/* The time so far for which the panel has refreshed itself, and nothing was sent to it. */
uint64_t head_self_refresh_ps(const Head *head);

/* These are private to head.c and head_registers.c. */
void head_map_registers(Head *head);
void head_restart(Head *head, const VideoTiming *timing); /* NULL stops it */
void head_queue_flip(Head *head, const QueuedFlip *flip);
void head_plan_next_refresh(Head *head);

#endif

/* A buffer of GDI commands, written as Windows' Canonical Display Driver would write it. */
#ifndef ANALYSIS_CONFORM_GDI_COMMANDS_H
#define ANALYSIS_CONFORM_GDI_COMMANDS_H

#include "analysis/conform/bench.h"
#include "analysis/conform/gdi_model.h"

/* The places in the allocation list. */
enum {
    GDI_TARGET = 1,
    GDI_SOURCE,
    GDI_TABLE,
    GDI_LIST_SIZE
};

/* It starts as all zeros. */
typedef struct GdiCommands {
    _Alignas(FsRenderKmCommand) uint8_t bytes[16384];
    uint32_t byte_count;
    char text[1000]; /* the commands in words, as far as there is room */
} GdiCommands;

/* Returns the command, for the caller to change further. The pitch is the source's. */
FsRenderKmCommand *gdi_commands_add(GdiCommands *commands, const GdiOperation *op,
                                    uint32_t pitch_bytes);

FsResult gdi_commands_submit(Trial *trial, const GdiCommands *commands,
                             const FsAllocationListEntry *list, uint32_t list_size);

#endif

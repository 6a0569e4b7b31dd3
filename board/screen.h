/* A refresh, as the public interfaces give it. */
#ifndef BOARD_SCREEN_H
#define BOARD_SCREEN_H

#include "flipsim/machine.h"
#include "sim/probe.h"

static inline FsScreen screen_from_scanout(const ScanoutRecord *scanout)
{
    return (FsScreen){
        scanout->width, scanout->height,  (const void *)scanout->pixels, scanout->crc32,
        scanout->torn,  scanout->refresh, scanout->start_ps / PS_PER_NS};
}

#endif

/* A device with one small GDI surface of each kind, whose memory a test reaches directly. */
#ifndef TESTS_DRIVER_GDI_BENCH_H
#define TESTS_DRIVER_GDI_BENCH_H

#include "driver/runtime/gdi_surface.h"
#include "tests/driver/rig.h"

/* At this size a 32-bit surface is one page, without padding. */
enum {
    SIDE = 32,
    PITCH = 4 * SIDE,
    AREA = SIDE * SIDE
};

/* Places in the allocation list. All but SOURCE are listed for writing. */
typedef enum Entry {
    TARGET = 1, /* TEXTURE */
    SOURCE,     /* TEXTURE */
    LINEAR,     /* STAGING_CPUVISIBLE */
    TABLE,      /* LOOKUPTABLE */
    MASK,       /* STAGING, A8 */
    SWAPPED,    /* STAGING, X8B8G8R8 */
    ENTRY_END
} Entry;

typedef struct Bench {
    Rig *rig;
    Device *device;
    Gdi *gdi;
    AllocationList list;
    Allocation *surfaces[ENTRY_END];
    uint32_t *pixels[ENTRY_END]; /* at first noise, the same on every bench */
} Bench;

Bench *bench_create(const char *settings);
void bench_destroy(Bench *bench);

/* Waits for the GPU, and compares a 32-bit surface with AREA pixels. */
bool bench_shows(Bench *bench, Entry entry, const uint32_t *expected);

#endif

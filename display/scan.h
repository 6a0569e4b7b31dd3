/* One refresh of a head's planes: their fetches, and the mixer that joins them for the monitor. */
#ifndef DISPLAY_SCAN_H
#define DISPLAY_SCAN_H

#include "display/fbc.h"
#include "display/mixer.h"

/* These are called from inside memory's loop, with the time that it has reached. */
typedef struct ScanHooks {
    void (*before_line)(void *context, uint32_t plane, uint64_t now_ps);
    void (*first_underrun)(void *context, uint64_t now_ps);
    void *context;
} ScanHooks;

typedef struct Scan {
    Memory *memory;
    ScanHooks hooks;
    LineFetch fetches[PLANE_COUNT];
    Fbc fbc;
    Mixer mixer;
    Monitor monitor;
    bool fetching;   /* false while the panel refreshes itself */
    bool is_corrupt; /* the last picture was torn or underran */
} Scan;

/* The scan must start as all zeros. */
void scan_init(Scan *scan, Memory *memory, ScanHooks hooks);
void scan_fini(Scan *scan);

/* Starts fetching, or starts again from the top. Returns whether any plane is on. */
bool scan_begin(Scan *scan, const PlaneSetup *setups, const Raster *raster,
                const ColorSetup *color);

/* Ends a refresh, begun or not, and fills in what became of it. */
void scan_end(Scan *scan, ScanoutRecord *record);

/* Drops the refresh in progress. */
void scan_abort(Scan *scan);

/* For a look at the refresh in progress: returns how many lines of the monitor's `filling` are
 * whole. */
uint32_t scan_complete_lines(Scan *scan);

/* Makes sure that `before_line` is called for each plane's next line, at its own time. */
void scan_await_line(Scan *scan);

bool scan_has_begun(const Scan *scan);

/* Whether the monitor's picture is whole, and no scanned surface has been written since. */
bool scan_is_current(const Scan *scan);

#endif

/* Keeps what a source shows in place, and pages in what a flip is waiting to show. */
#ifndef DRIVER_KERNEL_SCANOUT_PINS_H
#define DRIVER_KERNEL_SCANOUT_PINS_H

#include "driver/kernel/pager.h"
#include "sim/plane.h"

typedef struct ScanoutPins {
    Pager *pager;
    ResidencyRequest awaited[PLANE_COUNT]; /* reserved until their flips come or `expiry` fires */
    uint64_t refused_since_ps;
    Timer expiry;
} ScanoutPins;

void scanout_pins_init(ScanoutPins *pins, Pager *pager, Sim *sim);
void scanout_pins_drop_awaited(ScanoutPins *pins);

/* Whether a bound surface can be scanned now. If not, it is paged in as soon as there is room. */
bool scanout_pins_fetch(ScanoutPins *pins, uint32_t plane, Allocation *surface);
bool scanout_pins_await_any(const ScanoutPins *pins);

/* A surface is pinned from its flip's submission until it has left the screen. */
void scanout_pin(ScanoutPins *pins, uint32_t plane, Allocation *surface);
void scanout_unpin(Allocation *surface);

#endif

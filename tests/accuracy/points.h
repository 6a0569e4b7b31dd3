/* What the model is compared with: DRAMsim3's figures, and devices that it has none for. */
#ifndef TESTS_ACCURACY_POINTS_H
#define TESTS_ACCURACY_POINTS_H

#include "tests/accuracy/measure.h"

enum {
    REFERENCE_CYCLES = 1000000
};

typedef struct ReferencePoint {
    const char *preset, *pattern;
    Figures figures;
} ReferencePoint;

typedef struct Device {
    const char *name, *assignments;
} Device;

const ReferencePoint *reference_points(size_t *count);
const Device *other_devices(size_t *count);

Settings reference_settings(const ReferencePoint *point);

#endif

/*
 * A dialect is one tool's choice of columns. Versions mix them freely and users delete some, so
 * each role goes to the best column that a header has, whichever tool wrote it.
 */
#ifndef TRACES_CAPTURE_DIALECT_H
#define TRACES_CAPTURE_DIALECT_H

#include "traces/capture/cells.h"

typedef enum Role {
    ROLE_TIME,
    ROLE_INTERVAL,
    ROLE_CPU_BUSY,
    ROLE_CPU_WAIT,
    ROLE_IN_PRESENT,
    ROLE_GPU_DONE,
    ROLE_GPU_LATENCY,
    ROLE_GPU_TIME,
    ROLE_GPU_BUSY,
    ROLE_GPU_WAIT,
    ROLE_RUNTIME,
    ROLE_COUNT
} Role;

typedef struct TimeColumn {
    double unit_ns; /* the unit that its name implies; 0 for ticks of an unstated rate */
    Column column;
    bool is_start; /* it gives the frame's start rather than its Present */
} TimeColumn;

typedef struct Dialect {
    const char *name;
    Column roles[ROLE_COUNT];
    TimeColumn time;       /* its column is COLUMN_NONE if times must be added up from intervals */
    bool interval_follows; /* as in Entry; without a column it is CPU busy plus CPU wait */
    /* MsUntilDisplayed counts from the frame's start, despite its name. */
    bool until_displayed_is_from_start;
    ModeNumbers mode_numbers;
    size_t last_input_position; /* the last of the columns that a frame is made from */
    bool is_mangohud;
    bool is_flipsim; /* flipsim wrote it, so zeros are real values and names may be escaped */
} Dialect;

/* Refuses a header from which no times can be had. */
bool dialect_recognise(Dialect *dialect, const Header *header, Error *error);

/* PM_PRESENT_MODE from PresentMon 2.0 on. CapFrameX shares it, and adds 9 for "Other". */
ModeNumbers presentmon_mode_numbers(void);

bool dialect_has_gpu_done(const Dialect *dialect);

#endif

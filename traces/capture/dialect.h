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
    double unit_ns; /* as its name has it; 0 for ticks of a counter whose rate is not stated */
    Column column;
    bool is_start; /* of the frame, where the others give its Present */
} TimeColumn;

typedef struct Dialect {
    const char *name;
    Column roles[ROLE_COUNT];
    TimeColumn time;       /* of COLUMN_NONE if times have to be added up from intervals */
    bool interval_follows; /* as in Entry; without a column it is CPU busy plus CPU wait */
    bool until_displayed_is_from_start; /* where the name promises from the Present */
    ModeNumbers mode_numbers;
    size_t last_input_position; /* of the columns that a frame is made from */
    bool is_mangohud;
    bool is_flipsim; /* whose zeros are values, and which guards names against spreadsheets */
} Dialect;

/* Refuses a header from which no times can be had. */
bool dialect_recognise(Dialect *dialect, const Header *header, Error *error);

/* PM_PRESENT_MODE from PresentMon 2.0 on. CapFrameX shares it, and adds 9 for "Other". */
ModeNumbers presentmon_mode_numbers(void);

bool dialect_has_gpu_done(const Dialect *dialect);

#endif

/* A port's whole transfer, as rows that memory can advance without serving their runs. */
#ifndef SIM_MEMORY_JOB_H
#define SIM_MEMORY_JOB_H

#include "sim/util/base.h"

typedef struct MemoryPort MemoryPort;

typedef enum JobState {
    JOB_UNSTEADY,  /* it is starting or ending, or its result hangs on each run's time */
    JOB_NOT_BEGUN, /* it is only waiting for its time to come */
    JOB_MID_ROW,   /* it is steady, but can be advanced only from one of its next runs */
    JOB_STEADY,
} JobState;

typedef struct JobProgress {
    uint64_t shape;         /* equal for jobs that load memory alike */
    uint32_t row;           /* the one that its waiting run belongs to */
    uint32_t rows_left;     /* that may be advanced */
    uint32_t rows_to_learn; /* it has shown its pace and its load once this many were served */
    double row_ps;          /* its pace if memory never held it up */
    uint64_t lost_ps;       /* how long memory has held it up so far */
} JobProgress;

typedef struct JobBytes {
    uint64_t read, written;
} JobBytes;

typedef struct JobHooks {
    JobState (*inspect)(const MemoryPort *port, JobProgress *progress);
    /* Moves on by whole rows, pixels included, to the same place in a later row. */
    JobBytes (*advance)(MemoryPort *port, uint32_t rows, uint64_t now_ps);
    /* Asks for its run again, once the rows that were advanced have taken `span_ps`. */
    void (*resume)(MemoryPort *port, uint64_t span_ps);
} JobHooks;

static inline uint64_t shape_with(uint64_t shape, uint64_t value)
{
    const uint64_t mixed = (shape ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return mixed ^ mixed >> 29;
}

#endif

/* Writes a run's DRAM traffic as a DRAMsim3 trace: "0xADDRESS READ|WRITE CYCLE", a line a burst. */
#ifndef APP_REPORT_MEM_TRACE_H
#define APP_REPORT_MEM_TRACE_H

#include <stdio.h>

#include "analysis/live.h"

typedef struct MemTrace {
    Probe probe;
    FILE *out;
    double tck_ps;
} MemTrace;

/* The caller stops the trace with probe_detach(). */
void mem_trace_attach(MemTrace *trace, Run *run, FILE *out);

#endif

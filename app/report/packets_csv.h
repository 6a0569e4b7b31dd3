/* Writes a row for each DMA buffer, as it completes or is dropped. */
#ifndef APP_REPORT_PACKETS_CSV_H
#define APP_REPORT_PACKETS_CSV_H

#include <stdio.h>

#include "analysis/live.h"

/* The caller stops it with probe_detach(). */
void packets_csv_attach(Probe *probe, Run *run, FILE *out);

#endif

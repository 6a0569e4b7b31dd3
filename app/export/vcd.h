/* --vcd: the hardware's signals as a value change dump (IEEE 1364), in picoseconds. */
#ifndef APP_EXPORT_VCD_H
#define APP_EXPORT_VCD_H

#include <stdio.h>

#include "analysis/live.h"

typedef struct Vcd Vcd;

/* The caller must turn on the detailed probe events. Returns NULL if out of memory. */
Vcd *vcd_attach(Run *run, FILE *out);

/* Finishes the file and frees the writer, which may be NULL. */
void vcd_close(Vcd *vcd);

#endif

/* --vcd: the hardware's signals as a value change dump (IEEE 1364), in picoseconds. */
#ifndef APP_EXPORT_VCD_H
#define APP_EXPORT_VCD_H

#include <stdio.h>

#include "analysis/live.h"

typedef struct Vcd Vcd;

/* It needs the detailed events. NULL without memory. */
Vcd *vcd_attach(Run *run, FILE *out);

/* Writes the end, and frees it. Takes NULL. */
void vcd_close(Vcd *vcd);

#endif

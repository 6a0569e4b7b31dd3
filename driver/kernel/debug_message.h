/* The debug layer: reports to the probes, in words, what the driver did or would not do. */
#ifndef DRIVER_KERNEL_DEBUG_MESSAGE_H
#define DRIVER_KERNEL_DEBUG_MESSAGE_H

#include "driver/ddi/status.h"
#include "sim/sim.h"

void driver_message(Sim *sim, const char *format, ...) PRINTF_LIKE(2, 3);
void driver_explain(Sim *sim, Status status, const char *format, ...) PRINTF_LIKE(3, 4);

/* For `return REFUSE(sim, STATUS_..., "why")`. */
#define REFUSE(sim, status, ...) (driver_explain(sim, status, __VA_ARGS__), (status))

#endif

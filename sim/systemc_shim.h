/*
 * The SystemC kernel behind a C API: one method process that wakes when asked.
 * Kernels may be alive together, and beside the host program's own, but only on one host thread.
 */
#ifndef SIM_SYSTEMC_SHIM_H
#define SIM_SYSTEMC_SHIM_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct SystemcKernel SystemcKernel;

/* Called at each wake-up. Returns the time of the next one, or UINT64_MAX for none. */
typedef uint64_t SystemcWake(void *context, uint64_t now_ps);

/* NULL if the kernel could not be made. */
SystemcKernel *systemc_create(SystemcWake *wake, void *context);
void systemc_destroy(SystemcKernel *kernel);

/* Wakes first at `first_wake_ps`, and runs through `until_ps`. False if SystemC raised an error. */
bool systemc_run(SystemcKernel *kernel, uint64_t first_wake_ps, uint64_t until_ps);

/* From inside a wake-up: makes systemc_run() return at the current time. */
void systemc_pause(SystemcKernel *kernel);

uint64_t systemc_now_ps(const SystemcKernel *kernel);

#ifdef __cplusplus
}
#endif

#endif

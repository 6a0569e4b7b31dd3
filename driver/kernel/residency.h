/*
 * Gets a DMA buffer's allocations into their segments and reserves them there. If they do not fit
 * together, the buffer is split and runs in parts, each with the allocations that are bound in it.
 */
#ifndef DRIVER_KERNEL_RESIDENCY_H
#define DRIVER_KERNEL_RESIDENCY_H

#include "driver/kernel/pager.h"

/*
 * Reserves and pages in what the buffer's next part needs. STATUS_GRAPHICS_NO_VIDEO_MEMORY means
 * that not even one operation fits just now.
 */
Status residency_prepare(Pager *pager, DmaBuffer *buffer);

/* Whether every allocation that the buffer has reserved has been paged in. */
bool residency_is_complete(const Pager *pager, DmaBuffer *buffer);

#endif

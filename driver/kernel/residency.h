/*
 * Gets a DMA buffer's allocations into their segments and holds them there. If they do not fit
 * together, the buffer is split and runs in parts, each with the allocations that are bound in it.
 */
#ifndef DRIVER_KERNEL_RESIDENCY_H
#define DRIVER_KERNEL_RESIDENCY_H

#include "driver/kernel/pager.h"

/* For its next part. STATUS_GRAPHICS_NO_VIDEO_MEMORY if not even one operation fits just now. */
Status residency_prepare(Pager *pager, DmaBuffer *buffer);

/* Whether everything that it holds has been paged in. */
bool residency_is_complete(const Pager *pager, DmaBuffer *buffer);

#endif

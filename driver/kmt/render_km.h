/* The pSubRects of a caller's command buffer, each of which is a pointer or an offset. */
#ifndef DRIVER_KMT_RENDER_KM_H
#define DRIVER_KMT_RENDER_KM_H

#include "sim/util/base.h"

/*
 * Copies a command buffer, and makes each pSubRects `base` plus its list's offset in the buffer.
 * The miniport needs the copy's own address for a base, and a recording 0. One that is outside the
 * buffer gets the offset 0, where no list can be, so it is still refused.
 */
void kmt_copy_commands(uint8_t *copy, const uint8_t *commands, uint32_t command_bytes,
                       uint64_t base);

#endif

/* The rules for a DMA buffer and its patch list. A check that fails says why in `cause`. */
#ifndef DRIVER_VERIFIER_DMA_RULES_H
#define DRIVER_VERIFIER_DMA_RULES_H

#include "driver/ddi/ddi.h"

/* The bytes from `start_bytes` on are whole packets that the hardware knows. */
bool dma_check_packets(const DmaContents *dma, uint32_t start_bytes, Error *cause);

/*
 * Each surface that a packet names has a patch entry that points into that packet, and lies within
 * the entry's allocation. After Patch, it is also where that allocation is now.
 */
bool dma_check_references(const DmaContents *dma, bool is_patched, Error *cause);

/* A user-mode command buffer holds no packet that only the kernel may send. */
bool commands_check_privilege(const uint8_t *commands, uint32_t command_bytes, Error *cause);

#endif

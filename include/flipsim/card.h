/*
 * A card with no driver. The caller stands in for the processor: it reads and writes the registers
 * of flipsim/registers.h, and puts the packets of flipsim/packets.h in the card's memory.
 */
#ifndef FLIPSIM_CARD_H
#define FLIPSIM_CARD_H

#include "flipsim/machine.h"

typedef FsHandle FsCard;

/* All zeros is the default machine's card, with one head. */
typedef struct FsCardDesc {
    const char *machine;         /* as for --machine */
    const char *const *settings; /* as for --set, and then NULL */
    uint32_t head_count;         /* up to 4 */
    bool timing_only;
} FsCardDesc;

/* The card is in its reset state, at time 0. `desc` and `why_not` may be NULL. */
FS_API FsResult fs_card_create(const FsCardDesc *desc, FsCard *card, FsMessage *why_not);

/* An access takes no time. FS_ERR_NOTFOUND means that no register there allows it. */
FS_API FsResult fs_card_read_register(FsCard card, uint32_t address, uint32_t *value);
FS_API FsResult fs_card_write_register(FsCard card, uint32_t address, uint32_t value);

/*
 * Gives a pointer to a range of video or system memory, by its GPU address. The pointer lasts as
 * long as the card. FS_ERR_NOTFOUND means that the range is not all in one memory.
 */
FS_API FsResult fs_card_map(FsCard card, uint64_t address, uint64_t size_bytes, void **pointer);

/* Simulated time passes only in these two. */
FS_API FsResult fs_card_advance(FsCard card, uint64_t duration_ns);

/*
 * Lets time pass until a bit of IRQ_STATUS is set that IRQ_ENABLE allows, and gives all such bits.
 * They stay set until they are written back to IRQ_STATUS. Otherwise it gives FS_STATUS_TIMEOUT.
 */
FS_API FsResult fs_card_wait_for_interrupt(FsCard card, uint64_t timeout_ns, uint32_t *status);

FS_API FsResult fs_card_get_time(FsCard card, uint64_t *time_ns);

/* These are as for a machine. */
FS_API FsResult fs_card_get_screen(FsCard card, uint32_t head, FsScreen *screen);
FS_API FsResult fs_card_get_counter(FsCard card, const char *name, uint64_t *value);

#endif

/*
 * A bare card in the user's own simulation, behind an interface that C++ can include. The SystemC
 * module drives it. Times are the card's, which may lead or lag the simulation's.
 */
#ifndef BOARD_HOSTED_CARD_H
#define BOARD_HOSTED_CARD_H

#include <stdbool.h>
#include <stdint.h>

#include "flipsim/card.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct HostedCard HostedCard;

typedef enum HostedOperation {
    HOSTED_READ,
    HOSTED_PEEK, /* a read that takes no time */
    HOSTED_WRITE,
} HostedOperation;

/* An access to the platform's memory; see sim/memory/external.h. */
typedef struct HostedAccess {
    HostedOperation operation;
    bool is_video; /* which memory the offset is in */
    uint64_t offset_bytes;
    uint8_t *data;
    uint32_t bytes;
    uint64_t start_ps;
} HostedAccess;

/* What a head has sent out since it was last asked. */
typedef struct HostedOutput {
    bool has_sync; /* a refresh has begun, and its vertical sync pulse has these times */
    uint64_t sync_ps, sync_end_ps;
    bool has_frame; /* a refresh has ended */
    FsScreen screen;
    bool underrun;
} HostedOutput;

/* Returns NULL on failure. */
HostedCard *hosted_card_create(const FsCardDesc *desc, FsMessage *why_not);
void hosted_card_destroy(HostedCard *card);

uint64_t hosted_card_now_ps(const HostedCard *card);
uint64_t hosted_card_due_ps(const HostedCard *card); /* of its next step; UINT64_MAX if none */

/* Takes the step that is due. It returns NULL, or why the card can never go on. */
const char *hosted_card_step(HostedCard *card);

/* After a step: whether it needs an access, which must then be ended before the next step. */
bool hosted_card_begin_access(HostedCard *card, HostedAccess *access);
void hosted_card_end_access(HostedCard *card, uint64_t done_ps);

/* These return false if no register there allows the access. */
bool hosted_card_read(HostedCard *card, uint64_t now_ps, uint32_t address, uint32_t *value);
bool hosted_card_write(HostedCard *card, uint64_t now_ps, uint32_t address, uint32_t value);

/* The card's own video memory, or NULL if it is unified and has none. */
uint8_t *hosted_card_video_memory(HostedCard *card, uint64_t *size_bytes);

bool hosted_card_is_interrupting(const HostedCard *card);
HostedOutput hosted_card_take_output(HostedCard *card, uint32_t head);
bool hosted_card_counter(const HostedCard *card, const char *name, uint64_t *value);

#ifdef __cplusplus
}
#endif

#endif

#include "board/hosted_card.h"

#include <stdio.h>
#include <stdlib.h>

#include "board/bare_card.h"
#include "board/machine_files.h"
#include "board/screen.h"

struct HostedCard {
    BareCard bare;
    Probe probe;
    HostedOutput outputs[MAX_HEADS];
};

static Fabric *fabric_of(const HostedCard *card)
{
    return &card->bare.card->fabric;
}

static void note_output(void *context, const ProbeEvent *event)
{
    HostedCard *card = context;
    if (event->type == PROBE_BLANK) {
        HostedOutput *output = &card->outputs[event->blank->head];
        output->has_sync = true;
        output->sync_ps = event->blank->sync_ps;
        output->sync_end_ps = event->blank->sync_end_ps;
    } else if (event->type == PROBE_SCANOUT) {
        HostedOutput *output = &card->outputs[event->scanout->head];
        output->has_frame = true;
        output->screen = screen_from_scanout(event->scanout);
        output->underrun = event->scanout->underrun;
    }
}

static bool start(HostedCard *card, const FsCardDesc *desc, Error *error)
{
    BareCardDesc bare = {
        .head_count = desc->head_count, .timing_only = desc->timing_only, .is_hosted = true};
    if (!machine_load_with(desc->machine, desc->settings, &bare.settings, error)) {
        return false;
    }
    /* The platform must see each run, and may change its memory between any two. */
    bare.settings.memory_detail = DETAIL_RUNS;
    bare.settings.host_lazy_pixels = false;
    if (!bare_card_init(&card->bare, &bare, error)) {
        return false;
    }
    fabric_of(card)->memory.external.is_on = true;
    card->bare.probes.wants_detail = true;
    card->probe = (Probe){.receive = note_output, .context = card};
    probe_attach(&card->bare.probes, &card->probe);
    return true;
}

HostedCard *hosted_card_create(const FsCardDesc *desc, FsMessage *why_not)
{
    HostedCard *card = calloc(1, sizeof *card);
    Error error = {NO_MEMORY_TEXT};
    if (card && start(card, desc, &error)) {
        return card;
    }
    snprintf(why_not->text, sizeof why_not->text, "%.*s", (int)sizeof why_not->text - 1,
             error.text);
    free(card);
    return NULL;
}

void hosted_card_destroy(HostedCard *card)
{
    bare_card_fini(&card->bare);
    free(card);
}

uint64_t hosted_card_now_ps(const HostedCard *card)
{
    return card->bare.time.now_ps;
}

uint64_t hosted_card_due_ps(const HostedCard *card)
{
    return timebase_next_due_ps(&card->bare.time);
}

const char *hosted_card_step(HostedCard *card)
{
    timebase_fire_next(&card->bare.time);
    return card->bare.time.failed ? card->bare.time.failure.text : NULL;
}

bool hosted_card_begin_access(HostedCard *card, HostedAccess *access)
{
    static const HostedOperation operations[] = {[EXTERNAL_READ] = HOSTED_READ,
                                                 [EXTERNAL_PEEK] = HOSTED_PEEK,
                                                 [EXTERNAL_WRITE] = HOSTED_WRITE};
    Memory *memory = &fabric_of(card)->memory;
    const ExternalAccess *posted = &memory->external.posted;
    if (posted->operation == EXTERNAL_NONE) {
        return false;
    }
    const bool is_video = posted->address < SYSTEM_MEMORY_BASE;
    *access = (HostedAccess){operations[posted->operation],
                             is_video,
                             posted->address - (is_video ? VIDEO_MEMORY_BASE : SYSTEM_MEMORY_BASE),
                             external_begin(memory),
                             posted->bytes,
                             posted->start_ps};
    return true;
}

void hosted_card_end_access(HostedCard *card, uint64_t done_ps)
{
    external_end(&fabric_of(card)->memory, done_ps);
}

/* While the card waits for an access, its time stands at that run's grant. */
static RegisterBus *bus_at(HostedCard *card, uint64_t now_ps)
{
    if (fabric_of(card)->memory.external.posted.operation == EXTERNAL_NONE) {
        timebase_follow(&card->bare.time, now_ps);
    }
    return &fabric_of(card)->bus;
}

bool hosted_card_read(HostedCard *card, uint64_t now_ps, uint32_t address, uint32_t *value)
{
    RegisterBus *bus = bus_at(card, now_ps);
    *value = register_read(bus, address);
    return register_exists(bus, address);
}

bool hosted_card_write(HostedCard *card, uint64_t now_ps, uint32_t address, uint32_t value)
{
    return register_write(bus_at(card, now_ps), address, value);
}

uint8_t *hosted_card_video_memory(HostedCard *card, uint64_t *size_bytes)
{
    Memory *memory = &fabric_of(card)->memory;
    *size_bytes = memory_is_external(memory, VIDEO_MEMORY_BASE) ? 0 : memory->video.size_bytes;
    return *size_bytes ? memory_map_for_processor(memory, VIDEO_MEMORY_BASE, *size_bytes) : NULL;
}

bool hosted_card_is_interrupting(const HostedCard *card)
{
    return fabric_of(card)->interrupts.pending != 0;
}

HostedOutput hosted_card_take_output(HostedCard *card, uint32_t head)
{
    const HostedOutput output = card->outputs[head];
    card->outputs[head].has_sync = card->outputs[head].has_frame = false;
    return output;
}

bool hosted_card_counter(const HostedCard *card, const char *name, uint64_t *value)
{
    *value = 0;
    return fabric_add_counter(fabric_of(card), name, value);
}

/* The calls on a card with no driver. They are not recorded, since a trace holds a driver's work.
 */
#include "flipsim/card.h"

#include <stdlib.h>

#include "api/machine.h"
#include "board/bare_card.h"
#include "board/machine_files.h"
#include "board/screen.h"

typedef struct ApiCard {
    Host host;
    BareCard bare;
} ApiCard;

static BareCard *find(FsCard card)
{
    ApiCard *self = object_find(card, OBJECT_CARD);
    return self ? &self->bare : NULL;
}

static void destroy(Object *object)
{
    ApiCard *self = (ApiCard *)object;
    host_fini(&self->host);
    bare_card_fini(&self->bare);
    free(self);
}

static FsResult create(const FsCardDesc *desc, FsCard *card, Error *error)
{
    BareCardDesc bare = {.head_count = MAX(desc->head_count, 1), .timing_only = desc->timing_only};
    if (!machine_load_with(desc->machine, desc->settings, &bare.settings, error)) {
        return FS_ERR_INVALIDCALL;
    }
    error_set(error, NO_MEMORY_TEXT);
    ApiCard *self = calloc(1, sizeof *self);
    if (!self) {
        return FS_ERR_OUTOFMEMORY;
    }
    if (!bare_card_init(&self->bare, &bare, error)) {
        free(self);
        return FS_ERR_NOTAVAILABLE;
    }
    host_init(&self->host, &self->bare.card->fabric.sim, NULL, NULL, destroy);
    self->host.object.kind = OBJECT_CARD;
    return object_get_handle(&self->host.object, card);
}

FsResult fs_card_create(const FsCardDesc *desc, FsCard *card, FsMessage *why_not)
{
    if (card) {
        *card = 0;
    }
    if (!card || is_in_probe_callback()) {
        api_set_message(why_not, card ? IN_PROBE_CALLBACK_TEXT : "give a place for the handle");
        return FS_ERR_INVALIDCALL;
    }
    Error error;
    const FsResult result = create(desc ? desc : &(FsCardDesc){0}, card, &error);
    api_set_message(why_not, result == FS_OK ? "" : error.text);
    return result;
}

FsResult fs_card_read_register(FsCard card, uint32_t address, uint32_t *value)
{
    const BareCard *bare = find(card);
    if (!bare || !value) {
        return FS_ERR_INVALIDCALL;
    }
    *value = register_read(&bare->card->fabric.bus, address);
    return register_exists(&bare->card->fabric.bus, address) ? FS_OK : FS_ERR_NOTFOUND;
}

FsResult fs_card_write_register(FsCard card, uint32_t address, uint32_t value)
{
    const BareCard *bare = find(card);
    if (!bare) {
        return FS_ERR_INVALIDCALL;
    }
    return register_write(&bare->card->fabric.bus, address, value) ? FS_OK : FS_ERR_NOTFOUND;
}

FsResult fs_card_map(FsCard card, uint64_t address, uint64_t size_bytes, void **pointer)
{
    const BareCard *bare = find(card);
    if (!bare || !pointer || size_bytes == 0) {
        return FS_ERR_INVALIDCALL;
    }
    memory_catch_up(&bare->card->fabric.memory);
    *pointer = memory_map_for_processor(&bare->card->fabric.memory, address, size_bytes);
    return *pointer ? FS_OK : FS_ERR_NOTFOUND;
}

static FsResult run(BareCard *bare, Condition stop, uint64_t duration_ns)
{
    Error unused; /* the only cause is that the host has no memory */
    if (!bare || is_in_probe_callback() ||
        duration_ns > LATEST_NS - bare->time.now_ps / PS_PER_NS) {
        return FS_ERR_INVALIDCALL;
    }
    const bool ran =
        timebase_run_until(&bare->time, stop, bare->time.now_ps + duration_ns * PS_PER_NS, &unused);
    /* The caller may look at memory, or write to it, as soon as this returns. */
    memory_catch_up(&bare->card->fabric.memory);
    return ran ? FS_OK : FS_ERR_OUTOFMEMORY;
}

FsResult fs_card_advance(FsCard card, uint64_t duration_ns)
{
    return run(find(card), (Condition){0}, duration_ns);
}

static bool is_interrupting(void *context)
{
    return ((const BareCard *)context)->card->fabric.interrupts.pending != 0;
}

FsResult fs_card_wait_for_interrupt(FsCard card, uint64_t timeout_ns, uint32_t *status)
{
    BareCard *bare = status ? find(card) : NULL;
    const FsResult result = run(bare, (Condition){is_interrupting, bare}, timeout_ns);
    if (!bare || result != FS_OK) {
        return result;
    }
    *status = bare->card->fabric.interrupts.pending;
    return *status ? FS_OK : FS_STATUS_TIMEOUT;
}

FsResult fs_card_get_time(FsCard card, uint64_t *time_ns)
{
    const BareCard *bare = find(card);
    if (!bare || !time_ns) {
        return FS_ERR_INVALIDCALL;
    }
    *time_ns = bare->time.now_ps / PS_PER_NS;
    return FS_OK;
}

FsResult fs_card_get_screen(FsCard card, uint32_t head, FsScreen *screen)
{
    const BareCard *bare = find(card);
    if (!bare || !screen || head >= bare->card->head_count) {
        return FS_ERR_INVALIDCALL;
    }
    *screen = screen_from_scanout(&bare->screens[head]);
    return screen->width > 0 ? FS_OK : FS_ERR_NOTFOUND;
}

FsResult fs_card_get_counter(FsCard card, const char *name, uint64_t *value)
{
    const BareCard *bare = find(card);
    if (!bare || !name || !value) {
        return FS_ERR_INVALIDCALL;
    }
    *value = 0;
    return fabric_add_counter(&bare->card->fabric, name, value) ? FS_OK : FS_ERR_NOTFOUND;
}

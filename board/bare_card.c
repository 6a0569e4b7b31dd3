#include "board/bare_card.h"

static void keep_screen(void *context, const ProbeEvent *event)
{
    BareCard *bare = context;
    if (event->type == PROBE_SCANOUT) {
        bare->screens[event->scanout->head] = *event->scanout;
    }
}

bool bare_card_init(BareCard *bare, const BareCardDesc *desc, Error *error)
{
    const Sim host = {&bare->time, &bare->probes, desc->settings, .has_pixels = !desc->timing_only};
    if (desc->head_count < 1 || desc->head_count > MAX_HEADS) {
        return FAIL(error, "a card has from 1 to %d heads", MAX_HEADS);
    }
    if (desc->is_hosted) {
        timebase_init_hosted(&bare->time);
    } else if (!timebase_init(&bare->time, error)) {
        return false;
    }
    probe_bus_init(&bare->probes);
    bare->probe = (Probe){.receive = keep_screen, .context = bare};
    probe_attach(&bare->probes, &bare->probe);
    bare->card = card_create(&host, 0, desc->head_count, error);
    if (!bare->card) {
        timebase_fini(&bare->time);
    }
    return bare->card != NULL;
}

void bare_card_fini(BareCard *bare)
{
    card_destroy(bare->card);
    timebase_fini(&bare->time);
}

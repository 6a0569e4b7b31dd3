#include "workloads/replay/emit.h"

enum {
    SETTLING_FRAMES = 32
};

static PresentPath recorded_path(const CaptureFrame *frame)
{
    if (frame->mode == PRESENT_MODE_LEGACY_FLIP || frame->mode == PRESENT_MODE_LEGACY_COPY) {
        return PATH_EXCLUSIVE;
    }
    if (present_mode_info(frame->mode)->scanned_directly) {
        return frame->mode == PRESENT_MODE_OVERLAY_FLIP ? PATH_OVERLAY : PATH_DIRECT;
    }
    return mode_is_copy(frame->mode) ? PATH_COPY : PATH_COMPOSED;
}

static PresentPath path_of(const Player *player, const CaptureFrame *frame)
{
    const PresentPath asked = replay_config_path(&player->config);
    return asked == PATH_AUTO ? recorded_path(frame) : asked;
}

/*
 * Windows promotes a window to a plane sooner than the simulated compositor does, and with vsync a
 * refresh that is lost then would stay in the queue for good. So just after a change of path, a
 * frame of the evidence that was shown before the next was ready gives way to that one.
 */
static bool gives_way(const PlayerRow *row)
{
    const CaptureStream *stream = row->stream->place.stream;
    const CaptureOutcome outcome = evidence_at(stream, row->index);
    if (row->player->config.closed_loop || row->player->config.changes_settings ||
        row->index + SETTLING_FRAMES >= evidence_count(stream) ||
        recorded_flip_type(row->frame) == FLIP_TYPE_COMPOSED ||
        recorded_flip_type(row->frame - MIN(row->index, SETTLING_FRAMES)) != FLIP_TYPE_COMPOSED) {
        return false;
    }
    return outcome.fate == FRAME_DROPPED || outcome.displayed_ps <= row->frame[1].gpu_done_ps;
}

/* A capture that does not say how frames were presented was limited by nothing but its own pace. */
SyncMode row_sync_mode(const PlayerRow *row)
{
    const ConfigChange *change = &row->player->config.change;
    SyncMode mode =
        sync_mode_of(row->frame, row->stream->pace.fit->flips[recorded_flip_type(row->frame)].sync);
    if (CONFIG_GIVES(change, sync_interval)) {
        mode = (SyncMode){change->config.sync_interval, change->config.tearing};
    } else if (row->frame->sync_interval < 0 && !row->player->fitted->capture->has_modes) {
        mode.interval = 0;
    } else if (mode.interval == 1 && gives_way(row)) {
        mode = (SyncMode){0};
    }
    return (SyncMode){mode.interval, mode.tears && mode.interval == 0};
}

/* A delay belongs to the path that it was seen on, unless it stands for unrecorded GPU time. */
uint64_t row_delay_ps(const PlayerRow *row)
{
    const CaptureFrame *frame = row->frame;
    const bool is_recorded_path = path_of(row->player, frame) == recorded_path(frame);
    return is_recorded_path || !frame->has_gpu_done
               ? row->stream->pace.fit->flips[recorded_flip_type(frame)].delay_ps
               : 0;
}

void emit_wait_for(ListingBuilder *out, uint64_t duration_ps)
{
    WaitArgs *wait = listing_emit(out, &flow_verbs[VERB_WAIT]);
    GIVE(out, wait->duration_ps, duration_ps);
}

void emit_wait_until(ListingBuilder *out, uint64_t time_ps)
{
    WaitArgs *wait = listing_emit(out, &flow_verbs[VERB_WAIT]);
    GIVE(out, wait->until_ps, time_ps);
}

void emit_wait_for_frames(ListingBuilder *out, uint32_t frames)
{
    WaitArgs *wait = listing_emit(out, &flow_verbs[VERB_WAIT]);
    GIVE(out, wait->frames, frames);
}

void emit_window(ListingBuilder *out, const PlayerRow *row, uint32_t buffers)
{
    const StreamPlace *place = &row->stream->place;
    const PresentPath path = path_of(row->player, row->frame);
    if (row->index > 0 && path == path_of(row->player, row->frame - 1)) {
        return;
    }
    ApplicationConfig *use = listing_emit(out, &flow_verbs[VERB_USE]);
    GIVE(out, use->path, path);
    if (row->index > 0) {
        return;
    }
    GIVE(out, use->buffers, MAX(buffers, MIN_FLIP_BUFFERS));

    WindowArgs *window = listing_emit(out, &frame_verbs[VERB_WINDOW]);
    GIVE(out, window->size, ((Size){rect_width(place->rect), rect_height(place->rect)}));
    GIVE(out, window->position, ((MaybePoint){{place->rect.left, place->rect.top}, true}));
    GIVE_UNLESS_ZERO(out, window->at_the_back, place->at_the_back);
    GIVE_UNLESS_ZERO(out, window->grows, buffers == 0);
}

/* The test card counts its animation in 32 bits of microseconds. */
void emit_test_card(ListingBuilder *out, const PlayerRow *row, uint64_t gpu_ps)
{
    DrawArgs *card = listing_emit(out, &draw_verbs[VERB_TEST_CARD]);
    GIVE(out, card->duration_ps, gpu_ps);
    GIVE(out, card->scene_ps, low_dword(row->frame->present_ps / PS_PER_US) * PS_PER_US);
}

PresentStatementArgs *emit_present(ListingBuilder *out, const PlayerRow *row)
{
    const CaptureFrame *frame = row->frame;
    const SyncMode mode = row_sync_mode(row);
    const PresentPath path = path_of(row->player, frame);
    const bool follows_row =
        path == recorded_path(frame) && !CONFIG_GIVES(&row->player->config.change, sync_interval);
    PresentStatementArgs *present = listing_emit(out, &frame_verbs[VERB_PRESENT]);
    GIVE(out, present->sync_interval, mode.interval);
    GIVE_UNLESS_ZERO(out, present->tearing, mode.tears);
    if (path == PATH_EXCLUSIVE && mode.interval == 0 && !mode.tears) {
        GIVE(out, present->never_tear, follows_row);
    }
    if (follows_row && frame->sync_interval != (int32_t)mode.interval) {
        GIVE(out, present->notes.recorded_sync, (int32_t)frame->sync_interval);
    }
    return present;
}

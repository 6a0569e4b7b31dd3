#include "workloads/replay/player.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "workloads/replay/track.h"

enum {
    FRAMES_A_LISTING = 16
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
    return player->config.path == PATH_AUTO ? recorded_path(frame) : player->config.path;
}

/* A capture that does not say how frames were presented was limited by nothing but its own pace. */
SyncMode take_sync_mode(const Take *take)
{
    const Player *player = take->track->player;
    const ReplayConfig *config = &player->config;
    SyncMode mode =
        sync_mode_of(take->frame, take->track->fit->flips[recorded_flip_type(take->frame)].sync);
    if (take->frame->sync_interval < 0 && !player->recording->capture->has_modes) {
        mode.interval = 0;
    }
    mode.interval = config->sets_sync ? config->sync_interval : mode.interval;
    mode.tears =
        config->tearing == TEARING_AS_RECORDED ? mode.tears : config->tearing == TEARING_ALLOWED;
    return (SyncMode){mode.interval, mode.tears && mode.interval == 0};
}

/* A delay belongs to the route that it was seen on, unless it stands for unrecorded GPU time. */
uint64_t take_delay_ps(const Take *take)
{
    const CaptureFrame *frame = take->frame;
    const bool same_route = path_of(take->track->player, frame) == recorded_path(frame);
    return same_route || !frame->has_gpu_done
               ? take->track->fit->flips[recorded_flip_type(frame)].delay_ps
               : 0;
}

void take_write_time(const Take *take, const char *name, uint64_t time_ps)
{
    if (time_ps > 0) {
        text_buffer_print(take->out, " %s=%s", name, text_from_time(time_ps).text);
    }
}

void take_write_window(const Take *take, uint32_t buffers)
{
    const Player *player = take->track->player;
    const StreamPlace *place = &take->track->place;
    const PresentPath path = path_of(player, take->frame);
    if (take->index == 0) {
        text_buffer_print(take->out, "use path=%s buffers=%u\nwindow %ux%u at=%d,%d%s%s\n",
                          path_name(path), MAX(buffers, MIN_FLIP_BUFFERS), rect_width(place->rect),
                          rect_height(place->rect), place->rect.left, place->rect.top,
                          place->at_the_back ? " back" : "", buffers ? "" : " grow");
    } else if (path != path_of(player, take->frame - 1)) {
        text_buffer_print(take->out, "use path=%s\n", path_name(path));
    }
}

/* The card counts its animation in 32 bits of microseconds. */
void take_write_card(const Take *take, uint64_t gpu_ps)
{
    text_buffer_print(take->out, "test-card %s scene=%uus\n", text_from_time(gpu_ps).text,
                      low_dword(take->frame->present_ps / PS_PER_US));
}

void take_write_present(const Take *take)
{
    const Player *player = take->track->player;
    const CaptureFrame *frame = take->frame;
    const SyncMode mode = take_sync_mode(take);
    const PresentPath path = path_of(player, frame);
    const bool follows_row = path == recorded_path(frame) && !player->config.sets_sync;
    text_buffer_print(take->out, "present sync=%u%s", mode.interval, mode.tears ? " tearing" : "");
    if (path == PATH_EXCLUSIVE && mode.interval == 0 && !mode.tears) {
        text_buffer_print(take->out, " never-tear=%s", follows_row ? "on" : "off");
    }
    if (follows_row && frame->sync_interval < 0) {
        text_buffer_print(take->out, " recorded-sync=unknown");
    } else if (follows_row && (uint32_t)frame->sync_interval != mode.interval) {
        text_buffer_print(take->out, " recorded-sync=%d", frame->sync_interval);
    }
}

static void write_picture(const PictureDesc *picture, TextBuffer *out)
{
    if (picture->format) {
        text_buffer_print(out, " format=%s", format_info(picture->format)->name);
    }
    if (picture->presented_format) {
        text_buffer_print(out, " present-format=%s", format_info(picture->presented_format)->name);
    }
    if (picture->size.width) {
        text_buffer_print(out, " render-size=%ux%u", picture->size.width, picture->size.height);
    }
    if (picture->quarter_turns) {
        text_buffer_print(out, " rotate=%u", 90 * picture->quarter_turns);
    }
    text_buffer_print(out, "%s", picture->scaled_late ? " scale-late" : "");
}

static void write_application(const Player *player, uint32_t index, TextBuffer *out)
{
    const StreamPlace *place = &player->tracks[index].place;
    const CaptureStream *stream = place->stream;
    const uint64_t first_ps = simulated_ps(player, stream->frames[0].present_ps);
    const uint64_t last_ps =
        simulated_ps(player, stream->frames[stream->frame_count - 1].present_ps);
    const uint64_t interval_ps = (last_ps - first_ps) / MAX(stream->frame_count - 1, 1);
    text_buffer_print(out, "application ");
    write_text(out, &type_text, stream->application);
    text_buffer_print(out, " pid=%u address=0x%" PRIx64 " runtime=", stream->process_id,
                      stream->swap_chain_address);
    write_text(out, &type_verbatim, stream->runtime);
    text_buffer_print(out, " opens=%s", text_from_time(first_ps).text);
    if (!player->config.closed_loop) {
        text_buffer_print(out, " closes=%s",
                          text_from_time(last_ps + MAX(interval_ps, player->period_ps)).text);
    }
    write_picture(&player->config.picture, out);
    text_buffer_print(out, "%s frame-latency=%d restart=off\ntrack %u\nend\n",
                      place->is_secondary && player->config.closed_loop ? " priority=high" : "",
                      MAX_FRAME_LATENCY, TRACK_FIRST_APPLICATION + index);
}

/* The last frame gets a whole refresh on screen, even if it tore on. */
static void write_frames(const Track *track, TrackPosition *position, TextBuffer *out)
{
    const Player *player = track->player;
    const CaptureStream *stream = track->place.stream;
    const uint64_t end = MIN(position->offset + FRAMES_A_LISTING, stream->frame_count);
    while (position->offset < end) {
        const size_t index = (size_t)position->offset++;
        (player->config.closed_loop ? closed_loop_write : as_recorded_write)(
            &(Take){track, index, &stream->frames[index], out});
        if (index + 1 == stream->frame_count) {
            text_buffer_print(out, "wait frames=1\nwait %s\nclose\n",
                              text_from_time(player->period_ps).text);
        }
    }
}

static bool read_track(Program *program, TrackPosition *position, Listing **listing, Error *error)
{
    const Player *player = CONTAINER_OF(program, Player, program);
    TextBuffer text = {0};
    *listing = NULL;
    if (position->track == TRACK_MAIN && position->offset++ == 0) {
        for (uint32_t i = 0; i < player->recording->played_count; i++) {
            write_application(player, i, &text);
        }
    } else if (position->track >= TRACK_FIRST_APPLICATION) {
        write_frames(&player->tracks[position->track - TRACK_FIRST_APPLICATION], position, &text);
    }
    if (text.failed) {
        text_buffer_free(&text);
        return FAIL_NO_MEMORY(error);
    }
    return !text.text || listing_parse(text.text, NULL, &position->line_count, listing, error);
}

static void destroy(Program *program)
{
    Player *player = CONTAINER_OF(program, Player, program);
    free(player->tracks);
    free(player);
}

int64_t player_offset_ps(const Recording *recording)
{
    const Grid grid = recording->display.grid;
    const double first_ps =
        (double)recording->capture->streams[recording->played[0]].frames[0].present_ps;
    return -llround(grid_next_ps(grid, first_ps - 2 * grid.period_ps));
}

static bool plan_tracks(Player *player, Rect screen)
{
    const Recording *recording = player->recording;
    const size_t count = recording->played_count;
    StreamPlace *places = calloc(count, sizeof *places);
    player->tracks = calloc(count, sizeof *player->tracks);
    bool planned = places && player->tracks;
    for (size_t i = 0; planned && i < count; i++) {
        places[i].stream = &recording->capture->streams[recording->played[i]];
    }
    if (planned) {
        lay_out_streams(places, count, screen);
    }
    for (size_t i = 0; planned && i < count; i++) {
        Track *track = &player->tracks[i];
        *track = (Track){player, places[i], .fit = &recording->fits[recording->played[i]]};
        planned = !player->config.closed_loop ||
                  work_analyze(&track->survey, places[i].stream, track->fit, &recording->display,
                               places[i].is_secondary ? 0 : player->config.blit_ps);
    }
    free(places);
    return planned;
}

Program *player_create(const Recording *recording, const ReplayConfig *config,
                       const VideoTiming *mode, const char *name, Error *error)
{
    Player *player = malloc(sizeof *player);
    if (player) {
        *player = (Player){{read_track, destroy, .name = name, .end_ps = NEVER_PS},
                           recording,
                           *config,
                           timing_period_ps(mode),
                           .offset_ps = player_offset_ps(recording)};
        if (plan_tracks(player, timing_screen(mode))) {
            return &player->program;
        }
        destroy(&player->program);
    }
    error_set(error, NO_MEMORY_TEXT);
    return NULL;
}

void player_set_up(const Recording *recording, const MachineConfig *config,
                   const char *machine_name, Setup *setup)
{
    memset(setup, 0, sizeof *setup);
    setup->config = *config;
    setup->duration_ps = NEVER_PS;
    setup->ends_with_script = setup->is_as_recorded = true;
    setup->time_origin_s =
        recording->capture->origin_s - (double)player_offset_ps(recording) / PS_PER_S;
    text_append(setup->machine_name, sizeof setup->machine_name, "%s", machine_name);
}

#include "traces/replay/player.h"

#include <math.h>
#include <stdlib.h>

#include "traces/replay/track.h"

Status track_go_to(Track *track, TrackStep *step, uint64_t due_ps)
{
    track->step = step;
    track->blocked = false;
    timer_arm(&track->timer, due_ps);
    return STATUS_SUCCESS;
}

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

static void wake_if_blocked(Track *track)
{
    if (track->blocked) {
        timer_arm_after(&track->timer, 0);
    }
}

static void frame_rendered(void *context)
{
    Track *track = context;
    track->rendered++;
    wake_if_blocked(track);
}

static void frame_retired(void *context, const FrameRecord *record)
{
    (void)record;
    wake_if_blocked(context);
}

Status track_prepare_frame(Track *track, uint32_t buffers)
{
    Player *player = track->player;
    player->last_path = path_of(player, track_frame(track));
    if (presenter_chain(&track->presenter)) {
        presenter_set_path(&track->presenter, player->last_path);
        return STATUS_SUCCESS;
    }
    const PresenterDesc desc = {
        .rect = track->place.rect,
        .at_the_back = track->place.at_the_back,
        .priority = track->place.is_bystander && player->config.closed_loop ? PRIORITY_ABOVE_NORMAL
                                                                            : PRIORITY_APPLICATION,
        .picture = player->config.picture,
        .path = player->last_path,
        .buffers = {.buffer_count = MAX(buffers, MIN_FLIP_BUFFERS),
                    .buffer_limit = buffers ? 0 : MAX_BUFFERS,
                    .stream = track->info,
                    .rendered = frame_rendered,
                    .retired = frame_retired,
                    .context = track},
    };
    return presenter_open(&track->presenter, player->machine, &desc);
}

/* A capture that does not say how frames were presented was limited by nothing but its own pace. */
SyncMode track_sync_mode(const Track *track)
{
    const ReplayConfig *config = &track->player->config;
    const CaptureFrame *frame = track_frame(track);
    SyncMode mode = sync_mode_of(frame, track->fit->routes[recorded_route(frame)].sync);
    if (frame->sync_interval < 0 && !track->player->recording->capture->has_modes) {
        mode.interval = 0;
    }
    mode.interval = config->sets_sync ? config->sync_interval : mode.interval;
    mode.tears =
        config->tearing == TEARING_AS_RECORDED ? mode.tears : config->tearing == TEARING_ALLOWED;
    return (SyncMode){mode.interval, mode.tears && mode.interval == 0};
}

/* A delay belongs to the route that it was seen on, unless it stands for unrecorded GPU time. */
uint64_t track_delay_ps(const Track *track)
{
    const CaptureFrame *frame = track_frame(track);
    const bool same_route = path_of(track->player, frame) == recorded_path(frame);
    return same_route || !frame->has_gpu_done ? track->fit->routes[recorded_route(frame)].delay_ps
                                              : 0;
}

Status track_present(Track *track, PresentArgs args)
{
    const SyncMode mode = track_sync_mode(track);
    args.sync_interval = mode.interval;
    args.flags = mode.tears ? PRESENT_ALLOW_TEARING : 0;
    track->player->last_tore = mode.tears;
    if (++track->next == track->place.stream->frame_count && track->player->config.closed_loop) {
        const uint64_t open_ps =
            track_now_ps(track) - MIN(track->info->opens_ps, track_now_ps(track));
        track->info->closes_ps = track_now_ps(track) + open_ps / MAX(track->next - 1, 1) + 1;
    }
    return presenter_present(&track->presenter, args);
}

static Status finish(Track *track)
{
    presenter_close(&track->presenter);
    track->player->workload.finished = --track->player->tracks_playing == 0;
    return STATUS_SUCCESS;
}

/* The last frame gets a whole refresh on screen, even if it tore on. */
Status track_drain(Track *track)
{
    track->blocked = presenter_chain(&track->presenter)->queue->outstanding > 0;
    return track->blocked
               ? STATUS_SUCCESS
               : track_go_to(track, finish,
                             track_now_ps(track) + machine_period_ps(track->player->machine));
}

static void run_step(void *context)
{
    Track *track = context;
    workload_check(track->player->machine, track->step(track), track->info->application);
}

static void toggle(Workload *workload, WorkloadSwitch which)
{
    Player *player = CONTAINER_OF(workload, Player, workload);
    ReplayConfig *config = &player->config;
    config->changes_settings = true;
    if (which == SWITCH_DIRECT_FLIP) {
        config->path = player->last_path = path_toggled(player->last_path);
    } else {
        player->last_tore = !player->last_tore;
        config->tearing = player->last_tore ? TEARING_ALLOWED : TEARING_FORBIDDEN;
        config->sets_sync = player->last_tore;
        config->sync_interval = 0;
    }
}

static void destroy(Workload *workload)
{
    Player *player = CONTAINER_OF(workload, Player, workload);
    for (size_t i = 0; i < workload->stream_count; i++) {
        presenter_close(&player->tracks[i].presenter);
        timer_cancel(&player->tracks[i].timer);
    }
    free(player->tracks);
    free(player->streams);
    free(player);
}

int64_t player_offset_ps(const Recording *recording)
{
    const Grid grid = recording->display.grid;
    const double first_ps =
        (double)recording->capture->streams[recording->played[0]].frames[0].present_ps;
    return -llround(grid_next_ps(grid, first_ps - 2 * grid.period_ps));
}

static Status start_track(Player *player, uint32_t index, StreamPlace place)
{
    const CaptureStream *stream = place.stream;
    const uint64_t first_ps = simulated_ps(player, stream->frames[0].present_ps);
    const uint64_t last_ps =
        simulated_ps(player, stream->frames[stream->frame_count - 1].present_ps);
    const uint64_t interval_ps = (last_ps - first_ps) / MAX(stream->frame_count - 1, 1);
    const bool closed_loop = player->config.closed_loop;
    player->streams[index] = (StreamInfo){
        .index = index,
        .application = stream->application,
        .runtime = stream->runtime,
        .process_id = stream->process_id,
        .swap_chain_address = stream->swap_chain_address,
        .opens_ps = first_ps,
        .closes_ps =
            closed_loop ? NEVER_PS : last_ps + MAX(interval_ps, machine_period_ps(player->machine)),
    };
    Track *track = &player->tracks[index];
    *track = (Track){player, place, &player->recording->fits[player->recording->played[index]],
                     .info = &player->streams[index]};
    timer_init(&track->timer, machine_sim(player->machine), run_step, track);
    return closed_loop ? closed_loop_start(track) : as_recorded_start(track);
}

static Status start_tracks(Player *player)
{
    const Recording *recording = player->recording;
    const size_t count = recording->played_count;
    StreamPlace *places = calloc(count, sizeof *places);
    player->streams = calloc(count, sizeof *player->streams);
    player->tracks = calloc(count, sizeof *player->tracks);
    Status status = places && player->streams && player->tracks ? STATUS_SUCCESS : STATUS_NO_MEMORY;
    if (status == STATUS_SUCCESS) {
        for (size_t i = 0; i < count; i++) {
            places[i].stream = &recording->capture->streams[recording->played[i]];
        }
        lay_out_streams(places, count, machine_screen(player->machine));
        player->tracks_playing = player->workload.stream_count = count;
        player->workload.streams = player->streams;
    }
    for (uint32_t i = 0; status == STATUS_SUCCESS && i < count; i++) {
        status = start_track(player, i, places[i]);
    }
    free(places);
    return status;
}

Workload *player_start(Machine *machine, const Recording *recording, const ReplayConfig *config,
                       Error *error)
{
    Player *player = malloc(sizeof *player);
    if (player) {
        *player = (Player){{.toggle = toggle, .destroy = destroy},
                           machine,
                           recording,
                           *config,
                           .offset_ps = player_offset_ps(recording)};
        player->workload.time_offset_s =
            recording->capture->origin_s - (double)player->offset_ps / PS_PER_S;
        if (start_tracks(player) == STATUS_SUCCESS) {
            return &player->workload;
        }
        destroy(&player->workload);
    }
    error_set(error, NO_MEMORY_TEXT);
    return NULL;
}

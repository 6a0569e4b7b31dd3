#include "traces/capture_player.h"

#include <stdlib.h>

#include "traces/capture_layout.h"

typedef enum Phase {
    PHASE_RENDER,
    PHASE_PRESENT,
    PHASE_DRAIN,
    PHASE_OVER,
} Phase;

typedef struct Track {
    struct Player *player;
    StreamPlace place;
    const StreamInfo *info;
    Presenter presenter;
    Timer timer;
    Phase phase;
    size_t next;
    bool blocked; /* until a frame retires */
} Track;

typedef struct Player {
    Workload workload;
    Machine *machine;
    ReplayConfig config;
    uint64_t period_ps;
    uint64_t first_present_ps; /* in the capture; it comes one refresh into the simulation */
    size_t tracks_playing;
    PresentPath last_path; /* of the latest frame, for the viewer's switches */
    bool last_tore;
    StreamInfo *streams;
    Track *tracks;
} Player;

static uint64_t simulated_ps(const Player *player, uint64_t recorded_ps)
{
    return recorded_ps - player->first_present_ps + player->period_ps;
}

static const CaptureFrame *next_frame(const Track *track)
{
    return &track->place.stream->frames[track->next];
}

static bool is_copy(PresentMode mode)
{
    return mode == PRESENT_MODE_COMPOSED_COPY_GPU || mode == PRESENT_MODE_COMPOSED_COPY_CPU;
}

static PresentPath path_of(const Player *player, const CaptureFrame *frame)
{
    if (player->config.path != PATH_AUTO) {
        return player->config.path;
    }
    if (frame->mode == PRESENT_MODE_LEGACY_FLIP || frame->mode == PRESENT_MODE_LEGACY_COPY) {
        return PATH_EXCLUSIVE;
    }
    if (present_mode_info(frame->mode)->scanned_directly) {
        return frame->mode == PRESENT_MODE_OVERLAY_FLIP ? PATH_OVERLAY : PATH_DIRECT;
    }
    return is_copy(frame->mode) ? PATH_COPY : PATH_COMPOSED;
}

static PresentArgs present_args_of(const Player *player, const CaptureFrame *frame)
{
    const VsyncOverride vsync = player->config.vsync;
    /* Where the interval is unknown, a copy behaves like 0 and a flip like 1. */
    const uint32_t recorded =
        frame->sync_interval < 0 ? !is_copy(frame->mode) : (uint32_t)frame->sync_interval;
    const uint32_t interval = vsync == VSYNC_ALWAYS_TEAR ? 0 : recorded;
    const bool tearing =
        vsync == VSYNC_AS_RECORDED ? frame->allows_tearing : vsync == VSYNC_ALWAYS_TEAR;
    return (PresentArgs){interval, tearing ? PRESENT_ALLOW_TEARING : 0,
                         .notes.in_present_ps = frame->in_present_ps};
}

static void await_next_frame(Track *track)
{
    const Player *player = track->player;
    if (track->next == track->place.stream->frame_count) {
        track->phase = PHASE_DRAIN;
        timer_arm_after(&track->timer, 0);
        return;
    }
    const CaptureFrame *frame = next_frame(track);
    const uint64_t early_ps = simulated_ps(player, frame->gpu_done_ps) - player->period_ps;
    const uint64_t present_ps = simulated_ps(player, frame->present_ps);
    track->phase = PHASE_RENDER;
    timer_arm(&track->timer, MIN(early_ps, present_ps));
}

static void frame_retired(void *context, const FrameRecord *record)
{
    Track *track = context;
    (void)record;
    if (track->blocked) {
        timer_arm_after(&track->timer, 0);
    }
}

static Status open_window(Track *track)
{
    const PresenterDesc desc = {
        .rect = track->place.rect,
        .at_the_back = track->place.at_the_back,
        .picture = track->player->config.picture,
        .path = path_of(track->player, next_frame(track)),
        .buffers = {.buffer_count = MIN_FLIP_BUFFERS,
                    .buffer_limit = MAX_BUFFERS,
                    .stream = track->info,
                    .retired = frame_retired,
                    .context = track},
    };
    return presenter_open(&track->presenter, track->player->machine, &desc);
}

static Status render(Track *track)
{
    Player *player = track->player;
    Presenter *presenter = &track->presenter;
    const CaptureFrame *frame = next_frame(track);
    Status status = presenter_chain(presenter) ? STATUS_SUCCESS : open_window(track);
    track->blocked =
        status == STATUS_SUCCESS && presenter_chain(presenter)->queue->outstanding >= MAX_BUFFERS;
    if (status != STATUS_SUCCESS || track->blocked) {
        return status;
    }
    player->last_path = path_of(player, frame);
    presenter_set_path(presenter, player->last_path);
    status = presenter_render(presenter, 0, frame->present_ps);
    track->phase = PHASE_PRESENT;
    timer_arm(&track->timer, simulated_ps(player, frame->present_ps));
    return status == STATUS_SUCCESS
               ? swap_chain_submit_early(presenter_chain(presenter),
                                         simulated_ps(player, frame->gpu_done_ps))
               : status;
}

static Status present(Track *track)
{
    const PresentArgs args = present_args_of(track->player, next_frame(track));
    track->player->last_tore = args.flags & PRESENT_ALLOW_TEARING && args.sync_interval == 0;
    track->next++;
    await_next_frame(track);
    return presenter_present(&track->presenter, args);
}

/* The last frame gets a whole refresh on screen, even if it tore on. */
static void drain(Track *track)
{
    track->blocked = presenter_chain(&track->presenter)->queue->outstanding > 0;
    if (!track->blocked) {
        track->phase = PHASE_OVER;
        timer_arm_after(&track->timer, track->player->period_ps);
    }
}

static void step(void *context)
{
    Track *track = context;
    Player *player = track->player;
    switch (track->phase) {
    case PHASE_RENDER:
        workload_check(player->machine, render(track), track->info->application);
        break;
    case PHASE_PRESENT:
        workload_check(player->machine, present(track), track->info->application);
        break;
    case PHASE_DRAIN:
        drain(track);
        break;
    case PHASE_OVER:
        presenter_close(&track->presenter);
        player->workload.finished = --player->tracks_playing == 0;
        break;
    }
}

static void toggle(Workload *workload, WorkloadSwitch which)
{
    Player *player = CONTAINER_OF(workload, Player, workload);
    if (which == SWITCH_DIRECT_FLIP) {
        player->config.path = player->last_path = path_toggled(player->last_path);
    } else {
        player->last_tore = !player->last_tore;
        player->config.vsync = player->last_tore ? VSYNC_ALWAYS_TEAR : VSYNC_NEVER_TEAR;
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

static void start_track(Player *player, uint32_t index, StreamPlace place)
{
    const CaptureStream *stream = place.stream;
    const uint64_t first_ps = simulated_ps(player, stream->frames[0].present_ps);
    const uint64_t last_ps =
        simulated_ps(player, stream->frames[stream->frame_count - 1].present_ps);
    const uint64_t interval_ps =
        stream->frame_count > 1 ? (last_ps - first_ps) / (stream->frame_count - 1) : 0;
    player->streams[index] = (StreamInfo){
        .index = index,
        .application = stream->application,
        .runtime = stream->runtime,
        .process_id = stream->process_id,
        .swap_chain_address = stream->swap_chain_address,
        .opens_ps = first_ps,
        .closes_ps = last_ps + MAX(interval_ps, player->period_ps),
    };
    Track *track = &player->tracks[index];
    *track = (Track){.player = player, .place = place, .info = &player->streams[index]};
    timer_init(&track->timer, machine_sim(player->machine), step, track);
    await_next_frame(track);
}

static bool start_tracks(Player *player, const Capture *capture)
{
    StreamPlace *places = calloc(capture->stream_count, sizeof *places);
    player->streams = calloc(capture->stream_count, sizeof *player->streams);
    player->tracks = calloc(capture->stream_count, sizeof *player->tracks);
    const bool allocated = places && player->streams && player->tracks;
    if (allocated) {
        player->tracks_playing = capture_lay_out(capture, machine_screen(player->machine), places);
        player->first_present_ps = places[0].stream->frames[0].present_ps;
        player->workload.streams = player->streams;
        player->workload.stream_count = player->tracks_playing;
        player->workload.time_offset_s = capture->origin_s +
                                         from_ps(player->first_present_ps, PS_PER_S) -
                                         from_ps(player->period_ps, PS_PER_S);
        for (uint32_t i = 0; i < player->tracks_playing; i++) {
            start_track(player, i, places[i]);
        }
    }
    free(places);
    return allocated;
}

Workload *capture_player_start(Machine *machine, const Capture *capture, ReplayConfig config,
                               Error *error)
{
    Player *player = malloc(sizeof *player);
    if (player) {
        *player = (Player){
            .workload = {.toggle = toggle, .destroy = destroy},
            .machine = machine,
            .config = config,
            .period_ps = machine_period_ps(machine) / PS_PER_NS * PS_PER_NS,
        };
        if (start_tracks(player, capture)) {
            return &player->workload;
        }
        destroy(&player->workload);
    }
    error_set(error, NO_MEMORY_TEXT);
    return NULL;
}

#include "workloads/replay/player.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "workloads/replay/emit.h"

enum {
    ROWS_PER_LISTING = 16
};

/* Each stream is an application, whose statements are on a track of its own. */
static void emit_application(ListingBuilder *out, const Player *player, uint32_t index)
{
    const ReplayConfig *config = &player->config;
    const StreamPlace *place = &player->streams[index].place;
    const CaptureStream *stream = place->stream;
    const uint64_t first_ps = simulated_ps(player, stream->frames[0].present_ps);
    const uint64_t last_ps =
        simulated_ps(player, stream->frames[stream->frame_count - 1].present_ps);
    const uint64_t interval_ps = (last_ps - first_ps) / MAX(stream->frame_count - 1, 1);
    const ConfigChange picture = {config->change.config,
                                  config->change.given & CONFIG_PICTURE_BITS};

    ProcessDesc *application = listing_emit_with(out, &flow_verbs[VERB_APPLICATION], &picture);
    GIVE(out, application->stream.application, stream->application);
    GIVE(out, application->stream.process_id, stream->process_id);
    GIVE(out, application->stream.swap_chain_address, stream->swap_chain_address);
    GIVE(out, application->stream.runtime, stream->runtime);
    GIVE(out, application->stream.opens_ps, first_ps);
    GIVE(out, application->config.frame_latency, MAX_FRAME_LATENCY);
    GIVE(out, application->restarts, false);
    if (!config->closed_loop) {
        GIVE(out, application->stream.closes_ps, last_ps + MAX(interval_ps, player->period_ps));
    } else if (place->is_secondary) {
        GIVE(out, application->priority, PRIORITY_ABOVE_NORMAL);
    }

    uint32_t *track = listing_emit(out, &flow_verbs[VERB_TRACK]);
    GIVE(out, *track, TRACK_FIRST_APPLICATION + index);
    listing_emit(out, &flow_verbs[VERB_END]);
}

/* The last frame gets a whole refresh on screen, even if it came on in a tear. */
static void emit_rows(ListingBuilder *out, const Player *player, TrackPosition *position)
{
    const PlayerStream *stream = &player->streams[position->track - TRACK_FIRST_APPLICATION];
    const CaptureStream *rows = stream->place.stream;
    const uint64_t end = MIN(position->offset + ROWS_PER_LISTING, rows->frame_count);
    for (; position->offset < end; position->offset++) {
        const size_t index = (size_t)position->offset;
        const PlayerRow row = {player, stream, index, &rows->frames[index]};
        if (player->config.closed_loop) {
            emit_closed_loop(out, &row);
        } else {
            emit_as_recorded(out, &row);
        }
        if (index + 1 == rows->frame_count) {
            emit_wait_for_frames(out, 1);
            emit_wait_for(out, player->period_ps);
            listing_emit(out, &frame_verbs[VERB_CLOSE]);
        }
    }
}

static bool read_track(Program *program, TrackPosition *position, Listing **listing, Error *error)
{
    const Player *player = CONTAINER_OF(program, Player, program);
    ListingBuilder out = {0};
    if (position->track == TRACK_MAIN) {
        for (; position->offset < player->fitted->played_count; position->offset++) {
            emit_application(&out, player, low_dword(position->offset));
        }
    } else if (position->track >= TRACK_FIRST_APPLICATION) {
        emit_rows(&out, player, position);
    }
    return listing_finish(&out, listing, error);
}

static void destroy(Program *program)
{
    Player *player = CONTAINER_OF(program, Player, program);
    free(player->streams);
    free(player);
}

int64_t player_offset_ps(const FittedCapture *fitted)
{
    const Grid grid = fitted->display.grid;
    const double first_ps =
        (double)fitted->capture->streams[fitted->played[0]].frames[0].present_ps;
    return -llround(grid_next_ps(grid, first_ps - 2 * grid.period_ps));
}

static bool plan_streams(Player *player, Rect screen)
{
    const FittedCapture *fitted = player->fitted;
    const size_t count = fitted->played_count;
    StreamPlace *places = calloc(count, sizeof *places);
    player->streams = calloc(count, sizeof *player->streams);
    bool planned = places && player->streams;
    for (size_t i = 0; planned && i < count; i++) {
        places[i].stream = &fitted->capture->streams[fitted->played[i]];
    }
    if (planned) {
        lay_out_streams(places, count, screen);
    }
    for (size_t i = 0; planned && i < count; i++) {
        PlayerStream *stream = &player->streams[i];
        *stream = (PlayerStream){places[i], .fit = &fitted->fits[fitted->played[i]]};
        planned = !player->config.closed_loop ||
                  work_analyze(&stream->work, places[i].stream, stream->fit, &fitted->display,
                               places[i].is_secondary ? 0 : player->config.blit_ps);
    }
    free(places);
    return planned;
}

Program *player_create(const FittedCapture *fitted, const ReplayConfig *config,
                       const VideoTiming *mode, const char *name, Error *error)
{
    Player *player = malloc(sizeof *player);
    if (player) {
        *player = (Player){{read_track, destroy, .name = name, .end_ps = NEVER_PS},
                           fitted,
                           *config,
                           timing_period_ps(mode),
                           .offset_ps = player_offset_ps(fitted)};
        if (plan_streams(player, timing_screen(mode))) {
            return &player->program;
        }
        destroy(&player->program);
    }
    error_set(error, NO_MEMORY_TEXT);
    return NULL;
}

void player_set_up(const FittedCapture *fitted, const MachineConfig *config,
                   const char *machine_name, Setup *setup)
{
    memset(setup, 0, sizeof *setup);
    setup->config = *config;
    setup->duration_ps = NEVER_PS;
    setup->ends_with_script = setup->is_as_recorded = true;
    setup->time_origin_s = fitted->capture->origin_s - (double)player_offset_ps(fitted) / PS_PER_S;
    text_append(setup->machine_name, sizeof setup->machine_name, "%s", machine_name);
}

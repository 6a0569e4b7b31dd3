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
    const PlayerRow row = {player, &player->streams[index], .frame = stream->frames};
    const uint64_t first_ps = simulated_ps(&row, stream->frames[0].present_ps);
    const uint64_t last_ps = simulated_ps(&row, stream->frames[stream->frame_count - 1].present_ps);
    const uint64_t interval_ps = (last_ps - first_ps) / MAX(stream->frame_count - 1, 1);
    const ConfigChange picture = {config->change.config,
                                  config->change.given & CONFIG_PICTURE_BITS};

    ProcessDesc *application = listing_emit_with(out, &flow_verbs[VERB_APPLICATION], &picture);
    GIVE(out, application->stream.application, stream->application);
    GIVE(out, application->stream.process_id, stream->process_id);
    GIVE(out, application->stream.swap_chain_address, stream->swap_chain_address);
    GIVE(out, application->stream.runtime, stream->runtime);
    GIVE(out, application->stream.opens_ps, first_ps);
    GIVE_UNLESS_ZERO(out, application->stream.output, row.stream->pace.fit->display);
    GIVE(out, application->config.frame_latency, MAX_FRAME_LATENCY);
    GIVE(out, application->restarts, false);
    if (!config->closed_loop) {
        GIVE(out, application->stream.closes_ps, last_ps + MAX(interval_ps, row.stream->period_ps));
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
    const CaptureStream *rows =
        player->config.closed_loop ? stream->pace.stream : stream->place.stream;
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
            emit_wait_for(out, stream->period_ps);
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
    for (size_t i = 0; player->streams && i < player->fitted->played_count; i++) {
        groups_fini(&player->streams[i].groups);
    }
    free(player->streams);
    free(player);
}

int64_t player_offset_ps(const FittedCapture *fitted, uint32_t display)
{
    const Grid grid = fitted->displays.fits[display].grid;
    const double first_ps = (double)played_stream(fitted, 0)->frames[0].present_ps;
    return -llround(grid_next_ps(grid, first_ps - 2 * grid.period_ps));
}

const StreamPace *player_pace(const Program *player, size_t stream)
{
    return &CONTAINER_OF(player, const Player, program)->streams[stream].pace;
}

/* Frames that the file does not mark are paired up only if their number is what the user changes.
 */
static bool plan_stream(Player *player, size_t index, const MachineConfig *machine)
{
    const ReplayConfig *config = &player->config;
    const StreamFit *fit = played_fit(player->fitted, index);
    PlayerStream *stream = &player->streams[index];
    const CaptureStream *rows = stream->place.stream;
    stream->period_ps = timing_period_ps(&machine->monitors[fit->display].mode);
    stream->offset_ps = player_offset_ps(player->fitted, fit->display);
    if (!groups_init(&stream->groups, rows,
                     CONFIG_GIVES(&config->change, frame_generation) &&
                         stream_seems_generated(rows)) ||
        !pace_analyze(&stream->pace, &stream->groups.rendered, fit,
                      played_display(player->fitted, index))) {
        return false;
    }
    stream->behavior = behavior_of(&stream->pace, config);
    return true;
}

static bool plan_streams(Player *player, const MachineConfig *machine)
{
    const FittedCapture *fitted = player->fitted;
    const size_t count = fitted->played_count;
    StreamPlace *places = calloc(count, sizeof *places);
    player->streams = calloc(count, sizeof *player->streams);
    bool planned = places && player->streams;
    for (size_t i = 0; planned && i < count; i++) {
        places[i] = (StreamPlace){.stream = played_stream(fitted, i),
                                  .monitor = played_fit(fitted, i)->display};
    }
    if (planned) {
        lay_out_streams(places, count, timing_screen(&machine->monitors[0].mode));
    }
    for (size_t i = 0; planned && i < count; i++) {
        player->streams[i].place = places[i];
        planned = plan_stream(player, i, machine);
    }
    free(places);
    return planned;
}

Program *player_create(const FittedCapture *fitted, const ReplayConfig *config,
                       const MachineConfig *machine, const char *name, Error *error)
{
    Player *player = malloc(sizeof *player);
    if (player) {
        *player = (Player){
            {read_track, destroy, .name = name, .end_ps = NEVER_PS}, fitted, .config = *config};
        if (plan_streams(player, machine)) {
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
    setup->time_origin_s =
        fitted->capture->origin_s - (double)player_offset_ps(fitted, 0) / PS_PER_S;
    text_append(setup->machine_name, sizeof setup->machine_name, "%s", machine_name);
}

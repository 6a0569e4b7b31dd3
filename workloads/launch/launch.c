#include "workloads/launch/launch.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "sim/util/host_time.h"
#include "sim/util/text.h"
#include "workloads/launch/host_clock.h"
#include "workloads/launch/requests.h"
#include "workloads/scenario/verbs/verbs.h"

enum {
    TICK_MS = 2,     /* how often simulated time catches up with a program that is running */
    IDLE_MS = 20,    /* the longest that the simulation is kept from noticing an interruption */
    HELD_FRAMES = 2, /* a program that has waited within so many frames is paced by the display */
};

#define NS_PER_MS UINT64_C(1000000)
#define LONGEST_GAP_NS (100 * NS_PER_MS)
#define FURTHEST_TARGET_PS (2 * PS_PER_S)

typedef struct Launch {
    Program program;
    Program *scene;
    char name[NAME_MAX + 1]; /* printable, as every output quotes it */
    Child child;
    const Process *process; /* the one that the child drives; any other is the viewer's past */
    Requests requests;
    StepLog log;
    HostClock clock;
    OwnPace pace;

    bool is_timed; /* simulated time follows the host's, as it does while there is a swap chain */
    bool was_launcher; /* the child ended well before any frame, and what it started goes on */
    bool owes_reply, polls, has_ended;
    LaunchReply reply;
    uint64_t unheld_ps;    /* when the step would end, if nothing held it */
    uint64_t held_until;   /* the count of Presents up to which the display sets the pace */
    uint64_t first_number; /* of the simulated swap chain's frame 0 */
    uint64_t heard_ps, heard_ns, stalled_ns; /* as of the last attempt to receive */
    const char *fault;
    bool has_lost_device;
    int wait_status;
} Launch;

static Launch *launch_of(Program *program)
{
    return CONTAINER_OF(program, Launch, program);
}

static Size window_size(const Process *process)
{
    const ApplicationConfig config = process_config(process);
    const Rect screen = output_rect(process_output(process));
    return config.window.width && config.path != PATH_EXCLUSIVE
               ? config.window
               : (Size){rect_width(screen), rect_height(screen)};
}

static uint64_t refresh_ps(const Process *process)
{
    return timing_period_ps(&process_output(process)->compositor.display->mode);
}

static void note_retired(Program *program, const Process *process, const FrameRecord *record)
{
    Launch *launch = launch_of(program);
    LaunchReply *reply = &launch->reply;
    if (process == launch->process && !record->is_generated &&
        reply->retired_count < LAUNCH_MAX_RETIRED) {
        const bool is_shown = record->fate == FRAME_DISPLAYED;
        reply->retired[reply->retired_count++] = (LaunchRetired){
            launch->first_number +
                record->number / MAX(process_config(process).frame_generation, 1),
            host_clock_to_ns(&launch->clock, MIN(record->gpu_done_ps, process_now_ps(process))),
            is_shown ? host_clock_to_ns(&launch->clock, record->displayed_ps) : 0};
    }
}

/* Returns false if the host has yet to reach the simulated time at which the call returns. */
static bool send_reply(Launch *launch, Process *process)
{
    const uint64_t now_ps = process_now_ps(process);
    const uint64_t lead_ns =
        launch->is_timed ? host_clock_lead_ns(&launch->clock, now_ps, host_time_ns()) : 0;
    if (lead_ns > 0) {
        nanosleep(&(struct timespec){.tv_nsec = (long)MIN(lead_ns, IDLE_MS * NS_PER_MS)}, NULL);
        return false;
    }
    LaunchReply *reply = &launch->reply;
    if (launch->polls && swap_chain_is_busy(process_chain(process))) {
        reply->status = LAUNCH_NOT_READY;
    }
    if (now_ps > launch->unheld_ps) {
        launch->held_until = launch->requests.present_count + HELD_FRAMES;
    }
    if (launch->log.last.image_count > 0) {
        launch->first_number = launch->requests.present_count;
    }
    reply->width = window_size(process).width;
    reply->height = window_size(process).height;
    reply->wants_pixels = process_sim(process)->has_pixels;
    reply->wants_gpu_time = !launch->requests.has_given_gpu;
    reply->refresh_ns = refresh_ps(process) / PS_PER_NS;
    host_clock_resume(&launch->clock, now_ps, host_time_ns());
    child_send(&launch->child, reply);
    *reply = (LaunchReply){0};
    launch->owes_reply = false;
    return true;
}

/* Adds a step, which begins with the time that the program has taken since its last. */
static void add_step(Launch *launch, Process *process, LaunchStep step)
{
    const uint64_t now_ps = process_now_ps(process);
    launch->unheld_ps = now_ps;
    if (launch->is_timed) {
        const Turn turn =
            host_clock_turn(&launch->clock, launch->requests.present_count >= launch->held_until);
        step.cpu_ps = turn.cpu_ps;
        step.until_ps = turn.until_ps;
        launch->unheld_ps = MAX(launch->clock.turn_ps + turn.cpu_ps, turn.until_ps);
        process->app.frame.spent_ps = now_ps - launch->clock.turn_ps;
        launch->pace.has_slept |= turn.until_ps > 0;
        step.pace_ps =
            step.kind == STEP_PRESENT ? own_pace_add(&launch->pace, launch->unheld_ps) : 0;
    }
    const bool is_empty = step.kind == STEP_PASS && !launch->is_timed;
    if (!is_empty && !step_log_add(&launch->log, step)) {
        timebase_fail(process_sim(process)->time, &(Error){NO_MEMORY_TEXT});
    }
}

/* Vulkan's time is the earliest, and a statement's is the nearest. */
static uint64_t target_of(const Launch *launch, const Process *process, uint64_t target_ns)
{
    const uint64_t target_ps = MIN(host_clock_to_ps(&launch->clock, target_ns),
                                   process_now_ps(process) + FURTHEST_TARGET_PS);
    const bool is_fixed = !process_output(process)->compositor.display->refresh.variable;
    return target_ns && target_ps ? target_ps + (is_fixed ? refresh_ps(process) / 2 : 0) : 0;
}

static void take_request(Launch *launch, Process *process, const LaunchRequest *request)
{
    Requests *requests = &launch->requests;
    LaunchStep step;
    launch->reply.status = requests_take(requests, request, window_size(process), &step);
    launch->polls = step.kind == STEP_ACQUIRE && step.frames == 0;
    launch->owes_reply = true;
    step.is_exclusive = process_config(process).path == PATH_EXCLUSIVE;
    if (step.kind == STEP_PRESENT) {
        step.pixels = process_sim(process)->has_pixels ? launch->child.pixels : NULL;
        step.target_ps = target_of(launch, process, request->target_ns);
    }
    add_step(launch, process, step);
    /* The time that a program takes to start and to end is no frame's. */
    if (step.kind == STEP_ACQUIRE && !launch->is_timed &&
        (!requests->has_given_cpu || !launch->clock.origin_ns)) {
        host_clock_start(&launch->clock, process_now_ps(process), host_time_ns());
    }
    launch->is_timed = !requests->has_given_cpu && request->kind != LAUNCH_CLOSE &&
                       (launch->is_timed || step.kind == STEP_ACQUIRE);
}

static void take_end(Launch *launch, Process *process, const char *fault)
{
    launch->fault = fault;
    launch->has_ended = true;
    host_clock_pause(&launch->clock, 0, 0, host_time_ns());
    add_step(launch, process, (LaunchStep){.kind = STEP_END});
}

/* A helper that the program leaves behind holds the socket open, and must not keep the run going.
 */
static Received receive(Launch *launch, int timeout_ms, LaunchRequest *request)
{
    const ChildState state = launch->was_launcher ? CHILD_RUNNING : child_state(&launch->child);
    launch->was_launcher |= state == CHILD_SUCCEEDED && launch->requests.present_count == 0;
    const bool has_left = state != CHILD_RUNNING && !launch->was_launcher;
    const Received received = child_receive(&launch->child, has_left ? 0 : timeout_ms, request);
    return has_left && received == RECEIVED_NOTHING ? RECEIVED_END : received;
}

/* A long gap is none of the program's doing: the viewer was paused, or flipsim was stopped. */
static void measure_stall(Launch *launch, uint64_t now_ps)
{
    const uint64_t now_ns = host_time_ns();
    const uint64_t gap_ns = MIN(now_ns - launch->heard_ns, LONGEST_GAP_NS);
    launch->stalled_ns = now_ps == launch->heard_ps ? launch->stalled_ns + gap_ns : 0;
    launch->heard_ps = now_ps;
    launch->heard_ns = now_ns;
}

/* Returns the time up to which the simulation may run without the program. */
static uint64_t listen_to_child(Launch *launch, Process *process)
{
    HostClock *clock = &launch->clock;
    const bool ticks = launch->is_timed && clock->resumed_ns;
    const uint64_t now_ps = process_now_ps(process);
    LaunchRequest request;
    const Received received = receive(launch, ticks ? TICK_MS : IDLE_MS, &request);
    measure_stall(launch, now_ps);
    if (received == RECEIVED_NOTHING && ticks) {
        host_clock_lead_ns(clock, now_ps, host_time_ns());
        return host_clock_reach_ps(clock, host_time_ns());
    }
    if (received == RECEIVED_END || received == RECEIVED_RUBBISH) {
        take_end(launch, process, received == RECEIVED_END ? NULL : "something that is no request");
    } else if (received == RECEIVED_REQUEST && request_refusal(&request)) {
        take_end(launch, process, request_refusal(&request));
    } else if (received == RECEIVED_REQUEST) {
        host_clock_pause(clock, request.sent_ns, request.asleep_ns, host_time_ns());
        if (request.kind != LAUNCH_PAUSE) {
            take_request(launch, process, &request);
        }
    }
    return now_ps;
}

static bool is_ready(Program *program, Process *process, uint64_t *retry_ps)
{
    Launch *launch = launch_of(program);
    const uint64_t next_step = process->interpreter.cursor.position.offset;
    launch->process = launch->process ? launch->process : process;
    *retry_ps = process == launch->process ? process_now_ps(process) : NEVER_PS;
    if (process == launch->process && next_step == launch->log.count && !launch->has_ended &&
        (!launch->owes_reply || send_reply(launch, process))) {
        *retry_ps = listen_to_child(launch, process);
    }
    return next_step < launch->log.count || launch->has_ended;
}

static void emit_application(ListingBuilder *out, const char *name)
{
    ProcessDesc *application = listing_emit(out, &flow_verbs[VERB_APPLICATION]);
    GIVE(out, application->stream.application, name);
    GIVE(out, application->stream.runtime, "Vulkan");
    GIVE(out, application->restarts, false);
    GIVE(out, application->is_vital, true);
    uint32_t *track = listing_emit(out, &flow_verbs[VERB_TRACK]);
    GIVE(out, *track, TRACK_FIRST_APPLICATION);
    listing_emit(out, &flow_verbs[VERB_END]);
}

/* The main track starts the application, and then goes on with the scene's, one place behind. */
static bool read_track(Program *program, TrackPosition *position, Listing **listing, Error *error)
{
    Launch *launch = launch_of(program);
    const bool is_main = position->track == TRACK_MAIN;
    ListingBuilder out = {0};
    if (position->track == TRACK_FIRST_APPLICATION) {
        if (position->offset < launch->log.count) {
            step_emit(&out, step_log_at(&launch->log, (size_t)position->offset++));
        }
    } else if (is_main && position->offset == 0) {
        emit_application(&out, program->name);
        position->offset++;
    } else if (launch->scene) {
        position->offset -= is_main;
        const bool valid = launch->scene->read(launch->scene, position, listing, error);
        position->offset += is_main;
        return valid;
    }
    return listing_finish(&out, listing, error);
}

static void end_child(Launch *launch)
{
    if (launch->child.pixels) {
        const ChildEnding told = launch->log.count > 0 ? CHILD_HAS_LAYER : CHILD_IS_SILENT;
        launch->wait_status = child_end(
            &launch->child, launch->has_ended && !launch->fault ? CHILD_IS_LEAVING : told);
    }
}

void launch_end(Program *program)
{
    Launch *launch = launch_of(program);
    launch->has_lost_device = launch->process && process_removed_reason(launch->process);
    end_child(launch);
}

static void destroy(Program *program)
{
    Launch *launch = launch_of(program);
    end_child(launch);
    program_destroy(launch->scene);
    step_log_free(&launch->log);
    free(launch);
}

Program *launch_open(const LaunchDesc *desc, Program *scene, Error *error)
{
    static const LiveOps live = {is_ready, note_retired};
    Launch *launch = malloc(sizeof *launch);
    if (!launch) {
        program_destroy(scene);
        error_set(error, NO_MEMORY_TEXT);
        return NULL;
    }
    *launch = (Launch){
        {read_track, destroy, .name = launch->name, .directory = scene ? scene->directory : NULL,
         .end_ps = NEVER_PS, .live = &live},
        scene,
        .requests = {.has_given_cpu = desc->has_given_cpu, .has_given_gpu = desc->has_given_gpu},
        .log = {.keeps_past = desc->keeps_past}};
    text_append(launch->name, sizeof launch->name, "%s", text_file_name(desc->child.arguments[0]));
    text_replace_controls(launch->name);
    if (!child_start(&launch->child, &desc->child, error)) {
        destroy(&launch->program);
        return NULL;
    }
    return &launch->program;
}

LaunchState launch_state(const Program *program)
{
    const Launch *launch = CONTAINER_OF(program, const Launch, program);
    return (LaunchState){launch->requests.has_given_cpu,
                         launch->requests.has_given_gpu,
                         launch->requests.present_count,
                         launch->is_timed ? (double)launch->clock.origin_ns / 1e9 : 0,
                         (double)launch->clock.lost_ns / 1e9,
                         (double)launch->stalled_ns / 1e9,
                         launch->fault,
                         launch->has_lost_device,
                         launch->wait_status};
}

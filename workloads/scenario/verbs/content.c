/* Content that is too rich for statements: a desktop, a film, and the survey of depth formats. */
#include <math.h>

#include "display/modes.h"
#include "driver/runtime/blt.h"
#include "workloads/depth/sheet.h"
#include "workloads/depth/spheres.h"
#include "workloads/depth/survey.h"
#include "workloads/desktop/desktop.h"
#include "workloads/scenario/verbs/frames.h"
#include "workloads/scenario/verbs/verbs.h"

enum {
    FILM_FPS = 24,
    /* A batch is decoded while this many frames of the last are still to be shown. */
    LEAD_FRAMES = 2,
};

typedef struct Video {
    double fps;
    uint32_t batch_frames;
    uint64_t next_frame;
    uint64_t first_ps; /* when frame 0 is to be shown */
    Allocation
        *reference; /* stands for all of the decoder's reference frames; NULL if it reads none */
} Video;

typedef struct DepthSurvey {
    Process *process;
    DepthImage scene;
    Survey survey;
    Sheet sheet;
    bool has_ended;
    Event ended;
    Status status;
} DepthSurvey;

static Rect canvas_of(const AllocationDesc *desc)
{
    return rect_at(0, 0, MAX(desc->width, MODE_MIN_SIDE), MAX(desc->height, MODE_MIN_SIDE));
}

static void release_desktop(void *desktop)
{
    desktop_destroy(*(Desktop **)desktop);
}

static Status draw_desktop(Process *process, Statement *statement)
{
    Desktop **desktop =
        process_verb_state(process, VERB_STATE_DESKTOP, sizeof(Desktop *), release_desktop);
    Device *device = NULL;
    Allocation *target = NULL;
    (void)statement;
    Status status = desktop ? frames_prepare(process, NULL, &device, &target) : STATUS_NO_MEMORY;
    if (status == STATUS_SUCCESS && device_has_commands(device)) {
        status = device_flush(device);
    }
    if (status == STATUS_SUCCESS && !*desktop) {
        status = desktop_create(device, canvas_of(&target->info.desc), desktop);
    }
    return status == STATUS_SUCCESS ? desktop_draw(*desktop, target, process->app.scene_ps)
                                    : status;
}

static uint64_t frame_ps(const Video *video, uint64_t frame)
{
    return video->first_ps + to_ps((double)frame / video->fps, PS_PER_S);
}

static void release_video(void *video)
{
    allocation_release(((Video *)video)->reference);
}

/* A decoder keeps its references as NV12, whatever format it hands to the player. */
static Status decode_frame(Process *process, Video *video, uint64_t scene_ps)
{
    const uint32_t eighths = decoder_reference_eighths(&process_sim(process)->settings);
    const AllocationDesc *frame = &process_chain(process)->back_buffer;
    const AllocationDesc desc = {low_dword(align_up(frame->width, 2)),
                                 low_dword(align_up(frame->height, 2)), .format = FORMAT_NV12};
    const Status status =
        eighths > 0 && !video->reference
            ? device_create_allocation(process_chain(process)->device, desc, &video->reference)
            : STATUS_SUCCESS;
    return status == STATUS_SUCCESS
               ? frames_decode(process, video->reference, eighths,
                               to_ps(process_config(process).gpu_ms, PS_PER_MS), scene_ps)
               : status;
}

static Status present_video_frame(Process *process, Video *video)
{
    const uint64_t target_ps = frame_ps(video, video->next_frame);
    const uint64_t interval_ps = frame_ps(video, 1) - video->first_ps;
    const uint64_t period_ps = timing_period_ps(&process_chain(process)->queue->display->mode);
    const Status status = decode_frame(process, video, target_ps - video->first_ps);
    /* A film that is faster than the display has to lose frames. */
    const PresentArgs args = {interval_ps >= period_ps, PRESENT_DO_NOT_WAIT, .target_ps = target_ps,
                              .quiet = video->batch_frames > 1, .notes.interval_ps = interval_ps};
    process->app.frame.is_begun = false;
    return status == STATUS_SUCCESS ? presenter_present(&process->app.presenter, args, NULL)
                                    : status;
}

static Status decode_batch(Process *process)
{
    Video *video = process->app.verb_states[VERB_STATE_VIDEO].state;
    frames_follow_path(process);
    swap_chain_set_frame_latency(process_chain(process), MAX_FRAME_LATENCY);
    for (uint32_t i = 0; i < video->batch_frames; i++, video->next_frame++) {
        /* A player that has fallen behind skips. */
        const Status status = swap_chain_is_busy(process_chain(process))
                                  ? STATUS_SUCCESS
                                  : present_video_frame(process, video);
        if (status != STATUS_SUCCESS) {
            return status;
        }
    }
    return process_sleep(process, frame_ps(video, video->next_frame) - video->first_ps,
                         decode_batch);
}

/* It plays from where the film is by now. */
static Status play_video(Process *process, Statement *statement)
{
    const Output *output = process_output(process);
    const uint32_t depth = MIN(output->kernel->adapter.max_queued_flips, MAX_BUFFERS - 2);
    const uint64_t period_ps = timing_period_ps(&output->compositor.display->mode);
    const double fps = process_config(process).fps;
    Video *video = process_verb_state(process, VERB_STATE_VIDEO, sizeof *video, release_video);
    PresenterDesc desc;
    Status status = video ? frames_plan_window(process, statement, &desc) : STATUS_NO_MEMORY;
    if (status != STATUS_SUCCESS) {
        return status;
    }
    *video = (Video){fps > 0 ? fps : FILM_FPS,
                     .batch_frames = MAX(depth, LEAD_FRAMES + 1) - LEAD_FRAMES};
    /* An eighth of a refresh keeps film's targets from falling midway between two blanks. */
    video->first_ps = MAX(frame_ps(video, LEAD_FRAMES), 3 * period_ps) + period_ps / 8;
    video->next_frame = (uint64_t)ceil(from_ps(process_now_ps(process), PS_PER_S) * video->fps);
    desc.picture.format = desc.picture.format ? desc.picture.format : FORMAT_NV12;
    desc.buffers.buffer_count = video->batch_frames + LEAD_FRAMES + 1;
    desc.buffers.buffer_limit = MAX_BUFFERS;
    process_use_settings(process, CONFIG_BIT(fps) | CONFIG_BIT(gpu_ms));
    process->interpreter.is_endless = true;
    script_review_end(process->script);
    status = frames_open(process, &desc);
    return status == STATUS_SUCCESS ? process_sleep(process, 0, decode_batch) : status;
}

static void release_survey(void *context)
{
    DepthSurvey *state = context;
    survey_stop(&state->survey);
    sheet_release(&state->sheet);
    depth_image_free(&state->scene);
}

static Status format_measured(void *context, const DepthResult *result, const DepthImage *image)
{
    DepthSurvey *state = context;
    const FormatInfo *format = format_info(result->format);
    char note[64] = "";
    state->process->script->depth = state->survey.results;
    text_append(note, sizeof note, "%u%s + %u bits, %.0f us", format->depth.bits,
                format->encoding == ENCODING_UNORM ? "" : "f", format->stencil.bits,
                from_ps(result->read_back_ps, PS_PER_US));
    return sheet_add(&state->sheet, image, format->name, note);
}

static void survey_ended(void *context, Status status)
{
    DepthSurvey *state = context;
    state->has_ended = true;
    state->status = status;
    event_pulse(&state->ended);
}

static Status await_survey(Process *process)
{
    DepthSurvey *state = process->app.verb_states[VERB_STATE_DEPTH].state;
    const Status status = operation_wait(&process->interpreter.operation, process_sim(process),
                                         &(WaitDesc){state->has_ended, NEVER_PS, {&state->ended}});
    return process_await(process, status == STATUS_SUCCESS ? state->status : status, await_survey);
}

static Status start_survey(Process *process, Device *device, DepthSurvey *state)
{
    Status status =
        sheet_init(&state->sheet, device, canvas_of(&process_chain(process)->back_buffer),
                   (int32_t)survey_format_count() + 1);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    const AllocationDesc *picture = &state->sheet.picture->info.desc;
    if (!depth_image_init(&state->scene, picture->width, picture->height)) {
        return STATUS_NO_MEMORY;
    }
    if (process_sim(process)->has_pixels) {
        spheres_trace(&state->scene);
    }
    status = sheet_add(&state->sheet, &state->scene, "The original", "32 + 8 bits");
    return status == STATUS_SUCCESS
               ? survey_start(&state->survey, device, &state->scene,
                              (SurveyListener){format_measured, survey_ended, state})
               : status;
}

/* The process waits for it to end, or its frames would be counted in the times. */
static Status survey_depth(Process *process, Statement *statement)
{
    if (!process_chain(process) || process->app.verb_states[VERB_STATE_DEPTH].state) {
        return statement_fail(statement, NULL, "open a window first, and survey only once in it");
    }
    DepthSurvey *state =
        process_verb_state(process, VERB_STATE_DEPTH, sizeof *state, release_survey);
    Device *device = NULL;
    Status status = state ? frames_device(process, &device) : STATUS_NO_MEMORY;
    if (status == STATUS_SUCCESS) {
        state->process = process;
        status = start_survey(process, device, state);
        process->script->depth = state->survey.results;
    }
    return status == STATUS_SUCCESS ? await_survey(process) : status;
}

static Status draw_depth_sheet(Process *process, Statement *statement)
{
    const DepthSurvey *state = process->app.verb_states[VERB_STATE_DEPTH].state;
    Device *device = NULL;
    Allocation *target = NULL;
    if (!state || !state->has_ended) {
        return statement_fail(statement, NULL, "there is no sheet; run `depth-survey` first");
    }
    Allocation *sheet = state->sheet.screen;
    const Status status = frames_prepare(process, NULL, &device, &target);
    return status == STATUS_SUCCESS
               ? device_blt(device, &(BltArgs){sheet, allocation_rect(sheet), target,
                                               .target_rect = allocation_rect(target)})
               : status;
}

/* clang-format off */
const Verb content_verbs[] = {
    {"desktop", "Draws overlapping windows on the back buffer as they are at the time in the variable `scene`, with "
     "all six GDI operations. It repaints only what has changed", IN_PROCESS, .run = draw_desktop},
    {"play-video", "Opens a window and plays NV12 video in it for ever, at the `fps` setting or else 24 frames a "
     "second. It decodes ahead, reading `decoder.reference_frames` for each frame, and gives each frame the time to be shown at", IN_PROCESS, play_video,
     .parameters = window_parameters},
    {"depth-survey", "Sends a scene through [each depth format](../model/engines.md#what-each-format-loses), and waits until the last has been "
     "read back", IN_PROCESS,
     .run = survey_depth},
    {"depth-sheet", "Draws the pictures that `depth-survey` read back from each format on the back buffer",
     IN_PROCESS, .run = draw_depth_sheet},
    {0},
};
/* clang-format on */

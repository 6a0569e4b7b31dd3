#include "traces/depth/scenario.h"

#include <stdlib.h>

#include "display/modes.h"
#include "driver/runtime/blt.h"
#include "sim/util/text.h"
#include "traces/depth/sheet.h"
#include "traces/depth/spheres.h"
#include "traces/depth/survey.h"

#define NAME "depth"

typedef struct DepthScenario {
    Workload workload;
    Application application;
    DepthImage scene;
    Survey survey;
    Sheet sheet;
} DepthScenario;

static void toggle(Workload *workload, WorkloadSwitch which)
{
    application_toggle(&CONTAINER_OF(workload, DepthScenario, workload)->application, which);
}

static void destroy(Workload *workload)
{
    DepthScenario *scenario = CONTAINER_OF(workload, DepthScenario, workload);
    survey_stop(&scenario->survey);
    sheet_release(&scenario->sheet);
    depth_image_free(&scenario->scene);
    application_stop(&scenario->application);
    free(scenario);
}

static Status draw_sheet(void *context, Presenter *presenter, uint64_t gpu_ps, uint64_t scene_ps)
{
    const Sheet *sheet = context;
    const WorkPacket work = {.duration_ns = low_dword(gpu_ps / PS_PER_NS)};
    (void)scene_ps;
    Allocation *target = NULL;
    Status status = swap_chain_back_buffer(presenter_chain(presenter), &target);
    if (status == STATUS_SUCCESS) {
        status = device_work(presenter->device, NULL, work);
    }
    if (status != STATUS_SUCCESS) {
        return status;
    }
    return device_blt(presenter->device,
                      &(BltArgs){sheet->screen, allocation_rect(sheet->screen), target,
                                 .target_rect = allocation_rect(target)});
}

static Status format_measured(void *context, const DepthResult *result, const DepthImage *image)
{
    DepthScenario *scenario = context;
    const FormatInfo *format = format_info(result->format);
    char note[64] = "";
    text_append(note, sizeof note, "%u%s + %u bits, %.0f us", format->depth.bits,
                format->encoding == ENCODING_UNORM ? "" : "f", format->stencil.bits,
                from_ps(result->read_back_ps, PS_PER_US));
    return sheet_add(&scenario->sheet, image, format->name, note);
}

static void survey_ended(void *context, Status status)
{
    Application *application = &((DepthScenario *)context)->application;
    if (workload_check(application->machine, status, NAME)) {
        timer_arm_after(&application->start, 0);
    }
}

static Status start_survey(DepthScenario *scenario)
{
    const Presenter *presenter = &scenario->application.presenter;
    const AllocationDesc *size = &presenter_chain(presenter)->back_buffer;
    const Rect screen =
        rect_at(0, 0, MAX(size->width, MODE_MIN_SIDE), MAX(size->height, MODE_MIN_SIDE));
    Status status =
        sheet_init(&scenario->sheet, presenter->device, screen, (int32_t)survey_format_count() + 1);
    if (status != STATUS_SUCCESS) {
        return status;
    }
    const AllocationDesc *picture = &scenario->sheet.picture->info.desc;
    if (!depth_image_init(&scenario->scene, picture->width, picture->height)) {
        return STATUS_NO_MEMORY;
    }
    if (machine_sim(presenter->machine)->has_pixels) {
        spheres_trace(&scenario->scene);
    }
    status = sheet_add(&scenario->sheet, &scenario->scene, "The original", "32 + 8 bits");
    return status == STATUS_SUCCESS
               ? survey_start(&scenario->survey, presenter->device, &scenario->scene,
                              (SurveyListener){format_measured, survey_ended, scenario})
               : status;
}

Workload *depth_scenario_start(Machine *machine, const ApplicationConfig *config, Error *error)
{
    DepthScenario *scenario = calloc(1, sizeof *scenario);
    if (!(scenario || FAIL_NO_MEMORY(error)) ||
        !application_start(&scenario->application, machine, NAME, config, error)) {
        free(scenario);
        return NULL;
    }
    Application *application = &scenario->application;
    application->draw = draw_sheet;
    application->draw_context = &scenario->sheet;
    /* Frames wait for the survey to end, or their work would be counted in its times. */
    timer_cancel(&application->start);
    scenario->workload = (Workload){toggle, destroy, &application->stream, .stream_count = 1,
                                    .depth = &scenario->survey.results};
    if (!status_check(start_survey(scenario), NAME, error)) {
        destroy(&scenario->workload);
        return NULL;
    }
    return &scenario->workload;
}

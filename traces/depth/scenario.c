#include "traces/depth/scenario.h"

#include <stdlib.h>

#include "display/modes.h"
#include "driver/runtime/blt.h"
#include "sim/util/text.h"
#include "traces/depth/sheet.h"
#include "traces/depth/spheres.h"
#include "traces/depth/survey.h"
#include "traces/supervisor.h"

#define NAME "depth"

typedef struct DepthScenario {
    Workload workload;
    StreamInfo stream;
    Supervisor supervisor;
    Application application;
    DepthImage scene;
    Survey survey;
    Sheet sheet;
} DepthScenario;

static void toggle(Workload *workload, WorkloadSwitch which)
{
    application_toggle(&CONTAINER_OF(workload, DepthScenario, workload)->application.config, which);
}

static void close_scenario(void *context)
{
    DepthScenario *scenario = context;
    survey_stop(&scenario->survey);
    sheet_release(&scenario->sheet);
    depth_image_free(&scenario->scene);
    application_close(&scenario->application);
    scenario->survey = (Survey){0};
    scenario->sheet = (Sheet){0};
    scenario->scene = (DepthImage){0};
}

static void destroy(Workload *workload)
{
    DepthScenario *scenario = CONTAINER_OF(workload, DepthScenario, workload);
    supervisor_stop(&scenario->supervisor);
    free(scenario);
}

static Status draw_sheet(void *context, Allocation *target, uint64_t scene_ps)
{
    const DepthScenario *scenario = context;
    Allocation *screen = scenario->sheet.screen;
    (void)scene_ps;
    return device_blt(scenario->application.presenter.device,
                      &(BltArgs){screen, allocation_rect(screen), target,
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
    if (supervisor_check(application->machine, application->presenter.device, status, NAME)) {
        application_run(application);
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

/* Frames wait for the survey to end, or their work would be counted in its times. */
static Status open_scenario(void *context)
{
    DepthScenario *scenario = context;
    const Status status = application_open(&scenario->application);
    return status == STATUS_SUCCESS ? start_survey(scenario) : status;
}

Workload *depth_scenario_start(Machine *machine, const ApplicationConfig *config, Error *error)
{
    DepthScenario *scenario = calloc(1, sizeof *scenario);
    if (!scenario) {
        error_set(error, NO_MEMORY_TEXT);
        return NULL;
    }
    Application *application = &scenario->application;
    scenario->stream = application_stream(NAME, 0, machine_sim(machine)->now_ps);
    application_init(application, machine, &scenario->stream, config);
    application->draw = draw_sheet;
    application->draw_context = scenario;
    scenario->workload = (Workload){toggle, destroy, &scenario->stream, .stream_count = 1,
                                    .depth = &scenario->survey.results};
    const Supervised charge = {NAME, &application->presenter.device, open_scenario, close_scenario,
                               scenario};
    if (!status_check(supervisor_start(&scenario->supervisor, machine, charge), NAME, error)) {
        destroy(&scenario->workload);
        return NULL;
    }
    return &scenario->workload;
}

#include "traces/stage.h"

#include <stdlib.h>

#include "display/modes.h"
#include "traces/copier.h"
#include "traces/gallery.h"
#include "traces/notification.h"
#include "traces/still.h"
#include "traces/supervisor.h"
#include "traces/video.h"

#define CULPRIT_LASTS_PS PS_PER_S

enum {
    MEMBER_COUNT = 6
};

typedef struct Stage {
    Workload workload;
    Machine *machine;
    unsigned parts;
    StreamInfo streams[2];
    Application application, culprit;
    Desktop *desktop;
    Gallery gallery;
    Video video;
    Notification notification;
    Backdrop backdrop;
    Pointer pointer;
    Copier copier;
    Supervisor supervisors[MEMBER_COUNT];
} Stage;

static Status draw_desktop(void *desktop, Allocation *target, uint64_t scene_ps)
{
    return desktop_draw(desktop, target, scene_ps);
}

static Status open_application(void *context)
{
    Stage *stage = context;
    Application *application = &stage->application;
    Status status = application_open(application);
    Device *device = application->presenter.device;
    if (status == STATUS_SUCCESS && stage->parts & DRAWN_BY_GDI) {
        const AllocationDesc *size = &presenter_chain(&application->presenter)->back_buffer;
        status = desktop_create(
            device,
            rect_at(0, 0, MAX(size->width, MODE_MIN_SIDE), MAX(size->height, MODE_MIN_SIDE)),
            &stage->desktop);
        application->draw = draw_desktop;
        application->draw_context = stage->desktop;
    } else if (status == STATUS_SUCCESS && stage->parts & DRAWN_FROM_GALLERY) {
        status = gallery_open(&stage->gallery, device, machine_screen(stage->machine));
        application->draw = gallery_draw;
        application->draw_context = &stage->gallery;
    }
    application_run(application);
    return status;
}

static void close_application(void *context)
{
    Stage *stage = context;
    desktop_destroy(stage->desktop);
    stage->desktop = NULL;
    gallery_close(&stage->gallery);
    application_close(&stage->application);
}

static Status open_culprit(void *context)
{
    Application *culprit = &((Stage *)context)->culprit;
    culprit->hangs_at_ps = machine_sim(culprit->machine)->now_ps + CULPRIT_LASTS_PS;
    application_run(culprit);
    return application_open(culprit);
}

static void close_culprit(void *context)
{
    application_close(&((Stage *)context)->culprit);
}

static Status open_video(void *context)
{
    return video_open(&((Stage *)context)->video);
}

static void close_video(void *context)
{
    video_close(&((Stage *)context)->video);
}

static Status open_backdrop(void *context)
{
    Stage *stage = context;
    return backdrop_start(&stage->backdrop, stage->machine);
}

static void close_backdrop(void *context)
{
    backdrop_stop(&((Stage *)context)->backdrop);
}

static Status open_pointer(void *context)
{
    Stage *stage = context;
    return pointer_start(&stage->pointer, stage->machine, stage->parts & POINTER_WANDERS);
}

static void close_pointer(void *context)
{
    pointer_stop(&((Stage *)context)->pointer);
}

static Status open_copier(void *context)
{
    Stage *stage = context;
    return copier_start(&stage->copier, stage->machine);
}

static void close_copier(void *context)
{
    copier_stop(&((Stage *)context)->copier);
}

static StreamInfo *add_stream(Stage *stage, const char *name)
{
    const uint32_t index = (uint32_t)stage->workload.stream_count++;
    stage->streams[index] = application_stream(name, index, machine_sim(stage->machine)->now_ps);
    return &stage->streams[index];
}

static void cast_roles(Stage *stage, const char *name, ApplicationConfig config)
{
    Machine *machine = stage->machine;
    const int32_t aside = stage->parts & WITH_CULPRIT ? machine_screen(machine).right / 4 : 0;
    if (stage->parts & WITH_VIDEO) {
        video_init(&stage->video, machine, add_stream(stage, name), &config);
    }
    if (stage->parts & WITH_APPLICATION) {
        config.window_offset.x = -aside;
        application_init(&stage->application, machine,
                         add_stream(stage, aside ? "bystander" : name), &config);
    }
    if (stage->parts & WITH_CULPRIT) {
        config.window_offset.x = aside;
        application_init(&stage->culprit, machine, add_stream(stage, "culprit"), &config);
    }
    /* Their GPU work is more than they can state. */
    if (stage->parts & (DRAWN_BY_GDI | DRAWN_FROM_GALLERY)) {
        stage->streams[0].frame_latency = 0;
    }
}

static Status raise_curtain(Stage *stage)
{
    const char *name = stage->streams[0].application;
    const struct {
        unsigned part;
        Supervised member;
    } members[MEMBER_COUNT] = {
        {WITH_BACKDROP,
         {"the desktop", &stage->backdrop.presenter.device, open_backdrop, close_backdrop, stage}},
        {WITH_APPLICATION,
         {name, &stage->application.presenter.device, open_application, close_application, stage}},
        {WITH_CULPRIT,
         {"culprit", &stage->culprit.presenter.device, open_culprit, close_culprit, stage}},
        {WITH_VIDEO, {name, &stage->video.presenter.device, open_video, close_video, stage}},
        {WITH_POINTER,
         {"the pointer", &stage->pointer.presenter.device, open_pointer, close_pointer, stage}},
        {WITH_COPIER, {"the copy", &stage->copier.device, open_copier, close_copier, stage}},
    };
    Status status = STATUS_SUCCESS;
    for (size_t i = 0; status == STATUS_SUCCESS && i < MEMBER_COUNT; i++) {
        if (stage->parts & members[i].part) {
            status = supervisor_start(&stage->supervisors[i], stage->machine, members[i].member);
        }
    }
    if (stage->parts & WITH_NOTIFICATION) {
        notification_start(&stage->notification, stage->machine);
    }
    return status;
}

static void toggle(Workload *workload, WorkloadSwitch which)
{
    Stage *stage = CONTAINER_OF(workload, Stage, workload);
    application_toggle(&stage->application.config, which);
    application_toggle(&stage->culprit.config, which);
    application_toggle(&stage->video.config, which);
}

static void destroy(Workload *workload)
{
    Stage *stage = CONTAINER_OF(workload, Stage, workload);
    notification_stop(&stage->notification);
    for (size_t i = 0; i < MEMBER_COUNT; i++) {
        supervisor_stop(&stage->supervisors[i]);
    }
    free(stage);
}

Workload *stage_start(Machine *machine, const char *name, const ApplicationConfig *config,
                      unsigned parts, Error *error)
{
    Stage *stage = calloc(1, sizeof *stage);
    if (!stage) {
        error_set(error, NO_MEMORY_TEXT);
        return NULL;
    }
    stage->workload = (Workload){toggle, destroy, .streams = stage->streams};
    stage->machine = machine;
    stage->parts = parts;
    cast_roles(stage, name, *config);
    if (!status_check(raise_curtain(stage), name, error)) {
        destroy(&stage->workload);
        return NULL;
    }
    return &stage->workload;
}

#include "workloads/depth/survey.h"

#include <string.h>

#include "driver/runtime/blt.h"

/* Returns FORMAT_COUNT after the last one. */
static PixelFormat next_opaque_format(PixelFormat format)
{
    do {
        format++;
    } while (format < FORMAT_COUNT && !format_is_tiled(format));
    return format;
}

size_t survey_format_count(void)
{
    size_t count = 0;
    for (PixelFormat format = 0; format < FORMAT_COUNT; format++) {
        count += format_is_tiled(format);
    }
    return count;
}

static bool has_stencil(const Survey *survey)
{
    return format_info(survey->opaque->info.desc.format)->stencil.bits > 0;
}

static ClientTraffic depth_traffic(const Survey *survey)
{
    return survey->device->kernel->memory.memory->traffic[CLIENT_DEPTH];
}

static Status create_surface(const Survey *survey, PixelFormat format, Allocation **surface)
{
    const AllocationDesc desc = {survey->scene->width, survey->scene->height, format,
                                 .cpu_visible = !format_is_tiled(format)};
    return device_create_allocation(survey->device, desc, surface);
}

static Status create_pair(const Survey *survey, LockablePair *pair)
{
    const Status status = create_surface(survey, FORMAT_D32_LOCKABLE, &pair->depth);
    return status == STATUS_SUCCESS ? create_surface(survey, FORMAT_S8_LOCKABLE, &pair->stencil)
                                    : status;
}

/* A copy of each channel that the opaque surface has. */
static Status copy_channels(Survey *survey, LockablePair from, LockablePair to)
{
    Device *device = survey->device;
    const Rect all = allocation_rect(survey->opaque);
    const Status status =
        device_blt(device, &(BltArgs){from.depth, all, to.depth, .target_rect = all});
    return status == STATUS_SUCCESS && has_stencil(survey)
               ? device_blt(device, &(BltArgs){from.stencil, all, to.stencil, .target_rect = all})
               : status;
}

/* Submits the copies, and calls `then` when their fence signals. */
static Status submit_copies(Survey *survey, LockablePair from, LockablePair to,
                            void (*then)(void *context))
{
    Device *device = survey->device;
    Status status = copy_channels(survey, from, to);
    if (status == STATUS_SUCCESS) {
        status = device_flush(device);
    }
    survey->fence.callback = (Callback){then, survey};
    return status == STATUS_SUCCESS ? context_signal(device->context, 0, &survey->fence) : status;
}

static DepthLoss measure_loss(Survey *survey)
{
    const VideoMemory *memory = &survey->device->kernel->memory;
    DepthImage *image = &survey->image;
    allocation_read(memory, survey->returned.depth, image->depth);
    if (has_stencil(survey)) {
        allocation_read(memory, survey->returned.stencil, image->stencil);
    } else {
        memset(image->stencil, 0, depth_image_pixels(image));
    }
    return depth_image_compare(survey->scene, image);
}

static Status upload(Survey *survey, PixelFormat format);

static void read_back_done(void *context)
{
    Survey *survey = context;
    if (survey->fence.failed) {
        survey->listener.ended(survey->listener.context, DXGI_ERROR_DEVICE_REMOVED);
        return;
    }
    const ClientTraffic traffic = depth_traffic(survey);
    DepthResult *result = &survey->results.formats[survey->results.count++];
    *result = (DepthResult){
        .format = survey->opaque->info.desc.format,
        .read_back_ps = survey->fence.signalled_ps - survey->submitted_ps,
        .video_bytes = traffic.read_bytes - survey->traffic_before.read_bytes,
        .link_bytes = traffic.write_bytes - survey->traffic_before.write_bytes,
    };
    if (survey->device->kernel->sim->has_pixels) {
        result->loss = measure_loss(survey);
    }
    const PixelFormat next = next_opaque_format(result->format);
    Status status = survey->listener.measured(survey->listener.context, result, &survey->image);
    if (status == STATUS_SUCCESS && next != FORMAT_COUNT) {
        status = upload(survey, next);
    }
    if (status != STATUS_SUCCESS || next == FORMAT_COUNT) {
        survey->listener.ended(survey->listener.context, status);
    }
}

static void upload_done(void *context)
{
    Survey *survey = context;
    survey->submitted_ps = sim_now_ps(survey->device->kernel->sim);
    survey->traffic_before = depth_traffic(survey);
    const Status status = submit_copies(survey, (LockablePair){survey->opaque, survey->opaque},
                                        survey->returned, read_back_done);
    if (status != STATUS_SUCCESS) {
        survey->listener.ended(survey->listener.context, status);
    }
}

static Status upload(Survey *survey, PixelFormat format)
{
    allocation_release(survey->opaque);
    Status status = create_surface(survey, format, &survey->opaque);
    const LockablePair opaque = {survey->opaque, survey->opaque};
    /* A first use maps pages into the aperture, which must not count as part of a read-back. */
    if (status == STATUS_SUCCESS &&
        !range_is_placed(
            &(has_stencil(survey) ? survey->returned.stencil : survey->returned.depth)->storage)) {
        status = copy_channels(survey, opaque, survey->returned);
    }
    return status == STATUS_SUCCESS ? submit_copies(survey, survey->sent, opaque, upload_done)
                                    : status;
}

Status survey_start(Survey *survey, Device *device, const DepthImage *scene,
                    SurveyListener listener)
{
    *survey = (Survey){
        .device = device,
        .scene = scene,
        .listener = listener,
        .results = {scene->width, scene->height, .planned_count = survey_format_count()},
    };
    Status status = depth_image_init(&survey->image, scene->width, scene->height)
                        ? create_pair(survey, &survey->sent)
                        : STATUS_NO_MEMORY;
    if (status == STATUS_SUCCESS) {
        status = create_pair(survey, &survey->returned);
    }
    if (status != STATUS_SUCCESS) {
        return status;
    }
    allocation_write(&device->kernel->memory, survey->sent.depth, scene->depth);
    allocation_write(&device->kernel->memory, survey->sent.stencil, scene->stencil);
    return upload(survey, next_opaque_format(FORMAT_NONE));
}

void survey_stop(Survey *survey)
{
    fence_waiter_cancel(&survey->fence);
    allocation_release(survey->opaque);
    allocation_release(survey->sent.depth);
    allocation_release(survey->sent.stencil);
    allocation_release(survey->returned.depth);
    allocation_release(survey->returned.stencil);
    depth_image_free(&survey->image);
}

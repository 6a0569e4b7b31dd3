/* A frame that a real program rendered, drawn as the GPU work that stands for its rendering. */
#include <stdlib.h>

#include "driver/runtime/lock.h"
#include "traces/language/blob.h"
#include "workloads/scenario/verbs/frames.h"
#include "workloads/scenario/verbs/verbs.h"

typedef struct Staging {
    Allocation *surface; /* renamed whenever the GPU still has it */
} Staging;

static bool parse_pixels(const Parameter *parameter, const char *text, Scope *scope, void *value,
                         Error *error)
{
    *(FramePixels *)value = (FramePixels){0};
    return type_verbatim.parse(parameter, text, scope, (void *)&((FramePixels *)value)->text,
                               error);
}

static void write_pixels(const Parameter *parameter, const void *value, TextBuffer *out)
{
    const FramePixels *pixels = value;
    (void)parameter;
    blob_write_deflated(out, pixels->bytes, (size_t)4 * pixels->size.width * pixels->size.height);
}

static const ValueType type_pixels = {"TEXT", sizeof(FramePixels), parse_pixels, write_pixels};

static void release_staging(void *staging)
{
    allocation_release(((Staging *)staging)->surface);
}

/* With no limit on its instances, the lock waits only when memory has run out, and then it fails.
 */
static Status lock_staging(Device *device, Staging *staging, Size size)
{
    const AllocationDesc desc = {size.width, size.height, FORMAT_B8G8R8A8, .cpu_visible = true};
    if (staging->surface && allocation_descs_match(&staging->surface->info.desc, &desc)) {
        Operation operation = {0};
        const Status status =
            device_lock(device, &staging->surface, LOCK_DISCARD, &(MappedSurface){0}, &operation);
        operation_reset(&operation);
        return status == STATUS_PENDING ? E_OUTOFMEMORY : status;
    }
    allocation_release(staging->surface);
    return device_create_allocation(device, desc, &staging->surface);
}

static Status load(Statement *statement, Allocation *surface)
{
    const PictureArgs *args = statement_arguments(statement);
    const size_t size_bytes = (size_t)4 * args->size.width * args->size.height;
    uint8_t *inflated = args->pixels.text ? malloc(size_bytes) : NULL;
    size_t inflated_bytes = 0;
    Error error;
    if (args->pixels.text && !inflated) {
        return STATUS_NO_MEMORY;
    }
    const bool valid =
        !inflated ||
        (blob_inflate(args->pixels.text, inflated, size_bytes, &inflated_bytes, &error) &&
         (inflated_bytes == size_bytes || FAIL(&error, "give 4 bytes for each pixel")));
    if (valid) {
        allocation_write(surface->manager, surface, inflated ? inflated : args->pixels.bytes);
    }
    free(inflated);
    return valid ? STATUS_SUCCESS : statement_fail_value(statement, "pixels", &error);
}

/* It takes the same time with pixels and without, so that a recording may leave them out. */
static Status picture(Process *process, Statement *statement)
{
    const PictureArgs *args = statement_arguments(statement);
    Staging *staging =
        process_verb_state(process, VERB_STATE_PICTURE, sizeof *staging, release_staging);
    Device *device = NULL;
    Status status = staging ? frames_device(process, &device) : STATUS_NO_MEMORY;
    if (status == STATUS_SUCCESS) {
        status = lock_staging(device, staging, args->size);
    }
    const bool has_pixels = args->pixels.text || args->pixels.bytes;
    if (status == STATUS_SUCCESS && has_pixels && device_has_pixels(device)) {
        status = load(statement, staging->surface);
    }
    return status == STATUS_SUCCESS ? frames_show(process, staging->surface, has_pixels,
                                                  frames_gpu_ps(process, args->duration_ps))
                                    : status;
}

#define AT(member) offsetof(PictureArgs, member)

/* clang-format off */
const Verb picture_verbs[] = {
    {"picture", "Draws a picture over the back buffer, as GPU work that writes each pixel once. It is how a "
     "[launched program's](../guide/launch.md) frames are recorded", IN_PROCESS, picture, PARAMETERS(
         {"size", &type_size, AT(size), "The picture's size in pixels. It is stretched to the back buffer's, without "
          "filtering", .flags = SUBJECT},
         {"time", &type_time, AT(duration_ps), .meaning = "The GPU time, up to 4 s; by default `gpu-ms`",
          .most = LONGEST_WORK_PS},
         {"pixels", &type_pixels, AT(pixels), .meaning = "`base64:` and a zlib stream of B, G, R and A for each "
          "pixel; by default the test card is drawn"}),
     status_choices, DEFAULTS(PictureArgs, .duration_ps = NEVER_PS)},
    {0},
};
/* clang-format on */

/* The calls of the C API, under their own names and with their own parameters. */
#include <stdlib.h>
#include <string.h>

#include "api/codes.h"
#include "api/machine.h"
#include "api/values.h"
#include "driver/d3d9/resource.h"
#include "traces/language/blob.h"
#include "traces/language/picture.h"
#include "workloads/scenario/verbs/verbs.h"

/* A member for each parameter of any call. */
typedef struct ApiArgs {
    Name as;
    FsHandle handle, window, focus_window, direct3d, device, chain, resource, texture, surface,
        volume, buffer, source, target, dc;
    uint32_t sdk_version, adapter, device_type, behavior_flags, head, index, flags, color, stencil,
        filter, width, height, edge, levels, usage, format, pool, size_bytes, offset_bytes,
        multi_sample_type, multi_sample_quality, face, level, priority, rop3;
    int32_t x, y;
    bool lockable, discard;
    MaybeRect rect, source_rect, target_rect;
    MaybePoint target_point;
    MaybeBox box;
    const char *rects, *coverage;
    /* Two calls each have a parameter of these names, of different kinds. */
    uint32_t duration_ns, depth;
    uint64_t wide_duration_ns;
    float float_depth;
} ApiArgs;

typedef struct WriteArgs {
    FsHandle resource;
    uint32_t offset_bytes;
    const char *bytes, *png;
} WriteArgs;

typedef struct HeadArgs {
    uint32_t head;
    FsPresentParameters given;
} HeadArgs;

/* What a call needs besides its statement's arguments. */
typedef struct Call {
    FsMachine machine;
    FsHandle made;
    FsLocked locked;
    FsPresentParameters parameters[MAX_HEADS];
    uint32_t rect_count;
    void *data;
} Call;

static const FsRect *rect_of(const MaybeRect *maybe, FsRect *room)
{
    *room = (FsRect){maybe->rect.left, maybe->rect.top, maybe->rect.right, maybe->rect.bottom};
    return maybe->given ? room : NULL;
}

static const FsPoint *point_of(const MaybePoint *maybe, FsPoint *room)
{
    *room = (FsPoint){maybe->point.x, maybe->point.y};
    return maybe->given ? room : NULL;
}

/* A rectangle that the call will refuse has no coverage to read, nor has a timing-only run. */
static bool read_coverage(const ApiArgs *args, bool has_pixels, Call *call, Error *error)
{
    const Rect rect = args->rect.rect;
    const bool is_valid =
        rect_fits_16_bits(rect) && MAX(rect_width(rect), rect_height(rect)) <= SURFACE_MAX_SIDE;
    const size_t room_bytes =
        is_valid && has_pixels ? (size_t)4 * rect_width(rect) * rect_height(rect) : 0;
    size_t byte_count = 0;
    call->data = calloc(room_bytes + 1, 1);
    return (call->data || FAIL_NO_MEMORY(error)) &&
           (!args->coverage || !has_pixels ||
            blob_inflate(args->coverage, call->data, room_bytes, &byte_count, error));
}

static Status begin_call(Process *process, Statement *statement, Call *call)
{
    const ApiArgs *args = statement_arguments(statement);
    Script *script = process->script;
    Error error;
    if (!script->api && api_machine_borrow(script->machine, &script->api) == FS_OK) {
        script_override_api(script);
    }
    *call = (Call){.machine = script->api};
    memcpy(call->parameters, script->present_parameters, sizeof call->parameters);
    if (!script->api) {
        return process_misstep(process, NO_MEMORY_TEXT);
    }
    if (args->rects &&
        !api_read_rects(args->rects, &process->scope, &call->data, &call->rect_count, &error)) {
        return statement_blame_value(statement, "rects", &error);
    }
    if (strcmp(statement->verb->name, "fs_dc_draw_text") == 0 &&
        !read_coverage(args, process_sim(process)->has_pixels, call, &error)) {
        return statement_blame_value(statement, "coverage", &error);
    }
    return STATUS_SUCCESS;
}

static Status end_call(Process *process, const ApiArgs *args, Call *call, FsResult result)
{
    if (*args->as.text) {
        symbols_find(&process->scope.handles, &args->as)->handle = call->made;
    }
    free(call->data);
    return (Status)result;
}

static bool write_picture(const Resource *locked, const WriteArgs *args, const char *directory,
                          Error *error)
{
    const Layout *layout = &locked->storage.layout;
    Picture picture;
    const bool valid =
        picture_open(args->png, directory, &picture, error) &&
        ((format_is_bgr32(layout->format->hardware) && picture.size.width <= layout->width &&
          picture.size.height <= layout->height) ||
         FAIL(error, "give a surface that is A8R8G8B8 or X8R8G8B8, and at least %ux%u",
              picture.size.width, picture.size.height)) &&
        (!device_has_pixels(locked->device->gpu) ||
         picture_decode(&picture, locked->mapped, locked->storage.pitch_bytes, error));
    picture_close(&picture);
    return valid;
}

/* On another machine the lock may have been refused, which has been counted already. */
static Status write_locked(Process *process, Statement *statement)
{
    const WriteArgs *args = statement_arguments(statement);
    const Resource *locked = resource_find(args->resource, 0, NULL);
    size_t byte_count = 0;
    Error error;
    if (!locked || locked->lock_count == 0 || args->offset_bytes >= locked->writable_to_bytes) {
        return process->script->witness.verdict.failed > 0
                   ? STATUS_SUCCESS
                   : statement_blame(
                         statement, statement_word(statement, "resource"),
                         "lock it for writing first, and give an offset within the lock");
    }
    if (args->png && !write_picture(locked, args, process->script->program->directory, &error)) {
        return statement_blame_value(statement, "png", &error);
    }
    return !args->bytes || !process_sim(process)->has_pixels ||
                   blob_inflate(args->bytes, locked->mapped + args->offset_bytes,
                                locked->writable_to_bytes - args->offset_bytes, &byte_count, &error)
               ? STATUS_SUCCESS
               : statement_blame_value(statement, "bytes", &error);
}

static Status set_parameters(Process *process, Statement *statement)
{
    const HeadArgs *args = statement_arguments(statement);
    process->script->present_parameters[args->head] = args->given;
    return STATUS_SUCCESS;
}

/* clang-format off */
#define TAKES(name, member, value_type, words) \
    {#name, &value_type, offsetof(ApiArgs, member), NULL, POSITIONAL, .choices = words},

#define PARAMETER_MACHINE(name)    
#define PARAMETER_HANDLE(name)       TAKES(name, name, type_handle, NULL)
#define PARAMETER_RELEASED(name)     TAKES(name, name, type_handle, NULL)
#define PARAMETER_UNLOCKED(name)     TAKES(name, name, type_handle, NULL)
#define PARAMETER_NEW(name)          {"as", &type_new_handle, offsetof(ApiArgs, as), .meaning = NULL},
#define PARAMETER_DURATION(name)     TAKES(name, wide_##name, type_wide, NULL)
#define PARAMETER_COUNT(name)        TAKES(name, name, type_count, NULL)
#define PARAMETER_ADAPTER(name)      TAKES(name, name, type_count, NULL)
#define PARAMETER_BYTE(name)         TAKES(name, name, type_count, NULL)
#define PARAMETER_INTEGER(name)      TAKES(name, name, type_integer, NULL)
#define PARAMETER_COLOR(name)        TAKES(name, name, type_color, NULL)
#define PARAMETER_FLAG(name)         TAKES(name, name, type_flag, NULL)
#define PARAMETER_FLOAT(name)        TAKES(name, float_##name, type_float, NULL)
#define PARAMETER_FORMAT(name)       TAKES(name, name, type_d3d_format, NULL)
#define PARAMETER_BEHAVIOR(name)     TAKES(name, name, type_code, behavior_choices)
#define PARAMETER_DEVICE_TYPE(name)  TAKES(name, name, type_code, device_type_choices)
#define PARAMETER_CLEAR(name)        TAKES(name, name, type_code, clear_choices)
#define PARAMETER_FILTER(name)       TAKES(name, name, type_code, filter_choices)
#define PARAMETER_USAGE(name)        TAKES(name, name, type_code, usage_choices)
#define PARAMETER_POOL(name)         TAKES(name, name, type_code, pool_choices)
#define PARAMETER_LOCK(name)         TAKES(name, name, type_code, lock_choices)
#define PARAMETER_RECT(name)         TAKES(name, name, type_rect, NULL)
#define PARAMETER_RECT_COUNT(name) 
#define PARAMETER_RECTS(name)        TAKES(name, name, type_rects, NULL)
#define PARAMETER_POINT(name)        TAKES(name, name, type_point, NULL)
#define PARAMETER_BOX(name)          TAKES(name, name, type_box, NULL)
#define PARAMETER_COVERAGE(name)     TAKES(name, name, type_verbatim, NULL)
#define PARAMETER_PARAMETERS(name) 
#define PARAMETER_HEADS(name)      
#define PARAMETER_LOCKED(name)     
#define PARAMETER_BITS(name)       

#define VALUE_MACHINE(name)      call.machine
#define VALUE_HANDLE(name)       args->name
#define VALUE_RELEASED(name)     args->name
#define VALUE_UNLOCKED(name)     args->name
#define VALUE_NEW(name)          &call.made
#define VALUE_DURATION(name)     args->wide_##name
#define VALUE_COUNT(name)        args->name
#define VALUE_ADAPTER(name)      args->name
#define VALUE_BYTE(name)         (uint8_t)args->name
#define VALUE_INTEGER(name)      args->name
#define VALUE_COLOR(name)        args->name
#define VALUE_FLAG(name)         args->name
#define VALUE_FLOAT(name)        args->float_##name
#define VALUE_FORMAT(name)       args->name
#define VALUE_BEHAVIOR(name)     args->name
#define VALUE_DEVICE_TYPE(name)  args->name
#define VALUE_CLEAR(name)        args->name
#define VALUE_FILTER(name)       args->name
#define VALUE_USAGE(name)        args->name
#define VALUE_POOL(name)         args->name
#define VALUE_LOCK(name)         args->name
#define VALUE_RECT(name)         rect_of(&args->name, &(FsRect){0})
#define VALUE_RECT_COUNT(name)   call.rect_count
#define VALUE_RECTS(name)        call.data
#define VALUE_POINT(name)        point_of(&args->name, &(FsPoint){0})
#define VALUE_BOX(name)          args->name.given ? &args->name.box : NULL
#define VALUE_COVERAGE(name)     call.data
#define VALUE_PARAMETERS(name)   call.parameters
#define VALUE_HEADS(name)        call.parameters
#define VALUE_LOCKED(name)       &call.locked
#define VALUE_BITS(name)         &call.locked.bits

#define PARAMETER(kind, name) PARAMETER_##kind(name)
#define VALUE(kind, name) VALUE_##kind(name)

#define HANDLER(name, ...)                                                                        \
    static Status run_##name(Process *process, Statement *statement)                              \
    {                                                                                             \
        const ApiArgs *args = statement_arguments(statement);                                     \
        Call call;                                                                                \
        const Status status = begin_call(process, statement, &call);                              \
        return end_call(process, args, &call, status ? status : core_##name(LIST(VALUE, __VA_ARGS__))); \
    }

API_CALLS(HANDLER)

static const ApiArgs usual = {.sdk_version = FS_SDK_VERSION, .float_depth = 1};

_Static_assert(sizeof usual <= ARGUMENT_BYTES, "a statement has room for them");

#define VERB(name, ...)                                                                           \
    {"fs_" #name, NULL, IN_MAIN, run_##name, (const Parameter[]){EACH(PARAMETER, __VA_ARGS__) {0}}, \
     result_choices, &usual, .defaults_bytes = sizeof usual},

#define GIVEN(member) offsetof(HeadArgs, given.member)

const Verb api_verbs[] = {
    {"present-parameters", "Fills in the FsPresentParameters that the calls after it take", IN_MAIN, set_parameters,
     .parameters = PARAMETERS(
         {"width", &type_count, GIVEN(back_buffer_width), .meaning = "Of the back buffer"},
         {"height", &type_count, GIVEN(back_buffer_height), .meaning = "Likewise"},
         {"format", &type_d3d_format, GIVEN(back_buffer_format), .meaning = "Likewise"},
         {"count", &type_count, GIVEN(back_buffer_count), .meaning = "Of back buffers"},
         {"samples", &type_count, GIVEN(multi_sample_type), .meaning = "The multisample type"},
         {"quality", &type_count, GIVEN(multi_sample_quality), .meaning = "And its quality"},
         {"effect", &type_code, GIVEN(swap_effect), "The swap effect", .choices = swap_effect_choices},
         {"window", &type_handle, GIVEN(device_window), .meaning = "The device window"},
         {"windowed", &type_flag, GIVEN(windowed), .meaning = "Else it is full screen"},
         {"auto-depth", &type_flag, GIVEN(enable_auto_depth_stencil), .meaning = "With a depth/stencil surface"},
         {"depth-format", &type_d3d_format, GIVEN(auto_depth_stencil_format), .meaning = "Of that"},
         {"flags", &type_code, GIVEN(flags), "D3DPRESENTFLAG", .choices = present_flag_choices},
         {"hz", &type_count, GIVEN(full_screen_refresh_rate_hz), .meaning = "In full screen"},
         {"interval", &type_code, GIVEN(presentation_interval), "D3DPRESENT_INTERVAL", .choices = interval_choices},
         {"head", &type_count, offsetof(HeadArgs, head), "Of an adapter group", .most = MAX_HEADS - 1})},
    {"write", "Writes into a resource that is locked", IN_MAIN, write_locked, .parameters = PARAMETERS(
         {"resource", &type_handle, offsetof(WriteArgs, resource), "Which", .flags = SUBJECT},
         {"png", &type_verbatim, offsetof(WriteArgs, png), .meaning = "A picture, for its top left corner"},
         {"bytes", &type_verbatim, offsetof(WriteArgs, bytes), .meaning = "`base64:` and a zlib stream"},
         {"offset", &type_count, offsetof(WriteArgs, offset_bytes), .meaning = "Of those, from the resource's first byte"})},
    API_CALLS(VERB)
    {0},
};
/* clang-format on */

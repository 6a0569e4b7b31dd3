/* The public Direct3D 9 calls, and the kinds of parameter that only they take. */
#include "api/d3d9.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "api/kinds.h"
#include "api/recorded_call.h"
#include "driver/d3d9/resource.h"

static const Choice device_type_choices[] = {{"hal", FS_DEVTYPE_HAL},
                                             {"ref", FS_DEVTYPE_REF},
                                             {"sw", FS_DEVTYPE_SW},
                                             {"nullref", FS_DEVTYPE_NULLREF},
                                             {0}};

static const Choice behavior_choices[] = {
    {"fpu_preserve", FS_CREATE_FPU_PRESERVE},
    {"multithreaded", FS_CREATE_MULTITHREADED},
    {"puredevice", FS_CREATE_PUREDEVICE},
    {"software_vertexprocessing", FS_CREATE_SOFTWARE_VERTEXPROCESSING},
    {"hardware_vertexprocessing", FS_CREATE_HARDWARE_VERTEXPROCESSING},
    {"mixed_vertexprocessing", FS_CREATE_MIXED_VERTEXPROCESSING},
    {"adaptergroup_device", FS_CREATE_ADAPTERGROUP_DEVICE},
    {0}};

static const Choice swap_effect_choices[] = {
    {"discard", FS_SWAP_DISCARD}, {"flip", FS_SWAP_FLIP},     {"copy", FS_SWAP_COPY},
    {"overlay", FS_SWAP_OVERLAY}, {"flipex", FS_SWAP_FLIPEX}, {0}};

static const Choice present_flag_choices[] = {
    {"lockable_backbuffer", FS_PRESENTFLAG_LOCKABLE_BACKBUFFER},
    {"discard_depthstencil", FS_PRESENTFLAG_DISCARD_DEPTHSTENCIL},
    {"deviceclip", FS_PRESENTFLAG_DEVICECLIP},
    {"video", FS_PRESENTFLAG_VIDEO},
    {"noautorotate", FS_PRESENTFLAG_NOAUTOROTATE},
    {"unprunedmode", FS_PRESENTFLAG_UNPRUNEDMODE},
    {0}};

static const Choice interval_choices[] = {{"default", FS_INTERVAL_DEFAULT},
                                          {"one", FS_INTERVAL_ONE},
                                          {"two", FS_INTERVAL_TWO},
                                          {"three", FS_INTERVAL_THREE},
                                          {"four", FS_INTERVAL_FOUR},
                                          {"immediate", FS_INTERVAL_IMMEDIATE},
                                          {0}};

static const Choice filter_choices[] = {
    {"none", FS_FILTER_NONE}, {"point", FS_FILTER_POINT}, {"linear", FS_FILTER_LINEAR}, {0}};

static const Choice usage_choices[] = {
    {"rendertarget", FS_USAGE_RENDERTARGET},   {"depthstencil", FS_USAGE_DEPTHSTENCIL},
    {"writeonly", FS_USAGE_WRITEONLY},         {"dynamic", FS_USAGE_DYNAMIC},
    {"autogenmipmap", FS_USAGE_AUTOGENMIPMAP}, {0}};

static const Choice pool_choices[] = {{"default", FS_POOL_DEFAULT},
                                      {"managed", FS_POOL_MANAGED},
                                      {"systemmem", FS_POOL_SYSTEMMEM},
                                      {"scratch", FS_POOL_SCRATCH},
                                      {0}};

static const Choice lock_choices[] = {{"readonly", FS_LOCK_READONLY},
                                      {"nosyslock", FS_LOCK_NOSYSLOCK},
                                      {"nooverwrite", FS_LOCK_NOOVERWRITE},
                                      {"discard", FS_LOCK_DISCARD},
                                      {"donotwait", FS_LOCK_DONOTWAIT},
                                      {"no_dirty_update", FS_LOCK_NO_DIRTY_UPDATE},
                                      {0}};

static bool parse_format(const Parameter *parameter, const char *text, Scope *scope, void *value,
                         Error *error)
{
    const char *name =
        text + (strncasecmp(text, "D3DFMT_", strlen("D3DFMT_")) == 0 ? strlen("D3DFMT_") : 0);
    Suggestion suggestion = {.typed = name};
    FsFormatInfo info;
    if (isdigit((unsigned char)*text)) {
        return type_count.parse(parameter, text, scope, value, error);
    }
    for (uint32_t i = 0; fs_format_at(i, &info) == FS_OK; i++) {
        if (strcasecmp(name, info.name) == 0) {
            *(FsFormat *)value = info.format;
            return true;
        }
        suggestion_offer(&suggestion, info.name);
    }
    return fail_unknown(error, "format", &suggestion, "give one of Direct3D 9's, such as A8R8G8B8");
}

#define BOX_FORM "LEFT,TOP,RIGHT,BOTTOM,FRONT,BACK"

static bool parse_box(const Parameter *parameter, const char *text, Scope *scope, void *value,
                      Error *error)
{
    double numbers[6];
    uint32_t edges[COUNT_OF(numbers)];
    (void)parameter;
    if (!values_read_list(&text, scope, BOX_FORM, numbers, COUNT_OF(numbers), error)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (*text || numbers[i] < 0 || numbers[i] > UINT32_MAX) {
            return FAIL(error, "give %s, none of them negative", BOX_FORM);
        }
        edges[i] = (uint32_t)numbers[i];
    }
    *(FsBox *)value = (FsBox){edges[0], edges[1], edges[2], edges[3], edges[4], edges[5]};
    return true;
}

static const ValueType type_d3d_format = {"D3DFORMAT", sizeof(FsFormat), .parse = parse_format};
static const ValueType type_box = {BOX_FORM, sizeof(FsBox), .parse = parse_box};

static void write_format(RecordedCall *recorded, const ApiKind *kind, const void *value)
{
    (void)kind;
    FsFormatInfo info;
    if (fs_format_info(*(const FsFormat *)value, &info) == FS_OK) {
        text_buffer_print(recorded->out, "%s", info.name);
    } else {
        text_buffer_print(recorded->out, "%u", *(const FsFormat *)value);
    }
}

static void write_box(RecordedCall *recorded, const ApiKind *kind, const void *value)
{
    (void)kind;
    const FsBox *box = value;
    text_buffer_print(recorded->out, "%u,%u,%u,%u,%u,%u", box->left, box->top, box->right,
                      box->bottom, box->front, box->back);
}

/* A rectangle that the call will refuse has no coverage to read. */
static size_t count_pixels(const void *length)
{
    const FsRect *given = *(const FsRect *const *)length;
    const Rect rect = given ? rect_from(given) : (Rect){0};
    return rect_fits_16_bits(rect) && !rect_is_empty(rect) &&
                   MAX(rect_width(rect), rect_height(rect)) <= SURFACE_MAX_SIDE
               ? (size_t)rect_width(rect) * rect_height(rect)
               : 0;
}

/* Without a device context the call reads no coverage, so the recording must not either. */
static void record_text_dc(RecordedCall *recorded, const ApiField *field)
{
    (void)field;
    recorded->is_omitted |= recorded->subject->kind != OBJECT_DC;
}

/* A `present-parameters` statement for each head goes before the call. */
static void record_heads(RecordedCall *recorded, const ApiField *field, uint32_t head_count)
{
    const FsPresentParameters *given = *(FsPresentParameters **)api_field_value(field);
    recorded->out = &recorded->recording->before;
    for (uint32_t head = 0; given && head < head_count; head++) {
        text_buffer_print(recorded->out, "%s", api_present_parameters.name);
        recorded_call_write_members(recorded, api_present_parameters.parameters,
                                    &(HeadParameters){head, given[head]});
        text_buffer_print(recorded->out, "\n");
    }
    recorded->out = &recorded->recording->line;
}

static void record_chain(RecordedCall *recorded, const ApiField *field)
{
    record_heads(recorded, field, 1);
}

static void record_device(RecordedCall *recorded, const ApiField *field)
{
    const D3dDevice *device = object_find(recorded->subject->handle, OBJECT_DEVICE);
    record_heads(recorded, field, device ? device->head_count : 1);
}

/* It reads as many heads as CreateDevice itself will. */
static void record_group(RecordedCall *recorded, const ApiField *field)
{
    const Direct3D *direct3d = object_find(recorded->subject->handle, OBJECT_DIRECT3D);
    const uint32_t adapter = *(const uint32_t *)api_field_sibling(field, "adapter");
    const uint32_t behavior = *(const uint32_t *)api_field_sibling(field, "behavior_flags");
    uint32_t adapters[MAX_HEADS];
    const uint32_t count =
        behavior & FS_CREATE_ADAPTERGROUP_DEVICE && direct3d_output(direct3d, adapter)
            ? direct3d_group(direct3d, adapter, adapters)
            : 0;
    record_heads(recorded, field, count > 0 && adapters[0] == adapter ? count : 1);
}

/* clang-format off */
API_KIND(device_type,   uint32_t, API_CODE(device_type_choices))
API_KIND(behavior,      uint32_t, API_CODE(behavior_choices))
API_KIND(swap_effect,   uint32_t, API_CODE(swap_effect_choices))
API_KIND(present_flags, uint32_t, API_CODE(present_flag_choices))
API_KIND(interval,      uint32_t, API_CODE(interval_choices))
API_KIND(filter,        uint32_t, API_CODE(filter_choices))
API_KIND(usage,         uint32_t, API_CODE(usage_choices))
API_KIND(pool,          uint32_t, API_CODE(pool_choices))
API_KIND(lock,          uint32_t, API_CODE(lock_choices))
API_KIND(format,        FsFormat, API_VALUE, &type_d3d_format, .write = write_format)
API_KIND(box_value,     FsBox,    API_VALUE, &type_box, .write = write_box, .comma_count = 5)
API_KIND(box,           const FsBox *, API_OPTIONAL(box_value))
API_KIND(coverage,      const uint32_t *, API_BYTES, &type_verbatim, .is_pixels = true,
                        .element_bytes = sizeof(uint32_t), .count = count_pixels)

API_KIND(text_dc, FsHandle, API_HANDLE, .record = record_text_dc)

typedef FsPresentParameters AllHeads[MAX_HEADS];

#define HEADS_KIND(name, ...) API_KIND(name, FsPresentParameters *, API_POINTER, \
                                       .element = &api_kind_heads, .record = __VA_ARGS__)

API_KIND(heads, AllHeads, API_CLIENT, .client_offset_bytes = offsetof(ApiClient, present_parameters))
HEADS_KIND(chain_parameters, record_chain)
HEADS_KIND(device_parameters, record_device)
HEADS_KIND(group_parameters, record_group)

#define GIVEN(member, ...) API_MEMBER(HeadParameters, given.member, __VA_ARGS__)

const ApiCall api_present_parameters = {"present-parameters", (const ApiMember[]){
    API_MEMBER(HeadParameters, head, "head", count, "The head of an adapter group; otherwise 0",
               .most = MAX_HEADS - 1),
    GIVEN(back_buffer_width, "width", count, "The back buffers' width; 0 takes the window's"),
    GIVEN(back_buffer_height, "height", count, "The back buffers' height; 0 takes the window's"),
    GIVEN(back_buffer_format, "format", format, "The back buffers' pixel format"),
    GIVEN(back_buffer_count, "count", count, "The number of back buffers"),
    GIVEN(multi_sample_type, "samples", count, "The samples in a pixel; 0 for no multisampling"),
    GIVEN(multi_sample_quality, "quality", count, "The quality level of the multisampling"),
    GIVEN(swap_effect, "effect", swap_effect, "The swap effect"),
    GIVEN(device_window, "window", handle, "The window to present to"),
    GIVEN(windowed, "windowed", flag, "Whether to present in a window, and not in full screen"),
    GIVEN(enable_auto_depth_stencil, "auto-depth", flag, "Whether the device gets a depth/stencil surface"),
    GIVEN(auto_depth_stencil_format, "depth-format", format, "The depth/stencil surface's format"),
    GIVEN(flags, "flags", present_flags, "The D3DPRESENTFLAG flags"),
    GIVEN(full_screen_refresh_rate_hz, "hz", count, "The refresh rate in full screen"),
    GIVEN(presentation_interval, "interval", interval, "The refreshes that a Present waits for"),
    {0}}, .arguments_bytes = sizeof(HeadParameters)};
/* clang-format on */

D3D9_CALLS(API_DEFINE_CALL, API_DEFINE_WAITING_CALL)

/* It is made of public calls, so that a trace holds what was written under the lock. */
FsResult fs_unlock_level(FsResource texture, uint32_t face, uint32_t level)
{
    FsResource part = 0;
    FsResult result = fs_get_level(texture, face, level, &part);
    if (result == FS_OK) {
        const Resource *found = resource_find(part, 0, NULL);
        if (found->lock_count > 0 || found->desc.type == FS_RTYPE_VOLUME) {
            result = fs_unlock(part);
        }
        fs_release(part);
    }
    return result;
}

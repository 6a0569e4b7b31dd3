/* The public kernel calls, and the kinds of parameter that only they take. */
#include "api/kmt.h"

#include <stdlib.h>

#include "api/kinds.h"
#include "api/recorded_call.h"
#include "driver/kmt/formats.h"
#include "driver/kmt/render_km.h"
#include "traces/language/blob.h"

#define DXGI_CHOICE(name, hardware) {#name, FS_DXGI_FORMAT_##name},
#define DDI_CHOICE(name, hardware) {#name, FS_D3DDDIFMT_##name},

const Choice dxgi_format_choices[] = {DXGI_CHOICE(UNKNOWN, NONE) DXGI_FORMATS(DXGI_CHOICE){0}};
static const Choice ddi_format_choices[] = {DDI_CHOICE(UNKNOWN, NONE) DDI_FORMATS(DDI_CHOICE){0}};

const Choice mode_rotation_choices[] = {
    {"unspecified", FS_ROTATION_UNSPECIFIED}, {"identity", FS_ROTATION_IDENTITY},
    {"rotate90", FS_ROTATION_ROTATE90},       {"rotate180", FS_ROTATION_ROTATE180},
    {"rotate270", FS_ROTATION_ROTATE270},     {0}};

static const Choice allocation_flag_choices[] = {
    {"cpu_visible", FS_ALLOCATION_CPU_VISIBLE},
    {"permanent_sys_mem", FS_ALLOCATION_PERMANENT_SYS_MEM},
    {0}};

static const Choice priority_choices[] = {
    {"minimum", FS_ALLOCATIONPRIORITY_MINIMUM}, {"low", FS_ALLOCATIONPRIORITY_LOW},
    {"normal", FS_ALLOCATIONPRIORITY_NORMAL},   {"high", FS_ALLOCATIONPRIORITY_HIGH},
    {"maximum", FS_ALLOCATIONPRIORITY_MAXIMUM}, {0}};

static const Choice gdi_type_choices[] = {
    {"texture", FS_GDISURFACE_TEXTURE},
    {"staging_cpuvisible", FS_GDISURFACE_STAGING_CPUVISIBLE},
    {"staging", FS_GDISURFACE_STAGING},
    {"lookuptable", FS_GDISURFACE_LOOKUPTABLE},
    {"existingsysmem", FS_GDISURFACE_EXISTINGSYSMEM},
    {"texture_crossadapter", FS_GDISURFACE_TEXTURE_CROSSADAPTER},
    {0}};

static const Choice lock_choices[] = {{"read_only", FS_KMT_LOCK_READ_ONLY},
                                      {"write_only", FS_KMT_LOCK_WRITE_ONLY},
                                      {"do_not_wait", FS_KMT_LOCK_DO_NOT_WAIT},
                                      {"ignore_sync", FS_KMT_LOCK_IGNORE_SYNC},
                                      {"entire", FS_KMT_LOCK_ENTIRE},
                                      {"do_not_evict", FS_KMT_LOCK_DO_NOT_EVICT},
                                      {"discard", FS_KMT_LOCK_DISCARD},
                                      {"no_existing_reference", FS_KMT_LOCK_NO_EXISTING_REFERENCE},
                                      {"ignore_read_sync", FS_KMT_LOCK_IGNORE_READ_SYNC},
                                      {0}};

static const Choice blt_choices[] = {{"point", FS_BLT_POINT},
                                     {"linear", FS_BLT_LINEAR},
                                     {"src_color_key", FS_BLT_SRC_COLOR_KEY},
                                     {"dst_color_key", FS_BLT_DST_COLOR_KEY},
                                     {"mirror_left_right", FS_BLT_MIRROR_LEFT_RIGHT},
                                     {"mirror_up_down", FS_BLT_MIRROR_UP_DOWN},
                                     {0}};

static const Choice pointer_choices[] = {{"monochrome", FS_POINTER_MONOCHROME},
                                         {"color", FS_POINTER_COLOR},
                                         {"masked_color", FS_POINTER_MASKED_COLOR},
                                         {0}};

/* A trace has offsets in place of pSubRects, since the program's addresses mean nothing later. */
static void write_commands(RecordedCall *recorded, const void *commands, size_t command_bytes)
{
    if (command_bytes > FS_MAX_COMMAND_LENGTH) {
        recorded->is_omitted = true;
        return;
    }
    uint8_t *copy = malloc(command_bytes);
    recorded->out->failed |= !copy;
    if (copy) {
        kmt_copy_commands(copy, commands, (uint32_t)command_bytes, 0);
        blob_write_deflated(recorded->out, copy, command_bytes);
    }
    free(copy);
}

/* clang-format off */
API_KIND(dxgi_format,      FsDxgiFormat, API_CODE(dxgi_format_choices))
API_KIND(ddi_format,       FsDdiFormat,  API_CODE(ddi_format_choices))
API_KIND(rotation,         uint32_t,     API_CODE(mode_rotation_choices))
API_KIND(allocation_flags, uint32_t,     API_CODE(allocation_flag_choices))
API_KIND(priority,         uint32_t,     API_CODE(priority_choices))
API_KIND(gdi_type,         uint32_t,     API_CODE(gdi_type_choices))
API_KIND(lock_flags,       uint32_t,     API_CODE(lock_choices))
API_KIND(blt_flags,        uint32_t,     API_CODE(blt_choices))

#define DESC(member, ...) API_MEMBER(FsAllocationDesc, member, #member, __VA_ARGS__)

static const ApiMember allocation_members[] = {
    DESC(width, count, "The width, in pixels"),
    DESC(height, count, "The height, in pixels"),
    DESC(format, dxgi_format, "The pixel format, if DXGI has it"),
    DESC(ddi_format, ddi_format, "The pixel format, if DXGI lacks it"),
    DESC(flags, allocation_flags, "The DXGK_ALLOCATIONINFOFLAGS"),
    DESC(gdi_type, gdi_type, "The D3DKMDT_GDISURFACETYPE, for a GDI surface"),
    DESC(priority, priority, "The priority against eviction; normal by default"),
    DESC(maximum_renaming_list_length, count, "The most instances that discarding locks may make; 0 for no limit"),
    DESC(vid_pn_source_id, count, "The head of the card that the allocation is meant for"),
    DESC(samples, count, "The samples in a pixel; 0 for no multisampling"),
    DESC(tiled, flag, "Whether DirectFlip takes the allocation for tiled"),
    DESC(compressed, flag, "Whether DirectFlip takes the allocation for compressed"),
    {0},
};

API_KIND(allocation_value, FsAllocationDesc, API_STRUCTURE, .members = allocation_members)
API_KIND(allocation_desc, const FsAllocationDesc *, API_POINTER, .element = &api_kind_allocation_value)

static const ApiMember entry_members[] = {
    API_MEMBER(FsAllocationListEntry, allocation, "allocation", handle, "The allocation"),
    API_MEMBER(FsAllocationListEntry, write_operation, "write_operation", flag, "Whether it is written"),
    {0},
};

API_KIND(entry, FsAllocationListEntry, API_STRUCTURE, .members = entry_members)
API_KIND(entries, const FsAllocationListEntry *, API_LIST_OF(entry, "HANDLE,WRITTEN"))
API_KIND(commands, const void *, API_BYTES, &type_verbatim, .element_bytes = 1, .write_bytes = write_commands)

#define BUFFER(member, ...) API_MEMBER(FsCommandBuffer, member, #member, __VA_ARGS__)

static const ApiMember buffer_members[] = {
    BUFFER(commands, commands, "`base64:` and a zlib stream of the commands, with each pSubRects as an offset into them",
           .length = "command_length"),
    BUFFER(command_length, count, "The size of the commands, in bytes"),
    BUFFER(allocation_list, entries, "Each allocation, and `on` if a command writes it; the first entry is `none,off`",
           .length = "allocation_list_size"),
    BUFFER(allocation_list_size, length, "The number of entries"),
    {0},
};

API_KIND(buffer_value, FsCommandBuffer, API_STRUCTURE, .members = buffer_members)
API_KIND(command_buffer, const FsCommandBuffer *, API_POINTER, .element = &api_kind_buffer_value)
API_KIND(dma_room, void *, API_OUTPUT_OF(uint8_t))
API_KIND(patch_room, FsPatchLocation *, API_OUTPUT_OF(FsPatchLocation))

#define PASS(member, ...) API_MEMBER(FsRenderKmPass, member, #member, __VA_ARGS__)

static const ApiMember pass_members[] = {
    PASS(dma_buffer, dma_room, "The DMA buffer", .length = "dma_size"),
    PASS(dma_size, count, "The size of the DMA buffer, in bytes"),
    PASS(patch_location_list_out, patch_room, "The patch list", .length = "patch_location_list_out_size"),
    PASS(patch_location_list_out_size, count, "The number of entries that the patch list has room for"),
    PASS(multipass_offset, count, "Where to resume, as the last pass returned it; 0 for the first pass"),
    {0},
};

API_KIND(pass_value, FsRenderKmPass, API_STRUCTURE, .members = pass_members)
API_KIND(pass, FsRenderKmPass *, API_POINTER, .element = &api_kind_pass_value)

API_KIND(pointer_flags, uint32_t, API_CODE(pointer_choices))
API_KIND(pointer_pixels, const void *, API_BYTES, &type_verbatim, .element_bytes = 1)

#define SHAPE(member, ...) API_MEMBER(FsPointerShape, member, #member, __VA_ARGS__)

static const ApiMember shape_members[] = {
    SHAPE(flags, pointer_flags, "The kind of shape"),
    SHAPE(width, count, "The width, from 1 to 256 pixels"),
    SHAPE(height, count, "The height, from 1 to 256 pixels"),
    SHAPE(pitch, count, "The bytes from one row to the next"),
    SHAPE(pixels, pointer_pixels, "`base64:` and a zlib stream of the rows", .length = "pixels_size"),
    SHAPE(pixels_size, count, "The size of the rows, in bytes"),
    SHAPE(x_hot, count, "The column of the hot spot"),
    SHAPE(y_hot, count, "The row of the hot spot"),
    {0},
};

API_KIND(shape_value, FsPointerShape, API_STRUCTURE, .members = shape_members)
API_KIND(pointer_shape, const FsPointerShape *, API_POINTER, .element = &api_kind_shape_value)
/* clang-format on */

KMT_CALLS(API_DEFINE_CALL, API_DEFINE_WAITING_CALL)

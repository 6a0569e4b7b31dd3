/* What a miniport says of itself, how it lays out allocations, and what Render must refuse. */
#include "analysis/conform/cases.h"
#include "dmaengine/packets.h"
#include "driver/kmt/formats.h"
#include "driver/kmt/objects.h"

static void check_caps(Trial *trial, const Case *self)
{
    const FsKmtAdapterInfo *info = &trial->adapter;
    const bool has_flag = info->segments[0].flags & FS_SEGMENT_DIRECT_FLIP;
    (void)self;
    trial_note_call(trial, "DxgkDdiQueryAdapterInfo");
    EXPECT_THAT(!(info->segments[0].flags & FS_SEGMENT_APERTURE) &&
                    info->segments[1].flags & FS_SEGMENT_APERTURE,
                "the aperture flag on the second segment alone", "flags of %#x and %#x",
                info->segments[0].flags, info->segments[1].flags);
    EXPECT_THAT(has_flag == info->direct_flip_support,
                "SupportDirectFlip wherever a segment has the DirectFlip flag", "the flag alone");
    EXPECT_THAT(info->flip_caps & FS_FLIPCAPS_FLIP_ON_VSYNC_WITH_NO_WAIT,
                "the FlipOnVSyncWithNoWait cap, which the kernel relies on", "flip caps of %#x",
                info->flip_caps);
    expect_screen_color(trial, 0, trial->screen, OPAQUE);
}

/* The verifier checks each layout. */
static void lay_out_every_format(Trial *trial, const Case *self)
{
    static const Size sizes[] = {{2, 2}, {18, 6}, {130, 66}, {1366, 768}, {SURFACE_MAX_SIDE, 2}};
    (void)self;
    for (PixelFormat format = 1; format < FORMAT_COUNT; format++) {
        const bool has_number = format_to_dxgi(format) || format_to_ddi(format);
        for (size_t i = 0; has_number && i < COUNT_OF(sizes); i++) {
            const uint32_t odd = !format_is_yuv(format);
            const FsAllocationDesc desc =
                allocation_desc(format, (Size){sizes[i].width - odd, sizes[i].height - odd}, 0);
            FsAllocation allocation = 0;
            trial_note_call(trial, "DxgkDdiCreateAllocation for %ux%u %s", desc.width, desc.height,
                            format_info(format)->name);
            trial_check(trial, FS_OK, fs_kmt_create_allocation(trial->device, &desc, &allocation));
            CALL(fs_release(allocation));
        }
    }
}

static void lay_out_samples(Trial *trial, const Case *self)
{
    FsAllocationDesc desc = allocation_desc(FORMAT_B8G8R8A8, (Size){130, 66}, 0);
    (void)self;
    for (desc.samples = 2; desc.samples <= MAX_SAMPLES; desc.samples *= 2) {
        FsAllocation allocation = 0;
        trial_note_call(trial, "DxgkDdiCreateAllocation with %u samples", desc.samples);
        trial_check(trial, FS_OK, fs_kmt_create_allocation(trial->device, &desc, &allocation));
    }
}

static void refuse_bad_allocations(Trial *trial, const Case *self)
{
    const FsAllocationDesc descs[] = {
        allocation_desc(FORMAT_B8G8R8A8, (Size){0, 16}, 0),
        allocation_desc(FORMAT_B8G8R8A8, (Size){SURFACE_MAX_SIDE + 1, 1}, 0),
        allocation_desc(FORMAT_B8G8R8A8, (Size){0x40000001, 1}, 0),
        allocation_desc(FORMAT_NV12, (Size){15, 16}, 0),
        {64, 64, FS_DXGI_FORMAT_B5G6R5_UNORM, .gdi_type = FS_GDISURFACE_TEXTURE},
    };
    (void)self;
    for (const FsAllocationDesc *desc = descs; desc < descs + COUNT_OF(descs); desc++) {
        FsAllocation allocation = 0;
        trial_note_call(trial, "DxgkDdiCreateAllocation for %ux%u, DXGI format %u, GDI type %u",
                        desc->width, desc->height, desc->format, desc->gdi_type);
        trial_check(trial, FS_STATUS_INVALID_PARAMETER,
                    fs_kmt_create_allocation(trial->device, desc, &allocation));
    }
}

/* No public call sends a program's own packets, so these go straight to the kernel. */
static FsResult render_packets(Trial *trial, const Packet *packets, size_t count,
                               FsAllocation target, bool is_written)
{
    uint8_t *commands = trial_allocate(trial, count * PACKET_MAX_BYTES);
    uint32_t byte_count = 0;
    for (size_t i = 0; i < count; i++) {
        packet_encode(&packets[i], commands + byte_count);
        byte_count += packet_bytes(packets[i].opcode);
    }
    const KmtAllocation *listed = object_find(target, OBJECT_ALLOCATION);
    const AllocationList list = {1, {[1] = {listed->owned, .written = is_written}}};
    return (FsResult)context_render(listed->device->gpu->context, commands, byte_count, &list);
}

static void refuse_hostile_packets(Trial *trial, const Case *self)
{
    static const char *const words[] = {"a SET_REGISTER", "a surface larger than its allocation",
                                        "a target that is not listed for writing"};
    const uint32_t flaw = self->arguments[0];
    const Bitmap picture = bitmap_pattern(trial, (Size){64, 64}, 0);
    const FsAllocation target =
        allocation_make(trial, allocation_desc(picture.format, picture.size, 0));
    FsAllocationInfo info;
    upload(trial, target, &picture);
    CALL(fs_kmt_finish(trial->device));
    CALL(fs_kmt_get_allocation_info(target, &info));
    const Packet packets[] = {
        packet_binding(SLOT_TARGET, &(Surface){command_reference(1, 0), info.pitch_bytes, 64,
                                               flaw == 1 ? 4096 : 64, .format = picture.format}),
        {OP_FILL, .fill = {.width = 64, .height = 64}},
        flaw == 0 ? (Packet){OP_SET_REGISTER, .set_register = {0}} : (Packet){.opcode = OP_NOP},
    };
    trial_note_call(trial, "DxgkDdiRender with a FILL and %s", words[flaw]);
    trial_check(trial, FS_STATUS_PRIVILEGED_INSTRUCTION,
                render_packets(trial, packets, COUNT_OF(packets), target, flaw != 2));
    expect_allocation(trial, target, &picture);
}

/* The target is not yet resident, so its address comes from Patch. */
static void render_at_an_offset(Trial *trial, const Case *self)
{
    enum {
        SIDE = 64,
        FIRST_ROW = 40
    };
    const Bitmap expected = bitmap_create(trial, FORMAT_B8G8R8A8, (Size){SIDE, SIDE});
    const FsAllocation target =
        allocation_make(trial, allocation_desc(expected.format, expected.size, 0));
    FsAllocationInfo info;
    (void)self;
    CALL(fs_kmt_get_allocation_info(target, &info));
    const uint32_t offset_bytes = FIRST_ROW * info.pitch_bytes;
    const Packet packets[] = {
        packet_binding(SLOT_TARGET, &(Surface){command_reference(1, offset_bytes), info.pitch_bytes,
                                               SIDE, 1, .format = expected.format}),
        {OP_FILL, .fill = {.width = SIDE, .height = 1, .color = numbered_color(0)}},
    };
    for (uint32_t x = 0; x < SIDE; x++) {
        bitmap_pixels(&expected)[FIRST_ROW * SIDE + x] = numbered_color(0);
    }
    trial_note_call(trial, "DxgkDdiRender and DxgkDdiPatch, with an AllocationOffset of %u",
                    offset_bytes);
    trial_check(trial, FS_OK, render_packets(trial, packets, COUNT_OF(packets), target, true));
    expect_allocation(trial, target, &expected);
}

/* Render's rotation of the same picture says what Present's must give. */
static void present_rotated(Trial *trial, const Case *self)
{
    const Bitmap picture = bitmap_pattern(trial, (Size){48, 48}, 0);
    const FsAllocationDesc desc = allocation_desc(picture.format, picture.size, 0);
    const FsAllocation source = allocation_make(trial, desc);
    const KmtAllocation *from = object_find(source, OBJECT_ALLOCATION);
    (void)self;
    upload(trial, source, &picture);
    for (uint32_t turns = 1; turns < 4; turns++) {
        const FsAllocation rendered = allocation_make(trial, desc);
        const FsAllocation presented = allocation_make(trial, desc);
        const KmtAllocation *to = object_find(presented, OBJECT_ALLOCATION);
        CALL(fs_kmt_blt(trial->device, source, NULL, rendered, NULL, 0,
                        FS_ROTATION_IDENTITY + turns));
        const Bitmap expected = download(trial, rendered);
        trial_note_call(trial, "DxgkDdiPresent with a blt that rotates by %u degrees", 90 * turns);
        trial_check(trial, FS_OK,
                    (FsResult)context_present_blt(from->device->gpu->context, from->owned,
                                                  to->owned, turns));
        expect_allocation(trial, presented, &expected);
    }
}

/* A command buffer of many blts needs its state again in each DMA buffer. */
static void render_in_passes(Trial *trial, const Case *self)
{
    const Size size = {90, 50};
    const Bitmap source = bitmap_noise(trial, FORMAT_B8G8R8A8, size);
    const Bitmap expected = bitmap_create(trial, FORMAT_B8G8R8A8, size);
    const FsAllocation from = allocation_make(trial, allocation_desc(source.format, size, 0));
    const FsAllocation to = allocation_make(trial, allocation_desc(source.format, size, 0));
    (void)self;
    upload(trial, from, &source);
    for (uint32_t y = 0; y < size.height; y++) {
        const uint32_t mirrored = size.height - 1 - y;
        const FsRect row = public_rect(rect_at(0, (int32_t)y, size.width, 1));
        const FsRect other = public_rect(rect_at(0, (int32_t)mirrored, size.width, 1));
        CALL(fs_kmt_blt(trial->device, from, &row, to, &other, 0, FS_ROTATION_IDENTITY));
        bitmap_paste(&expected, (Point){0, other.top},
                     &(Bitmap){source.format, {size.width, 1}, bitmap_at(&source, 0, y)});
    }
    trial_note_call(trial, "DxgkDdiRender with a COPY for each of %u rows", size.height);
    expect_allocation(trial, to, &expected);
}

void add_adapter_cases(CaseList *list)
{
    static const char *const flaws[] = {"privileged", "out-of-bounds", "read-only"};
    case_add(list, (Case){.meaning = "The caps agree, and the first mode shows black", check_caps},
             "adapter/caps");
    case_add(list,
             (Case){.meaning = "Every format gets a layout that the hardware can use",
                    lay_out_every_format},
             "allocation/layout");
    case_add(list, (Case){.meaning = "The size holds every sample", lay_out_samples},
             "allocation/samples");
    case_add(list, (Case){.meaning = "An impossible surface is refused", refuse_bad_allocations},
             "allocation/refusal");
    case_add(list,
             (Case){.meaning = "A user-mode buffer runs through DMA buffers of 256 bytes",
                    render_in_passes,
                    "driver.dma_buffer_bytes=256"},
             "render/multipass");
    case_add(list,
             (Case){.meaning = "A surface may begin inside its allocation", render_at_an_offset},
             "render/offset");
    for (uint32_t flaw = 0; flaw < COUNT_OF(flaws); flaw++) {
        case_add(list,
                 (Case){.meaning = "A program cannot reach beyond its own allocations",
                        refuse_hostile_packets,
                        .arguments = {flaw}},
                 "render/refusal/%s", flaws[flaw]);
    }
    case_add(list, (Case){.meaning = "Present's blt rotates the picture", present_rotated},
             "present/rotation");
}

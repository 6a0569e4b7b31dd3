/* Writes a GDI command buffer, looks at what RenderKm makes of it pass by pass, and submits it. */
#include "example.h"

enum {
    SIDE = 64,
    STRIPES = 8,
    TEXTURE = 1, /* the indexes in the allocation list */
    STAGING = 2,
};

#define ORANGE 0xffff8000U

/* Each command is followed by its sub-rectangles, which are the only pixels that it writes. */
typedef struct Commands {
    FsRenderKmCommand fill;
    FsRect stripes[STRIPES];
    FsRenderKmCommand copy;
    FsRect whole;
} Commands;

/* Paints stripes on the texture, and copies it to where the processor can read it. */
static void write_commands(Commands *commands, uint32_t staging_pitch_bytes)
{
    const FsRect all = {0, 0, SIDE, SIDE};
    *commands = (Commands){
        .fill = {FS_GDIOP_COLORFILL, sizeof commands->fill + sizeof commands->stripes,
                 .command.color_fill = {.dst_rect = all,
                                        .dst_allocation_index = TEXTURE,
                                        .num_sub_rects = STRIPES,
                                        .sub_rects = commands->stripes,
                                        .color = ORANGE,
                                        .rop = FS_GDIROPCF_PATCOPY}},
        .copy = {FS_GDIOP_BITBLT, sizeof commands->copy + sizeof commands->whole,
                 .command.bit_blt = {.src_rect = all,
                                     .dst_rect = all,
                                     .src_allocation_index = TEXTURE,
                                     .dst_allocation_index = STAGING,
                                     .num_sub_rects = 1,
                                     .sub_rects = &commands->whole,
                                     .rop = FS_GDIROP_SRCCOPY,
                                     .dst_pitch = staging_pitch_bytes}},
        .whole = all,
    };
    for (int i = 0; i < STRIPES; i++) {
        commands->stripes[i] = (FsRect){0, 8 * i, SIDE, 8 * i + 4};
    }
}

static void print_pass(const FsRenderKmPass *pass)
{
    FsMessage packet;
    uint32_t offset = 0;
    while (fs_kmt_disassemble_packet(pass->dma_buffer, pass->dma_bytes_written, &offset, &packet) ==
           FS_OK) {
        printf("  %s\n", packet.text);
    }
    for (uint32_t i = 0; i < pass->patch_locations_written; i++) {
        const FsPatchLocation *patch = &pass->patch_location_list_out[i];
        printf("  patch AllocationIndex=%u SlotId=%u PatchOffset=%u SplitOffset=%u\n",
               patch->allocation_index, patch->slot_id, patch->patch_offset, patch->split_offset);
    }
}

/* The DMA buffer is too small on purpose. Each pass resumes at the last one's MultipassOffset. */
static int count_passes(Example example, FsKmtDevice device, const FsCommandBuffer *buffer)
{
    uint8_t dma_buffer[128];
    FsPatchLocation patches[4];
    FsRenderKmPass pass = {dma_buffer, sizeof dma_buffer, patches,
                           .patch_location_list_out_size = 4};
    FsResult result = FS_OK;
    int count = 0;
    do {
        printf("pass %d, from MultipassOffset 0x%x\n", ++count, pass.multipass_offset);
        result = fs_kmt_render_km_pass(device, buffer, &pass);
        print_pass(&pass);
    } while (result == FS_STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER && pass.dma_bytes_written > 0);
    check(example, result);
    return count;
}

static FsAllocation create_surface(Example example, FsKmtDevice device, uint32_t gdi_type)
{
    const FsAllocationDesc desc = {SIDE, SIDE, FS_DXGI_FORMAT_B8G8R8A8_UNORM, .gdi_type = gdi_type};
    FsAllocation surface = 0;
    check(example, fs_kmt_create_allocation(device, &desc, &surface));
    return surface;
}

static int count_wrong_pixels(Example example, FsAllocation staging)
{
    FsLocked locked;
    int wrong = 0;
    check(example, fs_kmt_lock(staging, FS_KMT_LOCK_READ_ONLY, &locked)); /* waits for the GPU */
    for (size_t y = 0; y < SIDE; y++) {
        const uint32_t *row = (const uint32_t *)locked.bits + y * locked.pitch_bytes / 4;
        for (size_t x = 0; x < SIDE; x++) {
            wrong += row[x] != (y % 8 < 4 ? ORANGE : 0);
        }
    }
    check(example, fs_kmt_unlock(staging));
    return wrong;
}

int main(void)
{
    const Example example = example_start();
    FsKmtDevice device = 0;
    check(example, fs_kmt_create_device(example.machine, 0, FS_PRIORITY_NORMAL, &device));
    const FsAllocationListEntry list[] = {
        [TEXTURE] = {create_surface(example, device, FS_GDISURFACE_TEXTURE), true},
        [STAGING] = {create_surface(example, device, FS_GDISURFACE_STAGING_CPUVISIBLE), true},
    };
    FsAllocationInfo staging;
    Commands commands;
    check(example, fs_kmt_get_allocation_info(list[STAGING].allocation, &staging));
    write_commands(&commands, staging.pitch_bytes);

    const FsCommandBuffer buffer = {&commands, sizeof commands, list, sizeof list / sizeof *list};
    const int passes = count_passes(example, device, &buffer);
    check(example, fs_kmt_render_km(device, &buffer));
    const int wrong = count_wrong_pixels(example, list[STAGING].allocation);
    printf("%d passes, %d wrong pixels\n", passes, wrong);
    fs_release(example.machine);
    return passes > 1 && wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

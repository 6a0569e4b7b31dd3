#include "display/registers.h"

static const RegisterRow head_rows[] = {HEAD_REGISTERS(REGISTER_ROW, FIELD_ROW)};
static const RegisterRow plane_rows[] = {PLANE_REGISTERS(REGISTER_ROW, FIELD_ROW)};

const RegisterTable head_register_table = {"Display head (0x100 apart)", HEAD_BASE, head_rows,
                                           COUNT_OF(head_rows)};
const RegisterTable plane_register_table = {
    "Display plane (0x100 apart, 8 to a head; plane 4 is the cursor)", PLANE_BASE, plane_rows,
    COUNT_OF(plane_rows)};

static uint32_t pair(uint32_t x, uint32_t y)
{
    return (x & 0xffff) | y << 16;
}

static void write64(RegisterWriter bus, uint32_t address, uint64_t value)
{
    bus.write(bus.context, address, low_dword(value));
    bus.write(bus.context, address + 4, high_dword(value));
}

static void write_rect(RegisterWriter bus, uint32_t origin_address, Rect rect)
{
    bus.write(bus.context, origin_address, pair((uint32_t)rect.left, (uint32_t)rect.top));
    bus.write(bus.context, origin_address + 4,
              rect_is_empty(rect) ? 0 : pair(rect_width(rect), rect_height(rect)));
}

bool plane_write_address(RegisterWriter bus, uint32_t head, uint32_t plane, const Surface *surface)
{
    write64(bus, plane_register(head, plane, PLANE_ADDRESS_LO), surface->address);
    bus.write(bus.context, plane_register(head, plane, PLANE_PITCH_BYTES), surface->pitch_bytes);
    return bus.write(bus.context, plane_register(head, plane, PLANE_FORMAT), surface->format);
}

bool plane_write_setup(RegisterWriter bus, uint32_t head, uint32_t plane, const PlaneSetup *setup)
{
    const PlanePlacement *placement = &setup->placement;
    const uint32_t base = plane_register(head, plane, 0);
    bus.write(bus.context, base + PLANE_SIZE, pair(setup->surface.width, setup->surface.height));
    bus.write(bus.context, base + PLANE_CONTROL,
              (setup->surface.yuv_flags & PLANE_CONTROL_YUV_FLAGS) |
                  (setup->surface.block_bytes << PLANE_CONTROL_BLOCK_BYTES_SHIFT) |
                  (placement->mirror_x ? PLANE_CONTROL_MIRROR_X : 0) |
                  (placement->mirror_y ? PLANE_CONTROL_MIRROR_Y : 0) |
                  (placement->blend ? PLANE_CONTROL_BLEND : 0) |
                  (setup->masked ? PLANE_CONTROL_MASKED : 0));
    write_rect(bus, base + PLANE_SOURCE_ORIGIN, placement->source);
    write_rect(bus, base + PLANE_TARGET_ORIGIN, placement->target);
    write_rect(bus, base + PLANE_CLIP_ORIGIN, placement->clip);
    return plane_write_address(bus, head, plane, &setup->surface);
}

bool head_write_flip(RegisterWriter bus, uint32_t head, const HeadFlip *flip)
{
    write64(bus, head_register(head, HEAD_FLIP_NS_LO), flip->target_ns);
    bus.write(bus.context, head_register(head, HEAD_FLIP_ID), flip->id);
    return bus.write(bus.context, head_register(head, HEAD_FLIP),
                     (flip->planes & HEAD_FLIP_PLANES) |
                         (flip->immediate ? HEAD_FLIP_IMMEDIATE : 0) |
                         (flip->quiet ? HEAD_FLIP_QUIET : 0));
}

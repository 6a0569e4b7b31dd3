#include "tests/display/screen.h"

#include <string.h>

#include "sim/util/endian.h"

#define SURFACE_STRIDE_BYTES (32 * KIB)

Rig *screen_create(const char *settings, bool has_pixels)
{
    Rig *rig = rig_create(settings, has_pixels);
    rig_set_mode(rig, &SCREEN_MODE);
    return rig;
}

uint32_t head_read(Rig *rig, uint32_t offset)
{
    return rig_read(rig, head_register(0, offset));
}

void head_write(Rig *rig, uint32_t offset, uint32_t value)
{
    rig_write(rig, head_register(0, offset), value);
}

void screen_flip(Rig *rig, const PlaneSetup *setups, HeadFlip flip)
{
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        if (flip.planes >> plane & 1) {
            REQUIRE(
                plane_write_setup(register_bus_writer(&rig->fabric.bus), 0, plane, &setups[plane]));
        }
    }
    REQUIRE(head_write_flip(register_bus_writer(&rig->fabric.bus), 0, &flip));
}

Surface screen_surface(uint32_t id)
{
    return rig_surface(id * SURFACE_STRIDE_BYTES, WIDTH, HEIGHT);
}

uint32_t screen_color(uint32_t id)
{
    return BLACK | id * 0x010101;
}

void screen_flip_to_id(Rig *rig, HeadFlip flip)
{
    const PlaneSetup setup = {.surface = screen_surface(flip.id)};
    memset(rig_bytes(rig, setup.surface.address, BYTES), (int)flip.id, BYTES);
    screen_flip(rig, (PlaneSetup[]){setup, setup, setup, setup, setup}, flip);
}

uint32_t screen_shown_id(Rig *rig, uint32_t plane)
{
    const uint64_t address =
        register_read64(&rig->fabric.bus, plane_register(0, plane, PLANE_SHOWN_ADDRESS_LO));
    return address ? low_dword((address - VIDEO_MEMORY_BASE) / SURFACE_STRIDE_BYTES) : 0;
}

void screen_end_refresh(Rig *rig)
{
    rig_run_to(rig, (rig_now_ps(rig) / FRAME_PS + 1) * FRAME_PS);
}

uint32_t screen_pixel(const Rig *rig, uint32_t x, uint32_t y)
{
    REQUIRE(rig->scanout.pixels);
    return load_le32(rig->scanout.pixels + 4 * ((size_t)y * rig->scanout.width + x));
}

uint64_t screen_fetched_bytes(const Rig *rig)
{
    return rig->fabric.memory.traffic[CLIENT_SCANOUT].read_bytes;
}

uint32_t screen_take_interrupts(Rig *rig)
{
    const uint32_t raised = rig_read(rig, IRQ_STATUS);
    rig_write(rig, IRQ_STATUS, raised);
    return raised;
}

/* What each operation costs in bytes and cycles, and that a refused one costs nothing. */
#include <stdio.h>

#include "tests/gpu/drawing.h"

enum {
    W = 90,
    H = 12,
    AREA = W * H
};

/* An operation on W x H target pixels. */
typedef struct Cost {
    Packet packet;
    uint32_t read_pixels;
    uint32_t mapped_width, mapped_height; /* of the source rectangle, if stretched */
    uint32_t work_per_row;                /* in pixels; W unless given */
} Cost;

#define ON_AREA(name, member, ...)                       \
    {                                                    \
        OP_##name, .member = { 3, 1, W, H, __VA_ARGS__ } \
    }

static const Cost costs[] = {
    {ON_AREA(FILL, fill, 0), .read_pixels = 0},
    {ON_AREA(COPY, copy, 5, 2), .read_pixels = AREA},
    {ON_AREA(BLEND, blend, .fade = 9), .read_pixels = 2 * AREA},
    {ON_AREA(BLEND, blend, .ignore_alpha = 1), .read_pixels = 2 * AREA},
    {ON_AREA(ROP, rop, .rop3 = 0x66), .read_pixels = 2 * AREA},
    {ON_AREA(TRANSPARENT, transparent, .source_x = 5), .read_pixels = AREA},
    {ON_AREA(CLEARTYPE, cleartype, .source_x = 5), .read_pixels = 2 * AREA},
    {ON_AREA(CLEARTYPE, cleartype, .use_gamma = 1), .read_pixels = 2 * AREA + GAMMA_ROW_BYTES / 4},
    /* Enlarging reads each source row once. */
    {ON_AREA(STRETCH, stretch, .merge = 0), 31 * 5, 31, 5, W},
    {ON_AREA(STRETCH, stretch, .mirror_x = 1, .mirror_y = 1), 31 * 5, 31, 5, W},
    {ON_AREA(BLEND, blend, .stretched = 1), 31 * 5 + AREA, 31, 5, W},
    {ON_AREA(TRANSPARENT, transparent, .stretched = 1), 31 * 5, 31, 5, W},
    /* Dropping two in three reads every third row, from its second pixel to its last but one. */
    {ON_AREA(STRETCH, stretch, .merge = 0), (3 * W - 2) * H, 3 * W, 3 * H, W},
    {ON_AREA(STRETCH, stretch, .merge = 1), 9 * AREA, 3 * W, 3 * H, 9 * W},
};

static Rig *bound_rig(const char *assignments, bool has_pixels)
{
    Rig *rig = rig_create(assignments, has_pixels);
    bind(rig, rig_surface(0, 100, 20), rig_surface(MIB, 300, 40));
    bind_slot(rig, SLOT_GAMMA, surface_in(FORMAT_A8, 2 * MIB, GAMMA_ROW_BYTES, 4));
    return rig;
}

static uint64_t run_cost(Rig *rig, const Cost *cost)
{
    run(rig, PACKET(SET_MAPPING, set_mapping, 5, 2, cost->mapped_width, cost->mapped_height, 3, 1,
                    3 + W, 1 + H));
    return run(rig, cost->packet);
}

static bool moved(const Rig *rig, uint32_t read_pixels, uint32_t written_pixels)
{
    const ClientTraffic traffic = rig->fabric.memory.traffic[CLIENT_BLIT];
    return CHECK_EQUAL(traffic.read_bytes, UINT64_C(4) * read_pixels) &&
           CHECK_EQUAL(traffic.write_bytes, UINT64_C(4) * written_pixels);
}

static void traffic_and_time_are_the_same_however_pixels_are_drawn(void)
{
    for (size_t i = 0; i < COUNT_OF(costs); i++) {
        uint64_t took_ps[3];
        for (uint32_t variant = 0; variant < 3; variant++) {
            Rig *rig = bound_rig(variant == 2 ? "host.simd=off" : "", variant > 0);
            took_ps[variant] = run_cost(rig, &costs[i]);
            if (!moved(rig, costs[i].read_pixels, AREA) ||
                !CHECK_EQUAL(took_ps[variant], took_ps[0])) {
                fprintf(stderr, "operation %zu, variant %u\n", i, variant);
            }
            rig_destroy(rig);
        }
    }
}

/* At 1 MHz, memory answers well within a cycle. */
static void time_is_setup_plus_rows_at_the_pixel_rate(void)
{
    static const uint32_t engines[][2] = {{0, 1}, {32, 16}, {1000, 7}};
    for (size_t i = 0; i < COUNT_OF(costs) * COUNT_OF(engines); i++) {
        const Cost *cost = &costs[i / COUNT_OF(engines)];
        const uint32_t setup_cycles = engines[i % COUNT_OF(engines)][0];
        const uint32_t rate = engines[i % COUNT_OF(engines)][1];
        char settings[100];
        snprintf(settings, sizeof settings,
                 "gpu.clock_mhz=1 blit.setup_cycles=%u blit.pixels_per_clock=%u", setup_cycles,
                 rate);
        Rig *rig = bound_rig(settings, false);
        run_cost(rig, cost);
        const uint32_t work = cost->work_per_row ? cost->work_per_row : W;
        CHECK_NEAR(rig->fabric.counters.blit_cycles, setup_cycles + H * divide_round_up(work, rate),
                   2);
        rig_destroy(rig);
    }
}

static void a_rop_reads_only_the_operands_that_its_code_uses(void)
{
    for (uint32_t code = 0; code < 256; code++) {
        const bool uses_source = ((code >> 2 ^ code) & 0x33) != 0;
        const bool uses_target = ((code >> 1 ^ code) & 0x55) != 0;
        Rig *rig = rig_create("", true);
        bind_slot(rig, SLOT_TARGET, rig_surface(0, 100, 20));
        if (uses_source) {
            bind_slot(rig, SLOT_SOURCE, rig_surface(MIB, 100, 20));
        }
        run(rig, (Packet)ON_AREA(ROP, rop, .rop3 = code));
        if (!moved(rig, ((uint32_t)uses_source + uses_target) * AREA, AREA)) {
            fprintf(stderr, "ROP3 0x%02x\n", code);
        }
        rig_destroy(rig);
    }
}

/* `state` spoils an otherwise sound set of bindings. */
static void check_refused(Packet state, Packet packet, Fault fault, unsigned line)
{
    Rig *rig = bound_rig("", true);
    run(rig, PACKET(SET_MAPPING, set_mapping, 0, 0, 10, 10, 0, 0, 100, 20));
    const Fault early = try_packet(rig, state);
    check_equal(early ? early : try_packet(rig, packet), fault, "the fault", __FILE__, line);
    moved(rig, 0, 0);
    rig_destroy(rig);
}

#define CHECK_REFUSED(state, packet, fault) check_refused(state, packet, FAULT_##fault, __LINE__)

static Packet binding(SurfaceSlot slot, PixelFormat format, uint32_t width)
{
    const Surface surface = surface_in(format, 3 * MIB, width, 20);
    return packet_binding(slot, &surface);
}

static void bad_formats_and_slots_fault(void)
{
    const Packet gamma_text = ON_AREA(CLEARTYPE, cleartype, .use_gamma = 1);
    const Packet copy = ON_AREA(COPY, copy, 0, 0);
    for (size_t i = 0; i < COUNT_OF(costs); i++) {
        CHECK_REFUSED(binding(SLOT_TARGET, FORMAT_A8, 100), costs[i].packet, BAD_FORMAT);
        if (costs[i].packet.opcode != OP_FILL) {
            CHECK_REFUSED(binding(SLOT_SOURCE, FORMAT_A8, 100), costs[i].packet, BAD_FORMAT);
        }
    }
    CHECK_REFUSED(binding(SLOT_GAMMA, FORMAT_B8G8R8A8, GAMMA_ROW_BYTES), gamma_text, BAD_FORMAT);
    CHECK_REFUSED(packet_binding(SLOT_GAMMA, &(Surface){0}), gamma_text, BAD_FORMAT);
    CHECK_REFUSED(packet_binding(SLOT_SOURCE, &(Surface){0}), copy, BAD_FORMAT);
    CHECK_REFUSED(binding(SLOT_COUNT, FORMAT_B8G8R8A8, 100), copy, BAD_SLOT);
}

static void bad_rectangles_fault(void)
{
    const Packet nop = PACKET(NOP, nop, 0);
    const Packet stretch = ON_AREA(STRETCH, stretch, .merge = 0);
    CHECK_REFUSED(nop, PACKET(ROP, rop, 0, 0, 0, 1, .rop3 = 0x55), BAD_RECT);
    CHECK_REFUSED(nop, PACKET(ROP, rop, 1, 0, 100, 1, .rop3 = 0x55), BAD_RECT);
    CHECK_REFUSED(nop, PACKET(TRANSPARENT, transparent, 0, 0, 9, 9, .source_x = 292), BAD_RECT);
    CHECK_REFUSED(nop, PACKET(CLEARTYPE, cleartype, 0, 0, 9, 9, .source_y = 32), BAD_RECT);
    CHECK_REFUSED(nop, PACKET(CLEARTYPE, cleartype, 0, 0, 9, 9, .use_gamma = 1, .gamma_row = 4),
                  BAD_RECT);
    CHECK_REFUSED(binding(SLOT_GAMMA, FORMAT_A8, GAMMA_ROW_BYTES - 1),
                  PACKET(CLEARTYPE, cleartype, 0, 0, 9, 9, .use_gamma = 1), BAD_RECT);
    static const SetMappingPacket mappings[] = {
        {0, 0, 0, 10, 0, 0, 100, 20},    /* an empty source */
        {291, 0, 10, 10, 0, 0, 100, 20}, /* a source that overhangs */
        {0, 0, 10, 10, 4, 0, 100, 20},   /* drawing that starts outside the mapping */
        {0, 0, 10, 10, 0, 0, 100, H},    /* or ends outside it */
        {0, 0, 10, 10, 100, 20, 0, 0},   /* corners out of order */
    };
    for (size_t i = 0; i < COUNT_OF(mappings); i++) {
        const Packet state = {OP_SET_MAPPING, .set_mapping = mappings[i]};
        CHECK_REFUSED(state, stretch, BAD_RECT);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(traffic_and_time_are_the_same_however_pixels_are_drawn),
        TEST(time_is_setup_plus_rows_at_the_pixel_rate),
        TEST(a_rop_reads_only_the_operands_that_its_code_uses),
        TEST(bad_formats_and_slots_fault),
        TEST(bad_rectangles_fault),
    };
    return RUN_TESTS(cases);
}

#include <string.h>

#include "sim/util/endian.h"
#include "tests/support/rig.h"

#define SCRATCH(value) PACKET(SET_REGISTER, set_register, CP_BASE + CP_SCRATCH, value)
#define FENCE(value, not_before_ns) \
    PACKET(FENCE_WRITE, fence_write, 1, RIG_FENCE, value, not_before_ns)
#define INNER_BUFFER (RIG_BUFFER + 4 * KIB)

static uint32_t cp_read(Rig *rig, uint32_t offset)
{
    return rig_read(rig, CP_BASE + offset);
}

static void packets_straddle_the_end_of_the_ring(void)
{
    Rig *rig = rig_create("", false);
    rig_write(rig, CP_BASE + CP_RING_DWORDS, 11);
    for (uint32_t i = 1; i <= 30; i++) {
        rig_submit(rig, PACKET_LIST(SCRATCH(i), FENCE(i, 0)));
        rig_drain(rig);
        CHECK_EQUAL(cp_read(rig, CP_SCRATCH), i);
        CHECK_EQUAL(rig_dword(rig, RIG_FENCE), i);
        CHECK_EQUAL(cp_read(rig, CP_RING_READ), 8 * i % 11);
    }
    CHECK_EQUAL(rig->fabric.memory.traffic[CLIENT_COMMAND].read_bytes, 30 * 32);
    rig_destroy(rig);
}

static void nested_buffers_return_to_their_callers(void)
{
    Rig *rig = rig_create("command.fetch_bytes=64", false);
    const Packet inner = rig_buffer(rig, INNER_BUFFER,
                                    PACKET_LIST(FENCE(1, 0), FENCE(2, 0), FENCE(3, 0), SCRATCH(1)));
    const Packet empty = PACKET(INDIRECT, indirect, .address = INNER_BUFFER);
    const Packet outer = rig_buffer(rig, RIG_BUFFER, PACKET_LIST(inner, empty, inner, SCRATCH(2)));
    rig_submit(rig, PACKET_LIST(outer, PACKET(INTERRUPT, interrupt, 0xbeef)));
    rig_drain(rig);
    CHECK_EQUAL(rig_dword(rig, RIG_FENCE), 3);
    CHECK_EQUAL(cp_read(rig, CP_SCRATCH), 2);
    CHECK_EQUAL(cp_read(rig, CP_INTERRUPT_TAG), 0xbeef);
    CHECK_EQUAL(rig_read(rig, IRQ_STATUS), IRQ_STATUS_COMMAND | IRQ_STATUS_FENCE);
    CHECK_EQUAL(rig->fabric.counters.packets, 14);
    rig_destroy(rig);
}

static void check_fault_and_recovery(Rig *rig, Fault fault, uint64_t buffer, uint32_t offset)
{
    rig_drain(rig);
    CHECK_EQUAL(cp_read(rig, CP_FAULT_CODE), fault);
    CHECK_EQUAL(register_read64(&rig->fabric.bus, CP_BASE + CP_FAULT_BUFFER_LO), buffer);
    CHECK_EQUAL(cp_read(rig, CP_FAULT_OFFSET), offset);
    CHECK_EQUAL(rig_read(rig, IRQ_STATUS), IRQ_STATUS_FAULT);
    rig_submit(rig, PACKET_LIST(FENCE(1, 0)));
    rig_run_for(rig, PS_PER_MS);
    CHECK_EQUAL(cp_read(rig, CP_STATUS), CP_STATUS_HALTED);
    rig_write(rig, CP_BASE + CP_RESET, 1);
    rig_submit(rig, PACKET_LIST(SCRATCH(7)));
    rig_drain(rig);
    CHECK_EQUAL(cp_read(rig, CP_FAULT_CODE), FAULT_NONE);
    CHECK_EQUAL(cp_read(rig, CP_SCRATCH), 7);
    CHECK_EQUAL(rig_dword(rig, RIG_FENCE), 0);
    rig_destroy(rig);
}

static void malformed_packets_fault(void)
{
    static const uint32_t rows[][2] = {{0x01ff, FAULT_BAD_OPCODE},
                                       {0x0201, FAULT_BAD_LENGTH},
                                       {0x10420, FAULT_RESERVED_BITS},
                                       {0x0604, FAULT_TRUNCATED}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Rig *rig = rig_create("", true);
        const Packet call =
            rig_buffer(rig, RIG_BUFFER, PACKET_LIST(SCRATCH(1), PACKET(FILL, fill, .x = 0)));
        store_le32(rig_bytes(rig, RIG_BUFFER + 8, 4), rows[i][0]);
        rig_submit(rig, &call, 1);
        check_fault_and_recovery(rig, (Fault)rows[i][1], RIG_BUFFER, 8);
    }
}

static void impossible_requests_fault(void)
{
    const Surface good = rig_surface(0, 8, 8);
    const Packet fill = PACKET(FILL, fill, 0, 0, 8, 8, 0);
    const struct {
        Fault fault;
        Surface target;
        Packet packet;
    } rows[] = {
        {FAULT_BAD_ADDRESS, good, PACKET(FENCE_WRITE, fence_write, .address = RIG_FENCE + 8)},
        {FAULT_BAD_ADDRESS, good, PACKET(FENCE_WAIT, fence_wait, .address = 0)},
        {FAULT_BAD_ADDRESS, good,
         PACKET(INDIRECT, indirect, .address = RIG_BUFFER, .dwords = UINT32_MAX)},
        {FAULT_BAD_ADDRESS, rig_surface(2048 * MIB - 252, 8, 8), fill},
        {FAULT_BAD_REGISTER, good, PACKET(SET_REGISTER, set_register, CP_BASE + CP_RESET, 1)},
        {FAULT_BAD_REGISTER, good, PACKET(SET_REGISTER, set_register, 0x9000, 1)},
        {FAULT_BAD_REGISTER, good, PACKET(FLIP, flip, .head = 3)},
        {FAULT_BAD_FORMAT, good, PACKET(COPY, copy, 0, 0, 1, 1, 0, 0)},
        {FAULT_BAD_SURFACE, rig_surface(2, 8, 8), fill},
        {FAULT_BAD_SURFACE, rig_surface(0, 0, 8), PACKET(WORK, work, .draws = 1)},
        {FAULT_BAD_RECT, good, PACKET(FILL, fill, 1, 0, 8, 8, 0)},
        {FAULT_BAD_RECT, good, PACKET(FILL, fill, 0, 0, 0, 8, 0)},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Rig *rig = rig_create("", true);
        const Packet call =
            rig_buffer(rig, RIG_BUFFER,
                       PACKET_LIST(packet_binding(SLOT_TARGET, &rows[i].target), rows[i].packet));
        /* The source bound here must not reach into the buffer. */
        rig_submit(rig, PACKET_LIST(packet_binding(SLOT_SOURCE, &good), call));
        check_fault_and_recovery(rig, rows[i].fault, RIG_BUFFER, 20);
    }
}

static void recursion_and_a_stray_doorbell_fault(void)
{
    Rig *rig = rig_create("", false);
    const Packet self = PACKET(INDIRECT, indirect, .address = RIG_BUFFER, .dwords = 7);
    rig_buffer(rig, RIG_BUFFER, &self, 1);
    rig_submit(rig, &self, 1);
    check_fault_and_recovery(rig, FAULT_TOO_DEEP, RIG_BUFFER, 0);

    rig = rig_create("", false);
    rig_write(rig, CP_BASE + CP_RING_WRITE, RIG_RING_DWORDS);
    rig_drain(rig);
    rig_write(rig, CP_BASE + CP_RING_WRITE, 0);
    check_fault_and_recovery(rig, FAULT_BAD_RING, RIG_RING, 0);
}

static void a_wait_holds_until_the_fence_wraps_past_it(void)
{
    Rig *rig = rig_create("", false);
    store_le32(rig_bytes(rig, RIG_FENCE, 4), 0xfffffffe);
    rig_submit(rig, PACKET_LIST(FENCE(3, 900000), FENCE(1, 400000), SCRATCH(1),
                                PACKET(FENCE_WAIT, fence_wait, RIG_FENCE, 2), SCRATCH(2)));
    rig_run_to(rig, 399 * PS_PER_US);
    CHECK_EQUAL(rig_dword(rig, RIG_FENCE), 0xfffffffe);
    CHECK_EQUAL(rig_read(rig, IRQ_STATUS), 0);
    rig_run_to(rig, 899 * PS_PER_US);
    CHECK_EQUAL(rig_dword(rig, RIG_FENCE), 1);
    CHECK_EQUAL(rig_dword(rig, RIG_FENCE + FENCE_TIME_OFFSET), 400000);
    CHECK_EQUAL(rig_read(rig, IRQ_STATUS), IRQ_STATUS_FENCE);
    CHECK_EQUAL(cp_read(rig, CP_SCRATCH), 1);
    CHECK(rig_drain(rig) < 9 * PS_PER_US);
    CHECK_EQUAL(cp_read(rig, CP_SCRATCH), 2);
    rig_destroy(rig);
}

static void a_full_fence_queue_stalls_and_loses_nothing(void)
{
    Rig *rig = rig_create("", false);
    Packet fences[FENCE_UNIT_DEPTH + 9];
    for (uint32_t i = 0; i < COUNT_OF(fences); i++) {
        fences[i] = FENCE(i + 1, 1000000 + i);
    }
    rig_submit(rig, (Packet[]){rig_buffer(rig, RIG_BUFFER, fences, COUNT_OF(fences))}, 1);
    CHECK(rig_drain(rig) > PS_PER_MS);
    rig_run_for(rig, PS_PER_MS);
    CHECK_EQUAL(rig_dword(rig, RIG_FENCE), COUNT_OF(fences));
    CHECK_EQUAL(rig->fabric.memory.traffic[CLIENT_COMMAND].write_bytes, 16 * COUNT_OF(fences));
    rig_destroy(rig);
}

static void a_flip_packet_arms_the_head(void)
{
    Rig *rig = rig_create("", false);
    rig_set_mode(rig, &(VideoTiming){1000000, {64, 12, 12, 12}, {90, 2, 2, 6}});
    rig_submit(rig,
               PACKET_LIST(PACKET(FLIP, flip, .format = FORMAT_B8G8R8X8,
                                  .address = VIDEO_MEMORY_BASE, .pitch_bytes = 256, .id = 42)));
    rig_drain(rig);
    CHECK(rig_read(rig, HEAD_BASE + HEAD_STATUS) & HEAD_STATUS_FLIP_PENDING);
    rig_run_to(rig, 10 * PS_PER_MS);
    CHECK_EQUAL(rig_read(rig, HEAD_BASE + HEAD_SHOWN_ID), 42);
    CHECK(!(rig_read(rig, HEAD_BASE + HEAD_STATUS) & HEAD_STATUS_NO_SURFACE));
    rig_destroy(rig);
}

/* Blends and overlapping copies, which change the picture if they run twice or not at all. */
static Packet drawing(Rig *rig)
{
    const Surface target = rig_surface(0, 200, 50);
    const Surface source = rig_surface(MIB, 200, 50);
    random_fill(&(Random){7}, rig_bytes(rig, source.address, 40000), 40000);
    const Packet blend = PACKET(BLEND, blend, .width = 200, .height = 50);
    const Packet inner = rig_buffer(
        rig, INNER_BUFFER, PACKET_LIST(blend, PACKET(WORK, work, .duration_ns = 100000), blend));
    return rig_buffer(
        rig, RIG_BUFFER,
        PACKET_LIST(packet_binding(SLOT_TARGET, &target), packet_binding(SLOT_SOURCE, &source),
                    PACKET(WORK, work, 1, 1, 200000, 5, .scene_us = 0), inner,
                    packet_binding(SLOT_SOURCE, &target), PACKET(COPY, copy, 1, 1, 199, 49, 0, 0)));
}

/* Returns the time that the processor was busy. */
static uint64_t run_preempted(Rig *rig, Random *random)
{
    Packet call = drawing(rig);
    uint64_t busy_ps = 0;
    for (int tries = 0; rig_dword(rig, RIG_FENCE) == 0; tries++) {
        REQUIRE(tries < 1000);
        rig_submit(rig, PACKET_LIST(call, FENCE(1, 0)));
        const uint64_t wait_ps = random_below(random, 1U << (18 + random_below(random, 9)));
        rig_run_for(rig, wait_ps);
        rig_write(rig, CP_BASE + CP_PREEMPT, 1);
        busy_ps += wait_ps + rig_drain(rig);
        CHECK(rig_read(rig, IRQ_STATUS) & IRQ_STATUS_PREEMPTED);
        rig_write(rig, IRQ_STATUS, IRQ_STATUS_PREEMPTED);
        call.indirect.resume_actions = cp_read(rig, CP_RESUME_ACTIONS);
        call.indirect.resume_row = cp_read(rig, CP_RESUME_ROW);
        call.indirect.resume_ns = cp_read(rig, CP_RESUME_NS);
    }
    return busy_ps;
}

static void preemption_changes_neither_pixels_nor_work(void)
{
    static const char quick_commands[] = "link.latency_ns=0 command.packet_cycles=1";
    Rig *whole = rig_create(quick_commands, true);
    rig_submit(whole, PACKET_LIST(drawing(whole), FENCE(1, 0)));
    const uint64_t whole_ps = rig_drain(whole);
    for (uint64_t seed = 0; seed < 40; seed++) {
        Rig *rig = rig_create(quick_commands, true);
        const uint64_t busy_ps = run_preempted(rig, &(Random){seed});
        const uint64_t preemptions = rig->fabric.counters.preemptions;
        const uint64_t finished_ps = rig_dword(rig, RIG_FENCE + FENCE_TIME_OFFSET) * PS_PER_NS;
        CHECK(preemptions > 1 && busy_ps >= 300 * PS_PER_US);
        CHECK_NEAR(finished_ps, whole_ps, PS_PER_US + preemptions * 50 * PS_PER_NS);
        CHECK(memcmp(rig_bytes(rig, VIDEO_MEMORY_BASE, 40000),
                     rig_bytes(whole, VIDEO_MEMORY_BASE, 40000), 40000) == 0);
        CHECK_EQUAL(rig->fabric.memory.traffic[CLIENT_RENDER].write_bytes, 40000);
        CHECK_EQUAL(rig->fabric.counters.blit_operations, 3);
        rig_destroy(rig);
    }
    rig_destroy(whole);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(packets_straddle_the_end_of_the_ring),
        TEST(nested_buffers_return_to_their_callers),
        TEST(malformed_packets_fault),
        TEST(impossible_requests_fault),
        TEST(recursion_and_a_stray_doorbell_fault),
        TEST(a_wait_holds_until_the_fence_wraps_past_it),
        TEST(a_full_fence_queue_stalls_and_loses_nothing),
        TEST(a_flip_packet_arms_the_head),
        TEST(preemption_changes_neither_pixels_nor_work),
    };
    return RUN_TESTS(cases);
}

/* Who is evicted, what moving costs, and what one device can see of another. */
#include <string.h>

#include "driver/runtime/blt.h"
#include "tests/driver/rig.h"

/* Four of these fit in a mebibyte, or three beside the surface on screen. */
enum {
    SIDE = 256,
    SURFACE_BYTES = 4 * SIDE * SIDE,
    VIDEO_PLACES = 3,
    APERTURE_PLACES = 4,
    MAX_SURFACES = 16,
};

typedef struct Stage {
    Rig *rig;
    Device *device;
    Probe probe;
    uint32_t packets[256]; /* by opcode, as submitted to the copy node */
    uint32_t surface_count;
    Allocation *surfaces[MAX_SURFACES];
} Stage;

static void count_packets(void *context, const ProbeEvent *event)
{
    Stage *stage = context;
    if (event->type != PROBE_DMA_SUBMITTED || event->dma->submission->node != NODE_COPY) {
        return;
    }
    const DmaContents *dma = event->dma->contents;
    Packet packet;
    for (uint32_t at = 0; at < dma->used_bytes; at += packet_bytes(packet.opcode)) {
        REQUIRE(packet_decode(dma->bytes + at, dma->used_bytes - at, &packet) == DECODE_OK);
        stage->packets[packet.opcode]++;
    }
}

/* The compositor's idle primaries are sent away first, so that they take no part. */
static void stage_open(Stage *stage)
{
    *stage = (Stage){rig_create("memory.video_mib=1 memory.aperture_mib=1"),
                     .probe = {.receive = count_packets, .context = stage}};
    Rig *rig = stage->rig;
    rig_run_refreshes(rig, 3);
    REQUIRE(pager_evict_all(&rig->kernel->scheduler.pager) == STATUS_SUCCESS);
    scheduler_wake(&rig->kernel->scheduler);
    rig_run_refreshes(rig, 1);
    stage->device = rig_device(rig, PRIORITY_APPLICATION);
    probe_attach(rig->sim->probes, &stage->probe);
}

static void release_all(Stage *stage)
{
    while (stage->surface_count > 0) {
        allocation_release(stage->surfaces[--stage->surface_count]);
    }
}

static void stage_close(Stage *stage)
{
    release_all(stage);
    device_destroy(stage->device);
    rig_destroy(stage->rig);
}

static Allocation *add(Stage *stage, AllocationDesc desc)
{
    desc.width = SIDE;
    desc.height = desc.height ? desc.height : SIDE;
    desc.format = FORMAT_B8G8R8A8;
    Allocation **surface = &stage->surfaces[stage->surface_count++];
    REQUIRE(device_create_allocation(stage->device, desc, surface) == STATUS_SUCCESS);
    return *surface;
}

static Allocation *paint(Stage *stage, Allocation *surface, uint32_t color)
{
    REQUIRE(device_fill(stage->device, surface, allocation_rect(surface), color) == STATUS_SUCCESS);
    REQUIRE(BLOCKING(device_finish, stage->device) == STATUS_SUCCESS);
    return surface;
}

static bool is_all(Stage *stage, Allocation *surface, uint32_t color)
{
    static uint32_t pixels[SIDE * SIDE];
    REQUIRE(BLOCKING(device_read_back, stage->device, surface, (uint8_t *)pixels) ==
            STATUS_SUCCESS);
    return pixels[0] == color && memcmp(pixels, pixels + 1, sizeof pixels - sizeof *pixels) == 0;
}

/* A bit for each surface, in the order of their creation. */
static uint32_t residents(const Stage *stage)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < stage->surface_count; i++) {
        bits |= (uint32_t)range_is_placed(&stage->surfaces[i]->storage) << i;
    }
    return bits;
}

static void victims_go_by_priority_and_then_by_age(void)
{
    Stage stage;
    stage_open(&stage);
    const AllocationDesc highest = {.priority = ALLOCATION_MAXIMUM};
    Allocation *first = paint(&stage, add(&stage, (AllocationDesc){0}), RED);
    paint(&stage, add(&stage, (AllocationDesc){0}), RED);
    paint(&stage, add(&stage, (AllocationDesc){.priority = ALLOCATION_LOW}), RED);
    paint(&stage, first, RED);
    CHECK_EQUAL(residents(&stage), 0x07);
    paint(&stage, add(&stage, highest), RED);
    CHECK_EQUAL(residents(&stage), 0x0b);
    paint(&stage, add(&stage, highest), RED);
    CHECK_EQUAL(residents(&stage), 0x19);
    paint(&stage, add(&stage, highest), RED);
    CHECK_EQUAL(residents(&stage), 0x38);
    paint(&stage, first, RED);
    CHECK_EQUAL(residents(&stage), 0x31);
    stage_close(&stage);
}

/* In a cycle that is longer than memory, the oldest is always the next to be wanted. */
static void a_cycle_moves_each_surface_in_and_out(void)
{
    const uint32_t count = VIDEO_PLACES + 2;
    const uint32_t uses = 4 * count;
    Stage stage;
    stage_open(&stage);
    const Counters *counters = stage.rig->sim->counters;
    const Counters before = *counters;
    const ClientTraffic *traffic =
        &stage.rig->machine->cards[0]->fabric.memory.traffic[CLIENT_PAGING];
    const ClientTraffic traffic_before = *traffic;
    for (uint32_t i = 0; i < uses; i++) {
        paint(&stage, i < count ? add(&stage, (AllocationDesc){0}) : stage.surfaces[i % count], i);
    }
    const uint64_t ins = uses - count;
    const uint64_t outs = uses - VIDEO_PLACES;
    const uint64_t fills = stage.packets[OP_FILL_MEMORY];
    CHECK(fills >= count - VIDEO_PLACES && fills <= count);
    CHECK_EQUAL(stage.packets[OP_TRANSFER], ins + outs);
    CHECK_EQUAL(counters->evictions - before.evictions, outs);
    CHECK_EQUAL(counters->paged_in_bytes - before.paged_in_bytes, ins * SURFACE_BYTES);
    CHECK_EQUAL(counters->paged_out_bytes - before.paged_out_bytes, outs * SURFACE_BYTES);
    CHECK_EQUAL(counters->cleared_bytes - before.cleared_bytes, fills * SURFACE_BYTES);
    CHECK_EQUAL(traffic->read_bytes - traffic_before.read_bytes, (ins + outs) * SURFACE_BYTES);
    CHECK_EQUAL(traffic->write_bytes - traffic_before.write_bytes,
                (ins + outs + fills) * SURFACE_BYTES);
    stage_close(&stage);
}

static void an_unchanged_surface_that_keeps_its_copy_is_discarded(void)
{
    const uint32_t count = VIDEO_PLACES + 1;
    Stage stage;
    stage_open(&stage);
    for (uint32_t i = 0; i < count; i++) {
        paint(&stage, add(&stage, (AllocationDesc){.keeps_copy = true}), i);
    }
    for (uint32_t i = 0; i < 3 * count; i++) {
        CHECK(is_all(&stage, stage.surfaces[i % count], i % count));
    }
    /* Each goes out once, for its painting. Every reading but the first three discards. */
    CHECK_EQUAL(stage.packets[OP_TRANSFER], count + 3 * count);
    CHECK_EQUAL(stage.packets[OP_DISCARD], 3 * count - VIDEO_PLACES);
    stage_close(&stage);
}

static void the_aperture_maps_and_unmaps_and_moves_nothing(void)
{
    const uint32_t count = APERTURE_PLACES + 1;
    Stage stage;
    stage_open(&stage);
    for (uint32_t i = 0; i < 2 * count; i++) {
        paint(&stage,
              i < count ? add(&stage, (AllocationDesc){.cpu_visible = true})
                        : stage.surfaces[i % count],
              i);
    }
    for (uint32_t i = 0; i < count; i++) {
        CHECK_EQUAL(rig_canvas_pixel(stage.rig, stage.surfaces[i], SIDE - 1, SIDE - 1), count + i);
    }
    CHECK_EQUAL(stage.packets[OP_MAP], 2 * count);
    CHECK_EQUAL(stage.packets[OP_UNMAP], 2 * count - APERTURE_PLACES);
    release_all(&stage);
    rig_run_refreshes(stage.rig, 1);
    CHECK_EQUAL(stage.packets[OP_UNMAP], 2 * count);
    CHECK_EQUAL(stage.packets[OP_TRANSFER] + stage.packets[OP_FILL_MEMORY], 0);
    stage_close(&stage);
}

static void a_buffer_is_split_into_parts_that_fit(void)
{
    Stage stage;
    stage_open(&stage);
    for (uint32_t i = 0; i < 3 * VIDEO_PLACES; i++) {
        Allocation *surface = add(&stage, (AllocationDesc){0});
        device_fill(stage.device, surface, allocation_rect(surface), i);
    }
    CHECK_EQUAL(BLOCKING(device_finish, stage.device), STATUS_SUCCESS);
    CHECK_EQUAL(stage.rig->sim->counters->split_buffers, 2);
    for (uint32_t i = 0; i < stage.surface_count; i++) {
        CHECK(is_all(&stage, stage.surfaces[i], i));
    }
    stage_close(&stage);
}

/* The copy's source is still bound when the fill comes, and is bound again after it. */
static void a_binding_that_is_not_used_takes_no_room(void)
{
    Stage stage;
    stage_open(&stage);
    Allocation *source = paint(&stage, add(&stage, (AllocationDesc){0}), RED);
    Allocation *copy = add(&stage, (AllocationDesc){0});
    AllocationDesc everything = copy->info.desc;
    everything.height *= VIDEO_PLACES;
    Allocation *large = NULL;
    REQUIRE(device_create_allocation(stage.device, everything, &large) == STATUS_SUCCESS);
    device_copy(stage.device, copy, allocation_rect(copy), source, (Point){0});
    device_fill(stage.device, copy, allocation_rect(copy), BLUE);
    device_fill(stage.device, large, allocation_rect(large), GREEN);
    device_copy(stage.device, copy, allocation_rect(copy), source, (Point){0});
    CHECK_EQUAL(BLOCKING(device_finish, stage.device), STATUS_SUCCESS);
    CHECK(is_all(&stage, copy, RED));
    allocation_release(large);
    stage_close(&stage);
}

/* Timed work holds the middle place, so neither of its neighbours can make room for a double. */
static void a_buffer_that_waits_for_room_moves_nothing(void)
{
    Stage stage;
    stage_open(&stage);
    Rig *rig = stage.rig;
    Allocation *middle = NULL;
    const uint64_t middle_address = VIDEO_MEMORY_BASE + 2 * (uint64_t)SURFACE_BYTES;
    for (uint32_t i = 0; i < VIDEO_PLACES; i++) {
        Allocation *surface = paint(&stage, add(&stage, (AllocationDesc){0}), RED);
        middle = surface->storage.address == middle_address ? surface : middle;
    }
    REQUIRE(middle);
    const uint64_t evictions = rig->sim->counters->evictions;
    device_work(stage.device, middle, (TimedWork){.duration_ns = 30000000});
    device_flush(stage.device);
    Allocation *twice = add(&stage, (AllocationDesc){.height = 2 * SIDE});
    device_fill(stage.device, twice, rect_at(0, 0, 1, 1), BLUE);
    device_flush(stage.device);
    rig_run_refreshes(rig, 1);
    CHECK_EQUAL(rig->sim->counters->evictions, evictions);
    CHECK_EQUAL(BLOCKING(device_finish, stage.device), STATUS_SUCCESS);
    stage_close(&stage);
}

static void what_can_never_fit_removes_only_its_device(void)
{
    Stage stage;
    stage_open(&stage);
    Device *other = rig_device(stage.rig, PRIORITY_APPLICATION);
    Allocation *source = add(&stage, (AllocationDesc){.height = 2 * SIDE});
    Allocation *target = add(&stage, (AllocationDesc){.height = 2 * SIDE});
    device_copy(stage.device, target, rect_at(0, 0, 1, 1), source, (Point){0});
    CHECK(BLOCKING(device_finish, stage.device) != STATUS_SUCCESS);
    CHECK_EQUAL(device_removed_reason(stage.device), STATUS_GRAPHICS_NO_VIDEO_MEMORY);
    CHECK_EQUAL(stage.packets[OP_TRANSFER] + stage.packets[OP_FILL_MEMORY], 0);
    device_destroy(stage.device);
    stage.device = other;
    CHECK(is_all(&stage, paint(&stage, add(&stage, (AllocationDesc){0}), GREEN), GREEN));
    stage_close(&stage);
}

static void fresh_memory_shows_nothing_of_its_last_owner(void)
{
    Stage stage;
    stage_open(&stage);
    for (uint32_t round = 0; round < 5; round++) {
        /* Video surfaces are paged out to system memory, which the next round's are given. */
        const AllocationDesc desc = {.cpu_visible = round >> 1 & 1};
        for (uint32_t i = 0; i < 2 * VIDEO_PLACES; i++) {
            Allocation *surface = add(&stage, desc);
            CHECK(!desc.cpu_visible || rig_canvas_pixel(stage.rig, surface, 9, 9) == 0);
        }
        for (uint32_t i = 0; i < stage.surface_count; i++) {
            CHECK(is_all(&stage, stage.surfaces[i], 0));
            paint(&stage, stage.surfaces[i], RED);
        }
        release_all(&stage);
        device_destroy(stage.device);
        stage.device = rig_device(stage.rig, PRIORITY_APPLICATION);
    }
    stage_close(&stage);
}

static void another_devices_surface_is_refused(void)
{
    Stage stage;
    stage_open(&stage);
    Allocation *secret = paint(&stage, add(&stage, (AllocationDesc){0}), RED);
    Allocation *shared = rig_canvas(stage.rig, 1, 1);
    const Rect dot = rect_at(0, 0, 1, 1);
    Device *others[] = {rig_device(stage.rig, PRIORITY_ABOVE_NORMAL), NULL};
    REQUIRE(device_create_copy_queue(others[0], &others[1]) == STATUS_SUCCESS);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        device_copy(others[i], shared, dot, secret, (Point){0});
        CHECK_EQUAL(device_flush(others[i]), STATUS_INVALID_HANDLE);
        device_copy(others[i], secret, dot, shared, (Point){0});
        CHECK_EQUAL(device_flush(others[i]), STATUS_INVALID_HANDLE);
        CHECK_EQUAL(context_present_blt(others[i]->context, secret, shared, 0),
                    STATUS_INVALID_HANDLE);
        CHECK_EQUAL(BLOCKING(device_finish, others[i]), STATUS_SUCCESS);
        device_destroy(others[i]);
    }
    CHECK_EQUAL(rig_canvas_pixel(stage.rig, shared, 0, 0), 0);
    CHECK(is_all(&stage, secret, RED));
    allocation_release(shared);
    stage_close(&stage);
}

static void paging_packets_are_the_kernels_alone(void)
{
    static const Packet packets[] = {{.opcode = OP_TRANSFER},
                                     {.opcode = OP_FILL_MEMORY},
                                     {.opcode = OP_DISCARD},
                                     {.opcode = OP_MAP},
                                     {.opcode = OP_UNMAP}};
    Stage stage;
    stage_open(&stage);
    Device *queue = NULL;
    REQUIRE(device_create_copy_queue(stage.device, &queue) == STATUS_SUCCESS);
    for (size_t i = 0; i < COUNT_OF(packets); i++) {
        uint8_t bytes[PACKET_MAX_BYTES];
        packet_encode(&packets[i], bytes);
        CHECK_EQUAL(context_render(queue->context, bytes, packet_bytes(packets[i].opcode), NULL),
                    STATUS_PRIVILEGED_INSTRUCTION);
        CHECK(list_is_empty(&queue->context->queued));
        CHECK_EQUAL(stage.packets[packets[i].opcode], 0);
    }
    device_destroy(queue);
    stage_close(&stage);
}

/* For over 250 ms. Its surfaces outrank all others, and more are queued than memory holds. */
static void start_thrashing(Stage *stage)
{
    stage->device = rig_device(stage->rig, PRIORITY_APPLICATION);
    while (stage->surface_count < MAX_SURFACES) {
        add(stage, (AllocationDesc){.priority = ALLOCATION_MAXIMUM});
    }
    for (uint32_t i = 0; i < 250; i++) {
        device_work_on_rows(stage->device, stage->surfaces[i % MAX_SURFACES], 2,
                            (TimedWork){.duration_ns = 1000000});
        device_flush(stage->device);
    }
}

static void thrashing_neither_disturbs_the_screen_nor_stops_its_flips(void)
{
    for (uint32_t exclusive = 0; exclusive < 2; exclusive++) {
        Stage stage = {.rig = rig_create("memory.video_mib=2")};
        Rig *rig = stage.rig;
        App *app = app_open(rig, (AppDesc){.exclusive = exclusive});
        start_thrashing(&stage);
        for (uint32_t frame = 0; frame < 3; frame++) {
            app_present(app, frame_color(0, frame), 1);
            rig_run_refreshes(rig, 3);
            const uint32_t crc32 = rig->refreshes[rig->refresh_count - 1].crc32;
            rig_run_refreshes(rig, 1);
            CHECK_EQUAL(rig_screen_pixel(rig, 0, 0), frame_color(0, frame));
            CHECK_EQUAL(rig->refreshes[rig->refresh_count - 1].crc32, crc32);
        }
        CHECK(rig->sim->counters->evictions > 200);
        app_close(app);
        stage_close(&stage);
    }
}

/* The frame is drawn beforehand, and has been evicted by the time that it is presented. */
static void a_flip_gets_room_before_buffers_that_would_hold_it_all(void)
{
    Stage stage = {.rig = rig_create("memory.video_mib=2 driver.hardware_queue_depth=16")};
    App *app = app_open(stage.rig, (AppDesc){.exclusive = true});
    app_present(app, RED, 1);
    rig_run_refreshes(stage.rig, 3);
    app_fill(app, GREEN);
    REQUIRE(BLOCKING(device_finish, app->device) == STATUS_SUCCESS);
    start_thrashing(&stage);
    rig_run_refreshes(stage.rig, 3);
    REQUIRE(BLOCKING(swap_chain_present, app->chain, &(PresentArgs){.sync_interval = 1}) ==
            STATUS_SUCCESS);
    rig_run_refreshes(stage.rig, 4);
    CHECK_EQUAL(rig_screen_pixel(stage.rig, 0, 0), GREEN);
    app_close(app);
    stage_close(&stage);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(victims_go_by_priority_and_then_by_age),
        TEST(a_cycle_moves_each_surface_in_and_out),
        TEST(an_unchanged_surface_that_keeps_its_copy_is_discarded),
        TEST(the_aperture_maps_and_unmaps_and_moves_nothing),
        TEST(a_buffer_is_split_into_parts_that_fit),
        TEST(a_binding_that_is_not_used_takes_no_room),
        TEST(a_buffer_that_waits_for_room_moves_nothing),
        TEST(what_can_never_fit_removes_only_its_device),
        TEST(fresh_memory_shows_nothing_of_its_last_owner),
        TEST(another_devices_surface_is_refused),
        TEST(paging_packets_are_the_kernels_alone),
        TEST(thrashing_neither_disturbs_the_screen_nor_stops_its_flips),
        TEST(a_flip_gets_room_before_buffers_that_would_hold_it_all),
    };
    return RUN_TESTS(cases);
}

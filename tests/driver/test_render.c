/* Command buffers on their way through Render and Patch. They are written here as raw dwords. */
#include <stdio.h>
#include <string.h>

#include "sim/util/endian.h"
#include "tests/driver/rig.h"

/* A B8G8R8A8 surface 16 pixels wide, and a fill of one pixel. */
#define BIND(slot, index, offset, height) \
    0x01000510 | (slot) << 16, offset, index, 64, 16 | (height) << 16
#define DOT(x, color) 0x0420, x, 0x00010001, color
#define COPY_DOT 0x0421, 0, 0x00010001, 0

enum {
    SIDE = 64
};

typedef struct Refusal {
    uint32_t dwords[7];
    uint32_t bytes;
    Status status;
    const char *cause;
} Refusal;

static const Refusal refusals[] = {
    {{0x0420, 0, 0}, 12, STATUS_INVALID_USER_BUFFER, "ends inside a packet"},
    {{0x0101}, 3, STATUS_INVALID_USER_BUFFER, "ends inside a packet"},
    {{0x01ff}, 4, STATUS_ILLEGAL_INSTRUCTION, "no such packet"},
    {{0x0201, 0}, 8, STATUS_ILLEGAL_INSTRUCTION, "no such packet"},
    {{0x80000420, 0, 0x10001, 0}, 16, STATUS_ILLEGAL_INSTRUCTION, "no such packet"},
    {{0x0202}, 8, STATUS_PRIVILEGED_INSTRUCTION, "only the kernel"},
    {{0x0703}, 28, STATUS_PRIVILEGED_INSTRUCTION, "only the kernel"},
    {{0x0604}, 24, STATUS_PRIVILEGED_INSTRUCTION, "only the kernel"},
    {{0x0405}, 16, STATUS_PRIVILEGED_INSTRUCTION, "only the kernel"},
    {{0x0106}, 4, STATUS_PRIVILEGED_INSTRUCTION, "only the kernel"},
    {{0x0707}, 28, STATUS_PRIVILEGED_INSTRUCTION, "only the kernel"},
    {{BIND(0, 0, 0, 1)}, 20, STATUS_INVALID_HANDLE, "no such entry"},
    {{BIND(1, 3, 0, 1)}, 20, STATUS_INVALID_HANDLE, "no such entry"},
    {{BIND(0, 1, 0, 0)}, 20, STATUS_INVALID_PARAMETER, "impossible"},
    {{BIND(0, 1, 2, 1)}, 20, STATUS_INVALID_PARAMETER, "impossible"},
    {{0x7f000510, 0, 1, 64, 0x10010}, 20, STATUS_INVALID_PARAMETER, "impossible"},
    {{0x01000510, 0, 1, 60, 0x20010}, 20, STATUS_INVALID_PARAMETER, "impossible"},
    {{BIND(0, 1, 4, 64)}, 20, STATUS_PRIVILEGED_INSTRUCTION, "outside its allocation"},
    {{BIND(1, 2, 0, 65)}, 20, STATUS_PRIVILEGED_INSTRUCTION, "outside its allocation"},
    {{BIND(0, 1, 0xfffffffc, 1)}, 20, STATUS_PRIVILEGED_INSTRUCTION, "outside its allocation"},
    {{BIND(0, 2, 0, 1)}, 20, STATUS_PRIVILEGED_INSTRUCTION, "not listed for writing"},
};

static uint32_t put(uint8_t *bytes, uint32_t offset, const uint32_t *dwords, size_t count)
{
    for (size_t i = 0; i < count; i++, offset += 4) {
        store_le32(bytes + offset, dwords[i]);
    }
    return offset;
}

/* The sound part is longer than a DMA buffer, so it would take several passes. */
static void nothing_of_a_refused_buffer_runs(void)
{
    Rig *rig = rig_create("driver.dma_buffer_bytes=256");
    Device *device = rig_device(rig, PRIORITY_APPLICATION);
    Allocation *target = rig_canvas(rig, 16, 64);
    Allocation *source = rig_canvas(rig, 16, 64);
    const AllocationList list = {
        2, {[1] = {target, .written = true}, [2] = {source, .written = false}}};
    uint8_t commands[1024];
    uint32_t sound = put(commands, 0, (const uint32_t[]){BIND(0, 1, 0, 64)}, 5);
    for (int i = 0; i < 40; i++) {
        sound = put(commands, sound, (const uint32_t[]){DOT(0, RED)}, 4);
    }
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        const Refusal *refusal = &refusals[i];
        put(commands, sound, refusal->dwords, COUNT_OF(refusal->dwords));
        rig->message[0] = '\0';
        CHECK_EQUAL(context_render(device->context, commands, sound + refusal->bytes, &list),
                    refusal->status);
        CHECK_CONTAINS(rig->message, "Render: at byte 660, ");
        CHECK_CONTAINS(rig->message, refusal->cause);
        CHECK_EQUAL(BLOCKING(device_finish, device), STATUS_SUCCESS);
        CHECK_EQUAL(rig_canvas_pixel(rig, target, 0, 0), 0);
    }
    CHECK_EQUAL(context_render(device->context, commands, sound, &list), STATUS_SUCCESS);
    CHECK_EQUAL(BLOCKING(device_finish, device), STATUS_SUCCESS);
    CHECK_EQUAL(rig_canvas_pixel(rig, target, 0, 0), RED);
    CHECK_EQUAL(rig->sim->counters->blit_operations, 40);
    allocation_release(target);
    allocation_release(source);
    device_destroy(device);
    rig_destroy(rig);
}

static void addresses_are_listed_prepatched_and_patched(void)
{
    static const uint32_t dwords[] = {BIND(0, 1, 128, 2), DOT(0, RED), BIND(0, 1, 128, 2),
                                      BIND(1, 2, 64, 2), COPY_DOT};
    Rig *rig = rig_create(NULL);
    const AllocationInfo info = {.size_bytes = PAGE_BYTES};
    AllocationListEntry entries[] = {
        {0}, {&info, 0x100005000, SEGMENT_VIDEO, true}, {&info, 0, SEGMENT_NONE, false}};
    uint8_t commands[sizeof dwords];
    uint8_t bytes[256];
    PatchLocation patches[8];
    DmaContents dma = {
        bytes, 0, sizeof bytes, patches, 0, COUNT_OF(patches), entries, .allocation_count = 3};
    uint32_t offset = 0;
    put(commands, 0, dwords, COUNT_OF(dwords));
    CHECK_EQUAL(miniport_render(&rig->kernel->miniport, commands, sizeof commands, &offset, &dma),
                STATUS_SUCCESS);
    /* The repeated binding is left out. */
    static const PatchLocation expected[] = {{1, 0, 0, 128, 4, 0}, {2, 1, 0, 64, 40, 36}};
    CHECK_EQUAL(dma.used_bytes, 20 + 16 + 20 + 16);
    CHECK_EQUAL(dma.patch_count, 2);
    CHECK(memcmp(patches, expected, sizeof expected) == 0);
    CHECK_EQUAL(load_le64(bytes + 4), 0x100005080);
    CHECK_EQUAL(load_le64(bytes + 40), 0);

    entries[1].address = 0x100007000;
    entries[2] = (AllocationListEntry){&info, 0x1000009000, SEGMENT_APERTURE, false};
    miniport_patch(&rig->kernel->miniport, &dma);
    CHECK_EQUAL(load_le64(bytes + 4), 0x100007080);
    CHECK_EQUAL(load_le64(bytes + 40), 0x1000009040);
    rig_destroy(rig);
}

static void work_waits_for_storage_that_is_bound_late(void)
{
    Rig *rig = rig_create(NULL);
    Device *device = rig_device(rig, PRIORITY_APPLICATION);
    Allocation *donor = rig_canvas(rig, 16, 16);
    Allocation *late = NULL;
    REQUIRE(allocation_create_unbacked(&rig->kernel->memory, &donor->info.desc, &late) ==
            STATUS_SUCCESS);
    CHECK_EQUAL(device_fill(device, late, rect_at(3, 4, 1, 1), GREEN), STATUS_SUCCESS);
    CHECK_EQUAL(device_flush(device), STATUS_SUCCESS);
    rig_run_refreshes(rig, 1);
    CHECK_EQUAL(rig->sim->counters->packets, 0);
    allocation_bind(late, donor);
    scheduler_wake(&rig->kernel->scheduler);
    CHECK_EQUAL(BLOCKING(device_finish, device), STATUS_SUCCESS);
    CHECK_EQUAL(rig_canvas_pixel(rig, late, 3, 4), GREEN);
    allocation_release(donor);
    allocation_release(late);
    device_destroy(device);
    rig_destroy(rig);
}

/* Fills one of two canvases, or copies to it from the other; and does the same to their models. */
static void draw_at_random(Device *device, Allocation *canvases[2], uint32_t models[2][SIDE][SIDE],
                           Random *random)
{
    const uint32_t to = random_below(random, 2);
    const uint32_t color = (uint32_t)random_next(random);
    const int32_t left = (int32_t)random_below(random, SIDE - 7);
    const int32_t top = (int32_t)random_below(random, SIDE - 7);
    const Rect rect = rect_at(left, top, 8, 8);
    const bool fill = random_below(random, 2);
    CHECK_EQUAL(fill ? device_fill(device, canvases[to], rect, color)
                     : device_copy(device, canvases[to], rect, canvases[!to], (Point){top, left}),
                STATUS_SUCCESS);
    for (int32_t y = 0; y < 8; y++) {
        for (int32_t x = 0; x < 8; x++) {
            models[to][top + y][left + x] = fill ? color : models[!to][left + y][top + x];
        }
    }
}

static void pixels_do_not_depend_on_the_dma_buffer_size(void)
{
    for (uint32_t bytes = 256; bytes <= MIB; bytes *= 4) {
        char setting[64];
        snprintf(setting, sizeof setting, "driver.dma_buffer_bytes=%u", bytes);
        Rig *rig = rig_create(setting);
        Device *device = rig_device(rig, PRIORITY_APPLICATION);
        Allocation *canvases[2] = {rig_canvas(rig, SIDE, SIDE), rig_canvas(rig, SIDE, SIDE)};
        uint32_t models[2][SIDE][SIDE] = {0};
        Random random = {7};
        for (int i = 0; i < 1000; i++) {
            draw_at_random(device, canvases, models, &random);
        }
        CHECK_EQUAL(BLOCKING(device_finish, device), STATUS_SUCCESS);
        CHECK(rig->sim->counters->dma_buffers > 1000 * 16 / bytes);
        for (size_t i = 0; i < 2; i++) {
            const uint8_t *pixels = allocation_map(&rig->kernel->memory, canvases[i]);
            CHECK(memcmp(pixels, models[i], sizeof models[i]) == 0);
            allocation_release(canvases[i]);
        }
        device_destroy(device);
        rig_destroy(rig);
    }
}

static void the_runtime_refuses_rectangles_that_leave_their_surface(void)
{
    static const Rect rects[] = {{-1, 0, 4, 4}, {0, 0, 17, 4}, {0, 13, 4, 17}, {4, 0, 3, 4}};
    Rig *rig = rig_create(NULL);
    Device *device = rig_device(rig, PRIORITY_APPLICATION);
    Allocation *canvas = rig_canvas(rig, 16, 16);
    for (size_t i = 0; i < COUNT_OF(rects); i++) {
        CHECK_EQUAL(device_fill(device, canvas, rects[i], RED), E_INVALIDARG);
    }
    CHECK_EQUAL(device_copy(device, canvas, rect_at(0, 0, 4, 4), canvas, (Point){13, 0}),
                E_INVALIDARG);
    CHECK_TEXT(rig->message, "E_INVALIDARG: COPY: the rectangle leaves its surface");
    CHECK_EQUAL(device_fill(device, canvas, rect_at(2, 2, 0, 5), RED), STATUS_SUCCESS);
    CHECK_EQUAL(BLOCKING(device_finish, device), STATUS_SUCCESS);
    CHECK_EQUAL(rig->sim->counters->blit_operations, 0);
    allocation_release(canvas);
    device_destroy(device);
    rig_destroy(rig);
}

/* The culprit binds no target, and must not inherit the one of the buffer before it. */
static void a_fault_loses_only_its_own_context(void)
{
    Rig *rig = rig_create("driver.hardware_queue_depth=4");
    Device *culprit = rig_device(rig, PRIORITY_APPLICATION);
    Device *bystander = rig_device(rig, PRIORITY_APPLICATION);
    Allocation *canvas = rig_canvas(rig, 16, 16);
    uint8_t unbound[16];
    put(unbound, 0, (const uint32_t[]){DOT(1, RED)}, 4);
    FenceWaiter posted = {0};
    device_fill(bystander, canvas, rect_at(0, 0, 1, 1), GREEN);
    device_flush(bystander);
    context_signal(bystander->context, PS_PER_MS, &posted);
    CHECK_EQUAL(context_render(culprit->context, unbound, sizeof unbound, NULL), STATUS_SUCCESS);
    device_fill(culprit, canvas, rect_at(2, 0, 1, 1), RED);
    device_flush(culprit);
    device_fill(bystander, canvas, rect_at(3, 0, 1, 1), BLUE);
    device_flush(bystander);

    CHECK_EQUAL(BLOCKING(device_finish, culprit), STATUS_GRAPHICS_GPU_EXCEPTION_ON_DEVICE);
    CHECK_CONTAINS(rig->message, "reset the graphics node");
    rig_run_refreshes(rig, 1);
    CHECK(posted.signalled);
    CHECK_EQUAL(BLOCKING(device_finish, bystander), STATUS_SUCCESS);
    static const uint32_t expected[] = {GREEN, 0, 0, BLUE};
    for (uint32_t x = 0; x < COUNT_OF(expected); x++) {
        CHECK_EQUAL(rig_canvas_pixel(rig, canvas, x, 0), expected[x]);
    }
    CHECK_EQUAL(rig->sim->counters->faults, 1);
    device_fill(culprit, canvas, rect_at(2, 0, 1, 1), RED);
    CHECK_EQUAL(device_flush(culprit), STATUS_GRAPHICS_GPU_EXCEPTION_ON_DEVICE);
    allocation_release(canvas);
    device_destroy(culprit);
    device_destroy(bystander);
    rig_destroy(rig);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(nothing_of_a_refused_buffer_runs),
        TEST(addresses_are_listed_prepatched_and_patched),
        TEST(work_waits_for_storage_that_is_bound_late),
        TEST(pixels_do_not_depend_on_the_dma_buffer_size),
        TEST(the_runtime_refuses_rectangles_that_leave_their_surface),
        TEST(a_fault_loses_only_its_own_context),
    };
    return RUN_TESTS(cases);
}

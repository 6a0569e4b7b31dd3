/* The boundary between the kernel and the miniport: fuses, probes, and RenderKm as data. */
#include <string.h>

#include "driver/miniport/miniport.h"
#include "driver/umd/umd.h"
#include "sim/util/endian.h"
#include "tests/driver/rig.h"
#include "tests/support/registers.h"

enum {
    RECT_COUNT = 7,
    BINDING_BYTES = 20,
    FILL_BYTES = 16,
    MAX_CALLS = 64,
};

/* DXGK_RENDERKM_COMMAND with ColorFill's arguments, and the sub-rectangles after it. */
typedef struct ColorFill {
    uint32_t opcode, size_bytes;
    Rect target_rect;
    uint32_t target_index, rect_count;
    const Rect *sub_rects;
    uint32_t color;
    uint16_t rop, rop3;
    uint8_t rest_of_union[32];
    Rect rects[RECT_COUNT];
} ColorFill;

typedef struct Stage {
    Rig *rig;
    Device *device;
    Allocation *canvas;
    AllocationList list;
    ColorFill fill;
    Probe probe;
    MiniportCallRecord calls[MAX_CALLS];
    uint32_t call_count;
} Stage;

static void note_call(void *context, const ProbeEvent *event)
{
    Stage *stage = context;
    if (event->type == PROBE_MINIPORT_CALL && stage->call_count < MAX_CALLS &&
        !ddi_info(event->miniport_call->ddi)->is_housekeeping) {
        stage->calls[stage->call_count++] = *event->miniport_call;
    }
}

static void stage_open(Stage *stage, const char *settings)
{
    Rig *rig = rig_create(settings);
    *stage = (Stage){rig, rig_device(rig, PRIORITY_APPLICATION),
                     .probe = {.receive = note_call, .context = stage}};
    REQUIRE(device_create_allocation(stage->device,
                                     (AllocationDesc){8, 1, .format = FORMAT_B8G8R8A8},
                                     &stage->canvas) == STATUS_SUCCESS);
    rig_make_resident(rig, stage->canvas);
    allocation_list_add(&stage->list, stage->canvas, true);
    stage->fill = (ColorFill){2,          sizeof stage->fill, {0, 0, 8, 1}, 1,
                              RECT_COUNT, stage->fill.rects,  RED,          .rop = 1};
    for (int32_t i = 0; i < RECT_COUNT; i++) {
        stage->fill.rects[i] = rect_at(i, 0, 1, 1);
    }
    probe_attach(rig->sim->probes, &stage->probe);
}

static void stage_close(Stage *stage)
{
    probe_detach(&stage->probe);
    allocation_list_clear(&stage->list);
    allocation_release(stage->canvas);
    device_destroy(stage->device);
    rig_destroy(stage->rig);
}

static void the_fuses_describe_the_card_and_cannot_be_written(void)
{
    Rig *rig = rig_create(
        "memory.video_mib=48 memory.aperture_mib=24 display.planes=3 "
        "display.flip_queue_depth=5 dram.channels=2 dram.tck_ns=1 "
        "dram.burst_cycles=4 dram.tccd_s=4 dram.tccd_l=4 dram.trfc=500 dram.trefi=10000");
    RegisterBus *bus = &rig->machine->cards[0]->fabric.bus;
    CHECK(!register_write(bus, CONFIG_VIDEO_MIB, 1));
    CHECK_EQUAL(register_read(bus, CONFIG_VIDEO_MIB), 48);
    CHECK_EQUAL(register_read(bus, CONFIG_PLANES), 3);
    /* Two channels move 64 bytes each in 4 ns, and refresh takes a twentieth of the time. */
    CHECK_EQUAL(register_read64(bus, CONFIG_STREAM_RATE_LO), UINT64_C(30400000000));
    CHECK_EQUAL(rig->kernel->adapter.segments[SEGMENT_APERTURE].size_bytes, 24 * MIB);
    CHECK_EQUAL(rig->kernel->adapter.max_queued_flips, 5);
    rig_destroy(rig);
}

static void passes_come_back_as_data_and_leave_no_trace(void)
{
    Stage stage;
    stage_open(&stage, NULL);
    const Counters before = *stage.rig->sim->counters;
    uint8_t bytes[BINDING_BYTES + 3 * FILL_BYTES];
    PatchLocation patch;
    /* The second round would call cached packets if the first had been remembered. */
    for (uint32_t round = 0; round < 2; round++) {
        RenderKmPass pass = {(const uint8_t *)&stage.fill,
                             sizeof stage.fill,
                             &stage.list,
                             0,
                             bytes,
                             sizeof bytes,
                             &patch,
                             .patch_capacity = 1};
        for (uint32_t done = 0; done < RECT_COUNT; done += 3) {
            const bool is_last = done + 3 > RECT_COUNT;
            CHECK_EQUAL(pass.multipass_offset, done);
            CHECK_EQUAL(context_render_km_pass(stage.device->context, &pass),
                        is_last ? STATUS_SUCCESS : STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER);
            CHECK_EQUAL(pass.dma_bytes, is_last ? BINDING_BYTES + FILL_BYTES : sizeof bytes);
            REQUIRE(pass.patch_count == 1 && patch.allocation_index == 1);
            CHECK_EQUAL(load_le64(bytes + patch.patch_offset), stage.canvas->storage.address);
            CHECK_EQUAL(load_le32(bytes + BINDING_BYTES + 4), done);
        }
    }
    CHECK(list_is_empty(&stage.device->context->queued));
    CHECK(memcmp(&before, stage.rig->sim->counters, sizeof before) == 0);
    CHECK_EQUAL(stage.call_count, 0);
    stage_close(&stage);
}

static void a_pass_refuses_a_stray_offset_and_survives_no_room(void)
{
    static const uint32_t strays[] = {RECT_COUNT, 1 << 16, sizeof(ColorFill) / 8 << 16, UINT32_MAX};
    Stage stage;
    stage_open(&stage, NULL);
    RenderKmPass pass = {(const uint8_t *)&stage.fill, sizeof stage.fill,
                         .allocations = &stage.list};
    CHECK_EQUAL(context_render_km_pass(stage.device->context, &pass),
                STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER);
    CHECK_EQUAL(pass.dma_bytes | pass.patch_count | pass.multipass_offset, 0);
    for (size_t i = 0; i < COUNT_OF(strays); i++) {
        pass.multipass_offset = strays[i];
        CHECK_EQUAL(context_render_km_pass(stage.device->context, &pass), STATUS_INVALID_PARAMETER);
        CHECK_CONTAINS(stage.rig->message, "MultipassOffset");
    }
    stage_close(&stage);
}

static void probes_hear_each_pass_of_a_submission(void)
{
    Stage stage;
    stage_open(&stage, "driver.dma_buffer_bytes=128");
    stage.rig->sim->probes->wants_detail = true;
    CHECK_EQUAL(context_render_km(stage.device->context, (const uint8_t *)&stage.fill,
                                  sizeof stage.fill, &stage.list),
                STATUS_SUCCESS);
    REQUIRE(stage.call_count == 2);
    const MiniportCallRecord *calls = stage.calls;
    CHECK(calls[0].ddi == DDI_RENDER_KM && calls[0].is_multipass && calls[0].offset_in == 0);
    CHECK_EQUAL((uint32_t)calls[0].status, 0xC01E0001);
    CHECK_EQUAL(calls[0].offset_out, (128 - BINDING_BYTES) / FILL_BYTES);
    CHECK(calls[1].status == 0 && calls[1].offset_in == calls[0].offset_out);
    rig_run_refreshes(stage.rig, 1);
    CHECK(calls[2].ddi == DDI_PATCH && calls[3].ddi == DDI_SUBMIT_COMMAND);
    CHECK_EQUAL(stage.rig->sim->counters->blit_operations, RECT_COUNT);
    stage_close(&stage);
}

static Status look_around_and_refuse(Adapter *adapter, const KernelInterface *kernel)
{
    void *handle = kernel->device_handle;
    uint64_t address = 0;
    (void)adapter;
    CHECK_EQUAL(kernel->DxgkCbReadSetting(handle, "hardware_queue_depth", 99), 7);
    CHECK_EQUAL(kernel->DxgkCbReadSetting(handle, "reuse_state", 99), 0);
    CHECK_EQUAL(kernel->DxgkCbReadSetting(handle, "time_slice_ms", 99), 99);
    CHECK_EQUAL(kernel->DxgkCbReadSetting(handle, "dram.channels", 99), 99);
    CHECK_EQUAL(kernel->DxgkCbAllocateContiguousMemory(handle, 100, &address), STATUS_SUCCESS);
    CHECK(kernel->DxgkCbMapMemory(handle, address, 100) && !kernel->DxgkCbMapMemory(handle, 0, 4));
    for (int blocks = 1; blocks < 16; blocks++) {
        CHECK_EQUAL(kernel->DxgkCbAllocateContiguousMemory(handle, 100, &address), STATUS_SUCCESS);
    }
    CHECK_EQUAL(kernel->DxgkCbAllocateContiguousMemory(handle, 100, &address), STATUS_NO_MEMORY);
    return STATUS_ACCESS_DENIED;
}

static void another_table_gets_the_callbacks_and_may_refuse_to_start(void)
{
    Rig *rig = rig_create("driver.hardware_queue_depth=7 driver.reuse_state=off");
    Error error;
    Card *card = card_create(rig->sim, 1, 1, &error);
    REQUIRE(card);
    MiniportDriver driver = builtin_miniport;
    driver.DxgkDdiStartDevice = look_around_and_refuse;
    Kernel kernel;
    CHECK_EQUAL(kernel_init(&kernel, &card->fabric, (MiniportBinding){.driver = &driver},
                            &builtin_user_mode_driver),
                STATUS_ACCESS_DENIED);
    kernel_fini(&kernel);
    CHECK(!kernel.miniport.adapter);
    card_destroy(card);
    rig_destroy(rig);
}

static void flags_have_microsofts_names(void)
{
    static const struct {
        Ddi ddi;
        uint32_t flags;
        const char *text;
    } cases[] = {
        {DDI_PRESENT, 0x81, "Blt|Rotate"},
        {DDI_SUBMIT_COMMAND, 0x12, "Present|Flip"},
        {DDI_SET_SOURCE_ADDRESS, 0x1044, "FlipOnNextVSync|SharedPrimaryTransition|0x1000"},
        {DDI_BUILD_PAGING_BUFFER, 0, "Transfer"},
        {DDI_BUILD_PAGING_BUFFER, 6, "UnmapApertureSegment"},
        {DDI_RENDER, 0, ""},
    };
    char text[DDI_FLAGS_TEXT_BYTES];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ddi_name_flags(cases[i].ddi, cases[i].flags, text);
        CHECK(strcmp(text, cases[i].text) == 0);
    }
    ddi_name_flags(DDI_SET_SOURCE_ADDRESS, UINT32_MAX, text);
    CHECK_CONTAINS(text, "|MoveFlip|0xfffffe00");
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(the_fuses_describe_the_card_and_cannot_be_written),
        TEST(passes_come_back_as_data_and_leave_no_trace),
        TEST(a_pass_refuses_a_stray_offset_and_survives_no_room),
        TEST(probes_hear_each_pass_of_a_submission),
        TEST(another_table_gets_the_callbacks_and_may_refuse_to_start),
        TEST(flags_have_microsofts_names),
    };
    return RUN_TESTS(cases);
}

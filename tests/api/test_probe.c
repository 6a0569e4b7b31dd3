/* The callback for probe events: what it is told, and that it can change nothing. */
#include <stdlib.h>
#include <string.h>

#include "tests/api/kmt_fixture.h"

enum {
    FRAME_COUNT = 5
};

typedef struct Heard {
    Fixture f;
    FsMachine other;
    bool meddles;
    uint32_t types;
    uint64_t last_ns;
    uint32_t presented, displayed, refreshes, dma_buffers, submit_calls, last_crc32;
    FsMessage message;
} Heard;

static void meddle(const Heard *heard, const FsProbeEvent *event)
{
    const Fixture *f = &heard->f;
    FsHandle made = 0;
    const FsResult results[] = {
        fs_machine_advance(f->machine, 1),
        fs_machine_advance(heard->other, 1),
        fs_release(f->machine),
        fs_present(f->device),
        fs_event_create(f->machine, false, &made),
        fs_machine_inject(f->machine, "hang"),
        fs_machine_set_probe(f->machine, 0, NULL, NULL),
        fs_machine_create(NULL, &made, NULL),
        fs_machine_stop_recording(f->machine, NULL),
        fs_machine_record(heard->other, scratch_path("other").text, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        CHECK_EQUAL(results[i], FS_ERR_INVALIDCALL);
    }
    CHECK_EQUAL(made, 0);
    CHECK_EQUAL(now_ns(f), event->time_ns);
    CHECK_EQUAL(fs_kmt_query_adapter_info(f->machine, 9, &(FsKmtAdapterInfo){0}),
                FS_STATUS_INVALID_PARAMETER);
}

static void hear_retired(Heard *heard, const FsProbeFrame *frame)
{
    CHECK(frame->is_displayed && frame->present_ns <= frame->gpu_done_ns &&
          frame->gpu_done_ns < frame->displayed_ns);
    CHECK_EQUAL(frame->number, heard->displayed++);
    CHECK_TEXT(frame->present_mode, "Composed: Copy with GPU GDI");
}

static void hear_dma(Heard *heard, const FsProbeDma *dma)
{
    FsMessage packet;
    uint32_t offset = dma->start_offset;
    while (fs_kmt_disassemble_packet(dma->bytes, dma->end_offset, &offset, &packet) == FS_OK) {
    }
    CHECK_EQUAL(offset, dma->end_offset);
    heard->dma_buffers++;
}

static void hear(void *context, const FsProbeEvent *event)
{
    Heard *heard = context;
    CHECK(event->time_ns >= heard->last_ns);
    heard->last_ns = event->time_ns;
    heard->types |= event->type;
    if (event->type == FS_PROBE_FRAME_PRESENTED) {
        CHECK_EQUAL(event->frame->number, heard->presented++);
        CHECK(event->frame->present_ns <= event->time_ns && event->frame->displayed_ns == 0);
    } else if (event->type == FS_PROBE_FRAME_RETIRED) {
        hear_retired(heard, event->frame);
    } else if (event->type == FS_PROBE_REFRESH) {
        CHECK_EQUAL(event->refresh->screen.refresh, heard->refreshes++);
        heard->last_crc32 = event->refresh->screen.crc32;
    } else if (event->type == FS_PROBE_PATH) {
        CHECK_CONTAINS(event->path->present_mode, "Composed");
        CHECK(*event->path->reason);
    } else if (event->type == FS_PROBE_MESSAGE) {
        strncpy(heard->message.text, event->message, sizeof heard->message.text - 1);
    } else if (event->type == FS_PROBE_MINIPORT_CALL) {
        heard->submit_calls += strcmp(event->miniport_call->name, "DxgkDdiSubmitCommand") == 0;
    } else {
        hear_dma(heard, event->dma);
    }
    if (heard->meddles) {
        meddle(heard, event);
    }
}

typedef struct Outcome {
    uint64_t time_ns, total_bytes, refresh;
    uint32_t crc32;
    FsMessage message;
} Outcome;

/* Presents some frames and makes one mistake, while it records to the file of that name. */
static Outcome run(Heard *heard, uint32_t mask, const char *trace)
{
    Fixture *f = &heard->f;
    OK(fs_machine_create(
        &(FsMachineDesc){.monitors = &(FsMonitorDesc){.mode = "640x480@60"}, .monitor_count = 1},
        &f->machine, NULL));
    OK(fs_machine_set_probe(f->machine, mask, hear, heard));
    OK(fs_machine_record(f->machine, scratch_path(trace).text, NULL));
    OK(fs_direct3d_create(f->machine, FS_SDK_VERSION, &f->direct3d));
    OK(fs_create_device(f->direct3d, 0, FS_DEVTYPE_HAL, fixture_window(f), VERTICES, &WINDOWED,
                        &f->device));
    for (uint32_t frame = 0; frame < FRAME_COUNT; frame++) {
        fixture_show(f, 0xff000000 | frame * 50);
    }
    CHECK_EQUAL(fs_end_scene(f->device), FS_ERR_INVALIDCALL);
    const FsScreen screen = fixture_screen(f, 0);
    const Outcome outcome = {now_ns(f), fixture_counter(f, "total_bytes"), screen.refresh,
                             screen.crc32, last_message(f)};
    fixture_close(f);
    return outcome;
}

static void it_hears_of_each_frame_refresh_and_buffer(void)
{
    Heard heard = {0};
    const Outcome outcome = run(&heard, FS_PROBE_ALL, "trace");
    CHECK_EQUAL(heard.types, FS_PROBE_ALL);
    CHECK_EQUAL(heard.presented, FRAME_COUNT);
    CHECK_EQUAL(heard.displayed, FRAME_COUNT);
    CHECK_EQUAL(heard.refreshes, outcome.refresh + 1);
    CHECK_EQUAL(heard.last_crc32, outcome.crc32);
    CHECK(heard.dma_buffers > FRAME_COUNT && heard.submit_calls == heard.dma_buffers);
    CHECK_CONTAINS(heard.message.text, "EndScene");
}

static void it_hears_only_what_its_mask_has(void)
{
    for (uint32_t mask = 1; mask < FS_PROBE_ALL; mask *= 2) {
        Heard heard = {0};
        run(&heard, mask, "trace");
        CHECK_EQUAL(heard.types, mask);
    }
    const Fixture f = fixture_bare(1, NULL);
    CHECK_EQUAL(fs_machine_set_probe(f.machine, FS_PROBE_ALL + 1, hear, NULL), FS_ERR_INVALIDCALL);
    CHECK_EQUAL(fs_machine_set_probe(f.machine, FS_PROBE_ALL, NULL, NULL), FS_ERR_INVALIDCALL);
    OK(fs_machine_set_probe(f.machine, 0, NULL, NULL));
    fixture_close(&f);
}

static void a_callback_changes_neither_the_run_nor_its_trace(void)
{
    Heard meddler = {.meddles = true};
    OK(fs_machine_create(&(FsMachineDesc){.timing_only = true}, &meddler.other, NULL));
    const Outcome alone = run(&(Heard){0}, 0, "alone");
    const Outcome heard = run(&meddler, FS_PROBE_ALL, "heard");
    CHECK(heard.time_ns == alone.time_ns && heard.total_bytes == alone.total_bytes &&
          heard.crc32 == alone.crc32);
    CHECK_TEXT(heard.message.text, alone.message.text);
    OK(fs_release(meddler.other));

    size_t alone_bytes = 0;
    size_t heard_bytes = 0;
    char *alone_trace = read_whole_file(scratch_path("alone").text, &alone_bytes);
    char *heard_trace = read_whole_file(scratch_path("heard").text, &heard_bytes);
    CHECK(alone_bytes > 0 && alone_bytes == heard_bytes &&
          memcmp(alone_trace, heard_trace, alone_bytes) == 0);
    free(alone_trace);
    free(heard_trace);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(it_hears_of_each_frame_refresh_and_buffer),
        TEST(it_hears_only_what_its_mask_has),
        TEST(a_callback_changes_neither_the_run_nor_its_trace),
    };
    return RUN_TESTS(cases);
}

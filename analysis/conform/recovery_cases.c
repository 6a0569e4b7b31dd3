/* Flips go on while another program is preempted, hangs or faults. */
#include "analysis/conform/cases.h"
#include "analysis/conform/gdi_commands.h"

static Pane start_bystander(Trial *trial)
{
    PaneDesc desc = {0};
    CALL(fs_kmt_create_device(trial->machine, 0, FS_PRIORITY_ABOVE_NORMAL, &desc.device));
    const Pane pane = pane_open(trial, desc);
    pane_play(trial, &pane, 0, 8, 1);
    trial->tally = (Tally){0};
    return pane;
}

/* A fill by XOR shows whether it was drawn once, as a plain one would not. */
static void preempt_between_packets(Trial *trial, const Case *self)
{
    enum {
        SIDE = 256,
        FILLS = 120
    };
    const Bitmap expected = bitmap_create(trial, FORMAT_B8G8R8A8, (Size){SIDE, SIDE});
    const FsAllocationListEntry list[] = {
        [GDI_TARGET] = {allocation_make(trial, allocation_desc(expected.format, expected.size, 0)),
                        true}};
    const Pane bystander = start_bystander(trial);
    GdiCommands commands = {0};
    (void)self;
    for (int32_t i = 0; i < FILLS; i++) {
        const Rect rect = {0, i, SIDE, SIDE};
        const GdiOperation op = {GDI_COLORFILL,   .rop3 = 0x5a,
                                 .to = rect,      .color = trial_random(trial),
                                 .clip_count = 1, .clip = {rect}};
        gdi_model_draw(&(GdiModel){SIDE, .target = bitmap_pixels(&expected)}, &op);
        gdi_commands_add(&commands, &op, 0);
    }
    trial_check(trial, FS_OK, gdi_commands_submit(trial, &commands, list, COUNT_OF(list)));
    pane_play(trial, &bystander, 8, 20, 1);
    trial_note_call(trial, "DxgkDdiPreemptCommand and DxgkDdiSubmitCommand, to resume %d fills",
                    FILLS);
    expect_allocation(trial, list[GDI_TARGET].allocation, &expected);
    EXPECT_THAT(trial_counter(trial, "preemptions") > 0, "the fills to be preempted",
                "no preemption");
}

static void preempt_long_work(Trial *trial, const Case *self)
{
    const Pane bystander = start_bystander(trial);
    const Tally *tally = &trial->tally;
    (void)self;
    CALL(fs_kmt_draw_work(trial->device, 0, 300000000, 0));
    CALL(fs_kmt_flush(trial->device));
    pane_play(trial, &bystander, 8, 30, 1);
    trial_note_call(trial, "DxgkDdiPreemptCommand, during 300 ms of another device's work");
    EXPECT_THAT(tally->longest_hold <= 2, "the flips to go on", "a frame held for %u refreshes",
                low_dword(tally->longest_hold));
    CALL(fs_kmt_finish(trial->device));
    expect_screen_color(trial, 0, trial->screen, numbered_color(37));
}

static const struct {
    const char *name, *injection, *meaning;
    bool resets_adapter;
    uint32_t timeouts;
} mishaps[] = {
    {"hang", "hang", "A hung node is reset, and only the offender is removed", false, 1},
    {"fault", "corrupt", "So is one that faults", false, 0},
    {"wedge", "wedge", "A node that ignores its reset takes an adapter reset", true, 1},
};

static void recover(Trial *trial, const Case *self)
{
    const FsAllocation target =
        allocation_make(trial, allocation_desc(FORMAT_B8G8R8A8, (Size){64, 64}, 0));
    const bool resets_adapter = mishaps[self->arguments[0]].resets_adapter;
    Pane bystander = start_bystander(trial);
    CALL(fs_kmt_finish(bystander.device));
    CALL(fs_machine_inject(trial->machine, mishaps[self->arguments[0]].injection));
    CALL(fs_kmt_color_fill(trial->device, target, NULL, 0));
    CALL(fs_kmt_flush(trial->device));
    trial_note_call(trial, "%s, after a %s",
                    resets_adapter ? "DxgkDdiResetFromTimeout" : "DxgkDdiResetEngine",
                    mishaps[self->arguments[0]].name);
    wait_refreshes(trial, 30);
    trial_check(trial, FS_DXGI_ERROR_DEVICE_HUNG, fs_kmt_get_device_removed_reason(trial->device));
    trial_check(trial, resets_adapter ? FS_DXGI_ERROR_DEVICE_RESET : FS_OK,
                fs_kmt_get_device_removed_reason(bystander.device));
    EXPECT_THAT(trial_counter(trial, "timeouts") == mishaps[self->arguments[0]].timeouts,
                "a hang to take one timeout, and a fault none", "%u timeouts",
                low_dword(trial_counter(trial, "timeouts")));
    if (resets_adapter) {
        pane_close(trial, &bystander);
        bystander = start_bystander(trial);
    }
    pane_play(trial, &bystander, 8, 8, 1);
    expect_screen_color(trial, 0, trial->screen, numbered_color(15));
}

static void lose_an_interrupt(Trial *trial, const Case *self)
{
    const Pane pane = start_bystander(trial);
    (void)self;
    CALL(fs_machine_inject(trial->machine, "lost-interrupt"));
    pane_play(trial, &pane, 8, 12, 1);
    CALL(fs_kmt_finish(pane.device));
    trial_note_call(trial, "DxgkDdiQueryCurrentFence, with no interrupt before it");
    expect_screen_color(trial, 0, trial->screen, numbered_color(19));
    trial_check(trial, FS_OK, fs_kmt_get_device_removed_reason(pane.device));
}

void add_recovery_cases(CaseList *list)
{
    case_add(list,
             (Case){.meaning = "A preempted buffer resumes where it stopped",
                    preempt_between_packets,
                    "gpu.clock_mhz=20 blit.pixels_per_clock=1"},
             "preemption/resume");
    case_add(list,
             (Case){.meaning = "Flips go on during another device's long work", preempt_long_work},
             "preemption/work");
    for (uint32_t i = 0; i < COUNT_OF(mishaps); i++) {
        case_add(list,
                 (Case){.meaning = mishaps[i].meaning,
                        recover,
                        "driver.tdr_delay_ms=100",
                        .arguments = {i}},
                 "recovery/%s", mishaps[i].name);
    }
    case_add(
        list,
        (Case){.meaning = "A fence is found although its interrupt was lost", lose_an_interrupt},
        "recovery/lost-interrupt");
}

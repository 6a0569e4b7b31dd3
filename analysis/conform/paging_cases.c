/* BuildPagingBuffer and Patch: what an allocation holds does not depend on where it has been. */
#include "analysis/conform/cases.h"

typedef struct Kept {
    FsAllocation allocation;
    Bitmap contents;
} Kept;

static Kept keep_noise(Trial *trial, Size size)
{
    const Kept kept = {allocation_make(trial, allocation_desc(FORMAT_B8G8R8A8, size, 0)),
                       bitmap_noise(trial, FORMAT_B8G8R8A8, size)};
    upload(trial, kept.allocation, &kept.contents);
    return kept;
}

static void evict_and_restore(Trial *trial, const Case *self)
{
    Kept kept[40];
    const uint32_t count = self->arguments[0];
    for (uint32_t i = 0; i < count; i++) {
        kept[i] = keep_noise(trial, (Size){self->arguments[1] + i, self->arguments[1]});
    }
    evict_everything(trial);
    for (uint32_t i = count; i-- > 0;) {
        trial_note_call(trial, "DxgkDdiBuildPagingBuffer, to transfer allocation %u out and in", i);
        expect_allocation(trial, kept[i].allocation, &kept[i].contents);
    }
}

static void fill_new_allocations(Trial *trial, const Case *self)
{
    const Bitmap zeros = bitmap_create(trial, FORMAT_B8G8R8A8, (Size){300, 200});
    (void)self;
    evict_everything(trial);
    const FsAllocation fresh = allocation_make(trial, allocation_desc(zeros.format, zeros.size, 0));
    trial_note_call(trial, "DxgkDdiBuildPagingBuffer, to fill memory that another has used");
    expect_allocation(trial, fresh, &zeros);
}

static void remap_the_aperture(Trial *trial, const Case *self)
{
    const Size size = {256, 200};
    const FsAllocation target = allocation_make(trial, allocation_desc(FORMAT_B8G8R8A8, size, 0));
    Kept kept[12];
    (void)self;
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        kept[i].allocation = allocation_make(
            trial, allocation_desc(FORMAT_B8G8R8A8, size, FS_ALLOCATION_CPU_VISIBLE));
        kept[i].contents = bitmap_noise(trial, FORMAT_B8G8R8A8, size);
        upload(trial, kept[i].allocation, &kept[i].contents);
    }
    for (size_t turn = 0; turn < 2 * COUNT_OF(kept); turn++) {
        const Kept *source = &kept[turn * 5 % COUNT_OF(kept)];
        CALL(fs_kmt_blt(trial->device, source->allocation, NULL, target, NULL, 0,
                        FS_ROTATION_IDENTITY));
        trial_note_call(trial, "DxgkDdiBuildPagingBuffer, to map the source of a blt");
        expect_allocation(trial, target, &source->contents);
    }
}

/* The sources together are larger than video memory, so the one buffer has to run in parts. */
static void split_a_buffer(Trial *trial, const Case *self)
{
    const Size size = {256, 240};
    const Kept target = keep_noise(trial, size);
    Kept kept[12];
    (void)self;
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        kept[i] = keep_noise(trial, size);
        CALL(fs_kmt_finish(trial->device));
    }
    for (uint32_t i = 0; i < COUNT_OF(kept); i++) {
        const FsRect band = public_rect(rect_at(0, 20 * (int32_t)i, size.width, 20));
        CALL(fs_kmt_blt(trial->device, kept[i].allocation, &band, target.allocation, &band, 0,
                        FS_ROTATION_IDENTITY));
        bitmap_paste(
            &target.contents, (Point){0, band.top},
            &(Bitmap){FORMAT_B8G8R8A8, {size.width, 20}, bitmap_at(&kept[i].contents, 0, 20 * i)});
    }
    trial_note_call(trial,
                    "DxgkDdiRender, DxgkDdiPatch and DxgkDdiSubmitCommand, for a split buffer");
    expect_allocation(trial, target.allocation, &target.contents);
}

void add_paging_cases(CaseList *list)
{
    case_add(list,
             (Case){.meaning = "Evicted allocations come back whole",
                    evict_and_restore,
                    "memory.video_mib=2",
                    .arguments = {4, 100}},
             "paging/transfer");
    case_add(list,
             (Case){.meaning = "So does one of 6 MiB",
                    evict_and_restore,
                    "memory.video_mib=8",
                    .arguments = {1, 1250}},
             "paging/large");
    case_add(list,
             (Case){.meaning = "So do many, through paging buffers of 128 bytes",
                    evict_and_restore,
                    "memory.video_mib=2 driver.dma_buffer_bytes=128",
                    .arguments = {40, 24}},
             "paging/multipass");
    case_add(list,
             (Case){.meaning = "A new allocation reads as zeros, whatever was there",
                    fill_new_allocations,
                    "memory.video_mib=2"},
             "paging/fill");
    case_add(list,
             (Case){.meaning = "Surfaces take turns in a small aperture",
                    remap_the_aperture,
                    "memory.aperture_mib=1"},
             "paging/aperture");
    case_add(list,
             (Case){.meaning = "A buffer whose allocations do not fit together runs in parts",
                    split_a_buffer,
                    "memory.video_mib=2"},
             "paging/split");
}

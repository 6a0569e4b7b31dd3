#include "workloads/replay/groups.h"

#include <math.h>
#include <stdlib.h>

enum {
    FEWEST_FRAMES = 100,
    BUSY_PCT = 60,
};

static double completion_gap_ps(const CaptureFrame *frame)
{
    return (double)frame->gpu_done_ps - (double)frame[-1].gpu_done_ps;
}

/* Whether a frame took clearly longer or shorter than both of its neighbours, which are alike. */
static bool alternates(const CaptureFrame *frame)
{
    const double before_ps = completion_gap_ps(frame - 1);
    const double after_ps = completion_gap_ps(frame + 1);
    const double step_ps = fabs(completion_gap_ps(frame) - before_ps);
    return step_ps > (before_ps + completion_gap_ps(frame)) / 25 &&
           fabs(after_ps - before_ps) < step_ps / 2;
}

static bool is_presented_late(const CaptureFrame *frame)
{
    const double busy_ps = completion_gap_ps(frame) * frame->gpu_load_pct / 100;
    return frame->gpu_load_pct >= BUSY_PCT &&
           (double)(frame->gpu_done_ps - frame->present_ps) < 0.5 * busy_ps;
}

bool stream_seems_generated(const CaptureStream *stream)
{
    size_t signs = 0;
    for (size_t i = 2; i + 1 < stream->frame_count; i++) {
        const CaptureFrame *frame = &stream->frames[i];
        signs += frame->has_gpu_done && frame->gpu_busy_ps == 0 && frame->sync_interval == 0 &&
                 (alternates(frame) || is_presented_late(frame));
    }
    return stream->generated_count == 0 && stream->frame_count >= FEWEST_FRAMES &&
           3 * signs > 2 * stream->frame_count;
}

/* The application's Present is the group's first, and its work ends with the group's last frame. */
static CaptureFrame merge(const CaptureFrame *rows, uint8_t count)
{
    CaptureFrame frame = rows[0];
    frame.group_frames = count;
    frame.is_generated = false;
    for (const CaptureFrame *row = rows + 1; row < rows + count; row++) {
        frame.in_present_ps += row->in_present_ps;
        frame.gpu_done_ps = MAX(frame.gpu_done_ps, row->gpu_done_ps);
        frame.gpu_busy_ps += row->gpu_busy_ps;
    }
    return frame;
}

bool groups_init(Groups *groups, const CaptureStream *stream, bool pairs_unmarked)
{
    *groups = (Groups){.rendered = *stream};
    groups->rendered.outcomes = NULL;
    if (stream->generated_count == 0 && !pairs_unmarked) {
        return true;
    }
    groups->rendered.frames = groups->merged = calloc(stream->frame_count, sizeof *groups->merged);
    groups->group_of_row = calloc(stream->frame_count, sizeof *groups->group_of_row);
    if (!groups->merged || !groups->group_of_row) {
        return false;
    }
    uint32_t count = 0;
    for (size_t row = 0; row < stream->frame_count; count++) {
        const size_t size =
            pairs_unmarked ? MIN(stream->frame_count - row, 2) : stream->frames[row].group_frames;
        groups->merged[count] = merge(&stream->frames[row], (uint8_t)size);
        for (const size_t end = row + size; row < end; row++) {
            groups->group_of_row[row] = count;
        }
    }
    groups->rendered.frame_count = count;
    return true;
}

void groups_fini(Groups *groups)
{
    free(groups->merged);
    free(groups->group_of_row);
}

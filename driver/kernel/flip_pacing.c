#include "driver/kernel/flip_pacing.h"

#include <string.h>

#define MAX_METERING_PS (3 * PS_PER_MS)
/* A group that follows a stall is not spread over the stall's length. */
#define MAX_SPACING_PS (50 * PS_PER_MS)

enum {
    METERED_INTERVALS = 4
};

_Static_assert((int)PACING_HISTORY > (int)MAX_GROUP_FRAMES, "the history spans a whole group");

static uint64_t interval_ps(const FlipPacing *pacing, size_t frames_ago)
{
    return earlier_by(pacing->done_ps[frames_ago], pacing->done_ps[frames_ago + 1]);
}

/*
 * The delay is chosen before the frame completes, from the frames before it. If every other one was
 * slow, and this is one of the quick kind, it waits for half of their difference.
 */
static uint64_t metering_ps(const FlipPacing *pacing)
{
    if (pacing->frames <= METERED_INTERVALS + 1) {
        return 0;
    }
    const uint64_t others_ps = interval_ps(pacing, 1) + interval_ps(pacing, 3);
    const uint64_t alike_ps = interval_ps(pacing, 2) + interval_ps(pacing, 4);
    return MIN(earlier_by(others_ps, alike_ps) / METERED_INTERVALS, MAX_METERING_PS);
}

static uint64_t spacing_ps(const FlipPacing *pacing, uint32_t group_frames)
{
    const uint64_t group_ps = earlier_by(pacing->done_ps[0], pacing->done_ps[group_frames]);
    return pacing->frames > group_frames ? MIN(group_ps / group_frames, MAX_SPACING_PS) : 0;
}

uint64_t flip_pacing_add(FlipPacing *pacing, PacedFrame frame)
{
    uint64_t due_ps = frame.done_ps;
    memmove(pacing->done_ps + 1, pacing->done_ps, (PACING_HISTORY - 1) * sizeof due_ps);
    pacing->done_ps[0] = frame.done_ps;
    pacing->frames++;
    if (frame.group_frames > 1 && pacing->is_in_group) {
        due_ps = MAX(due_ps, pacing->last_due_ps + spacing_ps(pacing, frame.group_frames));
    } else if (frame.group_frames <= 1 && frame.is_metered) {
        due_ps += metering_ps(pacing);
    }
    pacing->is_in_group = frame.is_generated;
    pacing->last_due_ps = due_ps;
    return due_ps > frame.done_ps ? due_ps : 0;
}

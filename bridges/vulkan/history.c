#include "bridges/vulkan/history.h"

static uint64_t max_u64(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

void history_restart(History *history)
{
    history->pending = history->unreported = history->end;
    history->completed_id = 0;
}

void history_add(History *history, const Frame *frame)
{
    history->frames[history->end++ % HISTORY_FRAMES] = *frame;
    uint64_t oldest = max_u64(history->end, HISTORY_FRAMES) - HISTORY_FRAMES;
    history->pending = max_u64(history->pending, oldest);
    history->unreported = max_u64(history->unreported, oldest);
}

/* The first refresh that a frame could have had, were it not held for its desired time. */
static uint64_t earliest_ns(const Frame *frame, uint64_t last_shown_ns, uint64_t refresh_ns)
{
    /* Half a refresh excludes the last frame's own, however the times were rounded. */
    uint64_t free_ns = max_u64(frame->ready_ns, last_shown_ns + refresh_ns / 2);
    if (!frame->time.desiredPresentTime || !refresh_ns || frame->shown_ns < free_ns) {
        return frame->shown_ns;
    }
    return free_ns + (frame->shown_ns - free_ns) % refresh_ns;
}

void history_retire(History *history, const LaunchRetired *retired, uint64_t refresh_ns)
{
    if (retired->number < history->pending || retired->number >= history->end) {
        return;
    }
    Frame *frame = &history->frames[retired->number % HISTORY_FRAMES];
    frame->retired = true;
    frame->ready_ns = retired->ready_ns;
    frame->shown_ns = retired->shown_ns;
    frame->earliest_ns = earliest_ns(frame, history->last_shown_ns, refresh_ns);
    history->last_shown_ns = max_u64(history->last_shown_ns, frame->shown_ns);

    /* A frame can be dropped while an older one still waits for its refresh. */
    for (; history->pending < history->end; history->pending++) {
        const Frame *oldest = &history->frames[history->pending % HISTORY_FRAMES];
        if (!oldest->retired) {
            break;
        }
        history->completed_id = max_u64(history->completed_id, oldest->present_id);
    }
}

bool history_frames_after(const History *history, uint64_t present_id, uint32_t *count)
{
    for (uint64_t number = history->pending; number < history->end; number++) {
        if (history->frames[number % HISTORY_FRAMES].present_id >= present_id) {
            *count = (uint32_t)(history->end - number - 1);
            return true;
        }
    }
    return false;
}

static VkPastPresentationTimingGOOGLE timing_of(const Frame *frame)
{
    return (VkPastPresentationTimingGOOGLE){
        .presentID = frame->time.presentID,
        .desiredPresentTime = frame->time.desiredPresentTime,
        .actualPresentTime = frame->shown_ns,
        .earliestPresentTime = frame->earliest_ns,
        .presentMargin = max_u64(frame->earliest_ns, frame->ready_ns) - frame->ready_ns,
    };
}

VkResult history_take_timings(History *history, uint32_t *count,
                              VkPastPresentationTimingGOOGLE *timings)
{
    uint32_t found = 0;
    for (uint64_t number = history->unreported; number < history->pending; number++) {
        const Frame *frame = &history->frames[number % HISTORY_FRAMES];
        if (!frame->wants_timing || !frame->shown_ns) {
            continue;
        }
        if (timings) {
            if (found == *count) {
                return VK_INCOMPLETE;
            }
            timings[found] = timing_of(frame);
            history->unreported = number + 1;
        }
        found++;
    }
    *count = found;
    return VK_SUCCESS;
}

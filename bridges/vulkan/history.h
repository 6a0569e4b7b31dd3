/* What became of the open swap chain's latest frames, for present wait and display timing. */
#ifndef BRIDGES_VULKAN_HISTORY_H
#define BRIDGES_VULKAN_HISTORY_H

#include "bridges/vulkan/dispatch.h"
#include "traces/launch_protocol.h"

#include <stdbool.h>

enum {
    HISTORY_FRAMES = 256
};

typedef struct Frame {
    uint64_t present_id; /* VK_KHR_present_id's, or 0 */
    bool wants_timing;
    VkPresentTimeGOOGLE time;
    bool retired;
    uint64_t ready_ns, earliest_ns, shown_ns;
} Frame;

/* Frames are numbered as in LaunchRetired. */
typedef struct History {
    Frame frames[HISTORY_FRAMES];
    uint64_t end;        /* the next frame's number */
    uint64_t pending;    /* the oldest frame that has not retired */
    uint64_t unreported; /* the oldest frame whose timing the program has not had */
    uint64_t completed_id;
    uint64_t last_shown_ns;
} History;

/* Forgets the frames so far, which were another swap chain's. */
void history_restart(History *history);

void history_add(History *history, const Frame *frame);
void history_retire(History *history, const LaunchRetired *retired, uint64_t refresh_ns);

/* Counts the frames after the one that will complete `present_id`. False if there is none yet. */
bool history_frames_after(const History *history, uint64_t present_id, uint32_t *count);

/* As vkGetPastPresentationTimingGOOGLE: each frame that was shown is reported once. */
VkResult history_take_timings(History *history, uint32_t *count,
                              VkPastPresentationTimingGOOGLE *timings);

#endif

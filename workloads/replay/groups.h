/* A stream as its application rendered it, with each group of generated frames as one frame. */
#ifndef WORKLOADS_REPLAY_GROUPS_H
#define WORKLOADS_REPLAY_GROUPS_H

#include "traces/capture/capture.h"

typedef struct Groups {
    CaptureStream rendered; /* it has no outcomes */
    CaptureFrame *merged;   /* its frames, unless they are the recorded stream's own */
    uint32_t *group_of_row; /* NULL if each row is a frame */
} Groups;

/*
 * Whether a stream has generated frames that its file does not mark. They come in pairs that
 * complete alternately soon and late, or are presented only once they are nearly finished.
 */
bool stream_seems_generated(const CaptureStream *stream);

/* With `pairs_unmarked`, every two rows make a group. False if the host is out of memory. */
bool groups_init(Groups *groups, const CaptureStream *stream, bool pairs_unmarked);
void groups_fini(Groups *groups); /* also after a failure, or on all zeros */

#endif

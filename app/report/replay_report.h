/* What a capture adds to the reports: scores, a what-if's figures, and advice. Other runs add none.
 */
#ifndef APP_REPORT_REPLAY_REPORT_H
#define APP_REPORT_REPLAY_REPORT_H

#include "app/report/json.h"

/* Whether it replays the recording unchanged, so that the two can be compared frame by frame. */
bool replay_is_scored(const ReplayResult *replay);

void print_replayed_stream(FILE *out, const ReplayResult *replay, size_t stream);
void print_advice(FILE *out, const Report *report);

/*
 * Adds a stream's replay figures to the object. Ownership and failure are as for
 * json_with_member().
 */
json_t *json_with_replayed_stream(json_t *object, const ReplayResult *replay, size_t stream);
json_t *json_with_replay(json_t *document, const Report *report);

#endif

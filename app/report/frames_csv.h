/* Writes a row for each frame, in order of Present, as soon as its fate and its CRC are known. */
#ifndef APP_REPORT_FRAMES_CSV_H
#define APP_REPORT_FRAMES_CSV_H

#include <stdio.h>

#include "analysis/live.h"

/* What a row says of the first refresh to show its frame. */
typedef struct RefreshMark {
    uint32_t crc32;
    bool has_crc32, torn;
} RefreshMark;

typedef struct FramesCsv {
    Run *run;
    Probe probe;
    FILE *out;
    struct CsvStream *streams;
    size_t stream_count, stream_capacity;
    List rows; /* not yet written */
    /* Each monitor's last refreshes, since the driver may hear of a frame long after it was shown.
     */
    RefreshMark recent[MAX_OUTPUTS][256];
} FramesCsv;

void frames_csv_attach(FramesCsv *csv, Run *run, FILE *out);

/* Both also take a FramesCsv that is all zeros. A frame still on its way gets no row. */
void frames_csv_finish(FramesCsv *csv);
void frames_csv_detach(FramesCsv *csv);

#endif

#include "app/report/frames_csv.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "app/report/csv.h"
#include "sim/util/array.h"

typedef struct CsvStream {
    uint64_t last_present_ps, last_displayed_ps;
    bool presented, displayed;
} CsvStream;

typedef struct Row {
    ListNode link;
    FrameRecord frame;
    uint32_t monitor; /* the monitor that paces the frame, whose refreshes `frame.refresh` counts */
    bool scanned;
    RefreshMark scanout; /* the first refresh that showed the frame */
} Row;

/* PresentMon 1.x writes 0 where there is no value. */
static void write_span(FILE *out, bool known, uint64_t from, uint64_t to)
{
    fprintf(out, "%.6f,", known && to > from ? from_ps(to - from, PS_PER_MS) : 0);
}

static void write_explanation(FILE *out, const FrameRecord *frame)
{
    fputc(',', out);
    for (size_t part = 0; part < PART_PRESENT; part++) {
        write_span(out, true, 0, part == PART_CPU ? frame->notes.cpu_ps : frame->parts_ps[part]);
    }
    fprintf(out, "%s,", frame_causes[frame->cause].name);
    write_span(out, true, 0, frame->notes.gpu_ps);
    fprintf(out, "%u,%u,%.9g,", frame->stream->frame_latency, frame->stream->buffer_count,
            frame->stream->fps_limit);
    write_span(out, true, 0, frame->parts_ps[PART_PRESENT]);
    fputs(frame->is_generated ? "Generated\n" : "Application\n", out);
}

/*
 * PresentMon's PresentFlags are the application's, and ALLOW_TEARING is legal only for a DXGI
 * flip-model window. Its AllowsTearing is the kernel's: a composed frame never has it.
 */
static void write_call(FILE *out, const FrameRecord *frame)
{
    const char *runtime = frame->stream->runtime;
    const bool takes_flag =
        strcmp(runtime, "D3D9") != 0 &&
        (frame->mode == PRESENT_MODE_COMPOSED_FLIP ||
         frame->mode == PRESENT_MODE_INDEPENDENT_FLIP || frame->mode == PRESENT_MODE_OVERLAY_FLIP);
    const PresentModeInfo *mode = present_mode_info(frame->mode);
    csv_write_text(out, *runtime ? runtime : "Other");
    fprintf(out, ",%d,%u,%d,%s,",
            frame->notes.has_recorded_sync ? frame->notes.recorded_sync : (int)frame->sync_interval,
            frame->present_flags & ~(takes_flag ? 0 : (uint32_t)PRESENT_ALLOW_TEARING),
            frame->allows_tearing && mode->scanned_directly, mode->name);
}

static void write_row(FramesCsv *csv, const Row *row)
{
    FILE *out = csv->out;
    const Setup *setup = run_setup(csv->run);
    const FrameRecord *frame = &row->frame;
    CsvStream *stream = &csv->streams[frame->stream->index];
    const bool displayed = frame->fate == FRAME_DISPLAYED;
    csv_write_text(out, frame->stream->application);
    fprintf(out, ",%u,0x%016" PRIX64 ",", frame->stream->process_id,
            frame->stream->swap_chain_address);
    write_call(out, frame);
    fprintf(out, "%d,%.9f,", !displayed,
            setup->time_origin_s + from_ps(frame->present_ps, PS_PER_S));
    write_span(out, stream->presented, stream->last_present_ps, frame->present_ps);
    write_span(out, displayed && stream->displayed, stream->last_displayed_ps, frame->displayed_ps);
    write_span(out, true, 0, frame->notes.in_present_ps);
    write_span(out, frame->gpu_done_ps != NEVER_PS, frame->present_ps + frame->notes.assumed_ps,
               frame->gpu_done_ps);
    write_span(out, displayed, frame->present_ps, frame->displayed_ps);
    fprintf(out, "%" PRIu64 ",", frame->number);
    if (displayed) {
        fprintf(out, "%" PRIu64, frame->refresh);
        stream->displayed = true;
        stream->last_displayed_ps = frame->displayed_ps;
    }
    fputs(!row->scanned ? ",," : row->scanout.torn ? ",1," : ",0,", out);
    if (row->scanned && row->scanout.has_crc32) {
        fprintf(out, "%08x", row->scanout.crc32);
    }
    write_explanation(out, frame);
    stream->presented = true;
    stream->last_present_ps = frame->present_ps;
}

static void write_settled_rows(FramesCsv *csv)
{
    for (Row *row; (row = LIST_FIRST(&csv->rows, Row, link)) &&
                   (row->scanned || row->frame.fate == FRAME_DROPPED);) {
        write_row(csv, row);
        free(LIST_POP(&csv->rows, Row, link));
    }
}

static void note_scanout(FramesCsv *csv, uint32_t monitor, const ScanoutRecord *scanout)
{
    RefreshMark *recent = csv->recent[monitor];
    const size_t kept = COUNT_OF(csv->recent[monitor]);
    recent[scanout->refresh % kept] =
        (RefreshMark){scanout->crc32, scanout->pixels != NULL, scanout->torn};
    LIST_FOR_EACH(Row, row, &csv->rows, link) {
        const uint64_t first = row->frame.refresh;
        if (row->monitor == monitor && row->frame.fate == FRAME_DISPLAYED && !row->scanned &&
            first <= scanout->refresh) {
            row->scanned = true;
            row->scanout =
                recent[(scanout->refresh - first < kept ? first : scanout->refresh) % kept];
        }
    }
    write_settled_rows(csv);
}

static void add_row(FramesCsv *csv, const FrameRecord *frame)
{
    CsvStream *streams = array_fill_to(csv->streams, &csv->stream_count, &csv->stream_capacity,
                                       (size_t)frame->stream->index + 1, sizeof *streams);
    Row *row = streams ? calloc(1, sizeof *row) : NULL;
    csv->streams = streams ? streams : csv->streams;
    if (!row) {
        run_fail(csv->run, &(Error){NO_MEMORY_TEXT});
        return;
    }
    row->frame = *frame;
    row->monitor = frame->stream->output;
    list_append(&csv->rows, &row->link);
}

static void receive(void *context, const ProbeEvent *event)
{
    FramesCsv *csv = context;
    if (event->type == PROBE_FRAME_PRESENTED) {
        add_row(csv, event->frame);
    } else if (event->type == PROBE_FRAME_RETIRED) {
        Row *row = LIST_LAST(&csv->rows, Row, link);
        while (row && row->frame.serial != event->frame->serial) {
            row = LIST_PREVIOUS(&csv->rows, row, Row, link);
        }
        if (row) {
            row->frame = *event->frame;
        }
    } else if (event->type == PROBE_SCANOUT) {
        note_scanout(csv, event->monitor, event->scanout);
    }
}

void frames_csv_attach(FramesCsv *csv, Run *run, FILE *out)
{
    *csv = (FramesCsv){run, {.receive = receive, .context = csv}, .out = out};
    list_init(&csv->rows);
    run_attach(run, &csv->probe);
    fputs(
        "Application,ProcessID,SwapChainAddress,Runtime,SyncInterval,PresentFlags,AllowsTearing,"
        "PresentMode,Dropped,TimeInSeconds,MsBetweenPresents,MsBetweenDisplayChange,MsInPresentAPI,"
        "MsUntilRenderComplete,MsUntilDisplayed,FrameNumber,Refresh,Torn,FrameCrc32,"
        "MsCpu,MsGpuQueue,MsGpu,MsFlipQueue,MsCompositor,MsVblankWait,"
        "Cause,msGPUActive,MaxFrameLatency,BufferCount,FpsLimit,MsPresentWait,FrameType\n",
        out);
}

void frames_csv_finish(FramesCsv *csv)
{
    if (!csv->out) {
        return;
    }
    LIST_FOR_EACH(Row, row, &csv->rows, link) {
        if (row->frame.fate != FRAME_PENDING) {
            write_row(csv, row);
        }
    }
}

void frames_csv_detach(FramesCsv *csv)
{
    probe_detach(&csv->probe);
    while (csv->out && !list_is_empty(&csv->rows)) {
        free(LIST_POP(&csv->rows, Row, link));
    }
    free(csv->streams);
    csv->streams = NULL;
}

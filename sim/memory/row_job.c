/* A row pipeline's work as a job that memory can advance by whole rows. */
#include <math.h>

#include "sim/memory/row_pipeline.h"

/* Paces that differ by less than this load memory alike. */
#define PACE_STEP 1.02

enum {
    FEWEST_ROWS = 96, /* in a shorter job, filling and emptying the pipeline count for too much */
    ROWS_TO_LEARN = 256,
};

static RowAccess access_of(const RowPipeline *pipeline, uint32_t row)
{
    RowAccess access = {0};
    pipeline->engine.describe(pipeline->engine.context, row, &access);
    return access;
}

static JobBytes bytes_of(const RowAccess *access)
{
    JobBytes bytes = {.written = (uint64_t)access->write.bytes * access->write.lines};
    for (uint32_t i = 0; i < access->read_count; i++) {
        bytes.read += (uint64_t)access->reads[i].bytes * access->reads[i].lines;
    }
    return bytes;
}

/* How far the reads lie from the write decides how often they meet in a bank. */
RowOutline row_outline(const RowPipeline *pipeline)
{
    const RowJob *job = &pipeline->job;
    if (job->end_row - job->first_row < FEWEST_ROWS || job->decodes ||
        !pipeline->port.memory->forward.mixes) {
        return (RowOutline){0};
    }
    const RowAccess first = access_of(pipeline, job->first_row);
    const RowAccess last = access_of(pipeline, job->end_row - 1);
    const JobBytes bytes = bytes_of(&first);
    uint64_t shape =
        shape_with(job->client, (uint64_t)(log((double)job->row_ps + 1) / log(PACE_STEP)));
    shape = shape_with(shape_with(shape_with(shape, bytes.read), bytes.written),
                       first.write.pitch_bytes);
    uint64_t highest = first.write.address;
    for (uint32_t i = 0; i < first.read_count; i++) {
        shape = shape_with(shape, first.reads[i].address - first.write.address);
        highest = MAX(highest, first.reads[i].address);
    }
    return (RowOutline){highest < SYSTEM_MEMORY_BASE ? shape | 1 : 0,
                        MIN(first.write.address, last.write.address),
                        MAX(extent_end_address(&first.write), extent_end_address(&last.write))};
}

/* A write to a surface that is being scanned tears it, or wakes the panel, at a line that matters.
 */
static JobState inspect(const MemoryPort *port, JobProgress *progress)
{
    const RowPipeline *pipeline = CONTAINER_OF(port, RowPipeline, port);
    const RowJob *job = &pipeline->job;
    const RowOutline *outline = &pipeline->outline;
    const uint32_t rows_left =
        low_dword(earlier_by(job->end_row, pipeline->write_row + job->depth + 1));
    if (outline->shape == 0 || rows_left < 2 ||
        memory_is_watched(port->memory, outline->write_begin, outline->write_end)) {
        return JOB_UNSTEADY;
    }
    *progress = (JobProgress){outline->shape, pipeline->write_row, rows_left,
                              ROWS_TO_LEARN,  (double)job->row_ps, pipeline->lost_ps};
    const bool begins_write =
        port->run.write && pipeline->cursor.line == 0 && pipeline->cursor.offset_bytes == 0;
    return begins_write && pipeline->write_row > job->first_row ? JOB_STEADY : JOB_MID_ROW;
}

/* The reads stay as far ahead of the writes as they were. */
static JobBytes advance(MemoryPort *port, uint32_t rows, uint64_t now_ps)
{
    RowPipeline *pipeline = CONTAINER_OF(port, RowPipeline, port);
    const bool is_even = pipeline->job.has_even_rows;
    const JobBytes each = bytes_of(
        &pipeline->slots[(pipeline->write_row - pipeline->advanced_rows) % ROW_MAX_DEPTH].access);
    JobBytes sum = is_even ? (JobBytes){rows * each.read, rows * each.written} : (JobBytes){0};
    (void)now_ps;
    for (uint32_t i = 0; !is_even && i < rows; i++) {
        const RowAccess read = access_of(pipeline, pipeline->read_row + i);
        const RowAccess written = access_of(pipeline, pipeline->write_row + i);
        sum.read += bytes_of(&read).read;
        sum.written += bytes_of(&written).written;
    }
    pipeline->read_row += rows;
    pipeline->write_row += rows;
    pipeline->advanced_rows += rows;
    if (pipeline->pixels) {
        row_pipeline_report_pixels(pipeline);
    }
    return sum;
}

static void resume(MemoryPort *port, uint64_t span_ps)
{
    RowPipeline *pipeline = CONTAINER_OF(port, RowPipeline, port);
    uint64_t inputs_ps[ROW_MAX_DEPTH];
    for (uint32_t row = pipeline->write_row; row < pipeline->read_row; row++) {
        inputs_ps[row % ROW_MAX_DEPTH] =
            pipeline->slots[(row - pipeline->advanced_rows) % ROW_MAX_DEPTH].inputs_ps + span_ps;
    }
    for (uint32_t row = pipeline->write_row; row < pipeline->read_row; row++) {
        pipeline->slots[row % ROW_MAX_DEPTH] =
            (RowSlot){access_of(pipeline, row), inputs_ps[row % ROW_MAX_DEPTH]};
    }
    pipeline->advanced_rows = 0;
    pipeline->computed_ps += span_ps;
    pipeline->done_ps += span_ps;
    const Extent *write = &pipeline->slots[pipeline->write_row % ROW_MAX_DEPTH].access.write;
    port_request(port,
                 (MemoryRun){write->address, port->run.ready_ps + span_ps, write->bytes, true});
}

const JobHooks row_job_hooks = {inspect, advance, resume};

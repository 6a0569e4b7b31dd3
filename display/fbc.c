#include "display/fbc.h"

/* Each head's copy lies in spare DRAM, with room for the largest screen. */
#define COPY_SPACING_BYTES (2048 * MIB)

static void request_write(Fbc *fbc, uint64_t now_ps)
{
    if (fbc->written_bytes < fbc->fetched_bytes) {
        port_request(&fbc->port,
                     (MemoryRun){fbc->address + fbc->written_bytes, now_ps,
                                 low_dword(fbc->fetched_bytes - fbc->written_bytes), true});
    }
}

static void write_served(MemoryPort *port, const RunTiming *timing)
{
    Fbc *fbc = CONTAINER_OF(port, Fbc, port);
    fbc->written_bytes += port->run.bytes;
    request_write(fbc, timing->grant_ps);
}

void fbc_init(Fbc *fbc, Memory *memory, uint32_t head)
{
    const uint32_t block_bytes = block_bytes_at(memory->sim->settings.display_fbc_ratio);
    if (blocks_are_compressed(block_bytes)) {
        fbc->block_bytes = block_bytes;
        fbc->address = memory_spare_address(memory) + head * COPY_SPACING_BYTES;
        memory_add_port(memory, &fbc->port, CLIENT_SCANOUT, write_served);
        memory_add_watch(memory, &fbc->watch);
    }
}

static bool would_save(const Fbc *fbc, const SurfaceView *source)
{
    return source->pixels && format_takes_blocks(source->format) &&
           (source->block_bytes == 0 || source->block_bytes > fbc->block_bytes);
}

static bool is_current(const Fbc *fbc, const PlanePlan *plan)
{
    const PlanePlan *copied = &fbc->copied;
    return !fbc->watch.written && fbc->total_bytes > 0 && fbc->written_bytes == fbc->total_bytes &&
           plan->source.address == copied->source.address &&
           plan->source.format == copied->source.format &&
           plan->source.pitch_bytes == copied->source.pitch_bytes &&
           plan->columns.begin == copied->columns.begin &&
           plan->columns.end == copied->columns.end && plan->rows.begin == copied->rows.begin &&
           plan->rows.end == copied->rows.end;
}

/* The copy is a compressed surface that holds only what the plane fetches. */
static Extent blocks_of_copy(const Fbc *fbc, const PlanePlan *plan)
{
    const uint32_t width = plan->columns.end - plan->columns.begin;
    const uint32_t pixel_bytes = plan->source.pixel_bytes;
    const SurfaceView copy = {
        .pitch_bytes = low_dword(align_up((uint64_t)width * pixel_bytes, BLOCK_ROW_BYTES)),
        .pixel_bytes = pixel_bytes,
        .block_bytes = fbc->block_bytes,
        .surface_address = fbc->address};
    return blocks_under(&copy, (Interval){0, width}, (Interval){0, plane_line_count(plan)});
}

void fbc_begin_refresh(Fbc *fbc, PlanePlan *primary)
{
    if (fbc->block_bytes == 0) {
        return;
    }
    if (primary->source.pixels && is_current(fbc, primary)) {
        primary->blocks = fbc->copied.blocks;
        primary->reads_copy = true;
        return;
    }
    port_cancel(&fbc->port);
    fbc->total_bytes = fbc->fetched_bytes = fbc->written_bytes = 0;
    if (would_save(fbc, &primary->source)) {
        fbc->copied = *primary;
        fbc->copied.blocks = blocks_of_copy(fbc, primary);
        fbc->line_bytes = plane_line_bytes(&fbc->copied);
        fbc->total_bytes = extent_end_address(&fbc->copied.blocks) - fbc->address;
        fbc->watch.written = false;
        view_set_watch(&primary->source, &fbc->watch);
    }
}

void fbc_row_fetched(Fbc *fbc, uint64_t now_ps)
{
    const bool is_idle = fbc->written_bytes == fbc->fetched_bytes;
    fbc->fetched_bytes = MIN(fbc->fetched_bytes + fbc->line_bytes, fbc->total_bytes);
    if (is_idle) {
        request_write(fbc, now_ps);
    }
}

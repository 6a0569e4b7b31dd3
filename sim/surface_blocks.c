#include "sim/surface_blocks.h"

static uint32_t stored_bytes(const SurfaceView *view)
{
    return view->block_bytes + (blocks_are_compressed(view->block_bytes) ? BLOCK_HEADER_BYTES : 0);
}

Extent blocks_under(const SurfaceView *view, Interval columns, Interval rows)
{
    const uint32_t x = (uint32_t)view->corner.x;
    const uint32_t y = (uint32_t)view->corner.y;
    const uint32_t left = (x + columns.begin) * view->pixel_bytes / BLOCK_ROW_BYTES;
    const uint32_t right = ((x + columns.end) * view->pixel_bytes - 1) / BLOCK_ROW_BYTES;
    const uint32_t top = (y + rows.begin) / BLOCK_ROWS;
    const uint32_t bottom = (y + rows.end - 1) / BLOCK_ROWS;
    const uint32_t each_bytes = stored_bytes(view);
    const uint32_t band_bytes = view->pitch_bytes / BLOCK_ROW_BYTES * each_bytes;
    return (Extent){view->surface_address + (uint64_t)top * band_bytes +
                        (uint64_t)left * each_bytes,
                    (right - left + 1) * each_bytes, bottom - top + 1, band_bytes};
}

/* The copy engine addresses even a surface of blocks as linear, so both ranges count. */
void view_set_watch(const SurfaceView *view, MemoryWatch *watch)
{
    watch->begin = view->address;
    watch->end = view_end_address(view);
    if (view->block_bytes) {
        const Extent blocks =
            blocks_under(view, (Interval){0, view->width}, (Interval){0, view->height});
        watch->begin = MIN(watch->begin, blocks.address);
        watch->end = MAX(watch->end, extent_end_address(&blocks));
    }
}

/* One of `parts` pieces of a band. It is never empty. */
static Extent piece_of_band(const Extent *blocks, uint32_t band, uint32_t part, uint32_t parts)
{
    const uint32_t begin = low_dword((uint64_t)blocks->bytes * part / parts);
    const uint32_t end = low_dword((uint64_t)blocks->bytes * (part + 1) / parts);
    return (Extent){blocks->address + (uint64_t)band * blocks->pitch_bytes + begin,
                    MAX(end - begin, 1), 1, blocks->pitch_bytes};
}

Extent blocks_share(const Extent *blocks, uint32_t step, uint32_t steps)
{
    const uint32_t bands = blocks->lines;
    const uint32_t band = step * bands / steps;
    if (bands > steps) {
        return (Extent){blocks->address + (uint64_t)band * blocks->pitch_bytes, blocks->bytes,
                        (step + 1) * bands / steps - band, blocks->pitch_bytes};
    }
    const uint32_t first_step = (band * steps + bands - 1) / bands;
    const uint32_t end_step = ((band + 1) * steps + bands - 1) / bands;
    return piece_of_band(blocks, band, step - first_step, end_step - first_step);
}

/* The first block of a band, the last, both or neither: those that a view covers in part. */
static Extent cut_ends(const SurfaceView *view, const Extent *band)
{
    const uint32_t each_bytes = stored_bytes(view);
    const uint32_t left_bytes = (uint32_t)view->corner.x * view->pixel_bytes;
    const bool cuts_left = left_bytes % BLOCK_ROW_BYTES != 0;
    const bool cuts_right = (left_bytes + view_row_bytes(view)) % BLOCK_ROW_BYTES != 0 &&
                            (uint32_t)view->corner.x + view->width < view->surface_size.width;
    const uint32_t last_bytes = band->bytes - each_bytes;
    const uint32_t count = (uint32_t)cuts_left + cuts_right;
    return (Extent){band->address + (cuts_left ? 0 : last_bytes), each_bytes,
                    last_bytes > 0 ? count : MIN(count, 1), last_bytes};
}

static void describe_block_write(const SurfaceView *view, uint32_t row, bool reads_target,
                                 RowAccess *access)
{
    const uint32_t top = (uint32_t)view->corner.y;
    const uint32_t band_top = (top + row) / BLOCK_ROWS * BLOCK_ROWS;
    const uint32_t first = MAX(band_top, top) - top;
    const uint32_t count = MIN(band_top + BLOCK_ROWS - top, view->height) - first;
    const Extent band = blocks_under(view, (Interval){0, view->width}, (Interval){row, row + 1});
    const bool is_compressed = blocks_are_compressed(view->block_bytes);
    const bool cuts_band = count < MIN(BLOCK_ROWS, view->surface_size.height - band_top);
    access->write = piece_of_band(&band, 0, row - first, count);
    if (reads_target || (is_compressed && cuts_band)) {
        access->reads[access->read_count++] = access->write;
    } else if (is_compressed && row == first) {
        const Extent ends = cut_ends(view, &band);
        access->reads[access->read_count] = ends;
        access->read_count += ends.lines > 0;
    }
}

void view_describe_write(const SurfaceView *view, uint32_t row, bool reads_target,
                         RowAccess *access)
{
    access->is_packed = view->block_bytes != 0;
    if (view->block_bytes) {
        describe_block_write(view, row, reads_target, access);
        return;
    }
    access->write = view_row_extent(view, row);
    if (reads_target) {
        access->reads[access->read_count++] = access->write;
    }
}

/*
 * The memory that a rectangle of a tiled or compressed colour surface touches, for the engines and
 * scan-out alike.
 *
 * Modelled: memory is accessed in whole blocks, each with a header if it is compressed, and a
 * compressed block that is written in part is read first.
 *
 * Approximated: every block of a surface has the mean size, and blocks lie end to end with their
 * headers, where hardware gives each a fixed place and keeps the headers apart. A band of blocks
 * moves evenly over its rows. The host keeps the pixels linear, so only timed accesses come here.
 */
#ifndef SIM_SURFACE_BLOCKS_H
#define SIM_SURFACE_BLOCKS_H

#include "sim/memory/row_pipeline.h"
#include "sim/surface.h"

/* The whole blocks under part of a view, with a line of the extent for each band. */
Extent blocks_under(const SurfaceView *view, Interval columns, Interval rows);

/* What one of `steps` equal steps moves of those blocks. Together the steps move each byte once. */
Extent blocks_share(const Extent *blocks, uint32_t step, uint32_t steps);

/* Makes a watch cover all that a write to a view of any layout may touch. */
void view_set_watch(const SurfaceView *view, MemoryWatch *watch);

/*
 * Sets the write for one row of a view of any layout, and adds the read of the target that it
 * needs: all of it if the engine `reads_target`, or else the blocks that it covers in part.
 */
void view_describe_write(const SurfaceView *view, uint32_t row, bool reads_target,
                         RowAccess *access);

#endif

/*
 * The blit engine's present path: what it reads to convert, stretch and rotate in one pass.
 *
 * Modelled: each source line that the target needs is read once. For a quarter turn the lines are
 * columns, read in strips one burst wide.
 *
 * Approximated: the line buffers are as large as that takes, and filtering adds no cycles.
 */
#ifndef GPU_BLIT_CONVERT_H
#define GPU_BLIT_CONVERT_H

#include "gpu/blit.h"
#include "sim/memory/row_pipeline.h"

/* Adds what a row must read beyond what the row before it did. */
void blit_convert_describe(const BlitPlan *plan, uint32_t row, RowAccess *access);

Resampling blit_convert_resampling(const BlitPlan *plan);

#endif

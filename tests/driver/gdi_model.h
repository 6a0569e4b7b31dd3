/* Draws one GDI operation twice: by the conformance suite's model, and on a bench. */
#ifndef TESTS_DRIVER_GDI_MODEL_H
#define TESTS_DRIVER_GDI_MODEL_H

#include "analysis/conform/gdi_model.h"
#include "tests/driver/gdi_bench.h"

/* Draws on `expected`, and records the same on the bench's TARGET. */
void model_and_draw(Bench *bench, const GdiOperation *op, uint32_t *expected);

#endif

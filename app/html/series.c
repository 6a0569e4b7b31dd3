#include "app/html/series.h"

#include <math.h>

#define FIRST_BIN_PS PS_PER_MS

static uint32_t doublings_for(uint64_t time_ps)
{
    uint32_t doublings = 0;
    while (time_ps / FIRST_BIN_PS >> doublings >= SERIES_BINS) {
        doublings++;
    }
    return doublings;
}

static void reach(Series *series, uint64_t time_ps)
{
    for (; series->doublings < doublings_for(time_ps); series->doublings++) {
        for (size_t i = 0; i < SERIES_BINS; i++) {
            const Bin *pair = i < SERIES_BINS / 2 ? &series->bins[2 * i] : (const Bin[2]){{0}};
            series->bins[i] = (Bin){pair[0].sum + pair[1].sum, fmax(pair[0].most, pair[1].most),
                                    pair[0].count + pair[1].count};
        }
    }
}

void series_add(Series *series, uint64_t time_ps, double value)
{
    reach(series, time_ps);
    Bin *bin = &series->bins[time_ps / FIRST_BIN_PS >> series->doublings];
    *bin = (Bin){bin->sum + value, fmax(bin->most, value), bin->count + 1};
}

size_t series_bin_count(uint64_t end_ps)
{
    return (size_t)(end_ps / FIRST_BIN_PS >> doublings_for(end_ps)) + 1;
}

double series_bin_s(uint64_t end_ps)
{
    return from_ps(FIRST_BIN_PS << doublings_for(end_ps), PS_PER_S);
}

const double *series_read(Series *series, uint64_t end_ps, bool greatest, double *values)
{
    reach(series, end_ps);
    for (size_t i = 0; i < series_bin_count(end_ps); i++) {
        const Bin *bin = &series->bins[i];
        values[i] = bin->count == 0 ? NAN : greatest ? bin->most : bin->sum / (double)bin->count;
    }
    return values;
}

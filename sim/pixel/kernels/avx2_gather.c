/*
 * The AVX2 stretch without a filter. Eight columns usually lie close together, and shuffling one or
 * two loads then beats fetching them one by one. The shuffles are worked out once for all rows.
 */
#include "sim/pixel/kernels/avx2.h"

#ifdef HAVE_AVX2_KERNELS

enum {
    MOST_PICKS = 256
};

/* How eight columns lie. */
typedef enum Spread {
    IN_ONE_LOAD = 1,
    EVERY_OTHER = 2,
    IN_TWO_LOADS = 4,
    FAR_APART = 8,
} Spread;

/* How to fetch some blocks of eight columns. The last may overlap the one before it. */
typedef struct Picks {
    size_t count, width;
    uint32_t spreads; /* those that occur */
    uint32_t loads[2][MOST_PICKS];
    __m256i lanes[2][MOST_PICKS]; /* in each load; negative in the second if it is in the first */
} Picks;

AVX2_INLINE Spread spread_of(__m256i columns, uint32_t least, uint32_t greatest)
{
    const __m256i even =
        _mm256_add_epi32(splat(least), _mm256_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14));
    return greatest - least < LANES                                        ? IN_ONE_LOAD
           : _mm256_movemask_epi8(_mm256_cmpeq_epi32(columns, even)) == -1 ? EVERY_OTHER
           : greatest - least < 2 * LANES                                  ? IN_TWO_LOADS
                                                                           : FAR_APART;
}

/* No load reaches past the columns' ends, so they must span at least eight pixels. */
AVX2_INLINE void plan_picks(Picks *picks, const uint32_t *columns, size_t width)
{
    const uint32_t lowest = MIN(columns[0], columns[width - 1]);
    const uint32_t highest = MAX(columns[0], columns[width - 1]);
    picks->width = width;
    picks->count = highest - lowest < LANES - 1 ? 0 : divide_round_up(width, LANES);
    picks->spreads = picks->count == 0 ? FAR_APART : 0;
    for (size_t i = 0; i < picks->count; i++) {
        const uint32_t *block = columns + MIN(i * LANES, width - LANES);
        const __m256i wanted = _mm256_loadu_si256((const void *)block);
        const uint32_t least = MIN(block[0], block[LANES - 1]);
        const uint32_t greatest = MAX(block[0], block[LANES - 1]);
        picks->spreads |= spread_of(wanted, least, greatest);
        picks->loads[0][i] = MIN(least, highest - (LANES - 1));
        picks->loads[1][i] = MAX(greatest, lowest + (LANES - 1)) - (LANES - 1);
        for (size_t which = 0; which < 2; which++) {
            picks->lanes[which][i] = _mm256_sub_epi32(wanted, splat(picks->loads[which][i]));
        }
    }
}

AVX2_INLINE __m256i pick(const uint8_t *source, const Picks *picks, size_t i, Spread spread)
{
    const __m256 first = _mm256_castsi256_ps(load(source, picks->loads[0][i]));
    if (spread == IN_ONE_LOAD) {
        return _mm256_castps_si256(_mm256_permutevar8x32_ps(first, picks->lanes[0][i]));
    }
    const __m256 second = _mm256_castsi256_ps(load(source, picks->loads[1][i]));
    if (spread == EVERY_OTHER) {
        return swap_middle_quarters(
            _mm256_castps_si256(_mm256_shuffle_ps(first, second, _MM_SHUFFLE(3, 1, 2, 0))));
    }
    return _mm256_castps_si256(
        _mm256_blendv_ps(_mm256_permutevar8x32_ps(second, picks->lanes[1][i]),
                         _mm256_permutevar8x32_ps(first, picks->lanes[0][i]),
                         _mm256_castsi256_ps(picks->lanes[1][i])));
}

/* Makes one row, or two that come from the same line. */
AVX2_INLINE void pick_band(uint8_t *target, size_t pitch_bytes, size_t height,
                           const uint8_t *source, const Picks *picks, Spread spread)
{
    const size_t count = picks->count;
    const size_t last = picks->width - LANES;
    for (size_t i = 0; i < count; i++) {
        const __m256i pixels = pick(source, picks, i, spread);
        for (size_t y = 0; y < height; y++) {
            store(target + y * pitch_bytes, MIN(i * LANES, last), pixels);
        }
    }
}

AVX2_INLINE void pick_rows(PixelRows rows, const uint32_t *lines, const Picks *picks, Spread spread)
{
    for (size_t y = 0; y < rows.height; y++) {
        uint8_t *target = target_row(&rows, y);
        const uint8_t *source = source_row(&rows, lines[y]);
        if (y + 1 < rows.height && lines[y + 1] == lines[y]) {
            pick_band(target, rows.target_pitch_bytes, 2, source, picks, spread);
            y++;
        } else {
            pick_band(target, 0, 1, source, picks, spread);
        }
    }
}

AVX2 static void gather_strip(const PixelRows *rows, const uint32_t *columns, const uint32_t *lines)
{
    Picks picks;
    picks.spreads = FAR_APART;
    if (rows->width >= LANES) {
        plan_picks(&picks, columns, rows->width);
    }
    if (picks.spreads & FAR_APART) {
        reference_kernels.gather(rows, columns, lines);
    } else if (picks.spreads == IN_ONE_LOAD) {
        pick_rows(*rows, lines, &picks, IN_ONE_LOAD);
    } else if (picks.spreads == EVERY_OTHER) {
        pick_rows(*rows, lines, &picks, EVERY_OTHER);
    } else {
        pick_rows(*rows, lines, &picks, IN_TWO_LOADS);
    }
}

void avx2_gather(const PixelRows *rows, const uint32_t *columns, const uint32_t *lines)
{
    const size_t most_pixels = (size_t)MOST_PICKS * LANES;
    for (size_t x = 0; x < rows->width; x += most_pixels) {
        PixelRows strip = *rows;
        strip.target += 4 * x;
        strip.width = MIN(rows->width - x, most_pixels);
        gather_strip(&strip, columns + x, lines);
    }
}

#endif

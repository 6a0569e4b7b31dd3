#include "tests/accuracy/patterns.h"

#include <string.h>

#include "tests/support/harness.h"

/* Equal offsets from these fall in the same bank and different rows. */
#define A UINT64_C(0)
#define B UINT64_C(0x10000000)
#define C UINT64_C(0x20000000)
#define D UINT64_C(0x28000000)

#define SCAN_1080 497664000
#define SCAN_4K 1990656000

/* clang-format off */
#define READS(from, bytes) {.base = (from), .run_bytes = (bytes)}
#define WRITES(from, bytes) {.base = (from), .run_bytes = (bytes), .write_pct = 100}
#define COPY(bytes) READS(A, bytes), WRITES(B, bytes)
#define BLEND(bytes, lag_bytes) READS(A, bytes), READS(B, bytes), \
    {.base = B, .run_bytes = (bytes), .write_pct = 100, .lag_runs = (lag_bytes) / (bytes), \
     .after_read = true}
#define COLUMNS(from, bytes, pct, pitch, height) \
    {.base = (from), .run_bytes = (bytes), .write_pct = (pct), .pitch_bytes = (pitch), \
     .rows = (height), .columns = (pitch) / (bytes)}
#define RANDOM(from, bytes, pct, bits) \
    {.base = (from), .run_bytes = (bytes), .write_pct = (pct), .random_bits = (bits)}
#define PATTERN(text, ...) {.name = (text), .streams = {__VA_ARGS__}}
#define LIMITED(text, reads, ...) {.name = (text), .streams = {__VA_ARGS__}, .reads_in_flight = (reads)}
#define SCAN(text, rate, ...) {.name = (text), .streams = {__VA_ARGS__}, .scan_bytes_per_s = (rate)}

static const Pattern reference[] = {
    PATTERN("seq_read", READS(A, 8192)),
    PATTERN("seq_write", WRITES(B, 8192)),
    PATTERN("copy_64", COPY(64)),
    PATTERN("copy_256", COPY(256)),
    PATTERN("copy_2048", COPY(2048)),
    PATTERN("copy_256_skew", READS(A, 256), WRITES(B + 40960, 256)),
    PATTERN("blend_64", BLEND(64, 4096)),
    PATTERN("blend_256", BLEND(256, 4096)),
    PATTERN("blend_2048", BLEND(2048, 4096)),
    PATTERN("blend_256_serial", BLEND(256, 0)),
    PATTERN("column_read", COLUMNS(A, 64, 0, 7680, 1080)),
    PATTERN("column_write", COLUMNS(B, 64, 100, 7680, 1080)),
    PATTERN("column_read_p8192", COLUMNS(A, 64, 0, 8192, 1080)),
    PATTERN("random_read", RANDOM(A, 64, 0, 22)),
    LIMITED("seq_read_qd1", 1, READS(A, 64)),
    LIMITED("seq_read_qd8", 8, READS(A, 64)),
    LIMITED("random_read_qd1", 1, RANDOM(A, 64, 0, 22)),
    SCAN("scan1080_alone", SCAN_1080, {0}),
    SCAN("scan4k_alone", SCAN_4K, {0}),
    SCAN("scan1080_copy_256", SCAN_1080, COPY(256)),
    SCAN("scan4k_copy_256", SCAN_4K, COPY(256)),
    SCAN("scan1080_copy_2048", SCAN_1080, COPY(2048)),
    SCAN("scan4k_copy_2048", SCAN_4K, COPY(2048)),
};

static const Pattern others[] = {
    PATTERN("read", READS(A, 7680)),
    PATTERN("write", WRITES(B, 7680)),
    PATTERN("copy_128", COPY(128)),
    PATTERN("copy_1536", COPY(1536)),
    PATTERN("copy_4096", COPY(4096)),
    PATTERN("copy_7680", COPY(7680)),
    PATTERN("copy_32768", COPY(32768)),
    PATTERN("copy_512_skew_4k", READS(A, 512), WRITES(B + 4096, 512)),
    PATTERN("copy_512_skew_32k", READS(A, 512), WRITES(B + 32768, 512)),
    PATTERN("copy_1024_skew_136k", READS(A, 1024), WRITES(B + 139264, 1024)),
    PATTERN("scroll_1024", READS(A + 7680, 1024), WRITES(A, 1024)),
    PATTERN("blend_1024", BLEND(1024, 8192)),
    PATTERN("read3_write1", READS(A, 768), WRITES(B, 256)),
    PATTERN("read1_write3", READS(A, 256), WRITES(B, 768)),
    PATTERN("read1_write15", READS(A, 64), WRITES(B, 960)),
    PATTERN("two_reads_64", READS(A, 64), READS(B, 64)),
    PATTERN("two_reads_512", READS(A, 512), READS(B, 512)),
    PATTERN("two_reads_skew_8k", READS(A, 256), READS(B + 8192, 256)),
    PATTERN("two_reads_skew_32k", READS(A, 256), READS(B + 32768, 256)),
    PATTERN("two_reads_skew_128k", READS(A, 64), READS(B + 131072, 64)),
    PATTERN("two_writes_128", WRITES(A, 128), WRITES(B, 128)),
    PATTERN("four_reads_64", READS(A, 64), READS(B, 64), READS(C, 64), READS(D, 64)),
    PATTERN("four_reads_skew", READS(A, 256), READS(B + 11008, 256), READS(C + 50176, 256),
            READS(D + 158720, 256)),
    PATTERN("compose3_256", READS(A, 256), READS(C, 256), READS(D, 256), WRITES(B, 256)),
    PATTERN("two_copies_skew", READS(A, 512), WRITES(B + 20480, 512), READS(C + 77824, 512),
            WRITES(D + 172032, 512)),
    PATTERN("stride_256", COLUMNS(A, 64, 0, 256, 1 << 20)),
    PATTERN("stride_1024", COLUMNS(A, 64, 0, 1024, 1 << 18)),
    PATTERN("stride_4096_write", COLUMNS(B, 64, 100, 4096, 1 << 16)),
    PATTERN("column_p15360", COLUMNS(A, 64, 0, 15360, 2160)),
    PATTERN("column_p16384", COLUMNS(A, 64, 0, 16384, 2160)),
    PATTERN("column_p32768", COLUMNS(A, 64, 0, 32768, 1080)),
    PATTERN("rotate", READS(A, 64), COLUMNS(B, 64, 100, 4352, 1920)),
    PATTERN("tiles_256", COLUMNS(A, 256, 0, 7680, 1080)),
    PATTERN("tile_copy_256", COLUMNS(A, 256, 0, 7680, 1080), COLUMNS(B, 256, 100, 7680, 1080)),
    PATTERN("tile_copy_8_rows", COLUMNS(A, 128, 0, 65536, 8), COLUMNS(B, 128, 100, 65536, 8)),
    PATTERN("one_bank_read", COLUMNS(A, 64, 0, 1 << 20, 256)),
    PATTERN("one_bank_mixed", COLUMNS(A, 128, 50, 1 << 20, 256)),
    PATTERN("random_write", RANDOM(A, 64, 100, 22)),
    PATTERN("random_10pct_write", RANDOM(A, 64, 10, 22)),
    PATTERN("random_33pct_write", RANDOM(A, 64, 33, 22)),
    PATTERN("random_70pct_write", RANDOM(A, 64, 70, 22)),
    PATTERN("random_256", RANDOM(A, 256, 0, 20)),
    PATTERN("random_256_mixed", RANDOM(A, 256, 50, 20)),
    PATTERN("random_2048_mixed", RANDOM(A, 2048, 33, 17)),
    PATTERN("random_in_64k", RANDOM(A, 64, 0, 10)),
    PATTERN("random_in_1m", RANDOM(A, 64, 0, 14)),
    PATTERN("random_in_512k_mixed", RANDOM(A, 64, 33, 13)),
    PATTERN("stream_and_random", READS(B, 256), RANDOM(A, 64, 33, 22)),
    LIMITED("random_read_qd4", 4, RANDOM(A, 64, 0, 22)),
    LIMITED("random_read_qd16", 16, RANDOM(A, 64, 0, 22)),
    LIMITED("copy_256_qd4", 4, COPY(256)),
    SCAN("scan4k_copy_64", SCAN_4K, COPY(64)),
    SCAN("scan1080_copy_8192", SCAN_1080, COPY(8192)),
    SCAN("scan4k_copy_skew", SCAN_4K, READS(A, 512), WRITES(B + 40960, 512)),
};
/* clang-format on */

const Pattern *pattern_named(const char *name)
{
    size_t i = 0;
    while (strcmp(reference[i].name, name) != 0) {
        REQUIRE(++i < COUNT_OF(reference));
    }
    return &reference[i];
}

const Pattern *other_patterns(size_t *count)
{
    *count = COUNT_OF(others);
    return others;
}

bool pattern_saturates(const Pattern *pattern)
{
    bool saturates = pattern->streams[0].run_bytes > 0 && pattern->reads_in_flight == 0;
    for (size_t i = 0; i < MAX_STREAMS; i++) {
        saturates &= !pattern->streams[i].after_read || pattern->streams[i].lag_runs > 0;
    }
    return saturates;
}

Generator generator_start(const Pattern *pattern)
{
    return (Generator){.pattern = pattern, .random = 1};
}

static uint64_t next_random(Generator *generator, uint32_t bits)
{
    generator->random =
        UINT64_C(6364136223846793005) * generator->random + UINT64_C(1442695040888963407);
    return generator->random >> (64 - bits);
}

static PatternRun run_of(Generator *generator, const Stream *stream, uint64_t k)
{
    uint64_t offset = k * stream->run_bytes;
    if (stream->random_bits) {
        offset = next_random(generator, stream->random_bits) * stream->run_bytes;
    } else if (stream->rows) {
        offset = k % stream->rows * stream->pitch_bytes +
                 k / stream->rows % stream->columns * stream->run_bytes;
    }
    const uint32_t pct = stream->write_pct;
    const bool write = pct == 100 || (pct > 0 && next_random(generator, 32) % 100 < pct);
    return (PatternRun){stream->base + offset, stream->run_bytes, write, stream->after_read};
}

PatternRun generator_next(Generator *generator)
{
    const Stream *streams = generator->pattern->streams;
    for (;;) {
        const Stream *stream = &streams[generator->stream++];
        const uint64_t turn = generator->turn;
        if (generator->stream == MAX_STREAMS || streams[generator->stream].run_bytes == 0) {
            generator->stream = 0;
            generator->turn++;
        }
        if (turn >= stream->lag_runs) {
            return run_of(generator, stream, turn - stream->lag_runs);
        }
    }
}

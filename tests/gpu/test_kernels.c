/* The fastest kernels against the reference, between pages that fault. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "gpu/blit.h"
#include "sim/pixel/kernels/kernels.h"
#include "sim/util/endian.h"
#include "tests/support/harness.h"

typedef enum Kernel {
    FILL,
    COPY,
    STREAM,
    ROP,
    ROP_IN_PLACE,
    BLEND,
    MIX,
    KEY,
    TEXT,
    TEXT_GAMMA,
    GATHER,
    SWAP,
    SWAP_IN_PLACE,
    KERNEL_COUNT
} Kernel;

typedef struct Call {
    Kernel kernel;
    size_t pixels;
    const uint8_t *source, *tables;
    const uint32_t *columns;
    uint32_t set_bits, color, color2, key_mask;
    uint8_t alpha, rop3;
    size_t height, gap_pixels; /* the pixels are cut into rows, each with a gap at its end */
} Call;

enum {
    MAX_ROWS = 6
};

/* NOLINTNEXTLINE(readability-non-const-parameter): written through the rows */
static void apply(const PixelKernels *kernels, const Call *call, uint8_t *target)
{
    const bool in_place = call->kernel == ROP_IN_PLACE || call->kernel == SWAP_IN_PLACE;
    const uint8_t *source = in_place ? target : call->source;
    const size_t height = MAX(call->height, 1);
    const size_t pitch_bytes = 4 * (call->pixels / height);
    const size_t width = call->pixels / height - MIN(call->gap_pixels, call->pixels / height);
    const PixelRows rows = {target, source, pitch_bytes, call->kernel == GATHER ? 0 : pitch_bytes,
                            width,  height};
    switch (call->kernel) {
    case FILL:
        kernels->fill(&rows, call->color);
        break;
    case COPY:
        kernels->copy(&rows, call->set_bits);
        break;
    case STREAM:
        kernels->stream(&rows, call->set_bits);
        break;
    case ROP:
    case ROP_IN_PLACE:
        kernels->rop(&rows, call->set_bits, call->color, call->rop3);
        break;
    case BLEND:
        kernels->blend(&rows, call->set_bits, call->alpha);
        break;
    case MIX:
        kernels->mix(&rows, call->set_bits, call->alpha);
        break;
    case KEY:
        kernels->key(&rows, call->set_bits, call->color, call->key_mask);
        break;
    case TEXT:
        kernels->text(&rows, call->color);
        break;
    case TEXT_GAMMA:
        kernels->text_gamma(&rows, call->color, call->color2, call->tables);
        break;
    case GATHER:
        kernels->gather(&rows, call->columns, (const uint32_t[MAX_ROWS]){0});
        break;
    default:
        kernels->swap(&rows, call->set_bits);
        break;
    }
}

enum {
    MAX_PIXELS = 1000, /* long enough for every path of every kernel */
    MAX_COLUMN_STEP = 4
};

/* Pages between two that fault. */
typedef struct Arena {
    uint8_t *bytes;
    size_t size, page_bytes;
} Arena;

typedef struct Arenas {
    Arena expected, actual, source, tables, columns;
} Arenas;

static Arena arena_create(size_t least_bytes)
{
    const size_t page_bytes = (size_t)sysconf(_SC_PAGESIZE);
    const size_t size = align_up(least_bytes, page_bytes);
    uint8_t *all = mmap(NULL, size + 2 * page_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(all != MAP_FAILED);
    REQUIRE(mprotect(all + page_bytes, size, PROT_READ | PROT_WRITE) == 0);
    return (Arena){all + page_bytes, size, page_bytes};
}

static void arena_destroy(Arena arena)
{
    munmap(arena.bytes - arena.page_bytes, arena.size + 2 * arena.page_bytes);
}

/* Against either guard, or at any byte between. */
static size_t place(Random *random, Arena arena, size_t bytes)
{
    const size_t room = arena.size - bytes;
    const size_t choices[] = {0, room, random_below(random, (uint32_t)room + 1)};
    return choices[random_below(random, 3)];
}

/* Noise, with runs of what a kernel may treat apart: clear, opaque, full and keyed pixels. */
static void paint(Random *random, uint8_t *pixels, size_t count, uint32_t key)
{
    const uint32_t kept_and_set[][2] = {
        {UINT32_MAX, 0},     {UINT32_MAX, 0},   {0, 0},
        {~OPAQUE_ALPHA, 0},  {OPAQUE_ALPHA, 0}, {UINT32_MAX, OPAQUE_ALPHA},
        {0, UINT32_MAX},     {0x01010101, 0},   {0, key},
        {OPAQUE_ALPHA, key},
    };
    for (size_t i = 0; i < count;) {
        const uint32_t *style = kept_and_set[random_below(random, COUNT_OF(kept_and_set))];
        for (const size_t end = i + 1 + random_below(random, 40); i < MIN(end, count); i++) {
            store_le32(pixels + 4 * i, (low_dword(random_next(random)) & style[0]) | style[1]);
        }
    }
}

/* Uneven steps from `first` on, rising or falling. Returns how many source pixels they span. */
static size_t pick_columns(Random *random, uint32_t *columns, size_t count, uint32_t first)
{
    const bool falling = random_below(random, 2);
    const uint32_t step_limit = 1 + random_below(random, 16 * MAX_COLUMN_STEP);
    const bool halves = random_below(random, 8) == 0;
    uint32_t sixteenths = 0;
    for (size_t i = 0; i < count; i++) {
        sixteenths += i == 0 ? 0 : halves ? 32 : random_below(random, step_limit);
        columns[falling ? count - 1 - i : i] = first + sixteenths / 16;
    }
    return sixteenths / 16 + 1;
}

static Call pick_call(Random *random, uint64_t seed, const Arenas *arenas)
{
    Call call = {.kernel = (Kernel)(seed % KERNEL_COUNT), .rop3 = (uint8_t)(seed / KERNEL_COUNT)};
    call.pixels = random_below(random, random_below(random, 4) ? 70 : MAX_PIXELS);
    call.height = random_below(random, 2) ? 1 : 1 + random_below(random, MAX_ROWS);
    call.gap_pixels = call.height > 1 ? random_below(random, 2) : 0;
    call.set_bits = random_below(random, 2) ? OPAQUE_ALPHA : 0;
    call.key_mask = random_below(random, 2) ? UINT32_MAX : ~OPAQUE_ALPHA;
    call.color = low_dword(random_next(random));
    call.color &= random_below(random, 2) ? UINT32_MAX : ~OPAQUE_ALPHA;
    call.color2 = low_dword(random_next(random));
    call.alpha = (uint8_t)(random_below(random, 3) ? random_below(random, 256) : 255);
    call.tables = arenas->tables.bytes + place(random, arenas->tables, GAMMA_ROW_BYTES);

    size_t source_pixels = call.pixels;
    uint32_t first = 0;
    if (call.kernel == GATHER) {
        const size_t at = place(random, arenas->columns, 4 * call.pixels) / 4 * 4;
        uint32_t *columns = (void *)(arenas->columns.bytes + at);
        first = random_below(random, 20);
        source_pixels = pick_columns(random, columns, call.pixels, first);
        call.columns = columns;
    }
    uint8_t *source = arenas->source.bytes + place(random, arenas->source, 4 * source_pixels);
    paint(random, source, source_pixels, call.color);
    if (call.kernel == GATHER) {
        random_fill(random, source, 4 * source_pixels);
    }
    call.source = source - (size_t)4 * first;
    return call;
}

static bool agrees_for_seed(const PixelKernels *fastest, const Arenas *arenas, uint64_t seed)
{
    Random random = {seed};
    const Call call = pick_call(&random, seed, arenas);
    const size_t at = place(&random, arenas->expected, 4 * call.pixels);
    paint(&random, arenas->expected.bytes + at, call.pixels, call.color);
    memcpy(arenas->actual.bytes, arenas->expected.bytes, arenas->expected.size);
    apply(&reference_kernels, &call, arenas->expected.bytes + at);
    apply(fastest, &call, arenas->actual.bytes + at);
    return memcmp(arenas->actual.bytes, arenas->expected.bytes, arenas->expected.size) == 0;
}

static void random_calls_equal_the_reference(void)
{
    const PixelKernels *fastest = pixel_kernels(true);
    const size_t span_bytes = (size_t)4 * MAX_PIXELS;
    const Arenas arenas = {arena_create(span_bytes), arena_create(span_bytes),
                           arena_create(span_bytes * MAX_COLUMN_STEP),
                           arena_create(GAMMA_ROW_BYTES), arena_create(span_bytes)};
    random_fill(&(Random){1}, arenas.tables.bytes, arenas.tables.size);
    /* The seed picks the kernel and the ROP3 code, so each pair comes up 16 times. */
    for (uint64_t seed = 0; seed < UINT64_C(16) * 256 * KERNEL_COUNT; seed++) {
        if (!CHECK(agrees_for_seed(fastest, &arenas, seed))) {
            fprintf(stderr, "seed %" PRIu64 "\n", seed);
            break;
        }
    }
    arena_destroy(arenas.expected);
    arena_destroy(arenas.actual);
    arena_destroy(arenas.source);
    arena_destroy(arenas.tables);
    arena_destroy(arenas.columns);
}

/* Rounding can go wrong for one triple in millions, which random calls would miss. */
static void every_source_target_and_weight_rounds_like_the_reference(void)
{
    static const Kernel kernels[] = {BLEND, MIX, TEXT};
    const PixelKernels *fastest = pixel_kernels(true);
    uint8_t source[4 * 86];
    uint8_t expected[sizeof source];
    uint8_t actual[sizeof source];
    for (uint32_t i = 0; i < COUNT_OF(kernels) << 16; i++) {
        const uint8_t weight = (uint8_t)i;
        const uint8_t value = (uint8_t)(i >> 8);
        const Call call = {kernels[i >> 16], sizeof source / 4, source,
                           .color = value * 0x01010101U, .alpha = weight};
        memset(source, call.kernel == TEXT ? weight : value, sizeof source);
        for (size_t at = 0; at < sizeof source; at++) {
            /* The colour channels alone run through every value. */
            expected[at] = actual[at] = (uint8_t)(at - at / 4);
        }
        apply(&reference_kernels, &call, expected);
        apply(fastest, &call, actual);
        if (!CHECK(memcmp(actual, expected, sizeof source) == 0)) {
            fprintf(stderr, "kernel %d, value %d, weight %d\n", (int)call.kernel, value, weight);
            break;
        }
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(random_calls_equal_the_reference),
        TEST(every_source_target_and_weight_rounds_like_the_reference),
    };
    return RUN_TESTS(cases);
}

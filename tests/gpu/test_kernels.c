#include <pixman.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "gpu/kernels/kernels.h"
#include "sim/util/endian.h"
#include "tests/support/harness.h"

/* A page between two that fault. */
static uint8_t *guarded_page(size_t page_bytes)
{
    uint8_t *pages = mmap(NULL, 3 * page_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(pages != MAP_FAILED);
    REQUIRE(mprotect(pages + page_bytes, page_bytes, PROT_READ | PROT_WRITE) == 0);
    return pages + page_bytes;
}

static void apply(const PixelKernels *kernels, uint32_t round, uint8_t *target,
                  const uint8_t *source, size_t pixels)
{
    const uint32_t set_bits = round / 3 % 2 ? OPAQUE_ALPHA : 0;
    if (round % 3 == 0) {
        kernels->fill(target, round * 0x9e3779b9, pixels);
    } else if (round % 3 == 1) {
        kernels->copy(target, source, set_bits, pixels);
    } else {
        kernels->blend(target, source, set_bits, 255, pixels);
    }
}

/* Against either guard, or at any byte between. */
static size_t pick_offset(Random *random, size_t room_bytes)
{
    const size_t choices[] = {0, room_bytes, random_below(random, (uint32_t)room_bytes)};
    return choices[random_below(random, 3)];
}

static void the_fastest_kernels_equal_the_reference(void)
{
    const PixelKernels fastest = pixel_kernels(true);
    const size_t page_bytes = (size_t)sysconf(_SC_PAGESIZE);
    uint8_t *pages[] = {guarded_page(page_bytes), guarded_page(page_bytes),
                        guarded_page(page_bytes)};
    Random random = {3};
    for (uint32_t round = 0; round < 3000; round++) {
        const size_t pixels = random_below(&random, 100);
        const size_t to = pick_offset(&random, page_bytes - 4 * pixels);
        uint8_t *source = pages[2] + pick_offset(&random, page_bytes - 4 * pixels);
        random_fill(&random, source, 4 * pixels);
        random_fill(&random, pages[0] + to, 4 * pixels);
        memcpy(pages[1], pages[0], page_bytes);
        apply(&reference_kernels, round, pages[0] + to, source, pixels);
        apply(&fastest, round, pages[1] + to, source, pixels);
        if (!CHECK(memcmp(pages[0], pages[1], page_bytes) == 0)) {
            break;
        }
    }
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        munmap(pages[i] - page_bytes, 3 * page_bytes);
    }
}

static bool blends_like_pixman(const PixelKernels *kernels, uint32_t alpha, Random *random)
{
    uint32_t source[256];
    uint32_t target[256];
    uint8_t source_bytes[sizeof source];
    uint8_t target_bytes[sizeof target];
    for (size_t i = 0; i < 256; i++) {
        source[i] = alpha << 24 | random_below(random, 1 << 24);
        target[i] = (uint32_t)i * 0x01010101 ^ 0x0055aa00;
        store_le32(source_bytes + 4 * i, source[i]);
        store_le32(target_bytes + 4 * i, target[i]);
    }
    pixman_image_t *from = pixman_image_create_bits(PIXMAN_a8r8g8b8, 256, 1, source, sizeof source);
    pixman_image_t *to = pixman_image_create_bits(PIXMAN_a8r8g8b8, 256, 1, target, sizeof target);
    pixman_image_composite32(PIXMAN_OP_OVER, from, NULL, to, 0, 0, 0, 0, 0, 0, 256, 1);
    pixman_image_unref(from);
    pixman_image_unref(to);
    kernels->blend(target_bytes, source_bytes, 0, 255, 256);
    bool same = true;
    for (size_t i = 0; same && i < 256; i++) {
        same = CHECK_EQUAL(load_le32(target_bytes + 4 * i), target[i]);
    }
    return same;
}

static void blend_is_pixman_over_for_every_alpha_and_target(void)
{
    Random random = {4};
    for (uint32_t i = 0; i < 512; i++) {
        const PixelKernels kernels = pixel_kernels(i % 2 == 1);
        REQUIRE(blends_like_pixman(&kernels, i / 2, &random));
    }
}

static void blend_follows_the_alpha_blend_formula(void)
{
    /* Source, bits to set, result. The second source is the first at a constant alpha of 128. */
    static const uint32_t rows[][3] = {
        {0x80402010, 0, 0xffa48474},
        {0x40201008, 0, 0xffb6a69e},
        {0x00402010, OPAQUE_ALPHA, 0xff402010},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        uint8_t source[4];
        uint8_t target[4];
        store_le32(source, rows[i][0]);
        store_le32(target, 0xffc8c8c8);
        reference_kernels.blend(target, source, rows[i][1], 255, 1);
        CHECK_EQUAL(load_le32(target), rows[i][2]);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(the_fastest_kernels_equal_the_reference),
        TEST(blend_is_pixman_over_for_every_alpha_and_target),
        TEST(blend_follows_the_alpha_blend_formula),
    };
    return RUN_TESTS(cases);
}

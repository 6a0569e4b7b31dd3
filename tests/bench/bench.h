/* The kernel benchmark: a case is a row of its table, and a scene is that row's pixels. */
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include <pixman.h>

#include "gpu/blit.h"

typedef enum Content {
    CONTENT_RANDOM,
    CONTENT_WINDOWS, /* opaque areas with soft edges, on a transparent ground */
    CONTENT_GLYPHS,  /* lines of strokes, with nothing between them */
} Content;

typedef struct Scene Scene;
typedef void Contestant(const Scene *scene);

typedef struct Case {
    const char *name;
    Blit blit; /* without surfaces and rectangles; unused for depth */
    PixelFormat source_format, target_format; /* B8G8R8A8 unless given */
    uint32_t source_percent, target_percent;  /* of the run's size, each way; 100 unless given */
    Content content;
    Contestant *pixman, *libyuv; /* NULL where the library has no such operation */
} Case;

/* All contestants work on the same buffers, and set-up is outside the time. */
struct Scene {
    uint8_t *memory;
    BlitPlan plan;                   /* for a depth or YUV target, only its surfaces and views */
    pixman_image_t *source, *target; /* NULL unless pixman takes part */
    pixman_image_t *solid;           /* the text's colour, or else the constant alpha */
};

extern const Case bench_cases[];
extern const size_t bench_case_count;

bool scene_init(Scene *scene, const Case *row, uint32_t width, uint32_t height);
void scene_fini(Scene *scene);

#endif

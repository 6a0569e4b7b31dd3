/* Seeded arguments for the API: mostly live and usual, now and then stale or extreme. */
#ifndef TESTS_API_RANDOM_ARGUMENTS_H
#define TESTS_API_RANDOM_ARGUMENTS_H

#include "tests/api/fixture.h"

enum {
    SIDE = 16
};

/* A device and what was made with it. A released handle stays in its place, and is used again. */
typedef struct Client {
    FsDevice device;
    FsHandle surfaces[6], textures[3], buffers[2], chain, dc;
} Client;

typedef struct World {
    Random random;
    uint64_t seed;
    uint32_t step;
    FsMachine machine;
    FsDirect3D direct3ds[2]; /* the second is 9Ex */
    FsWindow windows[3];
    Client clients[3];
    bool may_inject, injected, failed;
} World;

static inline uint32_t below(World *w, uint32_t limit)
{
    return random_below(&w->random, limit);
}

static inline bool rarely(World *w)
{
    return below(w, 32) == 0;
}

static inline uint32_t extreme(World *w)
{
    static const uint32_t values[] = {0, 1, 3, 16385, INT32_MAX, 0x80000000, UINT32_MAX};
    return values[below(w, COUNT_OF(values))];
}

static inline uint32_t mostly(World *w, uint32_t usual)
{
    return rarely(w) ? extreme(w) : usual;
}

/* Now and then any other handle of this client or another. */
static inline FsHandle handle(World *w, FsHandle usual)
{
    const Client *c = &w->clients[below(w, COUNT_OF(w->clients))];
    const FsHandle others[] = {0,        c->device, c->surfaces[0], c->textures[0],
                               c->chain, c->dc,     w->windows[0],  c->buffers[0]};
    return rarely(w) ? others[below(w, COUNT_OF(others))] : usual;
}

static inline FsHandle likely_alive(World *w, const FsHandle *handles, uint32_t count)
{
    FsHandle chosen = 0;
    for (int tries = 0; tries < 6; tries++) {
        chosen = handles[below(w, count)];
        if (fs_add_ref(chosen) == FS_OK) {
            OK(fs_release(chosen));
            break;
        }
    }
    return chosen;
}

static inline void *or_null(World *w, void *pointer)
{
    return rarely(w) ? NULL : pointer;
}

#define SLOT(array) (&(array)[below(w, COUNT_OF(array))])
#define ANY(array) handle(w, likely_alive(w, array, COUNT_OF(array)))
#define ONE_OF(...) mostly(w, *SLOT(((const uint32_t[]){__VA_ARGS__})))
#define UP_TO(last) mostly(w, below(w, (last) + 1))
#define OUT(type) or_null(w, &(type){0})
#define DEVICE handle(w, c->device)

static inline uint32_t side(World *w)
{
    return ONE_OF(SIDE, SIDE, SIDE, SIDE, SIDE, SIDE, 4, 5, WINDOW_SIDE);
}

static inline uint32_t height(World *w, uint32_t usual)
{
    return rarely(w) ? ONE_OF(4096, 16384) : mostly(w, usual);
}

static inline FsFormat depth_format(World *w)
{
    return ONE_OF(FS_FORMAT_D24S8, FS_FORMAT_D16, FS_FORMAT_D16_LOCKABLE, FS_FORMAT_D32F_LOCKABLE,
                  FS_FORMAT_D24FS8, FS_FORMAT_S8_LOCKABLE);
}

static inline uint32_t pool(World *w)
{
    return ONE_OF(0, 0, 0, FS_POOL_MANAGED, FS_POOL_SYSTEMMEM, FS_POOL_SYSTEMMEM, FS_POOL_SCRATCH);
}

static inline const FsRect *rect(World *w, FsRect *made)
{
    const uint32_t left = 4 * below(w, 3) + (below(w, 4) == 0);
    const uint32_t top = 4 * below(w, 3);
    *made = (FsRect){(int32_t)mostly(w, left), (int32_t)mostly(w, top),
                     (int32_t)mostly(w, left + ONE_OF(4, 4, 8, 1)), (int32_t)mostly(w, top + 4)};
    return below(w, 2) ? made : NULL;
}
#define RECT rect(w, &(FsRect){0})

#endif

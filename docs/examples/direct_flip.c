/* Gets DirectFlip, loses it under another window, gets it back, and measures what it saves. */
#include "example.h"

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    FRAMES = 20,
};

typedef struct Game {
    Example example;
    FsKmtDevice device;
    FsDxgiSwapChain chain;
    FsAllocation back_buffer; /* it always names the buffer to draw on next */
} Game;

static Game game_start(Example example, uint32_t swap_effect)
{
    const FsDxgiSwapChainDesc1 desc = {.format = FS_DXGI_FORMAT_B8G8R8A8_UNORM,
                                       .sample_desc = {1, 0},
                                       .buffer_usage = FS_DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                       .buffer_count = 2,
                                       .swap_effect = swap_effect};
    Game game = {.example = example};
    check(example, fs_kmt_create_device(example.machine, 0, FS_PRIORITY_NORMAL, &game.device));
    check(example, fs_dxgi_create_swap_chain(game.device, example.window, &desc, 0, &game.chain));
    check(example, fs_dxgi_get_buffer(game.chain, 0, &game.back_buffer));
    return game;
}

static void play(const Game *game, uint32_t frames)
{
    for (uint32_t frame = 0; frame < frames; frame++) {
        check(game->example, fs_kmt_color_fill(game->device, game->back_buffer, NULL, frame));
        check(game->example, fs_dxgi_present(game->chain, 1, 0));
    }
}

/* Lets the game settle, and then prints its path and the memory traffic of one frame. */
static FsDxgiPathInfo measure(const Game *game, double *frame_bytes)
{
    const Example example = game->example;
    uint64_t before = 0;
    uint64_t after = 0;
    FsDxgiPathInfo info;
    play(game, 8);
    check(example, fs_machine_get_counter(example.machine, "total_bytes", &before));
    play(game, FRAMES);
    check(example, fs_machine_get_counter(example.machine, "total_bytes", &after));
    check(example, fs_dxgi_get_path(game->chain, &info));
    *frame_bytes = (double)(after - before) / FRAMES;
    printf("%4.1f MB a frame: %s%s\n", *frame_bytes / 1e6,
           info.path == FS_DXGI_PATH_DIRECT_FLIP ? "DirectFlip" : "composed, because ",
           info.reason_text);
    return info;
}

int main(void)
{
    /* DirectFlip needs the flip model, and a window that covers the screen. */
    Example screen = {0};
    check(screen, fs_machine_create(NULL, &screen.machine, NULL));
    check(screen, fs_window_create(screen.machine, &(FsRect){0, 0, WIDTH, HEIGHT}, &screen.window));
    const Game game = game_start(screen, FS_DXGI_SWAP_EFFECT_FLIP_DISCARD);
    double direct_bytes = 0;
    const FsDxgiPathInfo first = measure(&game, &direct_bytes);

    /* A copy-model window can only be composed, and so must everything under it be. */
    Example corner = screen;
    check(corner, fs_window_create(corner.machine, &(FsRect){20, 20, 120, 70}, &corner.window));
    const Game popup = game_start(corner, FS_DXGI_SWAP_EFFECT_DISCARD);
    play(&popup, 1);
    double composed_bytes = 0;
    const FsDxgiPathInfo covered = measure(&game, &composed_bytes);

    check(corner, fs_release(popup.back_buffer));
    check(corner, fs_release(popup.chain));
    const FsDxgiPathInfo last = measure(&game, &direct_bytes);

    /* The compositor no longer reads the frame and writes it again. */
    const double saved_screens = (composed_bytes - direct_bytes) / (4.0 * WIDTH * HEIGHT);
    printf("DirectFlip saves %.2f screens of traffic a frame\n", saved_screens);
    fs_release(screen.machine);
    const bool as_expected = first.path == FS_DXGI_PATH_DIRECT_FLIP &&
                             covered.reason == FS_DXGI_REASON_WINDOW_ON_TOP &&
                             last.path == FS_DXGI_PATH_DIRECT_FLIP;
    return as_expected && saved_screens > 1.9 && saved_screens < 2.1 ? EXIT_SUCCESS : EXIT_FAILURE;
}

#include "tests/e2e/made_capture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define PHASE_MS 3.21

enum {
    FRAMES = 1200
};

typedef struct MadeFrame {
    double present_ms, return_ms, done_ms, shown_ms;
    bool dropped;
} MadeFrame;

static double around(Random *random, double middle, double share)
{
    return middle * (1 + share * (random_below(random, 2001) / 1000.0 - 1));
}

static double first_chance_ms(const MadeGame *game, double done_ms)
{
    const double period_ms = 1000 / game->refresh_hz;
    const double by_ms = done_ms + (game->composed ? period_ms - 0.1 : 0.1);
    return game->variable ? done_ms : PHASE_MS + ceil((by_ms - PHASE_MS) / period_ms) * period_ms;
}

static void play(const MadeGame *game, MadeFrame *frames)
{
    Random random = {game->seed};
    MadeFrame last = {.return_ms = 1000,
                      .shown_ms = game->standing_frames
                                      ? first_chance_ms(game, 1000 + game->standing_frames * 1000 /
                                                                         game->refresh_hz)
                                      : 0};
    double slot_ms = 0;
    for (int i = 0; i < FRAMES; last = frames[i++]) {
        const bool stalls = game->stall_every && i % game->stall_every == game->stall_every - 1;
        const bool slow =
            game->slow_gpu_every && i % game->slow_gpu_every == game->slow_gpu_every - 1;
        MadeFrame *frame = &frames[i];
        const bool sleeps_first = game->fps_limit > 0 && !game->limits_in_present;
        const double start_ms = MAX(last.return_ms, sleeps_first ? slot_ms : 0);
        frame->present_ms = start_ms + around(&random, game->cpu_ms, 0.3) + (stalls ? 90 : 0);
        const double queued_ms = MAX(frame->present_ms, game->limits_in_present ? slot_ms : 0);
        slot_ms = (sleeps_first ? start_ms : queued_ms) + 1000 / MAX(game->fps_limit, 1);
        frame->done_ms = MAX(frame->present_ms, last.done_ms) + around(&random, game->gpu_ms, 0.1) +
                         (slow ? game->frame_latency * 1000 / game->refresh_hz : 0);
        frame->done_ms = MAX(frame->done_ms, queued_ms + 0.15 * game->limits_in_present);
        frame->shown_ms = MAX(first_chance_ms(game, frame->done_ms),
                              last.shown_ms + game->sync_interval * 1000 / game->refresh_hz);
        if (i > 0) {
            frames[i - 1].dropped = frame->shown_ms < last.shown_ms + 0.001;
        }
        const int oldest = i + 1 - game->frame_latency;
        const double free_ms = oldest < 0            ? 0
                               : game->sync_interval ? frames[oldest].shown_ms
                                                     : frames[oldest].done_ms;
        frame->return_ms = MAX(queued_ms, free_ms) + 0.1;
    }
}

void make_capture(const char *name, MadeGame game)
{
    MadeFrame *frames = calloc(FRAMES, sizeof *frames);
    FILE *file = fopen(scratch_path(name).text, game.process_id ? "a" : "w");
    REQUIRE(frames && file);
    game.frame_latency = game.frame_latency ? game.frame_latency : 3;
    play(&game, frames);
    const double load_pct =
        98 * game.gpu_ms * (FRAMES - 1) / (frames[FRAMES - 1].present_ms - frames[0].present_ms);
    Random jitter = {game.seed + 1};
    fputs(game.process_id ? ""
                          : "Application,ProcessID,SwapChainAddress,SyncInterval,AllowsTearing,"
                            "PresentMode,Dropped,"
                            "TimeInSeconds,MsBetweenPresents,MsInPresentAPI,MsUntilRenderComplete,"
                            "MsUntilDisplayed,GPU0Util(%)\n",
          file);
    for (int i = 0; i < FRAMES; i++) {
        const MadeFrame *frame = &frames[i];
        const bool nonsense = game.scrambled && i >= FRAMES / 4;
        const bool dropped = nonsense ? random_below(&jitter, 2) : frame->dropped;
        const double latency_ms =
            nonsense ? around(&jitter, 40, 0.99)
                     : frame->shown_ms - frame->present_ms + around(&jitter, 0.04, 1);
        fprintf(file, "game.exe,%d,0x10,%d,%d,%s,%d,%.*g,%.4f,%.4f,%.4f,%.4f,%.0f\n",
                game.process_id ? game.process_id : 7, game.asks_to_tear ? 0 : game.sync_interval,
                game.asks_to_tear, game.composed ? "Composed: Flip" : "Hardware: Independent Flip",
                dropped, game.time_digits ? game.time_digits : 12, frame->present_ms / 1000,
                i > 0 ? frame->present_ms - frame[-1].present_ms : 0,
                frame->return_ms - frame->present_ms,
                game.hides_gpu_times ? 0 : frame->done_ms - frame->present_ms,
                dropped ? 0 : latency_ms, game.has_gpu_load ? load_pct : 0);
    }
    fclose(file);
    free(frames);
}

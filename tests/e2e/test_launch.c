/*
 * flipsim launch, without Vulkan: this program is launched in its turn, and speaks as the layer
 * would. A copy of the command stands beside an empty manifest, in case no layer was built.
 */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "tests/e2e/results.h"
#include "traces/launch_protocol.h"

#define GIVEN "--headless --mode 320x240@50 --cpu-ms 1 "

typedef struct Layer {
    int socket;
    uint32_t *pixels;
    LaunchReply reply;
} Layer;

static uint64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static LaunchStatus ask(Layer *layer, LaunchRequest request)
{
    request.version = LAUNCH_VERSION;
    request.sent_ns = now_ns();
    if (send(layer->socket, &request, sizeof request, MSG_NOSIGNAL) < 0 ||
        recv(layer->socket, &layer->reply, sizeof layer->reply, 0) <= 0) {
        _exit(0);
    }
    return layer->reply.status;
}

/* A player presents 25 frames a second by its own clock. */
static void present_frames(Layer *layer, uint32_t mode, uint32_t count, bool is_player)
{
    const uint64_t start_ns = now_ns();
    for (uint32_t frame = 0; frame < count; frame++) {
        while (ask(layer, (LaunchRequest){.kind = LAUNCH_ACQUIRE, .may_wait = 1}) ==
               LAUNCH_OUT_OF_DATE) {
            ask(layer,
                (LaunchRequest){
                    .kind = LAUNCH_OPEN, .width = layer->reply.width, layer->reply.height, 3});
        }
        for (uint32_t i = 0; i < layer->reply.width * layer->reply.height; i++) {
            layer->pixels[i] = 0xff000000 | frame << 16 | (i / layer->reply.width) << 8 |
                               (i % layer->reply.width & 0xff);
        }
        const uint64_t asleep_ns =
            is_player ? earlier_by(start_ns + (frame + 1) * UINT64_C(40000000), now_ns()) : 0;
        nanosleep(&(struct timespec){.tv_nsec = (long)asleep_ns}, NULL);
        ask(layer, (LaunchRequest){.kind = LAUNCH_WORK, .asleep_ns = asleep_ns, .gpu_ns = 3000000});
        ask(layer, (LaunchRequest){.kind = LAUNCH_PRESENT, .mode = mode});
    }
}

/* The words are a present mode, a number of frames, and how to behave. */
static int be_launched(char **words)
{
    char *rest = getenv(LAUNCH_VARIABLE);
    REQUIRE(rest);
    Layer layer = {.socket = (int)strtol(rest, &rest, 10)};
    const int memory = (int)strtol(rest + 1, NULL, 10);
    layer.pixels = mmap(NULL, LAUNCH_MEMORY_BYTES, PROT_WRITE, MAP_SHARED, memory, 0);
    REQUIRE(layer.pixels != MAP_FAILED && ftruncate(memory, 0) != 0);
    puts("a program's own output");
    fflush(stdout);
    if (!strcmp(words[2], "hands-over")) {
        if (fork() != 0) {
            _exit(0);
        }
        nanosleep(&(struct timespec){.tv_nsec = 300000000}, NULL);
    }
    present_frames(&layer, (uint32_t)strtoul(words[0], NULL, 10),
                   (uint32_t)strtoul(words[1], NULL, 10), !strcmp(words[2], "plays"));
    if (!strcmp(words[2], "dies")) {
        raise(SIGKILL);
    } else if (!strcmp(words[2], "floods")) {
        for (uint32_t i = 0; i < 10000; i++) {
            ask(&layer, (LaunchRequest){.kind = LAUNCH_WORK, .gpu_ns = 50000});
            ask(&layer, (LaunchRequest){.kind = LAUNCH_QUERY});
        }
        ask(&layer, (LaunchRequest){.kind = LAUNCH_PRESENT, .mode = LAUNCH_FIFO});
    } else if (!strcmp(words[2], "leaves-a-helper")) {
        if (fork() == 0) {
            recv(layer.socket, &layer.reply, sizeof layer.reply, 0);
            _exit(0);
        }
    } else if (!strcmp(words[2], "stops")) {
        raise(SIGSTOP);
    } else if (!strcmp(words[2], "interrupts")) {
        /* The pause makes the simulator look for signals just as it takes the Present. */
        ask(&layer, (LaunchRequest){.kind = LAUNCH_ACQUIRE, .may_wait = 1});
        nanosleep(&(struct timespec){.tv_nsec = 15000000}, NULL);
        kill(getppid(), SIGINT);
        ask(&layer, (LaunchRequest){.kind = LAUNCH_PRESENT, .mode = LAUNCH_FIFO});
        present_frames(&layer, LAUNCH_FIFO, 1000, false);
    } else if (!strcmp(words[2], "babbles")) {
        send(layer.socket, "?", 1, 0);
        pause();
    }
    return 0;
}

static Result launch_as(const char *name, const char *options, LaunchMode mode, uint32_t frames,
                        const char *behavior)
{
    char self[512] = "";
    REQUIRE(readlink("/proc/self/exe", self, sizeof self - 1) > 0);
    unlink(scratch_path(name).text);
    REQUIRE(symlink(self, scratch_path(name).text) == 0);
    if (mkdir(scratch_path("vulkan").text, 0700) == 0) {
        Result copied = process_wait(process_start("cp " FLIPSIM_COMMAND " %%command"));
        scratch_text("vulkan/flipsim_swapchain.json", "");
        result_free(&copied);
    }
    return process_wait(process_start("%%command launch %s --json - -- %%%s %u %u %s", options,
                                      name, mode, frames, behavior));
}

static Result launch(const char *options, LaunchMode mode, uint32_t frames, const char *behavior)
{
    return launch_as("program", options, mode, frames, behavior);
}

static void fifo_shows_each_frame_and_its_pixels(void)
{
    json_t *report =
        result_json(launch(GIVEN "--gpu-ms 2 --screenshot %shot.png", LAUNCH_FIFO, 100, "ends"));
    const Picture picture = picture_read(scratch_path("shot.png"));
    CHECK_EQUAL(number_at(report, "streams.0.displayed"), 100);
    CHECK_NEAR(number_at(report, "simulated_s"), 2.05, 0.05);
    CHECK_NEAR(number_at(report, "streams.0.latency_parts_ms.gpu"), 2, 0.1);
    CHECK_EQUAL(number_at(report, "heads.0.torn_frames"), 0);
    CHECK_EQUAL(picture_at(&picture, 17, 200) & 0xffffff, 99 << 16 | 200 << 8 | 17);
    free(picture.pixels);
    json_decref(report);
}

static void check_mode(LaunchMode mode, const char *options, bool tears, bool drops)
{
    json_t *report = result_json(launch(options, mode, 100, "ends"));
    CHECK_EQUAL(number_at(report, "heads.0.torn_frames") > 10, tears);
    CHECK_EQUAL(number_at(report, "heads.0.torn_frames") == 0, !tears);
    CHECK_EQUAL(number_at(report, "streams.0.dropped") > 50, drops);
    json_decref(report);
}

static void each_present_mode_tears_or_drops_as_it_should(void)
{
    check_mode(LAUNCH_IMMEDIATE, GIVEN "--gpu-ms 7", true, false);
    check_mode(LAUNCH_MAILBOX, GIVEN "--gpu-ms 4", false, true);
    check_mode(LAUNCH_MAILBOX, GIVEN "--gpu-ms 4 --path exclusive", false, true);
    check_mode(LAUNCH_FIFO_RELAXED, GIVEN "--gpu-ms 7", false, false);
    check_mode(LAUNCH_FIFO_RELAXED, GIVEN "--gpu-ms 27", true, false);
    check_mode(LAUNCH_FIFO, GIVEN "--gpu-ms 27", false, false);
}

static void check_replay(void)
{
    json_t *report = FLIPSIM_JSON("replay %s --headless", "%trace");
    CHECK(json_is_true(member_at(report, "checks.binding")));
    CHECK(number_at(report, "checks.refreshes_same") > 40);
    json_decref(report);
}

static void a_recording_replays_and_answers_what_ifs(void)
{
    scratch_text("scene", "at 0.3s popup on\nat 0.5s override window=100x80\n");
    json_t *report =
        result_json(launch(GIVEN "--gpu-ms 2 --scene %scene --record %trace --screenshot %shot.png",
                           LAUNCH_FIFO, 60, "ends"));
    const Picture picture = picture_read(scratch_path("shot.png"));
    CHECK_EQUAL(picture_at(&picture, 110 + 1, 80 + 2) & 0xffffff, 59 << 16 | 2 << 8 | 1);
    free(picture.pixels);
    json_decref(report);
    check_replay();
    report = FLIPSIM_JSON("replay %s --timing-only --mode 320x240@100", "%trace");
    CHECK_NEAR(number_at(report, "simulated_s"), 0.68, 0.08);
    json_decref(report);
}

/* The host may be busy, so only the length of the run is held to the player's clock. */
static void a_player_keeps_its_own_pace(void)
{
    json_t *report = result_json(
        launch("--headless --mode 320x240@50 --record %trace", LAUNCH_FIFO, 30, "plays"));
    const double recorded_s = number_at(report, "simulated_s");
    CHECK_NEAR(recorded_s + number_at(report, "launch.host_behind_s"), 1.4, 0.3);
    CHECK(number_at(report, "streams.0.late") < 20);
    CHECK(number_at(report, "streams.0.latency_parts_ms.gpu_queue") < 1);
    CHECK_TEXT(text_at(report, "launch.cpu_times"), "measured");
    json_decref(report);
    check_replay();
    report = FLIPSIM_JSON("replay %s --timing-only --mode 320x240@200 --sync 0", "%trace");
    CHECK_NEAR(number_at(report, "simulated_s"), recorded_s, 0.15);
    json_decref(report);
}

static void check_ending(uint32_t frames, const char *behavior, int status, const char *message)
{
    Result result = launch(GIVEN "--gpu-ms 1 --seconds 1", LAUNCH_FIFO, frames, behavior);
    CHECK_EQUAL(result.status, status);
    CHECK_CONTAINS(result.err, message);
    CHECK_EQUAL(result.out[0] == '{', frames > 0);
    result_free(&result);
}

static void either_side_may_end_first(void)
{
    check_ending(1000, "ends", 0, "1.000 s simulated");
    check_ending(5, "dies", 1, "ended by a signal");
    check_ending(5, "babbles", 1, "something that is no request");
    check_ending(5, "leaves-a-helper", 0, "5 presented");
    check_ending(5, "hands-over", 0, "5 presented");
    check_ending(5, "stops", 1, "presented nothing for 11 s");
    check_ending(0, "ends", 2, "never presented a frame");
}

static void a_name_is_made_printable(void)
{
    json_t *report = result_json(
        launch_as("a\xff\033z", GIVEN "--timeline %timeline --html %page", LAUNCH_FIFO, 5, "ends"));
    CHECK_TEXT(text_at(report, "streams.0.application"), "a??z");
    json_decref(report);
}

static void a_flood_of_requests_keeps_its_time_and_takes_no_room(void)
{
    json_t *report =
        result_json(launch(GIVEN "--timing-only --record %trace", LAUNCH_FIFO, 1, "floods"));
    Result dump = process_wait(process_start("%%command dump %%trace"));
    /* The work takes 0.5 s, its frame waits for a refresh, and the run goes on for 0.05 s. */
    CHECK_NEAR(number_at(report, "simulated_s"), 0.57, 0.03);
    CHECK_CONTAINS(dump.out, "work 0.05ms");
    CHECK(strlen(dump.out) < 20000);
    result_free(&dump);
    json_decref(report);
}

static void a_lost_device_ends_the_run_with_its_outputs(void)
{
    scratch_text("scene", "at 0.1s inject hang\n");
    Result result =
        launch(GIVEN "--gpu-ms 2 --scene %scene --record %trace", LAUNCH_FIFO, 1000, "ends");
    CHECK_EQUAL(result.status, 1);
    CHECK_CONTAINS(result.err, "lost its simulated device");
    CHECK_EQUAL(result.out[0], '{');
    result_free(&result);
    check_replay();
}

static void an_interrupted_recording_replays_to_the_same_frame(void)
{
    Result result = launch(GIVEN "--gpu-ms 2 --record %trace", LAUNCH_FIFO, 10, "interrupts");
    json_t *live = json_loads(result.out, 0, NULL);
    json_t *replayed = FLIPSIM_JSON("replay %s --headless", "%trace");
    REQUIRE(live);
    CHECK_CONTAINS(result.err, "interrupted");
    CHECK(json_equal(member_at(live, "streams"), member_at(replayed, "streams")));
    json_decref(live);
    json_decref(replayed);
    result_free(&result);
}

static void a_missed_expectation_does_not_hide_a_crash(void)
{
    scratch_text("scene", "at 9s expect dropped == 0\n");
    Result result = launch(GIVEN "--scene %scene", LAUNCH_FIFO, 5, "dies");
    CHECK_EQUAL(result.status, 1);
    CHECK_CONTAINS(result.err, "before this expectation was reached");
    CHECK_CONTAINS(result.err, "ended by a signal");
    result_free(&result);
}

int main(int count, char **words)
{
    static const TestCase cases[] = {
        TEST(fifo_shows_each_frame_and_its_pixels),
        TEST(each_present_mode_tears_or_drops_as_it_should),
        TEST(a_recording_replays_and_answers_what_ifs),
        TEST(a_player_keeps_its_own_pace),
        TEST(either_side_may_end_first),
        TEST(a_name_is_made_printable),
        TEST(a_flood_of_requests_keeps_its_time_and_takes_no_room),
        TEST(a_lost_device_ends_the_run_with_its_outputs),
        TEST(an_interrupted_recording_replays_to_the_same_frame),
        TEST(a_missed_expectation_does_not_hide_a_crash),
    };
    return count == 4 ? be_launched(words + 1) : RUN_TESTS(cases);
}

/* Traces that were changed, cut short or never finished. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/trace/chunks.h"
#include "tests/trace/replays.h"
#include "traces/trace/reader.h"
#include "workloads/scenario/trace.h"

#define RUN "run app --headless --mode 64x64@60"
#define REPLAY "replay %%damaged --headless"

typedef struct Recorded {
    Pieces pieces;
    uint8_t *bytes;
    size_t byte_count;
} Recorded;

static Recorded record(void)
{
    REQUIRE(check_result(FLIPSIM(RUN " --seconds 0.6 --record %%trace"), 0, ""));
    Recorded recorded = {.pieces = pieces_read(scratch_path("trace"))};
    recorded.bytes = (uint8_t *)read_whole_file(scratch_path("trace").text, &recorded.byte_count);
    return recorded;
}

static void recorded_free(Recorded *recorded)
{
    pieces_free(&recorded->pieces);
    free(recorded->bytes);
}

static void the_first_changed_crc_is_named(void)
{
    Recorded recorded = record();
    static const char *const lines[] = {"refresh 30 crc=", "refresh 17 crc="};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        char *digit = pieces_find(&recorded.pieces, 3, lines[i]) + strlen(lines[i]);
        *digit = *digit == '0' ? '1' : '0';
    }
    pieces_write(&recorded.pieces, "damaged");
    check_result(FLIPSIM(REPLAY), 1, "refresh 17 of monitor 0");
    check_result(FLIPSIM(REPLAY " --machine laptop"), 0, "");
    check_result(FLIPSIM(REPLAY " --path copy"), 0, "");
    check_result(FLIPSIM(REPLAY " --seconds 0.2"), 0, "");
    recorded_free(&recorded);
}

static void a_recorded_refresh_that_never_comes_is_named(void)
{
    Recorded recorded = record();
    pieces_find(&recorded.pieces, 3, "refresh 17 ")[strlen("refresh ")] = '9';
    pieces_write(&recorded.pieces, "damaged");
    check_result(FLIPSIM(REPLAY), 1, "refresh 97 of monitor 0");
    recorded_free(&recorded);
}

static void a_cut_at_any_byte_keeps_the_last_commit(void)
{
    Recorded recorded = record();
    const Path path = scratch_file("damaged", recorded.bytes, recorded.byte_count);
    for (size_t size = recorded.byte_count; size-- > 0;) {
        const Piece *kept = NULL;
        for (const Piece *piece = recorded.pieces.items; piece->end_bytes <= size; piece++) {
            kept = piece->flags & COMMITS ? piece : kept;
        }
        Error error;
        REQUIRE(truncate(path.text, (off_t)size) == 0);
        Program *program = program_open_trace(path.text, &error);
        REQUIRE(!program == !kept);
        REQUIRE(!program || (program->is_cut_short && program->end_ps == kept->time_ps));
        program_destroy(program);
    }
    recorded_free(&recorded);
}

static void each_prefix_replays_with_a_warning(void)
{
    Recorded recorded = record();
    for (size_t i = 1; i + 1 < recorded.pieces.count; i++) {
        const size_t size = recorded.pieces.items[i].end_bytes + 20 * i % 40;
        const Path path = scratch_file("damaged", recorded.bytes, size);
        check_result(FLIPSIM(REPLAY), 0, "cut short");
        /* A file system may have made room for blocks that were never written. */
        REQUIRE(truncate(path.text, (off_t)size + 4096) == 0);
        check_result(FLIPSIM(REPLAY), 0, "cut short");
    }
    json_t *report = check_replays("damaged");
    CHECK_NEAR(number_at(report, "simulated_s"), 0.5, 2.0 / 60);
    json_decref(report);
    recorded_free(&recorded);
}

static void wait_for_size(Path path, off_t size_bytes)
{
    struct stat status;
    for (int i = 0; stat(path.text, &status) != 0 || status.st_size < size_bytes; i++) {
        REQUIRE(i < 600000);
        usleep(100);
    }
}

static void a_killed_recording_replays(void)
{
    Random random = {1};
    for (int round = 0; round < 12; round++) {
        remove(scratch_path("damaged").text);
        const Process process = process_start("flipsim " RUN " --seconds 9999 --record %%damaged");
        wait_for_size(scratch_path("damaged"), round % 2 ? 2500 : 0);
        usleep(random_below(&random, 3000));
        kill(process.id, SIGKILL);
        check_result(process_wait(process), -1, "");
        check_result(FLIPSIM(REPLAY), 0, "cut short");
    }
}

static void any_flipped_bit_is_refused(void)
{
    Recorded recorded = record();
    const Path path = scratch_file("damaged", recorded.bytes, recorded.byte_count);
    FILE *file = fopen(path.text, "r+b");
    REQUIRE(file);
    for (size_t bit = 0; bit < 8 * recorded.byte_count; bit++) {
        const uint8_t flipped = (uint8_t)(recorded.bytes[bit / 8] ^ 1U << bit % 8);
        Error error;
        REQUIRE(pwrite(fileno(file), &flipped, 1, (off_t)(bit / 8)) == 1);
        REQUIRE(!program_open_trace(path.text, &error));
        REQUIRE(CHECK_CONTAINS(error.text, bit < 64 ? "not a trace" : "corrupt"));
        REQUIRE(pwrite(fileno(file), &recorded.bytes[bit / 8], 1, (off_t)(bit / 8)) == 1);
    }
    fclose(file);
    recorded_free(&recorded);
}

static void impossible_headers_are_refused(void)
{
    static const struct {
        size_t header_at, header_bytes, field_at;
        uint32_t value;
        const char *message;
    } rows[] = {
        {0, FILE_HEADER_BYTES, 8, 2, "use a newer flipsim"},
        {0, FILE_HEADER_BYTES, 8, 0, "corrupt"},
        {FILE_HEADER_BYTES, PIECE_HEADER_BYTES, 0, 1, "out of order"},
        {FILE_HEADER_BYTES, PIECE_HEADER_BYTES, 4, 0xffff, "that there cannot be"},
        {FILE_HEADER_BYTES, PIECE_HEADER_BYTES, 4, 0x100000, "that there cannot be"},
        {FILE_HEADER_BYTES, PIECE_HEADER_BYTES, 8, UINT32_MAX, "larger than"},
        {FILE_HEADER_BYTES, PIECE_HEADER_BYTES, 12, MIB + 1, "larger than"},
        {FILE_HEADER_BYTES, PIECE_HEADER_BYTES, 12, 10, "does not hold the text"},
        {FILE_HEADER_BYTES, PIECE_HEADER_BYTES, 12, MIB, "does not hold the text"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Recorded recorded = record();
        header_set(recorded.bytes + rows[i].header_at, rows[i].header_bytes, rows[i].field_at,
                   rows[i].value);
        scratch_file("damaged", recorded.bytes, recorded.byte_count);
        check_result(FLIPSIM(REPLAY), 2, rows[i].message);
        check_result(FLIPSIM("dump %%damaged"), 2, rows[i].message);
        recorded_free(&recorded);
    }
}

static void a_trace_may_not_name_a_file(void)
{
    static const Piece pieces[] = {{0, .text = "machine ./other.ini\n"},
                                   {0, .text = "monitor edid=other.bin\n"},
                                   {1, .text = "surface s png=other.png\n"}};
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        pieces_write(&(Pieces){1, 2, {pieces[i], {3, COMMITS | LAST, 1000, "", 0}}}, "damaged");
        check_result(FLIPSIM("replay %%damaged --timing-only"), 2, "may not name a file");
    }
}

static void a_full_disk_is_reported(void)
{
    check_result(FLIPSIM(RUN " --record /dev/full"), 2, "No space left");
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(the_first_changed_crc_is_named),
        TEST(a_recorded_refresh_that_never_comes_is_named),
        TEST(a_cut_at_any_byte_keeps_the_last_commit),
        TEST(each_prefix_replays_with_a_warning),
        TEST(a_killed_recording_replays),
        TEST(any_flipped_bit_is_refused),
        TEST(impossible_headers_are_refused),
        TEST(a_trace_may_not_name_a_file),
        TEST(a_full_disk_is_reported),
    };
    return RUN_TESTS(cases);
}

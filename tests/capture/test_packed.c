/* Files that are read piece by piece: long ones, wide encodings and gzip. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "sim/util/text_reader.h"
#include "tests/capture/checks.h"

enum {
    ROW_COUNT = 20000
};

typedef struct Blob {
    char *bytes;
    size_t byte_count;
} Blob;

static void put_text(FILE *out, const char *latin1, const char *encoding)
{
    for (const unsigned char *next = (const unsigned char *)latin1; *next; next++) {
        if (strcmp(encoding, "UTF-8") == 0 && *next >= 0x80) {
            fprintf(out, "%c%c", 0xc0 | *next >> 6, 0x80 | (*next & 0x3f));
        } else if (strncmp(encoding, "UTF-16", strlen("UTF-16")) == 0) {
            const bool is_big_endian = strcmp(encoding, "UTF-16BE") == 0;
            fprintf(out, "%c%c", is_big_endian ? 0 : *next, is_big_endian ? *next : 0);
        } else {
            fputc(*next, out);
        }
    }
}

/* The name tells streams apart, so a character that a cut had split would make another. */
static Blob make_table(const char *encoding)
{
    Blob blob;
    FILE *out = open_memstream(&blob.bytes, &blob.byte_count);
    REQUIRE(out);
    put_text(out, "Application,TimeInMs\r\n", encoding);
    for (int i = 0; i < ROW_COUNT; i++) {
        char row[64];
        snprintf(row, sizeof row, "\xe9\xe8\xe9\xe8\xe9\xe8\xe9\xe8\xe9\xe8\xe9\xe8,%d\r\n", i);
        put_text(out, row, encoding);
    }
    REQUIRE(fclose(out) == 0);
    return blob;
}

/* Each part is a member of its own. */
static Blob pack(Blob plain, size_t part_count)
{
    const Path path = scratch_text("packed.gz", "");
    for (size_t i = 0; i < part_count; i++) {
        const size_t first = plain.byte_count * i / part_count;
        const size_t end = plain.byte_count * (i + 1) / part_count;
        gzFile file = gzopen(path.text, "ab");
        REQUIRE(file && gzwrite(file, plain.bytes + first, (unsigned)(end - first)) > 0);
        REQUIRE(gzclose(file) == Z_OK);
    }
    free(plain.bytes);
    Blob packed;
    packed.bytes = read_whole_file(path.text, &packed.byte_count);
    REQUIRE(packed.bytes);
    return packed;
}

/* Returns how many frames there are. */
static size_t check_table(Blob blob, const char *warning)
{
    Capture capture;
    Error error;
    REQUIRE(
        capture_read_file(&capture, scratch_file("in", blob.bytes, blob.byte_count).text, &error));
    free(blob.bytes);
    CHECK_EQUAL(capture.stream_count, 1);
    CHECK_CONTAINS(capture.streams[0].application, "\u00e9\u00e8");
    CHECK(has_warning(&capture, warning));
    const size_t frame_count = capture.streams[0].frame_count;
    for (size_t i = 0; i < frame_count; i++) {
        REQUIRE(capture.streams[0].frames[i].present_ps == i * PS_PER_MS);
    }
    capture_free(&capture);
    return frame_count;
}

static void check_blob_refused(Blob blob, const char *cause)
{
    Capture capture;
    Error error = {""};
    CHECK(!capture_read_bytes(&capture, "in", blob.bytes, blob.byte_count, &error));
    CHECK_CONTAINS(error.text, cause);
    free(blob.bytes);
}

static void every_encoding_plain_and_packed(void)
{
    static const char *const encodings[] = {"UTF-8", "Windows-1252", "UTF-16LE", "UTF-16BE"};
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        CHECK_EQUAL(check_table(make_table(encodings[i]), "there is no"), ROW_COUNT);
        CHECK_EQUAL(check_table(pack(make_table(encodings[i]), 1 + i), "there is no"), ROW_COUNT);
    }
}

static void faults_far_into_a_file(void)
{
    Blob blob = make_table("UTF-8");
    blob.bytes[blob.byte_count - 3] = 'x';
    check_blob_refused(blob, "in:20001: ");
    blob = make_table("UTF-8");
    blob.bytes[blob.byte_count - 3] = '\0';
    check_blob_refused(blob, "in: binary data between bytes");
}

static void gzip_that_is_cut_or_damaged(void)
{
    Blob blob = pack(make_table("UTF-8"), 1);
    blob.byte_count /= 2;
    CHECK_NEAR(check_table(blob, "gzip data is cut short"), ROW_COUNT * 0.5, ROW_COUNT * 0.1);
    blob = pack(make_table("UTF-8"), 1);
    blob.bytes[blob.byte_count - 6] ^= 1; /* in its CRC */
    check_blob_refused(blob, "gzip data is damaged");
}

static void a_bomb_is_refused(void)
{
    Blob comment = {malloc(MIB), MIB};
    REQUIRE(comment.bytes);
    for (size_t i = 0; i < MIB; i++) {
        comment.bytes[i] = i % (32 * KIB) ? '#' : '\n';
    }
    const Blob member = pack(comment, 1);
    const size_t count = TEXT_FREELY_UNPACKED_BYTES / MIB + 1;
    const Blob bomb = {malloc(count * member.byte_count), count * member.byte_count};
    REQUIRE(bomb.bytes);
    for (size_t i = 0; i < count; i++) {
        memcpy(bomb.bytes + i * member.byte_count, member.bytes, member.byte_count);
    }
    free(member.bytes);
    check_blob_refused(bomb, "unpacks to more than 400 times");
}

int main(void)
{
    const TestCase cases[] = {TEST(every_encoding_plain_and_packed), TEST(faults_far_into_a_file),
                              TEST(gzip_that_is_cut_or_damaged), TEST(a_bomb_is_refused)};
    return RUN_TESTS(cases);
}

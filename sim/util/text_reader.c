#define _GNU_SOURCE /* memfd_create */
#include "sim/util/text_reader.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unistd.h>
#include <zlib.h>

#define END_OF_FILE_MARK '\x1a' /* appended by `copy` on Windows */
#define BINARY_BYTES "\1\2\3\4\5\6\7\10\16\17\20\21\22\23\24\25\26\27\30\31\34\35\36\37"

enum {
    PIECE_BYTES = 64 * 1024,
    OVERLAP_BYTES = 4,   /* lets the detector see the whole of a piece's last character */
    MAX_GROWTH = 3,      /* a byte that cannot be decoded becomes U+FFFD */
    MIN_CONFIDENCE = 25, /* ICU gives less where the bytes merely do not rule an encoding out */
};

struct TextReader {
    const char *name;
    uint64_t limit_bytes, taken_bytes;
    gzFile file;
    UConverter *converter; /* NULL while the text has been ASCII */
    bool after_carriage_return, has_ended, was_cut, has_failed;
    Error error;
    size_t held_bytes; /* how much of `raw` is in use */
    size_t start, end; /* where the unread text lies in `window` */
    char raw[PIECE_BYTES + OVERLAP_BYTES];
    char window[TEXT_AHEAD_BYTES + (size_t)MAX_GROWTH * (PIECE_BYTES + 2 * OVERLAP_BYTES)];
};

static bool check_size(TextReader *reader, uint64_t byte_count, const char *state)
{
    const uint64_t limit = reader->limit_bytes;
    const bool in_mib = limit >= MIB && limit % MIB == 0;
    return byte_count <= limit ||
           FAIL(&reader->error,
                "the file is larger than the limit of %" PRIu64 " %s%s; give a shorter one",
                in_mib ? limit / MIB : limit, in_mib ? "MiB" : "bytes", state);
}

static bool read_piece(TextReader *reader)
{
    const int count = gzread(reader->file, reader->raw + reader->held_bytes,
                             (unsigned)(sizeof reader->raw - reader->held_bytes));
    int status = Z_OK;
    const char *cause = strchr(gzerror(reader->file, &status), ' '); /* after "<fd:3>:" */
    if (status == Z_MEM_ERROR) {
        return FAIL_NO_MEMORY(&reader->error);
    }
    if (status != Z_OK && status != Z_BUF_ERROR) {
        return status == Z_ERRNO
                   ? FAIL(&reader->error, "cannot read the file:%s", cause)
                   : FAIL(&reader->error,
                          "the gzip data is damaged:%s; copy or pack the file again", cause);
    }
    reader->held_bytes += (size_t)count;
    reader->taken_bytes += (size_t)count;
    reader->has_ended = reader->held_bytes < sizeof reader->raw;
    reader->was_cut = reader->has_ended && status == Z_BUF_ERROR;
    const int64_t packed_bytes = gzoffset(reader->file); /* negative in a pipe */
    if (reader->taken_bytes > TEXT_FREELY_UNPACKED_BYTES && packed_bytes > 0 &&
        reader->taken_bytes / TEXT_MAX_PACKING_RATIO > (uint64_t)packed_bytes) {
        return FAIL(&reader->error,
                    "the file unpacks to more than %d times its size, which no recording does; if "
                    "it is meant to, unpack it with gunzip",
                    TEXT_MAX_PACKING_RATIO);
    }
    return check_size(reader, reader->taken_bytes, gzdirect(reader->file) ? "" : " once unpacked");
}

/*
 * ICU's guesses among 8-bit encodings go by language, and rank Latin-1 above UTF-8 for prose in
 * English. Only its verdicts on Unicode are therefore taken.
 */
static const char *detect_encoding(const char *bytes, size_t byte_count, UErrorCode *status)
{
    UCharsetDetector *detector = ucsdet_open(status);
    ucsdet_setText(detector, bytes, (int32_t)byte_count, status);
    int32_t count = 0;
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, &(UErrorCode){*status});
    const char *best = "windows-1252";
    while (count-- > 0) {
        const char *name = ucsdet_getName(matches[count], status);
        if ((strcmp(name, "UTF-8") == 0 || strncmp(name, "UTF-16", strlen("UTF-16")) == 0) &&
            ucsdet_getConfidence(matches[count], status) >= MIN_CONFIDENCE) {
            best = name;
        }
    }
    ucsdet_close(detector);
    return best;
}

/* Returns the length of the byte-order mark. */
static int32_t open_converter(TextReader *reader, UErrorCode *status)
{
    size_t byte_count = reader->held_bytes;
    int32_t mark_bytes = 0;
    const char *name =
        ucnv_detectUnicodeSignature(reader->raw, (int32_t)byte_count, &mark_bytes, status);
    if (reader->has_ended) {
        reader->raw[byte_count++] =
            '\n'; /* The detector overlooks a last byte that is not UTF-8. */
    }
    reader->converter =
        ucnv_open(name ? name : detect_encoding(reader->raw, byte_count, status), status);
    return mark_bytes;
}

static bool is_ascii(const char *bytes, size_t byte_count)
{
    uint8_t others = 0;
    for (size_t i = 0; i < byte_count; i++) {
        others |= (int8_t)bytes[i] <= 0;
    }
    return !others;
}

/*
 * Converts the piece into the window. ASCII says nothing of the encoding, so detection waits for
 * other bytes.
 */
static bool convert_piece(TextReader *reader, size_t *length_bytes)
{
    const size_t piece_bytes = reader->has_ended ? reader->held_bytes : PIECE_BYTES;
    UErrorCode status = U_ZERO_ERROR;
    char *out = reader->window + reader->end;
    if (!reader->converter && is_ascii(reader->raw, piece_bytes)) {
        out = mempcpy(out, reader->raw, piece_bytes);
    } else {
        const char *in = reader->raw + (reader->converter ? 0 : open_converter(reader, &status));
        UConverter *utf8 = ucnv_open("UTF-8", &status);
        UChar pivot[1024];
        ucnv_convertEx(utf8, reader->converter, &out, reader->window + sizeof reader->window - 1,
                       &in, reader->raw + piece_bytes, pivot, &(UChar *){pivot}, &(UChar *){pivot},
                       pivot + COUNT_OF(pivot), false, (UBool)reader->has_ended, &status);
        ucnv_close(utf8);
    }
    *out = '\0';
    *length_bytes = (size_t)(out - reader->window) - reader->end;
    reader->held_bytes -= piece_bytes;
    return U_SUCCESS(status) ||
           FAIL(&reader->error, "cannot decode the text: %s",
                status == U_MEMORY_ALLOCATION_ERROR ? NO_MEMORY_TEXT : u_errorName(status));
}

static bool refuse_binary(TextReader *reader, size_t offset)
{
    static const char *const kinds[][2] = {
        {"\x28\xb5\x2f\xfd", "compressed with Zstandard; unpack it with unzstd"},
        {"\211FST", "a trace, which must be an ordinary file, and not compressed or in a pipe"},
        {"7z\xbc\xaf", "a 7-Zip archive; unpack it"},
        {"PK\x03\x04", "a zip archive or a workbook; unpack it, or export it as text"},
    };
    if (reader->taken_bytes > sizeof reader->raw) {
        return FAIL(&reader->error,
                    "binary data between bytes %" PRIu64 " and %" PRIu64
                    "; cut it out, or copy the file again",
                    reader->taken_bytes - sizeof reader->raw, reader->taken_bytes);
    }
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (memcmp(reader->raw, kinds[i][0], strlen(kinds[i][0])) == 0) {
            return FAIL(&reader->error, "the file is %s", kinds[i][1]);
        }
    }
    return FAIL(&reader->error, "binary data at byte %zu; give a text file in UTF-8 or UTF-16",
                offset);
}

static void keep_with_lf_ends(TextReader *reader, size_t length_bytes)
{
    char *out = reader->window + reader->end;
    const char *in = out;
    const char *end = in + length_bytes;
    end -= reader->has_ended && in < end && end[-1] == END_OF_FILE_MARK;
    while (in < end) {
        in += reader->after_carriage_return && *in == '\n';
        const char *found = memchr(in, '\r', (size_t)(end - in));
        const size_t run_bytes = (size_t)((found ? found : end) - in);
        memmove(out, in, run_bytes);
        out[run_bytes] = '\n';
        reader->after_carriage_return = found;
        out += run_bytes + reader->after_carriage_return;
        in += run_bytes + reader->after_carriage_return;
    }
    reader->end = (size_t)(out - reader->window);
}

static bool append_piece(TextReader *reader)
{
    size_t length_bytes = 0;
    if (!read_piece(reader) || !convert_piece(reader, &length_bytes)) {
        return false;
    }
    const size_t text_bytes = strcspn(reader->window + reader->end, BINARY_BYTES);
    if (text_bytes < length_bytes) {
        return refuse_binary(reader, text_bytes);
    }
    keep_with_lf_ends(reader, length_bytes);
    memcpy(reader->raw, reader->raw + PIECE_BYTES, reader->held_bytes);
    return true;
}

void text_reader_advance(TextReader *reader, size_t byte_count)
{
    reader->start += byte_count;
    while (reader->end - reader->start < TEXT_AHEAD_BYTES && !reader->has_ended &&
           !reader->has_failed) {
        reader->end -= reader->start;
        memmove(reader->window, reader->window + reader->start, reader->end);
        reader->start = 0;
        reader->has_failed = !append_piece(reader);
        reader->window[reader->end] = '\0';
    }
}

static bool attach(TextReader *reader, int descriptor)
{
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        return FAIL(&reader->error, "cannot open the file: %s; check the path", strerror(errno));
    }
    if (S_ISDIR(status.st_mode)) {
        return FAIL(&reader->error, "this is a directory; name a file in it");
    }
    return check_size(reader, S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0, "") &&
           ((reader->file = gzdopen(descriptor, "rb")) || FAIL_NO_MEMORY(&reader->error));
}

/* Takes over the descriptor, which is negative if errno says why there is none. */
static TextReader *open_descriptor(const char *name, int descriptor, uint64_t limit_bytes)
{
    const int open_errno = errno;
    TextReader *reader = calloc(1, sizeof *reader);
    if (reader) {
        reader->name = name;
        reader->limit_bytes = limit_bytes;
        errno = open_errno;
        reader->has_failed = !attach(reader, descriptor);
        text_reader_advance(reader, 0);
    }
    if (descriptor >= 0 && !(reader && reader->file)) {
        close(descriptor);
    }
    return reader;
}

const char *input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "stdin" : path;
}

TextReader *text_reader_open(const char *path, uint64_t limit_bytes)
{
    const int descriptor =
        strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    return open_descriptor(input_name(path), descriptor, limit_bytes);
}

/* gzread() takes only a descriptor, so the bytes become a file in memory. */
TextReader *text_reader_open_memory(const char *name, const void *bytes, size_t byte_count,
                                    uint64_t limit_bytes)
{
    const int descriptor = memfd_create("text", MFD_CLOEXEC);
    for (size_t done = 0; descriptor >= 0 && done < byte_count;) {
        const ssize_t count =
            pwrite(descriptor, (const char *)bytes + done, byte_count - done, (off_t)done);
        if (count <= 0) {
            close(descriptor);
            return NULL;
        }
        done += (size_t)count;
    }
    return open_descriptor(name, descriptor, limit_bytes);
}

void text_reader_close(TextReader *reader)
{
    if (reader) {
        ucnv_close(reader->converter);
        gzclose(reader->file);
        free(reader);
    }
}

const char *text_reader_peek(const TextReader *reader)
{
    return reader->window + reader->start;
}

bool text_reader_was_cut(const TextReader *reader)
{
    return reader->was_cut;
}

bool text_reader_check(const TextReader *reader, Error *error)
{
    return !reader->has_failed || FAIL(error, "%s: %s", reader->name, reader->error.text);
}

bool text_reader_check_whole(const TextReader *reader, Error *error)
{
    return text_reader_check(reader, error) &&
           (!reader->was_cut ||
            FAIL(error, "%s: the gzip data is cut short; copy the file again", reader->name));
}

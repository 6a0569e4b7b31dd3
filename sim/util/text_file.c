#include "sim/util/text_file.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "sim/util/array.h"

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"
#define END_OF_FILE_MARK '\x1a' /* appended by `copy` on Windows */

enum {
    BLOCK_BYTES = 4096
};

/* Has room for a NUL after its bytes. */
typedef struct Buffer {
    char *bytes;
    size_t byte_count;
    size_t capacity;
} Buffer;

typedef struct Encoding {
    const char *name; /* as iconv knows it */
    const char *mark;
    size_t unit_bytes;
    bool is_big_endian;
} Encoding;

static const Encoding utf8 = {"UTF-8", "\xef\xbb\xbf", 1, false};
static const Encoding utf16le = {"UTF-16LE", "\xff\xfe", 2, false};
static const Encoding utf16be = {"UTF-16BE", "\xfe\xff", 2, true};
static const Encoding windows1252 = {"WINDOWS-1252", "", 1, false};

static bool make_room(Buffer *buffer, size_t more_bytes, Error *error)
{
    char *bytes =
        array_reserve(buffer->bytes, &buffer->capacity, buffer->byte_count + more_bytes + 1, 1);
    if (!bytes) {
        return FAIL_NO_MEMORY(error);
    }
    buffer->bytes = bytes;
    return true;
}

static bool append(Buffer *buffer, const void *bytes, size_t byte_count, Error *error)
{
    if (!make_room(buffer, byte_count, error)) {
        return false;
    }
    if (byte_count > 0) {
        memcpy(buffer->bytes + buffer->byte_count, bytes, byte_count);
        buffer->byte_count += byte_count;
    }
    return true;
}

static bool starts_with(const Buffer *buffer, const char *prefix)
{
    const size_t length = strlen(prefix);
    return buffer->byte_count >= length && memcmp(buffer->bytes, prefix, length) == 0;
}

/* What the first bytes say. UTF-8 without a mark is a presumption that the rest may disprove. */
static const Encoding *sniff_encoding(const Buffer *buffer)
{
    const char *bytes = buffer->bytes;
    const bool has_two_units = buffer->byte_count >= 4;
    if (starts_with(buffer, utf16le.mark) || (has_two_units && !bytes[1] && !bytes[3])) {
        return &utf16le;
    }
    if (starts_with(buffer, utf16be.mark) || (has_two_units && !bytes[0] && !bytes[2])) {
        return &utf16be;
    }
    return &utf8;
}

static bool check_not_packed(const Buffer *buffer, Error *error)
{
    static const struct {
        const char *signature;
        const char *refusal;
    } formats[] = {
        {"\x1f\x8b", "compressed with gzip; unpack it with gunzip"},
        {"\x28\xb5\x2f\xfd", "compressed with Zstandard; unpack it with unzstd"},
        {"\x89"
         "FST",
         "a trace, which must be an ordinary file, and not compressed or in a pipe"},
        {"7z\xbc\xaf", "a 7-Zip archive; unpack it"},
        {"PK\x03\x04", "a zip archive or a workbook; unpack it, or export it as text"},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (starts_with(buffer, formats[i].signature)) {
            return FAIL(error, "the file is %s", formats[i].refusal);
        }
    }
    return true;
}

static bool occurs_in_text(unsigned unit)
{
    return unit >= ' ' || (unit >= '\t' && unit <= '\r') || unit == END_OF_FILE_MARK ||
           unit == '\x1b';
}

/* Looks at the code units from `offset` on, so that a file can be checked as it arrives. */
static bool check_not_binary(const Buffer *buffer, size_t offset, Error *error)
{
    if (offset == 0 && !check_not_packed(buffer, error)) {
        return false;
    }
    const Encoding *encoding = sniff_encoding(buffer);
    const uint8_t *bytes = (const uint8_t *)buffer->bytes;
    for (; offset + encoding->unit_bytes <= buffer->byte_count; offset += encoding->unit_bytes) {
        unsigned unit = bytes[offset];
        if (encoding->unit_bytes == 2) {
            const unsigned second = bytes[offset + 1];
            unit = encoding->is_big_endian ? unit << 8 | second : second << 8 | unit;
        }
        if (!occurs_in_text(unit)) {
            return FAIL(error, "binary data at byte %zu; give a text file in UTF-8 or UTF-16",
                        offset);
        }
    }
    return true;
}

static bool open_converter(iconv_t *converter, const Encoding *to, const Encoding *from,
                           Error *error)
{
    *converter = iconv_open(to->name, from->name);
    if ((intptr_t)*converter == -1) {
        return FAIL(error, "the host cannot convert %s to %s (%s); install its iconv modules",
                    from->name, to->name, strerror(errno));
    }
    return true;
}

/* Finds how many bytes at the start are valid UTF-8, by converting them and keeping nothing. */
static bool measure_utf8(const Buffer *buffer, size_t *ascii_bytes, size_t *valid_bytes,
                         Error *error)
{
    size_t count = 0;
    while (count < buffer->byte_count && (uint8_t)buffer->bytes[count] < 0x80) {
        count++;
    }
    *ascii_bytes = *valid_bytes = count;
    if (count == buffer->byte_count) {
        return true;
    }
    iconv_t converter;
    if (!open_converter(&converter, &utf16le, &utf8, error)) {
        return false;
    }
    char *in = buffer->bytes + count;
    for (const char *before = NULL; in != before;) {
        char block[2 * BLOCK_BYTES];
        char *out = block;
        size_t out_bytes = sizeof block;
        size_t in_bytes = MIN((size_t)(buffer->bytes + buffer->byte_count - in), BLOCK_BYTES);
        before = in;
        iconv(converter, &in, &in_bytes, &out, &out_bytes);
    }
    iconv_close(converter);
    *valid_bytes = (size_t)(in - buffer->bytes);
    return true;
}

static bool convert(iconv_t converter, const Buffer *source, size_t unit_bytes, Buffer *target,
                    Error *error)
{
    char *in = source->bytes;
    for (const char *end = in + source->byte_count; in < end;) {
        char block[3 * BLOCK_BYTES];
        char *out = block;
        size_t out_bytes = sizeof block;
        size_t in_bytes = MIN((size_t)(end - in), BLOCK_BYTES);
        const char *before = in;
        iconv(converter, &in, &in_bytes, &out, &out_bytes);
        if (in == before) {
            out = stpcpy(block, REPLACEMENT_CHARACTER);
            in += MIN(unit_bytes, in_bytes);
        }
        if (!append(target, block, (size_t)(out - block), error)) {
            return false;
        }
    }
    return true;
}

static bool transcode(Buffer *buffer, const Encoding *encoding, Error *error)
{
    iconv_t converter;
    if (!open_converter(&converter, &utf8, encoding, error)) {
        return false;
    }
    Buffer target = {0};
    const bool converted = make_room(&target, buffer->byte_count / encoding->unit_bytes, error) &&
                           convert(converter, buffer, encoding->unit_bytes, &target, error);
    iconv_close(converter);
    free(buffer->bytes);
    *buffer = target;
    return converted;
}

/* From UTF-8 to UTF-8, glibc lets through code points past U+10FFFF. */
static void spoil_sequences_past_unicode(Buffer *buffer)
{
    uint8_t *bytes = (uint8_t *)buffer->bytes;
    for (size_t i = 0; i + 1 < buffer->byte_count; i++) {
        if ((bytes[i] << 8 | bytes[i + 1]) >= 0xf490) {
            bytes[i] = 0xff;
        }
    }
}

static bool make_utf8(Buffer *buffer, Error *error)
{
    const Encoding *encoding = sniff_encoding(buffer);
    if (encoding != &utf8) {
        return transcode(buffer, encoding, error);
    }
    size_t ascii_bytes = 0;
    size_t valid_bytes = 0;
    if (!measure_utf8(buffer, &ascii_bytes, &valid_bytes, error)) {
        return false;
    }
    if (valid_bytes == buffer->byte_count) {
        return true;
    }
    if (valid_bytes == ascii_bytes) {
        return transcode(buffer, &windows1252, error);
    }
    /* A mark, or any other valid sequence, shows that this is UTF-8 that was cut or damaged. */
    spoil_sequences_past_unicode(buffer);
    return transcode(buffer, &utf8, error);
}

static void normalise_lines(Buffer *buffer)
{
    char *out = buffer->bytes;
    const char *in = out + (starts_with(buffer, utf8.mark) ? strlen(utf8.mark) : 0);
    const char *end = out + buffer->byte_count;
    if (in < end && end[-1] == END_OF_FILE_MARK) {
        end--;
    }
    while (in < end) {
        const char *carriage_return = memchr(in, '\r', (size_t)(end - in));
        const size_t run_bytes = (size_t)((carriage_return ? carriage_return : end) - in);
        memmove(out, in, run_bytes);
        out += run_bytes;
        in += run_bytes;
        if (carriage_return) {
            *out++ = '\n';
            in += in + 1 < end && in[1] == '\n' ? 2 : 1;
        }
    }
    *out = '\0';
    buffer->byte_count = (size_t)(out - buffer->bytes);
}

static bool fail_too_large(size_t limit_bytes, Error *error)
{
    const bool in_mib = limit_bytes >= MIB && limit_bytes % MIB == 0;
    return FAIL(error, "the file is larger than the limit of %zu %s; give a shorter one",
                in_mib ? limit_bytes / (size_t)MIB : limit_bytes, in_mib ? "MiB" : "bytes");
}

static bool read_stream(FILE *file, size_t limit_bytes, Buffer *buffer, Error *error)
{
    struct stat status;
    const bool is_known = fstat(fileno(file), &status) == 0;
    if (is_known && S_ISDIR(status.st_mode)) {
        return FAIL(error, "this is a directory; name a file in it");
    }
    const uint64_t size_bytes = is_known && S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
    if (size_bytes > limit_bytes) {
        return fail_too_large(limit_bytes, error);
    }
    if (!make_room(buffer, (size_t)size_bytes, error)) {
        return false;
    }
    while (!feof(file)) {
        char block[BLOCK_BYTES];
        const size_t offset = buffer->byte_count;
        const size_t block_bytes = fread(block, 1, sizeof block, file);
        if (ferror(file)) {
            return FAIL(error, "cannot read the file: %s", strerror(errno));
        }
        if (block_bytes > limit_bytes - offset) {
            return fail_too_large(limit_bytes, error);
        }
        if (!append(buffer, block, block_bytes, error) ||
            !check_not_binary(buffer, offset, error)) {
            return false;
        }
    }
    return true;
}

static bool read_path(const char *path, size_t limit_bytes, Buffer *buffer, Error *error)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        return FAIL(error, "cannot open the file: %s; check the path", strerror(errno));
    }
    const bool was_read = read_stream(file, limit_bytes, buffer, error);
    fclose(file);
    return was_read;
}

static bool hand_over(Buffer *buffer, char **text, size_t *length_bytes)
{
    normalise_lines(buffer);
    *text = buffer->bytes;
    *length_bytes = buffer->byte_count;
    return true;
}

static bool give_up(Buffer *buffer, const char *name, char **text, Error *error)
{
    free(buffer->bytes);
    *text = NULL;
    error_prefix(error, "%s: ", name);
    return false;
}

bool text_file_read(const char *path, size_t limit_bytes, char **text, size_t *length_bytes,
                    Error *error)
{
    Buffer buffer = {0};
    if (!read_path(path, limit_bytes, &buffer, error) || !make_utf8(&buffer, error)) {
        return give_up(&buffer, path, text, error);
    }
    return hand_over(&buffer, text, length_bytes);
}

bool text_decode(const char *name, const void *bytes, size_t byte_count, char **text,
                 size_t *length_bytes, Error *error)
{
    Buffer buffer = {0};
    if (!append(&buffer, bytes, byte_count, error) || !check_not_binary(&buffer, 0, error) ||
        !make_utf8(&buffer, error)) {
        return give_up(&buffer, name, text, error);
    }
    return hand_over(&buffer, text, length_bytes);
}

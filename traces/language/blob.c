#include "traces/language/blob.h"

#include <errno.h>
#include <libdeflate.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define PREFIX "base64:"

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static bool decode(const char *text, Blob *blob, Error *error)
{
    uint8_t digits[UINT8_MAX + 1] = {0}; /* each digit's value plus 1; 0 for any other character */
    for (uint8_t i = 0; i < 64; i++) {
        digits[(unsigned char)alphabet[i]] = i + 1;
    }
    blob->bytes = malloc(strlen(text) / 4 * 3 + 3);
    if (!blob->bytes) {
        return FAIL_NO_MEMORY(error);
    }
    uint32_t bits = 0;
    for (uint32_t bit_count = 0; digits[(unsigned char)*text]; text++) {
        bits = (bits & 0xff) << 6 | (digits[(unsigned char)*text] - 1U);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            blob->bytes[blob->byte_count++] = (uint8_t)(bits >> bit_count);
        }
    }
    return text[strspn(text, "=")] == '\0' ||
           FAIL(error, "the data is not base64 from \"%.12s\" on", text);
}

bool path_beside(const char *directory, const char *path, char *joined, size_t joined_bytes,
                 Error *error)
{
    if (!directory) {
        return FAIL(error, "a trace holds all its data, and may not name a file");
    }
    const bool is_relative = *path != '/';
    const int length = snprintf(joined, joined_bytes, "%s%s%s",
                                !is_relative ? ""
                                : *directory ? directory
                                             : ".",
                                is_relative ? "/" : "", path);
    return (size_t)length < joined_bytes || FAIL(error, "the path is too long");
}

static bool read_file(const char *path, Blob *blob, Error *error)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return FAIL(error, "cannot read %.200s: %s", path, strerror(errno));
    }
    if (!S_ISREG(status.st_mode) || (uint64_t)status.st_size > FILE_LIMIT_BYTES) {
        return FAIL(error, "%.200s: give an ordinary file of at most %u MiB", path,
                    (unsigned)(FILE_LIMIT_BYTES / MIB));
    }
    FILE *file = fopen(path, "rb");
    if (!file) {
        return FAIL(error, "cannot read %.200s: %s", path, strerror(errno));
    }
    blob->bytes = malloc((size_t)status.st_size + 1);
    blob->byte_count = blob->bytes ? fread(blob->bytes, 1, (size_t)status.st_size, file) : 0;
    fclose(file);
    return blob->bytes || FAIL_NO_MEMORY(error);
}

bool blob_is_inline(const char *text)
{
    return strncmp(text, PREFIX, strlen(PREFIX)) == 0;
}

bool blob_load(const char *text, const char *directory, Blob *blob, Error *error)
{
    char path[PATH_MAX];
    *blob = (Blob){0};
    if (blob_is_inline(text)) {
        return decode(text + strlen(PREFIX), blob, error);
    }
    return path_beside(directory, text, path, sizeof path, error) && read_file(path, blob, error);
}

void blob_write(TextBuffer *out, const void *bytes, size_t byte_count)
{
    const uint8_t *from = bytes;
    text_buffer_print(out, "\"" PREFIX);
    char *to = text_buffer_extend(out, (byte_count + 2) / 3 * 4);
    for (size_t i = 0; to && i < byte_count; i += 3) {
        const size_t left = byte_count - i;
        const uint32_t bits = (uint32_t)from[i] << 16 |
                              (left > 1 ? (uint32_t)from[i + 1] << 8 : 0) |
                              (left > 2 ? from[i + 2] : 0U);
        for (size_t digit = 0; digit < 4; digit++) {
            *to++ = (char)(digit <= left ? alphabet[bits >> (18 - 6 * digit) & 63] : '=');
        }
    }
    text_buffer_print(out, "\"");
}

bool blob_inflate(const char *text, void *into, size_t room_bytes, size_t *byte_count, Error *error)
{
    if (!blob_is_inline(text)) {
        return FAIL(error, "give \"" PREFIX "\" and then a zlib stream");
    }
    Blob packed;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool done = blob_load(text, NULL, &packed, error) && (inflater || FAIL_NO_MEMORY(error));
    if (done && libdeflate_zlib_decompress(inflater, packed.bytes, packed.byte_count, into,
                                           room_bytes, byte_count) != LIBDEFLATE_SUCCESS) {
        done = FAIL(error, "the data is not a zlib stream of at most %zu bytes", room_bytes);
    }
    libdeflate_free_decompressor(inflater);
    free(packed.bytes);
    return done;
}

void blob_write_deflated(TextBuffer *out, const void *bytes, size_t byte_count)
{
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(1);
    const size_t room_bytes = libdeflate_zlib_compress_bound(deflater, byte_count);
    uint8_t *packed = deflater ? malloc(room_bytes) : NULL;
    if (packed) {
        blob_write(out, packed,
                   libdeflate_zlib_compress(deflater, bytes, byte_count, packed, room_bytes));
    }
    out->failed |= !packed;
    libdeflate_free_compressor(deflater);
    free(packed);
}

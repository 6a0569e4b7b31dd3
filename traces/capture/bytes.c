#include "traces/capture/bytes.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

enum {
    GZIP_FIRST_BYTE = 0x1f,
    GZIP_SECOND_BYTE = 0x8b,
    GZIP_WINDOW_BITS = 16 + MAX_WBITS
};
_Static_assert(CAPTURE_MAX_FILE_BYTES <= UINT_MAX, "zlib counts its input in an unsigned");

static bool check_size(uint64_t byte_count, const char *state, Error *error)
{
    return byte_count <= CAPTURE_MAX_FILE_BYTES ||
           FAIL(error, "the file is larger than the limit of %u MiB%s; give a shorter one",
                (unsigned)(CAPTURE_MAX_FILE_BYTES / MIB), state);
}

/* Leaves no input only at the end. */
static bool take_input(Bytes *bytes, Error *error)
{
    if (bytes->zlib.avail_in > 0 || !bytes->file) {
        return true;
    }
    bytes->zlib.next_in = bytes->block;
    bytes->zlib.avail_in = (unsigned)fread(bytes->block, 1, sizeof bytes->block, bytes->file);
    bytes->taken_bytes += bytes->zlib.avail_in;
    if (ferror(bytes->file)) {
        return FAIL(error, "cannot read the file: %s", strerror(errno));
    }
    return check_size(bytes->taken_bytes, "", error);
}

static bool begin(Bytes *bytes, Error *error)
{
    z_stream *zlib = &bytes->zlib;
    if (zlib->avail_in < 2 || zlib->next_in[0] != GZIP_FIRST_BYTE ||
        zlib->next_in[1] != GZIP_SECOND_BYTE) {
        return true;
    }
    bytes->is_packed = inflateInit2(zlib, GZIP_WINDOW_BITS) == Z_OK;
    return bytes->is_packed || FAIL_NO_MEMORY(error);
}

bool bytes_open_file(Bytes *bytes, const char *path, Error *error)
{
    bytes->file = fopen(path, "rb");
    struct stat status;
    if (!bytes->file || fstat(fileno(bytes->file), &status) != 0) {
        return FAIL(error, "cannot open the file: %s; check the path", strerror(errno));
    }
    if (S_ISDIR(status.st_mode)) {
        return FAIL(error, "this is a directory; name a file in it");
    }
    return check_size(S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0, "", error) &&
           take_input(bytes, error) && begin(bytes, error);
}

bool bytes_open_memory(Bytes *bytes, const void *memory, size_t byte_count, Error *error)
{
    bytes->zlib.next_in = memory;
    bytes->zlib.avail_in = (unsigned)byte_count;
    bytes->taken_bytes = byte_count;
    return check_size(byte_count, "", error) && begin(bytes, error);
}

void bytes_close(Bytes *bytes)
{
    if (bytes->is_packed) {
        inflateEnd(&bytes->zlib);
    }
    if (bytes->file) {
        fclose(bytes->file);
    }
}

static void copy_some(z_stream *zlib)
{
    const unsigned count = MIN(zlib->avail_in, zlib->avail_out);
    memcpy(zlib->next_out, zlib->next_in, count);
    zlib->next_in += count;
    zlib->avail_in -= count;
    zlib->next_out += count;
    zlib->avail_out -= count;
}

/* Like gunzip, it joins members and passes over the zeros that pad a file. */
static bool unpack_some(Bytes *bytes, Error *error)
{
    z_stream *zlib = &bytes->zlib;
    if (!bytes->is_within_member && *zlib->next_in == 0) {
        zlib->next_in++;
        zlib->avail_in--;
        return true;
    }
    const int status = inflate(zlib, Z_NO_FLUSH);
    bytes->is_within_member = status != Z_STREAM_END;
    if (status == Z_STREAM_END) {
        inflateReset(zlib);
    } else if (status == Z_MEM_ERROR) {
        return FAIL_NO_MEMORY(error);
    } else if (status != Z_OK) {
        return FAIL(error, "the gzip data is damaged (%s); copy or pack the file again",
                    zlib->msg ? zlib->msg : zError(status));
    }
    return true;
}

static bool check_growth(const Bytes *bytes, Error *error)
{
    const uint64_t used_bytes = bytes->taken_bytes - bytes->zlib.avail_in;
    if (bytes->given_bytes > CAPTURE_FREELY_UNPACKED_BYTES &&
        bytes->given_bytes > CAPTURE_MAX_PACKING_RATIO * used_bytes) {
        return FAIL(error,
                    "the file unpacks to more than %d times its size, which no recording does; if "
                    "it is a capture, unpack it with gunzip",
                    CAPTURE_MAX_PACKING_RATIO);
    }
    return check_size(bytes->given_bytes, " once unpacked", error);
}

bool bytes_read(Bytes *bytes, uint8_t *out, size_t wanted, size_t *given, Error *error)
{
    z_stream *zlib = &bytes->zlib;
    zlib->next_out = out;
    zlib->avail_out = (unsigned)wanted;
    while (zlib->avail_out > 0) {
        if (!take_input(bytes, error)) {
            return false;
        }
        if (zlib->avail_in == 0) {
            break;
        }
        if (!bytes->is_packed) {
            copy_some(zlib);
        } else if (!unpack_some(bytes, error)) {
            return false;
        }
    }
    *given = wanted - zlib->avail_out;
    bytes->given_bytes += *given;
    return check_growth(bytes, error);
}

#include "traces/capture/foreign.h"

#include <string.h>

#include "sim/util/error.h"

#define NO_FRAMES ", which has no row for each frame; "
#define USE_PRESENTMON "record with `PresentMon --process_name GAME.exe --output_file FILE.csv`"
#define SAVE_AS_CSV "save the sheet of frames as CSV, or give the file that the capture tool wrote"
#define UNPACK "unpack it and give the capture inside (only gzip is read as it is)"

enum {
    MAX_SEARCHED_BYTES = 4096
};

/* A log has both phrases, which are written as squeeze() leaves them. */
static const struct {
    const char *phrases[2];
    const char *description;
} logs[] = {
    {{"hardwaremonitoringlogv", ""},
     "this is a sensor log of MSI Afterburner or RTSS" NO_FRAMES USE_PRESENTMON},
    {{"benchmarkcompleted", "framesrenderedin"},
     "this is a benchmark summary of RTSS or MSI Afterburner" NO_FRAMES USE_PRESENTMON},
    {{"01minfps", "97percentilefps"},
     "this is a MangoHud summary" NO_FRAMES
     "give the log beside it, without _summary in its name, and record with log_interval=0"},
    {{"averagefpsapplication", ""},
     "this is an OCAT summary" NO_FRAMES "give the OCAT-*.csv file beside it"},
    {{"avgfps", "resolution"},
     "this is a FrameView summary" NO_FRAMES "give the FrameView_*_Log.csv file beside it"},
    {{"durationtotalframes", "averagefps"},
     "this is a PresentMon summary" NO_FRAMES
     "give the capture beside it, without -stats in its name"},
    {{"framestimems", "minmaxavg"},
     "this is a FRAPS summary" NO_FRAMES "tick Frametimes in FRAPS, and give frametimes.csv"},
    {{"msbetweenapppresents", "lsr"},
     "this is a log of a headset's reprojection, and not of a swap chain; give the capture beside "
     "it, without _WMR in its name"},
};

/*
 * An event trace has no signature. After the 72 bytes that head its first buffer comes a system
 * event, of version 2 and of 32 or 64 bits.
 */
#define ETL_DESCRIPTION                                                              \
    "this is a Windows event trace (.etl); turn it into a capture with `PresentMon " \
    "--etl_file FILE.etl --output_file FILE.csv`"
#define MAGIC(text) text, sizeof(text) - 1

static const struct {
    size_t offset;
    const char *magic;
    size_t magic_bytes;
    const char *description;
} binaries[] = {
    {72, MAGIC("\x02\x00\x01\xc0"), ETL_DESCRIPTION},
    {72, MAGIC("\x02\x00\x02\xc0"), ETL_DESCRIPTION},
    {30, MAGIC("[Content_Types].xml"), "this is an Excel workbook; " SAVE_AS_CSV},
    {0, MAGIC("\xd0\xcf\x11\xe0"), "this is an Excel workbook; " SAVE_AS_CSV},
    {30, MAGIC("mimetypeapplication/vnd.oasis"), "this is an OpenDocument file; " SAVE_AS_CSV},
    {0, MAGIC("PK\x03\x04"), "this is a zip archive or a workbook; unpack it, or save it as CSV"},
    {0, MAGIC("7z\xbc\xaf"), "this is a 7-Zip archive; " UNPACK},
    {0, MAGIC("Rar!\x1a"), "this is a RAR archive; " UNPACK},
    {0, MAGIC("\xfd\x37zXZ"), "this is an xz file; " UNPACK},
    {0, MAGIC("\x28\xb5\x2f\xfd"), "this is a Zstandard file; " UNPACK},
    {4, MAGIC("1AY&SY"), "this is a bzip2 file; " UNPACK},
};

/*
 * Keeps the letters, in lower case, and the digits, so that separators and quotes do not matter.
 * Comments are left out, since a scenario's may say anything.
 */
static void squeeze(const char *text, char squeezed[MAX_SEARCHED_BYTES + 1])
{
    bool is_comment = false;
    for (size_t i = 0; i < MAX_SEARCHED_BYTES && text[i]; i++) {
        const char next = (char)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]);
        is_comment =
            next != '\n' && (is_comment || (next == '#' && (i == 0 || text[i - 1] == '\n')));
        if (!is_comment && ((next >= 'a' && next <= 'z') || (next >= '0' && next <= '9'))) {
            *squeezed++ = next;
        }
    }
    *squeezed = '\0';
}

/* Nothing but the word FPS and numbers. */
static bool is_fraps_fps_log(const char *squeezed)
{
    return strncmp(squeezed, "fps", 3) == 0 && !squeezed[3 + strspn(squeezed + 3, "0123456789")];
}

const char *foreign_text_describe(const char *text)
{
    char squeezed[MAX_SEARCHED_BYTES + 1] = "";
    squeeze(text, squeezed);
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        if (strstr(squeezed, logs[i].phrases[0]) && strstr(squeezed, logs[i].phrases[1])) {
            return logs[i].description;
        }
    }
    return is_fraps_fps_log(squeezed) ? "this is a FRAPS log of frames a second" NO_FRAMES
                                        "tick Frametimes in FRAPS, and give frametimes.csv"
                                      : NULL;
}

const char *foreign_bytes_describe(const void *bytes, size_t byte_count)
{
    for (size_t i = 0; i < COUNT_OF(binaries); i++) {
        if (byte_count >= binaries[i].offset + binaries[i].magic_bytes &&
            memcmp((const char *)bytes + binaries[i].offset, binaries[i].magic,
                   binaries[i].magic_bytes) == 0) {
            return binaries[i].description;
        }
    }
    return NULL;
}

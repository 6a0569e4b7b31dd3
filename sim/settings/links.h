/* The links between a head and its monitor. docs/model/link.md gives the source of each figure. */
#ifndef SIM_SETTINGS_LINKS_H
#define SIM_SETTINGS_LINKS_H

/*
 * X(constant, name, coding, lanes, Gbit/s on each lane). DisplayPort takes its lanes from a
 * setting. Each coding's rows are in order of rate, and FRL's are in the order of an EDID's codes 1
 * to 6.
 */
#define OUTPUT_LINKS(X)                           \
    X(RBR, "rbr", DP_8B10B, 0, 1.62)              \
    X(HBR, "hbr", DP_8B10B, 0, 2.7)               \
    X(HBR2, "hbr2", DP_8B10B, 0, 5.4)             \
    X(HBR3, "hbr3", DP_8B10B, 0, 8.1)             \
    X(UHBR10, "uhbr10", DP_128B132B, 0, 10)       \
    X(UHBR13_5, "uhbr13.5", DP_128B132B, 0, 13.5) \
    X(UHBR20, "uhbr20", DP_128B132B, 0, 20)       \
    X(HDMI_1_4, "hdmi-1.4", TMDS, 3, 3.4)         \
    X(HDMI_2_0, "hdmi-2.0", TMDS, 3, 6)           \
    X(FRL3, "frl3", FRL, 3, 3)                    \
    X(FRL6X3, "frl6x3", FRL, 3, 6)                \
    X(FRL6, "frl6", FRL, 4, 6)                    \
    X(FRL8, "frl8", FRL, 4, 8)                    \
    X(FRL10, "frl10", FRL, 4, 10)                 \
    X(FRL12, "frl12", FRL, 4, 12)

#define OUTPUT_LINK_CONSTANT(constant, ...) OUTPUT_LINK_##constant,
#define OUTPUT_LINK_CHOICE(constant, name, ...) "|" name

typedef enum {
    OUTPUT_LINK_ANY,
    OUTPUT_LINK_EDID,
    OUTPUT_LINKS(OUTPUT_LINK_CONSTANT) OUTPUT_LINK_COUNT
} OutputLink;

/* These are in the order of their settings' choices. */
typedef enum {
    OUTPUT_RGB,
    OUTPUT_YCBCR422,
    OUTPUT_YCBCR420
} OutputEncoding;
typedef enum {
    OUTPUT_DSC_OFF,
    OUTPUT_DSC_AUTO,
    OUTPUT_DSC_ON
} OutputDsc;

#endif

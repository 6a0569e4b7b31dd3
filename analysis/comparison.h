/*
 * Two inputs side by side, each as it is, and what the first would do under a what-if. Only one
 * machine's time can run at once, so each run is reduced to values before the next begins.
 */
#ifndef ANALYSIS_COMPARISON_H
#define ANALYSIS_COMPARISON_H

#include "analysis/input.h"
#include "analysis/stream_figures.h"

enum {
    SIDE_A,
    SIDE_B,
    SIDE_COUNT
};

#define PREDICTION_LABEL "the prediction"

typedef struct Side {
    const char *label;
    const Input *input;
    RunDesc desc; /* what was asked for, without the what-if */
    StreamFigures figures;
    Verdict verdict;
    bool
        lacks_process; /* a scenario or a trace has no application of the name that was asked for */
} Side;

typedef struct Prediction {
    RunDesc desc;
    StreamFigures figures;
    Pacing recorded, unchanged; /* as in a ReplayResult; without a closed loop, both are A's */
    Forecast forecast;          /* its ranges are NAN unless a capture ran closed-loop */
    Notes remedies;
    bool changes_settings;
} Prediction;

typedef struct Comparison {
    RunDesc asked;
    Side sides[SIDE_COUNT];
    const char *stage; /* the label of what is running, for a RunControl to show */
    bool wants_prediction, has_prediction;
    Prediction prediction;
    bool is_interrupted;
    Notes cautions, warnings; /* of all the runs, each after its run's label */
} Comparison;

/*
 * Fits the inputs, which must outlive the comparison, and divides what was asked for between the
 * sides and the prediction. It refuses a what-if that cannot be planned before anything has run.
 */
bool comparison_plan(Comparison *comparison, Input *const inputs[SIDE_COUNT], const RunDesc *asked,
                     Error *error);

/*
 * An interruption is a failure until both sides are done, and after that costs only the prediction.
 * Once `control` has asked to stop, it must keep on asking.
 */
bool comparison_run(Comparison *comparison, RunControl control, Error *error);

/* The part of what was asked for that applies to the prediction alone. */
RunDesc comparison_what_if(const Comparison *comparison);

/* B's figures less A's. */
Pacing comparison_difference(const Comparison *comparison);

typedef enum RangePlace {
    PLACE_UNKNOWN, /* the range or the figure is not known */
    PLACE_BELOW,
    PLACE_WITHIN,
    PLACE_ABOVE,
} RangePlace;

RangePlace place_in_range(FigureRange range, double value);

#endif

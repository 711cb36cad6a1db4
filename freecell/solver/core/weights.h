// The table in weights.def, as C.
#pragma once

#include "cards.h"

enum { TRIAL_COUNT = 8, LAST = TRIAL_COUNT, SHORT, SETS }; // the table's columns

#define TRIALS(...)
#define WEIGHT(name, ...) int16_t name;
typedef struct {
#include "weights.def"
} NamedWeights;
#undef WEIGHT

enum { WEIGHT_COUNT = sizeof(NamedWeights) / sizeof(int16_t) };

typedef union {
    NamedWeights named;
    int16_t rows[WEIGHT_COUNT];
} Weights;

#define WEIGHT(name, ...) {__VA_ARGS__},
static const int16_t WEIGHT_TABLE[WEIGHT_COUNT][SETS] = {
#include "weights.def"
};
#undef WEIGHT
#undef TRIALS

#define TRIALS(...) __VA_ARGS__
#define WEIGHT(...)
static const uint32_t TRIAL_BUDGETS[TRIAL_COUNT] = {
#include "weights.def"
};
#undef WEIGHT
#undef TRIALS

COLD Weights weights_of(int set) {
    Weights weights;
    for (int row = 0; row < WEIGHT_COUNT; row++) weights.rows[row] = WEIGHT_TABLE[row][set];
    return weights;
}

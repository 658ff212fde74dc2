// The options of every command that loads a model.
#ifndef CLI_PICTURE_MODEL_OPTIONS_H
#define CLI_PICTURE_MODEL_OPTIONS_H

#include "core/options.h"

// Their settings are a burnish_load_desc: {"Model", model_options, &load}.
extern const option model_options[];

#endif

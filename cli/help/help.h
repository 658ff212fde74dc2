// The help in each of its forms, all printed from the tables of commands and options. In each,
// `commands` ends with NULL.
#ifndef CLI_HELP_HELP_H
#define CLI_HELP_HELP_H

#include "core/command.h"

#define TAGLINE "Physically based shading and image-based lighting"

void print_man_page(const command *const *commands);
void print_bash_completions(const command *const *commands);
void print_zsh_completions(const command *const *commands);
void print_fish_completions(const command *const *commands);

#endif

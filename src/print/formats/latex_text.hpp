// Plain text and cells in LaTeX, and how wide they will be.
#pragma once

#include "print/export.hpp"

namespace sylver {

/// Text that pdflatex prints as it is written. A character that it lacks becomes its code, such as U+4E2D,
/// and `warn` hears of that.
std::string latex_text(
    std::string_view text, const Notice& warn = [](std::string_view) {});

std::string latex_cell(const SheetCell& cell);

/// Single letters are variables.
std::string latex_heading(const SheetCell& heading, const Page& page);

/// In units of the type size, and never less than Computer Modern takes.
double printed_width(std::string_view cell);

}  // namespace sylver

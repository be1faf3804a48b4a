// Proofs in words.
#pragma once

#include "print/sheet.hpp"
#include "proof/proof.hpp"

namespace sylver {

/// What is proved and how, as the caption of the table of replies.
std::string statement_of(const Proof& proof);

/// Each move of the position that the proof turns on, with its answer and why that wins.
Sheet sheet_of_replies(const Proof& proof);
/// "12 assertions, 40 finite P-positions and 3 even parts".
std::string contents_of(const Proof& proof);

}  // namespace sylver

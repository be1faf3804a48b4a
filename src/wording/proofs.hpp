// Proofs in words.
#pragma once

#include "proof/proof.hpp"

namespace sylver {

/// What is proved and how, as the caption of the table of replies.
std::string statement_of(const Proof& proof);

/// Why a position is P, or under Rule::hutchings and Rule::stealing why a move loses: for the last column of
/// that table.
const char* rule_in_brief(Rule rule);

}  // namespace sylver

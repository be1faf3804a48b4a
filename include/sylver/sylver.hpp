// The whole public interface. docs/install.md has examples.
#pragma once

#include "sylver/display.hpp"
#include "sylver/error.hpp"
#include "sylver/explanation.hpp"
#include "sylver/family.hpp"
#include "sylver/job.hpp"
#include "sylver/paths.hpp"
#include "sylver/position.hpp"
#include "sylver/result_file.hpp"
#include "sylver/solve.hpp"
#include "sylver/solver.hpp"
#include "sylver/store.hpp"
#include "sylver/strategy.hpp"
#include "sylver/version.hpp"

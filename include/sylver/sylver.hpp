// The whole public interface. docs/install.md has examples.
#pragma once

#include "sylver/error.hpp"
#include "sylver/job.hpp"
#include "sylver/position.hpp"
#include "sylver/result_file.hpp"
#include "sylver/solve.hpp"
#include "sylver/version.hpp"

#pragma once

#include <filesystem>

#include "cli/command.hpp"
#include "cluster/ranks.hpp"
#include "experiment/document.hpp"

// What `run`, `fit`, `resume`, `check` and `report` do with a sweep. Each returns the exit status.
namespace lawsmith::cli {

bool is_sweep(const core::Document& document);

/// The flags have been applied to the document.
int start_sweep(const core::Document& document, const Arguments& arguments,
                const core::Ranks& ranks);
int check_sweep(const core::Document& document, const Arguments& arguments);
int resume_sweep(const std::filesystem::path& folder, const Arguments& arguments,
                 const core::Ranks& ranks);
int report_sweep(const std::filesystem::path& folder, const Arguments& arguments);

}  // namespace lawsmith::cli

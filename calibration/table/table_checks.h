#pragma once

// What a finished bundle adjustment shows to be wrong with the table or the printing.

#include <span>

#include "calibration/table/bundle.h"
#include "calibration/table/calibrate_table.h"

namespace vedette {

/// Adds warnings to `summary`, and a problem if the bundle cannot be trusted. The landmarks begin with
/// `summary.table_markers_used` table markers.
void check_table(const Table& table, const Bundle& bundle, std::span<const Landmark> landmarks,
                 TableSummary& summary);

/// The doubt of every length, as a share of it: the printer's, or that left by a taped length which the
/// markers' size belies.
double scale_sigma_of(const Table& table, const Bundle& bundle);

}  // namespace vedette

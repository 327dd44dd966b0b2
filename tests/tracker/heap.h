#pragma once

// This test program counts what `new` gives out.

namespace vedette::test {

long allocations_so_far();
long bytes_in_use();

}  // namespace vedette::test

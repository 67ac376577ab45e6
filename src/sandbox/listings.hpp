#pragma once

#include "sandbox/supervisor.hpp"

namespace rootsmith::sandbox {

// Makes every folder list its entries by name, whatever order its file system keeps them in.
void sort_listings(Supervisor& supervisor);

}  // namespace rootsmith::sandbox

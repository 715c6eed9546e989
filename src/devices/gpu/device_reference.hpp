#pragma once

#include <memory>

#include "deep/reference/reference.hpp"
#include "devices/gpu/device.hpp"

namespace mandelscope::devices {

// A reference in floats, on the device.
struct DeviceReference {
  std::unique_ptr<DeviceBuffer> orbit;
  std::unique_ptr<DeviceBuffer> skips;
};

// Where the parts of a formula's table lie in `orbit`, in elements: see shaders/formula/reals.h.
struct PackedTable {
  explicit PackedTable(const deep::FormulaTable& table)
      : first_fixed(table.phases),
        first_row(first_fixed + table.fixed.size() / ELEMENT_WORDS),
        first_skip(first_row + table.rows.size() / ELEMENT_WORDS),
        size(first_skip + table.skips.size() / ELEMENT_WORDS) {}

  std::size_t first_fixed;
  std::size_t first_row;
  std::size_t first_skip;
  std::size_t size;
};

// The elements of `orbit` that its points take, with their padding. The skips of a cycle follow them.
std::size_t orbit_elements_of(const deep::OrbitTable& table);

std::shared_ptr<const DeviceReference> upload(const deep::Reference& reference, Device& device,
                                              ThreadPool& pool);

}  // namespace mandelscope::devices

#pragma once

// Both headers of this folder define this type, which tests/one_definition.cmake must find.
namespace mandelscope {

struct Twin {
  int value;
};

}  // namespace mandelscope

#pragma once

#include <string>

#include "formats/open.hpp"

namespace mandelscope::app {

// The go-to dialog's text. A field that is left as it was changes nothing, not even a last digit.
class PlaceForm {
 public:
  struct Fields {
    std::string re;  // or a whole place, in any form that can be pasted
    std::string im;
    std::string zoom;
    std::string rotation;
    std::string transform;   // four numbers, row by row; empty for none
    std::string iterations;  // empty for automatic
    std::string julia;       // empty for none
  };

  explicit PlaceForm(const scene::Scene& scene);

  // Throws an InputError that names the field. `take_note` is told what a pasted place left out.
  scene::Scene applied_to(scene::Scene scene, const formats::NoteTaker& take_note = {}) const;

  Fields fields;

 private:
  Fields initial_;
};

}  // namespace mandelscope::app

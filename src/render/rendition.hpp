#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "render/backend.hpp"

namespace mandelscope::render {

// What a rendition has found out about its picture so far.
struct RenditionReport {
  Method method = Method::PlainFloat;
  std::uint64_t limit = 0;
  scene::Contrast contrast;  // recorded in the scene, it gives these colours at any size
  std::shared_ptr<const colour::Statistics> statistics;
  std::string warning;
  std::optional<DecimalComplex> detail;  // a point near the focus that is worth diving to
  std::optional<double> noise;           // of a picture made of random orbits: its relative standard error
  std::uint64_t samples = 0;             // iterated since `begin`
  double reference_seconds = 0;          // since `begin`
};

// Draws scenes in another way than one sample to a place: as a landscape, or as a Buddhabrot. The window,
// pictures and films all drive it alike. It belongs to its engine's thread, and any call may throw
// DeviceFailure.
class Rendition {
 public:
  enum class Purpose {
    Live,     // the window: a rough picture at once, which then sharpens. Earlier work may stand in
    Picture,  // the result depends only on the request, and regions fit together with no seam
    Frame,    // as Picture, but the next request will be for a scene nearby, and must not flicker
  };

  struct Request {
    scene::Scene scene;
    Size picture;
    Region region;    // inside the picture, and of at most max_pixels
    int samples = 0;  // per pixel, or kAutomaticSamples
    Purpose purpose = Purpose::Picture;
    std::optional<glm::dvec2> focus;  // asks for a detail near that position
    double seconds = 0;               // on the clock of Look::animation
  };

  virtual ~Rendition() = default;

  virtual std::size_t max_pixels() const = 0;

  // Starts on a request, and returns quickly. It keeps whatever still serves from the last one: all its
  // orbits, if only the look has changed.
  virtual void begin(const Request& request) = 0;
  // Works for about that long, or longer where it has to wait for a reference orbit. True once the picture is
  // final. After Cancelled, `begin` may be called again.
  virtual bool advance(double seconds, const Progress& progress) = 0;
  virtual double fraction_done() const = 0;

  // The region as far as it has come, finished by the look, or null if there is nothing to show yet. While it
  // is not final, a Live one may be smaller than the region. Valid until the next call.
  struct Drawn {
    Canvas* canvas = nullptr;
    Size size;
  };
  virtual Drawn draw() = 0;
  virtual RenditionReport report() = 0;
  // The raw values: a number for each pixel of the region, once it is final. Throws InputError for a channel
  // that it does not have.
  virtual std::vector<double> values(scene::Channel channel) = 0;
};

}  // namespace mandelscope::render

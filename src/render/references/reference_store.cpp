#include "render/references/reference_store.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <isa-l/crc.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <span>

#include "platform/atomic_file.hpp"
#include "platform/cache_files.hpp"

namespace mandelscope::render {
namespace {

namespace fs = std::filesystem;

// Change it with the layout or the meaning of a table.
constexpr std::uint64_t kOrbitFormat = 0x6d73'6f72'6269'7405;
constexpr std::size_t kMaxOrbitFiles = 64;
constexpr std::string_view kOrbitExtension = ".orbit";

// A file is two sections, each followed by a CRC-32 of all before it: what a reference is for, and its table.
// The numbers are as this machine has them in memory.
template <typename Archive, typename ReferenceType, typename Numbers>
void transfer_description(Archive& archive, ReferenceType& reference, Numbers& numbers) {
  archive.values(numbers, reference.built_for.log2_pixel, reference.built_for.log2_radius,
                 reference.built_for.steps);
  archive.values(reference.steps, reference.start, reference.critical_end, reference.end,
                 reference.centre_steps);
  archive.values(reference.is_cut, reference.log2_finest_pixel, reference.log2_end_distance,
                 reference.log2_end_derivative, reference.log2_floor);
  archive.values(reference.table.head, reference.table.constant_re, reference.table.constant_im);
  archive.sequence(reference.approaches);
}

template <typename Archive, typename ReferenceType>
void transfer_tables(Archive& archive, ReferenceType& reference) {
  archive.sequence(reference.table.points);
  archive.sequence(reference.table.skips);
  archive.sequence(reference.table.lap_lengths);
  archive.values(reference.cycle.point, reference.cycle.attraction, reference.cycle.laps,
                 reference.cycle.run_first, reference.cycle.run_end);
  archive.sequence(reference.cycle.skips);
  archive.values(reference.formula_table.phases, reference.formula_table.row_words,
                 reference.formula_table.skip_words);
  archive.sequence(reference.formula_table.orbits);
  archive.sequence(reference.formula_table.fixed);
  archive.sequence(reference.formula_table.rows);
  archive.sequence(reference.formula_table.skips);
  archive.end_section();
}

struct FileFacts {
  std::uint64_t format = kOrbitFormat;
  std::uint64_t has_skips = 0;
  std::uint64_t device_bytes = 0;
};

std::uint32_t with_bytes(std::uint32_t checksum, const void* bytes, std::size_t count) {
  return crc32_gzip_refl(checksum, static_cast<const unsigned char*>(bytes), count);
}

class OrbitWriter {
 public:
  explicit OrbitWriter(const fs::path& path) : file_(path) {}

  void values(const auto&... value) { (bytes(&value, sizeof value), ...); }
  void sequence(const auto& elements) {
    values(std::uint64_t{elements.size()});
    bytes(elements.data(), std::span(elements).size_bytes());
  }
  void end_section() { values(std::uint32_t{checksum_}); }
  void commit() { file_.commit(); }

 private:
  void bytes(const void* data, std::size_t count) {
    checksum_ = with_bytes(checksum_, data, count);
    file_.write(data, count);
  }

  AtomicFile file_;
  std::uint32_t checksum_ = 0;
};

// Throws Failure where the file is not as it was written.
class OrbitReader {
 public:
  OrbitReader(const fs::path& path, std::uintmax_t size, const Progress& progress)
      : file_(path, std::ios::binary), size_(size), progress_(progress) {}

  void values(auto&... value) { (bytes(&value, sizeof value), ...); }
  template <typename Sequence>
  void sequence(Sequence& elements) {
    constexpr std::size_t kElementsAtOnce = 1 << 18;
    std::uint64_t count = 0;
    values(count);
    require(count <= size_ / sizeof(typename Sequence::value_type));
    elements.reserve(count);
    for (std::size_t done = 0; done < count; done = elements.size()) {
      progress_.throw_if_cancelled();
      elements.resize(std::min<std::size_t>(count, done + kElementsAtOnce));
      bytes(elements.data() + done, std::span(elements).subspan(done).size_bytes());
    }
  }
  void end_section() {
    const std::uint32_t expected = checksum_;
    std::uint32_t stored = 0;
    values(stored);
    require(stored == expected);
  }

 private:
  static void require(bool is_intact) {
    if (!is_intact) throw Failure("a stored orbit is damaged");
  }

  void bytes(void* data, std::size_t count) {
    require(file_.read(static_cast<char*>(data), static_cast<std::streamsize>(count)).good());
    checksum_ = with_bytes(checksum_, data, count);
  }

  std::ifstream file_;
  std::uintmax_t size_;
  const Progress& progress_;
  std::uint32_t checksum_ = 0;
};

// The centre's two parts, a Julia constant's or nothing, and the formula's lines.
using PlaceTexts = std::array<std::string, 5>;

PlaceTexts texts_of(const deep::ReferenceNeed& need) {
  const std::optional<DecimalComplex>& julia = need.fractal.julia;
  return {need.centre.re.text(), need.centre.im.text(), julia ? julia->re.text() : "",
          julia ? julia->im.text() : "", need.fractal.formula.lines()->text()};
}

catalogue::Fractal fractal_in(const PlaceTexts& texts) {
  catalogue::Fractal fractal{.formula = graph::Lines::parse(texts[4])};
  if (!texts[2].empty()) fractal.julia = {Decimal::parse(texts[2]), Decimal::parse(texts[3])};
  return fractal;
}

}  // namespace

std::optional<deep::Reference> ReferenceStore::load(const deep::ReferenceNeed& need,
                                                    const std::function<bool(const deep::Reference&)>& serves,
                                                    const Progress& progress) const {
  for (const CacheFile& file : cache_files_in(rules_.folder, kOrbitExtension)) {
    try {
      OrbitReader reader(file.path, file.size, progress);
      deep::Reference reference;
      FileFacts facts;
      PlaceTexts texts;
      transfer_description(reader, reference, facts);
      for (std::string& text : texts) reader.sequence(text);
      reader.end_section();
      if (facts.format != kOrbitFormat) throw Failure("a stored orbit is of another version");
      if (facts.device_bytes > options_.max_bytes || (facts.has_skips != 0) != options_.with_skips) continue;
      // A deep orbit serves every wider view too, but those may need only its first few steps.
      const std::uint64_t unused =
          reference.centre_steps - std::min(need.steps, reference.steps_to_spread(need.log2_radius + 1));
      if (reference.steps - unused < reference.steps / 8) continue;
      reference.built_for.centre = {Decimal::parse(texts[0]), Decimal::parse(texts[1])};
      reference.built_for.fractal = fractal_in(texts);
      reference.built_for.program = need.program;
      if (!serves(reference)) continue;
      transfer_tables(reader, reference);
      mark_as_used(file.path);
      return reference;
    } catch (const Failure&) {
      std::error_code ignored;
      fs::remove(file.path, ignored);
    }
  }
  return std::nullopt;
}

bool ReferenceStore::is_worth_saving(const deep::Reference& reference, double seconds) const {
  return !rules_.folder.empty() && seconds >= rules_.least_seconds && !reference.is_full &&
         reference.built_for.fractal.formula.lines() != nullptr && reference.bytes() < rules_.max_bytes;
}

void ReferenceStore::save(const deep::Reference& reference) const {
  const PlaceTexts texts = texts_of(reference.built_for);
  keep_at_most(cache_files_in(rules_.folder, kOrbitExtension), kMaxOrbitFiles - 1,
               rules_.max_bytes - std::min<std::uintmax_t>(rules_.max_bytes, reference.bytes()));
  const std::string place = fmt::format("{} {}", fmt::join(texts, " "), options_.with_skips);
  const FileFacts facts{
      .has_skips = options_.with_skips ? 1U : 0U,
      .device_bytes = deep::device_bytes_of(reference.table) + reference.formula_table.bytes() / 2};
  try {
    make_folder(rules_.folder);
    OrbitWriter writer(rules_.folder / fmt::format("{:08x}-{}{}", with_bytes(0, place.data(), place.size()),
                                                   reference.steps, kOrbitExtension));
    transfer_description(writer, reference, facts);
    for (const std::string& text : texts) writer.sequence(text);
    writer.end_section();
    transfer_tables(writer, reference);
    writer.commit();
  } catch (const Failure&) {
    return;
  }
}

}  // namespace mandelscope::render

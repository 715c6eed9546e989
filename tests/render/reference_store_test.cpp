#include "render/references/reference_store.hpp"

#include <gtest/gtest.h>

#include <array>
#include <fstream>

#include "formula/catalogue/situation.hpp"
#include "modules.hpp"
#include "platform/atomic_file.hpp"
#include "platform/folders.hpp"
#include "platform/read_file.hpp"
#include "render/references/program_cache.hpp"
#include "render/references/reference_cache.hpp"

namespace mandelscope {
namespace {

class StoredOrbits : public testing::Test {
 protected:
  static ReferenceNeed need_at(const char* im, double log2_pixel = -3000) {
    return {{Decimal::parse("0"), Decimal::parse(im)}, {}, log2_pixel, log2_pixel + 8, 100'000};
  }

  static ReferenceNeed need_of(const Formula& formula) {
    ReferenceNeed need = need_at("1");
    need.fractal.formula = formula;
    need.program = ProgramCache().exact(recurrence_of(need.fractal), false);
    return need;
  }

  // In a new cache, as after a restart.
  std::shared_ptr<const Reference> open(const ReferenceNeed& need, ReferenceOptions options = {1 << 30}) {
    was_traced_ = false;
    return ReferenceCache(pool_, options, rules_).find_or_build(need, {.counter = [&](auto, auto, auto) {
                                                                  was_traced_ = true;
                                                                }});
  }

  std::vector<std::filesystem::path> files() const {
    return {std::filesystem::directory_iterator(folder_.path()), {}};
  }

  TemporaryFolder folder_;
  ReferenceStore::Rules rules_{folder_.path(), 0};
  ThreadPool pool_{1};
  bool was_traced_ = false;
};

TEST_F(StoredOrbits, ComeBackAsTheyWereForTheViewsThatTheyServe) {
  const auto built = open(need_at("1"));
  const auto loaded = open(need_at("1", -3004));
  EXPECT_FALSE(was_traced_);
  EXPECT_EQ(loaded->end, built->end);
  ASSERT_EQ(loaded->table.bytes(), built->table.bytes());
  EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(loaded->table.skips)),
                                 std::as_bytes(std::span(built->table.skips))));
  EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(loaded->table.points)),
                                 std::as_bytes(std::span(built->table.points))));
  for (const ReferenceNeed& other : {need_at("-1"), need_at("1", -3100), need_at("1", -50)}) {
    open(other);
    EXPECT_TRUE(was_traced_) << other.log2_pixel;
  }
  open(need_at("1"), {.max_bytes = 1 << 30, .with_skips = false});
  EXPECT_TRUE(was_traced_);
  open(need_at("1"), {.max_bytes = 30'000});
  EXPECT_TRUE(was_traced_);
}

TEST_F(StoredOrbits, ServeOnlyTheirOwnFormula) {
  const ReferenceNeed need = need_of(lines_from("cubic"));
  const auto built = open(need);
  const auto loaded = open(need);
  EXPECT_FALSE(was_traced_);
  EXPECT_EQ(loaded->formula_table.phases, built->formula_table.phases);
  EXPECT_EQ(loaded->formula_table.row_words, built->formula_table.row_words);
  EXPECT_EQ(loaded->formula_table.orbits.back().last, built->formula_table.orbits.back().last);
  EXPECT_EQ(loaded->bytes(), built->bytes());
  open(need_at("1"));
  EXPECT_TRUE(was_traced_);
}

TEST_F(StoredOrbits, DoNotServeAFormulaThatKeepsItsOwnTest) {
  open(need_at("1"));
  const auto reference =
      open(need_of(Formula(TypedFormula("z = 0 : z = z*z + pixel, |z| <= 4")).with_own_test()));
  EXPECT_TRUE(was_traced_);
  EXPECT_TRUE(reference->table.points.empty());
  open(need_at("1"));
  EXPECT_FALSE(was_traced_);
}

TEST_F(StoredOrbits, AreNotKeptForAFractalThatTheFileCannotName) {
  open(need_of(TypedFormula("z = 0 : z = z*z*z + z*z + pixel, |z| <= 16")));
  EXPECT_TRUE(files().empty());
}

TEST_F(StoredOrbits, AreRemovedIfDamagedInAnyByteOfTheirDescription) {
  constexpr std::size_t kBytesTried = 400;
  const ReferenceNeed need = need_at("1", -300);
  open(need);
  const std::filesystem::path path = files().at(0);
  const std::string whole = read_file(path, 1 << 30);
  const ReferenceStore store(rules_, {1 << 30});
  const auto load = [&] { return store.load(need, [](const Reference&) { return true; }, {}); };
  ASSERT_TRUE(load());
  for (std::size_t place = 0; place < kBytesTried; ++place) {
    std::string damaged = whole;
    damaged.at(place) ^= 1;
    std::ofstream(path, std::ios::binary) << damaged;
    ASSERT_FALSE(load()) << place;
    ASSERT_TRUE(files().empty()) << place;
  }
}

TEST_F(StoredOrbits, AreTracedAgainIfDamaged) {
  open(need_at("1"));
  const std::filesystem::path path = files().at(0);
  const std::string whole = read_file(path, 1 << 30);
  for (const std::size_t place : {std::size_t{3}, std::size_t{40}, std::size_t{130}, whole.size() / 2}) {
    std::string flipped = whole;
    flipped[place] ^= 0x40;
    for (const std::string& damaged : {flipped, whole.substr(0, place)}) {
      write_file(path, damaged);
      open(need_at("1"));
      EXPECT_TRUE(was_traced_) << place;
    }
  }
}

TEST_F(StoredOrbits, AreOnlyTheSlowOnesAndStayWithinTheirBound) {
  rules_.least_seconds = 1000;
  rules_.max_bytes = open(need_at("1"))->table.bytes() * 3 / 2;
  EXPECT_TRUE(files().empty());
  rules_.least_seconds = 0;
  open(need_at("1"));
  open(need_at("-1"));
  EXPECT_EQ(files().size(), 1U);
  open(need_at("-1"));
  EXPECT_FALSE(was_traced_);
}

}  // namespace
}  // namespace mandelscope

#include "cli/command_line.hpp"

namespace mandelscope {
namespace {

constexpr const char* kSmallVideo = "video --re 0 --im 1 --zoom 1e18 --size 64x36 --seconds 10 --backend cpu";

TEST_F(CommandLine, ATourOfFlagsPassesEachStopAndTellsOfItsCrossFade) {
  output_of("render --julia -0.8,0.156 -o from.mandelscope");
  output_of("render --julia -0.4,0.6 -o via.mandelscope");
  output_of("render --formula tricorn --zoom 3 -o goal.mandelscope");
  const ProcessResult result =
      run("video goal.mandelscope --from from.mandelscope --via via.mandelscope --colour-travel --seconds 4 "
          "--fps 10 --size 16x9 --backend cpu -o f%d.png");
  ASSERT_EQ(result.status, 0) << result.errors;
  EXPECT_THAT(result.errors, HasSubstr("cross-fade"));
  const auto formula_of = [&](const std::string& name) {
    const json report = report_of("info " + name);
    return json{report["formula"], report.value("julia", json())};
  };
  std::vector<json> seen(40);
  for (std::size_t frame = 0; frame < seen.size(); ++frame)
    seen[frame] = formula_of("f" + std::to_string(frame) + ".png");
  EXPECT_EQ(seen.front(), formula_of("from.mandelscope"));
  EXPECT_NE(seen.front(), formula_of("via.mandelscope"));
  EXPECT_THAT(seen, testing::Contains(formula_of("via.mandelscope")));
  EXPECT_EQ(seen.back(), formula_of("goal.mandelscope"));
}

TEST_F(CommandLine, AnInterruptedOrKilledVideoCarriesOn) {
  output_of(std::string(kSmallVideo) + " -o one.mp4");
  const std::string line = std::string(kSmallVideo) + " --checkpoints all -o two.mp4";
  ChildProcess interrupted(words_after({PROGRAM}, line), options_);
  ASSERT_TRUE(await_file(interrupted, "two.mp4.pieces/piece-00003.png"));
  // Ctrl+Break travels through a console, which a test under Wine does not have.
  if (kOnWindows) {
    interrupted.kill();
    interrupted.wait();
  } else {
    interrupted.interrupt();
    EXPECT_EQ(interrupted.wait().status, 130);
  }

  ChildProcess killed(words_after({PROGRAM}, line), options_);
  ASSERT_TRUE(await_file(killed, "two.mp4.pieces/piece-00021.png"));
  killed.kill();
  killed.wait();
  EXPECT_FALSE(fs::exists(work_ / "two.mp4"));

  const json report = report_of(line);
  EXPECT_EQ(report["frames"], 300);
  EXPECT_GE(report["keyframes"]["reused"], 20);
  EXPECT_TRUE(bytes_of("two.mp4") == bytes_of("one.mp4"));
  EXPECT_EQ(std::distance(fs::directory_iterator(work_.path()), {}), 2);
}

TEST_F(CommandLine, TheGnuParallelRecipeGivesTheFramesOfOneRun) {
  SKIP_ON_WINDOWS("a shell script");
  output_of(std::string(kSmallVideo) + " -o one.mp4");
  options_.environment.push_back("PATH=" + fs::path(PROGRAM).parent_path().string() + ":" +
                                 std::getenv("PATH"));
  const ProcessResult result =
      run_program(words_after({RECIPES "/parallel.sh", "3", "it's {} a.mp4"}, kSmallVideo), options_);
  ASSERT_EQ(result.status, 0) << result.errors;
  EXPECT_TRUE(bytes_of("it's {} a.mp4") == bytes_of("one.mp4"));
}

}  // namespace
}  // namespace mandelscope

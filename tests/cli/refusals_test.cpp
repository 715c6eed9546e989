#include "cli/command_line.hpp"

// Bad input and failures: each is named, and leaves the files as they were.
namespace mandelscope {
namespace {

TEST_F(CommandLine, NoControlCharacterReachesTheTerminal) {
  write_file(work_ / "a.tour", R"([[stop]]
name = "A\u001b]0;B\u0007\u009b2J\u007f")");
  write_file(work_ / "a.frm", "A\x1b[2J { z = * }\nB\x1b[2J { z = z*z + pixel, |z| < 4 ; \x1b[2J\n }");
  for (const char* line : {"info a.tour", "info a.tour --json", "info a.frm", "info missing\x1b[2J",
                           "render --look \x1b[2J", "render --\x1b[2J"}) {
    const ProcessResult result = run(line);
    const std::string said = result.output + result.errors;
    EXPECT_THAT(said, HasSubstr("\\u001b")) << line;
    EXPECT_EQ(said.find_first_of("\x1b\x07\x9b\x7f"), std::string::npos) << line;
  }
  EXPECT_EQ(report_of("info a.tour")["stops"][0]["name"], "A\x1b]0;B\x07\u009b2J\x7f");
}

TEST_F(CommandLine, StrictVerifyingFailsOnAWrongPicture) {
  const std::string line = "render --re 0 --im 1 --zoom 1e12 --size 32x18 --raw a.npy --verify 10 --strict";
  EXPECT_EQ(run(line).status, 0);
  EXPECT_EQ(run(line + " --precision float").status, 1);
}

TEST_F(CommandLine, OutputsThatCannotAllBeWrittenAreRefusedBeforeAnyIs) {
  for (const char* outputs : {"-o ../%/a.png --raw a.png", "-o a.toml --raw a.toml", "-o /dev/stdout --json",
                              "--julia -0.8,0.156 -o a.kfr --raw a.npy --json"}) {
    std::string line = std::string("render --size 8x8 --backend cpu ") + outputs;
    if (const auto at = line.find('%'); at != std::string::npos)
      line.replace(at, 1, work_.path().filename().string());
    const ProcessResult result = run(line);
    EXPECT_EQ(result.status, 2) << outputs;
    EXPECT_EQ(result.output, "");
    EXPECT_TRUE(fs::is_empty(work_.path()));
  }
}

TEST_F(CommandLine, NoOutputReplacesAnInput) {
  const std::string small = " --size 8x8 --backend cpu ";
  for (const char* name : {"a.mandelscope", "a.kfr", "a.map", "f-00001.png"})
    output_of("render" + small + "-o " + name);
  write_file(work_ / "a.frm", "A { z = 0 : z = z*z + pixel, |z| < 4 }");
  write_file(work_ / "a.toml", "[[stop]]\nfile = \"f-00001.png\"\n");
  std::vector<std::pair<std::string, const char*>> cases{
      {"render a.mandelscope --raw a.mandelscope", "a.mandelscope"},
      {"render a.kfr -o ./a.kfr", "a.kfr"},
      {"render a.toml -o a.toml", "a.toml"},
      {"render --palette a.map -o a.map", "a.map"},
      {"render --look a.mandelscope -o a.mandelscope", "a.mandelscope"},
      {"render --formula a.frm#A --raw a.frm", "a.frm"},
      {"video f-00001.png --seconds 0.2 -o f.png", "f-00001.png"},
      {"video --from f-00001.png --seconds 0.2 -o f.png", "f-00001.png"},
      {"video a.toml -o f.png", "f-00001.png"}};
  if (!kOnWindows) {
    fs::create_symlink("a.mandelscope", work_ / "link.png");
    cases.emplace_back("render a.mandelscope -o link.png", "a.mandelscope");
  }
  for (const auto& [line, input] : cases) {
    const std::string before = bytes_of(input);
    const ProcessResult result = run(line + small);
    EXPECT_EQ(result.status, 2) << line;
    EXPECT_THAT(result.errors, HasSubstr("would replace the input"));
    EXPECT_TRUE(bytes_of(input) == before) << line;
  }
  output_of("render a.mandelscope --zoom 5 -o a.mandelscope");
  EXPECT_EQ(report_of("info a.mandelscope")["zoom"], "5");
}

TEST_F(CommandLine, AClosedOutputIsAnErrorAndNoFileTakesItsPlace) {
  SKIP_ON_WINDOWS("a shell that closes it");
  const std::string script = R"("$0" render --size 8x8 --backend cpu -o /dev/stdout --raw a.npy >&-)";
  EXPECT_EQ(run_program({"sh", "-c", script, PROGRAM}, options_).status, 1);
  EXPECT_TRUE(fs::is_empty(work_.path()));
}

TEST_F(CommandLine, BadInputIsNamedAndLeavesNothing) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"render -o a.png --size 0x10", "--size"},
      {"render -o a.png --size 99999999999x1", "1000000"},
      {"render -o a.png --size 640", "--size"},
      {"render -o a.png --zoom 0", "--zoom"},
      {"render -o a.png --zoom 1e9999999", "1e1000000"},
      {"render -o a.png --re nan", "--re"},
      {"render -o a.png --im", "--im"},
      {"render -o a.png --re --im 0", "--re"},
      {"render -o a.png --rotate inf", "--rotate"},
      {"render -o a.png --iterations -5", "--iterations"},
      {"render -o a.png --julia 1", "--julia"},
      {"render -o a.png --samples 0", "--samples"},
      {"render -o a.png --threads -1", "--threads"},
      {"render -o a.png --backend cuda", "--backend"},
      {"render -o a.png --palette {}%s", "{}%s"},
      {"render -o a.png --frobnicate", "--frobnicate"},
      {"render -o a.png missing.kfr", "missing.kfr"},
      {"render -o a.png --raw ./a.png", "a.png"},
      {"render -o a.png --overlay axes,grid", "--overlay"},
      {"render -o a.png --overlay periods --julia 0,1", "Julia"},
      {"render -o a.png --orbit 1", "--orbit"},
      {"render -o a.png --orbit-steps 3", "--orbit"},
      {"render -o a.kfr --overlay axes", "picture"},
      {"render -o pieces --shard 1/2 --overlay axes", "--shard"},
      {"render -o a.gif", "a.gif"},
      {"render -o a.jpg --size 70000x10", "JPEG"},
      {"render -o pieces --shard 5/4", "--shard"},
      {"render --shard 1/4", "-o"},
      {"video -o a.mp4 --fps 0", "--fps"},
      {"video -o a.mp4 --seconds 1e6", "seconds"},
      {"video -o a.mp4 --size 65x36", "even"},
      {"video -o a.avi", "a.avi"},
      {"merge pieces -o a.png", "pieces"},
      {"info", "FILE"},
      {"devices extra", "extra"},
  };
  for (const auto& [line, cause] : cases) {
    const ProcessResult result = run(line);
    EXPECT_EQ(result.status, 2) << line;
    EXPECT_THAT(result.errors, HasSubstr(cause)) << line;
    EXPECT_EQ(result.output, "") << line;
  }
  EXPECT_TRUE(fs::is_empty(work_.path()));
}

TEST_F(CommandLine, FailuresOfTheMachineExitWithOne) {
  SKIP_ON_WINDOWS("/dev/full");
  fs::create_symlink("/dev/full", home_ / "full.mp4");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"render --size 8x8 --backend cpu -o /dev/full", "No space left"},
      {"render --size 8x8 --backend cpu --raw /dev/full -o a.png", "No space left"},
      {"render --size 8x8 --backend cpu -o missing/a.png", "missing/a.png"},
      {"render --size 8x8 --backend cpu --device 99 -o a.png", "99"},
      {"video --size 8x8 --seconds 1 --backend cpu -o " + (home_ / "full.mp4").string(), "No space left"},
      {"video --size 8x8 --seconds 1 --backend cpu -o missing/a.mp4", "missing/a.mp4"},
      {"--backend cpu", "display"},
  };
  for (const auto& [line, cause] : cases) {
    const ProcessResult result = run(line);
    EXPECT_EQ(result.status, 1) << line;
    EXPECT_THAT(result.errors, HasSubstr(cause)) << line;
  }
  options_.environment.emplace_back("PATH=/nowhere");
  EXPECT_THAT(run("video -o a.mp4").errors, HasSubstr("needs ffmpeg"));
  EXPECT_TRUE(fs::is_empty(work_.path()));
}

}  // namespace
}  // namespace mandelscope

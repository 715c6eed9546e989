#include "cli/command_line.hpp"

#include "cli/grammar.hpp"

namespace mandelscope {
namespace {

TEST_F(CommandLine, ALandscapeKeepsItsSettingsAndOpensAsItWas) {
  output_of(
      "render --tilt 60 --landform canyons --heights distance --relief 2 --sun -30,45 --haze 0.5 --clouds 0 "
      "--size 48x32 --samples 1 --backend cpu -o a.png");
  output_of("render a.png -o a.mandelscope");
  EXPECT_THAT(
      bytes_of("a.mandelscope"),
      HasSubstr("[landscape]\nshape = \"canyons\"\nsource = \"distance\"\nheight = 2.0\nsun_degrees = -30.0\n"
                "sun_elevation = 45.0\nhaze = 0.5\nclouds = 0.0\n"));
  output_of("render a.png --backend cpu -o b.png");
  EXPECT_TRUE(bytes_of("a.png") == bytes_of("b.png"));
  for (const char* flag : {"--sun 30", "--sun 30,0", "--relief 5", "--landform hills"})
    EXPECT_EQ(run(std::string("render -o c.png ") + flag).status, 2) << flag;
}

TEST_F(CommandLine, ASceneKeepsWhatWasChosenForMathematics) {
  output_of("render --formula cz(1-z)+a -o a.mandelscope");
  const json typed = report_of("info a.mandelscope")["typed"];
  EXPECT_EQ(typed["notation"], "mathematics");
  EXPECT_EQ(typed["captions"]["p1"], "a");
  std::string scene = bytes_of("a.mandelscope");
  const std::string start = "start = \"" + typed["start"].get<std::string>();
  scene.replace(scene.find(start), start.size(), "start = \"0.25");
  write_file(work_ / "b.mandelscope", scene);
  EXPECT_EQ(report_of("info b.mandelscope")["typed"]["start"], "0.25");
}

TEST_F(CommandLine, ASceneCarriesATypedFormulaAndItsArguments) {
  write_file(work_ / "my.frm",
             "A { z = 1 }\r\nB { ; it's \"new\"\r\n z = pixel : z = p2*fn1(z), |z| < 9 }\r\nC { z = * }");
  output_of("render --formula my.frm#b --p2 1,-0.5 --fn1 cos -o a.mandelscope");
  EXPECT_THAT(bytes_of("a.mandelscope"), HasSubstr("format_version = 5"));
  const json typed = report_of("info a.mandelscope")["typed"];
  EXPECT_EQ(typed["text"], "B { ; it's \"new\"\n z = pixel : z = p2*fn1(z), |z| < 9 }");
  EXPECT_EQ(typed["p2"], json::parse("[1, -0.5]"));
  EXPECT_EQ(typed["fn1"], "cos");
  output_of("render a.mandelscope --size 48x32 --backend cpu --verify 20 --strict -o a.png");
  EXPECT_EQ(report_of("info a.png")["typed"], typed);
  for (const auto& [line, cause] : {std::pair("render --formula my.frm#C -o b.png", "line 4, column 9"),
                                    {"render a.mandelscope --p1 2 -o b.png", "does not use p1"},
                                    {"render a.mandelscope --julia 0,1 -o b.png", "no Julia sets"},
                                    {"render a.mandelscope -o b.kfr", "typed formula"},
                                    {"find a.mandelscope", "a Julia set has no minibrots"}}) {
    const ProcessResult result = run(line);
    EXPECT_EQ(result.status, 2) << line;
    EXPECT_THAT(result.errors, HasSubstr(cause));
  }
  EXPECT_EQ(report_of("find --formula z=z*z+pixel --re -1.76 --im 0 --zoom 100")["period"], 3);
}

TEST_F(CommandLine, AFormulaFileMeansTheSameAsFileAndAfterTheFlag) {
  write_file(work_ / "my.frm",
             "Typo { z = * }\nB { ;@ LOOK = ink\n ;@ View = 1, 2, 3\n z = sin(z) + pixel, |z| < 9 }");
  EXPECT_THAT(run("render my.frm -o a.mandelscope").errors, HasSubstr("'Typo'"));
  EXPECT_THAT(run("render --formula my.frm -o b.mandelscope").errors, HasSubstr("'Typo'"));
  output_of("render my.frm --entry B --look ink --re 1 --im 2 --zoom 3 -o c.mandelscope");
  EXPECT_EQ(bytes_of("a.mandelscope"), bytes_of("c.mandelscope"));
  EXPECT_EQ(bytes_of("b.mandelscope"), bytes_of("c.mandelscope"));
}

TEST_F(CommandLine, AFilesWarningsComeByEveryRoute) {
  write_file(work_ / "a.toml", "format_version = 3\ncolor = 1\n[view]\nre = -1.76\nim = 0\nzoom = 100\n");
  const std::string film = "video --zoom 2 --size 16x10 --seconds 1 --fps 2 --backend cpu ";
  for (const std::string& line : std::vector<std::string>{
           "render a.toml -o b.toml", "render --look a.toml -o b.toml", "render --palette a.toml -o b.toml",
           "find a.toml", film + "-o from --from a.toml", film + "-o via --via a.toml"}) {
    const ProcessResult result = run(line);
    EXPECT_EQ(result.status, 0) << line;
    EXPECT_THAT(result.errors, HasSubstr("'color' on line 2")) << line;
  }
}

TEST_F(CommandLine, AFormulaOpensAtHomeUnlessCoordinatesAreGiven) {
  output_of("render --formula burning-ship -o a.mandelscope");
  EXPECT_EQ(report_of("info a.mandelscope")["formula"], "burning-ship");
  EXPECT_EQ(report_of("info a.mandelscope")["transform"], json::parse("[[1, 0], [0, -1]]"));
  output_of("render --formula burning-ship --re -1.7 --im 0 -o a.mandelscope");
  EXPECT_EQ(report_of("info a.mandelscope")["transform"], json::parse("[[1, 0], [0, 1]]"));
  output_of("render a.mandelscope --formula power-7 --julia 0,1 --transform 1,2,-3,0.5 -o b.mandelscope");
  const json info = report_of("info b.mandelscope");
  EXPECT_EQ(info["formula"], "store sqr mul sqr mul add");
  EXPECT_EQ(info["re"], "-1.7");
  EXPECT_EQ(info["transform"], json::parse("[[1, 2], [-3, 0.5]]"));
  EXPECT_THAT(run("render --transform 1,1,1,1").errors, HasSubstr("--transform"));
  EXPECT_THAT(run("render --formula nonesuch").errors, HasSubstr("burning-ship"));
}

TEST_F(CommandLine, FindSearchesTheScenesFormula) {
  // The cubic set's components of period 2 have their centres at c^3 + c = 0.
  const json found = report_of("find --formula cubic --re 0.01 --im 0.99 --zoom 30");
  EXPECT_EQ(found["period"], 2);
  EXPECT_NEAR(std::stod(found["im"].get<std::string>()), 1, 1e-9);
}

TEST_F(CommandLine, FindStopsOnTheWayOrAtASpiral) {
  const auto number = [](const json& text) { return std::stod(text.get<std::string>()); };
  const std::string find = "find --re -1.7492 --im 0.0003 --zoom 1e4";
  const json whole = report_of(find);
  const json part = report_of(find + " --depth 3/4");
  EXPECT_EQ(part["re"], whole["re"]);
  EXPECT_EQ(part["period"], whole["period"]);
  EXPECT_NEAR(std::log10(number(part["zoom"])), 1 + 0.75 * std::log10(number(whole["zoom"])), 1e-9);
  EXPECT_EQ(report_of(find + " --depth 0.75"), part);
  EXPECT_THAT(run(find + " --depth 5/4").errors, HasSubstr("--depth"));

  const json spiral = report_of("find --spiral --re 0.01 --im 1.01 --zoom 4");
  EXPECT_EQ(spiral["preperiod"], 2);
  EXPECT_EQ(spiral["period"], 2);
  EXPECT_EQ(number(spiral["im"]), 1);
}

TEST_F(CommandLine, APrintKeepsItsDpiThroughReopeningAndShards) {
  const std::string render = "render --size 30x20 --dpi 254 --backend cpu ";
  output_of(render + "-o a.png");
  output_of("render a.png --backend cpu -o b.jpg");
  output_of(render + "--shard 1/1 -o pieces");
  output_of("merge pieces -o c.png");
  const std::string ten_to_the_millimetre("pHYs\0\0\x27\x10\0\0\x27\x10\1", 13);
  EXPECT_THAT(bytes_of("a.png"), HasSubstr(ten_to_the_millimetre));
  EXPECT_THAT(bytes_of("c.png"), HasSubstr(ten_to_the_millimetre));
  EXPECT_EQ(bytes_of("b.jpg").substr(13, 5), std::string("\1\0\xfe\0\xfe", 5));
}

TEST_F(CommandLine, RenderReportsWhatItWrote) {
  const json report = report_of(
      "render --re -0.75 --im=-0.1 --zoom +2.0E0 --iterations 300 --size 40x30 "
      "--backend cpu --raw a.npy -o a.png --verify 20");
  EXPECT_EQ(report["backend"], "cpu");
  EXPECT_EQ(report["method"], "float");
  EXPECT_EQ(report["iterations"], 300);
  EXPECT_EQ(report["verify"]["checked"], 20);
  EXPECT_EQ(report["verify"]["agreed"], 20);
  EXPECT_GE(report["seconds"]["total"], report["seconds"]["pixels"]);

  SKIP_ON_WINDOWS("pngcheck and NumPy");
  EXPECT_EQ(run_program({"pngcheck", "a.png"}, options_).status, 0);

  const std::string script =
      "import numpy; a = numpy.load('a.npy'); e = a[numpy.isfinite(a)]; "
      "print([*a.shape, e.size, *map(float, (e.min(), e.max(), e.mean()))])";
  const std::string python = environment_value("MANDELSCOPE_PYTHON").value_or("/usr/bin/python3");
  const json read = json::parse(run_program({python, "-c", script}, options_).output);
  EXPECT_EQ(read[0], 30);
  EXPECT_EQ(read[1], 40);
  EXPECT_EQ(read[2], report["stats"]["escaped"]);
  EXPECT_NEAR(read[3], report["stats"]["min"], 1e-5);
  EXPECT_NEAR(read[4], report["stats"]["max"], 1e-5);
  EXPECT_NEAR(read[5], report["stats"]["mean"], 1e-5);
}

TEST_F(CommandLine, StatsAreNullWhereNothingEscapes) {
  EXPECT_EQ(report_of("render --re 0 --im 0 --zoom 100 --size 8x8 --backend cpu")["stats"],
            json({{"min", nullptr}, {"max", nullptr}, {"mean", nullptr}, {"escaped", 0}}));
}

TEST_F(CommandLine, AnotherProgramsModesHoldPastDoubles) {
  write_file(work_ / "a.par", "a { type=mandel center-mag=0/1/1e30 maxiter=500 bailout=5 outside=real }");
  write_file(work_ / "a.xpf", "(initstate)(maxiter 500)(outcoloring 2)(view 0 1 1e-30 1e-30)");
  for (const std::string name : {"a.par", "a.xpf"}) {
    EXPECT_EQ(report_of("info " + name)["formula"], "mandelbrot");
    const json report = report_of("render " + name + " --size 32x18 --backend cpu --verify 20 --strict");
    EXPECT_EQ(report["method"], "perturbation-double");
    EXPECT_GE(report["verify"]["agreed"], 10);
  }
}

TEST_F(CommandLine, FlagsOverrideAFileAndNoDigitIsLost) {
  const std::string re = "-0.1" + std::string(3000, '7');
  output_of("render --re " + re +
            " --im 0.50 --zoom 2.9e22522 --rotate 90 --julia -0.8,0.156 -o a.mandelscope");
  output_of("render a.mandelscope --zoom 3 --iterations 50 --size 8x8 --backend cpu -o a.png");
  EXPECT_EQ(report_of("info a.mandelscope")["zoom"], "2.9e22522");
  const json info = report_of("info a.png");
  EXPECT_EQ(info["formula"], "julia");
  EXPECT_EQ(info["re"], re);
  EXPECT_EQ(info["im"], "0.50");
  EXPECT_EQ(info["zoom"], "3");
  EXPECT_EQ(info["iterations"], 50);
  EXPECT_EQ(info["transform"], json::parse("[[0, -1], [1, 0]]"));
}

TEST_F(CommandLine, OtherProgramsGetAFixedLimit) {
  const std::string view = "render --re -0.75 --im 0.1 --zoom 100 --size 32x18 --backend cpu";
  for (const std::string name : {"a.kfr", "a.f3.toml"}) {
    output_of(view + " -o " += name);
    EXPECT_EQ(report_of("info " + name)["iterations"], report_of(view)["iterations"]);
  }
}

TEST_F(CommandLine, EachOverlayChangesThePictureAndNoRawValue) {
  const std::string render =
      "render --size 320x240 --samples 1 --iterations 8 --backend cpu -o a.png --raw a.npy ";
  output_of(render);
  const std::string values = bytes_of("a.npy");
  std::set<std::string> pictures{bytes_of("a.png")};
  for (const char* flags : {"--overlay axes", "--overlay scale", "--overlay map", "--overlay periods",
                            "--overlay axes,scale", "--orbit -0.1,0.7", "--orbit -0.1,0.7 --orbit-steps 2"}) {
    output_of(render + flags);
    EXPECT_TRUE(pictures.insert(bytes_of("a.png")).second) << flags;
    EXPECT_EQ(bytes_of("a.npy"), values);
  }
}

TEST_F(CommandLine, TheWholeSetFitsAnUprightPictureAndASavedViewStays) {
  write_file(work_ / "a.frm", "A { z = 0 : z = z*z + pixel, |z| < 4 }");
  write_file(work_ / "a.tour", "[[stop]]\n[[stop]]\nzoom = 1.4\n");
  output_of("render -o home.mandelscope");
  for (const auto& [input, zoom] : {std::pair("", "0.7"),
                                    {"a.frm", "0.7"},
                                    {"a.tour", "0.7"},
                                    {"home.mandelscope", "1.4"},
                                    {"--zoom 1.4", "1.4"}}) {
    output_of(std::string("render --size 10x20 -o a.mandelscope ") + input);
    EXPECT_EQ(report_of("info a.mandelscope")["zoom"], zoom) << input;
  }
  output_of("video a.tour --size 10x20 --seconds 1 --fps 4/2 --backend cpu -o f.png");
  EXPECT_EQ(report_of("info f-00000.png")["zoom"], "0.7");
  EXPECT_EQ(report_of("info f-00001.png")["zoom"], "1.4");
}

TEST_F(CommandLine, APictureKeepsItsContrastUntilItIsMovedOrMeasuredAgain) {
  output_of("render --size 32x18 --backend cpu -o a.png");
  for (const auto& [flags, keeps] : {std::pair("--size 9x90", true),
                                     {"--look ink", true},
                                     {"--zoom 3", false},
                                     {"--contrast auto", false}}) {
    output_of(std::string("render a.png -o a.mandelscope ") + flags);
    EXPECT_EQ(bytes_of("a.mandelscope").find("[contrast]") != std::string::npos, keeps) << flags;
  }
}

TEST_F(CommandLine, FindsTheMinibrotOfPeriodThree) {
  const json found = report_of("find --re -1.76 --im 0.001 --zoom 100");
  EXPECT_EQ(found["period"], 3);
  EXPECT_THAT(found["re"].get<std::string>(), testing::StartsWith("-1.7548776662466"));
}

TEST_F(CommandLine, WarnsWhenAPrecisionRunsOut) {
  EXPECT_THAT(run("render --zoom 1e9 --precision float --iterations 9 --size 8x8 --backend cpu").errors,
              HasSubstr("too deep"));
}

TEST_F(CommandLine, EveryFlagIsInTheHelpAndTheManuals) {
  const std::string bash = output_of("manual bash");
  const std::string zsh = output_of("manual zsh");
  for (const Command& command : commands()) {
    const std::string help = output_of(command.name + " --help");
    for (const Flag& flag : command.flags) {
      for (const std::string& text : {help, bash, zsh}) EXPECT_THAT(text, HasSubstr(flag.name));
    }
  }
  const std::string trial =
      "COMP_WORDS=(m render --backend o); _mandelscope m o --backend 2>/dev/null; echo $COMPREPLY";
  if (!kOnWindows) {
    EXPECT_EQ(run_program({"bash", "-c", bash + trial}).output, "opencl\n");
  }
  EXPECT_THAT(output_of("manual man"), HasSubstr("\\-\\-shard I/N"));
  EXPECT_THAT(output_of("--version"), testing::StartsWith("mandelscope "));
}

}  // namespace
}  // namespace mandelscope

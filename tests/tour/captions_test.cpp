#include "tour/captions.hpp"

#include <gtest/gtest.h>

#include <random>
#include <string>

#include "base/error.hpp"
#include "modules.hpp"
#include "tour/timeline.hpp"

namespace mandelscope {
namespace {

Tour captioned(std::initializer_list<std::string> captions) {
  Tour tour;
  for (const std::string& caption : captions) tour.stops.push_back({.travel = 10, .caption = caption});
  return tour;
}

TEST(Captions, AnAutomaticHoldIsLongEnoughToRead) {
  const Timeline timeline(captioned({"", std::string(85, 'a'), "", "曼德博集合是由一条简单的规则画出来的"}));
  const auto hold = [&](std::size_t stop) { return timeline.departure(stop) - timeline.arrival(stop); };
  EXPECT_EQ(hold(0), 1);
  EXPECT_EQ(hold(1), 6.5);
  EXPECT_EQ(hold(2), 2);
  EXPECT_EQ(hold(3), 4.5);
  EXPECT_TRUE(timeline.notes().empty());
}

TEST(Captions, FadeOnTheWayAndAreWholeAtTheEndsOfTheTour) {
  const Timeline timeline(captioned({"first", "last"}));
  EXPECT_EQ(timeline.caption_at(0).opacity, 1);
  EXPECT_NEAR(timeline.caption_at(timeline.departure(0) + 0.2).opacity, 0.5, 1e-9);
  EXPECT_EQ(timeline.caption_at(timeline.departure(0) + 5).text, "");
  EXPECT_EQ(timeline.caption_at(timeline.arrival(1) - 0.2).text, "last");
  EXPECT_NEAR(timeline.caption_at(timeline.arrival(1) - 0.2).opacity, 0.5, 1e-9);
  EXPECT_EQ(timeline.caption_at(timeline.seconds()).opacity, 1);
}

TEST(Captions, TakeTheWayThereIfTheHoldIsShortAndSayIfThatIsNotEnough) {
  Tour tour = captioned({"", std::string(85, 'a'), ""});
  tour.stops[1].hold = 0;
  EXPECT_EQ(Timeline(tour).caption_at(11 - 6.5).opacity, 1);
  EXPECT_EQ(Timeline(tour).caption_at(11.5).opacity, 0);
  tour.seconds = 2;
  ASSERT_EQ(Timeline(tour).notes().size(), 1U);
  EXPECT_NE(Timeline(tour).notes()[0].find("caption of stop 2"), std::string::npos);
}

TEST(Captions, OneThatIsRepeatedStaysOnBetweenItsStops) {
  const Timeline timeline(captioned({"same", "same"}));
  for (int second = 0; second < timeline.seconds(); ++second)
    EXPECT_EQ(timeline.caption_at(second).opacity, 1);
}

TEST(Captions, EachStopShowsItsOwnWhateverTheTimes) {
  std::mt19937 random(7);
  const auto one_of = [&](auto choices) { return choices[random() % choices.size()]; };
  for (int trial = 0; trial < 200; ++trial) {
    Tour tour;
    for (int stop = 0; stop < 5; ++stop) {
      tour.stops.push_back(
          {.travel = one_of(std::array{0.0, 0.3, 3.0}),
           .hold = one_of(std::array{0.1, 2.0}),
           .caption = one_of(std::array<std::string, 4>{"", "a", "b", std::string(200, 'c')})});
    }
    const Timeline timeline(tour);
    for (std::size_t stop = 0; stop < tour.stops.size(); ++stop) {
      for (const double time : {timeline.arrival(stop), timeline.departure(stop) - 0.01}) {
        ASSERT_EQ(timeline.caption_at(time).text, tour.stops[stop].caption) << trial << ", stop " << stop;
        ASSERT_EQ(timeline.caption_at(time).opacity, tour.stops[stop].caption.empty() ? 0 : 1) << trial;
      }
    }
  }
}

TEST(Captions, HaveALimitInCharactersAndLines) {
  std::string longest;
  for (std::size_t count = 0; count < kMaxCaptionCharacters; ++count) longest += "é";
  EXPECT_NO_THROW(Timeline(captioned({longest})));
  EXPECT_THROW(Timeline(captioned({longest + "e"})), InputError);
  EXPECT_THROW(Timeline(captioned({std::string(kMaxCaptionLines, '\n')})), InputError);
}

}  // namespace
}  // namespace mandelscope

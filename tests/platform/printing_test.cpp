#include "platform/printing.hpp"

#include <gtest/gtest.h>

namespace mandelscope {
namespace {

TEST(Printable, SpellsOutWhatWouldSteerATerminal) {
  EXPECT_EQ(printable("a\x1b]0;b\x07\r\b\x7f"), R"(a\u001b]0;b\u0007\u000d\u0008\u007f)");
  EXPECT_EQ(printable("\u009b2J"), R"(\u009b2J)");
  EXPECT_EQ(printable("\u202eabc\u202c"), R"(\u202eabc\u202c)");
  EXPECT_EQ(printable("a\x9b-\xe2\x82"), "a\ufffd-\ufffd");
}

TEST(Printable, KeepsTextAndItsLines) {
  EXPECT_EQ(printable("Gl\u00fcck \u011b\U0001f308\t%s {}\r\nb\n"),
            "Gl\u00fcck \u011b\U0001f308\t%s {}\nb\n");
}

}  // namespace
}  // namespace mandelscope

#include "app/messages.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "platform/printing.hpp"

namespace mandelscope::app {

double Message::seconds_left() const {
  constexpr double kLettersPerSecond = 25;  // a quick reader
  constexpr double kSecondsToNotice = 2;
  constexpr double kSecondsForAProblem = 7;  // it must not be missed
  return (is_problem ? kSecondsForAProblem : kSecondsToNotice) +
         static_cast<double>(text.size()) / kLettersPerSecond - age.seconds();
}

void Messages::inform(std::string text) {
  add({std::move(text)});
}

void Messages::inform_of(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) inform(note);
}

void Messages::announce(std::string text) {
  std::erase_if(shown_, [](const Message& old) { return old.is_announcement; });
  add({.text = std::move(text), .is_announcement = true});
}

void Messages::complain(std::string text) {
  print_message(text);
  add({std::move(text), true});
}

void Messages::add(Message message) {
  constexpr std::size_t kMaxShown = 4;    // more would cover the picture
  constexpr std::size_t kMaxBytes = 600;  // an error may quote a whole file
  if (const std::string_view kept = first_bytes(message.text, kMaxBytes); kept.size() < message.text.size())
    message.text = std::string(kept) + "...";
  std::erase_if(shown_, [&](const Message& old) { return old.text == message.text; });
  shown_.push_back(std::move(message));
  if (shown_.size() > kMaxShown) shown_.pop_front();
}

void Messages::drop_expired() {
  std::erase_if(shown_, [](const Message& message) { return message.seconds_left() <= 0; });
}

}  // namespace mandelscope::app

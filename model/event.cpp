#include "model/event.h"

namespace vedette {

Event& Event::with(std::string name, Detail value) {
  details.emplace_back(std::move(name), std::move(value));
  return *this;
}

}  // namespace vedette

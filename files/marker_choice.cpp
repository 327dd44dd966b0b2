#include "files/marker_choice.h"

#include <algorithm>
#include <array>
#include <bit>
#include <random>

#include <fmt/format.h>

#include "model/error.h"

namespace vedette {
namespace {

/// A code in its four turns, and then its mirror image in four.
using Views = std::array<Code, 8>;

Views views_of(Code code, int side) {
  Views views{code};
  for (int cell = 0; cell < side * side; ++cell)
    views[4] |= ((code >> cell) & 1U) << (cell % side * side + cell / side);
  for (const int i : {1, 2, 3, 5, 6, 7}) views[i] = turned_clockwise(views[i - 1], side);
  return views;
}

int least_difference(Code code, std::span<const Code> views) {
  int least = 64;
  for (const Code view : views) least = std::min(least, std::popcount(code ^ view));
  return least;
}

struct Candidate {
  int id = 0;
  int distance = 0;  ///< To the nearest code in use, its own turns included.
  int nearest = 0;   ///< How many are that near.

  void keep_from(int apart) {
    nearest = apart < distance ? 1 : nearest + (apart == distance ? 1 : 0);
    distance = std::min(distance, apart);
  }
};

std::vector<Candidate> candidates_in(const Dictionary& dictionary, std::span<const int> taken) {
  std::vector<Candidate> candidates;
  for (int id = 0; id < std::ssize(dictionary.codes); ++id) {
    const Code code = dictionary.codes[id];
    if (is_plain(code, dictionary.side) || std::count(taken.begin(), taken.end(), id) > 0) continue;
    const Views views = views_of(code, dictionary.side);
    Candidate& candidate =
        candidates.emplace_back(Candidate{id, least_difference(code, std::span(views).subspan(1, 3))});
    for (const int other : taken) {
      if (other < std::ssize(dictionary.codes))
        candidate.keep_from(least_difference(dictionary.codes[other], views));
    }
  }
  return candidates;
}

/// The `code_distance` of every two markers, by their ids.
using CodeDistances = std::vector<std::vector<std::uint8_t>>;

CodeDistances distances_in(const Dictionary& dictionary) {
  const std::size_t count = dictionary.codes.size();
  CodeDistances apart(count, std::vector<std::uint8_t>(count));
  for (std::size_t id = 0; id < count; ++id) {
    const Views views = views_of(dictionary.codes[id], dictionary.side);
    for (std::size_t other = 0; other < id; ++other)
      apart[id][other] = apart[other][id] = least_difference(dictionary.codes[other], views);
  }
  return apart;
}

/// For each id, those that are less than `distance` from it, itself among them.
struct CodeRivals {
  int distance = 0;
  std::vector<std::vector<int>> of;
};

CodeRivals rivals_within(const CodeDistances& apart, int distance) {
  CodeRivals rivals{distance, std::vector<std::vector<int>>(apart.size())};
  for (int id = 0; id < std::ssize(apart); ++id) {
    for (int other = 0; other < std::ssize(apart); ++other) {
      if (apart[id][other] < distance) rivals.of[id].push_back(other);
    }
  }
  return rivals;
}

struct Selection {
  std::vector<int> ids;
  int distance = 64;  ///< The least, of any of them to any code in use.
};

/// Takes the candidate that is farthest from all so far, again and again.
Selection farthest_first(std::vector<Candidate> candidates, std::size_t count, const CodeDistances& apart) {
  Selection selection;
  while (selection.ids.size() < count) {
    const auto best =
        std::max_element(candidates.begin(), candidates.end(), [](const auto& a, const auto& b) {
          return std::pair(a.distance, -a.nearest) < std::pair(b.distance, -b.nearest);
        });
    const Candidate chosen = *best;
    candidates.erase(best);
    selection.ids.push_back(chosen.id);
    selection.distance = std::min(selection.distance, chosen.distance);
    for (Candidate& candidate : candidates) candidate.keep_from(apart[chosen.id][candidate.id]);
  }
  return selection;
}

/// Takes, again and again, a candidate that is no rival of any so far and rules out the fewest others. This
/// packs in more than `farthest_first` does. It has too few ids if it runs out.
Selection closely_packed(std::span<const Candidate> candidates, std::size_t count, const CodeRivals& rivals) {
  std::vector<int> left;
  std::vector<bool> is_left(rivals.of.size());
  std::vector<int> rivals_left(rivals.of.size());
  for (const Candidate& candidate : candidates) {
    if (candidate.distance < rivals.distance) continue;
    left.push_back(candidate.id);
    is_left[candidate.id] = true;
    for (const int rival : rivals.of[candidate.id]) ++rivals_left[rival];
  }
  Selection selection{{}, rivals.distance};
  while (selection.ids.size() < count && !left.empty()) {
    const int chosen = std::ranges::min(left, {}, [&](int id) { return rivals_left[id]; });
    selection.ids.push_back(chosen);
    for (const int gone : rivals.of[chosen]) {
      if (!is_left[gone]) continue;
      is_left[gone] = false;
      for (const int rival : rivals.of[gone]) --rivals_left[rival];
    }
    std::erase_if(left, [&](int id) { return !is_left[id]; });
  }
  return selection;
}

Selection best_selection(std::vector<Candidate> candidates, std::size_t count, const CodeDistances& apart,
                         std::string_view owner) {
  constexpr int kTries = 8;
  // The standard fixes this generator but not std::shuffle, and a roster should get the same ids on any
  // machine.
  const std::vector<unsigned char> letters(owner.begin(), owner.end());
  std::seed_seq seeds(letters.begin(), letters.end());
  std::mt19937 random(seeds);
  Selection best;
  CodeRivals rivals;
  for (int attempt = 0; attempt < kTries; ++attempt) {
    for (std::size_t i = candidates.size(); i > 1; --i)
      std::swap(candidates[i - 1], candidates[random() % i]);
    if (attempt == 0) best = farthest_first(candidates, count, apart);
    if (rivals.distance <= best.distance) rivals = rivals_within(apart, best.distance + 1);
    Selection packed = closely_packed(candidates, count, rivals);
    if (packed.ids.size() == count) best = std::move(packed);
  }
  return best;
}

const DictionaryName* next_larger(const std::string& dictionary) {
  const int count = find_dictionary_name(dictionary)->count;
  for (const DictionaryName& known : dictionary_names()) {
    if (known.count > count && are_one_family(known.name, dictionary)) return &known;
  }
  return nullptr;
}

struct BestChoice {
  MarkerChoice choice;  ///< With no ids if there are too few.
  int distance = -1;
  std::string_view largest_tried;
  std::size_t free = 0;  ///< In that one.
};

BestChoice best_choice(std::size_t count, std::span<const int> taken, const std::string& dictionary,
                       std::string_view owner, const DictionaryLoader& load) {
  if (count == 0) return {{dictionary, {}}, kLeastCodeDistance};
  BestChoice best;
  for (const DictionaryName* name = find_dictionary_name(dictionary);
       name != nullptr && best.distance < kLeastCodeDistance; name = next_larger(std::string(name->name))) {
    const Dictionary codes = load(name->name);
    std::vector<Candidate> candidates = candidates_in(codes, taken);
    best.largest_tried = name->name;
    best.free = candidates.size();
    if (best.free < count) continue;
    Selection selection = best_selection(std::move(candidates), count, distances_in(codes), owner);
    if (selection.distance <= best.distance) continue;
    best.distance = selection.distance;
    best.choice = {std::string(name->name), std::move(selection.ids)};
  }
  std::sort(best.choice.ids.begin(), best.choice.ids.end());
  return best;
}

}  // namespace

bool is_plain(Code code, int side) {
  const auto is_white = [&](int row, int column) {
    return std::min(row, column) >= 0 && std::max(row, column) < side &&
           ((code >> (row * side + column)) & 1U) != 0;
  };
  int edges = 0;
  for (int line = 0; line < side; ++line) {
    for (int step = 0; step <= side; ++step) {
      edges += is_white(line, step - 1) != is_white(line, step) ? 1 : 0;
      edges += is_white(step - 1, line) != is_white(step, line) ? 1 : 0;
    }
  }
  return edges < side * side;
}

int code_distance(Code one, Code other, int side) { return least_difference(one, views_of(other, side)); }

bool are_one_family(std::string_view dictionary, std::string_view other) {
  constexpr std::size_t kFamilyLetters = 4;  // As in "4X4_".
  return dictionary == other || (dictionary.substr(1, 1) == "X" &&
                                 dictionary.substr(0, kFamilyLetters) == other.substr(0, kFamilyLetters));
}

std::string larger_dictionary(std::string_view dictionary, std::string_view other) {
  return std::string(
      find_dictionary_name(other)->count > find_dictionary_name(dictionary)->count ? other : dictionary);
}

MarkerChoice choose_markers(std::size_t count, std::span<const int> taken, const std::string& dictionary,
                            std::string_view owner, const DictionaryLoader& load) {
  BestChoice best = best_choice(count, taken, dictionary, owner, load);
  if (best.choice.ids.size() < count) {
    throw InputError(
        fmt::format("{} new markers are needed, and dictionary {} can give only {}; put one marker on each "
                    "tray of stands, or choose a dictionary that has more.",
                    count, best.largest_tried, best.free));
  }
  return std::move(best.choice);
}

std::optional<MarkerChoice> choose_distinct_markers(std::size_t count, std::span<const int> taken,
                                                    const std::string& dictionary, std::string_view owner,
                                                    const DictionaryLoader& load) {
  BestChoice best = best_choice(count, taken, dictionary, owner, load);
  return best.distance >= kLeastCodeDistance ? std::optional(std::move(best.choice)) : std::nullopt;
}

}  // namespace vedette

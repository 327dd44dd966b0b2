#pragma once

#include <string>
#include <vector>

#include "files/json_value.h"
#include "server/problem/problem_file.h"
#include "server/problem/recent_moments.h"

namespace vedette {

/// Which pictures go in the file.
struct PictureConsent {
  bool cropped = false;   ///< Those that show the table and no more.
  bool doubtful = false;  ///< Those that could not be cropped, or that may show a QR code.
};

/// A report of a problem as it stood when the player began it, so that what he is shown is what is saved.
class ProblemDraft {
 public:
  ProblemDraft(const Evidence& evidence, const RunLog& log);

  /// "pictures", "parts" and "left_out", for the page.
  Json json() const;
  /// The bytes of one part; null if there is none of that name.
  const std::string* part(const std::string& name) const;
  /// The bytes of the zip.
  std::string file(const std::string& words, PictureConsent consent) const;

 private:
  struct DraftPicture {
    std::string name;
    std::string camera;
    double age_s = 0;
    bool is_cropped = false;
    bool may_show_code = false;

    bool is_doubtful() const { return !is_cropped || may_show_code; }
  };

  void add_game(const Scenario& scenario, const std::filesystem::path& recording);
  void add_pictures(const Game& game);
  std::string nameless(std::string_view text) const;
  std::string nameless_json(const std::string& text) const;

  std::vector<std::string> user_names_;
  ProblemAccount account_;
  ProblemParts parts_;
  std::vector<DraftPicture> pictures_;
  std::vector<std::string> left_out_;  ///< Why a part could not be had.
};

}  // namespace vedette
